#include "base/proc.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/uio.h>

#include "base/file.h"

#define PIDS_LABEL "\nNSpid:"

const char *weir_proc_path(char *room, pid_t tid, const char *format, ...)
{
	int length = snprintf(room, WEIR_PROC_PATH_SIZE, "/proc/%d/", tid);
	va_list values;

	va_start(values, format);
	vsnprintf(room + length, WEIR_PROC_PATH_SIZE - length, format, values);
	va_end(values);
	return room;
}

bool weir_proc_read(pid_t tid, const char *name, struct weir_buffer *content)
{
	return weir_file_load(WEIR_PROC_PATH(tid, "%s", name), content);
}

bool weir_proc_read_fdinfo(pid_t tid, int fd, struct weir_buffer *content)
{
	return weir_file_load(WEIR_PROC_PATH(tid, "fdinfo/%d", fd), content);
}

uint64_t weir_proc_field(const char *text, const char *label, int base, size_t column)
{
	char *next = strstr(text, label);
	uint64_t value = 0;

	for (next = next ? next + strlen(label) : ""; column && (*next == '\t' || *next == ' ');
	     column--)
		value = strtoull(next, &next, base);
	return value;
}

size_t weir_proc_namespace_depth(const char *status)
{
	size_t depth = 0;

	for (const char *next = strstr(status, PIDS_LABEL); next && *++next && *next != '\n';)
		depth += *next == '\t';
	return depth;
}

pid_t weir_proc_pid_at(const char *status, size_t depth)
{
	return (pid_t)weir_proc_field(status, PIDS_LABEL, 10, depth);
}

void weir_proc_parse_ids(const char *text, struct weir_buffer *ids)
{
	for (char *end; *text; text = end + (*end != '\0')) {
		pid_t id = (pid_t)strtol(text, &end, 10);

		if (id > 0)
			weir_buffer_append(ids, &id, sizeof(id));
	}
}

int weir_proc_next_id(DIR *list)
{
	for (const struct dirent *entry; list && (entry = readdir(list));) {
		if (isdigit((unsigned char)entry->d_name[0]))
			return (int)strtol(entry->d_name, NULL, 10);
	}
	return -1;
}

ssize_t weir_proc_read_memory(pid_t tid, uint64_t address, void *bytes, size_t size)
{
	return process_vm_readv(tid, &(struct iovec){ bytes, size }, 1,
				&(struct iovec){ (void *)address, size }, 1, 0);
}
