/* The options of every command that captures. */
#include "base/units.h"
#include "cli/capturing.h"
#include "syscall/detail.h"

enum {
	LARGEST_PID = 1 << 30
};

static struct weir_error *set_pipeline(void *target, const struct option_row *row,
				       const char *value)
{
	struct capturing *capturing = target;

	return weir_pipeline_set(capturing->pipeline, row->data ?: row->name, value);
}

static struct weir_error *set_output(void *target, const struct option_row *row, const char *value)
{
	((struct capturing *)target)->output = value;
	return NULL;
}

static struct weir_error *set_json(void *target, const struct option_row *row, const char *value)
{
	((struct capturing *)target)->json = true;
	return NULL;
}

static struct weir_error *set_ledger(void *target, const struct option_row *row, const char *value)
{
	((struct capturing *)target)->show_ledger = true;
	return NULL;
}

struct weir_error *capturing_parse_pids(const char *text, struct weir_buffer *pids)
{
	WEIR_AUTO_FREE char *list = strdup(text);
	size_t before = pids->size;
	uint64_t id;

	for (char *rest = list, *word; (word = strsep(&rest, ", \t\n"));) {
		if (!*word)
			continue;
		WEIR_TRY(weir_parse_count(word, 1, LARGEST_PID, &id));
		weir_buffer_append(pids, &(pid_t){ (pid_t)id }, sizeof(pid_t));
	}
	if (!list || pids->failed)
		return weir_error_no_memory();
	return pids->size > before ? NULL : weir_error_create("'%s' names no process", text);
}

static struct weir_error *add_targets(void *target, const struct option_row *row, const char *value)
{
	return capturing_parse_pids(value, &((struct capturing *)target)->targets);
}

static struct weir_error *set_copy(void *target, const struct option_row *row, const char *value)
{
	struct capturing *capturing = target;

	capturing->keeping.copy_path = value;
	/* Now, so that a display which shows little does not have little captured. */
	weir_pipeline_detail(capturing->pipeline)->answers = true;
	return NULL;
}

static struct weir_error *set_max_size(void *target, const struct option_row *row,
				       const char *value)
{
	uint64_t *size = &((struct capturing *)target)->keeping.max_size;

	WEIR_TRY(weir_parse_size(value, size));
	return *size ? NULL : weir_error_create("a size of 0 would hold nothing");
}

/* clang-format off */
static const struct option_row rows[] = {
	{ 'p', "attach", "PID", "trace a running process; may be a list, and may be repeated", add_targets },
	{ 0, "children", NULL, "with -p: also its descendants, those that run already and later ones", set_pipeline },
	{ 0, "cgroup", "PATH", "trace every thread that is in this cgroup or below it", set_pipeline },
	{ 0, "unit", "NAME", "trace a systemd unit, across its restarts", set_pipeline },
	{ 0, "container", "NAME|ID", "trace a container of Docker, Podman, containerd or CRI-O", set_pipeline },
	{ 0, "all", NULL, "trace every process; never holds one, and counts what it drops", set_pipeline },
	{ 0, "duration", "TIME", "end the trace, but not the program, after this time", set_pipeline },
	{ 'o', "output", "FILE", "write there", set_output },
	{ 0, "record", "FILE", "also write a recording", set_copy },
	{ 0, "max-size", "SIZE", "end the trace, but not the program, when the output is this large", set_max_size },
	{ 'u', "user", "USER", "run the command as this user, or as UID:GID", set_pipeline },
	{ 'E', "env", "NAME[=VALUE]", "set a variable for the command, or remove it", set_pipeline },
	{ 0, "json", NULL, "write JSON Lines in place of text", set_json },
	{ 0, "ledger", NULL, "print the ledger even when nothing was lost", set_ledger },
	{ 0, "event", "EVENT", "add an event, such as 'call:malloc if arg0 > 1M'; see 'weir list'", set_pipeline },
	{ 0, "inside", "FUNC", "only while the thread is inside this function", set_pipeline },
	{ 0, "from", "EVENT", "only from this event, or the call of this function, on", set_pipeline },
	{ 0, "to", "EVENT", "and only up to this one; the two nest", set_pipeline },
	{ 0, "guard", "EVENT", "the last gate holds back only this event; may be repeated", set_pipeline },
	{ 0, "gate-scope", "thread|process", "whom the last gate opens for, or with none yet all gates", set_pipeline },
	{ 0, "fast-returns", NULL, "replace return addresses: breaks exceptions, coroutines and Go", set_pipeline },
	{ 0, "signal", "SIG", "send it to the thread at each hit of an added event", set_pipeline },
	{ 0, "limit", "N", "switch each added event off after N hits", set_pipeline },
	{ 0, "overflow", "block|drop", "at a full buffer: hold the thread, or drop and count", set_pipeline },
	{ 0, "max-park", "TIME", "hold a thread no longer than this, then drop and count", set_pipeline },
	{ 0, "buffer", "SIZE", "all rings together, such as 256K or 64M", set_pipeline },
	{ 0, "backend", "auto|bpf|ptrace", "how syscalls are captured", set_pipeline },
	{ 0, "debug", "bpf", "say why BPF does not load", set_pipeline },
	{ 0 },
};
/* clang-format on */

const struct option_group capturing_options = { "Target and capture", rows };
