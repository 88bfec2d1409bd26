#include "filter/filter.h"

#include "decode/call.h"
#include "filter/backlog.h"
#include "filter/ledger.h"
#include "filter/paths.h"
#include "model/descriptors.h"
#include "syscall/path_uses.h"

/* What has become of the ENTER of a thread's syscall. */
enum fate {
	FATE_HIDDEN,
	FATE_SHOWN,
	FATE_EARLY, /* is shown if the call is still in progress at --since */
	FATE_HELD,  /* its end decides */
};

struct call {
	enum fate fate;
	bool awaits_match; /* a condition needs its result */
	bool awaits_path;
};

struct filter {
	struct weir_consumer consumer;
	const struct weir_selection *selection;
	const struct weir_detail *detail;
	struct weir_omissions omissions;
	struct weir_path_matcher paths;
	struct weir_map named; /* the ids that were asked for */
	bool met_named;
	bool begun; /* --since has passed */
	uint64_t shown_calls;
	bool is_full; /* --syscall-limit has been reached */
	/* What the items of other processes, and those before --since, owe to those that are shown.
	 */
	struct weir_backlog of_others, of_earlier;
	struct weir_sink owed; /* takes the records of both */
};

void weir_selection_release(struct weir_selection *selection)
{
	weir_matcher_destroy(WEIR_TAKE(selection->matcher));
	weir_buffer_release(&selection->paths);
	weir_buffer_release(&selection->ids);
}

static bool is_named(const struct filter *filter, uint32_t pid, uint32_t tid)
{
	const struct weir_process_state *process =
		weir_map_get(&filter->consumer.model->processes, pid);

	return weir_map_get(&filter->named, pid) || weir_map_get(&filter->named, tid) ||
	       (process && process->selected);
}

static inline bool is_of_wanted_process(struct filter *filter, const struct weir_record *record)
{
	if (!filter->named.count)
		return true;
	bool wanted = is_named(filter, record->pid, record->tid);

	filter->met_named |= wanted;
	return wanted;
}

static inline bool is_late(const struct filter *filter, uint64_t time)
{
	return filter->is_full ||
	       (filter->selection->has_until &&
		weir_model_since_start(filter->consumer.model, time) > filter->selection->until);
}

static struct weir_error *pass(struct filter *filter, const struct weir_item *item)
{
	return weir_consumer_pass(&filter->consumer, item);
}

/* A record that is left out may be the one that renames its thread. */
static struct weir_error *leave_out(struct filter *filter, const struct weir_item *item)
{
	weir_omissions_count(&filter->omissions, item, 1);
	if (!item->renamed || !filter->begun || is_late(filter, item->record->time) ||
	    !is_of_wanted_process(filter, item->record))
		return NULL;
	return pass(filter,
		    &(struct weir_item){ WEIR_RECORD_NAME, true, item->record, item->thread });
}

static struct weir_error *show_enter(struct filter *filter, struct weir_thread *thread)
{
	const struct weir_item item = { WEIR_RECORD_ENTER, false, &weir_thread_call(thread)->header,
					thread };

	((struct call *)weir_thread_slot(thread, filter->consumer.slot))->fate = FATE_SHOWN;
	weir_omissions_count(&filter->omissions, &item, -1);
	return pass(filter, &item);
}

static bool uses_wanted_file(struct filter *filter, const struct weir_item *item)
{
	return filter->selection->resolves_paths &&
	       weir_path_matcher_test_followed(&filter->paths, filter->consumer.model, item);
}

static enum fate judge_enter(struct filter *filter, const struct weir_item *item, struct call *call)
{
	const struct weir_selection *selection = filter->selection;
	const struct weir_enter *enter = (const void *)item->record;
	const struct weir_call_id *id = &enter->call;

	if (!is_of_wanted_process(filter, item->record) || is_late(filter, item->record->time) ||
	    (selection->by_name && !weir_detail_selects(filter->detail, id->abi, id->number)))
		return FATE_HIDDEN;
	enum weir_match match =
		selection->matcher ? weir_matcher_test(selection->matcher, item) : WEIR_MATCH_YES;

	if (match == WEIR_MATCH_NO)
		return FATE_HIDDEN;
	call->awaits_match = match == WEIR_MATCH_LATER;
	call->awaits_path = (selection->paths.size || selection->fds.any) &&
			    !weir_path_matcher_test_arguments(&filter->paths, enter) &&
			    !uses_wanted_file(filter, item);
	if (call->awaits_path &&
	    !(selection->resolves_paths && weir_path_uses(id->abi, id->number)->action))
		return FATE_HIDDEN;
	if (call->awaits_match || call->awaits_path || selection->hidden_statuses)
		return FATE_HELD;
	return filter->begun ? FATE_SHOWN : FATE_EARLY;
}

static enum weir_status status_of(const struct weir_item *item)
{
	if (item->type == WEIR_RECORD_EXIT)
		return weir_exit_errno((const struct weir_exit *)item->record)
			       ? WEIR_STATUS_FAILED
			       : WEIR_STATUS_SUCCESSFUL;
	switch (item->record->type) {
	case WEIR_RECORD_THREAD_END:
	case WEIR_RECORD_EXEC:
		return WEIR_STATUS_UNFINISHED;
	case WEIR_RECORD_DETACH:
		return WEIR_STATUS_DETACHED;
	default:
		return WEIR_STATUS_UNAVAILABLE;
	}
}

static bool judge_end(struct filter *filter, const struct weir_item *item, const struct call *call,
		      bool is_cut)
{
	const struct weir_selection *selection = filter->selection;

	return filter->begun &&
	       !(selection->hidden_statuses &
		 (is_cut ? WEIR_STATUS_UNFINISHED : status_of(item))) &&
	       (!call->awaits_match || weir_matcher_test(selection->matcher, item)) &&
	       (!call->awaits_path ||
		weir_path_matcher_test_files(&filter->paths, filter->consumer.model, item));
}

static struct weir_error *take_end(struct filter *filter, const struct weir_item *item)
{
	struct call *call = weir_thread_slot(item->thread, filter->consumer.slot);
	bool is_cut = is_late(filter, item->record->time) && !filter->selection->keeps_late_ends;

	if (call->fate == FATE_HELD && judge_end(filter, item, call, is_cut))
		WEIR_TRY(show_enter(filter, item->thread));
	bool shown = call->fate == FATE_SHOWN;

	call->fate = FATE_HIDDEN;
	if (!shown)
		return item->renamed ? leave_out(filter, item) : NULL;
	if (!is_cut && ++filter->shown_calls == filter->selection->call_limit) {
		filter->is_full = true;
		filter->selection->at_limit(filter->selection->context);
	}
	if (!is_cut)
		return pass(filter, item);
	/* For all that later consumers see, the call never ends. Its own ENTER is the cause. */
	return pass(filter,
		    &(struct weir_item){ WEIR_ITEM_UNFINISHED, false,
					 &weir_thread_call(item->thread)->header, item->thread });
}

/* An operation of io_uring stands for a syscall, so what chooses among those applies to it too. */
static bool judge_operation(struct filter *filter, const struct weir_item *item)
{
	const struct weir_selection *selection = filter->selection;
	const struct weir_hit *hit = (const void *)item->record;
	enum weir_status status =
		(int32_t)hit->value < 0 ? WEIR_STATUS_FAILED : WEIR_STATUS_SUCCESSFUL;

	if (selection->hidden_statuses &
	    (hit->flags & WEIR_HIT_RETURN ? status : WEIR_STATUS_UNAVAILABLE))
		return false;
	return (!selection->paths.size && !selection->fds.any) ||
	       weir_path_matcher_test_fields(&filter->paths, item) ||
	       weir_path_matcher_test_followed(&filter->paths, filter->consumer.model, item) ||
	       weir_path_matcher_test_files(&filter->paths, filter->consumer.model, item);
}

static bool judge_hit(struct filter *filter, const struct weir_item *item)
{
	const struct weir_selection *selection = filter->selection;
	const struct weir_hit *hit = (const void *)item->record;
	bool ends_late = selection->keeps_late_ends && weir_item_is_return(item);

	if (is_late(filter, hit->header.time - (ends_late ? hit->other : 0)))
		return ends_late && weir_item_follows_start(item);
	if (weir_item_follows_start(item))
		return true;
	if (!is_of_wanted_process(filter, item->record) || !filter->begun ||
	    (selection->matcher && !weir_matcher_test(selection->matcher, item)))
		return false;
	return !item->event->traits->is_operation || judge_operation(filter, item);
}

static struct weir_error *take_hit(struct filter *filter, const struct weir_item *item)
{
	bool returns = weir_item_is_return(item);

	if (!judge_hit(filter, item)) {
		if (item->call && !returns)
			item->call->hidden = true;
		return leave_out(filter, item);
	}
	if (item->call && item->call->hidden) {
		struct weir_item start = *item;

		start.record = &item->call->start.header;
		weir_omissions_count(&filter->omissions, &start, -1);
	}
	return pass(filter, item);
}

/* For an item of a wanted process that is neither a call nor a hit. */
static struct weir_error *take_in_time(struct filter *filter, const struct weir_item *item)
{
	const struct weir_gate_edge *edge = (const void *)item->record;
	bool closes_gate = item->type == WEIR_RECORD_GATE && !edge->depth;

	if (!filter->begun) {
		weir_omissions_count(&filter->omissions, item, 1);
		return weir_backlog_absorb_lasting(&filter->of_earlier, item->record);
	}
	if (is_late(filter, item->record->time) &&
	    !(closes_gate && filter->selection->keeps_late_ends))
		return leave_out(filter, item);
	return pass(filter, item);
}

/* The model has gone on since these records, and has the threads as they are now. */
static struct weir_error *take_owed(struct weir_sink *sink, const struct weir_record *record)
{
	struct filter *filter = WEIR_CONTAINER_OF(sink, struct filter, owed);
	struct weir_model *model = filter->consumer.model;
	const struct weir_item item = {
		record->type,
		.record = record,
		.thread = record->type == WEIR_RECORD_MAPPING
				  ? model->nobody
				  : weir_model_thread(model, record->tid),
	};

	if (!item.thread ||
	    (record->type != WEIR_RECORD_THREAD && record->type != WEIR_RECORD_MAPPING &&
	     record->type != WEIR_RECORD_GATE))
		return NULL;
	return take_in_time(filter, &item);
}

static int compare_enters(const void *left, const void *right)
{
	return WEIR_COMPARE(weir_thread_call(*(void *const *)left)->header.time,
			    weir_thread_call(*(void *const *)right)->header.time);
}

/* At --since: shows the threads that are alive, and then the calls that they are in. */
static struct weir_error *begin(struct filter *filter)
{
	WEIR_AUTO_BUFFER struct weir_buffer waiting = { 0 };

	filter->begun = true;
	WEIR_TRY(weir_backlog_settle(&filter->of_earlier, 0, &filter->owed));
	weir_map_for_each(entry, &filter->consumer.model->threads) {
		if (((struct call *)weir_thread_slot(entry->value, filter->consumer.slot))->fate ==
		    FATE_EARLY)
			weir_buffer_append(&waiting, &entry->value, sizeof(void *));
	}
	weir_buffer_sort(&waiting, sizeof(void *), compare_enters);
	weir_for_each_item(struct weir_thread *, thread, &waiting)
		WEIR_TRY(show_enter(filter, *thread));
	return waiting.failed ? weir_error_no_memory() : NULL;
}

static bool hides_signal(const struct filter *filter, const struct weir_item *item)
{
	unsigned int number = 0;

	if (item->type == WEIR_RECORD_SIGNAL)
		number = weir_signal_number((const void *)item->record);
	if (item->type == WEIR_RECORD_STOP)
		number = ((const struct weir_stop *)item->record)->signal;
	return number - 1 < 64 && filter->selection->hidden_signals >> (number - 1) & 1;
}

static struct weir_error *take_other(struct filter *filter, const struct weir_item *item)
{
	const struct weir_thread_start *start = (const void *)item->record;
	bool starts = item->type == WEIR_RECORD_THREAD && item->thread->process;

	if (starts && filter->selection->descendants && start->header.pid == start->header.tid)
		item->thread->process->selected =
			is_named(filter, start->parent_pid, start->parent_tid);
	if (hides_signal(filter, item))
		return leave_out(filter, item);
	if (!is_of_wanted_process(filter, item->record)) {
		weir_omissions_count(&filter->omissions, item, 1);
		return item->type == WEIR_RECORD_GATE
			       ? NULL
			       : weir_backlog_absorb_lasting(&filter->of_others, item->record);
	}
	if (!starts || !filter->named.count)
		return take_in_time(filter, item);
	/* Through the backlog, which has the mappings that it inherits. */
	WEIR_TRY(weir_backlog_absorb(&filter->of_others, item->record));
	return weir_backlog_settle(&filter->of_others, start->header.tid, &filter->owed);
}

/* The parts of a thread's time must add up, so no choice of calls leaves one out. */
static struct weir_error *take_stretch(struct filter *filter, const struct weir_item *item)
{
	const struct weir_selection *selection = filter->selection;
	uint64_t origin = filter->consumer.model->run->header.time;
	struct weir_stretch part = *item->stretch;
	struct weir_item passed = *item;

	if (filter->named.count && !is_named(filter, item->thread->pid, item->thread->tid))
		return NULL;
	part.start = origin + WEIR_MAX(weir_time_between(origin, part.start), selection->since);
	if (selection->has_until)
		part.end = origin + WEIR_MIN(weir_time_between(origin, part.end), selection->until);
	passed.stretch = &part;
	return part.start < part.end ? pass(filter, &passed) : NULL;
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct filter *filter = (struct filter *)consumer;
	const struct weir_selection *selection = filter->selection;
	struct call *call = weir_thread_slot(item->thread, filter->consumer.slot);

	if (selection->matcher)
		WEIR_TRY(weir_matcher_note(selection->matcher, consumer->model, item));
	if (!filter->begun && item->type != WEIR_RECORD_LEDGER &&
	    weir_model_since_start(consumer->model, item->record->time) >= selection->since)
		WEIR_TRY(begin(filter));
	switch (item->type) {
	case WEIR_RECORD_ENTER:
		call->fate = judge_enter(filter, item, call);
		return call->fate == FATE_SHOWN ? pass(filter, item) : leave_out(filter, item);
	case WEIR_RECORD_EXIT:
	case WEIR_ITEM_UNFINISHED:
		return take_end(filter, item);
	case WEIR_RECORD_HIT:
		return take_hit(filter, item);
	case WEIR_ITEM_STRETCH:
		return take_stretch(filter, item);
	case WEIR_ITEM_UNRETURNED:
		return item->call->hidden ? NULL : pass(filter, item);
	case WEIR_RECORD_LEDGER:
		WEIR_TRY(weir_omissions_apply(&filter->omissions, consumer->model));
		return pass(filter, item);
	case WEIR_RECORD_RUN:
	case WEIR_RECORD_EVENT:
	case WEIR_RECORD_FRAME:
	case WEIR_RECORD_NOTICE:
	case WEIR_ITEM_FORGET:
		return pass(filter, item);
	case WEIR_RECORD_TICK:
	case WEIR_RECORD_LOST:
		return take_in_time(filter, item);
	default:
		return take_other(filter, item);
	}
}

/* The output is finished first, so that it is whole. */
static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct filter *filter = (struct filter *)consumer;

	if (!filter->named.count || filter->met_named)
		return NULL;
	while ((consumer = consumer->next))
		WEIR_TRY(consumer->finish ? consumer->finish(consumer) : NULL);
	return weir_error_create(
		"the recording has no such process or thread; --format=tree lists them");
}

static void release(struct weir_consumer *consumer)
{
	struct filter *filter = (struct filter *)consumer;

	weir_omissions_release(&filter->omissions);
	weir_path_matcher_release(&filter->paths);
	weir_map_release(&filter->named, NULL);
	weir_backlog_release(&filter->of_others);
	weir_backlog_release(&filter->of_earlier);
}

static bool hides_anything(const struct weir_selection *selection, const struct weir_detail *detail)
{
	return (selection->by_name && !weir_detail_selects_all(detail)) ||
	       selection->hidden_statuses || selection->hidden_signals || selection->paths.size ||
	       selection->fds.any || selection->matcher || selection->ids.size ||
	       selection->since || selection->call_limit || selection->has_until;
}

struct weir_error *weir_filter_add(struct weir_model *model, const struct weir_selection *selection,
				   const struct weir_detail *detail)
{
	if (!hides_anything(selection, detail))
		return NULL;
	struct filter *filter = weir_model_add_consumer(
		model, sizeof(*filter),
		(struct weir_consumer){ take, finish, release, sizeof(struct call) });

	if (!filter)
		return weir_error_no_memory();
	filter->selection = selection;
	filter->detail = detail;
	filter->owed.write = take_owed;
	if (!weir_path_matcher_init(&filter->paths, detail, &selection->paths, &selection->fds))
		return weir_error_no_memory();
	weir_for_each_item(const uint32_t, id, &selection->ids) {
		if (!weir_map_put(&filter->named, *id, filter))
			return weir_error_no_memory();
	}
	return selection->paths.size ? weir_model_follow_for_operations(model) : NULL;
}
