/*
 * Reads a recording, and lists the files that could not be opened.
 *
 *   cc read-recording.c $(pkg-config --cflags --libs weir) -o read-recording
 *   weir record cat /etc/missing; ./read-recording trace.weir
 */
#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <weir.h>

static struct weir_tracer *tracer;

static long check(long result)
{
	if (result >= 0)
		return result;
	fprintf(stderr, "read-recording: %s\n", weir_tracer_error(tracer));
	weir_tracer_destroy(tracer);
	exit(EXIT_FAILURE);
}

static void print_if_failed_open(void)
{
	char name[64], error[64], path[PATH_MAX];
	int64_t pid;

	check(weir_tracer_get_string(tracer, "name", name, sizeof(name)));
	if (strcmp(name, "openat") != 0 ||
	    weir_tracer_get_string(tracer, "errno", error, sizeof(error)) < 0 ||
	    weir_tracer_get_string(tracer, "args.path", path, sizeof(path)) < 0)
		return;
	check(weir_tracer_get_integer(tracer, "pid", &pid));
	/* A field has the bytes that the program used, which could command a terminal. */
	for (char *each = path; *each; each++)
		*each = isprint((unsigned char)*each) ? *each : '?';
	printf("%" PRId64 " %s %s\n", pid, error, path);
}

int main(int count, char **words)
{
	char text[8192];

	tracer = weir_tracer_create();
	check(weir_tracer_open(tracer, count > 1 ? words[1] : "trace.weir"));
	while (check(weir_tracer_next(tracer, -1))) {
		const char *type = weir_tracer_type(tracer);

		if (strcmp(type, "syscall") == 0) {
			print_if_failed_open();
		} else if (strcmp(type, "notice") == 0 || strcmp(type, "lost") == 0) {
			check(weir_tracer_format(tracer, WEIR_FORM_TEXT, text, sizeof(text)));
			fputs(text, stderr);
		}
	}
	weir_tracer_destroy(tracer);
	return EXIT_SUCCESS;
}
