/* The processes, each under its parent. */
#include <sys/wait.h>

#include "analysis/analysis.h"
#include "base/interner.h"
#include "record/classify.h"
#include "syscall/common/generated/common.h"

/* Links are numbers of processes, from 1 in the order of their starts. 0 is the root above all. */
struct process {
	uint32_t pid, parent_pid;
	uint32_t parent, first_child, last_child, next_sibling;
	uint32_t depth;
	uint32_t command; /* in `texts`, or 0 */
	uint32_t comm;	  /* in `texts` */
	uint32_t signal;  /* in `texts`: the name of the one that killed it, or 0 */
	uint32_t sender;  /* in `texts`: who has sent it, or 0 */
	uint32_t killer;  /* the same with its pid */
	uint32_t sender_pid;
	uint32_t threads, live_threads;
	uint32_t status;
	bool forked;
	bool ended;
	bool is_critical;
	uint64_t start, end, cpu_time;
	uint64_t own_time; /* on the critical path, less that of its children there */
};

struct tree {
	struct weir_analysis analysis;
	struct weir_buffer processes;
	struct weir_buffer numbers; /* uint32_t, by the serial that the model has for a process */
	struct weir_interner texts;
};

static struct process *process_at(const struct tree *tree, uint32_t number)
{
	return &WEIR_BUFFER_ITEMS(&tree->processes, struct process)[number];
}

static uint32_t number_of(const struct tree *tree, uint32_t serial)
{
	return serial < WEIR_BUFFER_COUNT(&tree->numbers, uint32_t)
		       ? WEIR_BUFFER_ITEMS(&tree->numbers, uint32_t)[serial]
		       : 0;
}

static struct process *add_process(struct tree *tree, const struct weir_process_state *known,
				   uint64_t time)
{
	uint32_t *number = weir_buffer_item(&tree->numbers, known->serial, sizeof(*number));
	size_t next = WEIR_BUFFER_COUNT(&tree->processes, struct process) ?: 1;
	struct process *process = weir_buffer_item(&tree->processes, next, sizeof(*process));

	if (!number || !process)
		return NULL;
	*process = (struct process){ known->pid, known->parent_pid,
				     number_of(tree, known->parent_serial), .start = time };
	struct process *parent = process_at(tree, process->parent);

	*number = next;
	process->depth = process->parent ? parent->depth + 1 : 0;
	*(parent->last_child ? &process_at(tree, parent->last_child)->next_sibling
			     : &parent->first_child) = next;
	parent->last_child = next;
	return process;
}

static void note_killer(struct tree *tree, struct process *process,
			const struct weir_process *killer)
{
	char comm[sizeof(killer->comm) + 1] = {};
	char both[sizeof(comm) + sizeof(", pid -2147483648")];

	memcpy(comm, killer->comm, sizeof(killer->comm));
	snprintf(both, sizeof(both), "%s, pid %d", comm, killer->pid);
	process->sender = weir_interner_add_text(&tree->texts, comm);
	process->killer =
		killer->pid ? weir_interner_add_text(&tree->texts, both) : process->sender;
	process->sender_pid = killer->pid;
}

/* The leader may leave before the others. The last thread has the status of the process. */
static void note_end(struct tree *tree, struct process *process, const struct weir_thread_end *end)
{
	const char *name = weir_constant_name(&weir_signals, WTERMSIG(end->status));
	const struct weir_process *killer = weir_killer_of(&end->header);
	char unnamed[sizeof("SIG127")];

	snprintf(unnamed, sizeof(unnamed), "SIG%d", WTERMSIG(end->status));
	process->live_threads -= process->live_threads > 0;
	process->cpu_time += end->cpu_time;
	process->status = WEXITSTATUS(end->status);
	process->signal =
		WIFEXITED(end->status) ? 0 : weir_interner_add_text(&tree->texts, name ?: unnamed);
	if (killer)
		note_killer(tree, process, killer);
	process->ended = !process->live_threads;
	process->end = end->header.time;
}

static struct weir_error *take(struct weir_analysis *analysis, const struct weir_item *item)
{
	struct tree *tree = (struct tree *)analysis;
	const struct weir_thread *thread = item->thread;
	const struct weir_process_state *known = thread->process;

	/* A process that only woke a traced one, or was sampled under -a, is not of the tree. */
	if (!known || !thread->traced || item->type >= WEIR_ITEM_UNFINISHED)
		return NULL;
	uint32_t number = number_of(tree, known->serial);

	if (number && weir_record_is_call(item->record) && !item->renamed)
		return NULL;
	struct process *process =
		number ? process_at(tree, number) : add_process(tree, known, item->record->time);
	bool starts = !number || item->type == WEIR_RECORD_THREAD;

	if (!process)
		return weir_error_no_memory();
	process->threads += starts;
	process->live_threads = item->type == WEIR_RECORD_EXEC ? 1 : process->live_threads + starts;
	if (starts || item->type == WEIR_RECORD_EXEC) {
		process->forked = known->forked;
		process->command = known->command.size
					   ? weir_interner_add(&tree->texts, known->command.data,
							       known->command.size)
					   : 0;
	}
	if (!number || ((starts || item->renamed || item->type == WEIR_RECORD_EXEC) &&
			thread->pid == thread->tid))
		process->comm = weir_interner_add_text(&tree->texts, thread->comm);
	if (item->type == WEIR_RECORD_THREAD_END)
		note_end(tree, process, (const void *)item->record);
	return tree->texts.failed ? weir_error_no_memory() : NULL;
}

enum {
	TIME,
	DURATION,
	PID,
	PARENT_PID,
	DEPTH,
	OWN_COMMAND,
	COMM,
	COMMAND,
	THREADS,
	STATUS,
	SIGNAL,
	CPU_TIME,
	OWN_TIME,
	SENDER_PID,
	SENDER_COMM,
	KILLER,
	COLUMN_COUNT,
};

static const struct weir_column columns[COLUMN_COUNT] = {
	[TIME] = { "time", WEIR_COLUMN_DURATION, 3, "start", 9 },
	[DURATION] = { "duration", WEIR_COLUMN_DURATION, 4, "wall", 9 },
	[PID] = { "pid", WEIR_COLUMN_NUMBER, 1, "pid", 7 },
	[PARENT_PID] = { "parent_pid" },
	[DEPTH] = { "depth", WEIR_COLUMN_DEPTH, 7, "", .before = "  " },
	[OWN_COMMAND] = { NULL, WEIR_COLUMN_WORDS, 8, "command" },
	[COMM] = { "comm", WEIR_COLUMN_TEXT, 8, .before = "[", .after = "]" },
	[COMMAND] = { "command", WEIR_COLUMN_WORDS },
	[THREADS] = { "threads" },
	[STATUS] = { "status", WEIR_COLUMN_NUMBER, 2, "status", 10, .absent = "running" },
	[SIGNAL] = { "signal", WEIR_COLUMN_TEXT, 2, .width = 10 },
	[CPU_TIME] = { "cpu_time", WEIR_COLUMN_DURATION, 5, "cpu", 9, .absent = "-" },
	[OWN_TIME] = { "own_time", WEIR_COLUMN_DURATION, 6, "own", 9 },
	[SENDER_PID] = { "sender_pid" },
	[SENDER_COMM] = { "sender_comm", WEIR_COLUMN_TEXT },
	[KILLER] = { NULL, WEIR_COLUMN_TEXT, 9, .before = "  (killed by ", .after = ")" },
};

static void fill(const struct weir_table *table, size_t index, struct weir_cell *cells)
{
	const struct tree *tree = table->context;
	const struct process *process = process_at(tree, ((const uint32_t *)table->rows)[index]);

	cells[TIME] =
		weir_cell_number(weir_model_since_start(tree->analysis.model, process->start));
	cells[DURATION] = weir_cell_number(weir_time_between(process->start, process->end));
	if (process->is_critical)
		cells[OWN_TIME] = weir_cell_number(process->own_time);
	cells[PID] = weir_cell_number(process->pid);
	cells[PARENT_PID] = weir_cell_nonzero(process->parent_pid);
	cells[DEPTH] = weir_cell_number(process->depth);
	cells[COMM] = weir_cell_text(weir_interner_text(&tree->texts, process->comm));
	cells[THREADS] = weir_cell_number(process->threads);
	if (process->command) {
		size_t size;

		cells[COMMAND] =
			weir_cell_text(weir_interner_key(&tree->texts, process->command, &size));
		cells[COMMAND].size = size;
	}
	if (!process->forked)
		cells[OWN_COMMAND] = cells[COMMAND];
	if (!process->ended)
		return;
	if (process->signal)
		cells[SIGNAL] = weir_cell_text(weir_interner_text(&tree->texts, process->signal));
	else
		cells[STATUS] = weir_cell_number(process->status);
	if (process->sender) {
		cells[SENDER_PID] = weir_cell_number(process->sender_pid);
		cells[SENDER_COMM] =
			weir_cell_text(weir_interner_text(&tree->texts, process->sender));
		cells[KILLER] = weir_cell_text(weir_interner_text(&tree->texts, process->killer));
	}
	cells[CPU_TIME] = weir_cell_nonzero(process->cpu_time);
}

static int compare_ends(const void *left, const void *right)
{
	const struct process *first = *(void *const *)left, *second = *(void *const *)right;

	return WEIR_COMPARE(second->end, first->end) ?: WEIR_COMPARE(first->start, second->start);
}

/*
 * Goes back from the end of each process on the path: to the child that was the last to end, then
 * to the last one that ended before that child began, and so on. A parent has a lower number than
 * its children, so one pass does it.
 */
static struct weir_error *find_critical_path(struct tree *tree)
{
	WEIR_AUTO_BUFFER struct weir_buffer children = { 0 };

	weir_for_each_item(struct process, parent, &tree->processes) {
		uint64_t time = parent->end;

		if (!parent->is_critical && parent != process_at(tree, 0))
			continue;
		children.size = 0;
		for (uint32_t number = parent->first_child; number;) {
			const struct process *child = process_at(tree, number);

			weir_buffer_append(&children, &child, sizeof(void *));
			number = child->next_sibling;
		}
		weir_buffer_sort(&children, sizeof(void *), compare_ends);
		parent->own_time = weir_time_between(parent->start, parent->end);
		weir_for_each_item(struct process *, child, &children) {
			if ((*child)->end > time)
				continue;
			(*child)->is_critical = true;
			time = (*child)->start;
			parent->own_time -=
				WEIR_MIN(parent->own_time, weir_time_between(time, (*child)->end));
		}
	}
	return children.failed ? weir_error_no_memory() : NULL;
}

/* Depth first, without recursion: a chain of processes may have any length. */
static struct weir_error *report(struct weir_analysis *analysis, struct weir_table_writer *writer)
{
	const struct weir_analysis_options *options = analysis->options;
	bool path_only = options && options->critical_path;
	struct tree *tree = (struct tree *)analysis;
	WEIR_AUTO_BUFFER struct weir_buffer order = { 0 };
	struct weir_column shown[COLUMN_COUNT];

	memcpy(shown, columns, sizeof(shown));
	weir_for_each_item(struct process, process, &tree->processes)
		process->end = process->ended ? process->end : analysis->end;
	if (path_only)
		WEIR_TRY(find_critical_path(tree));
	else
		shown[OWN_TIME].title = NULL;
	for (uint32_t number = tree->processes.size ? process_at(tree, 0)->first_child : 0;
	     number;) {
		const struct process *process = process_at(tree, number);

		if (process->is_critical || !path_only)
			weir_buffer_append(&order, &number, sizeof(number));
		for (number = process->first_child ?: process->next_sibling;
		     !number && process->parent; number = process->next_sibling)
			process = process_at(tree, process->parent);
	}
	const struct weir_table table = {
		"process",
		shown,
		COLUMN_COUNT,
		fill,
		order.data,
		tree,
		WEIR_BUFFER_COUNT(&order, uint32_t),
	};
	return order.failed ? weir_error_no_memory() : writer->write(writer, &table);
}

static void release(struct weir_analysis *analysis)
{
	struct tree *tree = (struct tree *)analysis;

	weir_buffer_release(&tree->processes);
	weir_buffer_release(&tree->numbers);
	weir_interner_release(&tree->texts);
}

const struct weir_analysis_kind weir_tree_analysis = { sizeof(struct tree), take, report, release };
