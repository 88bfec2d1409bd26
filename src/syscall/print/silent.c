/* The emitter that drops everything. */
#include "syscall/print/emitter.h"

static void drop_number(struct weir_emitter *emitter, const char *name, uint64_t value,
			enum weir_format format)
{
}

static void drop_constant(struct weir_emitter *emitter, const char *name, uint64_t value,
			  enum weir_format format, const char *symbol, const char *unknown)
{
}

static void drop_flags(struct weir_emitter *emitter, const char *name, uint64_t value,
		       const struct weir_constants *table)
{
}

static void drop_word(struct weir_emitter *emitter, const char *name, const char *text)
{
}

static void drop_string(struct weir_emitter *emitter, const char *name, const void *bytes,
			size_t size, unsigned int flags)
{
}

static void drop_descriptor(struct weir_emitter *emitter, const char *name,
			    const struct weir_descriptor *descriptor)
{
}

static void drop_open(struct weir_emitter *emitter, const char *name,
		      const struct weir_group *group)
{
}

static void drop_close(struct weir_emitter *emitter)
{
}

static void drop_mark(struct weir_emitter *emitter, enum weir_mark mark)
{
}

static void drop_decoration(struct weir_emitter *emitter, const char *text)
{
}

static void drop_dump(struct weir_emitter *emitter, const struct weir_dump *dump)
{
}

const struct weir_emitter_ops weir_silent_emitter = {
	.number = drop_number,
	.constant = drop_constant,
	.flags = drop_flags,
	.word = drop_word,
	.string = drop_string,
	.descriptor = drop_descriptor,
	.open = drop_open,
	.close = drop_close,
	.mark = drop_mark,
	.decoration = drop_decoration,
	.dump = drop_dump,
};
