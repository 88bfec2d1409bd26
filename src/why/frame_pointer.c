#include "why/frame_pointer.h"

#include "enrich/unwind.h"
#include "symbol/module_file.h"
#include "why/prologue.h"
#include "why/stacks.h"

enum {
	MOST_STEPS = 64,
	/* A call's arguments may have been pushed since the prologue. */
	MOST_PUSHED_WORDS = 8,
};

/* The unwinder stands in a function that keeps a frame pointer, with a return address above that.
 */
static uint64_t measure(const struct weir_why_thread *thread, const struct weir_space *space,
			const struct weir_unwinder *unwinder, struct weir_module *module,
			uint64_t address)
{
	uint64_t size, caller;

	if (!weir_why_frame_size(thread, module, address,
				 unwinder->registers[unwinder->ip] - unwinder->after, &size))
		return 0;
	for (size_t pushed = 0; pushed <= MOST_PUSHED_WORDS; pushed += 2) {
		uint64_t frame =
			unwinder->registers[unwinder->sp] + size + pushed * unwinder->word_size;

		if (weir_unwinder_read(unwinder, frame + unwinder->word_size, &caller) &&
		    weir_why_module_at(space, caller, &caller))
			return frame;
	}
	return 0;
}

/* Until a frame has saved the register, it has the value that it had there. */
uint64_t weir_why_find_frame_pointer(const struct weir_why_thread *thread,
				     const struct weir_space *space,
				     const struct weir_snapshot *snapshot)
{
	struct weir_unwinder unwinder;
	struct weir_unwind_rule rule;
	uint64_t address;

	weir_unwinder_start(&unwinder, snapshot);
	for (size_t step = 0; step < MOST_STEPS && !unwinder.registers[unwinder.bp]; step++) {
		struct weir_module *module = weir_why_module_at(
			space, unwinder.registers[unwinder.ip] - unwinder.after, &address);

		if (!module || !weir_module_is_intact(module))
			break;
		weir_unwind_rule_read(&rule, &unwinder, module, address);
		if (rule.frame_address.kind == WEIR_RECOVERY_REGISTER &&
		    rule.frame_address.source == unwinder.bp)
			return measure(thread, space, &unwinder, module, address);
		if (weir_unwinder_step(&unwinder, &rule) != WEIR_UNWIND_MOVED)
			break;
	}
	return 0;
}
