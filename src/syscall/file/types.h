/* What the tables of this folder share with their printers. */
#pragma once

#include "syscall/type.h"

enum {
	WEIR_HANDLE_HEADER_SIZE = 8,
	WEIR_LARGEST_HANDLE = 128,
	WEIR_FIRST_MOUNT_REQUEST_SIZE = 24,
	WEIR_STATMOUNT_SIZE = 512, /* its strings follow */
};

/* A counted pointer to the struct ifreq of SIOCGIFCONF. */
extern const struct weir_type weir_type_interfaces;
