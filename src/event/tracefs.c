#include "event/tracefs.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <sys/mount.h>
#include <sys/vfs.h>

#include "base/file.h"
#include "base/suggest.h"

struct weir_tracefs {
	int root;
	struct weir_buffer listing;
	struct weir_buffer names; /* char *, into `listing` */
};

static int open_root(void)
{
	static const char usual_place[] = "/sys/kernel/tracing";
	struct statfs filesystem;

	if (statfs(usual_place, &filesystem) == 0 && filesystem.f_type == TRACEFS_MAGIC)
		return open(usual_place, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	WEIR_AUTO_CLOSE int context = fsopen("tracefs", FSOPEN_CLOEXEC);
	if (context < 0 || fsconfig(context, FSCONFIG_CMD_CREATE, NULL, NULL, 0) < 0)
		return -1;
	return fsmount(context, FSMOUNT_CLOEXEC, 0);
}

struct weir_error *weir_tracefs_create(struct weir_tracefs **tracefs)
{
	int root = open_root();

	if (root < 0 && (errno == EPERM || errno == EACCES))
		return weir_error_from_errno(errno, "tracepoints and function calls need root "
						    "(CAP_SYS_ADMIN): cannot open tracefs");
	if (root < 0)
		return weir_error_from_errno(errno, "cannot open tracefs");
	*tracefs = calloc(1, sizeof(**tracefs));
	if (!*tracefs) {
		close(root);
		return weir_error_no_memory();
	}
	(*tracefs)->root = root;
	return NULL;
}

void weir_tracefs_destroy(struct weir_tracefs *tracefs)
{
	if (!tracefs)
		return;
	close(tracefs->root);
	weir_buffer_release(&tracefs->listing);
	weir_buffer_release(&tracefs->names);
	free(tracefs);
}

int weir_tracefs_fd(const struct weir_tracefs *tracefs)
{
	return tracefs->root;
}

struct weir_error *weir_tracefs_names(struct weir_tracefs *tracefs, char *const **names)
{
	if (!tracefs->names.size) {
		char *rest = NULL;
		char *name = NULL;

		WEIR_TRY(weir_file_read(tracefs->root, "available_events", &tracefs->listing));
		do {
			name = strtok_r(name ? NULL : tracefs->listing.data, "\n", &rest);
			weir_buffer_append(&tracefs->names, &name, sizeof(name));
		} while (name);
	}
	*names = WEIR_BUFFER_ITEMS(&tracefs->names, char *);
	return tracefs->names.failed ? weir_error_no_memory() : NULL;
}

static struct weir_error *unknown_tracepoint(struct weir_tracefs *tracefs, const char *name)
{
	struct weir_suggestion suggestion = { name };
	char *const *names;

	WEIR_TRY(weir_tracefs_names(tracefs, &names));
	for (; *names; names++)
		weir_suggestion_offer(&suggestion, *names);
	return weir_suggestion_error(&suggestion, "unknown event", "'weir list' shows them all");
}

/* Newer kernels add copies of a syscall's strings to these events, but not for a BPF program. */
static void drop_dynamic_fields(char *format)
{
	for (char *line; (line = strstr(format, "\n\tfield:__data_loc "));) {
		const char *next = strchrnul(line + 1, '\n');

		memmove(line, next, strlen(next) + 1);
	}
}

/* weir's own programs fill in these events. */
static bool is_wakeup_or_switch(const char *name)
{
	return !strcmp(name, "sched:sched_switch") || !strcmp(name, "sched:sched_waking") ||
	       !strcmp(name, "sched:sched_wakeup");
}

/* PREEMPT_RT before Linux 6.12 has one more common field. Lays the others out as without it. */
static void drop_lazy_count(char *format)
{
	char *line = strstr(format, "\n\tfield:unsigned char common_preempt_lazy_count;");
	unsigned long offset = 0;

	if (!line)
		return;
	const char *next = strchrnul(line + 1, '\n');

	memmove(line, next, strlen(next) + 1);
	for (char *number = format, *end; (number = strstr(number, "\toffset:"));) {
		bool is_array = number[-2] == ']';

		number += strlen("\toffset:");
		unsigned long before = strtoul(number, &end, 10);
		unsigned long size = strtoul(end + strspn(end, ";\tsize:"), NULL, 10);
		char digits[sizeof("18446744073709551615")];

		if (!is_array && size)
			offset = (offset + size - 1) / size * size;
		int length = snprintf(digits, sizeof(digits), "%lu", WEIR_MIN(offset, before));

		memcpy(number, digits, length);
		memmove(number + length, end, strlen(end) + 1);
		offset += size;
	}
}

struct weir_error *weir_tracefs_find(struct weir_tracefs *tracefs, const char *name,
				     struct weir_tracepoint *tracepoint)
{
	WEIR_AUTO_BUFFER struct weir_buffer format = { 0 };
	const char *colon = strchr(name, ':');
	char path[PATH_MAX];

	if (!colon || strpbrk(name, "/."))
		return unknown_tracepoint(tracefs, name);
	snprintf(path, sizeof(path), "events/%.*s/%s/format", (int)(colon - name), name, colon + 1);
	if (faccessat(tracefs->root, path, F_OK, 0) < 0 && errno != EACCES)
		return unknown_tracepoint(tracefs, name);
	WEIR_TRY(weir_file_read(tracefs->root, path, &format));
	tracepoint->format = WEIR_TAKE(format.data);
	if (!strncmp(name, "syscalls:", strlen("syscalls:")))
		drop_dynamic_fields(tracepoint->format);
	if (is_wakeup_or_switch(name))
		drop_lazy_count(tracepoint->format);
	struct weir_error *error = weir_layout_parse(tracepoint->format, &tracepoint->layout);

	return error ? weir_error_wrap(error, "cannot use %s", name) : NULL;
}

void weir_tracepoint_release(struct weir_tracepoint *tracepoint)
{
	weir_layout_release(&tracepoint->layout);
	free(tracepoint->format);
}
