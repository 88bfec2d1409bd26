#include "symbol/names.h"

#include <ctype.h>
#include <string.h>

#include "base/parameters.h"

/* Or its header would declare basename again. */
#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

/* The weightiest come first, since a name can have several. */
static const struct {
	const char *text;
	enum weir_name_variant variant;
} suffixes[] = {
	{ ".cold", WEIR_NAME_COLD },	      { ".part.", WEIR_NAME_PART },
	{ ".isra.", WEIR_NAME_CLONE },	      { ".constprop.", WEIR_NAME_CLONE },
	{ ".specialized.", WEIR_NAME_CLONE }, { ".lto_priv.", WEIR_NAME_WHOLE },
	{ ".llvm.", WEIR_NAME_WHOLE },	      { ".localalias", WEIR_NAME_WHOLE },
};

static const char *find_suffix(const char *symbol, const char *suffix)
{
	const char *found = strstr(symbol, suffix);

	/* Go's names have dots too: "main.coldStart". */
	return found && !isalpha((unsigned char)found[strlen(suffix)]) ? found : NULL;
}

enum weir_name_variant weir_name_variant(const char *symbol)
{
	for (size_t index = 0; index < WEIR_COUNT(suffixes); index++) {
		if (find_suffix(symbol, suffixes[index].text))
			return suffixes[index].variant;
	}
	return WEIR_NAME_WHOLE;
}

static size_t length_without_suffixes(const char *symbol)
{
	size_t length = strcspn(symbol, "@");

	if (!memchr(symbol, '.', length))
		return length;
	for (size_t index = 0; index < WEIR_COUNT(suffixes); index++) {
		const char *found = find_suffix(symbol, suffixes[index].text);

		if (found)
			length = WEIR_MIN(length, (size_t)(found - symbol));
	}
	/* GCC numbers the static variables of functions: "calls.0". */
	size_t stem = strcspn(symbol, ".");
	if (stem && stem < length && stem + 1 + strspn(symbol + stem + 1, "0123456789") == length)
		return stem;
	return length;
}

bool weir_name_is_mangled(const char *symbol)
{
	return symbol[0] == '_' && (symbol[1] == 'Z' || symbol[1] == 'R');
}

char *weir_name_readable(const char *symbol)
{
	char *plain = strndup(symbol, length_without_suffixes(symbol));

	if (!plain || !weir_name_is_mangled(plain))
		return plain;
	/* Rust comes first, since its legacy names are also those of C++, with a hash. */
	char *demangled = rust_demangle(plain, DMGL_NO_OPTS)
				  ?: cplus_demangle_v3(plain, DMGL_PARAMS | DMGL_TYPES);
	if (!demangled)
		return plain;
	free(plain);
	return demangled;
}

static bool is_word(char character)
{
	return isalnum((unsigned char)character) || character == '_' || character == '$';
}

size_t weir_name_core(const char *name, const char **start)
{
	const char *end = name + strcspn(name + (*name != '\0'), "(<[") + (*name != '\0');

	for (*start = end; *start > name && is_word((*start)[-1]);)
		--*start;
	return end - *start;
}

/* Returns what follows the bracketed group that starts at `text`. */
static const char *skip_group(const char *text)
{
	int depth = 0;

	do {
		depth += strchr("(<[", *text) != NULL;
		depth -= strchr(")>]", *text) != NULL;
	} while (*++text && depth > 0);
	return text;
}

const char *weir_name_after_result(const char *name)
{
	const char *end = name + weir_name_before_parameters(name), *start = name;

	if (!*end || end[-1] != '>')
		return name;
	for (const char *at = name; at < end; at = strchr("(<[", *at) ? skip_group(at) : at + 1) {
		/* The name of an operator may have spaces, and a method's qualifiers follow one. */
		if ((at == name || !is_word(at[-1])) &&
		    !strncmp(at, "operator", strlen("operator")))
			break;
		if (*at == ' ' && strncmp(at, " const::", strlen(" const::")) != 0)
			start = at + 1;
	}
	return start;
}

/* Spaces do not count, and a bracketed group that `typed` leaves out is passed over. */
static bool matches_from(const char *readable, const char *typed)
{
	const char *const first = typed + strspn(typed, " ");

	for (;;) {
		typed += strspn(typed, " ");
		readable += strspn(readable, " ");
		if (*typed && *readable == *typed) {
			readable++;
			typed++;
		} else if (typed != first && *readable && strchr("(<[", *readable) &&
			   readable[1] != ']') {
			readable = skip_group(readable);
		} else {
			break;
		}
	}
	/* Only a method's qualifiers may be left. */
	if (!*typed && typed != first && *readable && (readable[-1] == ' ' || readable[-1] == ')'))
		return !strpbrk(readable, ":(");
	return !*typed && !*readable;
}

bool weir_name_matches(const char *readable, const char *typed)
{
	if (matches_from(readable, typed))
		return true;
	for (const char *next = readable; *next;) {
		/* After a scope, or the result type of a template. */
		if (next > readable && (next[-1] == ':' || next[-1] == ' ') &&
		    matches_from(next, typed))
			return true;
		next = strchr("(<[", *next) ? skip_group(next) : next + 1;
	}
	return false;
}
