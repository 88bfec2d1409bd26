#include "enrich/jit.h"

#include <inttypes.h>

#include "base/clock.h"

enum {
	BLOCK_BITS = 14,
	LARGEST_FUNCTION = 64 << 20,
};

void weir_jit_release(struct weir_jit *jit)
{
	weir_cleanup_fclose(&jit->file);
	weir_map_release(&jit->blocks, weir_buffer_destroy);
	weir_for_each_item(struct weir_jit_symbol *, symbol, &jit->symbols)
		free(*symbol);
	weir_buffer_release(&jit->symbols);
	*jit = (struct weir_jit){ 0 };
}

/* "START SIZE NAME", with both numbers in hexadecimal. */
static void add_line(struct weir_jit *jit, const char *line)
{
	struct weir_range range;
	int name_start = 0;

	sscanf(line, "%" SCNx64 " %" SCNx64 " %n", &range.start, &range.size, &name_start);
	if (!name_start || !range.size || range.size > LARGEST_FUNCTION ||
	    !weir_buffer_reserve(&jit->symbols, sizeof(void *)))
		return;
	size_t length = strcspn(line + name_start, "\n");
	struct weir_jit_symbol *symbol = calloc(1, sizeof(*symbol) + length + 1);
	if (!symbol)
		return;
	symbol->range = range;
	memcpy(symbol->name, line + name_start, length);
	weir_buffer_append(&jit->symbols, &symbol, sizeof(symbol));
	for (uint64_t block = range.start >> BLOCK_BITS;
	     block <= (range.start + range.size - 1) >> BLOCK_BITS; block++) {
		struct weir_buffer *list = weir_map_obtain(&jit->blocks, block, sizeof(*list));

		if (list)
			weir_buffer_append(list, &symbol, sizeof(symbol));
	}
}

static FILE *open_map(struct weir_journal *journal, pid_t pid)
{
	int fd = weir_journal_open_perf_map(journal, pid);
	FILE *file = fd < 0 ? NULL : fdopen(fd, "r");

	if (!file)
		weir_cleanup_close(&fd);
	return file;
}

static void read_new_lines(struct weir_jit *jit, struct weir_journal *journal, pid_t pid)
{
	WEIR_AUTO_FREE char *line = NULL;
	size_t capacity = 0;
	ssize_t length;

	jit->checked = weir_now();
	if (!jit->file && !(jit->file = open_map(journal, pid)))
		return;
	clearerr(jit->file);
	while ((length = getline(&line, &capacity, jit->file)) > 0 && line[length - 1] == '\n')
		add_line(jit, line);
	/* The rest of this line has yet to be written. */
	if (length > 0)
		fseek(jit->file, -length, SEEK_CUR);
}

const struct weir_jit_symbol *weir_jit_find(struct weir_jit *jit, struct weir_journal *journal,
					    pid_t pid, uint64_t time, uint64_t address)
{
	if (jit->checked <= time)
		read_new_lines(jit, journal, pid);
	const struct weir_buffer *list = weir_map_get(&jit->blocks, address >> BLOCK_BITS);

	for (size_t index = list ? WEIR_BUFFER_COUNT(list, void *) : 0; index--;) {
		const struct weir_jit_symbol *symbol =
			WEIR_BUFFER_ITEMS(list, struct weir_jit_symbol *)[index];

		if (weir_range_covers(&symbol->range, address))
			return symbol;
	}
	return NULL;
}
