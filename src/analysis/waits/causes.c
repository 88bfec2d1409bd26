#include "analysis/waits/causes.h"

#include "decode/paths.h"
#include "model/descriptors.h"

enum {
	MOST_CAUSES_IN_TEXT = 6
};

void weir_causes_release(struct weir_causes *causes)
{
	weir_interner_release(&causes->texts);
	weir_interner_release(&causes->by_id);
	weir_buffer_release(&causes->name);
}

static uint32_t add_text(struct weir_causes *causes, const char *text)
{
	return text && *text ? weir_interner_add_text(&causes->texts, text) : 0;
}

static bool is_futex_call(enum weir_syscall call)
{
	return call == WEIR_SYS_futex || call == WEIR_SYS_futex_time64 ||
	       call == WEIR_SYS_futex_wait;
}

static uint32_t object_of_call(struct weir_causes *causes, const struct weir_model *model,
			       struct weir_thread *thread)
{
	const struct weir_enter *enter = weir_thread_call(thread);
	const struct weir_object *object = weir_model_call_subject(model, thread).object;
	const struct weir_piece *variable =
		weir_record_find(&enter->header, WEIR_PIECE_VARIABLE, 0);
	const struct weir_path_use *use = weir_path_uses_of(thread->entry->call);
	struct weir_buffer *name = &causes->name;

	if (object)
		return add_text(causes, object->name);
	name->size = 0;
	if (variable)
		weir_buffer_append(name, weir_piece_data(variable), variable->size);
	else if (is_futex_call(thread->entry->call))
		weir_buffer_printf(name, "%#llx", (unsigned long long)enter->args[0]);
	else if (!use->action || !weir_path_resolve_as_text(enter, use, name))
		return 0;
	weir_buffer_append_char(name, '\0');
	return name->failed ? 0 : add_text(causes, name->data);
}

struct weir_cause weir_cause_of_call(struct weir_causes *causes, const struct weir_model *model,
				     struct weir_thread *thread)
{
	return (struct weir_cause){
		.syscall = add_text(causes, thread->entry->name ?: "[unknown]"),
		.object = object_of_call(causes, model, thread),
	};
}

struct weir_cause weir_cause_of_stretch(struct weir_causes *causes, const struct weir_model *model,
					const struct weir_item *item)
{
	const struct weir_stretch *stretch = item->stretch;
	struct weir_cause cause = { 0 };

	if (stretch->call_is_recorded)
		cause = weir_cause_of_call(causes, model, item->thread);
	else if (stretch->call)
		cause.syscall = add_text(causes, stretch->call->name ?: "[unknown]");
	else if (stretch->is_stopped)
		cause.object = add_text(causes, "[stopped]");
	cause.state = stretch->state;
	cause.other = stretch->other;
	cause.other_comm = add_text(causes, stretch->other_comm);
	cause.waker_flags = stretch->waker_flags;
	return cause;
}

uint32_t weir_causes_add(struct weir_causes *causes, const struct weir_cause *cause)
{
	if (causes->texts.failed || causes->name.failed)
		return 0;
	return weir_interner_add(&causes->by_id, cause, sizeof(*cause));
}

const struct weir_cause *weir_causes_get(const struct weir_causes *causes, uint32_t id)
{
	return weir_interner_key(&causes->by_id, id, NULL);
}

int weir_cause_rows_compare(const void *left, const void *right)
{
	const struct weir_cause_row *first = left, *second = right;

	return WEIR_COMPARE(second->duration, first->duration)
		       ?: WEIR_COMPARE(first->cause, second->cause);
}

enum {
	TID,
	COMM,
	DURATION,
	COUNT,
	STATE,
	SYSCALL,
	NO_SYSCALL,
	OBJECT,
	WAKER_TID,
	WAKER_COMM,
	WAKER,
	AHEAD_TID,
	AHEAD_COMM,
	AHEAD,
	CHAIN,
	COLUMN_COUNT
};

/* A line of text is a sentence: "40.0ms blocked in futex on cache, woken by 812 evict". */
/* clang-format off */
#define COLUMNS(place) \
	[STATE] = { "state", WEIR_COLUMN_TEXT, place, .before = " " }, \
	[SYSCALL] = { "syscall", WEIR_COLUMN_TEXT, (place) + 1, .before = " in " }, \
	[NO_SYSCALL] = { NULL, WEIR_COLUMN_TEXT, (place) + 1, .before = " " }, \
	[OBJECT] = { "object", WEIR_COLUMN_TEXT, (place) + 2, .before = " on " }, \
	[WAKER_TID] = { "waker_tid", WEIR_COLUMN_NUMBER, (place) + 3, .before = ", woken by " }, \
	[WAKER] = { NULL, WEIR_COLUMN_TEXT, (place) + 3, .before = ", " }, \
	[AHEAD_TID] = { "ahead_tid", WEIR_COLUMN_NUMBER, (place) + 3, .before = ", behind " }, \
	[AHEAD] = { NULL, WEIR_COLUMN_TEXT, (place) + 3, .before = ", " }, \
	[WAKER_COMM] = { "waker_comm", WEIR_COLUMN_TEXT, (place) + 4, .before = " " }, \
	[AHEAD_COMM] = { "ahead_comm", WEIR_COLUMN_TEXT, (place) + 4, .before = " " }

static const struct weir_column cause_columns[COLUMN_COUNT] = {
	[DURATION] = { "duration", WEIR_COLUMN_DURATION, 1, .width = 16 },
	COLUMNS(2),
	[COUNT] = { "count", WEIR_COLUMN_NUMBER },
	[CHAIN] = { "chain", WEIR_COLUMN_ROWS },
};

static const struct weir_column chain_columns[COLUMN_COUNT] = {
	[TID] = { "tid", WEIR_COLUMN_NUMBER, 1, .before = "                   meanwhile " },
	[COMM] = { "comm", WEIR_COLUMN_TEXT, 2, .before = " " },
	[DURATION] = { "duration", WEIR_COLUMN_DURATION, 3, .before = ": " },
	COLUMNS(4),
};
/* clang-format on */

static struct weir_cell text_cell(const struct weir_causes *causes, uint32_t id)
{
	return weir_cell_text(id ? weir_interner_text(&causes->texts, id) : NULL);
}

static void fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct weir_table *links = ((const struct weir_cause_table *)table)->links;
	const struct weir_cause_row *row = (const struct weir_cause_row *)table->rows + index;
	const struct weir_causes *causes = table->context;
	const struct weir_cause *cause = weir_causes_get(causes, row->cause);
	bool is_blocked = cause->state == WEIR_STATE_BLOCKED;

	cells[TID] = weir_cell_nonzero(row->tid);
	cells[COMM] = text_cell(causes, row->comm);
	cells[DURATION] = weir_cell_number(row->duration);
	cells[COUNT] = weir_cell_number(row->count);
	cells[STATE] = weir_cell_text(weir_thread_state_name(cause->state));
	cells[SYSCALL] = text_cell(causes, cause->syscall);
	if (is_blocked && !cause->object)
		cells[NO_SYSCALL] = weir_cell_text("outside any call");
	cells[OBJECT] = text_cell(causes, cause->object);
	cells[is_blocked ? WAKER_TID : AHEAD_TID] = weir_cell_nonzero(cause->other);
	cells[is_blocked ? WAKER_COMM : AHEAD_COMM] = text_cell(causes, cause->other_comm);
	if (cause->other_comm)
		cells[is_blocked ? WAKER : AHEAD] =
			weir_cell_text(is_blocked ? "woken by" : "behind");
	if (cause->waker_flags & WEIR_WAKER_IS_INTERRUPT)
		cells[WAKER] = weir_cell_text("woken by an interrupt");
	if (row->link_count)
		cells[CHAIN] = weir_cell_rows(links, row->first_link, row->link_count);
}

struct weir_cause_table weir_cause_table(const struct weir_causes *causes,
					 const struct weir_buffer *rows,
					 const struct weir_table *links)
{
	return (struct weir_cause_table){
		{ NULL, cause_columns, COLUMN_COUNT, fill, rows->data, causes,
		  .most_rows = MOST_CAUSES_IN_TEXT },
		links,
	};
}

struct weir_cause_table weir_chain_table(const struct weir_causes *causes,
					 const struct weir_buffer *rows)
{
	return (struct weir_cause_table){
		{ NULL, chain_columns, COLUMN_COUNT, fill, rows->data, causes },
	};
}

void weir_thread_time_fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct weir_thread_time *row = (const struct weir_thread_time *)table->rows + index;
	const struct weir_time_context *context = table->context;
	uint64_t time = weir_model_since_start(context->model, row->start);

	cells[WEIR_TIME_NAME] = weir_cell_text(row->name ?: "");
	cells[WEIR_TIME_START] = weir_cell_number(time);
	cells[WEIR_TIME_SECONDS] = weir_cell_real((double)time / WEIR_SECOND);
	cells[WEIR_TIME_DURATION] = weir_cell_number(row->duration);
	cells[WEIR_TIME_PID] = weir_cell_number(row->pid);
	cells[WEIR_TIME_TID] = weir_cell_number(row->tid);
	cells[WEIR_TIME_COMM] = weir_cell_text(row->comm);
	for (size_t state = 0; state < WEIR_STATE_COUNT; state++)
		cells[WEIR_TIME_STATES + state] = weir_cell_number(row->times[state]);
	cells[WEIR_TIME_CAUSES] =
		weir_cell_rows(&context->causes.table, row->first_cause, row->cause_count);
}
