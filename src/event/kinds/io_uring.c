#include "event/io_uring.h"

#include "event/spec.h"

#define FIELD(declaration, member, is_signed)                                        \
	{                                                                            \
		declaration, offsetof(struct weir_io_uring_fields, member),          \
			sizeof((struct weir_io_uring_fields){ 0 }.member), is_signed \
	}

static const struct field {
	const char *declaration;
	size_t offset;
	size_t size;
	bool is_signed;
} fields[] = {
	FIELD("char op[24]", op, false),
	FIELD("int fd", fd, true),
	FIELD("void * addr", address, false),
	FIELD("unsigned int len", length, false),
	FIELD("long off", offset, true),
	FIELD("unsigned int op_flags", op_flags, false),
	FIELD("unsigned char flags", flags, false),
	FIELD("void * user_data", user_data, false),
	FIELD("__data_loc char[] path", paths[0], false),
	FIELD("__data_loc char[] new_path", paths[1], false),
};

struct weir_error *weir_io_uring_describe(struct weir_tracepoint *tracepoint)
{
	WEIR_AUTO_BUFFER struct weir_buffer format = { 0 };

	weir_buffer_printf(
		&format, "name: io_uring\nID: 0\nformat:\n"
			 "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n");
	for (const struct field *field = fields; field < fields + WEIR_COUNT(fields); field++)
		weir_buffer_printf(&format, "\tfield:%s;\toffset:%zu;\tsize:%zu;\tsigned:%d;\n",
				   field->declaration, field->offset, field->size,
				   field->is_signed);
	weir_buffer_printf(&format, "\nprint fmt: \"\"\n");
	if (format.failed)
		return weir_error_no_memory();
	tracepoint->format = WEIR_TAKE(format.data);
	return weir_layout_parse(tracepoint->format, &tracepoint->layout);
}

static struct weir_error *describe_io_uring(struct weir_spec *spec, struct weir_event_set *set)
{
	return weir_io_uring_describe(&spec->tracepoint);
}

static const struct weir_event_form forms[] = {
	{ "io_uring", "each operation, with arguments, result and duration" },
	{ 0 },
};

const struct weir_event_traits weir_io_uring_kind = {
	.number = WEIR_EVENT_KIND_IO_URING,
	.name = "io_uring",
	.origin = WEIR_ORIGIN_IO_URING,
	.content = WEIR_CONTENT_FIELDS,
	.facts = WEIR_FACTS_FIELDS | WEIR_FACTS_AT_RETURN,
	.forms = forms,
	.resolve = describe_io_uring,
	.is_operation = true,
};
