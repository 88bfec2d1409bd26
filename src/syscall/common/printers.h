/* The printers of this folder that several files use, by the file that defines them. */
#pragma once

#include "syscall/print/emit.h"

/* ../print/emit.c */
weir_printer weir_print_unread;
weir_printer weir_print_verbose_only;

/* file.c */
weir_printer weir_print_device;
weir_printer weir_print_file_mode;
weir_printer weir_print_seconds;

/* members.c */
weir_printer weir_print_answer_members;
weir_printer weir_print_as_array;
weir_printer weir_print_bounded_string;
weir_printer weir_print_counted_chars;
weir_printer weir_print_extended_struct;
weir_printer weir_print_growing_struct;
weir_printer weir_print_in_brackets;
weir_printer weir_print_question_members;
weir_printer weir_print_self_sized_struct;
weir_printer weir_print_unless_all_zero;
weir_printer weir_print_unless_failed;
weir_printer weir_print_xattr_value;

/* notes.c */
weir_printer weir_print_date_note;
weir_printer weir_print_decimal_with_name;
weir_printer weir_print_flags_note;
weir_printer weir_print_hex_with_names;
weir_printer weir_print_if_exact_size;
weir_printer weir_print_if_interrupted;
weir_printer weir_print_if_nonzero_result;
weir_printer weir_print_kernel_version;
weir_printer weir_print_name_note;
weir_printer weir_print_number_or_error;
weir_printer weir_print_spread;
weir_printer weir_print_named;
weir_printer weir_print_lowest_bit;
weir_printer weir_print_ticks;
weir_printer weir_print_whole_word;

/* siginfo.c */
weir_printer weir_print_siginfo;

/* sigset.c */
weir_printer weir_print_sigevent;
weir_printer weir_print_signal_bits;
weir_printer weir_print_sigset;
