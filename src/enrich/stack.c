#include "enrich/stack.h"

#include "record/piece.h"
#include "symbol/python.h"
#include "symbol/symbols.h"

enum {
	/* Before a prologue has set the frame pointer, the return address is one of these. */
	PROLOGUE_WORDS = 2
};

void weir_stack_maker_release(struct weir_stack_maker *maker)
{
	weir_buffer_release(&maker->ids);
	weir_buffer_release(&maker->shifts);
}

void weir_stack_begin(struct weir_stack_maker *maker, const struct weir_record *cause)
{
	maker->cause = cause;
	maker->ids.size = maker->shifts.size = maker->depth = maker->shift = 0;
	maker->python_native_frame = 0;
	maker->is_unfinished = false;
}

static void add_id(struct weir_stack_maker *maker, uint32_t id)
{
	weir_buffer_append(&maker->ids, &id, sizeof(id));
}

void weir_stack_add_cut(struct weir_stack_maker *maker)
{
	uint32_t cut = weir_addresses_cut_frame(maker->addresses, maker->cause);
	size_t count = WEIR_BUFFER_COUNT(&maker->ids, uint32_t);

	if (!count || WEIR_BUFFER_ITEMS(&maker->ids, uint32_t)[count - 1] != cut)
		add_id(maker, cut);
}

static bool add_frames(struct weir_stack_maker *maker, const struct weir_known_address *known,
		       uint64_t address)
{
	if (!known) {
		maker->is_unfinished = true;
		return false;
	}
	struct weir_frame_shift shift = { WEIR_BUFFER_COUNT(&maker->ids, uint32_t),
					  address - known->address };

	if (shift.shift != maker->shift)
		weir_buffer_append(&maker->shifts, &shift, sizeof(shift));
	maker->shift = shift.shift;
	for (uint32_t index = 0; index < known->frame_count; index++)
		add_id(maker, known->first_frame + index);
	maker->depth++;
	return true;
}

static void add_kernel_stack(struct weir_stack_maker *maker, const __u64 *addresses, size_t count)
{
	size_t index = 0;

	for (; index < count && maker->depth < maker->frame_limit; index++) {
		const struct weir_known_address *known = weir_addresses_in_kernel(
			maker->addresses, maker->cause, addresses[index], index > 0);

		/* The first frames are the probe's, unless it is the probe that was sampled. */
		if (!known || !known->is_tracing || index + 1 == count || maker->depth)
			add_frames(maker, known, addresses[index]);
	}
	if (index < count || count == WEIR_KERNEL_STACK_DEPTH)
		weir_stack_add_cut(maker);
}

/* A pointer to a function leads to its first byte, which no call returns to. */
static bool may_be_return_address(const struct weir_space *space, uint64_t word)
{
	const struct weir_area *area = weir_ranges_find(&space->areas, sizeof(*area), word);
	const struct weir_change *mapping = area ? &area->code->mapping : NULL;
	uint64_t address;

	if (!mapping || !mapping->module)
		return mapping;
	if (!weir_module_address_of(mapping->module, word - mapping->start + mapping->offset,
				    &address) ||
	    !weir_module_may_follow_call(mapping->module, address))
		return false;
	const struct weir_symbol *symbol = weir_module_symbol_at(mapping->module, address);

	return !symbol || symbol->range.start != address;
}

/*
 * Following the frame pointer passes over each function that has not set one. Such a function's
 * return address is then among the words that are passed over. A JIT sets one in every function.
 */
static bool guess_may_skip_frames(const struct weir_space *space, const struct weir_area *area,
				  const struct weir_unwinder *unwinder)
{
	uint64_t address = unwinder->registers[unwinder->sp], word;
	uint64_t end = unwinder->registers[unwinder->bp] ?: UINT64_MAX;

	if (!area || !area->code->mapping.module) {
		if (!unwinder->is_innermost)
			return false;
		end = WEIR_MIN(end, address + PROLOGUE_WORDS * unwinder->word_size);
	}
	for (; address < end && weir_unwinder_read(unwinder, address, &word);
	     address += unwinder->word_size) {
		if (may_be_return_address(space, word))
			return true;
	}
	return false;
}

/* A probe tells the release by the size of an object, which a later one might have too. */
static bool has_python_of(const struct weir_space *space, const struct weir_snapshot *snapshot)
{
	const uint8_t first_that_says_so = 13;

	weir_for_each_item(const struct weir_area, area, &space->areas) {
		const struct weir_module *module = area->code->mapping.module;
		struct weir_python_release release = module ? weir_module_python_release(module)
							    : (struct weir_python_release){ 0 };

		if (release.minor)
			return release.minor == snapshot->python_minor && !release.is_free_threaded;
	}
	return snapshot->python_minor < first_that_says_so;
}

static void start_python(struct weir_stack_maker *maker, const struct weir_space *space,
			 const struct weir_snapshot *snapshot)
{
	if (!snapshot->python_size || !has_python_of(space, snapshot))
		return;
	maker->python = weir_python_reader_of(snapshot);
	maker->python_native_frame = weir_python_next_native_frame(maker->python);
}

/*
 * Adds those that are run by native frames below the address `end`, or with 0 all. Returns whether
 * there were any.
 */
static bool add_python_frames(struct weir_stack_maker *maker, uint64_t end)
{
	struct weir_python_frame frame;
	bool found = false;

	while (maker->python_native_frame && maker->python_native_frame <= end - 1 &&
	       maker->depth < maker->frame_limit && weir_python_next(&maker->python, &frame)) {
		found = true;
		if (frame.native_frame)
			maker->python_native_frame = weir_python_next_native_frame(maker->python);
		if (frame.instruction < 0)
			continue;
		uint32_t id = weir_addresses_python_frame(maker->addresses, maker->cause,
							  &maker->python, &frame);

		maker->is_unfinished |= !id;
		add_id(maker, id);
		maker->depth++;
	}
	return found;
}

static bool may_be_on_signal_stack(const struct weir_snapshot *snapshot, uint64_t address)
{
	return snapshot->interrupted_size &&
	       address - snapshot->stack_address < snapshot->stack_size;
}

/* Adds those that the native frame runs at which the unwinder has just stood, with that `sp`. */
static void add_python_above(struct weir_stack_maker *maker, const struct weir_unwinder *unwinder,
			     const struct weir_known_address *known, uint64_t sp)
{
	if ((may_be_on_signal_stack(unwinder->snapshot, sp) &&
	     !may_be_on_signal_stack(unwinder->snapshot, maker->python_native_frame)) ||
	    add_python_frames(maker, unwinder->registers[unwinder->sp]) || !known->runs_python)
		return;
	/* A copy that was cut does not say where its last frames belong. */
	if (maker->python_native_frame == UINT64_MAX)
		add_python_frames(maker, 0);
	if (maker->python_native_frame == UINT64_MAX || !maker->python_native_frame)
		weir_stack_add_cut(maker);
}

/* With `whole` unset, only the innermost function. */
static void add_user_stack(struct weir_stack_maker *maker, const struct weir_snapshot *snapshot,
			   bool whole)
{
	struct weir_space *space = weir_spaces_obtain(maker->spaces, maker->cause->pid);
	enum weir_unwind_result result = WEIR_UNWIND_MOVED;
	struct weir_unwinder unwinder;

	weir_unwinder_start(&unwinder, snapshot);
	while (space && result == WEIR_UNWIND_MOVED && maker->depth < maker->frame_limit) {
		uint64_t ip = unwinder.registers[unwinder.ip];
		struct weir_area *area =
			weir_spaces_find(maker->spaces, space, ip - unwinder.after);

		/* What leads to no code was no return address. */
		if (!area && !unwinder.is_innermost)
			break;
		const struct weir_known_address *known = weir_addresses_in_process(
			maker->addresses, maker->cause, &unwinder, space, area);

		if (!known || !whole) {
			add_frames(maker, known, ip);
			return;
		}
		if (unwinder.is_innermost)
			start_python(maker, space, snapshot);
		bool may_skip =
			known->rule.is_guess && guess_may_skip_frames(space, area, &unwinder);
		uint64_t sp = unwinder.registers[unwinder.sp];

		result = weir_unwinder_step(&unwinder, &known->rule);
		if (result == WEIR_UNWIND_MOVED)
			add_python_above(maker, &unwinder, known, sp);
		if (maker->depth == maker->frame_limit)
			result = WEIR_UNWIND_CUT;
		else
			add_frames(maker, known, ip);
		if (may_skip)
			weir_stack_add_cut(maker);
	}
	if (result != WEIR_UNWIND_DONE)
		weir_stack_add_cut(maker);
	if (add_python_frames(maker, 0))
		weir_stack_add_cut(maker);
}

void weir_stack_add_snapshot(struct weir_stack_maker *maker, const struct weir_piece *piece)
{
	const struct weir_snapshot *snapshot = weir_piece_data(piece);

	if (piece->size < sizeof(*snapshot) || piece->size < weir_snapshot_size(snapshot))
		return;
	add_kernel_stack(maker, snapshot->kernel_stack,
			 WEIR_MIN(snapshot->kernel_depth, WEIR_KERNEL_STACK_DEPTH));
	if (snapshot->registers[WEIR_REGISTER_IP])
		add_user_stack(maker, snapshot, true);
}

void weir_stack_add_instruction(struct weir_stack_maker *maker, const struct weir_hit *hit,
				bool after)
{
	struct weir_snapshot snapshot = { .registers[WEIR_REGISTER_IP] = hit->ip,
					  .flags = after ? WEIR_SNAPSHOT_AFTER : 0 };

	if (hit->flags & WEIR_HIT_KERNEL)
		add_kernel_stack(maker, &hit->ip, 1);
	else
		add_user_stack(maker, &snapshot, false);
}
