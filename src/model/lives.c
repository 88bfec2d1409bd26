#include "model/lives.h"

#include "decode/command_line.h"
#include "model/switches.h"
#include "record/builder.h"

enum {
	/* A thread that is not traced is forgotten if it has no hit while so many others come. */
	THREADS_BETWEEN_SWEEPS = 1024
};

static void leave_process(struct weir_model *model, struct weir_process_state *process)
{
	if (!process || --process->thread_count)
		return;
	if (weir_map_get(&model->processes, process->pid) == process)
		weir_map_remove(&model->processes, process->pid);
	weir_buffer_release(&process->command);
	weir_function_calls_release(&process->goroutine_calls);
	free(process);
}

void weir_model_free_thread(struct weir_model *model, struct weir_thread *thread)
{
	for (const struct weir_consumer *each = model->first; each; each = each->next) {
		if (each->release_slot)
			each->release_slot(weir_thread_slot(thread, each->slot));
	}
	leave_process(model, thread->process);
	weir_buffer_release(&thread->enter);
	weir_function_calls_release(&thread->function_calls);
	free(thread);
	model->last = NULL;
}

struct weir_error *weir_model_cut_syscall(struct weir_model *model, struct weir_thread *thread,
					  const struct weir_record *cause)
{
	if (!thread->in_call)
		return NULL;
	struct weir_error *error = weir_model_hand_on(
		model, &(struct weir_item){ WEIR_ITEM_UNFINISHED, false, cause, thread });

	thread->in_call = false;
	return error;
}

static struct weir_error *cut_function(struct weir_model *model, struct weir_thread *thread,
				       struct weir_function_call *call,
				       const struct weir_record *cause)
{
	const struct weir_piece *fields =
		weir_record_find(&call->start.header, WEIR_PIECE_FIELDS, 0);
	struct weir_hit end = call->start;
	struct weir_item item = {
		WEIR_ITEM_UNRETURNED, .record = cause,
		.thread = thread,     .event = weir_events_of_hit(&model->events, &end),
		.call = call,
	};
	bool is_left = cause->type == WEIR_RECORD_EXEC || cause->type == WEIR_RECORD_THREAD_END;

	thread->cut_events |= (uint64_t)is_left << end.event % 64;
	/* After a loss, it may have returned long ago. */
	if (!is_left || model->lost || model->has_gaps)
		return weir_model_hand_on(model, &item);
	end.other = weir_time_between(end.header.time, cause->time);
	end.flags |= WEIR_HIT_RETURN | WEIR_HIT_UNWOUND;
	end.header.time = cause->time;
	end.header.cpu = cause->cpu;
	end.header.tid = thread->tid;
	weir_builder_start(&model->scratch, &end.header, sizeof(end));
	if (fields)
		weir_builder_add_piece(&model->scratch, fields, fields->flags);
	item.type = WEIR_RECORD_HIT;
	item.record = weir_builder_record(&model->scratch);
	return item.record ? weir_model_hand_on(model, &item) : weir_error_no_memory();
}

struct weir_error *weir_model_cut_functions(struct weir_model *model, struct weir_thread *thread,
					    struct weir_function_calls *calls, size_t older,
					    const struct weir_record *cause)
{
	for (;;) {
		WEIR_AUTO_FREE struct weir_function_call *call =
			weir_function_calls_pop(calls, older);

		if (!call)
			return NULL;
		WEIR_TRY(cut_function(model, thread, call, cause));
	}
}

struct weir_error *weir_model_cut_calls(struct weir_model *model, struct weir_thread *thread,
					const struct weir_record *cause)
{
	struct weir_process_state *process = thread->process;

	if (thread->stretch.start)
		WEIR_TRY(weir_model_cut_stretch(model, thread, cause));
	WEIR_TRY(weir_model_cut_syscall(model, thread, cause));
	WEIR_TRY(weir_model_cut_functions(model, thread, &thread->function_calls, 0, cause));
	if (!process || (process->thread_count > 1 && cause->type != WEIR_RECORD_LEDGER))
		return NULL;
	return weir_model_cut_functions(model, thread, &process->goroutine_calls, 0, cause);
}

struct weir_error *weir_model_forget(struct weir_model *model, struct weir_thread *thread,
				     const struct weir_record *cause)
{
	const struct weir_item item = { WEIR_ITEM_FORGET, false, cause, thread };
	struct weir_error *error =
		weir_model_cut_calls(model, thread, cause) ?: weir_model_hand_on(model, &item);

	if (thread == model->nobody)
		model->nobody = NULL;
	else if (weir_model_thread(model, thread->tid) == thread)
		weir_map_remove(&model->threads, thread->tid);
	weir_model_free_thread(model, thread);
	return error;
}

/* No record tells of the end of a thread that is not traced, so those go when they fall silent. */
static struct weir_error *sweep(struct weir_model *model, const struct weir_record *cause)
{
	WEIR_AUTO_BUFFER struct weir_buffer silent = { 0 };

	model->new_threads = 0;
	weir_map_for_each(entry, &model->threads) {
		struct weir_thread *thread = entry->value;

		if (!thread->traced && !thread->recent && !thread->function_calls.list.size)
			weir_buffer_append(&silent, &thread, sizeof(void *));
		thread->recent = false;
	}
	weir_for_each_item(struct weir_thread *, thread, &silent)
		WEIR_TRY(weir_model_forget(model, *thread, cause));
	return NULL;
}

/* Leaves `command` alone if the record has no command line. */
static void read_command(const struct weir_record *record, struct weir_buffer *command)
{
	if (weir_record_find(record, WEIR_PIECE_TEXT, WEIR_TEXT_ARGUMENT))
		command->size = 0;
	weir_for_each_piece(piece, record) {
		if (piece->kind != WEIR_PIECE_TEXT || piece->key != WEIR_TEXT_ARGUMENT)
			continue;
		weir_buffer_append(command, weir_piece_data(piece),
				   strnlen(weir_piece_data(piece), piece->size));
		weir_buffer_append_char(command, '\0');
	}
}

/* The RUN record has the command line of the first process, whose exec may not be recorded. */
static bool is_first_process(const struct weir_model *model, uint32_t pid)
{
	return model->awaits_first_exec && pid == model->run->header.pid;
}

static struct weir_error *add_thread(struct weir_model *model, uint32_t pid, uint32_t tid)
{
	WEIR_AUTO_FREE struct weir_thread *thread = calloc(1, model->thread_size);

	if (!thread)
		return weir_error_no_memory();
	if (!tid) {
		model->last = model->nobody = WEIR_TAKE(thread);
		return NULL;
	}
	struct weir_process_state *process =
		weir_map_obtain(&model->processes, pid, sizeof(*process));

	if (!process || !weir_map_put(&model->threads, tid, thread))
		return weir_error_no_memory();
	if (!process->thread_count++) {
		process->pid = pid;
		process->serial = ++model->last_serial;
		if (is_first_process(model, pid))
			read_command(&model->run->header, &process->command);
	}
	*thread = (struct weir_thread){ pid, tid, .process = process };
	const struct weir_ended_thread *ended = &model->ended[tid % WEIR_ENDED_THREADS];

	if (ended->tid == tid) {
		memcpy(thread->comm, ended->comm, WEIR_COMM_SIZE);
		thread->cut_events = ended->cut_events;
	}
	model->last = WEIR_TAKE(thread);
	return NULL;
}

struct weir_error *weir_model_obtain_thread(struct weir_model *model,
					    const struct weir_record *record)
{
	model->last = record->tid ? weir_model_thread(model, record->tid) : model->nobody;
	if (model->last && record->tid && model->last->pid != record->pid)
		WEIR_TRY(weir_model_forget(model, model->last, record));
	if (model->last)
		return NULL;
	/* A sweep visits every thread, so with many of them it is rarer. */
	if (++model->new_threads > THREADS_BETWEEN_SWEEPS + model->threads.count / 4)
		WEIR_TRY(sweep(model, record));
	return add_thread(model, record->pid, record->tid);
}

struct weir_error *weir_model_start_thread(struct weir_model *model, struct weir_item *item)
{
	const struct weir_thread_start *start = (const void *)item->record;
	struct weir_thread *earlier = weir_model_thread(model, start->header.tid);
	bool forks = start->parent_pid && start->parent_pid != start->header.pid &&
		     start->header.pid == start->header.tid;

	if (earlier)
		WEIR_TRY(weir_model_forget(model, earlier, item->record));
	if (forks)
		weir_map_remove(&model->processes, start->header.pid);
	WEIR_TRY(weir_model_obtain_thread(model, item->record));
	item->thread = model->last;
	item->other = weir_model_thread(model, start->parent_tid);

	struct weir_process_state *process = item->thread->process;
	const struct weir_process_state *parent =
		weir_map_get(&model->processes, start->parent_pid);

	if (forks) {
		process->parent_pid = start->parent_pid;
		process->forked = true;
	}
	if (forks && parent) {
		process->parent_serial = parent->serial;
		process->command.size = 0;
		weir_buffer_append(&process->command, parent->command.data, parent->command.size);
	}
	read_command(item->record, &process->command);
	return process->command.failed ? weir_error_no_memory() : NULL;
}

static struct weir_error *replace_command(struct weir_model *model, struct weir_thread *thread,
					  const struct weir_record *exec)
{
	struct weir_process_state *process = thread->process;

	weir_builder_copy(&model->scratch, exec);
	if (thread->in_call)
		weir_command_line_add(weir_thread_call(thread), &model->scratch);
	exec = weir_builder_record(&model->scratch);
	if (!exec)
		return weir_error_no_memory();
	if (is_first_process(model, process->pid))
		model->awaits_first_exec = false;
	else
		process->command.size = 0;
	read_command(exec, &process->command);
	process->forked = false;
	return process->command.failed ? weir_error_no_memory() : NULL;
}

/* Only the execve itself outlives an exec. If another thread made it, that takes the leader's id.
 */
struct weir_error *weir_model_exec(struct weir_model *model, struct weir_item *item)
{
	const struct weir_record *record = item->record;
	const struct weir_record caller = {
		.time = record->time,
		.pid = record->pid,
		.tid = ((const struct weir_exec *)record)->old_tid ?: record->tid,
	};

	WEIR_TRY(weir_model_obtain_thread(model, &caller));
	struct weir_thread *thread = item->thread = model->last;
	struct weir_thread *leader = weir_model_thread(model, record->tid);

	if (leader && leader != thread)
		WEIR_TRY(weir_model_cut_calls(model, leader, record));
	WEIR_TRY(weir_model_cut_functions(model, thread, &thread->function_calls, 0, record));
	WEIR_TRY(weir_model_cut_functions(model, thread, &thread->process->goroutine_calls, 0,
					  record));
	WEIR_TRY(replace_command(model, thread, record));
	if (leader == thread)
		return NULL;
	/* Cannot fail, since the map has just lost an entry. */
	weir_map_remove(&model->threads, thread->tid);
	weir_map_put(&model->threads, record->tid, thread);
	thread->tid = record->tid;
	item->other = leader;
	return NULL;
}
