#include "query/loader.h"

#include <sys/wait.h>

#include "base/interner.h"
#include "decode/call.h"
#include "model/descriptors.h"
#include "model/file_access.h"
#include "output/json/json.h"
#include "syscall/common/generated/common.h"

/* Of a thread, or of a process. */
struct life {
	bool begun, ended;
	uint32_t status;
	uint64_t start, end, cpu_time;
	char comm[WEIR_COMM_SIZE + 1]; /* of a process */
};

/* What the JSON writer has written last. */
struct line {
	struct weir_stream json;
	struct weir_json_listener listener;
};

/* The JSON writer is the consumer behind it, and gets only the items whose JSON a row needs. */
struct loader {
	struct weir_consumer consumer;
	struct weir_database *database;
	struct weir_sql_value recording;
	struct weir_map processes; /* struct life, by serial */
	struct weir_interner stacks;
	struct weir_map frames; /* those that have a row */
	struct weir_buffer scratch;
	struct line *line;
	bool wants_path, wants_args, wants_stacks;
};

#define WHO(thread)                                        \
	weir_sql_integer_if((thread)->tid, (thread)->pid), \
		weir_sql_integer_if((thread)->tid, (thread)->tid), weir_sql_text((thread)->comm)

static struct weir_sql_value since_start(const struct loader *loader, uint64_t time)
{
	return weir_sql_integer(weir_model_since_start(loader->consumer.model, time));
}

static void ignore_line(struct weir_json_listener *listener, const struct weir_item *item)
{
}

static struct weir_error *write_json(struct loader *loader, const struct weir_item *item)
{
	struct weir_json_index *index = &loader->line->listener.index;
	const struct weir_item enter = { WEIR_RECORD_ENTER, false, item->record, item->thread };

	loader->line->json.buffer.size = index->values.size = index->bytes.size = index->container =
		0;
	if (item->type == WEIR_ITEM_UNFINISHED)
		WEIR_TRY(weir_consumer_pass(&loader->consumer, &enter));
	WEIR_TRY(weir_consumer_pass(&loader->consumer, item));
	return loader->line->json.buffer.failed || index->values.failed || index->bytes.failed
		       ? weir_error_no_memory()
		       : NULL;
}

static const struct weir_json_value *find_member(const struct loader *loader, const char *key)
{
	const struct weir_json_index *index = &loader->line->listener.index;

	return index->values.size ? weir_json_index_find(index, loader->line->json.buffer.data,
							 weir_json_index_at(index, 0), key)
				  : NULL;
}

/* Of the line that was written last. A list or an object stays JSON. */
static struct weir_sql_value member(const struct loader *loader, const char *key)
{
	const struct weir_json_value *value = find_member(loader, key);

	if (!value || value->kind == WEIR_JSON_KIND_INTEGER)
		return weir_sql_integer_if(value, value ? value->integer : 0);
	if (value->kind == WEIR_JSON_KIND_STRING)
		return weir_sql_bytes(loader->line->listener.index.bytes.data + value->bytes,
				      value->size);
	return weir_sql_bytes(loader->line->json.buffer.data + value->start,
			      value->end - value->start);
}

static struct weir_error *add_frame(struct loader *loader, uint32_t id)
{
	const struct weir_known_frame *frame = weir_frames_get(&loader->consumer.model->frames, id);
	const struct weir_sql_value values[] = {
		loader->recording,
		weir_sql_integer(id),
		weir_sql_text(frame->name),
		weir_sql_text(frame->path),
		weir_sql_integer_if(frame->line, frame->line),
		weir_sql_text(frame->library),
		weir_sql_integer_if(frame->library, frame->library_offset),
		weir_sql_integer((frame->flags & WEIR_FRAME_INLINED) != 0),
		weir_sql_integer((frame->flags & WEIR_FRAME_KERNEL) != 0),
	};

	if (weir_map_get(&loader->frames, id))
		return NULL;
	if (!weir_map_put(&loader->frames, id, loader))
		return weir_error_no_memory();
	return weir_database_insert(loader->database, WEIR_SQL_FRAMES, values);
}

static struct weir_error *add_stack(struct loader *loader, const struct weir_record *record,
				    struct weir_sql_value *id)
{
	struct weir_stack stack =
		loader->wants_stacks ? weir_record_stack(record) : (struct weir_stack){ 0 };

	if (!stack.depth)
		return NULL;
	*id = weir_sql_integer(
		weir_interner_add(&loader->stacks, stack.ids, stack.depth * sizeof(*stack.ids)));
	for (size_t depth = 0; loader->stacks.added && depth < stack.depth; depth++) {
		const struct weir_sql_value values[] = { loader->recording, *id,
							 weir_sql_integer(depth),
							 weir_sql_integer(stack.ids[depth]) };

		WEIR_TRY(add_frame(loader, stack.ids[depth]));
		WEIR_TRY(weir_database_insert(loader->database, WEIR_SQL_STACKS, values));
	}
	return loader->stacks.failed ? weir_error_no_memory() : NULL;
}

/* The two transfers of a copy have the same bytes. */
static struct weir_sql_value bytes_of(const struct weir_model *model, const struct weir_item *item)
{
	const struct weir_buffer *transfers = weir_model_transfers(model, item);
	uint64_t bytes[2] = { 0 };

	weir_for_each_item(const struct weir_transfer, transfer, transfers)
		bytes[transfer->written] += transfer->bytes;
	return weir_sql_integer_if(transfers->size, WEIR_MAX(bytes[0], bytes[1]));
}

static struct weir_error *add_syscall(struct loader *loader, const struct weir_item *item)
{
	const struct weir_model *model = loader->consumer.model;
	const struct weir_enter *enter = weir_thread_call(item->thread);
	const struct weir_exit *exit = item->type == WEIR_RECORD_EXIT ? (void *)item->record : NULL;
	int error = exit ? weir_exit_errno(exit) : 0;
	struct weir_call_subject subject = { 0 };
	struct weir_sql_value stack = { 0 }, bytes = { 0 };
	struct weir_file_access access;
	char room[WEIR_CALL_NAME_SIZE];

	WEIR_TRY(add_stack(loader, &enter->header, &stack));
	if (!loader->database->inserts[WEIR_SQL_SYSCALLS])
		return NULL;
	if (model->descriptors) {
		subject = weir_model_call_subject(model, item->thread);
		bytes = bytes_of(model, item);
	}
	if (loader->wants_args)
		WEIR_TRY(write_json(loader, item));
	bool has_path = loader->wants_path &&
			weir_file_access_read(model, item, 0, &access, &loader->scratch);
	const struct weir_sql_value values[] = {
		loader->recording,
		since_start(loader, enter->header.time),
		weir_sql_integer_if(exit,
				    weir_time_between(enter->header.time, item->record->time)),
		WHO(item->thread),
		weir_sql_text(item->thread->entry->name ?: weir_call_name(&enter->call, room)),
		weir_sql_integer_if(exit, error || !exit ? -1 : exit->result),
		weir_sql_text(error ? weir_constant_name(&weir_errnos, error) ?: "unknown" : NULL),
		weir_sql_bytes(loader->scratch.data, has_path ? loader->scratch.size : 0),
		weir_sql_integer_if(subject.object, subject.fd),
		weir_sql_text(subject.object ? subject.object->name : NULL),
		bytes,
		loader->wants_args ? member(loader, "args") : weir_sql_text(NULL),
		stack,
	};
	return weir_database_insert(loader->database, WEIR_SQL_SYSCALLS, values);
}

/* For a return, or for UNRETURNED. */
static struct weir_error *add_call(struct loader *loader, const struct weir_item *item)
{
	const struct weir_record *start = item->call ? &item->call->start.header : item->record;
	struct weir_sql_value stack = { 0 };
	struct weir_item shown = *item;

	WEIR_TRY(add_stack(loader, start, &stack));
	if (!loader->database->inserts[WEIR_SQL_CALLS])
		return NULL;
	if (item->type == WEIR_ITEM_UNRETURNED)
		shown = (struct weir_item){ WEIR_RECORD_HIT, false, start, item->thread,
					    item->event };
	WEIR_TRY(write_json(loader, &shown));
	const struct weir_sql_value values[] = {
		loader->recording,	    member(loader, "time"),
		member(loader, "duration"), WHO(item->thread),
		member(loader, "function"), member(loader, "ret"),
		member(loader, "args"),	    stack,
	};
	return weir_database_insert(loader->database, WEIR_SQL_CALLS, values);
}

static struct weir_error *add_event(struct loader *loader, const struct weir_item *item)
{
	struct weir_buffer *line = &loader->line->json.buffer;
	struct weir_sql_value stack = { 0 };

	WEIR_TRY(add_stack(loader, item->record, &stack));
	if (!loader->database->inserts[WEIR_SQL_EVENTS])
		return NULL;
	WEIR_TRY(write_json(loader, item));
	if (!line->size)
		return NULL;
	/* The stack is the last member. */
	const struct weir_json_value *frames = find_member(loader, "stack");
	size_t size = frames ? frames->key - strlen(",\"") : line->size - strlen("}\n");
	const struct weir_sql_value values[] = {
		loader->recording,
		member(loader, "time"),
		WHO(item->thread),
		member(loader, "type"),
		member(loader, find_member(loader, "event")    ? "event"
			       : find_member(loader, "signal") ? "signal"
							       : "name"),
		weir_sql_bytes(line->data, size + 1),
		stack,
	};

	line->data[size] = '}';
	return weir_database_insert(loader->database, WEIR_SQL_EVENTS, values);
}

static void note_life(struct life *life, const struct weir_item *item)
{
	const struct weir_thread_end *end = (const void *)item->record;

	if (!life->begun)
		*life = (struct life){ true, .start = item->record->time };
	if (!*life->comm || item->thread->pid == item->thread->tid)
		memcpy(life->comm, item->thread->comm, sizeof(life->comm));
	life->ended = item->type == WEIR_RECORD_THREAD_END;
	if (!life->ended)
		return;
	life->end = end->header.time;
	life->status = end->status;
	life->cpu_time += end->cpu_time;
}

#define WHEN(loader, life)                  \
	since_start(loader, (life)->start), \
		weir_sql_integer_if((life)->ended, weir_time_between((life)->start, (life)->end))
#define END(life)                                                                             \
	weir_sql_integer_if((life)->ended &&WIFEXITED((life)->status),                        \
			    WEXITSTATUS((life)->status)),                                     \
		weir_sql_text(                                                                \
			(life)->ended &&WIFSIGNALED((life)->status)                           \
				? weir_constant_name(&weir_signals, WTERMSIG((life)->status)) \
				: NULL),                                                      \
		weir_sql_integer_if((life)->ended && (life)->cpu_time, (life)->cpu_time)

/* A leader ends without a record or a status when another thread's exec takes its id. */
static void note_superseded(struct life *life, const struct weir_record *exec)
{
	life->ended = true;
	life->end = exec->time;
	life->status = W_STOPCODE(0);
}

static struct weir_error *add_process(struct loader *loader,
				      const struct weir_process_state *process,
				      const struct life *last_thread)
{
	WEIR_AUTO_FREE struct life *life = weir_map_remove(&loader->processes, process->serial);
	struct weir_buffer *command = &loader->scratch;

	if (!life)
		return NULL;
	life->ended = last_thread->ended;
	command->size = 0;
	for (size_t offset = 0; offset + 1 < process->command.size; offset++)
		weir_buffer_append_char(command, process->command.data[offset] ?: ' ');
	const struct weir_sql_value values[] = {
		loader->recording,
		WHEN(loader, life),
		weir_sql_integer(process->pid),
		weir_sql_integer_if(process->parent_pid, process->parent_pid),
		weir_sql_text(life->comm),
		weir_sql_bytes(command->data, command->size),
		END(life),
	};
	return weir_database_insert(loader->database, WEIR_SQL_PROCESSES, values);
}

static struct weir_error *add_thread(struct loader *loader, struct weir_thread *thread)
{
	const struct life *life = weir_thread_slot(thread, loader->consumer.slot);
	const struct weir_sql_value values[] = { loader->recording, WHEN(loader, life), WHO(thread),
						 END(life) };

	if (life->begun)
		WEIR_TRY(weir_database_insert(loader->database, WEIR_SQL_THREADS, values));
	return thread->process && thread->process->thread_count == 1
		       ? add_process(loader, thread->process, life)
		       : NULL;
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct loader *loader = (struct loader *)consumer;
	struct weir_thread *thread = item->thread;
	struct life *life = weir_thread_slot(thread, loader->consumer.slot);

	if (thread->process && thread->traced && item->type < WEIR_ITEM_UNFINISHED &&
	    (!life->begun || item->renamed || item->type == WEIR_RECORD_THREAD_END)) {
		struct life *process = weir_map_obtain(&loader->processes, thread->process->serial,
						       sizeof(*process));

		if (!process)
			return weir_error_no_memory();
		note_life(process, item);
		note_life(life, item);
	}
	switch (item->type) {
	case WEIR_RECORD_EXIT:
	case WEIR_ITEM_UNFINISHED:
		return add_syscall(loader, item);
	case WEIR_ITEM_UNRETURNED:
		return add_call(loader, item);
	case WEIR_RECORD_HIT:
		if (!item->event->traits->is_call)
			return add_event(loader, item);
		return weir_item_is_return(item) ? add_call(loader, item) : NULL;
	case WEIR_RECORD_SIGNAL:
	case WEIR_RECORD_STOP:
	case WEIR_RECORD_GATE:
	case WEIR_RECORD_PARK:
	case WEIR_RECORD_LOST:
		return add_event(loader, item);
	case WEIR_RECORD_EXEC:
		if (item->other)
			note_superseded(weir_thread_slot(item->other, loader->consumer.slot),
					item->record);
		return NULL;
	case WEIR_ITEM_FORGET:
		return add_thread(loader, thread);
	default:
		return NULL;
	}
}

static void release(struct weir_consumer *consumer)
{
	struct loader *loader = (struct loader *)consumer;

	weir_map_release(&loader->processes, free);
	weir_map_release(&loader->frames, NULL);
	weir_interner_release(&loader->stacks);
	weir_buffer_release(&loader->scratch);
	weir_buffer_release(&loader->line->json.buffer);
	weir_json_index_release(&loader->line->listener.index);
	free(loader->line);
}

struct weir_error *weir_loader_add(struct weir_model *model, struct weir_database *database,
				   const struct weir_display *display, int64_t id)
{
	WEIR_AUTO_FREE struct line *line = malloc(sizeof(*line));

	if (!line)
		return weir_error_no_memory();
	*line = (struct line){ { .fd = -1 }, { .line = ignore_line } };
	WEIR_TRY(weir_json_add(model, display, &line->json, &line->listener));
	struct loader *loader = weir_model_add_consumer(
		model, sizeof(*loader),
		(struct weir_consumer){ take, NULL, release, sizeof(struct life) });

	if (!loader)
		return weir_error_no_memory();
	loader->database = database;
	loader->recording = weir_sql_integer(id);
	loader->line = WEIR_TAKE(line);
	loader->wants_path = weir_database_wants(database, WEIR_SQL_SYSCALLS, "path");
	loader->wants_args = weir_database_wants(database, WEIR_SQL_SYSCALLS, "args");
	loader->wants_stacks = database->inserts[WEIR_SQL_STACKS] ||
			       database->inserts[WEIR_SQL_FRAMES] ||
			       weir_database_wants(database, WEIR_SQL_SYSCALLS, "stack") ||
			       weir_database_wants(database, WEIR_SQL_CALLS, "stack") ||
			       weir_database_wants(database, WEIR_SQL_EVENTS, "stack");
	bool wants_objects = weir_database_wants(database, WEIR_SQL_SYSCALLS, "fd") ||
			     weir_database_wants(database, WEIR_SQL_SYSCALLS, "object") ||
			     weir_database_wants(database, WEIR_SQL_SYSCALLS, "bytes");

	return wants_objects ? weir_model_follow_descriptors(model) : NULL;
}

static struct weir_sql_value text_of_run(const struct weir_run *run, enum weir_text_key key)
{
	const struct weir_piece *piece = weir_record_find(&run->header, WEIR_PIECE_TEXT, key);

	return piece ? weir_sql_bytes(weir_piece_data(piece), piece->size) : weir_sql_text(NULL);
}

struct weir_error *weir_loader_describe(const struct weir_model *model,
					struct weir_database *database, int64_t id,
					const char *file, bool damaged)
{
	const struct weir_run *run = model->run;
	WEIR_AUTO_BUFFER struct weir_buffer command = { 0 };
	char start[WEIR_JSON_DATE_SIZE];

	weir_for_each_piece(piece, &run->header) {
		if (piece->kind == WEIR_PIECE_TEXT && piece->key == WEIR_TEXT_ARGUMENT)
			weir_buffer_printf(&command, "%s%.*s", command.size ? " " : "",
					   (int)piece->size, (const char *)weir_piece_data(piece));
	}
	weir_json_format_date(start, run->wall_clock);
	const struct weir_sql_value values[] = {
		weir_sql_integer(id),
		weir_sql_text(file),
		text_of_run(run, WEIR_TEXT_HOST),
		text_of_run(run, WEIR_TEXT_KERNEL),
		weir_sql_bytes(command.data, command.size),
		weir_sql_text(start),
		weir_sql_integer(run->wall_clock),
		weir_sql_integer(weir_model_since_start(model, model->time)),
		weir_sql_integer(model->lost),
		weir_sql_integer(!damaged && model->ledger.size),
	};
	return weir_database_insert(database, WEIR_SQL_RECORDINGS, values);
}
