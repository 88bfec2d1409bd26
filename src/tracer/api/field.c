#include "tracer/api/field.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "output/json/value.h"

enum {
	LONGEST_NUMBER = 32,
	ESCAPE_DIGITS = 4,
	LONGEST_CHARACTER = 3, /* in UTF-8, of those that are escaped */
};

static const char *end_of_value(const char *next, const char *end)
{
	bool quoted = false;

	for (size_t depth = 0; next < end; next++) {
		if (*next == '"')
			quoted = !quoted;
		else if (quoted)
			next += *next == '\\';
		else if (*next == '{' || *next == '[')
			depth++;
		else if (*next == '}' || *next == ']' ? !depth--
						      : !depth && (*next == ',' || *next == ':'))
			return next;
	}
	return end;
}

bool weir_field_next(struct weir_slice container, struct weir_slice *item)
{
	if (!container.size || (*container.start != '{' && *container.start != '['))
		return false;
	const char *end = container.start + container.size;
	const char *before = item->start ? item->start + item->size : container.start;

	if (before >= end || *before == '}' || *before == ']')
		return false;
	*item = (struct weir_slice){ before + 1, end_of_value(before + 1, end) - (before + 1) };
	return item->size;
}

static struct weir_slice find_member(struct weir_slice object, const char *key, size_t length)
{
	for (struct weir_slice item = { 0 }; weir_field_next(object, &item);) {
		bool matches = item.size == length + 2 && !memcmp(item.start + 1, key, length);

		if (weir_field_next(object, &item) && matches)
			return item;
	}
	return (struct weir_slice){ 0 };
}

static struct weir_slice find_element(struct weir_slice list, const char *index, size_t length)
{
	bool is_number = length && strspn(index, "0123456789") == length;
	unsigned long left = is_number ? strtoul(index, NULL, 10) : 0;

	for (struct weir_slice item = { 0 }; is_number && weir_field_next(list, &item); left--) {
		if (!left)
			return item;
	}
	return (struct weir_slice){ 0 };
}

struct weir_slice weir_field_find(struct weir_slice value, const char *path)
{
	for (size_t length; value.size; path += length + 1) {
		length = strcspn(path, ".");
		value = (*value.start == '[' ? find_element : find_member)(value, path, length);
		if (!path[length])
			break;
	}
	return value;
}

static bool is_word(struct weir_slice value, const char *word)
{
	return value.size == strlen(word) && !memcmp(value.start, word, value.size);
}

bool weir_field_to_integer(struct weir_slice value, int64_t *integer)
{
	char digits[LONGEST_NUMBER] = "";
	char *end;

	if (!value.size || value.size >= sizeof(digits))
		return false;
	if (is_word(value, "true") || is_word(value, "false")) {
		*integer = is_word(value, "true");
		return true;
	}
	size_t length = weir_field_to_bytes(value, digits);
	bool negative = *digits == '-';

	errno = 0;
	uint64_t number = strtoull(digits + negative, &end, 0);

	if (!isdigit((unsigned char)digits[negative]) || end != digits + length || errno ||
	    (negative && number > (uint64_t)INT64_MIN))
		return false;
	*integer = (int64_t)(negative ? -number : number);
	return true;
}

/* Takes one byte or escape off the inside of a string, and returns how many bytes it stands for. */
static size_t take_character(const char **next, char bytes[LONGEST_CHARACTER])
{
	char digits[ESCAPE_DIGITS + 1] = "";

	*bytes = *(*next)++;
	if (*bytes != '\\')
		return 1;
	char letter = *(*next)++;

	*bytes = letter == 'n' ? '\n' : letter == 't' ? '\t' : letter == 'r' ? '\r' : letter;
	if (letter != 'u')
		return 1;
	memcpy(digits, *next, ESCAPE_DIGITS);
	*next += ESCAPE_DIGITS;
	uint32_t character = strtoul(digits, NULL, 16);

	*bytes = (char)character;
	if (character < 0x80 || (character & ~0xffU) == WEIR_JSON_RAW_BYTE_BASE)
		return 1;
	size_t length = character < 0x800 ? 2 : 3;

	for (size_t index = length - 1; index; index--, character >>= 6)
		bytes[index] = (char)(0x80 | (character & 0x3f));
	*bytes = (char)((length == 2 ? 0xc0 : 0xe0) | character);
	return length;
}

size_t weir_field_to_bytes(struct weir_slice value, char *bytes)
{
	char character[LONGEST_CHARACTER];
	size_t count = 0;

	if (*value.start != '"') {
		if (bytes)
			memcpy(bytes, value.start, value.size);
		return value.size;
	}
	for (const char *next = value.start + 1; next < value.start + value.size - 1;)
		count += take_character(&next, bytes ? bytes + count : character);
	return count;
}

bool weir_field_equals(struct weir_slice value, const char *text)
{
	char character[LONGEST_CHARACTER];

	if (!value.size || *value.start != '"' || weir_field_to_bytes(value, NULL) != strlen(text))
		return false;
	for (const char *next = value.start + 1; *text;) {
		size_t length = take_character(&next, character);

		if (memcmp(text, character, length) != 0)
			return false;
		text += length;
	}
	return true;
}
