#include "analysis/diff/digest.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "decode/call.h"
#include "decode/command_line.h"
#include "decode/messages.h"
#include "model/descriptors.h"
#include "model/file_access.h"
#include "syscall/common/generated/common.h"

enum {
	LONGEST_ENVIRONMENT = 1 << 20
};

static struct weir_digest_process *process_of(struct weir_digest *digest, uint32_t serial)
{
	return weir_buffer_item(&digest->processes, serial, sizeof(struct weir_digest_process));
}

static uint32_t take_scratch(struct weir_digest *digest)
{
	uint32_t text = digest->scratch.size
				? weir_interner_add(&digest->texts, digest->scratch.data,
						    digest->scratch.size)
				: 0;

	digest->scratch.size = 0;
	return text;
}

/* Any run can have these, or not. */
static bool depends_on_timing(enum weir_syscall call, int error)
{
	return error == EAGAIN || error == EINTR || error == EINPROGRESS || error == EALREADY ||
	       error == ECHILD || error == ESRCH || error >= UAPI_ERESTARTSYS ||
	       call == WEIR_SYS_futex || call == WEIR_SYS_futex_time64 ||
	       call == WEIR_SYS_setpgid || call == WEIR_SYS_shutdown ||
	       call == WEIR_SYS_restart_syscall || call == WEIR_SYS_rt_sigreturn ||
	       call == WEIR_SYS_sigreturn;
}

static void note_outcome(struct weir_digest *digest, const struct weir_item *item,
			 enum weir_syscall call, uint32_t subject, int error)
{
	const struct weir_outcome_key key = { item->thread->process->serial, call, subject };
	uint32_t id = weir_interner_add(&digest->outcome_keys, &key, sizeof(key));
	struct weir_outcome *outcome = weir_buffer_item(&digest->outcomes, id, sizeof(*outcome));
	uint32_t *context = weir_thread_slot(item->thread, digest->consumer.slot);
	bool counts = error && !depends_on_timing(call, error);

	if (!outcome)
		return;
	if (digest->outcome_keys.added || (counts && !outcome->error)) {
		*outcome = (struct weir_outcome){ key, counts ? error : 0, outcome->succeeded,
						  digest->order };
		memcpy(outcome->context, context, sizeof(outcome->context));
	}
	outcome->succeeded |= !error;
	if (subject && id != context[WEIR_DIGEST_CONTEXT - 1]) {
		memmove(context, context + 1, (WEIR_DIGEST_CONTEXT - 1) * sizeof(*context));
		context[WEIR_DIGEST_CONTEXT - 1] = id;
	}
}

static struct weir_resource *use(struct weir_digest *digest, const struct weir_item *item,
				 uint32_t text, unsigned int flags)
{
	const unsigned int uses =
		WEIR_RESOURCE_OPENED | WEIR_RESOURCE_EXECUTED | WEIR_RESOURCE_PEER;
	struct weir_resource *resource =
		weir_buffer_item(&digest->resources, text, sizeof(*resource));

	if (!resource)
		return NULL;
	if (!(resource->flags & uses)) {
		resource->process = item->thread->process->serial;
		resource->order = digest->order;
	}
	resource->flags |= flags;
	return resource;
}

static unsigned int flags_of(const struct weir_file_access *access)
{
	const unsigned int made = WEIR_RESOURCE_CHANGED | WEIR_RESOURCE_CREATED;

	if (weir_path_action_opens(access->action))
		return WEIR_RESOURCE_OPENED | (access->flags & O_CREAT ? made : 0) |
		       (access->flags & O_EXCL ? WEIR_RESOURCE_TEMPORARY : 0) |
		       (access->flags & O_ACCMODE ? WEIR_RESOURCE_CHANGED : 0);
	switch (access->action) {
	case WEIR_PATH_LOOK_UP:
		return 0;
	case WEIR_PATH_EXECUTE:
		return WEIR_RESOURCE_EXECUTED;
	case WEIR_PATH_CREATE:
		return made | WEIR_RESOURCE_TEMPORARY;
	case WEIR_PATH_RENAME_TO:
		return made;
	case WEIR_PATH_DELETE:
	case WEIR_PATH_RENAME_FROM:
		return WEIR_RESOURCE_CHANGED | WEIR_RESOURCE_TEMPORARY;
	default:
		return WEIR_RESOURCE_CHANGED;
	}
}

/* Returns whether the item names a path. An operation of io_uring counts as io_uring_enter. */
static bool note_paths(struct weir_digest *digest, const struct weir_item *item,
		       enum weir_syscall call)
{
	struct weir_file_access access;
	bool named = false;

	for (size_t index = 0;
	     weir_file_access_read(digest->consumer.model, item, index, &access, &digest->scratch);
	     index++) {
		uint32_t path = take_scratch(digest);

		if (path && !access.error)
			use(digest, item, path, flags_of(&access));
		if (path && !index)
			note_outcome(digest, item, call, path, access.error);
		named |= path;
	}
	return named;
}

static void note_size(struct weir_digest *digest, const struct weir_item *item,
		      struct weir_decoder *decoder, uint32_t path, uint64_t address)
{
	struct stat status;

	if (decoder->enter->call.abi != WEIR_ABI_X86_64 ||
	    !weir_peek_into(decoder, address, &status, sizeof(status)) || !S_ISREG(status.st_mode))
		return;
	struct weir_resource *resource = use(digest, item, path, 0);

	/* An inherited file other than the input is most often a log, which grows with each run. */
	if (resource &&
	    (resource->flags & WEIR_RESOURCE_OPENED || (int)decoder->args[0] == STDIN_FILENO)) {
		resource->flags |= WEIR_RESOURCE_SIZED;
		resource->size = status.st_size;
	}
}

static uint32_t text_of(struct weir_digest *digest, struct weir_object *object)
{
	return object->tag = object->tag ?: weir_interner_add_text(&digest->texts, object->name);
}

/* Returns whether it has noted the outcome too. */
static bool note_socket_call(struct weir_digest *digest, const struct weir_item *item,
			     struct weir_decoder *decoder, struct weir_object *socket, int error)
{
	enum weir_syscall call = item->thread->entry->call;
	struct sockaddr_in address;
	int pending;

	if (call == WEIR_SYS_getsockname && !error &&
	    weir_peek_into(decoder, decoder->args[1], &address, sizeof(address)) &&
	    (address.sin_family == AF_INET || address.sin_family == AF_INET6))
		weir_map_put(&digest->numbers, ntohs(address.sin_port), digest);
	/* This is how a connect that does not block ends. */
	if (call == WEIR_SYS_getsockopt && !error && socket->has_peer &&
	    (int)decoder->args[1] == SOL_SOCKET && (int)decoder->args[2] == SO_ERROR &&
	    weir_peek_into(decoder, decoder->args[3], &pending, sizeof(pending))) {
		note_outcome(digest, item, WEIR_SYS_connect, text_of(digest, socket), pending);
		return true;
	}
	if (call != WEIR_SYS_connect && (call != WEIR_SYS_bind || error))
		return false;
	use(digest, item, text_of(digest, socket), WEIR_RESOURCE_PEER);
	note_outcome(digest, item, call, text_of(digest, socket), error);
	return true;
}

static void note_call(struct weir_digest *digest, const struct weir_item *item)
{
	const struct weir_enter *enter = weir_thread_call(item->thread);
	const struct weir_exit *exit = (const void *)item->record;
	enum weir_syscall call = item->thread->entry->call;
	struct weir_object *object =
		weir_model_call_subject(digest->consumer.model, item->thread).object;
	struct weir_call_total *total = &digest->totals[call];
	int error = weir_exit_errno(exit);
	const struct weir_piece *directory =
		digest->directory
			? NULL
			: weir_record_find(&enter->header, WEIR_PIECE_FILE, (uint32_t)AT_FDCWD);

	*total = (struct weir_call_total){ item->thread->entry->name, total->count + 1,
					   total->time + weir_time_between(enter->header.time,
									   exit->header.time) };
	digest->order++;
	if (directory) {
		weir_file_append_path(directory, &digest->scratch);
		digest->directory = take_scratch(digest);
	}
	if (note_paths(digest, item, call))
		return;
	struct weir_decoder decoder = weir_decoder_over_call(enter, exit);
	uint32_t path = object && object->kind == WEIR_OBJECT_FILE ? text_of(digest, object) : 0;

	if (path && !error && (call == WEIR_SYS_fstat || call == WEIR_SYS_newfstatat))
		note_size(digest, item, &decoder, path,
			  enter->args[call == WEIR_SYS_fstat ? 1 : 2]);
	if (!object || object->kind != WEIR_OBJECT_SOCKET ||
	    !note_socket_call(digest, item, &decoder, object, error))
		note_outcome(digest, item, call, path, error);
}

/* 0 unless it was captured. */
static uint32_t read_environment(struct weir_digest *digest, const struct weir_thread *thread)
{
	struct weir_decoder decoder = weir_decoder_over_call(weir_thread_call(thread), NULL);
	uint64_t next = decoder.args[thread->entry->call == WEIR_SYS_execveat ? 3 : 2], word = 0;

	if (!(weir_run_depth(&digest->consumer.model->run->header).flags & WEIR_DEPTH_WHOLES))
		return 0;
	weir_buffer_append_char(&digest->scratch, '\0');
	for (; digest->scratch.size < LONGEST_ENVIRONMENT &&
	       weir_peek_into(&decoder, next, &word, decoder.word) && word;
	     next += decoder.word) {
		struct weir_reader found = weir_peek_some(&decoder, word, LONGEST_ENVIRONMENT);

		weir_buffer_append(&digest->scratch, found.next,
				   found.left ? strnlen((const char *)found.next, found.left) : 0);
		weir_buffer_append_char(&digest->scratch, '\0');
	}
	return take_scratch(digest);
}

static void note_life(struct weir_digest *digest, const struct weir_item *item,
		      struct weir_digest_process *process)
{
	const struct weir_thread *thread = item->thread;
	const struct weir_process_state *known = thread->process;

	if (!process->traced) {
		const struct weir_digest_process *parent =
			process - known->serial + known->parent_serial;
		bool has_parent = known->parent_serial < known->serial && parent->traced;

		*process = (struct weir_digest_process){ known->pid,
							 has_parent ? known->parent_serial : 0,
							 has_parent ? parent->depth + 1 : 0,
							 .order = digest->order, .traced = true };
	}
	weir_map_put(&digest->numbers, thread->tid, digest);
	if (known->command.size)
		process->command =
			weir_interner_add(&digest->texts, known->command.data, known->command.size);
	else if (!process->command || item->type == WEIR_RECORD_EXEC)
		process->command =
			weir_interner_add(&digest->texts, thread->comm, strlen(thread->comm) + 1);
	if (item->type == WEIR_RECORD_EXEC && thread->in_call &&
	    weir_call_is_exec(&weir_thread_call(thread)->call))
		process->environment = read_environment(digest, thread);
	if (item->type != WEIR_RECORD_THREAD_END)
		return;
	int status = ((const struct weir_thread_end *)item->record)->status;

	if (WIFEXITED(status))
		weir_buffer_printf(&digest->scratch, "exited with %d", WEXITSTATUS(status));
	else
		weir_buffer_printf(&digest->scratch, "killed by %s",
				   weir_constant_name(&weir_signals, WTERMSIG(status))
					   ?: "a signal");
	process->status = take_scratch(digest);
}

static struct weir_error *take(struct weir_consumer *consumer, const struct weir_item *item)
{
	struct weir_digest *digest = (struct weir_digest *)consumer;
	const struct weir_thread *thread = item->thread;

	if (!thread->process || !thread->traced || item->type >= WEIR_ITEM_UNFINISHED)
		return NULL;
	struct weir_digest_process *process = process_of(digest, thread->process->serial);

	if (!process)
		return weir_error_no_memory();
	if (!process->traced || item->type == WEIR_RECORD_THREAD ||
	    item->type == WEIR_RECORD_EXEC || item->type == WEIR_RECORD_THREAD_END)
		note_life(digest, item, process);
	if (item->type == WEIR_RECORD_EXIT)
		note_call(digest, item);
	else if (item->type == WEIR_RECORD_HIT)
		note_paths(digest, item, WEIR_SYS_io_uring_enter);
	digest->scratch.size = 0;
	return NULL;
}

static struct weir_error *finish(struct weir_consumer *consumer)
{
	struct weir_digest *digest = (struct weir_digest *)consumer;

	return !process_of(digest, 0) || digest->texts.failed || digest->resources.failed ||
			       digest->outcomes.failed || digest->outcome_keys.failed ||
			       digest->scratch.failed
		       ? weir_error_no_memory()
		       : NULL;
}

static void release(struct weir_consumer *consumer)
{
	struct weir_digest *digest = (struct weir_digest *)consumer;

	weir_interner_release(&digest->texts);
	weir_interner_release(&digest->outcome_keys);
	weir_buffer_release(&digest->processes);
	weir_buffer_release(&digest->resources);
	weir_buffer_release(&digest->outcomes);
	weir_buffer_release(&digest->scratch);
	weir_map_release(&digest->numbers, NULL);
}

struct weir_error *weir_digest_add(struct weir_model *model, const struct weir_digest **result)
{
	struct weir_digest *digest = weir_model_add_consumer(
		model, sizeof(*digest),
		(struct weir_consumer){ take, finish, release,
					WEIR_DIGEST_CONTEXT * sizeof(uint32_t) });

	if (!digest)
		return weir_error_no_memory();
	*result = digest;
	return weir_model_follow_descriptors(model);
}
