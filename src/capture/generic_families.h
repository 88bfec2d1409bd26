/* The families of generic netlink, which get their numbers when they are registered. */
#pragma once

#include "base/buffer.h"

/* Adds a GENERIC_FAMILY piece for each that the kernel has now. */
void weir_generic_families_add(struct weir_buffer *record);
