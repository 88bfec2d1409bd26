/* What follows a variable's name in a watched expression, and the matching of C++ names. */
#include "fuzz.h"

#include "symbol/names.h"
#include "symbol/variable.h"

struct node {
	short a[2][3];
	unsigned b : 5;
	struct {
		double c;
		struct node *d;
	};
} fuzzed = { .d = &fuzzed };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct weir_program *program;
	WEIR_AUTO_FREE char *text = fuzz_text(data, size);
	WEIR_AUTO_BUFFER struct weir_buffer expression = { 0 };
	struct weir_variable variable;
	const char *core;

	if (!program && !fuzz_accepted(weir_program_of_process(getpid(), &program)))
		abort();
	weir_name_matches(text, text + strlen(text) / 2);
	if (weir_name_core(text, &core) > strlen(core))
		abort();
	/* With a colon, the text would name a file to open. */
	if (strchr(text, ':'))
		return 0;
	weir_buffer_printf(&expression, "fuzzed %s", text);
	if (fuzz_accepted(weir_variable_find(program, expression.data, &variable)) &&
	    (variable.size > sizeof(uint64_t) || variable.address % variable.size))
		abort();
	weir_variable_release(&variable);
	return 0;
}
