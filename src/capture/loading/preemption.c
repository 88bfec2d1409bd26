#include "capture/loading/preemption.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/utsname.h>
#include <traceevent/event-parse.h>

#include "base/file.h"
#include "capture/loading/loader.h"
#include "event/counter.h"
#include "event/tracefs.h"

enum {
	LONGEST_LOG_LINE = 8192
};

/* As bpf/kernel.h names them. */
static const char spare_suffix[] = "_spare";

/* `text` starts with the name of a mode. */
static bool is_without_preemption(const char *text)
{
	return !strncmp(text, "none", strlen("none")) ||
	       !strncmp(text, "voluntary", strlen("voluntary"));
}

static bool was_asked_not_to_preempt(void)
{
	static const char option[] = "preempt=";
	WEIR_AUTO_BUFFER struct weir_buffer line = {};
	bool without = false;
	char *rest;

	weir_error_destroy(weir_file_read(AT_FDCWD, "/proc/cmdline", &line));
	for (char *word = line.size ? strtok_r(line.data, " \n", &rest) : NULL;
	     word && strcmp(word, "--") != 0; word = strtok_r(NULL, " \n", &rest)) {
		if (!strncmp(word, option, strlen(option)))
			without = is_without_preemption(word + strlen(option));
	}
	return without;
}

/*
 * Many kernels refuse that option, and say so only in their log. One who may not read the log has
 * no tracefs either, and so no better choice than to believe the option.
 */
static bool has_agreed_not_to_preempt(void)
{
	static const char heading[] = ";Dynamic Preempt: ";
	WEIR_AUTO_CLOSE int log = open("/dev/kmsg", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	char line[LONGEST_LOG_LINE + 1];
	ssize_t size;

	while (log >= 0 && (size = read(log, line, LONGEST_LOG_LINE)) > 0) {
		line[size] = '\0';
		const char *found = strstr(line, heading);

		if (found)
			return is_without_preemption(found + strlen(heading));
	}
	return log < 0;
}

/* The mode can be changed later, in debugfs. Then the ledger has the skips. */
bool weir_preemption_reaches_probes(void)
{
	struct utsname system;

	uname(&system);
	if (!weir_loader_kernel_is_from(7, 0) || !strstr(system.version, "PREEMPT"))
		return false;
	return !strstr(system.version, "PREEMPT_DYNAMIC") || !was_asked_not_to_preempt() ||
	       !has_agreed_not_to_preempt();
}

bool weir_preemption_is_real_time(void)
{
	struct utsname system;

	uname(&system);
	return strstr(system.version, "PREEMPT_RT");
}

static bool is_spare_of(const struct bpf_program *spare, const struct bpf_program *original)
{
	const char *name = bpf_program__name(spare);
	size_t length = strlen(bpf_program__name(original));

	return !strncmp(name, bpf_program__name(original), length) &&
	       !strncmp(name + length, spare_suffix, strlen(spare_suffix));
}

void weir_preemption_choose_spares(struct bpf_object *object, bool wanted)
{
	struct bpf_program *original;
	struct bpf_program *spare;

	bpf_object__for_each_program(original, object) {
		bpf_object__for_each_program(spare, object) {
			if (is_spare_of(spare, original))
				bpf_program__set_autoload(
					spare, wanted && bpf_program__autoload(original));
		}
	}
}

struct weir_error *weir_preemption_attach(const struct bpf_program *program, const char *tracepoint,
					  struct bpf_link **link)
{
	WEIR_CLEANUP(weir_tracefs_destroy_at) struct weir_tracefs *tracefs = NULL;
	WEIR_CLEANUP(weir_tracepoint_release) struct weir_tracepoint found = {};
	WEIR_AUTO_CLOSE int event = -1;

	if (!bpf_program__autoload(program))
		return NULL;
	struct weir_error *error = weir_tracefs_create(&tracefs);

	if (error)
		return weir_error_wrap(error, "on this kernel syscalls come from tracepoints");
	WEIR_TRY(weir_tracefs_find(tracefs, tracepoint, &found));
	const struct perf_event_attr attributes = {
		.type = PERF_TYPE_TRACEPOINT,
		.config = found.layout.event->id,
	};

	/* The program runs for every task, whichever the event is opened on. */
	WEIR_TRY(weir_counter_open(&attributes, tracepoint, 0, -1, &event));
	*link = bpf_program__attach_perf_event(program, event);
	if (!*link)
		return weir_error_from_errno(errno, "cannot attach to %s", tracepoint);
	event = -1; /* the link owns it */
	return NULL;
}

static uint64_t skips_of(const struct bpf_program *program)
{
	struct bpf_prog_info info = {};
	__u32 size = sizeof(info);

	bpf_obj_get_info_by_fd(bpf_program__fd(program), &info, &size);
	return info.recursion_misses;
}

uint64_t weir_preemption_count_skips(const struct bpf_object *object)
{
	struct bpf_program *program;
	struct bpf_program *spare;
	uint64_t skips = 0;

	bpf_object__for_each_program(program, object) {
		if (!bpf_program__autoload(program) ||
		    strstr(bpf_program__name(program), spare_suffix))
			continue;
		uint64_t fewest = skips_of(program);

		bpf_object__for_each_program(spare, object) {
			if (fewest && bpf_program__autoload(spare) && is_spare_of(spare, program))
				fewest = WEIR_MIN(fewest, skips_of(spare));
		}
		skips += fewest;
	}
	return skips;
}
