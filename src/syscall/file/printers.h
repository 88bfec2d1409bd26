/* The printers of this folder that several files use, by the file that defines them. */
#pragma once

#include "syscall/print/emit.h"

/* times.c */
weir_printer weir_print_file_timespec;
weir_printer weir_print_file_timeval;
weir_printer weir_print_statx_timestamp;
