#include "capture/loading/seeding.h"

#include <fcntl.h>

#include "base/clock.h"
#include "capture/loading/kernel.h"
#include "capture/process/pids.h"
#include "capture/process/proc.h"
#include "capture/process/x86.h"
#include "capture/stream/queue.h"
#include "record/builder.h"
#include "scope/hierarchy.h"

static void add_command_line(struct weir_buffer *record, pid_t tid)
{
	WEIR_AUTO_BUFFER struct weir_buffer content = {};

	if (weir_proc_read(tid, "cmdline", &content)) {
		for (size_t at = 0; at < content.size; at += strlen(content.data + at) + 1)
			weir_builder_add_text(record, WEIR_TEXT_ARGUMENT, content.data + at);
	}
}

struct place {
	const char *cgroup; /* or NULL */
	uint32_t container_pid;
};

static void announce(const struct weir_parts *parts, struct weir_record header, const char *comm,
		     bool running, struct place place)
{
	WEIR_AUTO_BUFFER struct weir_buffer directory = {};
	WEIR_AUTO_BUFFER struct weir_buffer record = {};
	struct weir_thread_start start = { header };

	start.header.type = WEIR_RECORD_THREAD;
	start.header.cpu = WEIR_CPU_UNKNOWN;
	weir_builder_start(&record, &start.header, sizeof(start));
	weir_builder_add(&record, WEIR_PIECE_COMM, 0, comm, WEIR_COMM_SIZE);
	if (weir_config_wants_places(parts->config))
		weir_builder_add(&record, WEIR_PIECE_PLACE, place.container_pid, place.cgroup ?: "",
				 strlen(place.cgroup ?: ""));
	if (header.tid == header.pid || !parts->config->follow) {
		if (running)
			add_command_line(&record, (pid_t)header.tid);
		if (weir_proc_file((pid_t)header.tid, AT_FDCWD, &directory))
			weir_builder_add(&record, WEIR_PIECE_FILE, (__u32)AT_FDCWD, directory.data,
					 directory.size);
	}
	weir_queue_push(parts->queue, weir_builder_record(&record));
}

void weir_seeding_announce(const struct weir_parts *parts, struct weir_record header,
			   const char *comm, bool running)
{
	bool is_placed = weir_config_wants_places(parts->config);
	WEIR_AUTO_FREE char *cgroup =
		is_placed ? weir_hierarchy_cgroup_of((pid_t)header.tid) : NULL;

	announce(parts, header, comm, running,
		 (struct place){ cgroup,
				 is_placed ? weir_process_container_pid((pid_t)header.pid) : 0 });
}

static void announce_call(const struct weir_parts *parts, struct weir_seed *seed)
{
	struct weir_snapshot snapshot = weir_snapshot_of_registers(seed->registers);
	WEIR_AUTO_BUFFER struct weir_buffer record = {};

	snapshot.thread_block = seed->thread_block;
	seed->enter.header.cpu = WEIR_CPU_UNKNOWN;
	weir_builder_start(&record, &seed->enter.header, sizeof(seed->enter));
	if (parts->config->stacks)
		weir_builder_add(&record, WEIR_PIECE_SNAPSHOT, 0, &snapshot, sizeof(snapshot));
	weir_queue_push(parts->queue, weir_builder_record(&record));
}

static void announce_sleep(const struct weir_parts *parts, struct weir_seed *seed)
{
	seed->asleep.header = seed->enter.header;
	seed->asleep.header.type = WEIR_RECORD_SWITCH_OUT;
	weir_queue_push_body(parts->queue, &seed->asleep.header, sizeof(seed->asleep));
}

static void announce_stop(const struct weir_parts *parts, const struct weir_seed *seed)
{
	struct weir_stop stop = { seed->enter.header, (int)seed->stop_signal };

	stop.header.type = WEIR_RECORD_STOP;
	weir_queue_push_body(parts->queue, &stop.header, sizeof(stop));
}

/* `paths` has those of the cgroups that have been looked up. */
static const char *find_cgroup(struct weir_map *paths, const struct weir_seed *seed)
{
	char *path = weir_map_get(paths, seed->cgroup);

	if (path)
		return path;
	path = weir_hierarchy_cgroup_of((pid_t)seed->enter.header.tid);
	if (path && !weir_map_put(paths, seed->cgroup, path))
		free(WEIR_TAKE(path));
	return path;
}

static void announce_seeds(const struct weir_parts *parts, struct weir_buffer *seeds, uint64_t time)
{
	struct weir_map paths = {};

	weir_for_each_item(struct weir_seed, seed, seeds) {
		const struct place place = {
			weir_config_wants_places(parts->config) ? find_cgroup(&paths, seed) : NULL,
			seed->container_pid,
		};

		seed->enter.header.time = time;
		announce(parts, seed->enter.header, seed->comm,
			 !parts->kernel->control->seed_hidden, place);
		if (seed->enter.header.type)
			announce_call(parts, seed);
		if (seed->stop_signal)
			announce_stop(parts, seed);
		if (seed->asleep.state)
			announce_sleep(parts, seed);
	}
	weir_map_release(&paths, free);
}

struct weir_error *weir_seeding_add(const struct weir_parts *parts, pid_t pid, pid_t tid,
				    uint64_t time, bool *found)
{
	WEIR_AUTO_BUFFER struct weir_buffer seeds = {};

	WEIR_TRY(weir_kernel_seed(parts->kernel, pid, tid, &seeds));
	announce_seeds(parts, &seeds, time);
	*found = seeds.size;
	return NULL;
}

struct weir_error *weir_seeding_add_scope(const struct weir_parts *parts, struct weir_map *pids)
{
	WEIR_AUTO_BUFFER struct weir_buffer seeds = {};
	uint64_t time = weir_now();

	WEIR_TRY(weir_kernel_seed(parts->kernel, 0, 0, &seeds));
	announce_seeds(parts, &seeds, time);
	weir_for_each_item(struct weir_seed, seed, &seeds) {
		if (!weir_map_put(pids, seed->enter.header.pid, pids))
			return weir_error_no_memory();
	}
	return NULL;
}
