/* Shows one value by the kind of its type. syscall/plan/value.c copies what this peeks. */
#include "syscall/common/printers.h"
#include "syscall/common/types.h"
#include "syscall/print/emit.h"

enum {
	DEEPEST_VALUE = 24,
	/* Lists that end with a NULL are fetched in steps of this many bytes. */
	POINTER_BATCH = 512,
	/* The kernel refuses a longer vector, so not even -v asks for all of one. */
	MOST_IOVECS = 1024,
	/* Of a buffer that runs into unmapped memory, strace dumps only whole blocks. */
	DUMP_BLOCK = 1 << 16,
};

/* So that weir_decode_plain() is one jump, and does not save registers for every kind. */
#define NOT_INLINED __attribute__((noinline))

static unsigned int string_flags(const struct weir_type *type)
{
	return (type->flags & WEIR_TYPE_HEX ? WEIR_STRING_HEX : 0) |
	       (type->flags & WEIR_TYPE_PATH ? WEIR_STRING_PATH : 0);
}

static void show_incomplete(struct weir_decoder *decoder, const struct weir_value *value,
			    size_t wanted)
{
	struct weir_reader found = weir_peek_some(decoder, value->number, wanted);

	if (weir_is_cut_by_capture(value->number, found.left))
		weir_emit_string(decoder, value->name, found.next, found.left,
				 string_flags(value->type) | WEIR_STRING_CUT);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

NOT_INLINED static void show_string(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t limit = weir_detail_byte_limit(decoder->detail, value->type);
	size_t length;
	const char *text = weir_peek_string(decoder, value->number, limit + 1, &length);

	if (text)
		weir_emit_string(decoder, value->name, text, WEIR_MIN(length, limit),
				 string_flags(value->type) |
					 (length > limit ? WEIR_STRING_CUT : 0));
	else
		show_incomplete(decoder, value, limit + 1);
}

static bool is_dumped(const struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_detail *detail = decoder->detail;

	return (value->type->flags & WEIR_TYPE_DATA) && decoder->emitter->ops->dump &&
	       weir_fd_set_has(value->out ? &detail->dump_reads : &detail->dump_writes,
			       decoder->args[0]);
}

static void dump(struct weir_decoder *decoder, int index, uint64_t address, uint64_t size)
{
	struct weir_reader bytes = weir_peek_some(decoder, address, size);

	if (bytes.left < size && !weir_is_cut_by_capture(address, bytes.left))
		bytes.left -= bytes.left % DUMP_BLOCK;
	decoder->emitter->ops->dump(decoder->emitter,
				    &(struct weir_dump){ index, decoder->enter->header.tid, address,
							 size, bytes.next, bytes.left });
}

void weir_decode_dump(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (is_dumped(decoder, value))
		dump(decoder, -1, value->number, value->count);
}

void weir_decode_dump_vector(struct weir_decoder *decoder, bool out, size_t index, uint64_t iovecs)
{
	if (is_dumped(decoder, &(struct weir_value){ .type = &weir_type_iovecs, .out = out }) &&
	    decoder->emitter->ops->dump_vector)
		decoder->emitter->ops->dump_vector(decoder->emitter, index, iovecs);
}

NOT_INLINED static void show_buffer(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *type = value->type;
	size_t limit = weir_detail_byte_limit(decoder->detail, type);
	size_t size = WEIR_MIN(value->count, limit + 1);

	weir_decode_dump(decoder, value);
	const char *bytes = weir_peek(decoder, value->number, size);

	if (!bytes) {
		show_incomplete(decoder, value, size);
		return;
	}
	if (type->flags & WEIR_TYPE_TERMINATED)
		size = strnlen(bytes, size);
	else if ((type->flags & WEIR_TYPE_TRIMMED) && size && size <= limit && !bytes[size - 1])
		size--;
	weir_emit_string(decoder, value->name, bytes, WEIR_MIN(size, limit),
			 string_flags(type) | (size > limit ? WEIR_STRING_CUT : 0));
}

NOT_INLINED static void show_chars(struct weir_decoder *decoder, const struct weir_value *value)
{
	unsigned int flags = string_flags(value->type);
	size_t size = value->size;

	if (value->type->flags & WEIR_TYPE_TERMINATED) {
		size = strnlen(value->bytes, size);
		if (size && size == value->size) {
			size--;
			flags |= WEIR_STRING_CUT;
		}
	}
	weir_emit_string(decoder, value->name, value->bytes, size, flags);
}

static void show_stored(struct weir_decoder *decoder, struct weir_value *value)
{
	if (weir_type_is_scalar(value->type))
		value->number = weir_value_at(value, 0, value->type->size[decoder->abi]);
	weir_decode_value(decoder, value);
}

static void show_pointer(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value target = *value;

	target.type = value->type->element;
	target.size = weir_type_size(target.type, decoder->abi);
	if (value->counted)
		target.size = WEIR_MIN(target.size, value->count);
	bool enough = target.size >= WEIR_MAX(value->type->count, 1);

	target.bytes = enough ? weir_peek(decoder, value->number, target.size) : NULL;
	/* A call writes over the struct, and not over what it points to. */
	decoder->overwritten = false;
	if (!target.bytes) {
		weir_emit_unread(decoder, value->name, value->number);
	} else if (weir_type_is_scalar(target.type)) {
		weir_emit_open(decoder, value->name, &weir_group_brackets);
		show_stored(decoder, &target);
		weir_emit_close(decoder);
	} else {
		weir_decode_value(decoder, &target);
	}
}

static void show_length(struct weir_decoder *decoder, const struct weir_value *value)
{
	int before, after;

	if (!weir_peek_before(decoder, value->number, &before, sizeof(before))) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_brackets);
	weir_emit_signed(decoder, value->name, before);
	if (value->out && weir_peek_into(decoder, value->number, &after, sizeof(after)) &&
	    after != before) {
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
		weir_emit_signed(decoder, value->name, after);
	}
	weir_emit_close(decoder);
}

/* Walks the elements of an array in the thread's memory, and punctuates it. */
struct elements {
	const struct weir_value *array;
	struct weir_reader reader;
	size_t size;
	size_t limit;
	size_t index;
};

static bool open_elements(struct weir_decoder *decoder, struct elements *elements,
			  const struct weir_value *array, size_t size)
{
	size_t limit =
		array->type->flags & WEIR_TYPE_WHOLE ? UINT32_MAX : weir_element_limit(decoder);
	uint64_t bytes;

	if (decoder->abbreviated && array->type->kind == WEIR_KIND_ARRAY && array->type->count)
		limit = WEIR_MIN(limit, array->type->count);
	if (array->type->kind != WEIR_KIND_ARRAY && array->count > MOST_IOVECS)
		limit = WEIR_MIN(limit, WEIR_DEFAULT_STRING_LIMIT);
	*elements = (struct elements){ array, .size = size, .limit = limit };
	if (!__builtin_mul_overflow(array->count, size, &bytes) && array->number + bytes >= bytes)
		elements->reader = weir_peek_some(decoder, array->number,
						  WEIR_MIN(array->count, limit + 1) * size);
	if (!array->number || (array->count && elements->reader.left < size)) {
		decoder->unanswered |= array->number != 0;
		weir_emit_unread(decoder, array->name, array->number);
		return false;
	}
	weir_emit_open(decoder, array->name, &weir_group_array);
	return true;
}

/* After the last element, closes the array and returns NULL. */
static const void *next_element(struct weir_decoder *decoder, struct elements *elements)
{
	size_t index = elements->index++;

	if (index < elements->array->count) {
		size_t offset = index * elements->size;
		bool cut = weir_is_cut_by_capture(elements->array->number,
						  offset + elements->reader.left);
		const void *bytes = weir_reader_take(&elements->reader, elements->size);

		if (!bytes && !cut)
			weir_emit_fault(decoder, elements->array->number + offset);
		else if (!bytes || index >= elements->limit)
			weir_emit_mark(decoder, WEIR_MARK_MORE);
		else
			return bytes;
	}
	weir_emit_close(decoder);
	return NULL;
}

static void show_array(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value element = { .type = value->type->element, .out = value->out };
	struct elements elements;

	element.size = weir_type_size(element.type, decoder->abi);
	if (!open_elements(decoder, &elements, value, element.size))
		return;
	while ((element.bytes = next_element(decoder, &elements)))
		show_stored(decoder, &element);
}

NOT_INLINED static void show_elements(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value element = { .type = value->type->element, .out = value->out };
	struct weir_reader reader = weir_value_reader(value);

	element.size = weir_type_size(element.type, decoder->abi);
	weir_emit_open(decoder, value->name, &weir_group_array);
	while ((element.bytes = weir_reader_take(&reader, element.size)))
		show_stored(decoder, &element);
	weir_emit_close(decoder);
}

static void dump_iovecs(struct weir_decoder *decoder, const struct weir_value *value,
			uint64_t total)
{
	size_t size = 2 * (size_t)decoder->word;
	struct weir_reader iovecs = weir_peek_some(
		decoder, value->number, value->count <= MOST_IOVECS ? value->count * size : 0);

	if (iovecs.left < value->count * size &&
	    !weir_is_cut_by_capture(value->number, iovecs.left))
		return;
	for (int index = 0; iovecs.left >= size && total; index++) {
		uint64_t base = weir_take_ulong(decoder, &iovecs);
		uint64_t length = weir_take_ulong(decoder, &iovecs);

		length = WEIR_MIN(length, total);
		total -= length;
		if (length)
			dump(decoder, index, base, length);
	}
}

void weir_decode_iovecs(struct weir_decoder *decoder, const struct weir_value *value,
			const struct weir_type *data, uint64_t total)
{
	struct elements elements;
	const void *bytes;

	if (is_dumped(decoder, value))
		dump_iovecs(decoder, value, total);
	if (!open_elements(decoder, &elements, value, 2 * (size_t)decoder->word))
		return;
	while ((bytes = next_element(decoder, &elements))) {
		struct weir_reader iovec = weir_reader_over(bytes, elements.size);
		struct weir_value base = { "iov_base", data, weir_take_ulong(decoder, &iovec),
					   .counted = true, .out = value->out };
		uint64_t length = weir_take_ulong(decoder, &iovec);

		base.count = WEIR_MIN(length, total);
		if (total != UINT64_MAX)
			total -= base.count;
		weir_emit_open(decoder, NULL, &weir_group_struct);
		weir_decode_value(decoder, &base);
		weir_emit_unsigned(decoder, "iov_len", length);
		weir_emit_close(decoder);
	}
}

/* The next of a list of pointers. `batch` holds those that have been peeked already. */
static bool next_pointer(struct weir_decoder *decoder, struct weir_reader *batch, uint64_t address,
			 uint64_t *pointer)
{
	if (batch->left < decoder->word)
		*batch = weir_peek_some(decoder, address, POINTER_BATCH);
	*pointer = weir_take_ulong(decoder, batch);
	return !batch->failed;
}

static void count_strings(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader batch = { 0 };
	uint64_t pointer = 0;
	size_t count = 0;

	while (next_pointer(decoder, &batch, value->number + count * decoder->word, &pointer) &&
	       pointer)
		count++;
	weir_emit_unread(decoder, value->name, value->number);
	if (count || !batch.failed)
		weir_emit_comment(decoder, "%zu var%s%s", count, count == 1 ? "" : "s",
				  batch.failed ? ", unterminated" : "");
}

static void show_strings(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_reader batch = { 0 };
	uint64_t pointer;

	if (!next_pointer(decoder, &batch, value->number, &pointer)) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_array);
	for (size_t index = 0; pointer; index++) {
		uint64_t next = value->number + (index + 1) * decoder->word;

		if (index >= weir_element_limit(decoder)) {
			weir_emit_mark(decoder, WEIR_MARK_MORE);
			break;
		}
		weir_decode_number(decoder, NULL, &weir_type_string, pointer);
		if (!next_pointer(decoder, &batch, next, &pointer))
			weir_emit_fault(decoder, next);
	}
	weir_emit_close(decoder);
}

NOT_INLINED static void show_pointed_to(struct weir_decoder *decoder,
					const struct weir_value *value)
{
	static const struct weir_type unread = { WEIR_KIND_ADDRESS, .size = { 8, 4 },
						 .printer = weir_print_unread };
	const struct weir_type *type = value->type;
	bool is_list = type->kind == WEIR_KIND_ARRAY || type->kind == WEIR_KIND_IOVECS;

	if (!decoder->verbose && !(is_list && !value->count))
		weir_emit_unread(decoder, value->name, value->number);
	else if (type->kind == WEIR_KIND_POINTER)
		show_pointer(decoder, value);
	else if (type->kind == WEIR_KIND_LENGTH)
		show_length(decoder, value);
	else if (type->kind == WEIR_KIND_ARRAY)
		show_array(decoder, value);
	else if (type->kind == WEIR_KIND_IOVECS && value->out && decoder->failed)
		weir_decode_iovecs(decoder, value, &unread, 0);
	else if (type->kind == WEIR_KIND_IOVECS)
		weir_decode_iovecs(decoder, value, &weir_type_buffer,
				   value->out ? (uint64_t)decoder->result : UINT64_MAX);
	else if ((type->flags & WEIR_TYPE_SUMMARY) && decoder->abbreviated)
		count_strings(decoder, value);
	else
		show_strings(decoder, value);
}

NOT_INLINED static void show_scalar(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const enum weir_format formats[] = {
		[WEIR_KIND_SIGNED] = WEIR_FORMAT_SIGNED,
		[WEIR_KIND_UNSIGNED] = WEIR_FORMAT_UNSIGNED,
		[WEIR_KIND_HEX] = WEIR_FORMAT_HEX,
		[WEIR_KIND_OCTAL] = WEIR_FORMAT_OCTAL,
		[WEIR_KIND_ADDRESS] = WEIR_FORMAT_ADDRESS,
		[WEIR_KIND_UID] = WEIR_FORMAT_UNSIGNED,
	};
	const struct weir_type *type = value->type;
	uint64_t number = weir_type_narrow(type, decoder->abi, value->number);

	if (type->kind == WEIR_KIND_FD)
		weir_emit_fd(decoder, value->name, number);
	else if (type->kind == WEIR_KIND_DIRFD)
		weir_emit_dirfd(decoder, value->name, number);
	else if (type->kind == WEIR_KIND_PID)
		weir_emit_pid(decoder, value->name, number, type->flags & WEIR_TYPE_GROUP);
	else if (type->kind == WEIR_KIND_ENUM)
		weir_emit_enum(decoder, value->name, type->constants, number);
	else if (type->kind == WEIR_KIND_FLAGS)
		weir_emit_flags(decoder, value->name, type->constants, number);
	else if (type->kind == WEIR_KIND_UID &&
		 weir_sign_extend(number, type->size[decoder->abi]) == -1)
		weir_emit_signed(decoder, value->name, -1);
	else
		weir_emit_number(decoder, value->name, number, formats[type->kind]);
}

NOT_INLINED static void show_struct(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members(decoder, value);
	weir_emit_close(decoder);
}

void weir_decode_plain(struct weir_decoder *decoder, const struct weir_value *value)
{
	switch (value->type->kind) {
	case WEIR_KIND_SIGNED ... WEIR_KIND_FLAGS:
		show_scalar(decoder, value);
		break;
	case WEIR_KIND_STRING:
		show_string(decoder, value);
		break;
	case WEIR_KIND_BUFFER:
		show_buffer(decoder, value);
		break;
	case WEIR_KIND_STRUCT:
		show_struct(decoder, value);
		break;
	case WEIR_KIND_ELEMENTS:
		show_elements(decoder, value);
		break;
	case WEIR_KIND_CHARS:
		show_chars(decoder, value);
		break;
	default:
		show_pointed_to(decoder, value);
	}
}

void weir_decode_value(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_type *type = value->type;

	if (!type->printer) {
		weir_decode_plain(decoder, value);
	} else if (decoder->depth < DEEPEST_VALUE) {
		struct weir_value exact = *value;

		if (weir_type_is_scalar(type))
			exact.number = weir_type_narrow(type, decoder->abi, value->number);
		decoder->depth++;
		type->printer(decoder, &exact);
		decoder->depth--;
	} else {
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	}
}

void weir_decode_number(struct weir_decoder *decoder, const char *name,
			const struct weir_type *type, uint64_t number)
{
	bool out = decoder->exit && !decoder->before;

	weir_decode_value(decoder, &(struct weir_value){ name, type, number, .out = out });
}

void weir_decode_counted(struct weir_decoder *decoder, const char *name,
			 const struct weir_type *type, uint64_t address, uint64_t count)
{
	bool out = decoder->exit && !decoder->before;

	weir_decode_value(decoder, &(struct weir_value){ name, type, address, .count = count,
							 .counted = true, .out = out });
}

void weir_decode_bytes(struct weir_decoder *decoder, const char *name, const struct weir_type *type,
		       const void *bytes, size_t size)
{
	size_t whole = weir_type_size(type, decoder->abi);

	show_stored(decoder, &(struct weir_value){ name, type, .bytes = bytes,
						   .size = WEIR_MIN(size, whole), .count = size,
						   .out = decoder->exit && !decoder->before });
}
