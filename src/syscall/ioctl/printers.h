/* The printers of this folder that several files use, by the file that defines them. */
#pragma once

#include "syscall/print/emit.h"

/* names.c */
weir_printer weir_print_ioctl_request;

/* storage.c */
weir_printer weir_print_mapper_request;
weir_printer weir_print_scsi_answer;
weir_printer weir_print_scsi_question;
weir_printer weir_print_scsi_reset;
