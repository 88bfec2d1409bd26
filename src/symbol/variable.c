#include "symbol/variable.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>

#include "base/proc.h"
#include "symbol/lookup.h"
#include "symbol/maps.h"
#include "symbol/module_private.h"
#include "symbol/relocations.h"
#include "symbol/types.h"

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"

enum {
	MOST_DIMENSIONS = 8,
	WIDEST_WATCH = 8,
};

/* The object that the expression names up to `next`. */
struct cursor {
	struct weir_program *program;
	struct weir_variable *variable;
	struct weir_module *module; /* whose debug information has the type */
	const char *text;
	const char *next;

	Dwarf_Die type;	  /* zeros where it is not known */
	size_t dimension; /* how many of an array's indexes have been given */
	uint64_t size;	  /* where there is no type: that of the symbol, or 0 */
	uint64_t bit_offset;
	uint64_t bit_size;
	bool is_result; /* the pointer that a function returns, and not yet what it points to */
};

#define SO_FAR(cursor) (int)((cursor)->next - (cursor)->text), (cursor)->text

static bool accept(struct cursor *cursor, const char *token)
{
	const char *start = cursor->next + strspn(cursor->next, " ");

	if (strncmp(start, token, strlen(token)) != 0)
		return false;
	cursor->next = start + strlen(token);
	return true;
}

static struct weir_error *expected(const struct cursor *cursor, const char *what)
{
	return weir_error_create("expected %s at column %d of '%s'", what,
				 (int)(cursor->next - cursor->text) + 1, cursor->text);
}

static struct weir_error *parse_number(struct cursor *cursor, uint64_t *number)
{
	char *end;

	accept(cursor, "");
	errno = 0;
	*number = strtoull(cursor->next, &end, 0);
	if (!isdigit((unsigned char)*cursor->next) || errno)
		return expected(cursor, "a number");
	cursor->next = end;
	return NULL;
}

/*
 * Go puts the package before a name, as in "net/http.DefaultClient". Only the symbols tell those
 * dots and slashes from a field or a size. Returns the length of the longest that starts `text`.
 */
static size_t go_name_length(struct weir_program *program, const char *text)
{
	struct weir_module *module;
	size_t longest = 0;

	for (size_t index = 0; (module = weir_program_module(program, index)); index++) {
		if (!weir_module_is_go(module))
			continue;

		weir_for_each_symbol(symbol, module) {
			size_t length = strlen(symbol->name);

			if (length > longest && !strncmp(text, symbol->name, length) &&
			    !strspn(text + length, WORD_CHARACTERS))
				longest = length;
		}
	}
	return longest;
}

/* A library or file before the name may have any character in it. */
static size_t name_length(struct weir_program *program, const char *text)
{
	const char *colon = text + strcspn(text, ":([");
	const char *name = *colon == ':' && colon[1] != ':' ? colon + 1 : text;
	size_t go_length = go_name_length(program, name);

	return name - text + WEIR_MAX(strspn(name, WORD_CHARACTERS ":"), go_length);
}

static struct weir_error *start_at_function(struct cursor *cursor, const char *name)
{
	struct weir_function *function = &cursor->variable->function;
	Dwarf_Die die;

	WEIR_TRY(weir_function_find(cursor->program, name, function));
	cursor->variable->base = WEIR_VARIABLE_RETURNED;
	cursor->variable->module = cursor->module = function->module;
	cursor->is_result = true;
	if (function->needs_debug_register || function->signature.result.is_lost)
		return weir_error_create(
			"the result of '%s' cannot be seen; name a function that calls it", name);
	uint64_t entry = WEIR_BUFFER_ITEMS(&function->sites, struct weir_site)->address;
	if (weir_dwarf_function_at(function->module, entry, &die) &&
	    !(weir_dwarf_type_of(&die, &cursor->type) && weir_dwarf_type_is_pointer(&cursor->type)))
		return weir_error_create("'%s' does not return a pointer", name);
	return NULL;
}

/* A program that uses a library's variable gets a copy, by any of its names, and all use that. */
static void follow_copy(struct weir_program *program, struct weir_variable *variable)
{
	struct weir_module *executable = weir_program_module(program, 0);

	weir_for_each_symbol(symbol, variable->module) {
		if (variable->module != executable && symbol->global &&
		    symbol->range.start == variable->address &&
		    weir_module_find_copy(executable, symbol->name, &variable->address))
			variable->module = executable;
	}
}

static struct weir_error *start_at_variable(struct cursor *cursor, const char *name)
{
	WEIR_CLEANUP(weir_candidates_release) struct weir_candidates candidates = { 0 };

	WEIR_TRY(weir_lookup(cursor->program, name, WEIR_SOUGHT_VARIABLE, &candidates));
	struct weir_candidate *candidate =
		WEIR_BUFFER_ITEMS(&candidates.items, struct weir_candidate);
	if (candidate->symbol->kind == WEIR_SYMBOL_THREAD_LOCAL)
		return weir_error_create(
			"'%s' is thread-local, so each thread has it at another address; watch one of those addresses",
			name);
	cursor->variable->base = WEIR_VARIABLE_STATIC;
	cursor->variable->module = cursor->module = candidates.module;
	cursor->variable->address = candidate->symbol->range.start;
	cursor->size = candidate->symbol->range.size;
	follow_copy(cursor->program, cursor->variable);
	if (candidate->die.addr && !weir_dwarf_type_of(&candidate->die, &cursor->type))
		cursor->type = (Dwarf_Die){ 0 };
	return NULL;
}

/* Passes over what stands between a function's parentheses, and the closing one. */
static struct weir_error *parse_choice(struct cursor *cursor)
{
	accept(cursor, "");
	const char *start = cursor->next;

	for (int depth = 0; depth || *cursor->next != ')'; cursor->next++) {
		if (!*cursor->next)
			return expected(cursor, "')'");
		depth += (*cursor->next == '(') - (*cursor->next == ')');
	}
	cursor->variable->choice_start = start - cursor->text;
	cursor->variable->choice_length = cursor->next++ - start;
	return NULL;
}

static struct weir_error *parse_start(struct cursor *cursor)
{
	accept(cursor, "");
	if (isdigit((unsigned char)*cursor->next) && !strchr(cursor->next, ':'))
		return parse_number(cursor, &cursor->variable->address);
	WEIR_AUTO_FREE char *name =
		strndup(cursor->next, name_length(cursor->program, cursor->next));
	if (!name)
		return weir_error_no_memory();
	if (!*name)
		return expected(cursor, "a variable, a function or an address");
	cursor->next += strlen(name);
	if (!accept(cursor, "("))
		return start_at_variable(cursor, name);
	WEIR_TRY(parse_choice(cursor));
	return start_at_function(cursor, name);
}

static struct weir_error *need_type(const struct cursor *cursor)
{
	if (cursor->type.addr)
		return NULL;
	return weir_error_create(
		"the type of '%.*s' is not known; build with -g, or give an offset and a size, as in '%.*s+8/4'",
		SO_FAR(cursor), SO_FAR(cursor));
}

/* In a running process, a pointer leads to where it points now. */
static struct weir_error *read_pointer(struct cursor *cursor)
{
	struct weir_variable *variable = cursor->variable;
	pid_t pid = weir_program_pid(cursor->program);
	uint64_t bias = 0, pointer = 0;

	if (!pid || variable->base == WEIR_VARIABLE_RETURNED)
		return weir_error_create(
			"'%.*s' is a pointer that has no value yet; name the function that returns the object, as in 'create()->field', or attach with -p",
			SO_FAR(cursor));
	if (variable->base == WEIR_VARIABLE_STATIC &&
	    !weir_module_find_bias(variable->module, pid, &bias))
		return weir_error_create("process %d has not loaded %s", pid,
					 variable->module->path);
	if (weir_proc_read_memory(weir_live_thread(pid), variable->address + bias, &pointer,
				  weir_module_pointer_size(cursor->module)) < 0)
		return weir_error_from_errno(errno, "cannot read '%.*s'", SO_FAR(cursor));
	if (!pointer)
		return weir_error_create("'%.*s' is a null pointer", SO_FAR(cursor));
	variable->base = WEIR_VARIABLE_ABSOLUTE;
	variable->address = variable->object = pointer;
	return NULL;
}

static struct weir_error *dereference(struct cursor *cursor)
{
	if (!cursor->is_result) {
		WEIR_TRY(need_type(cursor));
		if (!weir_dwarf_type_is_pointer(&cursor->type))
			return weir_error_create("'%.*s' is not a pointer", SO_FAR(cursor));
		WEIR_TRY(read_pointer(cursor));
	}
	cursor->is_result = false;
	cursor->size = 0;
	if (cursor->type.addr && !weir_dwarf_type_of(&cursor->type, &cursor->type))
		cursor->type = (Dwarf_Die){ 0 };
	return NULL;
}

/* `name` is what follows the dot or arrow at the cursor. */
static struct weir_error *select_field(struct cursor *cursor, const char *name)
{
	WEIR_AUTO_FREE char *wanted = strndup(name, strspn(name, WORD_CHARACTERS));
	struct weir_suggestion suggestion = { .wanted = wanted };
	struct weir_dwarf_field field;

	if (!wanted)
		return weir_error_no_memory();
	WEIR_TRY(need_type(cursor));
	if (!weir_dwarf_type_has_fields(&cursor->type))
		return weir_error_create("'%.*s' has no fields%s", SO_FAR(cursor),
					 weir_dwarf_type_is_pointer(&cursor->type) ? "; use '->'"
										   : "");
	if (!weir_dwarf_type_complete(cursor->module, &cursor->type))
		return weir_error_create("%s has no debug information on the fields of '%.*s'",
					 weir_module_name(cursor->module), SO_FAR(cursor));
	if (!weir_dwarf_type_find_field(&cursor->type, &suggestion, &field))
		return weir_error_create("'%.*s' has no field '%s'%s%s%s", SO_FAR(cursor), wanted,
					 suggestion.best ? "; did you mean '" : "",
					 suggestion.best ?: "", suggestion.best ? "'?" : "");
	cursor->next = name + strlen(wanted);
	cursor->type = field.type;
	cursor->variable->address += field.bit_position / CHAR_BIT;
	cursor->bit_offset = field.bit_position % CHAR_BIT;
	cursor->bit_size = field.bit_size;
	return NULL;
}

static struct weir_error *index_array(struct cursor *cursor, uint64_t index)
{
	uint64_t lengths[MOST_DIMENSIONS];
	size_t count = weir_dwarf_type_dimensions(&cursor->type, lengths, MOST_DIMENSIONS);
	Dwarf_Die element;
	Dwarf_Word stride;

	if (!count || count > MOST_DIMENSIONS || !weir_dwarf_type_of(&cursor->type, &element) ||
	    dwarf_aggregate_size(&element, &stride))
		return weir_error_create("the layout of '%.*s' is not known", SO_FAR(cursor));
	uint64_t length = lengths[cursor->dimension++];
	if (length && index >= length)
		return weir_error_create("'%.*s' has %" PRIu64 " elements, so there is no [%" PRIu64
					 "]",
					 SO_FAR(cursor), length, index);
	for (size_t inner = cursor->dimension; inner < count; inner++)
		stride *= lengths[inner];
	cursor->variable->address += index * stride;
	if (cursor->dimension == count) {
		cursor->type = element;
		cursor->dimension = 0;
	}
	return NULL;
}

static struct weir_error *select_element(struct cursor *cursor, uint64_t index)
{
	Dwarf_Word stride;

	WEIR_TRY(need_type(cursor));
	if (dwarf_tag(&cursor->type) == DW_TAG_array_type)
		return index_array(cursor, index);
	if (!weir_dwarf_type_is_pointer(&cursor->type))
		return weir_error_create("'%.*s' is not an array", SO_FAR(cursor));
	WEIR_TRY(dereference(cursor));
	WEIR_TRY(need_type(cursor));
	if (dwarf_aggregate_size(&cursor->type, &stride))
		return weir_error_create("the layout of '%.*s' is not known", SO_FAR(cursor));
	cursor->variable->address += index * stride;
	return NULL;
}

/* `ahead` reads each selector, so that errors can name what stands before it. */
static struct weir_error *parse_selectors(struct cursor *cursor)
{
	for (;;) {
		struct cursor ahead = *cursor;
		uint64_t index;

		if (accept(&ahead, "->")) {
			WEIR_TRY(dereference(cursor));
			WEIR_TRY(select_field(cursor, ahead.next));
		} else if (accept(&ahead, ".")) {
			WEIR_TRY(select_field(cursor, ahead.next));
		} else if (accept(&ahead, "[")) {
			WEIR_TRY(parse_number(&ahead, &index));
			if (!accept(&ahead, "]"))
				return expected(&ahead, "']'");
			WEIR_TRY(select_element(cursor, index));
			cursor->next = ahead.next;
		} else {
			return NULL;
		}
	}
}

static bool is_watchable(uint64_t size)
{
	return size && size <= WIDEST_WATCH && !(size & (size - 1));
}

/* Chooses the smallest aligned run of bytes that holds all the bits. */
static struct weir_error *place_bit_field(const struct cursor *cursor)
{
	struct weir_variable *variable = cursor->variable;

	for (uint64_t size = 1; size <= WIDEST_WATCH; size *= 2) {
		uint64_t first = variable->address % size * CHAR_BIT + cursor->bit_offset;

		if (first + cursor->bit_size > size * CHAR_BIT)
			continue;
		variable->address -= variable->address % size;
		variable->size = size;
		variable->bit_offset = first;
		variable->bit_size = cursor->bit_size;
		return NULL;
	}
	return weir_error_create("the bits of '%s' do not lie within 8 aligned bytes",
				 cursor->text);
}

/* `size` is the one that the user gave, or 0. */
static struct weir_error *choose_size(struct cursor *cursor, uint64_t size)
{
	struct weir_variable *variable = cursor->variable;
	struct weir_scalar scalar = { 0 };

	if (cursor->type.addr) {
		scalar = weir_dwarf_type_scalar(&cursor->type);
		dwarf_aggregate_size(&cursor->type, &cursor->size);
	}
	variable->type = !size || size == scalar.size ? scalar.type : WEIR_VALUE_UNSIGNED;
	if (cursor->bit_size && !size)
		return place_bit_field(cursor);
	if (!size && cursor->dimension)
		return weir_error_create("'%s' is an array; name an element, as in '%s[0]'",
					 cursor->text, cursor->text);
	if (!size && !cursor->size)
		return weir_error_create("the size of '%s' is not known; add one, as in '%s/4'",
					 cursor->text, cursor->text);
	size = size ?: cursor->size;
	if (!is_watchable(size))
		return weir_error_create(
			"'%s' is %" PRIu64
			" bytes, but the hardware watches 1, 2, 4 or 8; name a field or an element, or a part such as 'NAME+16/8'",
			cursor->text, size);
	if (variable->address % size)
		return weir_error_create(
			"'%s' is not aligned to its %" PRIu64
			" bytes, as the hardware needs; watch a part of it by ending the expression in '/1'",
			cursor->text, size);
	variable->size = size;
	return NULL;
}

static struct weir_error *parse_offset_and_size(struct cursor *cursor)
{
	uint64_t offset, size = 0;

	if (accept(cursor, "+")) {
		WEIR_TRY(parse_number(cursor, &offset));
		cursor->variable->address += offset;
		cursor->type = (Dwarf_Die){ 0 };
		cursor->size = cursor->bit_size = 0;
	}
	if (accept(cursor, "/")) {
		WEIR_TRY(parse_number(cursor, &size));
		if (!size)
			return weir_error_create("the size in '%s' must be 1, 2, 4 or 8",
						 cursor->text);
	}
	accept(cursor, "");
	if (*cursor->next)
		return expected(cursor, "'.', '->', '[', '+', '/' or the end");
	/* A bare address has no size of its own: take as much as its alignment allows. */
	if (!size && !cursor->module)
		size = 1 << __builtin_ctzll(cursor->variable->address | WIDEST_WATCH);
	return choose_size(cursor, size);
}

struct weir_error *weir_variable_find(struct weir_program *program, const char *expression,
				      struct weir_variable *variable)
{
	struct cursor cursor = { program, variable, .text = expression, .next = expression };
	bool is_indirect = accept(&cursor, "*");

	*variable = (struct weir_variable){ 0 };
	WEIR_TRY(parse_start(&cursor));
	WEIR_TRY(parse_selectors(&cursor));
	if (cursor.is_result || (is_indirect && cursor.module))
		WEIR_TRY(dereference(&cursor));
	return parse_offset_and_size(&cursor);
}

void weir_variable_release(struct weir_variable *variable)
{
	weir_function_release(&variable->function);
}
