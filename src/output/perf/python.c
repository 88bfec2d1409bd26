#include "output/perf/python.h"

#include "output/encoding/printable.h"
#include "output/perf/side_band.h"

/* With these, the line still fits into the 255 bytes of a symbol. */
enum {
	LONGEST_FUNCTION = 100,
	LONGEST_FILE = 130,
};

/* Keeps the end of a text that is too long. */
static void append_end(struct weir_buffer *name, const char *text, size_t longest)
{
	size_t size = strlen(text), start = size > longest ? size - longest : 0;

	weir_buffer_append_text(name, start ? "..." : "");
	weir_append_printable(name, text + start, size - start);
}

void weir_perf_python_name(struct weir_perf_python *python, const struct weir_known_frame *frame,
			   const struct weir_record *sample, bool kernel_is_mapped,
			   struct weir_buffer *out)
{
	struct weir_buffer *name = &python->name;

	if (kernel_is_mapped && !python->kernel_is_loaded) {
		python->kernel_is_loaded = true;
		weir_perf_load_kernel(out, sample);
		weir_map_release(&python->named, NULL);
	}
	if (weir_map_get(&python->named, frame->id))
		return;
	/* CPython's own support for perf has this form, without the line. */
	name->size = 0;
	weir_buffer_append_text(name, "py::");
	append_end(name, frame->name ?: "", LONGEST_FUNCTION);
	weir_buffer_append_char(name, ':');
	append_end(name, frame->path ?: "", LONGEST_FILE);
	weir_buffer_printf(name, ":%u", frame->line);
	if (name->failed || !weir_map_put(&python->named, frame->id, python))
		out->failed = true;
	else
		weir_perf_write_symbol(out, sample, weir_perf_python_address(frame), name->data);
}

void weir_perf_python_release(struct weir_perf_python *python)
{
	weir_map_release(&python->named, NULL);
	weir_buffer_release(&python->name);
}
