/* The options of every command that captures. */
#include "base/units.h"
#include "cli/capturing.h"

struct weir_error *capturing_set(void *target, const struct option_row *row, const char *value)
{
	return weir_pipeline_set(((struct capturing *)target)->pipeline, row->name, value);
}

static struct weir_error *set_copy(void *target, const struct option_row *row, const char *value)
{
	struct capturing *capturing = target;

	capturing->keeping.copy_path = value;
	/* Now, so that a display which shows little does not have little captured. */
	capturing->pipeline->settings.detail.answers = true;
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
	{ 'p', "attach", "PID", "trace a running process; may be a list, and may be repeated", ADDS_PIDS(capturing, targets) },
	{ 0, "children", NULL, "with -p: also its descendants, those that run already and later ones", capturing_set },
	{ 0, "cgroup", "PATH", "trace every thread that is in this cgroup or below it", capturing_set },
	{ 0, "unit", "NAME", "trace a systemd unit, across its restarts", capturing_set },
	{ 0, "container", "NAME|ID", "trace a container of Docker, Podman, containerd or CRI-O", capturing_set },
	{ 0, "all", NULL, "trace every process; never holds one, and counts what it drops", capturing_set },
	{ 0, "duration", "TIME", "end the trace, but not the program, after this time", capturing_set },
	{ 'o', "output", "FILE", "write there", SETS_TEXT(capturing, output) },
	{ 0, "record", "FILE", "also write a recording", set_copy },
	{ 0, "max-size", "SIZE", "end the trace, but not the program, when the output is this large", set_max_size },
	{ 'u', "user", "USER", "run the command as this user, or as UID:GID", capturing_set },
	{ 'E', "env", "NAME[=VALUE]", "set a variable for the command, or remove it", capturing_set },
	{ 0, "json", NULL, "write JSON Lines in place of text", SETS_FLAG(capturing, json) },
	{ 0, "ledger", NULL, "print the ledger even when nothing was lost", SETS_FLAG(capturing, show_ledger) },
	{ 0, "event", "EVENT", "add an event, such as 'call:malloc if arg0 > 1M'; see 'weir list'", capturing_set },
	{ 0, "inside", "FUNC", "only while the thread is inside this function", capturing_set },
	{ 0, "from", "EVENT", "only from this event, or the call of this function, on", capturing_set },
	{ 0, "to", "EVENT", "and only up to this one; the two nest", capturing_set },
	{ 0, "guard", "EVENT", "the last gate holds back only this event; may be repeated", capturing_set },
	{ 0, "gate-scope", "thread|process", "whom the last gate opens for, or with none yet all gates", capturing_set },
	{ 0, "fast-returns", NULL, "replace return addresses: breaks exceptions, coroutines and Go", capturing_set },
	{ 0, "signal", "SIG", "send it to the thread at each hit of an added event", capturing_set },
	{ 0, "limit", "N", "switch each added event off after N hits", capturing_set },
	{ 0, "overflow", "block|drop", "at a full buffer: hold the thread, or drop and count", capturing_set },
	{ 0, "max-park", "TIME", "hold a thread no longer than this, then drop and count", capturing_set },
	{ 0, "buffer", "SIZE", "all rings together, such as 256K or 64M", capturing_set },
	{ 0, "backend", "auto|bpf|ptrace", "how syscalls are captured", capturing_set },
	{ 0, "debug", "bpf", "say why BPF does not load", capturing_set },
	{ 0 },
};
/* clang-format on */

const struct option_group capturing_options = { "Target and capture", rows };
