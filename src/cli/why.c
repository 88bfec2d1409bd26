/* weir why: what each thread waits for, and who can end that wait. */
#include "why/why.h"

#include "base/file.h"
#include "base/stream.h"
#include "capture/process/family.h"
#include "capture/process/proc.h"
#include "capture/process/proc_mount.h"
#include "cli/commands.h"
#include "cli/message.h"
#include "cli/reading.h"
#include "scope/scope.h"

enum {
	EXIT_DEADLOCK = 3
};

struct question {
	struct weir_buffer pids;
	struct weir_scope scope;
	bool children, stacks, json;
};

static struct weir_error *set_scope(void *target, const struct option_row *row, const char *value)
{
	return weir_scope_set(&((struct question *)target)->scope, row->name, value ?: row->name);
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'p', "attach", "PID", "look at a process; may be a list, and may be repeated", ADDS_PIDS(question, pids) },
	{ 0, "children", NULL, "with -p: also its descendants", SETS_FLAG(question, children) },
	{ 0, "cgroup", "PATH", "look at every process in this cgroup or below it", set_scope },
	{ 0, "unit", "NAME", "look at a systemd unit", set_scope },
	{ 0, "container", "NAME|ID", "look at a container of Docker, Podman, containerd or CRI-O", set_scope },
	{ 0, "all", NULL, "look at every process", set_scope },
	{ 'k', "stack-traces", NULL, "show whole stacks, and all descriptors of a poll", SETS_FLAG(question, stacks) },
	{ 0, "json", NULL, "write JSON Lines in place of text", SETS_FLAG(question, json) },
	{ 0 },
};
/* clang-format on */

static const struct option_group why_options = { "Target and output", rows };

static struct weir_error *list_scope(struct question *question)
{
	if (question->pids.size || question->children)
		return weir_error_create(
			"give either a process or a cgroup, a unit, a container or --all, but not both");
	WEIR_TRY(weir_scope_resolve(&question->scope));
	weir_scope_list(&question->scope, &question->pids);
	if (question->pids.failed)
		return weir_error_no_memory();
	return question->pids.size
		       ? NULL
		       : weir_error_create("there is no process in %s", question->scope.name);
}

static struct weir_error *list_targets(struct question *question)
{
	size_t count = WEIR_BUFFER_COUNT(&question->pids, pid_t);

	if (question->scope.kind)
		return list_scope(question);
	if (!count)
		return weir_error_create(
			"say what hangs: -p PID, --cgroup, --unit, --container or --all");
	weir_for_each_item(const pid_t, pid, &question->pids) {
		if (weir_proc_state(*pid) != '?')
			continue;
		if (count == 1)
			return weir_error_create("there is no process %d", *pid);
		say("there is no process %d", *pid);
	}
	return question->children ? weir_family_add_descendants(&question->pids) : NULL;
}

static struct weir_error *answer(struct question *question, char **words,
				 struct weir_stream *stream, int *status)
{
	WEIR_CLEANUP(weir_why_destroy_at) struct weir_why *why = NULL;
	const char *notice;

	WEIR_TRY(options_parse(&why_command, (void *[]){ question }, &words));
	if (*words)
		return weir_error_create("'%s' is no option; name a running process with -p PID",
					 *words);
	fail(weir_proc_mount_own());
	WEIR_TRY(list_targets(question));
	/* Each program and library that is looked at stays open. */
	weir_file_raise_limit();
	WEIR_TRY(weir_why_look(&question->pids, &why));
	if (question->json)
		weir_why_write_json(why, &stream->buffer);
	else
		weir_why_write_text(why, question->stacks, &stream->buffer);
	WEIR_TRY(weir_stream_flush(stream));
	for (size_t i = 0; (notice = weir_why_notice(why, i)); i++)
		say("%s", notice);
	if (weir_why_has_deadlock(why))
		*status = EXIT_DEADLOCK;
	else if (!weir_why_has_seen_any(why))
		*status = EXIT_FAILURE;
	return NULL;
}

static int run_why(char **words)
{
	struct weir_stream stream = { .fd = STDOUT_FILENO, .name = "standard output" };
	struct question question = {};
	int status = EXIT_SUCCESS;
	struct weir_error *error = answer(&question, words, &stream, &status);

	weir_buffer_release(&stream.buffer);
	weir_buffer_release(&question.pids);
	weir_scope_release(&question.scope);
	return fail_after_output(error) ?: status;
}

const struct command why_command = {
	.name = "why",
	.usage = "[OPTION]... -p PID",
	.summary = "say why a program hangs: who waits for whom, down to a deadlock or a cause",
	.groups = { &why_options },
	.mixed_operands = true,
	.run = run_why,
};
