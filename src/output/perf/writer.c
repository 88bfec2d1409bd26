/* perf.data. It holds addresses, whose names perf finds in the files that were mapped. */
#include "output/exports.h"
#include "output/perf/container.h"
#include "output/perf/put.h"
#include "output/perf/python.h"
#include "output/perf/side_band.h"
#include "record/subcall.h"

enum {
	/* These keep a record within 64 KiB. */
	DEEPEST_STACK = 4096,
	LARGEST_FIELDS = 16 * 1024,

	RECORD_FINISHED_ROUND = 68,
	/* perf sorts what it reads, and keeps two rounds in memory for that. */
	ROUND_RECORDS = 100000,
};

struct perf {
	struct weir_consumer consumer;
	struct weir_perf_container container;
	struct weir_sample_sources sources;
	struct weir_perf_python python;
	struct weir_buffer *out;
	uint64_t records;
	uint64_t last_time;
	bool started;
	bool has_python;
	bool kernel_is_mapped;
};

struct sample {
	const struct weir_record *record;
	const struct weir_sample_source *source;
	uint64_t ip;
	uint64_t period;
	bool in_kernel;
	uint64_t fields[1 + WEIR_ARGUMENT_COUNT]; /* of a tracepoint that is made up */
	size_t field_count;
};

/* The outermost frame is entry code, whose names are unique and never a module's. */
static void map_kernel_by_stack(struct perf *perf, const struct weir_record *record)
{
	struct weir_stack stack = weir_record_stack(record);

	for (size_t depth = stack.depth; depth-- && !perf->kernel_is_mapped;) {
		const struct weir_known_frame *frame =
			weir_frames_get(&perf->consumer.model->frames, stack.ids[depth]);

		perf->kernel_is_mapped = (frame->flags & WEIR_FRAME_KERNEL) && frame->name;
		if (perf->kernel_is_mapped)
			weir_perf_write_kernel(perf->out, record, frame->name,
					       frame->address - frame->symbol_offset);
	}
}

/*
 * `perf report` blames kptr_restrict if there is no map, and also if a sample falls into one that
 * has no address. So this one comes after all samples.
 */
static void map_kernel_at_last(struct perf *perf)
{
	struct weir_record end = { .size = sizeof(end), .time = perf->last_time + 1 };

	if (!perf->kernel_is_mapped)
		weir_perf_write_kernel(perf->out, &end, "_text", 0);
}

static void name_python_frames(struct perf *perf, const struct weir_record *record,
			       struct weir_stack stack)
{
	for (size_t depth = 0; depth < stack.depth; depth++) {
		const struct weir_known_frame *frame =
			weir_frames_get(&perf->consumer.model->frames, stack.ids[depth]);

		if (frame->flags & WEIR_FRAME_PYTHON)
			weir_perf_python_name(&perf->python, frame, record, perf->kernel_is_mapped,
					      perf->out);
	}
}

static void put_callchain(struct perf *perf, struct weir_stack stack)
{
	struct weir_buffer *out = perf->out;
	size_t start = out->size;
	uint64_t context = 0;

	put_u64(out, 0);
	for (size_t depth = 0; depth < stack.depth; depth++) {
		const struct weir_known_frame *frame =
			weir_frames_get(&perf->consumer.model->frames, stack.ids[depth]);
		bool is_python = frame->flags & WEIR_FRAME_PYTHON;
		uint64_t own = is_python || frame->flags & WEIR_FRAME_KERNEL ? PERF_CONTEXT_KERNEL
									     : PERF_CONTEXT_USER;

		/* The format has only addresses. perf finds inlined functions by itself. */
		if (frame->flags & (WEIR_FRAME_INLINED | WEIR_FRAME_CUT))
			continue;
		if (out->size - start > DEEPEST_STACK * sizeof(uint64_t))
			break;
		if (own != context)
			put_u64(out, context = own);
		put_u64(out, is_python ? weir_perf_python_address(frame)
				       : weir_stack_address(stack, depth, frame));
	}
	patch(out, start, (out->size - start) / sizeof(uint64_t) - 1, sizeof(uint64_t));
}

static void put_fields(struct weir_buffer *out, const struct sample *sample)
{
	const struct weir_piece *own = weir_record_find(sample->record, WEIR_PIECE_FIELDS, 0);
	size_t start = out->size;

	put_u32(out, 0);
	if (sample->source->layout != WEIR_PERF_RECORDED) {
		put_u32(out, sample->source->layout);
		put_u32(out, sample->record->tid);
		weir_buffer_append(out, sample->fields, sample->field_count * sizeof(uint64_t));
	} else if (own) {
		weir_buffer_append(out, weir_piece_data(own),
				   WEIR_MIN(own->size, (uint32_t)LARGEST_FIELDS));
	}
	pad(out, start, sizeof(uint64_t));
	patch(out, start, out->size - start - sizeof(uint32_t), sizeof(uint32_t));
}

static void write_sample(struct perf *perf, struct sample *sample)
{
	struct weir_stack stack = weir_record_stack(sample->record);
	struct weir_buffer *out = perf->out;

	if (!sample->source)
		return;
	for (size_t depth = 0; depth < stack.depth; depth++) {
		const struct weir_known_frame *frame =
			weir_frames_get(&perf->consumer.model->frames, stack.ids[depth]);

		if (frame->flags & WEIR_FRAME_PYTHON)
			continue;
		sample->ip = weir_stack_address(stack, depth, frame);
		sample->in_kernel = frame->flags & WEIR_FRAME_KERNEL;
		break;
	}
	if (sample->in_kernel)
		map_kernel_by_stack(perf, sample->record);
	if (perf->has_python)
		name_python_frames(perf, sample->record, stack);

	size_t start =
		open_record(out, PERF_RECORD_SAMPLE,
			    sample->in_kernel ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER);
	put_u64(out, sample->source->id);
	put_u64(out, sample->ip);
	put_place(out, sample->record);
	put_u64(out, sample->period ? sample->period : 1);
	if (weir_perf_has_stack(&perf->sources, sample->source))
		put_callchain(perf, stack);
	if (sample->source->layout != WEIR_PERF_NO_FIELDS)
		put_fields(out, sample);
	close_record(out, start);
}

static void write_hit(struct perf *perf, const struct weir_hit *hit)
{
	const struct weir_piece *arguments = weir_record_find(&hit->header, WEIR_PIECE_FIELDS, 0);
	bool returns = hit->flags & WEIR_HIT_RETURN &&
		       weir_events_of_hit(&perf->consumer.model->events, hit)->traits->is_call;
	struct sample sample = {
		.record = &hit->header,
		.source = weir_sample_sources_find(&perf->sources, hit->event,
						   returns ? WEIR_PERF_RETURN : WEIR_PERF_START),
		.ip = hit->ip,
		.in_kernel = hit->flags & WEIR_HIT_KERNEL,
		.fields = { hit->value, hit->other },
		.field_count = 2,
	};

	if (sample.source && weir_event_is_sampled(sample.source->event))
		sample.period = hit->value;
	if (sample.source && sample.source->layout == WEIR_PERF_ARGUMENTS) {
		sample.field_count = WEIR_ARGUMENT_COUNT;
		if (arguments)
			memcpy(sample.fields, weir_piece_data(arguments),
			       WEIR_MIN(arguments->size, sizeof(sample.fields)));
	}
	write_sample(perf, &sample);
}

/* An ENTER, an EXIT or a PARK, whose bodies are words already. */
static inline __attribute__((always_inline)) void write_syscall(struct perf *perf,
								const struct weir_record *record,
								enum weir_perf_role role,
								size_t record_size)
{
	struct sample sample = {
		.record = record,
		.source = weir_sample_sources_find(&perf->sources, WEIR_EVENT_SYSCALL, role),
		.field_count = (record_size - sizeof(*record)) / sizeof(uint64_t),
	};

	memcpy(sample.fields, record + 1, record_size - sizeof(*record));
	if (role != WEIR_PERF_PARK) {
		const struct weir_call_id *call = (const void *)(record + 1);

		sample.fields[0] = call->abi == WEIR_ABI_I386 ? weir_subcall_unescape(call->number)
							      : call->number;
	}
	write_sample(perf, &sample);
}

/* The slot has the name that perf has been told for the thread. */
static void write_name(struct perf *perf, const struct weir_item *item)
{
	char *name = weir_thread_slot(item->thread, perf->consumer.slot);

	if (item->type != WEIR_RECORD_EXEC && !memcmp(name, item->thread->comm, WEIR_COMM_SIZE - 1))
		return;
	memcpy(name, item->thread->comm, WEIR_COMM_SIZE - 1);
	weir_perf_write_name(perf->out, item->record, name);
}

static void write_lost(struct perf *perf, const struct weir_lost *lost)
{
	const struct weir_sample_source *source =
		weir_sample_sources_find(&perf->sources, lost->event, WEIR_PERF_START);

	weir_perf_write_lost(perf->out, lost, source ? source->id : WEIR_PERF_FIRST_SOURCE);
}

static void translate(struct perf *perf, const struct weir_item *item)
{
	const struct weir_record *record = item->record;
	const struct weir_thread_start *thread = (const void *)record;

	if (item->type == WEIR_RECORD_THREAD && thread->parent_tid)
		weir_perf_write_task(perf->out, PERF_RECORD_FORK, record, thread->parent_pid,
				     thread->parent_tid);
	if (item->thread->tid == record->tid)
		write_name(perf, item);
	switch (item->type) {
	case WEIR_RECORD_HIT:
		write_hit(perf, (const void *)record);
		break;
	case WEIR_RECORD_ENTER:
		write_syscall(perf, record, WEIR_PERF_START, sizeof(struct weir_enter));
		break;
	case WEIR_RECORD_EXIT:
		write_syscall(perf, record, WEIR_PERF_RETURN, sizeof(struct weir_exit));
		break;
	case WEIR_RECORD_PARK:
		write_syscall(perf, record, WEIR_PERF_PARK, sizeof(struct weir_park));
		break;
	case WEIR_RECORD_MAPPING:
		weir_perf_write_mapping(perf->out, (const void *)record);
		break;
	case WEIR_RECORD_LOST:
		write_lost(perf, (const void *)record);
		break;
	case WEIR_RECORD_THREAD_END:
		weir_perf_write_task(perf->out, PERF_RECORD_EXIT, record, record->pid, record->tid);
		break;
	default:
		break;
	}
}

/* All events have been announced. */
static struct weir_error *start(struct perf *perf)
{
	/* perf refuses a file without events. */
	static const struct weir_event_traits none;
	static const struct weir_known_event no_event = { .traits = &none, .name = "syscall" };

	if (perf->started)
		return NULL;
	perf->started = true;
	if (!perf->sources.list.size)
		WEIR_TRY(weir_sample_sources_add(&perf->sources, &no_event));
	perf->container.run = &perf->consumer.model->run->header;
	perf->sources.have_stacks = perf->consumer.model->run->flags & WEIR_RUN_STACKS;
	weir_perf_container_begin(&perf->container);
	return NULL;
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct perf *perf = (struct perf *)consumer;
	const struct weir_record *record = item->record;

	if (item->type == WEIR_RECORD_NOTICE || item->type == WEIR_RECORD_RUN ||
	    item->type >= WEIR_ITEM_UNFINISHED)
		return NULL;
	if (item->type == WEIR_RECORD_FRAME)
		perf->has_python |= ((const struct weir_frame *)record)->flags & WEIR_FRAME_PYTHON;
	if (item->type == WEIR_RECORD_EVENT && !perf->started)
		return weir_sample_sources_add(
			&perf->sources,
			weir_events_get(&consumer->model->events,
					((const struct weir_event_info *)record)->event));
	WEIR_TRY(start(perf));
	translate(perf, item);
	perf->last_time = WEIR_MAX(perf->last_time, record->time);
	if (++perf->records % ROUND_RECORDS == 0)
		close_record(perf->out, open_record(perf->out, RECORD_FINISHED_ROUND, 0));
	return weir_stream_commit(perf->container.stream);
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct perf *perf = (struct perf *)consumer;

	WEIR_TRY(start(perf));
	map_kernel_at_last(perf);
	return weir_perf_container_end(&perf->container);
}

static void release(struct weir_consumer *consumer)
{
	weir_sample_sources_release(&((struct perf *)consumer)->sources);
	weir_perf_python_release(&((struct perf *)consumer)->python);
}

struct weir_error *weir_perf_add(struct weir_model *model, const struct weir_display *display,
				 struct weir_stream *stream)
{
	struct perf *perf = weir_model_add_consumer(
		model, sizeof(*perf),
		(struct weir_consumer){ take, finish, release, WEIR_COMM_SIZE });

	if (!perf)
		return weir_error_no_memory();
	perf->container = (struct weir_perf_container){ stream, &perf->sources };
	perf->out = &stream->buffer;
	return NULL;
}
