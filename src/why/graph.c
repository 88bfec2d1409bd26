/*
 * A thread leads to its wait, a wait to its holders, and a process to its threads. A node is free
 * if it can go on by itself, or if one that it leads to is free. What is left is stuck, and a
 * deadlock is a cycle among that.
 */
#include "why/graph.h"

#include <signal.h>

#include "base/clock.h"
#include "capture/process/proc.h"
#include "capture/process/socket.h"
#include "why/threads.h"

/* Long enough for what is on its way through the kernel to arrive. */
#define BETWEEN_LOOKS (50 * WEIR_MILLISECOND)

#define for_each_node(node, buffer) weir_for_each_item(struct weir_why_node *, node, buffer)

/* Tarjan's search for strongly connected components. */
struct search {
	struct weir_why *why;
	struct weir_buffer stack;
	size_t count;
};

static size_t count_of(const struct weir_buffer *nodes)
{
	return WEIR_BUFFER_COUNT(nodes, struct weir_why_node *);
}

static void list_nodes(struct weir_why *why, struct weir_buffer *nodes)
{
	weir_map_for_each(slot, &why->threads)
		weir_why_append(why, nodes, &((struct weir_why_thread *)slot->value)->node);
	weir_map_for_each(slot, &why->processes)
		weir_why_append(why, nodes, &((struct weir_why_process *)slot->value)->node);
	weir_for_each_item(struct weir_why_wait *, wait, &why->waits)
		weir_why_append(why, nodes, &(*wait)->node);
}

static void link_nodes(struct weir_why *why, struct weir_why_node *from, struct weir_why_node *to)
{
	weir_why_append(why, &from->next, to);
	weir_why_append(why, &to->previous, from);
}

static void link_holders(struct weir_why *why, const struct weir_why_thread *waiter)
{
	struct weir_why_wait *wait = waiter->wait;

	weir_for_each_item(const struct weir_why_holder, holder, &wait->holders) {
		struct weir_why_process *process = weir_map_get(&why->processes, holder->pid);
		struct weir_why_thread *thread = weir_map_get(&why->threads, holder->tid);

		if (holder->is_process && process)
			link_nodes(why, &wait->node, &process->node);
		else if (!holder->is_process && !holder->has_ended && thread)
			link_nodes(why, &wait->node, &thread->node);
		else
			wait->is_open = true;
	}
	/* Nobody is named, so this is part of no cycle. A signal handler may post a semaphore. */
	wait->is_within_process &= !weir_why_is_driven_by_signals(waiter->process);
	if (wait->is_within_process)
		weir_why_append(why, &waiter->process->node.previous, &wait->node);
}

static void link_all(struct weir_why *why)
{
	weir_why_for_each_thread(item, &why->examined) {
		if (!(*item)->wait->node.previous.size)
			link_holders(why, *item);
		link_nodes(why, &(*item)->node, &(*item)->wait->node);
	}
	weir_map_for_each(slot, &why->processes) {
		struct weir_why_process *process = slot->value;

		weir_why_for_each_thread(thread, &process->threads)
			link_nodes(why, &process->node, &(*thread)->node);
	}
}

static void find_stuck(struct weir_why *why, const struct weir_buffer *nodes)
{
	WEIR_AUTO_BUFFER struct weir_buffer freed = {};

	for_each_node(item, nodes) {
		struct weir_why_node *node = *item;
		const struct weir_why_thread *thread = node->thread;

		node->missing =
			node->next.size && !(thread && (thread->has_timeout || thread->has_moved));
		node->number = node->reaches_deadlock = 0;
	}
	weir_for_each_item(struct weir_why_wait *, item, &why->waits) {
		struct weir_why_wait *wait = *item;

		if (wait->is_open || wait->is_within_process)
			wait->node.missing = !wait->is_open;
		else if (wait->needs_all)
			wait->node.missing = count_of(&wait->node.next);
	}
	for_each_node(node, nodes) {
		if (!(*node)->missing)
			weir_why_append(why, &freed, *node);
	}
	for (size_t i = 0; i < count_of(&freed); i++) {
		for_each_node(waiter,
			      &WEIR_BUFFER_ITEMS(&freed, struct weir_why_node *)[i]->previous) {
			if ((*waiter)->missing && !--(*waiter)->missing)
				weir_why_append(why, &freed, *waiter);
		}
	}
}

/* Workers that read a pipe of their own process are idle while a thread there waits for work. */
static bool is_idle_process(struct weir_why_node *const *members, size_t count)
{
	const struct weir_why_process *process = NULL;
	bool has_process = false;

	for (size_t i = 0; i < count; i++) {
		const struct weir_why_thread *thread = members[i]->thread;

		if (thread && process && thread->process != process)
			return false;
		process = thread ? thread->process : process;
	}
	for (size_t i = 0; process && i < count; i++)
		has_process |= members[i] == &process->node;
	if (!has_process)
		return false;
	weir_why_for_each_thread(thread, &process->threads) {
		if ((*thread)->wait->is_within_process)
			return true;
	}
	return false;
}

/* A cycle that waits for another is only a victim of that one. */
static void close_component(struct search *search, size_t first)
{
	struct weir_why_node **members =
		WEIR_BUFFER_ITEMS(&search->stack, struct weir_why_node *) + first;
	size_t count = count_of(&search->stack) - first;
	bool is_victim = false;

	for (size_t i = 0; i < count; i++) {
		for_each_node(next, &members[i]->next)
			is_victim |= (*next)->reaches_deadlock;
	}
	bool is_deadlock = count > 1 && !is_victim && !is_idle_process(members, count);

	search->why->deadlocks += is_deadlock;
	for (size_t i = 0; i < count; i++) {
		members[i]->is_on_stack = false;
		members[i]->reaches_deadlock = is_victim || is_deadlock;
		if (is_deadlock && members[i]->thread)
			members[i]->thread->deadlock = search->why->deadlocks;
	}
	search->stack.size = first * sizeof(*members);
}

static void visit(struct search *search, struct weir_why_node *node)
{
	size_t position = count_of(&search->stack);

	node->number = node->lowest = ++search->count;
	node->is_on_stack = true;
	weir_why_append(search->why, &search->stack, node);
	for_each_node(item, &node->next) {
		struct weir_why_node *next = *item;

		if (next->missing && !next->number)
			visit(search, next);
		if (next->is_on_stack)
			node->lowest = WEIR_MIN(node->lowest, next->lowest);
	}
	if (node->lowest == node->number && !search->stack.failed)
		close_component(search, position);
}

static void find_deadlocks(struct weir_why *why, const struct weir_buffer *nodes)
{
	struct search search = { why };

	find_stuck(why, nodes);
	why->deadlocks = 0;
	weir_why_for_each_thread(thread, &why->examined)
		(*thread)->deadlock = 0;
	weir_why_for_each_thread(thread, &why->examined) {
		if ((*thread)->node.missing && !(*thread)->node.number)
			visit(&search, &(*thread)->node);
	}
	weir_buffer_release(&search.stack);
}

static bool may_time_out(const struct weir_why_thread *thread)
{
	/* An alarm is how a file lock gets a timeout. /proc does not show whether one is set. */
	if (thread->wait->kind == WEIR_WHY_FILE_LOCK)
		return thread->process->caught >> (SIGALRM - 1) & 1;
	/* Only a socket itself knows its timeouts, so it is borrowed, but not before it matters. */
	return thread->wait->kind == WEIR_WHY_SOCKET &&
	       weir_socket_may_time_out(thread->tid, thread->wait->fd, thread->wait->is_sending);
}

/* A thread that has not run between its two looks was blocked when each of the others was read. */
static void look_again(struct weir_why *why)
{
	const struct timespec delay = weir_timespec(BETWEEN_LOOKS);
	WEIR_AUTO_BUFFER struct weir_buffer tids = {};
	struct weir_why_look look;

	nanosleep(&delay, NULL);
	weir_why_for_each_thread(item, &why->examined) {
		struct weir_why_thread *thread = *item;

		if (!thread->node.missing)
			continue;
		thread->has_moved = !weir_why_look_at(thread->tid, &look) ||
				    look.switches != thread->look.switches ||
				    look.state != thread->look.state ||
				    look.number != thread->look.number ||
				    look.sp != thread->look.sp || look.ip != thread->look.ip ||
				    memcmp(look.args, thread->look.args, sizeof(look.args)) != 0;
		thread->has_timeout |= may_time_out(thread);
	}
	weir_map_for_each(slot, &why->processes) {
		struct weir_why_process *process = slot->value;

		if (process->node.missing && weir_proc_threads(process->pid, &tids) &&
		    WEIR_BUFFER_COUNT(&tids, pid_t) != process->listed)
			process->node.next.size = 0;
	}
}

/* A worker that waits for other things too watches a pipe of its parent only to see that end. */
static bool is_lifeline(const struct weir_why_thread *waiter, const struct weir_why_holder *holder)
{
	bool has_other_purpose = false;

	weir_for_each_item(struct weir_why_wait *, part, &waiter->wait->parts) {
		has_other_purpose |= !(*part)->holders.size;
		weir_for_each_item(const struct weir_why_holder, of_part, &(*part)->holders) {
			if (of_part->pid == holder->pid &&
			    ((*part)->kind != WEIR_WHY_PIPE || (*part)->is_sending))
				return false;
		}
	}
	return has_other_purpose && weir_proc_number(waiter->tid, "status", "PPid") == holder->pid;
}

/* Such a descriptor of an event loop, like its pipe to itself, says nothing of who waits for whom.
 */
static bool is_own_loop(const struct weir_why_thread *waiter, const struct weir_why_holder *holder)
{
	return waiter->wait->kind == WEIR_WHY_POLL &&
	       (holder->pid == waiter->process->pid || is_lifeline(waiter, holder));
}

static bool waits_for_another(const struct weir_why_thread *thread)
{
	weir_for_each_item(const struct weir_why_holder, holder, &thread->wait->holders) {
		if (!is_own_loop(thread, holder))
			return true;
	}
	return false;
}

static void mark_causes(struct weir_why *why)
{
	weir_why_for_each_thread(item, &why->examined) {
		const struct weir_why_thread *waiter = *item;

		weir_for_each_item(const struct weir_why_holder, holder, &waiter->wait->holders) {
			struct weir_why_process *process =
				weir_map_get(&why->processes, holder->pid);

			(*item)->is_cause |= holder->has_ended;
			if (process && holder->is_process && !is_own_loop(waiter, holder))
				process->is_awaited = true;
		}
	}
	weir_why_for_each_thread(item, &why->examined) {
		struct weir_why_thread *thread = *item;
		enum weir_why_kind kind = thread->wait->kind;
		/* One of those that lead to it is its process. */
		bool is_awaited =
			thread->process->is_awaited || count_of(&thread->node.previous) > 1;

		thread->is_cause |= !waits_for_another(thread) &&
				    !(why->deadlocks && thread->node.missing) &&
				    (is_awaited || kind == WEIR_WHY_DISK ||
				     kind == WEIR_WHY_STOPPED || kind == WEIR_WHY_THROTTLED);
	}
}

/* Numbers each thread after those that it waits for. */
static void number_from(struct weir_why_node *node, size_t *count)
{
	if (node->is_listed)
		return;
	node->is_listed = true;
	for_each_node(next, &node->next)
		number_from(*next, count);
	if (node->thread && !node->thread->deadlock)
		node->number = ++*count;
}

/* Deadlocks, each in the order of its cycle; then causes, their victims, and the rest. */
static size_t section_of(const struct weir_why_thread *thread)
{
	return thread->deadlock ?: SIZE_MAX - (thread->is_cause ? 2 : !!thread->wait->holders.size);
}

static int compare_threads(const void *left, const void *right)
{
	const struct weir_why_thread *const *one = left, *const *other = right;

	return WEIR_COMPARE(section_of(*one), section_of(*other))
		       ?: WEIR_COMPARE((*one)->node.number, (*other)->node.number);
}

void weir_why_solve(struct weir_why *why)
{
	WEIR_AUTO_BUFFER struct weir_buffer nodes = {};
	size_t count = 0;

	list_nodes(why, &nodes);
	link_all(why);
	if (why->failed)
		return;
	find_deadlocks(why, &nodes);
	if (why->deadlocks) {
		look_again(why);
		find_deadlocks(why, &nodes);
	}
	mark_causes(why);
	weir_why_for_each_thread(thread, &why->examined)
		number_from(&(*thread)->node, &count);
	weir_buffer_sort(&why->examined, sizeof(struct weir_why_thread *), compare_threads);
}

static void release_node(struct weir_why_node *node)
{
	weir_buffer_release(&node->next);
	weir_buffer_release(&node->previous);
}

void weir_why_release_graph(struct weir_why *why)
{
	WEIR_AUTO_BUFFER struct weir_buffer nodes = {};

	list_nodes(why, &nodes);
	for_each_node(node, &nodes)
		release_node(*node);
	release_node(&why->spare.node);
}
