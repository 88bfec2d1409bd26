#include "symbol/signature.h"

void weir_scalar_name(const struct weir_scalar *scalar, char name[WEIR_SCALAR_NAME_SIZE])
{
	snprintf(name, WEIR_SCALAR_NAME_SIZE, "%s%s%s%s", scalar->name ?: "",
		 scalar->member ? "_" : "", scalar->member ?: "", scalar->is_length ? "_len" : "");
}

static void append_scalar(const struct weir_scalar *scalar, const char *name,
			  struct weir_buffer *text)
{
	static const char letters[] = { [WEIR_VALUE_UNSIGNED] = 'u',
					[WEIR_VALUE_SIGNED] = 'i',
					[WEIR_VALUE_FLOAT] = 'f',
					[WEIR_VALUE_POINTER] = 'p' };

	weir_buffer_printf(text, "%c%u %s\n", letters[scalar->type],
			   scalar->is_lost || scalar->type == WEIR_VALUE_FLOAT ? 0 : scalar->size,
			   name);
}

void weir_signature_append(const struct weir_signature *signature, struct weir_buffer *text)
{
	char name[WEIR_SCALAR_NAME_SIZE];

	if (!signature->known)
		return;
	append_scalar(&signature->result, "return", text);
	for (size_t index = 0; index < signature->count; index++) {
		weir_scalar_name(&signature->arguments[index], name);
		append_scalar(&signature->arguments[index], name, text);
	}
	if (signature->partial)
		weir_buffer_printf(text, "...\n");
}

static bool is_alike(const struct weir_scalar *shown, const struct weir_scalar *other)
{
	return !shown->size || shown->is_lost ||
	       (shown->type == other->type && shown->size == other->size &&
		shown->form == other->form && !other->is_lost);
}

bool weir_signature_fits(const struct weir_signature *shown, const struct weir_signature *other)
{
	bool fits = shown->count == other->count && shown->float_count == other->float_count &&
		    shown->result.place == other->result.place &&
		    is_alike(&shown->result, &other->result);

	for (size_t index = 0; index < weir_signature_length(shown); index++)
		fits &= is_alike(&shown->arguments[index], &other->arguments[index]);
	return fits;
}
