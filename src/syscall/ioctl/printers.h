/* The printers of this folder that several files use, by the file that defines them. */
#pragma once

#include "syscall/print/emit.h"

enum {
	WEIR_CHARACTER_SIZE = 8
};

/* driver.c */
weir_printer weir_print_answer;
weir_printer weir_print_dated;
weir_printer weir_print_new_value;
weir_printer weir_print_some;
weir_printer weir_print_uuid;
/* An array that is at hand, which -s cuts. */
void weir_emit_some(struct weir_decoder *decoder, const char *name, const struct weir_type *element,
		    const void *bytes, size_t count);
/* As C writes it. Without `has_escapes`, a newline is '\x0a'. */
void weir_spell_character(uint8_t character, bool has_escapes, char text[WEIR_CHARACTER_SIZE]);

/* names.c */
weir_printer weir_print_ioctl_request;

/* storage.c */
weir_printer weir_print_drive_answer;
weir_printer weir_print_drive_identity;
weir_printer weir_print_scsi_answer;
weir_printer weir_print_scsi_question;
weir_printer weir_print_scsi_reset;
