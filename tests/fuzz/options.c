/* The values of options: sizes, times, counts and sets of calls. */
#include "fuzz.h"

#include "base/units.h"
#include "syscall/detail.h"

enum {
	LARGEST_COUNT = 1000
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	WEIR_AUTO_FREE char *text = fuzz_text(data, size);
	struct weir_call_set calls;
	uint64_t value;

	if (fuzz_accepted(weir_parse_size(text, &value)) && value > INT64_MAX)
		abort();
	if (fuzz_accepted(weir_parse_time(text, &value)) && value > INT64_MAX)
		abort();
	if (fuzz_accepted(weir_parse_count(text, 1, LARGEST_COUNT, &value)) &&
	    (!value || value > LARGEST_COUNT))
		abort();
	if (!fuzz_has_slow_pattern(text))
		fuzz_accepted(weir_call_set_parse(&calls, text));
	return 0;
}
