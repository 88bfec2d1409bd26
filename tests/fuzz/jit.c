/* The file /tmp/perf-PID.map, which the traced program writes. */
#include "fuzz.h"

#include "enrich/jit.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	WEIR_AUTO_FREE char *text = fuzz_text(data, size);
	WEIR_CLEANUP(weir_jit_release)
	struct weir_jit jit = { .file = fmemopen((void *)data, size, "r") };
	uint64_t address = strtoull(text, NULL, 16);
	const struct weir_jit_symbol *symbol =
		jit.file ? weir_jit_find(&jit, NULL, 0, 0, address) : NULL;

	if (symbol && (!weir_range_covers(&symbol->range, address) || strchr(symbol->name, '\n')))
		abort();
	return 0;
}
