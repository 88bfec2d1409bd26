#include "capture/stream/completion.h"

#include <errno.h>

#include "base/clock.h"
#include "capture/process/exec_image.h"
#include "capture/process/pids.h"
#include "record/builder.h"
#include "syscall/common/generated/common.h"

enum {
	EXEC_POLLS = 2000,
	EXEC_POLL_MICROSECONDS = 100,
	STOP_POLL_MICROSECONDS = 20,
};

/* From the EXIT of a call until its thread has a mark, and until it has stopped. */
#define LONGEST_ASKING (20 * WEIR_MILLISECOND)
#define LONGEST_STOPPING WEIR_SECOND

struct weir_known_thread {
	uint32_t pid;
	uint32_t tid;
	const struct weir_record *enter; /* of the call in progress, or NULL */
	struct weir_buffer copy;	 /* of an enter that has to outlive its round */
	bool borrows;
	bool is_contained; /* in another pid namespace than weir; known only for `names_pids` */
};

static void destroy_thread(void *value)
{
	struct weir_known_thread *thread = value;

	if (thread)
		weir_buffer_release(&thread->copy);
	free(thread);
}

void weir_completion_release(struct weir_completion *completion)
{
	weir_collector_release(&completion->collector);
	weir_map_release(&completion->threads, destroy_thread);
	weir_map_release(&completion->followers, free);
	weir_buffer_release(&completion->borrowers);
	weir_buffer_release(&completion->record);
}

static void count_follower(struct weir_completion *completion,
			   const struct weir_known_thread *thread, int change)
{
	long *count = thread->tid == thread->pid ? NULL
						 : weir_map_obtain(&completion->followers,
								   thread->pid, sizeof(*count));

	if (count && (*count += change) <= 0)
		free(weir_map_remove(&completion->followers, thread->pid));
}

static struct weir_known_thread *thread_of(struct weir_completion *completion,
					   const struct weir_record *record)
{
	struct weir_known_thread *thread = completion->recent;

	if (thread && thread->tid == record->tid)
		return thread;
	thread = weir_map_obtain(&completion->threads, record->tid, sizeof(*thread));
	if (thread && !thread->tid) {
		thread->pid = record->pid;
		thread->tid = record->tid;
		thread->is_contained =
			completion->names_pids && weir_process_container_pid((pid_t)record->tid);
		count_follower(completion, thread, 1);
	}
	return completion->recent = thread;
}

static void forget_thread(struct weir_completion *completion, uint32_t tid)
{
	struct weir_known_thread *thread = weir_map_remove(&completion->threads, tid);

	if (thread)
		count_follower(completion, thread, -1);
	destroy_thread(thread);
	completion->recent = NULL;
}

bool weir_completion_knows(const struct weir_completion *completion, uint32_t tid)
{
	return weir_map_get(&completion->threads, tid);
}

const struct weir_record *weir_completion_call_of(const struct weir_completion *completion,
						  uint32_t tid)
{
	const struct weir_known_thread *thread = weir_map_get(&completion->threads, tid);

	return thread ? thread->enter : NULL;
}

bool weir_completion_has_followers(const struct weir_completion *completion, uint32_t pid)
{
	return weir_map_get(&completion->followers, pid);
}

static void keep_enter(struct weir_known_thread *thread, const struct weir_record *enter)
{
	if (enter && enter != (void *)thread->copy.data) {
		weir_builder_copy(&thread->copy, enter);
		thread->enter = weir_builder_record(&thread->copy);
	}
}

void weir_completion_end_round(struct weir_completion *completion)
{
	weir_for_each_item(uint32_t, tid, &completion->borrowers) {
		struct weir_known_thread *thread = weir_map_get(&completion->threads, *tid);

		if (thread) {
			keep_enter(thread, thread->enter);
			thread->borrows = false;
		}
	}
	completion->borrowers.size = 0;
}

/* The thread has run on past its park or out of sight, or its id may be another program's. */
static bool has_moved_on(const struct weir_completion *completion, const struct weir_record *call)
{
	const volatile struct weir_bpf_control *control = completion->control;

	return control &&
	       (control->closed || weir_stamp_is_since(control->kills, call->tid, call->time) ||
		call->time <= control->moved_on_at[call->tid % WEIR_STAMP_SLOTS]);
}

/* Waits until the thread has stopped for the call that has ended at `time`, or has got away. */
static bool has_stopped_for(struct weir_marks *marks, uint32_t tid, uint64_t time)
{
	const struct timespec pause = weir_timespec(STOP_POLL_MICROSECONDS * WEIR_MICROSECOND);

	for (;; nanosleep(&pause, NULL)) {
		const volatile struct weir_mark *mark = weir_marks_find(marks, tid);
		enum weir_park_state state =
			mark ? weir_mark_state((const void *)mark, tid) : WEIR_RUNNING;
		bool is_for_call = state && mark->held_call == time;

		if (is_for_call && state > WEIR_TAKING)
			return state == WEIR_STOPPED || state == WEIR_PARKED;
		if (weir_now() >= time + (is_for_call ? LONGEST_STOPPING : LONGEST_ASKING))
			return false;
	}
}

/* Ask after reading, since the thread can be let go or killed at any time. */
static bool is_held(const struct weir_completion *completion, const struct weir_exit *exit)
{
	const struct weir_record *header = &exit->header;

	return exit->call.flags & WEIR_CALL_HELD && completion->marks &&
	       !has_moved_on(completion, header) &&
	       has_stopped_for(completion->marks, header->tid, header->time) &&
	       !weir_memory_is_gone(header->tid);
}

/* The flags for memory of an enter that is read after its exit. */
static uint16_t lateness(const struct weir_enter *enter, const struct weir_exit *exit)
{
	int error = exit->result >= -WEIR_MAX_ERRNO && exit->result < 0 ? -exit->result : 0;
	/* With any other error, a call leaves its input as it is. */
	bool writes = !error || error == EINTR || error == E2BIG || error >= UAPI_ERESTARTSYS;

	/* These enters were made at the exit, so no memory is older than this. */
	return writes && !(enter->call.flags & (WEIR_CALL_UNSEEN | WEIR_CALL_LATE))
		       ? WEIR_PIECE_LATE
		       : 0;
}

/* What the enter has is older, and the call may have written over it since. */
static void add_late_pieces(struct weir_buffer *record, const struct weir_enter *enter,
			    const struct weir_exit *exit)
{
	weir_for_each_piece(piece, &exit->header) {
		if (piece->flags & WEIR_PIECE_LATE &&
		    !weir_record_find(&enter->header, piece->kind, piece->key))
			weir_builder_add_piece(
				record, piece,
				piece->kind == WEIR_PIECE_MEMORY ? lateness(enter, exit) : 0);
	}
}

/* Adds what an incomplete EXIT lacks to the record, or with no `enter` what its ENTER lacks. */
static void collect_held(struct weir_completion *completion, const struct weir_enter *enter,
			 const struct weir_exit *exit, uint16_t piece_flags)
{
	struct weir_memory live = weir_memory_of(exit->header.tid);
	struct weir_buffer *record = &completion->record;
	size_t size = record->size;

	live.piece_flags = piece_flags;

	if (is_held(completion, exit)) {
		weir_collect(&completion->collector, record, enter, &live);
		if (is_held(completion, exit))
			return;
		record->size = size;
	}
	/* The kernel could not read it either, so nothing is missing. */
	if (exit->result == -EFAULT)
		return;
	/* The thread was not parked after all, as after a PR_SET_PTRACER. It may be gone by now. */
	if (exit->call.flags & WEIR_CALL_HELD && completion->names_pids) {
		const struct weir_known_thread *thread =
			weir_map_get(&completion->threads, exit->header.tid);

		completion->collector.viewer =
			!thread || thread->is_contained ? (pid_t)exit->header.tid : getpid();
		completion->collector.traced = &completion->threads;
	}
	weir_collect(&completion->collector, record, enter, NULL);
	completion->collector.viewer = 0;
}

static const struct weir_record *next_call(struct weir_completion *completion,
					   const struct weir_enter *enter)
{
	return weir_lookahead_find_call(&completion->lookahead, completion->merge, &enter->header);
}

static const struct weir_record *await_next_call(struct weir_completion *completion,
						 const struct weir_enter *enter)
{
	const struct timespec pause = weir_timespec(EXEC_POLL_MICROSECONDS * WEIR_MICROSECOND);
	const struct weir_record *next = next_call(completion, enter);

	/* During an exec there is no telling whether the old memory or the new would be read. */
	for (int i = 0; !next && enter->call.flags & WEIR_CALL_EXEC && i < EXEC_POLLS; i++) {
		nanosleep(&pause, NULL);
		next = next_call(completion, enter);
	}
	return next;
}

static void complete_exec(struct weir_completion *completion, const struct weir_enter *enter,
			  const struct weir_exit *exit)
{
	const struct weir_memory live = weir_memory_of(exit->header.tid);
	struct weir_collector *collector = &completion->collector;

	if (!weir_exec_image_restore(collector, &completion->record, enter, exit,
				     is_held(completion, exit) ? &live : NULL))
		weir_collect(collector, &completion->record, NULL, NULL);
}

static void complete_enter(struct weir_completion *completion, const struct weir_enter *enter)
{
	struct weir_buffer *record = &completion->record;
	const struct weir_record *next = await_next_call(completion, enter);

	if (!next && !has_moved_on(completion, &enter->header)) {
		/* What is read now is right if the thread is still in the call afterwards. */
		const struct weir_memory live = weir_memory_of(enter->header.tid);

		weir_collect(&completion->collector, record, NULL, &live);
		next = next_call(completion, enter);
		if (!next && !has_moved_on(completion, &enter->header))
			return;
		weir_builder_copy(record, &enter->header);
	}
	const struct weir_exit *exit = (const void *)next;

	if (!next || next->type != WEIR_RECORD_EXIT) {
		weir_collect(&completion->collector, record, NULL, NULL);
	} else if (weir_record_find(next, WEIR_PIECE_EXEC_IMAGE, 0)) {
		complete_exec(completion, enter, exit);
	} else {
		add_late_pieces(record, enter, exit);
		const struct weir_memory none = weir_memory_none();

		/* Even with nothing left to read, the decoder says whether late memory will do. */
		if (exit->call.flags & WEIR_CALL_INCOMPLETE)
			collect_held(completion, NULL, exit, lateness(enter, exit));
		else if (lateness(enter, exit))
			weir_collect(&completion->collector, record, NULL, &none);
	}
}

/* What is read is right if the thread is still in the call afterwards, or is held at its exit. */
static void complete_stack(struct weir_completion *completion, const struct weir_enter *enter)
{
	const struct weir_piece *piece = weir_record_find(&enter->header, WEIR_PIECE_SNAPSHOT, 0);
	const struct weir_memory live = weir_memory_of(enter->header.tid);
	size_t size = completion->record.size;

	if (!piece || has_moved_on(completion, &enter->header))
		return;
	const struct weir_snapshot *probed = weir_piece_data(piece);
	size_t copied = weir_collect_stack(&completion->collector, &completion->record, probed,
					   SIZE_MAX, &live);
	const struct weir_record *next = next_call(completion, enter);
	bool is_right =
		next ? next->type == WEIR_RECORD_EXIT && is_held(completion, (const void *)next)
		     : !has_moved_on(completion, &enter->header);

	if (!is_right || copied + WEIR_RED_ZONE_SIZE < probed->stack_size)
		completion->record.size = size;
}

static struct weir_record *publish(struct weir_completion *completion)
{
	struct weir_exit *call = (void *)weir_builder_record(&completion->record);

	if (!call)
		return NULL;
	call->call.flags &= ~WEIR_CALL_PRIVATE;
	return &call->header;
}

static bool is_truncated(const struct weir_record *call)
{
	return call && ((const struct weir_exit *)call)->call.flags & WEIR_CALL_TRUNCATED;
}

/* A condition has held it back until the exit. */
static void restore_start(struct weir_buffer *record, const struct weir_enter *enter)
{
	struct weir_enter body = *enter;

	weir_for_each_piece(piece, &enter->header) {
		if (piece->kind == WEIR_PIECE_START)
			body.header.time = piece->key;
	}
	weir_builder_start(record, &body.header, sizeof(body));
	weir_for_each_piece(piece, &enter->header) {
		if (piece->kind != WEIR_PIECE_START)
			weir_builder_add_piece(record, piece, 0);
	}
}

static const struct weir_record *pass_enter(struct weir_completion *completion,
					    struct weir_known_thread *thread,
					    const struct weir_enter *enter)
{
	const struct weir_record *record = &enter->header;

	completion->enters++;
	thread->enter = record;
	if (__builtin_expect(enter->call.flags, 0)) {
		if (enter->call.flags & WEIR_CALL_LATE)
			restore_start(&completion->record, enter);
		else
			weir_builder_copy(&completion->record, record);
		if (enter->call.flags & WEIR_CALL_INCOMPLETE)
			complete_enter(completion, enter);
		if (enter->call.flags & WEIR_CALL_DEEP_STACK)
			complete_stack(completion, enter);
		record = publish(completion);
		completion->truncated += is_truncated(record);
		keep_enter(thread, record);
	} else if (!thread->borrows) {
		thread->borrows = true;
		weir_buffer_append(&completion->borrowers, &thread->tid, sizeof(thread->tid));
		if (completion->borrowers.failed)
			return NULL;
	}
	return record;
}

static const struct weir_record *pass_exit(struct weir_completion *completion,
					   struct weir_known_thread *thread,
					   const struct weir_exit *exit)
{
	const struct weir_record *enter = WEIR_TAKE(thread->enter);

	/* Only after an enter that is in the copy can an exit have late pieces. */
	if (__builtin_expect(!exit->call.flags && enter != (void *)thread->copy.data, 1))
		return &exit->header;
	weir_builder_start(&completion->record, &exit->header, sizeof(*exit));
	weir_for_each_piece(piece, &exit->header) {
		if (!(piece->flags & WEIR_PIECE_LATE))
			weir_builder_add_piece(&completion->record, piece, 0);
	}
	if (enter && exit->call.flags & WEIR_CALL_INCOMPLETE)
		collect_held(completion, (const void *)enter, exit, 0);
	const struct weir_record *record = publish(completion);

	completion->truncated += is_truncated(record) && !is_truncated(enter);
	return record;
}

static void pass_exec(struct weir_completion *completion, struct weir_known_thread *thread,
		      const struct weir_exec *exec)
{
	struct weir_known_thread *old = weir_map_get(&completion->threads, exec->old_tid);

	if (!old || old == thread)
		return;
	thread->enter = NULL;
	keep_enter(thread, old->enter);
	forget_thread(completion, exec->old_tid);
}

const struct weir_record *weir_completion_pass(struct weir_completion *completion,
					       const struct weir_record *record)
{
	struct weir_known_thread *thread;

	switch (record->type) {
	case WEIR_RECORD_ENTER:
		thread = thread_of(completion, record);
		return thread ? pass_enter(completion, thread, (const void *)record) : NULL;
	case WEIR_RECORD_EXIT:
		thread = thread_of(completion, record);
		return thread ? pass_exit(completion, thread, (const void *)record) : NULL;
	case WEIR_RECORD_EXEC:
		thread = thread_of(completion, record);
		if (thread)
			pass_exec(completion, thread, (const void *)record);
		return thread ? record : NULL;
	case WEIR_RECORD_THREAD:
		return thread_of(completion, record) ? record : NULL;
	case WEIR_RECORD_THREAD_END:
	case WEIR_RECORD_DETACH:
		completion->is_of_stranger = !weir_completion_knows(completion, record->tid);
		forget_thread(completion, record->tid);
		return record;
	default:
		return record;
	}
}

void weir_completion_end_all(struct weir_completion *completion, struct weir_queue *queue,
			     uint32_t ended, int status)
{
	weir_map_for_each(slot, &completion->threads) {
		const struct weir_known_thread *thread = slot->value;
		bool has_ended = thread->tid == ended;
		struct weir_thread_end end = {
			{ .type = has_ended ? WEIR_RECORD_THREAD_END : WEIR_RECORD_DETACH,
			  .pid = thread->pid,
			  .tid = thread->tid },
			.status = status,
		};

		weir_queue_push_body(queue, &end.header,
				     has_ended ? sizeof(end) : sizeof(end.header));
	}
}
