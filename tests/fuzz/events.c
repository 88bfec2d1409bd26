/* Event specs and their conditions. A condition that is accepted must run, and give a verdict. */
#include "fuzz.h"

#include "../unit/evaluate.h"
#include "event/condition_parser.h"
#include "event/io_uring.h"
#include "event/set.h"

static void check_program(const struct weir_condition *condition)
{
	if (!condition->length || condition->length > WEIR_CONDITION_LENGTH)
		abort();
	for (uint32_t index = 0; index < condition->length;
	     index = weir_condition_next(condition, index)) {
		const struct weir_instruction *instruction = &condition->instructions[index];
		bool jumps = instruction->code >= WEIR_OPERATOR_JUMP &&
			     instruction->code <= WEIR_OPERATOR_JUMP_IF_TRUE;

		if (instruction->slot >= WEIR_CONDITION_SLOTS ||
		    (jumps && instruction->offset <= index))
			abort();
	}
}

static void fuzz_condition(const char *text, const uint8_t *data, size_t size)
{
	static struct weir_tracepoint fields;
	struct weir_condition condition;
	struct weir_facts facts;

	if (!fields.format && !fuzz_accepted(weir_io_uring_describe(&fields)))
		abort();
	const struct weir_vocabulary vocabulary = { "fuzz", ~0U, 4, size % 2 ? WEIR_EVENT_FLOAT : 0,
						    fields.layout.event };

	if (!fuzz_accepted(weir_condition_parse(text, 0, &vocabulary, &condition)))
		return;
	check_program(&condition);
	for (size_t index = 0; index < sizeof(facts); index++)
		((uint8_t *)&facts)[index] = data[index % size];
	if (weir_condition_evaluate(&condition, &facts, NULL) > WEIR_VERDICT_FAULT)
		abort();
}

static void fuzz_prototype(const char *text)
{
	struct weir_signature signature = { 0 };
	struct weir_condition condition;
	struct weir_prototype prototype;
	size_t length, start = weir_spec_condition(text, &length);
	WEIR_AUTO_FREE char *types = strndup(text, length);

	if (!fuzz_accepted(weir_prototype_parse(types, types, sizeof(void *), &prototype)))
		return;
	weir_prototype_apply(&prototype, false, &signature);
	for (size_t index = 0; index < signature.count; index++) {
		const struct weir_scalar *each = &signature.arguments[index];

		if (each->form == WEIR_FORM_BUFFER && each->length_argument >= signature.count &&
		    each->length_argument != WEIR_THE_RESULT &&
		    each->length_argument != WEIR_NO_ARGUMENT)
			abort();
	}
	const struct weir_vocabulary vocabulary = { "fuzz", ~0U, .signature = &signature };

	if (start && fuzz_accepted(weir_condition_parse(text, start, &vocabulary, &condition)))
		check_program(&condition);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static const char *const options[] = { "event", "inside", "from", "to", "guard", "signal" };
	WEIR_CLEANUP(weir_event_set_release) struct weir_event_set set = { 0 };
	WEIR_AUTO_FREE char *text = fuzz_text(data, size);

	fuzz_condition(text, data, size);
	fuzz_prototype(text);
	/* A pattern would search the kernel's tracepoints, and a regular expression can take ages.
	 */
	if (strpbrk(text, "*?[") || (strstr(text, "syscall") && strchr(text, '/')))
		return 0;
	for (size_t index = 0; index < WEIR_COUNT(options); index++)
		fuzz_accepted(weir_event_set_option(&set, options[index], text));
	return 0;
}
