#include "why/place.h"

#include <elf.h>

#include "base/text.h"
#include "symbol/relocations.h"
#include "why/stacks.h"

/* From the least to the most telling. */
enum rank {
	RANK_NONE,
	RANK_SYSTEM,
	RANK_RUNTIME, /* in the program's file, but from its language or its C library */
	RANK_OWN,
	RANK_PYTHON_LIBRARY,
	RANK_PYTHON,
};

static bool is_system_library(const char *path)
{
	return !path || *path == '[' ||
	       ((weir_starts_with(path, "/usr/lib") || weir_starts_with(path, "/lib")) &&
		strstr(basename(path), ".so"));
}

static bool is_of_runtime(const struct weir_known_frame *frame)
{
	static const char *const folders[] = { "/usr/include/", "/include/c++/", "/rustc/",
					       "/library/std/", "/sysdeps/" };

	if (WEIR_STARTS_WITH_ANY(frame->name, "std::", "core::", "alloc::", "<std::", "<core::",
				 "runtime.", "runtime/", "syscall.", "internal/", "__"))
		return true;
	for (size_t i = 0; frame->path && i < WEIR_COUNT(folders); i++) {
		if (strstr(frame->path, folders[i]))
			return true;
	}
	/* What a static C library has between the program and the kernel. */
	return !frame->path && WEIR_STARTS_WITH_ANY(frame->name, "_", "pthread_", "sem_");
}

static enum rank rank_of(const struct weir_known_frame *frame)
{
	if (frame->flags & WEIR_FRAME_CUT)
		return RANK_NONE;
	if (frame->flags & WEIR_FRAME_PYTHON)
		return !frame->path || strstr(frame->path, "/lib/python3") ||
				       weir_starts_with(frame->path, "<frozen ")
			       ? RANK_PYTHON_LIBRARY
			       : RANK_PYTHON;
	/* Code in no file has been generated from the program. */
	if (!frame->library && frame->name)
		return RANK_OWN;
	if (is_system_library(frame->library))
		return RANK_SYSTEM;
	return is_of_runtime(frame) ? RANK_RUNTIME : RANK_OWN;
}

const struct weir_known_frame *weir_why_frame(const struct weir_why *why,
					      const struct weir_why_thread *thread, size_t depth)
{
	const struct weir_stack stack = weir_why_stack_of(thread);

	return depth < stack.depth ? weir_frames_get(&why->frames, stack.ids[depth]) : NULL;
}

const struct weir_known_frame *weir_why_place(const struct weir_why *why,
					      const struct weir_why_thread *thread)
{
	const struct weir_known_frame *best = NULL, *frame;
	enum rank best_rank = RANK_NONE;

	for (size_t depth = 0; (frame = weir_why_frame(why, thread, depth)); depth++) {
		enum rank rank = rank_of(frame);
		/* In one file, what has no source beside what has is a static library. */
		bool has_more = rank == RANK_OWN && best_rank == RANK_OWN && frame->line &&
				!best->line && frame->library && best->library &&
				!strcmp(frame->library, best->library);

		if (rank > best_rank || has_more) {
			best = frame;
			best_rank = rank;
		}
	}
	return best;
}

bool weir_why_is_inside(const struct weir_why *why, const struct weir_why_thread *thread,
			const char *part)
{
	const struct weir_known_frame *frame;

	for (size_t depth = 0; (frame = weir_why_frame(why, thread, depth)); depth++) {
		enum rank rank = rank_of(frame);

		if ((frame->name && strstr(frame->name, part)) ||
		    (rank == RANK_SYSTEM && frame->library &&
		     strstr(basename(frame->library), part)))
			return true;
		if (rank >= RANK_OWN && (frame->line || depth > 1))
			break;
	}
	return false;
}

bool weir_why_may_be_in_libc(struct weir_why *why, const struct weir_why_thread *thread)
{
	const struct weir_known_frame *frame = weir_why_frame(why, thread, 0);
	uint64_t address;
	const struct weir_module *module =
		weir_why_module_at(weir_why_space(why, thread->process), thread->look.ip, &address);

	/* A 32-bit program enters the kernel through the vDSO. */
	if (frame && weir_starts_with(frame->library, "[vdso"))
		frame = weir_why_frame(why, thread, 1);
	/* Other locks, such as Rust's, go through syscall(2) or have their own instruction. */
	if (!frame || !frame->library || (frame->name && !strcmp(frame->name, "syscall")))
		return false;
	return WEIR_STARTS_WITH_ANY(basename(frame->library), "libc.so", "libc-", "libpthread",
				    "ld-") ||
	       (module && !weir_module_is_go(module) &&
		!weir_module_dynamic_value(module, DT_NEEDED));
}
