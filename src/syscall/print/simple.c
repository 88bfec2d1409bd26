/* The short way through the arguments of a simple row, which most calls of most programs take. */
#include "syscall/print/emit.h"

static inline uint64_t argument(const struct weir_decoder *decoder,
				const struct weir_field *arguments, size_t index)
{
	return weir_type_narrow(arguments[index].type, decoder->abi, decoder->args[index]);
}

static void show_other(struct weir_decoder *decoder, const struct weir_field *arguments,
		       const struct weir_field *field, uint64_t number)
{
	bool out = field->direction == WEIR_OUT;
	struct weir_value value = { field->name, field->type, number, .counted = field->source,
				    .out = out };

	if (out && decoder->failed) {
		weir_emit_unread(decoder, field->name, number);
		return;
	}
	if (field->source & WEIR_SOURCE_FIELD)
		value.count = argument(decoder, arguments, field->source & WEIR_SOURCE_INDEX);
	else if (field->source)
		value.count = decoder->result;
	decoder->before = decoder->exit && !out;
	weir_decode_value(decoder, &value);
}

static inline void show_argument(struct weir_decoder *decoder, const struct weir_field *arguments,
				 size_t index)
{
	const struct weir_field *field = &arguments[index];
	const struct weir_type *type = field->type;
	uint64_t number = argument(decoder, arguments, index);
	enum weir_kind kind = type->printer ? WEIR_KIND_STRUCT : type->kind;

	if (kind == WEIR_KIND_FD && !decoder->detail->fds)
		decoder->emitter->ops->descriptor(decoder->emitter, field->name,
						  &(struct weir_descriptor){ (int)number });
	else if (kind == WEIR_KIND_SIGNED)
		weir_emit_signed(decoder, field->name, number);
	else if (kind == WEIR_KIND_UNSIGNED)
		weir_emit_unsigned(decoder, field->name, number);
	else
		show_other(decoder, arguments, field, number);
}

void weir_decode_simple_arguments(struct weir_decoder *decoder, const struct weir_field *arguments,
				  struct weir_simple_row row)
{
	size_t end = decoder->exit ? row.count : row.at_enter;

	for (size_t index = decoder->exit ? row.at_enter : 0; index < end; index++)
		show_argument(decoder, arguments, index);
	if (end < row.count)
		weir_emit_pause(decoder);
}
