/* The Python frames of a snapshot, whose texts are the traced program's memory. */
#include "fuzz.h"

#include "enrich/python.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct weir_python_reader reader = { weir_reader_over(data, size) };
	struct weir_python_frame frame;

	weir_python_next_native_frame(reader);
	while (weir_python_next(&reader, &frame)) {
		WEIR_AUTO_BUFFER struct weir_buffer name = { 0 };

		weir_python_line(&reader, &frame);
		weir_python_append_text(&reader, &frame, WEIR_PYTHON_NAME, &name);
		if (strlen(name.data) + 1 != name.size)
			abort();
	}
	return 0;
}
