#include "enrich/kallsyms.h"

enum {
	/* The file has no sizes. A function ends at the next symbol, and is never larger than this.
	 */
	LARGEST_FUNCTION = 128 * 1024
};

void weir_kallsyms_release(struct weir_kallsyms *kallsyms)
{
	weir_buffer_release(&kallsyms->symbols);
	weir_buffer_release(&kallsyms->names);
}

/* "ADDRESS TYPE NAME", and perhaps a module. */
static void add_line(struct weir_kallsyms *kallsyms, const char *line)
{
	char *rest;
	struct weir_kernel_symbol symbol = { { strtoull(line, &rest, 16), LARGEST_FUNCTION },
					     kallsyms->names.size };

	if (!symbol.span.start || strlen(rest) < strlen(" T x") || !strchr("tTwW", rest[1]))
		return;
	rest += strlen(" T ");
	weir_buffer_append(&kallsyms->names, rest, strcspn(rest, " \t\n"));
	weir_buffer_append_char(&kallsyms->names, '\0');
	weir_buffer_append(&kallsyms->symbols, &symbol, sizeof(symbol));
}

static void read_symbols(struct weir_kallsyms *kallsyms)
{
	WEIR_AUTO_FCLOSE FILE *file = fopen("/proc/kallsyms", "re");
	WEIR_AUTO_FREE char *line = NULL;
	size_t capacity = 0;

	kallsyms->is_read = true;
	while (file && getline(&line, &capacity, file) > 0)
		add_line(kallsyms, line);
	if (kallsyms->names.failed)
		kallsyms->symbols.size = 0;
	weir_buffer_sort(&kallsyms->symbols, sizeof(struct weir_kernel_symbol), weir_span_compare);
}

const char *weir_kallsyms_find(struct weir_kallsyms *kallsyms, uint64_t address, uint64_t *start)
{
	if (!kallsyms->is_read)
		read_symbols(kallsyms);
	const struct weir_kernel_symbol *symbol =
		weir_spans_find(&kallsyms->symbols, sizeof(*symbol), address);

	if (!symbol)
		return NULL;
	*start = symbol->span.start;
	return kallsyms->names.data + symbol->name;
}
