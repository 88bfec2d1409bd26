/*
 * Follows descriptors through open, dup, fork, exec, close and SCM_RIGHTS, so that a call has a
 * name for what it reads or writes. It is a part of the model that only some analyses switch on.
 */
#pragma once

#include "model/model.h"
#include "model/object.h"

/* What one call has moved from or to one object. A copy has two, and a batch may have many. */
struct weir_transfer {
	struct weir_object *object;
	uint64_t bytes;
	uint64_t duration;
	int error;
	bool written;
};

/* The descriptor that a syscall acts on, or else the one that it has returned. */
struct weir_call_subject {
	int fd;
	struct weir_object *object; /* NULL if the call has no descriptor */
};

/* Before the first record. It sees all items, whatever a filter leaves out. */
struct weir_error *weir_model_follow_descriptors(struct weir_model *model);
/* The same, but only for names, and only in a run that has the event io_uring. */
struct weir_error *weir_model_follow_for_operations(struct weir_model *model);
/* After the first, if no consumer needs the subjects and transfers of reads, writes and stats. */
void weir_model_want_only_names(struct weir_model *model);

/* Holds struct weir_transfer, and is valid for the item at hand: an EXIT, or a HIT of io_uring. */
const struct weir_buffer *weir_model_transfers(const struct weir_model *model,
					       const struct weir_item *item);
/* For a thread that is in a syscall, or has just ended one. */
struct weir_call_subject weir_model_call_subject(const struct weir_model *model,
						 struct weir_thread *thread);

/* These two return NULL unless descriptors are followed and the absolute path is known. */
/* `fd` may be AT_FDCWD. */
const char *weir_model_path_of(const struct weir_model *model, struct weir_thread *thread, int fd);
/* The file that a syscall or an operation uses by a descriptor, or else the source of its copy. */
const char *weir_model_path_in_use(const struct weir_model *model, const struct weir_item *item,
				   bool of_source);
