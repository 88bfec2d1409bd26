#include "event/layout.h"

#include <event-parse.h>
#include <regex.h>

#include "base/buffer.h"

#define WORD "[A-Za-z_][A-Za-z0-9_]*"
#define NUMBER "[0-9]+"
#define FIXED WORD "([ *]+" WORD ")+(\\[[A-Za-z0-9_]*])?"
#define DYNAMIC "__(data|rel)_loc " WORD "([ *]+" WORD ")*[ *]*\\[] " WORD

enum {
	LONGEST_LINE = 256
};

static const char field_pattern[] = "^\tfield:(" FIXED "|" DYNAMIC ")"
				    ";\toffset:" NUMBER ";\tsize:" NUMBER ";\tsigned:[01];$";

static bool is_field(const regex_t *pattern, const char *line, size_t length)
{
	char copy[LONGEST_LINE + 1];

	if (length > LONGEST_LINE)
		return false;
	memcpy(copy, line, length);
	copy[length] = '\0';
	/* The library expands two macros of that ending, and wants brackets after the other word.
	 */
	if (strstr(copy, "_PR_FMT") || strstr(copy, "__attribute__"))
		return false;
	return regexec(pattern, copy, 0, NULL, 0) == 0;
}

/*
 * The library trusts its input, and may not follow a print format and would complain about it. So
 * it gets only the id and the fields that are well formed. A blank line ends the common ones.
 */
static bool rewrite(const char *format, struct weir_buffer *clean)
{
	static const char id_label[] = "\nID: ";
	const char *id = strstr(format, id_label);
	size_t blank_lines = 0;
	regex_t pattern;

	if (!id || regcomp(&pattern, field_pattern, REG_EXTENDED | REG_NOSUB) != 0)
		return false;
	weir_buffer_printf(clean, "name: event\nID: %u\nformat:\n",
			   (uint16_t)strtoul(id + strlen(id_label), NULL, 10));
	for (const char *line = format, *end; blank_lines < 2 && (end = strchr(line, '\n'));
	     line = end + 1) {
		blank_lines += end == line;
		if (end == line || is_field(&pattern, line, end - line))
			weir_buffer_append(clean, line, end - line + 1);
	}
	regfree(&pattern);
	weir_buffer_printf(clean, "print fmt: \"\"\n");
	return blank_lines == 2 && !clean->failed;
}

struct weir_error *weir_layout_parse(const char *format, struct weir_layout *layout)
{
	WEIR_AUTO_BUFFER struct weir_buffer clean = { 0 };

	*layout = (struct weir_layout){ tep_alloc() };
	if (!layout->parser)
		return weir_error_no_memory();
	if (rewrite(format, &clean) &&
	    tep_parse_format(layout->parser, &layout->event, clean.data, clean.size, "kernel") == 0)
		return NULL;
	weir_layout_release(layout);
	return weir_error_create("cannot understand the format of the tracepoint");
}

void weir_layout_release(struct weir_layout *layout)
{
	if (layout->parser)
		tep_free(layout->parser);
	*layout = (struct weir_layout){ 0 };
}
