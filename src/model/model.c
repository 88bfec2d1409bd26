#include "model/model.h"

#include "model/lives.h"
#include "model/switches.h"
#include "record/builder.h"
#include "record/classify.h"
#include "record/ledger.h"

static const struct weir_run no_run = { WEIR_RECORD_HEADER(WEIR_RECORD_RUN, struct weir_run, 0) };

static inline void note_name(struct weir_item *item)
{
	const struct weir_piece *comm = weir_record_find(item->record, WEIR_PIECE_COMM, 0);

	if (__builtin_expect(!comm || comm->size < WEIR_COMM_SIZE, 1))
		return;
	item->renamed = strncmp(item->thread->comm, weir_piece_data(comm), WEIR_COMM_SIZE) != 0;
	memcpy(item->thread->comm, weir_piece_data(comm), WEIR_COMM_SIZE);
}

/* The entries of an ABI are an array, which saves a call for nearly every record. */
static inline const struct weir_entry *entry_of(const struct weir_model *model,
						const struct weir_call_id *call)
{
	if (call->abi == WEIR_ABI_X86_64 && (uint32_t)call->number < WEIR_SYSCALL_NUMBERS)
		return &model->native_entries[call->number];
	return weir_syscall_entry(call->abi, call->number);
}

static inline __attribute__((always_inline)) struct weir_error *
begin_syscall(struct weir_model *model, struct weir_item *item)
{
	const struct weir_enter *enter = (const void *)item->record;
	const struct weir_entry *entry = entry_of(model, &enter->call);
	struct weir_thread *thread = item->thread;

	if (thread->in_call)
		WEIR_TRY(weir_model_cut_syscall(model, thread, item->record));
	/* A call that is restarted twice is still the first one. */
	if (entry->call == WEIR_SYS_restart_syscall && thread->entry && thread->entry != entry)
		thread->previous_call = thread->entry->name;
	thread->entry = entry;
	thread->enter.size = 0;
	/* Many have no pieces, and a copy of a constant size needs no call. */
	if (enter->header.size == sizeof(*enter))
		weir_buffer_append(&thread->enter, enter, sizeof(*enter));
	else
		weir_buffer_append(&thread->enter, enter, enter->header.size);
	if (thread->enter.failed)
		return weir_error_no_memory();
	thread->in_call = thread->traced = true;
	model->syscalls++;
	return weir_model_hand_on(model, item);
}

static inline struct weir_error *end_syscall(struct weir_model *model, struct weir_item *item)
{
	struct weir_thread *thread = item->thread;

	if (!thread->in_call)
		item->type = WEIR_RECORD_NAME;
	struct weir_error *error = weir_model_hand_on(model, item);

	thread->in_call = false;
	return error;
}

/* A thread's calls nest. A goroutine's may return in any order, and on another thread. */
static struct weir_error *take_hit(struct weir_model *model, struct weir_item *item)
{
	const struct weir_hit *hit = (const void *)item->record;
	struct weir_thread *thread = item->thread;
	bool nests = !(hit->flags & WEIR_HIT_GOROUTINE) || !thread->process;
	struct weir_function_calls *calls =
		nests ? &thread->function_calls : &thread->process->goroutine_calls;
	const uint64_t event_bit = UINT64_C(1) << hit->event % 64;
	size_t older;

	thread->recent = true;
	item->event = weir_events_of_hit(&model->events, hit);
	if (!weir_item_is_return(item)) {
		weir_events_count(item->event);
		if (item->event->traits->is_call) {
			item->call = weir_function_calls_add(calls, hit);
			thread->cut_events &= ~event_bit;
		}
		return weir_model_hand_on(model, item);
	}
	if (hit->flags & WEIR_HIT_DYING) {
		struct weir_thread_end end = { WEIR_RECORD_HEADER(WEIR_RECORD_THREAD_END, end,
								  hit->header.time) };

		end.header.pid = thread->pid;
		end.header.tid = thread->tid;
		WEIR_TRY(weir_model_cut_syscall(model, thread, &end.header));
	}
	WEIR_AUTO_FREE struct weir_function_call *call =
		weir_function_calls_take(calls, hit, &older);

	if (!call && hit->flags & WEIR_HIT_UNWOUND && thread->cut_events & event_bit)
		return NULL;
	if (!call)
		weir_events_count(item->event);
	else if (nests)
		WEIR_TRY(weir_model_cut_functions(model, thread, calls, older, item->record));
	item->call = call;
	return weir_model_hand_on(model, item);
}

/* What was delivered and has not come was in a damaged chunk. A gate's events have no hits. */
static void count_missing(struct weir_model *model, const struct weir_record *ledger)
{
	weir_for_each_piece(piece, ledger) {
		struct weir_ledger_row *row = (void *)weir_piece_row(piece);
		const struct weir_known_event *event = weir_events_get(&model->events, piece->key);
		uint64_t count = event ? event->count : 0;

		if (piece->key == WEIR_EVENT_SYSCALL || piece->key == WEIR_EVENT_SIGNAL)
			count = piece->key ? model->signals : model->syscalls;
		else if (!event || (!count && model->has_gates))
			continue;
		if (row && row->delivered > count) {
			row->lost += row->delivered - count;
			model->lost += row->delivered - count;
			row->delivered = count;
		}
	}
}

static struct weir_error *take_ledger(struct weir_model *model, struct weir_item *item)
{
	weir_map_for_each(entry, &model->threads)
		WEIR_TRY(weir_model_cut_calls(model, entry->value, item->record));
	weir_builder_copy(&model->ledger, item->record);
	item->record = weir_builder_record(&model->ledger);
	if (item->record && model->has_gaps)
		count_missing(model, item->record);
	return item->record ? weir_model_hand_on(model, item) : weir_error_no_memory();
}

static struct weir_error *note_run(struct weir_model *model, const struct weir_record *record)
{
	if (model->run != &no_run)
		return NULL;
	weir_builder_copy(&model->run_record, record);
	if (model->run_record.failed)
		return weir_error_no_memory();
	model->run = (const void *)weir_builder_record(&model->run_record);
	model->awaits_first_exec = !(model->run->flags & WEIR_RUN_ATTACHED);
	return NULL;
}

/* These say what holds from now on, whichever thread their header names. */
static bool is_definition(const struct weir_record *record)
{
	return weir_record_frames_run(record) || record->type == WEIR_RECORD_FRAME ||
	       record->type == WEIR_RECORD_MAPPING;
}

static struct weir_error *find_thread(struct weir_model *model, struct weir_item *item)
{
	const struct weir_record *record = item->record;

	if (record->tid && record->type == WEIR_RECORD_THREAD)
		return weir_model_start_thread(model, item);
	if (record->tid && record->type == WEIR_RECORD_EXEC)
		return weir_model_exec(model, item);
	WEIR_TRY(weir_model_obtain_thread(model, is_definition(record) ? &no_run.header : record));
	item->thread = model->last;
	return NULL;
}

static struct weir_error *end_thread(struct weir_model *model, const struct weir_item *item)
{
	struct weir_ended_thread *ended = &model->ended[item->thread->tid % WEIR_ENDED_THREADS];

	ended->tid = item->thread->tid;
	memcpy(ended->comm, item->thread->comm, WEIR_COMM_SIZE);
	WEIR_TRY(weir_model_cut_calls(model, item->thread, item->record));
	ended->cut_events = item->thread->cut_events;
	WEIR_TRY(weir_model_hand_on(model, item));
	return weir_model_forget(model, item->thread, item->record);
}

/* Out of line, which keeps the common case short. */
__attribute__((noinline)) static struct weir_error *take_any(struct weir_model *model,
							     const struct weir_record *record)
{
	struct weir_item *item = &(struct weir_item){ record->type, false, record, model->last };

	WEIR_TRY(find_thread(model, item));
	note_name(item);
	switch (record->type) {
	case WEIR_RECORD_ENTER:
		return begin_syscall(model, item);
	case WEIR_RECORD_EXIT:
		return end_syscall(model, item);
	case WEIR_RECORD_HIT:
		return take_hit(model, item);
	case WEIR_RECORD_LEDGER:
		return take_ledger(model, item);
	case WEIR_RECORD_THREAD_END:
	case WEIR_RECORD_DETACH:
		item->thread->traced = true;
		return end_thread(model, item);
	case WEIR_RECORD_SWITCH_OUT:
	case WEIR_RECORD_SWITCH_IN:
		return weir_model_take_switch(model, item);
	case WEIR_RECORD_THREAD:
		weir_model_begin_stretches(model, item);
		item->thread->traced = true;
		break;
	case WEIR_RECORD_EXEC:
	case WEIR_RECORD_SIGNAL:
		model->signals += record->type == WEIR_RECORD_SIGNAL;
		item->thread->traced = true;
		break;
	case WEIR_RECORD_LOST:
		model->lost += ((const struct weir_lost *)record)->count;
		break;
	case WEIR_RECORD_RUN:
		WEIR_TRY(note_run(model, record));
		break;
	default:
		model->has_gates |= record->type == WEIR_RECORD_GATE;
		model->has_gaps |= weir_record_marks_gap(record);
		WEIR_TRY(weir_events_note(&model->events, record));
		WEIR_TRY(weir_frames_note(&model->frames, record));
	}
	struct weir_error *error = weir_model_hand_on(model, item);

	if (record->type == WEIR_RECORD_EXEC && item->other) {
		struct weir_error *later = weir_model_forget(model, item->other, record);

		if (!error)
			return later;
		weir_error_destroy(later);
	}
	return error;
}

static struct weir_error *write_record(struct weir_sink *sink, const struct weir_record *record)
{
	struct weir_model *model = WEIR_CONTAINER_OF(sink, struct weir_model, sink);
	struct weir_item *item = &model->call_item;

	model->time = record->time;
	if (!weir_record_is_call(record) || !model->last || model->last->tid != record->tid)
		return take_any(model, record);
	item->type = record->type;
	item->renamed = false;
	item->record = record;
	item->thread = model->last;
	note_name(item);
	return record->type == WEIR_RECORD_ENTER ? begin_syscall(model, item)
						 : end_syscall(model, item);
}

static struct weir_error *finish(struct weir_sink *sink)
{
	struct weir_model *model = WEIR_CONTAINER_OF(sink, struct weir_model, sink);
	const struct weir_tick end = { WEIR_RECORD_HEADER(WEIR_RECORD_TICK, end, model->time) };
	WEIR_CLEANUP(weir_error_destroy_at) struct weir_error *error = NULL;
	struct weir_map threads = model->threads;

	model->threads = (struct weir_map){ 0 };
	weir_map_for_each(entry, &threads) {
		if (error)
			weir_model_free_thread(model, entry->value);
		else
			error = weir_model_forget(model, entry->value, &end.header);
	}
	weir_map_release(&threads, NULL);
	WEIR_TRY(WEIR_TAKE(error));
	if (model->nobody)
		WEIR_TRY(weir_model_forget(model, model->nobody, &end.header));
	for (struct weir_consumer *consumer = model->first; consumer; consumer = consumer->next)
		WEIR_TRY(consumer->finish ? consumer->finish(consumer) : NULL);
	return NULL;
}

static void destroy(struct weir_sink *sink)
{
	struct weir_model *model = WEIR_CONTAINER_OF(sink, struct weir_model, sink);

	weir_map_for_each(entry, &model->threads)
		weir_model_free_thread(model, entry->value);
	if (model->nobody)
		weir_model_free_thread(model, model->nobody);
	while (model->first) {
		WEIR_AUTO_FREE struct weir_consumer *consumer = model->first;

		model->first = consumer->next;
		if (consumer->release)
			consumer->release(consumer);
	}
	weir_map_release(&model->threads, NULL);
	weir_map_release(&model->processes, free);
	weir_events_release(&model->events);
	weir_frames_release(&model->frames);
	weir_buffer_release(&model->ledger);
	weir_buffer_release(&model->caveats);
	weir_buffer_release(&model->run_record);
	weir_buffer_release(&model->scratch);
	free(model);
}

struct weir_error *weir_model_create(struct weir_model **model)
{
	*model = malloc(sizeof(**model));
	if (!*model)
		return weir_error_no_memory();
	**model = (struct weir_model){
		.sink = { write_record, finish, destroy },
		.run = &no_run,
		.native_entries = weir_syscall_entry(WEIR_ABI_X86_64, 0),
		.thread_size = sizeof(struct weir_thread),
	};
	return NULL;
}

void *weir_model_add_consumer(struct weir_model *model, size_t size, struct weir_consumer functions)
{
	struct weir_consumer *consumer = calloc(1, size);
	struct weir_consumer **front =
		model->last_unfiltered ? &model->last_unfiltered->next : &model->first;

	if (consumer) {
		*consumer = functions;
		consumer->slot = weir_model_add_slot(model, functions.slot_size);
		consumer->next = *front;
		consumer->model = model;
		*front = consumer;
	}
	return consumer;
}
