#include "capture/counting.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "capture/opening.h"
#include "capture/process/command.h"
#include "capture/process/proc.h"
#include "event/counter.h"
#include "record/builder.h"

struct counter {
	int fd;
	const struct weir_spec *spec;
};

/* What read() gives. With more events than the hardware has counters, they take turns. */
struct reading {
	uint64_t count;
	uint64_t time_enabled;
	uint64_t time_running;
};

struct weir_counting {
	struct weir_event_set *set;
	struct weir_sink *sink;
	struct weir_buffer counters;
	struct weir_buffer record;
	pid_t command;
	int start_fd; /* the command waits for a byte from here, and answers if its exec fails */
};

bool weir_counting_suffices(const struct weir_event_set *set)
{
	weir_for_each_spec(spec, set) {
		if (spec->condition_start || !weir_spec_traits(spec)->is_perf_event)
			return false;
	}
	return !set->gate_count && !set->signal && !set->limit;
}

static struct weir_error *fork_command(struct weir_counting *counting,
				       const struct weir_command *command)
{
	int ends[2];
	char go;

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
		return weir_error_from_errno(errno, "cannot start %s", command->path);
	WEIR_AUTO_CLOSE int other_end = ends[1];

	counting->start_fd = ends[0];
	counting->command = fork();
	/* If SIGCHLD came ignored, the command keeps that, but its status must not vanish. */
	if (counting->command)
		signal(SIGCHLD, SIG_DFL);
	if (counting->command)
		return counting->command < 0
			       ? weir_error_from_errno(errno, "cannot start %s", command->path)
			       : NULL;
	close(counting->start_fd);
	int failure =
		read(other_end, &go, sizeof(go)) == sizeof(go) ? weir_command_exec(command) : 0;

	send(other_end, &failure, sizeof(failure), MSG_NOSIGNAL);
	_exit(EXIT_FAILURE);
}

static struct weir_error *release_command(struct weir_counting *counting, const char *name)
{
	int failure = 0;

	send(counting->start_fd, "", 1, MSG_NOSIGNAL);
	if (TEMP_FAILURE_RETRY(read(counting->start_fd, &failure, sizeof(failure))) > 0)
		return weir_error_from_errno(failure, "cannot run '%s'", name);
	weir_cleanup_close(&counting->start_fd);
	return NULL;
}

static struct weir_error *open_counter(struct weir_counting *counting, const struct weir_spec *spec,
				       pid_t tid, int cpu)
{
	struct perf_event_attr attributes = spec->attributes;
	struct counter counter = { .spec = spec };

	attributes.freq = false;
	attributes.sample_period = 0;
	attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
	attributes.inherit = cpu < 0;
	attributes.disabled = attributes.enable_on_exec = tid == counting->command;
	if (!weir_buffer_reserve(&counting->counters, sizeof(counter)))
		return weir_error_no_memory();
	WEIR_TRY(weir_counter_open_if_there(&attributes, spec->name, tid, cpu, &counter.fd));
	if (counter.fd >= 0)
		weir_buffer_append(&counting->counters, &counter, sizeof(counter));
	return NULL;
}

static struct weir_error *open_on_thread(struct weir_counting *counting, pid_t tid, int cpu)
{
	weir_for_each_spec(spec, counting->set)
		WEIR_TRY(open_counter(counting, spec, tid, cpu));
	return NULL;
}

static struct weir_error *open_on_process(struct weir_counting *counting, pid_t pid)
{
	WEIR_AUTO_BUFFER struct weir_buffer threads = { 0 };

	if (!weir_proc_threads(pid, &threads))
		return weir_error_no_memory();
	if (!threads.size)
		return weir_error_create("cannot attach to %d: there is no such process", pid);
	weir_for_each_item(pid_t, tid, &threads)
		WEIR_TRY(open_on_thread(counting, *tid, -1));
	return NULL;
}

static struct weir_error *open_counters(struct weir_counting *counting,
					const struct weir_target *target)
{
	if (counting->set->everywhere) {
		for (int cpu = 0; cpu < sysconf(_SC_NPROCESSORS_CONF); cpu++)
			WEIR_TRY(open_on_thread(counting, -1, cpu));
		return NULL;
	}
	for (size_t index = 0; index < target->id_count; index++)
		WEIR_TRY(open_on_process(counting, target->ids[index]));
	return counting->command ? open_on_thread(counting, counting->command, -1) : NULL;
}

static struct weir_error *write_record(struct weir_counting *counting)
{
	const struct weir_record *record = weir_builder_record(&counting->record);

	return record ? counting->sink->write(counting->sink, record) : weir_error_no_memory();
}

static struct weir_error *open_stream(struct weir_counting *counting,
				      const struct weir_capture_config *config,
				      const struct weir_target *target)
{
	weir_opening_build_run(&counting->record, config, WEIR_CALLS_FROM_NOWHERE, target);
	if (!counting->record.failed)
		weir_builder_record(&counting->record)->pid =
			target->id_count ? target->ids[0] : counting->command;
	WEIR_TRY(write_record(counting));
	weir_for_each_spec(spec, counting->set) {
		weir_spec_describe(spec, true, &counting->record);
		WEIR_TRY(write_record(counting));
	}
	return NULL;
}

struct weir_error *weir_counting_create(struct weir_event_set *set,
					const struct weir_capture_config *config,
					const struct weir_target *target, struct weir_sink *sink,
					struct weir_counting **counting)
{
	WEIR_CLEANUP(weir_counting_destroy_at) struct weir_counting *made = malloc(sizeof(*made));
	WEIR_CLEANUP(weir_command_release) struct weir_command command = { 0 };

	if (!made)
		return weir_error_no_memory();
	*made = (struct weir_counting){ .set = set, .sink = sink, .start_fd = -1 };
	WEIR_TRY(weir_event_set_resolve(set, &(struct weir_event_target){ 0 }));
	if (target->command) {
		WEIR_TRY(weir_command_prepare(&command, target->command, config->environment,
					      config->user));
		WEIR_TRY(fork_command(made, &command));
	}
	WEIR_TRY(open_counters(made, target));
	WEIR_TRY(open_stream(made, config, target));
	if (target->command)
		WEIR_TRY(release_command(made, target->command[0]));
	*counting = WEIR_TAKE(made);
	return NULL;
}

void weir_counting_destroy(struct weir_counting *counting)
{
	if (!counting)
		return;
	bool never_ran = counting->start_fd >= 0 && counting->command > 0;

	weir_cleanup_close(&counting->start_fd);
	if (never_ran)
		waitpid(counting->command, NULL, 0);
	weir_for_each_item(struct counter, counter, &counting->counters)
		close(counter->fd);
	weir_buffer_release(&counting->counters);
	weir_buffer_release(&counting->record);
	free(counting);
}

pid_t weir_counting_command(const struct weir_counting *counting)
{
	return counting->command;
}

static struct reading read_event(const struct weir_counting *counting, const struct weir_spec *spec)
{
	struct reading sum = { 0 };
	struct reading each;

	weir_for_each_item(struct counter, counter, &counting->counters) {
		if (counter->spec != spec || read(counter->fd, &each, sizeof(each)) != sizeof(each))
			continue;
		if (each.time_running && each.time_running < each.time_enabled)
			each.count = (uint64_t)((double)each.count * (double)each.time_enabled /
						(double)each.time_running);
		sum.count += each.count;
		sum.time_enabled += each.time_enabled;
		sum.time_running += each.time_running;
	}
	return sum;
}

static struct weir_error *note_estimate(struct weir_counting *counting,
					const struct weir_spec *spec, struct reading reading)
{
	counting->record.size = 0;
	weir_notice_append(&counting->record, weir_now(),
			   "%s had a counter for %.0f%% of the time, so its count is an estimate",
			   spec->name,
			   100.0 * (double)reading.time_running / (double)reading.time_enabled);
	return counting->record.size ? write_record(counting) : weir_error_no_memory();
}

void weir_counting_add_rows(const struct weir_counting *counting, struct weir_buffer *ledger)
{
	weir_for_each_spec(spec, counting->set) {
		uint64_t count = read_event(counting, spec).count;
		const struct weir_ledger_row row = { count, count,
						     .guarantee = WEIR_GUARANTEE_COUNTED };

		weir_builder_add(ledger, WEIR_PIECE_LEDGER_ROW, spec->number, &row, sizeof(row));
	}
}

struct weir_error *weir_counting_finish(struct weir_counting *counting)
{
	const struct weir_ledger ledger = { WEIR_RECORD_HEADER(WEIR_RECORD_LEDGER, ledger,
							       weir_now()) };
	WEIR_AUTO_BUFFER struct weir_buffer rows = { 0 };

	weir_builder_start(&rows, &ledger.header, sizeof(ledger));
	weir_counting_add_rows(counting, &rows);
	weir_for_each_spec(spec, counting->set) {
		struct reading reading = read_event(counting, spec);

		if (reading.time_running < reading.time_enabled)
			WEIR_TRY(note_estimate(counting, spec, reading));
	}
	if (rows.failed)
		return weir_error_no_memory();
	return counting->sink->write(counting->sink, weir_builder_record(&rows))
		       ?: counting->sink->finish(counting->sink);
}
