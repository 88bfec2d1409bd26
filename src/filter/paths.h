/* -P and --trace-fds: whether a call is about one of some paths or descriptors. */
#pragma once

#include "model/model.h"
#include "syscall/detail.h"
#include "syscall/print/emitter.h"

struct weir_path_matcher {
	struct weir_emitter emitter;
	struct weir_emitter_ops ops;
	struct weir_detail detail;
	const struct weir_buffer *paths; /* each ends with a NUL */
	const struct weir_fd_set *fds;
	struct weir_buffer globs; /* struct weir_buffer: the paths with wildcards, compiled */
	struct weir_buffer scratch;
	bool matched;
};

/* Returns false if memory runs out. */
bool weir_path_matcher_init(struct weir_path_matcher *matcher, const struct weir_detail *detail,
			    const struct weir_buffer *paths, const struct weir_fd_set *fds);
void weir_path_matcher_release(struct weir_path_matcher *matcher);
/* As in strace: by a path as it is written, or by a descriptor. */
bool weir_path_matcher_test_arguments(struct weir_path_matcher *matcher,
				      const struct weir_enter *enter);
/* The same for an operation of io_uring. */
bool weir_path_matcher_test_fields(struct weir_path_matcher *matcher, const struct weir_item *item);
/* For an ENTER or a HIT: by the names that the model has for its descriptors. */
bool weir_path_matcher_test_followed(struct weir_path_matcher *matcher,
				     const struct weir_model *model, const struct weir_item *item);
/* For an EXIT or a HIT: by the absolute paths that the list of files has for it. */
bool weir_path_matcher_test_files(struct weir_path_matcher *matcher, const struct weir_model *model,
				  const struct weir_item *item);
