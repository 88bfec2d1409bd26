/* The formats of tracepoints, which come with a recording. */
#include "fuzz.h"

#include "event/layout.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	WEIR_AUTO_FREE char *format = fuzz_text(data, size);
	WEIR_CLEANUP(weir_layout_release) struct weir_layout layout = { 0 };

	fuzz_accepted(weir_layout_parse(format, &layout));
	return 0;
}
