#include "output/text/emitter.h"

#include <fcntl.h>
#include <inttypes.h>

#include "output/text/quote.h"

const struct weir_group weir_text_arguments = { "(", ", ", ")", WEIR_SHAPE_OBJECT };
const struct weir_group weir_text_named_arguments = { "(", ", ", ")", WEIR_SHAPE_OBJECT, true };

static inline struct weir_text_emitter *text_of(struct weir_emitter *emitter)
{
	return WEIR_CONTAINER_OF(emitter, struct weir_text_emitter, emitter);
}

static inline void put_separator(struct weir_text_emitter *text)
{
	const char *separator = text->group->separator;

	if (!text->separate)
		return;
	if (separator[0] && separator[1] && !separator[2])
		weir_buffer_append(text->out, separator, 2);
	else
		weir_put_short(text->out, separator);
}

static void put_label(struct weir_buffer *out, const char *name)
{
	weir_put_short(out, name);
	weir_buffer_append_char(out, '=');
}

static inline __attribute__((always_inline)) struct weir_text_emitter *
begin_value(struct weir_emitter *emitter, const char *name)
{
	struct weir_text_emitter *text = text_of(emitter);

	put_separator(text);
	if (text->label && name)
		put_label(text->out, name);
	text->separate = true;
	text->label = text->group->labelled;
	return text;
}

static void put_number(struct weir_text_emitter *text, uint64_t value, enum weir_format format)
{
	switch (format) {
	case WEIR_FORMAT_UNSIGNED:
		weir_put_unsigned(text->out, value);
		break;
	case WEIR_FORMAT_SIGNED:
		weir_put_signed(text->out, value);
		break;
	case WEIR_FORMAT_INTERFACE:
		weir_text_name_interface(text, value);
		break;
	case WEIR_FORMAT_OCTAL:
		weir_put_octal(text->out, value);
		break;
	default:
		if (value || format == WEIR_FORMAT_HEX)
			weir_put_hex(text->out, value);
		else
			weir_buffer_append_text(text->out, "NULL");
	}
}

static void put_comment(struct weir_text_emitter *text, const char *comment)
{
	if (!comment)
		return;
	weir_page_paint(text->page, WEIR_COLOUR_FAINT);
	weir_buffer_append_text(text->out, " /* ");
	weir_put_short(text->out, comment);
	weir_buffer_append_text(text->out, " */");
	weir_page_paint(text->page, WEIR_COLOUR_PLAIN);
}

static void put_constant(struct weir_text_emitter *text, uint64_t value, enum weir_format format,
			 const char *symbol, const char *unknown)
{
	enum weir_constant_style style = text->emitter.style;

	if (symbol && style == WEIR_CONSTANTS_ABBREV) {
		weir_page_put(text->page, WEIR_COLOUR_CONSTANT, symbol);
		return;
	}
	put_number(text, value, format);
	if (style != WEIR_CONSTANTS_RAW)
		put_comment(text, symbol ?: unknown);
}

static void emit_number(struct weir_emitter *emitter, const char *name, uint64_t value,
			enum weir_format format)
{
	struct weir_text_emitter *text = begin_value(emitter, name);

	if (format == WEIR_FORMAT_UNSIGNED)
		weir_put_unsigned(text->out, value);
	else
		put_number(text, value, format);
}

static void emit_constant(struct weir_emitter *emitter, const char *name, uint64_t value,
			  enum weir_format format, const char *symbol, const char *unknown)
{
	put_constant(begin_value(emitter, name), value, format, symbol, unknown);
}

/* The number that the low bits of some flag sets hold. */
static void put_low_part(struct weir_text_emitter *text, const struct weir_constants *table,
			 uint64_t value)
{
	const char *symbol = weir_constant_name(table, value);

	if (symbol) {
		weir_put_short(text->out, symbol);
		return;
	}
	weir_put_hex(text->out, value);
	if (text->emitter.style == WEIR_CONSTANTS_ABBREV)
		put_comment(text, table->unknown);
}

static void put_flag_names(struct weir_text_emitter *text, const struct weir_constants *table,
			   uint64_t value, const struct weir_flag_names *flags)
{
	if (table->low)
		put_low_part(text, table->low, value & table->low_mask);
	for (size_t i = 0; i < flags->count; i++) {
		if (i || table->low)
			weir_buffer_append_char(text->out, '|');
		weir_put_short(text->out, flags->names[i]);
	}
	if (flags->rest) {
		weir_buffer_append_char(text->out, '|');
		weir_put_hex(text->out, flags->rest);
	}
}

static void emit_flags(struct weir_emitter *emitter, const char *name, uint64_t value,
		       const struct weir_constants *table)
{
	struct weir_text_emitter *text = begin_value(emitter, name);
	bool verbose = emitter->style == WEIR_CONSTANTS_VERBOSE;
	struct weir_flag_names flags;

	weir_flags_split(table, value & ~table->low_mask, &flags);
	if (emitter->style == WEIR_CONSTANTS_RAW || (!flags.count && !table->low)) {
		put_constant(text, value, WEIR_FORMAT_HEX, NULL, value ? table->unknown : NULL);
		return;
	}
	if (verbose)
		weir_put_hex(text->out, value);
	weir_page_paint(text->page, verbose ? WEIR_COLOUR_FAINT : WEIR_COLOUR_CONSTANT);
	if (verbose)
		weir_buffer_append_text(text->out, " /* ");
	put_flag_names(text, table, value, &flags);
	if (verbose)
		weir_buffer_append_text(text->out, " */");
	weir_page_paint(text->page, WEIR_COLOUR_PLAIN);
}

static void emit_word(struct weir_emitter *emitter, const char *name, const char *word)
{
	weir_put_short(begin_value(emitter, name)->out, word);
}

static void emit_string(struct weir_emitter *emitter, const char *name, const void *bytes,
			size_t size, unsigned int flags)
{
	struct weir_text_emitter *text = begin_value(emitter, name);

	weir_page_paint(text->page, WEIR_COLOUR_STRING);
	if (flags & WEIR_STRING_ABSTRACT)
		weir_buffer_append_char(text->out, '@');
	weir_text_quote(text->out, bytes, size,
			flags & WEIR_STRING_HEX ? WEIR_ESCAPES_ALL : text->display->escapes);
	weir_page_paint(text->page, WEIR_COLOUR_PLAIN);
	if (flags & WEIR_STRING_CUT)
		weir_buffer_append_text(text->out, "...");
}

static void emit_descriptor(struct weir_emitter *emitter, const char *name,
			    const struct weir_descriptor *descriptor)
{
	struct weir_text_emitter *text = begin_value(emitter, name);

	if (descriptor->directory && descriptor->fd == AT_FDCWD)
		put_constant(text, AT_FDCWD, WEIR_FORMAT_SIGNED, "AT_FDCWD", NULL);
	else
		weir_put_signed(text->out, descriptor->fd);
	if (descriptor->file)
		weir_text_describe(text, descriptor);
}

static void emit_pid(struct weir_emitter *emitter, const char *name, const struct weir_pid *pid)
{
	struct weir_text_emitter *text = begin_value(emitter, name);

	weir_put_signed(text->out, pid->number);
	if (text->display->pid_names || text->display->pid_namespaces)
		weir_text_describe_pid(text, pid);
}

static void emit_open(struct weir_emitter *emitter, const char *name,
		      const struct weir_group *group)
{
	struct weir_text_emitter *text = begin_value(emitter, name);

	weir_put_short(text->out, group->open);
	text->outer[text->depth++ % WEIR_TEXT_DEPTH] = text->group;
	text->group = group;
	text->separate = false;
	text->label = group->labelled;
}

static void emit_close(struct weir_emitter *emitter)
{
	struct weir_text_emitter *text = text_of(emitter);

	if (!text->depth)
		return;
	weir_put_short(text->out, text->group->close);
	text->group = text->outer[--text->depth % WEIR_TEXT_DEPTH];
	text->separate = true;
	text->label = text->group->labelled;
}

static void emit_mark(struct weir_emitter *emitter, enum weir_mark mark)
{
	struct weir_text_emitter *text = text_of(emitter);

	switch (mark) {
	case WEIR_MARK_MORE:
		weir_buffer_append_text(begin_value(emitter, NULL)->out, "...");
		break;
	case WEIR_MARK_CHANGED:
		weir_buffer_append_text(text->out, " => ");
		text->separate = text->label = false;
		break;
	case WEIR_MARK_PAUSE:
		put_separator(text);
		text->separate = false;
		break;
	default:
		text->label = mark == WEIR_MARK_LABEL;
	}
}

static void emit_decoration(struct weir_emitter *emitter, const char *decoration)
{
	weir_page_put(text_of(emitter)->page, WEIR_COLOUR_FAINT, decoration);
}

static void emit_dump(struct weir_emitter *emitter, const struct weir_dump *dump)
{
	struct weir_buffer *dumps = text_of(emitter)->dumps;

	if (dump->index >= 0)
		weir_buffer_printf(dumps, " * %" PRIu64 " bytes in buffer %d\n", dump->size,
				   dump->index);
	weir_text_dump(dumps, dump->bytes, dump->shown);
	if (dump->shown && dump->shown < dump->size)
		weir_buffer_printf(
			dumps, " | <Cannot fetch %" PRIu64 " byte%s from pid %u @%#" PRIx64 ">\n",
			dump->size - dump->shown, dump->size - dump->shown == 1 ? "" : "s",
			dump->tid, dump->address + dump->shown);
}

static void emit_dump_vector(struct weir_emitter *emitter, size_t index, size_t iovecs)
{
	weir_buffer_printf(text_of(emitter)->dumps, " = %zu buffers in vector %zu\n", iovecs,
			   index);
}

const struct weir_emitter_ops weir_text_emitter_ops = {
	.number = emit_number,
	.constant = emit_constant,
	.flags = emit_flags,
	.word = emit_word,
	.string = emit_string,
	.descriptor = emit_descriptor,
	.open = emit_open,
	.close = emit_close,
	.mark = emit_mark,
	.decoration = emit_decoration,
	.pid = emit_pid,
	.dump = emit_dump,
	.dump_vector = emit_dump_vector,
};
