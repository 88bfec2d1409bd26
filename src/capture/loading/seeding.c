#include "capture/loading/seeding.h"

#include <fcntl.h>

#include "capture/loading/kernel.h"
#include "capture/process/proc.h"
#include "capture/process/x86.h"
#include "capture/stream/queue.h"
#include "record/builder.h"

static void add_command_line(struct weir_buffer *record, pid_t tid)
{
	WEIR_AUTO_BUFFER struct weir_buffer content = {};

	if (weir_proc_read(tid, "cmdline", &content)) {
		for (size_t at = 0; at < content.size; at += strlen(content.data + at) + 1)
			weir_builder_add_text(record, WEIR_TEXT_ARGUMENT, content.data + at);
	}
}

void weir_seeding_announce(const struct weir_parts *parts, struct weir_record header,
			   const char *comm, bool running)
{
	WEIR_AUTO_BUFFER struct weir_buffer directory = {};
	WEIR_AUTO_BUFFER struct weir_buffer record = {};
	struct weir_thread_start start = { header };

	start.header.type = WEIR_RECORD_THREAD;
	start.header.cpu = WEIR_CPU_UNKNOWN;
	weir_builder_start(&record, &start.header, sizeof(start));
	weir_builder_add(&record, WEIR_PIECE_COMM, 0, comm, WEIR_COMM_SIZE);
	if (header.tid == header.pid || !parts->config->follow) {
		if (running)
			add_command_line(&record, (pid_t)header.tid);
		if (weir_proc_file((pid_t)header.tid, AT_FDCWD, &directory))
			weir_builder_add(&record, WEIR_PIECE_FILE, (__u32)AT_FDCWD, directory.data,
					 directory.size);
	}
	weir_queue_push(parts->queue, weir_builder_record(&record));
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

struct weir_error *weir_seeding_add(const struct weir_parts *parts, pid_t pid, pid_t tid,
				    uint64_t time, bool *found)
{
	WEIR_AUTO_BUFFER struct weir_buffer seeds = {};

	WEIR_TRY(weir_kernel_seed(parts->kernel, pid, tid, &seeds));
	weir_for_each_item(struct weir_seed, seed, &seeds) {
		seed->enter.header.time = time;
		weir_seeding_announce(parts, seed->enter.header, seed->comm,
				      !parts->kernel->control->seed_hidden);
		if (seed->enter.header.type)
			announce_call(parts, seed);
	}
	*found = seeds.size;
	return NULL;
}
