/* glibc can crash, or take gigabytes or minutes, for a short pattern. Those are refused first. */
#include "syscall/pattern.h"

#include <ctype.h>
#include <string.h>

enum {
	/* Each repetition is written out. */
	LARGEST_EXPANSION = 4096,
	DEEPEST_GROUP = 32,
	/* What follows an anchor is copied, and so the cost multiplies with each one in a row. */
	MOST_ANCHORS = 4,
};

/* What a part of a pattern costs. */
struct cost {
	size_t size;
	size_t anchors; /* on the way through it that has the most */
	bool needs_text;
};

struct scan {
	const char *next;
	size_t depth;
	bool too_large;
	const char *fault;
};

static struct cost scan_alternatives(struct scan *scan);

static const char *end_of_bracket(const char *text)
{
	const char *next = text + 1 + (text[1] == '^');

	for (next += *next == ']'; *next && *next != ']'; next++) {
		if (*next == '[' && next[1] && strchr(":.=", next[1]))
			next = (strstr(next + 2, (char[]){ next[1], ']', 0 }) ?: next) + 1;
	}
	return next + !!*next;
}

static struct cost scan_atom(struct scan *scan)
{
	const char *text = scan->next++;
	bool is_anchor = *text == '^' || *text == '$';

	if (*text == '(') {
		scan->too_large |= ++scan->depth > DEEPEST_GROUP;
		struct cost group = scan_alternatives(scan);

		scan->depth--;
		scan->next += *scan->next == ')';
		group.size++;
		return group;
	}
	if (*text == '[') {
		scan->next = end_of_bracket(text);
	} else if (*text == '\\' && text[1]) {
		is_anchor = strchr("bB<>`'", *scan->next++);
		if (isdigit((unsigned char)text[1]) && text[1] != '0')
			scan->fault = "has a back-reference";
	}
	return (struct cost){ 1, is_anchor, !is_anchor };
}

/* Applies the *, +, ? or {} that comes next. */
static void scan_repetition(struct scan *scan, struct cost *cost)
{
	char sign = *scan->next++;
	unsigned long least = sign == '+', most = 1;
	bool endless = sign != '?';

	if (sign == '{') {
		char *rest;

		least = strtoul(scan->next, &rest, 10);
		endless = *rest == ',' && !isdigit((unsigned char)rest[1]);
		most = *rest == ',' ? strtoul(rest + 1, &rest, 10) : least;
		scan->next = rest + (*rest == '}');
	}
	size_t copies = WEIR_MIN(WEIR_MAX(least, most), (unsigned long)LARGEST_EXPANSION);

	if ((endless || copies > 1) && !cost->needs_text)
		scan->fault = "repeats something that can be empty";
	cost->size *= copies + 1;
	cost->anchors *= WEIR_MAX(copies, 1);
	cost->needs_text &= least > 0;
	scan->too_large |= cost->size > LARGEST_EXPANSION;
}

static struct cost scan_sequence(struct scan *scan)
{
	struct cost total = {};

	while (*scan->next && *scan->next != '|' && !(*scan->next == ')' && scan->depth) &&
	       !scan->too_large) {
		struct cost part = scan_atom(scan);

		while (*scan->next && strchr("*+?{", *scan->next) && !scan->too_large)
			scan_repetition(scan, &part);
		total.size += part.size;
		total.anchors += part.anchors;
		total.needs_text |= part.needs_text;
	}
	return total;
}

static struct cost scan_alternatives(struct scan *scan)
{
	struct cost total = scan_sequence(scan);

	while (*scan->next == '|' && !scan->too_large) {
		scan->next++;
		struct cost other = scan_sequence(scan);

		total.size += other.size + 1;
		total.anchors = WEIR_MAX(total.anchors, other.anchors);
		total.needs_text &= other.needs_text;
	}
	scan->too_large |= total.size > LARGEST_EXPANSION;
	return total;
}

struct weir_error *weir_pattern_compile(regex_t *pattern, const char *text)
{
	struct scan scan = { text };
	struct cost cost = scan_alternatives(&scan);
	char reason[128];

	if (scan.too_large)
		return weir_error_create(
			"the regular expression is too large: it can have %d parts with its repetitions written out, in groups %d deep",
			LARGEST_EXPANSION, DEEPEST_GROUP);
	if (cost.anchors > MOST_ANCHORS)
		scan.fault = "has too many anchors in a row";
	if (scan.fault)
		return weir_error_create(
			"the regular expression '%s' %s, which can crash or hang the C library",
			text, scan.fault);
	int failure = regcomp(pattern, text, REG_EXTENDED | REG_NOSUB);

	if (!failure)
		return NULL;
	regerror(failure, pattern, reason, sizeof(reason));
	return weir_error_create("invalid regular expression '%s': %s", text, reason);
}
