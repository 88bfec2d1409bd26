#include <ctype.h>
#include <sys/wait.h>

#include "base/interner.h"
#include "base/put.h"
#include "decode/command_line.h"
#include "output/answers/answer.h"
#include "output/json/value.h"
#include "record/builder.h"
#include "syscall/common/generated/common.h"

enum {
	TIME_WIDTH = 9,
	STATUS_WIDTH = 10,
	/* Deeper processes are not indented further, so that a line has a bound. */
	DEEPEST_INDENT = 40,
};

/* Links are numbers of processes, from 1 in the order of their starts. 0 is the root above all. */
struct process {
	uint32_t pid, parent_pid;
	uint32_t parent, first_child, last_child, next_sibling;
	uint32_t command; /* in `texts`, with a NUL after each word; or 0 */
	uint32_t comm;	  /* in `texts` */
	uint32_t threads, live_threads;
	uint32_t status;
	bool forked; /* it still runs its parent's program */
	bool ended;
	uint64_t start, end, cpu_time;
};

struct tree {
	struct weir_answer answer;
	struct weir_buffer processes;
	struct weir_map by_pid; /* the number of the latest process with this pid, as a uint32_t */
	struct weir_interner texts;
	struct weir_buffer words, scratch;
	/* From RUN, for when the first exec is not recorded. */
	uint32_t first_pid, first_command;
};

static struct process *process_at(const struct tree *tree, uint32_t number)
{
	return &WEIR_BUFFER_ITEMS(&tree->processes, struct process)[number];
}

static uint32_t number_of(const struct tree *tree, uint32_t pid)
{
	const uint32_t *number = weir_map_get(&tree->by_pid, pid);

	return number ? *number : 0;
}

static struct process *add_process(struct tree *tree, const struct weir_record *record,
				   uint32_t parent_pid)
{
	uint32_t parent_number = number_of(tree, parent_pid);
	uint32_t *number = weir_map_obtain(&tree->by_pid, record->pid, sizeof(*number));
	size_t next = WEIR_BUFFER_COUNT(&tree->processes, struct process) ?: 1;
	struct process *process = weir_answer_item(&tree->processes, next, sizeof(*process));

	if (!number || !process)
		return NULL;
	struct process *parent = process_at(tree, parent_number);
	*number = next;
	*process = (struct process){
		.pid = record->pid,
		.parent_pid = parent_pid,
		.parent = parent_number,
		.command = record->pid == tree->first_pid ? tree->first_command : parent->command,
		.forked = parent_pid,
		.start = record->time,
	};
	*(parent->last_child ? &process_at(tree, parent->last_child)->next_sibling
			     : &parent->first_child) = next;
	parent->last_child = next;
	return process;
}

/* 0 for a record without a command line. */
static uint32_t command_of(struct tree *tree, const struct weir_record *record)
{
	tree->words.size = 0;
	weir_for_each_piece(piece, record) {
		if (piece->kind != WEIR_PIECE_TEXT || piece->key != WEIR_TEXT_ARGUMENT)
			continue;
		weir_buffer_append(&tree->words, weir_piece_data(piece),
				   strnlen(weir_piece_data(piece), piece->size));
		weir_buffer_append_char(&tree->words, '\0');
	}
	return tree->words.size
		       ? weir_interner_add(&tree->texts, tree->words.data, tree->words.size)
		       : 0;
}

static void note_exec(struct tree *tree, struct process *process, const struct weir_record *record,
		      const struct weir_thread *thread)
{
	weir_builder_copy(&tree->scratch, record);
	if (thread->in_call)
		weir_command_line_add(weir_thread_call(thread), &tree->scratch);
	record = weir_builder_record(&tree->scratch);
	uint32_t command = record ? command_of(tree, record) : 0;

	process->command = command;
	if (process->pid == tree->first_pid) {
		process->command = command ?: tree->first_command;
		tree->first_pid = 0;
	}
	process->forked = false;
	process->live_threads = 1;
}

/* The leader may leave before the others. The last thread has the status of the process. */
static void note_end(struct process *process, const struct weir_thread_end *end)
{
	process->live_threads -= process->live_threads > 0;
	process->cpu_time += end->cpu_time;
	process->status = end->status;
	process->ended = !process->live_threads;
	process->end = end->header.time;
}

static struct weir_error *note(struct weir_answer *answer, const struct weir_record *record,
			       const struct weir_thread *thread)
{
	struct tree *tree = (struct tree *)answer;
	bool starts = record->type == WEIR_RECORD_THREAD, leads = record->pid == record->tid;

	if (record->type == WEIR_RECORD_RUN &&
	    !(((const struct weir_run *)record)->flags & WEIR_RUN_ATTACHED)) {
		tree->first_pid = record->pid;
		tree->first_command = command_of(tree, record);
	}
	if (!thread || record->type == WEIR_RECORD_RUN || record->type == WEIR_RECORD_MAPPING)
		return NULL;

	uint32_t number = number_of(tree, record->pid);
	/* A process that only woke a traced one, or was sampled under -a, is not of the tree. */
	if (!number && record->type == WEIR_RECORD_HIT)
		return NULL;
	uint32_t parent_pid = starts ? ((const struct weir_thread_start *)record)->parent_pid : 0;
	bool is_new =
		!number || (starts && leads && (parent_pid || process_at(tree, number)->ended));
	struct process *process =
		is_new ? add_process(tree, record, parent_pid == record->pid ? 0 : parent_pid)
		       : process_at(tree, number);
	if (!process)
		return weir_error_no_memory();
	if (starts || is_new) {
		process->threads++;
		process->live_threads++;
	}
	if (starts)
		process->command = command_of(tree, record) ?: process->command;
	if (is_new || (leads && weir_record_find(record, WEIR_PIECE_COMM, 0)))
		process->comm = weir_interner_add_text(&tree->texts, thread->comm);
	if (record->type == WEIR_RECORD_EXEC)
		note_exec(tree, process, record, thread);
	if (record->type == WEIR_RECORD_THREAD_END)
		note_end(process, (const void *)record);
	return tree->texts.failed || tree->words.failed ? weir_error_no_memory() : NULL;
}

static uint64_t wall_time(const struct tree *tree, const struct process *process)
{
	return weir_time_between(process->start, process->ended ? process->end : tree->answer.end);
}

static bool needs_quotes(const char *word)
{
	for (const char *next = word; *next; next++) {
		if (!isalnum((unsigned char)*next) && !strchr("%+,-./:=@_", *next))
			return true;
	}
	return !*word;
}

static void print_word(struct weir_answer *answer, const char *word)
{
	const char *quote = needs_quotes(word) ? "\"" : "";

	if (answer->json) {
		weir_json_string(answer->out, word, strlen(word));
		return;
	}
	weir_buffer_append_text(answer->out, quote);
	weir_answer_put_text(answer, word, 0);
	weir_buffer_append_text(answer->out, quote);
}

static void print_command(struct tree *tree, uint32_t command, char separator)
{
	size_t size;
	const char *words = weir_interner_key(&tree->texts, command, &size);

	for (size_t offset = 0; offset < size; offset += strlen(words + offset) + 1) {
		if (offset)
			weir_buffer_append_char(tree->answer.out, separator);
		print_word(&tree->answer, words + offset);
	}
}

static void print_status(const struct process *process, char *text, size_t size)
{
	const char *signal = weir_constant_name(&weir_signals, WTERMSIG(process->status));

	if (!process->ended)
		snprintf(text, size, "running");
	else if (WIFEXITED(process->status))
		snprintf(text, size, "%d", WEXITSTATUS(process->status));
	else if (signal)
		snprintf(text, size, "%s", signal);
	else
		snprintf(text, size, "SIG%d", WTERMSIG(process->status));
}

static void print_row(struct tree *tree, const struct process *process, size_t depth)
{
	struct weir_answer *answer = &tree->answer;
	char status[WEIR_NUMBER_ROOM];

	print_status(process, status, sizeof(status));
	weir_buffer_printf(answer->out, "%7u%*s", process->pid, STATUS_WIDTH, status);
	weir_answer_put_time(answer, wall_time(tree, process), TIME_WIDTH);
	if (process->ended && process->cpu_time)
		weir_answer_put_time(answer, process->cpu_time, TIME_WIDTH);
	else
		weir_buffer_printf(answer->out, "%*s", TIME_WIDTH, "-");
	weir_put_spaces(answer->out, 2 + 2 * WEIR_MIN(depth, DEEPEST_INDENT));
	if (process->command && !process->forked) {
		print_command(tree, process->command, ' ');
		return;
	}
	weir_buffer_append_char(answer->out, '[');
	weir_answer_put_text(answer, weir_interner_text(&tree->texts, process->comm), 0);
	weir_buffer_append_char(answer->out, ']');
}

static void print_object(struct tree *tree, const struct process *process, size_t depth)
{
	struct weir_answer *answer = &tree->answer;
	char status[WEIR_NUMBER_ROOM];

	weir_buffer_append_text(answer->out, "{\"type\":\"process\"");
	weir_answer_add_number(answer, "time", weir_time_between(answer->start, process->start));
	weir_answer_add_number(answer, "duration", wall_time(tree, process));
	weir_answer_add_number(answer, "pid", process->pid);
	if (process->parent_pid)
		weir_answer_add_number(answer, "parent_pid", process->parent_pid);
	weir_answer_add_number(answer, "depth", depth);
	weir_json_add_text(answer->out, "comm", weir_interner_text(&tree->texts, process->comm));
	if (process->command) {
		weir_buffer_append_text(answer->out, ",\"command\":[");
		print_command(tree, process->command, ',');
		weir_buffer_append_char(answer->out, ']');
	}
	weir_answer_add_number(answer, "threads", process->threads);
	if (!process->ended)
		return;
	print_status(process, status, sizeof(status));
	if (WIFEXITED(process->status))
		weir_answer_add_number(answer, "status", WEXITSTATUS(process->status));
	else
		weir_json_add_text(answer->out, "signal", status);
	if (process->cpu_time)
		weir_answer_add_number(answer, "cpu_time", process->cpu_time);
}

/* Depth first, without recursion: a chain of processes may have any length. */
static struct weir_error *print(struct weir_answer *answer)
{
	struct tree *tree = (struct tree *)answer;
	uint32_t number = tree->processes.size ? process_at(tree, 0)->first_child : 0;

	if (!answer->json)
		weir_buffer_append_text(answer->out,
					"    pid    status     wall      cpu  command\n");
	for (size_t depth = 0; number;) {
		const struct process *process = process_at(tree, number);

		(answer->json ? print_object : print_row)(tree, process, depth);
		WEIR_TRY(weir_answer_end_line(answer));
		depth += process->first_child != 0;
		for (number = process->first_child ?: process->next_sibling;
		     !number && process->parent; depth--) {
			process = process_at(tree, process->parent);
			number = process->next_sibling;
		}
	}
	return NULL;
}

static void release(struct weir_answer *answer)
{
	struct tree *tree = (struct tree *)answer;

	weir_buffer_release(&tree->processes);
	weir_map_release(&tree->by_pid, free);
	weir_interner_release(&tree->texts);
	weir_buffer_release(&tree->words);
	weir_buffer_release(&tree->scratch);
}

struct weir_error *weir_tree_sink_create(struct weir_stream *stream, bool json,
					 struct weir_sink **sink)
{
	static const struct weir_answer_kind kind = { sizeof(struct tree), note, print, release };

	return weir_answer_create(&kind, stream, json, sink);
}
