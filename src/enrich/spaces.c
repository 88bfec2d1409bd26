#include "enrich/spaces.h"

#include "base/clock.h"
#include "symbol/maps.h"

#define CHECK_INTERVAL (5 * WEIR_MILLISECOND)
/* For the processes whose exits nobody reports. */
#define SWEEP_INTERVAL WEIR_SECOND

enum {
	/* An exit is reported a moment before the thread gives up its memory. */
	CHECKS_AFTER_EXIT = 3
};

static void drop_code(struct weir_spaces *spaces, struct weir_mapped_code *code)
{
	if (--code->users)
		return;
	weir_map_release(&code->addresses, free);
	weir_journal_release_change(spaces->journal, &code->mapping);
	free(code);
}

static void clear(struct weir_spaces *spaces, struct weir_space *space)
{
	weir_for_each_item(struct weir_area, area, &space->areas)
		drop_code(spaces, area->code);
	weir_buffer_release(&space->areas);
	weir_jit_release(&space->jit);
	space->scanned = 0;
}

void weir_spaces_release(struct weir_spaces *spaces)
{
	weir_map_for_each(slot, &spaces->by_pid)
		clear(spaces, slot->value);
	weir_map_release(&spaces->by_pid, free);
	weir_buffer_release(&spaces->exiting);
}

struct weir_space *weir_spaces_obtain(struct weir_spaces *spaces, pid_t pid)
{
	struct weir_space *space = weir_map_obtain(&spaces->by_pid, pid, sizeof(*space));

	if (space)
		space->pid = pid;
	return space;
}

static void add_area(struct weir_buffer *areas, struct weir_mapped_code *code, uint64_t start,
		     uint64_t end, bool is_announced)
{
	struct weir_area area = { { start, end - start }, code, is_announced };

	if (start >= end || !weir_buffer_reserve(areas, sizeof(area)))
		return;
	weir_buffer_append(areas, &area, sizeof(area));
	code->users++;
}

/* Scans and JITs report the same mapping over and over. */
static bool is_mapped_already(const struct weir_space *space, const struct weir_change *change)
{
	const struct weir_area *area =
		weir_ranges_find(&space->areas, sizeof(*area), change->start);

	if (!area || !weir_range_covers(&area->range, change->start + change->size - 1))
		return false;
	const struct weir_change *known = &area->code->mapping;
	return known->module == change->module && !strcmp(known->path, change->path) &&
	       (!*known->path || known->start - known->offset == change->start - change->offset);
}

static void apply_map(struct weir_spaces *spaces, struct weir_space *space,
		      struct weir_change *change)
{
	struct weir_mapped_code *code =
		is_mapped_already(space, change) ? NULL : malloc(sizeof(*code));
	uint64_t start = change->start, end = start + change->size;
	struct weir_buffer areas = { 0 };

	if (!code)
		return;
	*code = (struct weir_mapped_code){ .mapping = *change, .users = 1 };
	*change = (struct weir_change){ 0 };
	weir_for_each_item(struct weir_area, old, &space->areas)
		add_area(&areas, old->code, old->range.start,
			 WEIR_MIN(old->range.start + old->range.size, start), old->is_announced);
	add_area(&areas, code, start, end, false);
	weir_for_each_item(struct weir_area, old, &space->areas) {
		add_area(&areas, old->code, WEIR_MAX(old->range.start, end),
			 old->range.start + old->range.size, old->is_announced);
		drop_code(spaces, old->code);
	}
	drop_code(spaces, code);
	weir_buffer_release(&space->areas);
	space->areas = areas;
}

static void check_soon(struct weir_spaces *spaces, struct weir_space *space, uint8_t checks)
{
	if (!space->checks_left)
		weir_buffer_append(&spaces->exiting, &space->pid, sizeof(space->pid));
	space->checks_left = WEIR_MAX(space->checks_left, checks);
}

static void apply(struct weir_spaces *spaces, struct weir_change *change)
{
	struct weir_space *space = weir_spaces_obtain(spaces, change->pid);
	const struct weir_space *parent = weir_map_get(&spaces->by_pid, change->parent);

	if (!space)
		return;
	if (change->kind == WEIR_CHANGE_MAP) {
		space->gone = 0;
		apply_map(spaces, space, change);
		return;
	}
	if (change->kind == WEIR_CHANGE_EXIT) {
		space->exited = change->time;
		check_soon(spaces, space, CHECKS_AFTER_EXIT);
		return;
	}
	clear(spaces, space);
	space->is_reported = true;
	space->exited = space->gone = 0;
	if (change->kind != WEIR_CHANGE_FORK || !parent)
		return;
	weir_for_each_item(struct weir_area, area, &parent->areas)
		add_area(&space->areas, area->code, area->range.start,
			 area->range.start + area->range.size, false);
}

static void apply_journal(struct weir_spaces *spaces)
{
	struct weir_change change;

	while (weir_journal_take(spaces->journal, spaces->time, &change)) {
		apply(spaces, &change);
		weir_journal_release_change(spaces->journal, &change);
	}
}

/*
 * Returns whether to ask again. The stream lags behind, so a process is kept until the stream has
 * passed the moment at which it was found to be gone.
 */
static bool check(struct weir_spaces *spaces, struct weir_space *space)
{
	if (!space->gone) {
		if (weir_process_has_memory(space->pid))
			return --space->checks_left;
		space->gone = weir_now();
	}
	if (space->gone >= spaces->time)
		return true;
	clear(spaces, space);
	weir_journal_forget(spaces->journal, space->pid);
	free(weir_map_remove(&spaces->by_pid, space->pid));
	return false;
}

static void forget_ended(struct weir_spaces *spaces)
{
	size_t kept = 0;

	if (spaces->time - spaces->swept > SWEEP_INTERVAL) {
		spaces->swept = spaces->time;
		weir_map_for_each(slot, &spaces->by_pid)
			check_soon(spaces, slot->value, 1);
	}
	spaces->checked = spaces->time;
	weir_for_each_item(pid_t, pid, &spaces->exiting) {
		if (check(spaces, weir_map_get(&spaces->by_pid, *pid)))
			WEIR_BUFFER_ITEMS(&spaces->exiting, pid_t)[kept++] = *pid;
	}
	spaces->exiting.size = kept * sizeof(pid_t);
}

void weir_spaces_advance(struct weir_spaces *spaces, uint64_t time)
{
	spaces->time = WEIR_MAX(spaces->time, time);
	if (spaces->caught_up < time) {
		spaces->caught_up = weir_now();
		weir_journal_catch_up(spaces->journal);
	}
	apply_journal(spaces);
	if (spaces->time - spaces->checked > CHECK_INTERVAL)
		forget_ended(spaces);
}

/* At an exec that gives privileges, the kernel reports an exit, and nothing after that. */
static void note_exec(struct weir_spaces *spaces, const struct weir_record *exec)
{
	weir_spaces_advance(spaces, exec->time);
	struct weir_space *space = weir_map_get(&spaces->by_pid, exec->pid);

	if (!space || !space->exited)
		return;
	clear(spaces, space);
	space->is_reported = false;
	space->exited = 0;
}

void weir_spaces_note(struct weir_spaces *spaces, const struct weir_record *record)
{
	struct weir_space *space;

	switch (record->type) {
	case WEIR_RECORD_TICK:
		weir_spaces_advance(spaces, record->time);
		/* An idle reader makes no more ticks. */
		if (!((const struct weir_tick *)record)->idle)
			break;
		if (spaces->exiting.size)
			weir_journal_ring(spaces->journal);
		else
			weir_journal_note_idle(spaces->journal);
		break;
	case WEIR_RECORD_EXEC:
		note_exec(spaces, record);
		break;
	case WEIR_RECORD_THREAD_END:
		if ((space = weir_map_get(&spaces->by_pid, record->pid)))
			check_soon(spaces, space, CHECKS_AFTER_EXIT);
		break;
	default:
		break;
	}
}

struct weir_area *weir_spaces_find(struct weir_spaces *spaces, struct weir_space *space,
				   uint64_t address)
{
	struct weir_area *area = weir_ranges_find(&space->areas, sizeof(*area), address);

	if (area || space->scanned > spaces->time)
		return area;
	space->scanned = weir_now();
	if (space->is_reported)
		weir_journal_scan(spaces->journal, space->pid, spaces->time);
	else
		weir_journal_scan_unreported(spaces->journal, space->pid, spaces->time);
	apply_journal(spaces);
	return weir_ranges_find(&space->areas, sizeof(*area), address);
}
