#include "syscall/detail.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

#include "base/suggest.h"
#include "record/piece.h"
#include "record/subcall.h"
#include "syscall/pattern.h"

struct class_name {
	const char *name;
	uint32_t classes;
	bool bare; /* also accepted without its % */
};

static const struct class_name class_names[] = {
	{ "%file", WEIR_CLASS_FILE, true },
	{ "%desc", WEIR_CLASS_DESC, true },
	{ "%process", WEIR_CLASS_PROCESS, true },
	{ "%net", WEIR_CLASS_NET },
	{ "%network", WEIR_CLASS_NET, true },
	{ "%signal", WEIR_CLASS_SIGNAL, true },
	{ "%ipc", WEIR_CLASS_IPC, true },
	{ "%memory", WEIR_CLASS_MEMORY, true },
	{ "%creds", WEIR_CLASS_CREDS },
	{ "%clock", WEIR_CLASS_CLOCK },
	{ "%pure", WEIR_CLASS_PURE },
	{ "%stat", WEIR_CLASS_STAT },
	{ "%lstat", WEIR_CLASS_LSTAT },
	{ "%fstat", WEIR_CLASS_FSTAT },
	{ "%%stat", WEIR_CLASS_ANY_STAT },
	{ "%statfs", WEIR_CLASS_STATFS },
	{ "%fstatfs", WEIR_CLASS_FSTATFS },
	{ "%%statfs", WEIR_CLASS_ANY_STATFS },
};

/* What one word of a set stands for: exactly one of these is given. */
struct selector {
	const char *name;
	uint32_t classes;
	const regex_t *pattern;
	int number;
	bool all;
};

static void add_call(struct weir_call_set *set, enum weir_abi abi, int number)
{
	unsigned int bit = WEIR_MIN((unsigned int)number, WEIR_PLAN_CALLS - 1U);

	set->bits[abi][bit / 64] |= UINT64_C(1) << bit % 64;
}

static bool selects(const struct selector *selector, enum weir_abi abi, int number)
{
	const char *name = weir_syscall_name(abi, number);
	const struct weir_row *row = weir_syscall_row(abi, number);

	if (selector->all)
		return true;
	if (selector->classes)
		return row && (row->classes & selector->classes);
	if (selector->pattern)
		return name && !regexec(selector->pattern, name, 0, NULL, 0);
	if (selector->name)
		return name && !strcmp(name, selector->name);
	return number == selector->number && number < WEIR_SUBCALL_FIRST;
}

/* Returns whether there was any such call. */
static bool add_selected(struct weir_call_set *set, const struct selector *selector,
			 unsigned int abis)
{
	bool found = false;

	for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
		for (int number = 0; number < WEIR_PLAN_CALLS; number++) {
			if (weir_abis_include(abis, abi) && selects(selector, abi, number)) {
				add_call(set, abi, number);
				found = true;
			}
		}
	}
	return found;
}

static struct weir_error *invalid_call(struct weir_error *error, const char *word)
{
	return weir_error_in_strace(error, "invalid system call '%s'", word);
}

static struct weir_error *unknown_name(const char *name)
{
	struct weir_suggestion suggestion = { .wanted = name };

	for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
		for (int number = 0; number < WEIR_SYSCALL_NUMBERS; number++) {
			if (weir_syscall_name(abi, number))
				weir_suggestion_offer(&suggestion, weir_syscall_name(abi, number));
		}
	}
	for (size_t i = 0; i < WEIR_COUNT(class_names); i++)
		weir_suggestion_offer(&suggestion, class_names[i].name);
	if (suggestion.best && !strcmp(suggestion.best, name))
		return weir_error_create("invalid system call '%s': only another ABI has it", name);
	return weir_suggestion_error(&suggestion, "invalid system call",
				     "give a name such as openat, or a class such as %file");
}

static struct weir_error *add_pattern(struct weir_call_set *set, const char *text,
				      unsigned int abis, bool optional)
{
	regex_t pattern;

	WEIR_TRY(weir_pattern_compile(&pattern, text));
	bool found = add_selected(set, &(struct selector){ .pattern = &pattern }, abis);

	regfree(&pattern);
	if (found || optional)
		return NULL;
	return weir_error_in_strace(
		weir_error_create("invalid system call '/%s': no name matches it", text),
		"invalid system call '/%s'", text);
}

/* Cuts @64 or @32 off the word. */
static struct weir_error *take_abis(char *word, unsigned int *abis)
{
	char *suffix = strrchr(word, '@');

	*abis = 0;
	if (!suffix)
		return NULL;
	if (!strcmp(suffix, "@64"))
		*abis = 1 << WEIR_ABI_X86_64;
	else if (!strcmp(suffix, "@32"))
		*abis = 1 << WEIR_ABI_I386;
	else if (!strcmp(suffix, "@x32"))
		*abis = 1 << WEIR_ABI_COUNT;
	else
		return weir_error_create("invalid ABI '%s' in '%s'; use @64 or @32", suffix, word);
	*suffix = '\0';
	return NULL;
}

static struct selector parse_selector(const char *word)
{
	char *end;
	long number = strtol(word, &end, 10);

	if (isdigit((unsigned char)*word) && !*end)
		return (struct selector){ .number = WEIR_MIN(number, WEIR_PLAN_CALLS) };
	for (size_t i = 0; i < WEIR_COUNT(class_names); i++) {
		const struct class_name *class = &class_names[i];

		if (!strcmp(word, class->name) || (class->bare && !strcmp(word, class->name + 1)))
			return (struct selector){ .classes = class->classes };
	}
	return (struct selector){ .name = word, .all = !strcmp(word, "all") };
}

static struct weir_error *add_word(struct weir_call_set *set, char *word)
{
	bool optional = *word == '?';
	unsigned int abis;

	word += strspn(word, "?");
	WEIR_TRY(take_abis(word, &abis));
	/* x32 calls have no names here, so there is nothing to check a name against. */
	optional |= abis == 1 << WEIR_ABI_COUNT;
	if (*word == '/')
		return add_pattern(set, word + 1, abis, optional);
	struct selector selector = parse_selector(word);

	if (add_selected(set, &selector, abis) || optional || selector.classes)
		return NULL;
	return invalid_call(unknown_name(word), word);
}

struct weir_error *weir_call_set_parse(struct weir_call_set *set, const char *text)
{
	size_t negations = strspn(text, "!");
	WEIR_AUTO_FREE char *words = strdup(text + negations);
	struct weir_call_set parsed = { 0 };
	char *rest;

	if (!words)
		return weir_error_no_memory();
	if (!words[strspn(words, ",")])
		return invalid_call(unknown_name(text), text);
	if (strcmp(words, "none") != 0) {
		for (char *word = strtok_r(words, ",", &rest); word;
		     word = strtok_r(NULL, ",", &rest))
			WEIR_TRY(add_word(&parsed, word));
	}
	for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
		for (size_t i = 0; i < WEIR_COUNT(set->bits[abi]); i++)
			set->bits[abi][i] =
				negations % 2 ? ~parsed.bits[abi][i] : parsed.bits[abi][i];
	}
	return NULL;
}

void weir_detail_init(struct weir_detail *detail)
{
	*detail = (struct weir_detail){ .string_limit = WEIR_DEFAULT_STRING_LIMIT };
	memset(&detail->selected, 0xff, sizeof(detail->selected));
	detail->abbreviated = detail->verbose = detail->selected;
}

struct weir_error *weir_detail_select(struct weir_detail *detail, const char *set)
{
	return weir_call_set_parse(&detail->selected, set);
}

void weir_detail_select_unknown(struct weir_detail *detail)
{
	for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
		for (int number = 0; number < WEIR_PLAN_CALLS; number++) {
			if (!weir_syscall_name(abi, number))
				add_call(&detail->selected, abi, number);
		}
	}
}

void weir_detail_select_none(struct weir_detail *detail)
{
	detail->selected = (struct weir_call_set){ 0 };
}

struct weir_depth weir_run_depth(const struct weir_record *run)
{
	const struct weir_piece *piece = weir_record_find(run, WEIR_PIECE_DEPTH, 0);
	struct weir_depth depth = { .string_limit = WEIR_DEFAULT_STRING_LIMIT };

	if (piece)
		memcpy(&depth, weir_piece_data(piece), WEIR_MIN(piece->size, sizeof(depth)));
	return depth;
}
