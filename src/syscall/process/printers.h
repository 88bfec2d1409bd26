/* The printers of this folder that several files use, by the file that defines them. */
#pragma once

#include "syscall/print/emit.h"

/* lifecycle.c */

/* ptrace.c */
weir_printer weir_print_abridged;

/* scheduling.c */
weir_printer weir_print_cpu_set;
weir_printer weir_print_ioprio;

/* thread.c */
weir_printer weir_print_persona;

/* wait.c */
weir_printer weir_print_wait_status;
