#include <fcntl.h>
#include <linux/close_range.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "decode/messages.h"
#include "decode/paths.h"
#include "model/descriptor_state.h"
#include "record/ledger.h"

static struct weir_descriptor_thread *state_of(const struct weir_descriptors *all,
					       struct weir_thread *thread)
{
	return thread ? weir_thread_slot(thread, all->consumer.slot) : NULL;
}

static const struct weir_piece *find_file(const struct weir_record *record, uint32_t fd)
{
	const struct weir_piece *piece = weir_record_find(record, WEIR_PIECE_FILE, fd);

	return piece && piece->size >= sizeof(struct weir_file) ? piece : NULL;
}

/* What -y has captured is right, whatever has been followed. */
struct weir_open_descriptor *weir_descriptors_look_up(const struct weir_descriptor_call *call,
						      uint32_t fd)
{
	struct weir_descriptor_table *table = call->thread->table;
	struct weir_open_descriptor *entry = weir_descriptor_table_get(table, fd);
	const struct weir_record *record = call->exit ? &call->exit->header : &call->enter->header;
	const struct weir_piece *file = find_file(record, fd);
	uint64_t inode = file ? ((const struct weir_file *)weir_piece_data(file))->inode : 0;

	if (entry && file && !entry->object->inode && entry->object->kind != WEIR_OBJECT_UNNAMED)
		entry->object->inode = inode;
	if (!entry || (file && inode != entry->object->inode)) {
		struct weir_object *object =
			file ? weir_object_create_described(file)
			     : weir_object_create(WEIR_OBJECT_UNNAMED, "[descriptor %d]", (int)fd);

		entry = weir_descriptor_table_set(table, fd,
						  (struct weir_open_descriptor){ object });
	}
	if (entry && entry->object->kind == WEIR_OBJECT_SOCKET && !entry->object->has_peer)
		weir_object_set_endpoints(entry->object,
					  weir_record_find(record, WEIR_PIECE_SOCKET, fd));
	return entry;
}

static struct weir_object *hold(const struct weir_descriptor_call *call, uint32_t fd)
{
	const struct weir_open_descriptor *entry = weir_descriptors_look_up(call, fd);

	call->all->has_names = true;
	call->thread->is_read_end = entry && entry->is_read_end;
	return entry ? weir_object_hold(entry->object) : NULL;
}

void weir_descriptors_install(const struct weir_descriptor_call *call, uint32_t fd,
			      struct weir_object *object, bool closes_on_exec)
{
	if (!call->thread->subject.object)
		call->thread->subject = (struct weir_call_subject){ fd, weir_object_hold(object) };
	weir_descriptor_table_set(call->thread->table, fd,
				  (struct weir_open_descriptor){ object, closes_on_exec });
}

void weir_descriptors_add_transfer(struct weir_descriptors *all, struct weir_transfer transfer)
{
	if (!transfer.object || !weir_buffer_reserve(&all->transfers, sizeof(transfer)))
		return;
	weir_object_hold(transfer.object);
	weir_buffer_append(&all->transfers, &transfer, sizeof(transfer));
}

static void forget_call(struct weir_descriptor_thread *thread)
{
	weir_object_drop(WEIR_TAKE(thread->subject.object));
	weir_object_drop(WEIR_TAKE(thread->source));
}

/* With an empty path, as in the C library's fstat(). */
static bool is_about_its_directory(const struct weir_descriptor_call *call,
				   const struct weir_row *row)
{
	const struct weir_path_use *use = row ? weir_path_uses_of(row->call) : NULL;

	if (!use || !use->at || use->argument != 1 || (int)call->enter->args[0] < 0)
		return false;
	struct weir_decoder decoder = weir_decoder_over_call(call->enter, NULL);
	char first = 0;

	weir_peek_into(&decoder, decoder.args[1], &first, sizeof(first));
	return !first;
}

static void begin_call(const struct weir_descriptor_call *call, const struct weir_row *row)
{
	const struct weir_descriptor_use *use = call->use;
	const struct weir_type *first = row && row->arguments ? row->arguments->type : NULL;
	struct weir_descriptor_thread *thread = call->thread;
	int fd = call->enter->args[use->target ? use->target - 1 : 0];

	forget_call(thread);
	if (find_file(&call->enter->header, AT_FDCWD))
		weir_descriptors_look_up(call, AT_FDCWD);
	if (use->source && use->target)
		thread->source = hold(call, call->enter->args[use->source - 1]);
	if (weir_descriptor_use_transfers(use) || (first && first->kind == WEIR_KIND_FD) ||
	    is_about_its_directory(call, row))
		thread->subject = (struct weir_call_subject){ fd, hold(call, fd) };
	/* Another thread can be given the number before this call returns. */
	if (use->action == WEIR_FD_CLOSE)
		weir_descriptor_table_close(thread->table, fd, fd, WEIR_CLOSE_NOW);
	else if (use->action != WEIR_FD_TRANSFER)
		weir_socket_call_follow(call);
}

static void end_transfer(const struct weir_descriptor_call *call)
{
	const struct weir_descriptor_thread *thread = call->thread;
	enum weir_fd_action action = call->use->action;
	struct weir_transfer transfer = {
		thread->source,
		call->error ? 0 : call->exit->result,
		weir_time_between(call->enter->header.time, call->exit->header.time),
		call->error,
	};

	weir_descriptors_add_transfer(call->all, transfer);
	transfer.object = thread->subject.object;
	transfer.written =
		call->use->target && !(action == WEIR_FD_VMSPLICE && thread->is_read_end);
	if (call->use->flags || (action != WEIR_FD_TRANSFER && action != WEIR_FD_VMSPLICE))
		weir_socket_call_transfer(call, transfer);
	else
		weir_descriptors_add_transfer(call->all, transfer);
}

static void open_file(const struct weir_descriptor_call *call, const struct weir_path_use *use)
{
	const struct weir_piece *opened = weir_opened_file(call->exit);
	struct weir_buffer *path = &call->all->path;
	struct weir_object *object = NULL;

	if (opened)
		object = weir_object_create_described(opened);
	else if (weir_path_resolve(call->enter, call->exit, use, path))
		object = weir_object_create(WEIR_OBJECT_FILE, "%.*s", (int)path->size, path->data);
	weir_descriptors_install(call, call->exit->result, object,
				 weir_path_open_flags(call->enter, use) & O_CLOEXEC);
}

/* A kind that has no row is taken to close on exec: a name that is missing misleads nobody. */
static void create(const struct weir_descriptor_call *call, const struct weir_entry *entry)
{
	const struct weir_piece *file = find_file(&call->exit->header, call->exit->result);
	uint64_t flag = entry->call == WEIR_SYS_memfd_create ? MFD_CLOEXEC : O_CLOEXEC;
	struct weir_object *object = file ? weir_object_create_described(file)
					  : weir_object_create(WEIR_OBJECT_OTHER, "[%s]",
							       call->use->name ?: entry->name);

	call->all->has_rings |= entry->call == WEIR_SYS_io_uring_setup;
	weir_descriptors_install(call, call->exit->result, object,
				 !call->use->name || weir_descriptor_call_flags(call) & flag);
}

static void create_pipe(const struct weir_descriptor_call *call)
{
	struct weir_decoder decoder = weir_decoder_over_call(call->enter, call->exit);
	bool closes = weir_descriptor_call_flags(call) & O_CLOEXEC;
	uint32_t ends[2];

	if (!weir_peek_into(&decoder, decoder.args[0], ends, sizeof(ends)))
		return;
	const struct weir_piece *file = find_file(&call->exit->header, ends[0]);
	struct weir_object *pipe =
		file ? weir_object_create_described(file)
		     : weir_object_create(WEIR_OBJECT_PIPE, "pipe:[#%llu]",
					  (unsigned long long)++call->all->serial);

	weir_descriptor_table_set(
		call->thread->table, ends[0],
		(struct weir_open_descriptor){ weir_object_hold(pipe), closes, true });
	weir_descriptors_install(call, ends[1], pipe, closes);
}

static void duplicate(const struct weir_descriptor_call *call, bool closes_on_exec)
{
	const struct weir_descriptor_thread *thread = call->thread;

	if (call->exit->result != thread->subject.fd)
		weir_descriptor_table_set(
			thread->table, call->exit->result,
			(struct weir_open_descriptor){ weir_object_hold(thread->subject.object),
						       closes_on_exec, thread->is_read_end });
}

static void set_closing(const struct weir_descriptor_call *call, bool closes_on_exec)
{
	struct weir_open_descriptor *entry =
		weir_descriptor_table_get(call->thread->table, call->enter->args[0]);

	if (entry)
		entry->closes_on_exec = closes_on_exec;
}

static void replace_table(struct weir_descriptor_thread *thread,
			  struct weir_descriptor_table *table)
{
	weir_descriptor_table_drop(thread->table);
	thread->table = table;
}

static void unshare_table(struct weir_descriptor_thread *thread)
{
	struct weir_descriptor_table *own =
		thread->table->references > 1 ? weir_descriptor_table_copy(thread->table) : NULL;

	if (own)
		replace_table(thread, own);
}

/* The working directory is the table's entry for AT_FDCWD. */
static void change_directory(const struct weir_descriptor_call *call, enum weir_syscall which)
{
	struct weir_object *object = weir_object_hold(call->thread->subject.object);
	struct weir_buffer *path = &call->all->path;

	if (which == WEIR_SYS_chdir &&
	    weir_path_resolve(call->enter, call->exit, weir_path_uses_of(which), path)) {
		object = weir_object_create(WEIR_OBJECT_FILE, "%.*s", (int)path->size, path->data);
		/* No inode has this number, so the kernel's own path replaces it when that comes.
		 */
		if (object)
			object->inode = UINT64_MAX;
	}
	weir_descriptor_table_set(call->thread->table, AT_FDCWD,
				  (struct weir_open_descriptor){ object });
}

/* For a call that has succeeded, and moves no bytes. */
static void change_table(const struct weir_descriptor_call *call, const struct weir_entry *entry)
{
	const struct weir_path_use *path = weir_path_uses_of(entry->call);
	const __u64 *args = call->enter->args;
	uint32_t command = args[1];

	switch (call->use->action) {
	case WEIR_FD_PIPE:
		create_pipe(call);
		break;
	case WEIR_FD_DUP:
		duplicate(call, weir_descriptor_call_flags(call) & O_CLOEXEC);
		break;
	case WEIR_FD_FCNTL:
		if (command == F_DUPFD || command == F_DUPFD_CLOEXEC)
			duplicate(call, command == F_DUPFD_CLOEXEC);
		if (command == F_SETFD)
			set_closing(call, args[2] & FD_CLOEXEC);
		break;
	case WEIR_FD_IOCTL:
		if (command == FIOCLEX || command == FIONCLEX)
			set_closing(call, command == FIOCLEX);
		break;
	case WEIR_FD_CLOSE_RANGE:
		if (args[2] & CLOSE_RANGE_UNSHARE)
			unshare_table(call->thread);
		weir_descriptor_table_close(call->thread->table, args[0],
					    WEIR_MIN((uint32_t)args[1], (uint32_t)INT32_MAX),
					    args[2] & CLOSE_RANGE_CLOEXEC ? WEIR_CLOSE_AT_EXEC
									  : WEIR_CLOSE_NOW);
		break;
	case WEIR_FD_UNSHARE:
		if (args[0] & CLONE_FILES)
			unshare_table(call->thread);
		break;
	case WEIR_FD_NONE:
	case WEIR_FD_CREATE:
		if (weir_path_use_opens(path))
			open_file(call, path);
		else if (entry->call == WEIR_SYS_chdir || entry->call == WEIR_SYS_fchdir)
			change_directory(call, entry->call);
		else if (entry->row && entry->row->result &&
			 entry->row->result->kind == WEIR_KIND_FD)
			create(call, entry);
	}
}

static void follow_call(struct weir_descriptors *all, struct weir_descriptor_thread *thread,
			const struct weir_item *item)
{
	const struct weir_entry *entry = item->thread->entry;
	const struct weir_exit *exit = item->type == WEIR_RECORD_EXIT ? (void *)item->record : NULL;
	const struct weir_descriptor_call call = {
		all,
		thread,
		weir_descriptor_use_of(entry->call),
		weir_thread_call(item->thread),
		exit,
		exit ? weir_exit_errno(exit) : 0,
	};

	if (!exit) {
		begin_call(&call, entry->row);
		return;
	}
	if (weir_descriptor_use_transfers(call.use))
		end_transfer(&call);
	else if (!call.error)
		change_table(&call, entry);
	if (call.use->action != WEIR_FD_TRANSFER)
		weir_socket_call_follow(&call);
}

/* Whether the call that has made a thread shares its descriptors with it. */
static bool shares_table(const struct weir_item *item)
{
	const struct weir_thread *parent = item->other;
	enum weir_syscall call = parent->in_call ? parent->entry->call : WEIR_SYS_UNKNOWN;
	uint64_t flags = parent->pid == item->thread->pid ? CLONE_FILES : 0;

	if (call == WEIR_SYS_clone)
		flags = weir_thread_call(parent)->args[0];
	if (call == WEIR_SYS_clone3) {
		struct weir_decoder decoder =
			weir_decoder_over_call(weir_thread_call(parent), NULL);

		weir_peek_into(&decoder, decoder.args[0], &flags, sizeof(flags));
	}
	return flags & CLONE_FILES;
}

/* A thread whose start was not seen shares the table of its leader. */
static void give_table(struct weir_descriptors *all, struct weir_descriptor_thread *thread,
		       const struct weir_item *item)
{
	bool starts = item->type == WEIR_RECORD_THREAD && item->other;
	const struct weir_descriptor_thread *parent =
		state_of(all, starts ? item->other
				     : weir_model_thread(all->consumer.model, item->thread->pid));
	struct weir_descriptor_table *table = parent ? parent->table : NULL;

	if (table && (!starts || shares_table(item)))
		table->references++;
	else
		table = weir_descriptor_table_copy(table);
	thread->table = table;
}

/* Where calls are missing, any descriptor may have been replaced. */
static bool is_gap(const struct weir_item *item)
{
	if (item->type == WEIR_RECORD_NOTICE)
		return weir_record_marks_gap(item->record);
	if (item->type == WEIR_RECORD_LOST)
		return ((const struct weir_lost *)item->record)->event == WEIR_EVENT_SYSCALL;
	return item->type == WEIR_RECORD_GATE &&
	       !((const struct weir_gate_edge *)item->record)->depth;
}

static void tell_of_blind_spots(const struct weir_descriptors *all,
				const struct weir_record *ledger)
{
	struct weir_model *model = all->consumer.model;
	const struct weir_piece *piece =
		weir_record_find(ledger, WEIR_PIECE_LEDGER_ROW, WEIR_EVENT_SYSCALL);
	const struct weir_ledger_row *row = WEIR_PIECE_AS(struct weir_ledger_row, piece);
	const struct weir_depth depth = weir_run_depth(&model->run->header);

	if (all->has_names && !depth.fds && row && row->delivered &&
	    !(depth.flags & WEIR_DEPTH_ALL_CALLS) &&
	    (row->filtered || depth.flags & WEIR_DEPTH_SOME_CALLS))
		weir_model_add_caveat(
			model,
			"not all calls were recorded, so a descriptor may have the name of an earlier one; record all, or with -yy");
	if (all->has_rings && !all->has_operations)
		weir_model_add_caveat(
			model,
			"the program has set up io_uring, whose operations are missing here; record with -e syscall -e io_uring");
	if (all->has_relative_paths)
		weir_model_add_caveat(
			model,
			"some paths of io_uring stay relative, since no recorded syscall names their directory");
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_descriptors *all = (struct weir_descriptors *)consumer;
	struct weir_descriptor_thread *thread = state_of(all, item->thread);

	if (!thread->table)
		give_table(all, thread, item);
	if (!thread->table)
		return weir_error_no_memory();
	if (thread->table->gaps != all->gaps)
		weir_descriptor_table_close(thread->table, 0, UINT32_MAX, WEIR_CLOSE_NOW);
	thread->table->gaps = all->gaps;
	if (item->type == WEIR_RECORD_ENTER || item->type == WEIR_RECORD_EXIT) {
		follow_call(all, thread, item);
	} else if (item->type == WEIR_RECORD_HIT) {
		weir_ring_operation_follow(all, thread, item);
	} else if (item->type == WEIR_RECORD_EXEC) {
		unshare_table(thread);
		weir_descriptor_table_close(thread->table, 0, UINT32_MAX, WEIR_CLOSE_MARKED);
	} else if (item->type == WEIR_RECORD_LEDGER) {
		tell_of_blind_spots(all, item->record);
	}
	all->gaps += is_gap(item);
	struct weir_error *error =
		all->transfers.failed ? weir_error_no_memory() : weir_consumer_pass(consumer, item);

	weir_for_each_item(struct weir_transfer, transfer, &all->transfers)
		weir_object_drop(transfer->object);
	all->transfers.size = 0;
	if (all->operand)
		weir_object_drop(WEIR_TAKE(all->operand));
	return error;
}

/* Only the frequent ones. */
static bool changes_no_name(enum weir_syscall call)
{
	return call == WEIR_SYS_newfstatat || call == WEIR_SYS_fstat || call == WEIR_SYS_statx ||
	       call == WEIR_SYS_lseek || weir_descriptor_use_of(call)->action == WEIR_FD_TRANSFER;
}

static struct weir_error *take_for_names(struct weir_consumer *consumer,
					 const struct weir_item *item)
{
	struct weir_descriptor_thread *thread = weir_thread_slot(item->thread, consumer->slot);
	bool is_call = item->type == WEIR_RECORD_ENTER || item->type == WEIR_RECORD_EXIT;

	if (is_call && thread->table && changes_no_name(item->thread->entry->call)) {
		if (thread->subject.object || thread->source)
			forget_call(thread);
		return weir_consumer_pass(consumer, item);
	}
	return take(consumer, item);
}

static struct weir_error *await_operations(struct weir_consumer *consumer,
					   const struct weir_item *item)
{
	if (item->type == WEIR_RECORD_EVENT &&
	    weir_kind_traits(((const struct weir_event_info *)item->record)->kind)->is_operation)
		consumer->take = take_for_names;
	return weir_consumer_pass(consumer, item);
}

static void release_thread(void *state)
{
	forget_call(state);
	replace_table(state, NULL);
}

static void release(struct weir_consumer *consumer)
{
	struct weir_descriptors *all = (struct weir_descriptors *)consumer;

	weir_socket_calls_release(all);
	weir_buffer_release(&all->transfers);
	weir_buffer_release(&all->path);
}

struct weir_error *weir_model_follow_descriptors(struct weir_model *model)
{
	if (model->descriptors) {
		model->descriptors->take = take;
		return NULL;
	}
	struct weir_descriptors *all = weir_model_add_consumer(
		model, sizeof(*all),
		(struct weir_consumer){ take, NULL, release, sizeof(struct weir_descriptor_thread),
					release_thread });

	if (!all)
		return weir_error_no_memory();
	model->descriptors = model->last_unfiltered = &all->consumer;
	return NULL;
}

struct weir_error *weir_model_follow_for_operations(struct weir_model *model)
{
	if (model->descriptors)
		return NULL;
	WEIR_TRY(weir_model_follow_descriptors(model));
	model->descriptors->take = await_operations;
	return NULL;
}

void weir_model_want_only_names(struct weir_model *model)
{
	model->descriptors->take = take_for_names;
}

const struct weir_buffer *weir_model_transfers(const struct weir_model *model,
					       const struct weir_item *item)
{
	static const struct weir_buffer none;

	if (item->type != WEIR_RECORD_EXIT && item->type != WEIR_RECORD_HIT)
		return &none;
	return &((const struct weir_descriptors *)model->descriptors)->transfers;
}

struct weir_call_subject weir_model_call_subject(const struct weir_model *model,
						 struct weir_thread *thread)
{
	return state_of((const void *)model->descriptors, thread)->subject;
}

const char *weir_model_path_of(const struct weir_model *model, struct weir_thread *thread, int fd)
{
	const struct weir_descriptors *all = (const void *)model->descriptors;
	const struct weir_open_descriptor *entry =
		all ? weir_descriptor_table_get(state_of(all, thread)->table, fd) : NULL;

	return entry ? weir_object_path(entry->object) : NULL;
}

const char *weir_model_path_in_use(const struct weir_model *model, const struct weir_item *item,
				   bool of_source)
{
	const struct weir_descriptors *all = (const void *)model->descriptors;

	if (!all)
		return NULL;
	const struct weir_descriptor_thread *thread = state_of(all, item->thread);

	if (item->type == WEIR_RECORD_HIT)
		return of_source ? NULL : weir_object_path(all->operand);
	return weir_object_path(of_source ? thread->source : thread->subject.object);
}
