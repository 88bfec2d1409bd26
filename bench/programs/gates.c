/* Prints the nanoseconds that it takes to switch an event on and off again. */
#include <err.h>
#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
#include <weir.h>

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

static double time_gate(const char *event, long pairs)
{
	struct weir_tracer *tracer = weir_tracer_create();
	int gate = weir_tracer_add_manual_gate(tracer, 0);

	if (gate < 0 || weir_tracer_add_event(tracer, event) < 0 ||
	    weir_tracer_attach(tracer, 0) < 0)
		errx(EXIT_FAILURE, "%s", weir_tracer_error(tracer));
	double start = now();

	for (long pair = 0; pair < pairs; pair++) {
		if (weir_tracer_raise(tracer, gate) || weir_tracer_lower(tracer, gate))
			errx(EXIT_FAILURE, "%s", weir_tracer_error(tracer));
	}
	double time = now() - start;

	weir_tracer_destroy(tracer);
	return time;
}

static double time_ioctl(const char *event, long pairs)
{
	int is_clock = strcmp(event, "cpu-clock") == 0;
	struct perf_event_attr attributes = {
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof(attributes),
		.config = is_clock ? PERF_COUNT_SW_CPU_CLOCK : PERF_COUNT_SW_PAGE_FAULTS,
		.sample_period = is_clock ? 1000000 : 1,
		.disabled = 1,
	};
	int fd = (int)syscall(SYS_perf_event_open, &attributes, 0, -1, -1, 0);
	double start = now();

	for (long pair = 0; pair < pairs; pair++) {
		if (ioctl(fd, PERF_EVENT_IOC_ENABLE, 0) || ioctl(fd, PERF_EVENT_IOC_DISABLE, 0))
			err(EXIT_FAILURE, "cannot switch %s", event);
	}
	return now() - start;
}

int main(int count, char **words)
{
	if (count != 4)
		errx(EXIT_FAILURE, "usage: gates gate|ioctl cpu-clock|page-faults PAIRS");
	long pairs = strtol(words[3], NULL, 0);

	printf("%f\n", (strcmp(words[1], "gate") == 0 ? time_gate : time_ioctl)(words[2], pairs) /
			       (double)pairs);
	return 0;
}
