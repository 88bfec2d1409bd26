#include "symbol/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/eventfd.h>
#include <sys/sysinfo.h>

#include "base/clock.h"
#include "base/proc.h"
#include "base/text.h"
#include "base/thread.h"
#include "symbol/map_feed.h"
#include "symbol/module_cache.h"
#include "symbol/perf_maps.h"

enum {
	REMEMBERED_SCANS = 64,
	CHANGES_TO_A_RING = 64,
	/* Each running thread takes a descriptor for each CPU. Scans make up for the other threads.
	 */
	MOST_DESCRIPTORS = 256,
};

struct weir_journal {
	pthread_mutex_t lock;
	struct weir_module_cache modules;
	struct weir_perf_maps perf_maps;
	struct weir_buffer changes; /* struct weir_change, by time */
	size_t taken;		    /* how many of them */
	bool has_gaps;
	int bell;
	bool reader_is_idle;

	struct weir_map_feed *feed;
	size_t descriptors;
	bool follows_all;
	bool expects_follow_again;
	pthread_t reader;

	/* By pid: what the last scan found, since most find the same again. */
	struct weir_buffer scans[REMEMBERED_SCANS];
};

static void ring(struct weir_journal *journal)
{
	journal->reader_is_idle = false;
	if (journal->bell >= 0)
		eventfd_write(journal->bell, 1);
}

/* A JIT may keep its code in shared memory, which the kernel names like a file. */
static bool is_file_on_disk(const char *path)
{
	return *path == '/' &&
	       !WEIR_STARTS_WITH_ANY(path, "/memfd:", "/dev/", "/SYSV", "/anon_hugepage");
}

/* `age` is as for weir_module_cache_borrow. */
static void add_change(struct weir_journal *journal, const struct weir_map_report *report,
		       uint64_t age)
{
	const struct weir_region *region = &report->region;
	struct weir_change change = { report->kind,  report->time, report->pid,	  report->parent,
				      region->start, region->size, region->offset };

	if (!weir_buffer_reserve(&journal->changes, sizeof(change)))
		return;
	if (change.kind == WEIR_CHANGE_MAP) {
		change.path = strdup(region->path);
		if (!change.path)
			return;
		change.module =
			weir_module_cache_borrow(&journal->modules, region, change.pid, age);
		change.is_unreadable = !change.module && is_file_on_disk(region->path);
		if (!change.module && *change.path != '[')
			weir_perf_maps_expect(&journal->perf_maps, change.pid);
	}
	struct weir_change *changes = WEIR_BUFFER_ITEMS(&journal->changes, struct weir_change);
	size_t index = WEIR_BUFFER_COUNT(&journal->changes, struct weir_change);

	for (; index > journal->taken && changes[index - 1].time > change.time; index--)
		changes[index] = changes[index - 1];
	changes[index] = change;
	journal->changes.size += sizeof(change);
	size_t waiting = journal->changes.size / sizeof(change) - journal->taken;

	if (waiting % CHANGES_TO_A_RING == 0 ||
	    (change.kind == WEIR_CHANGE_EXIT && journal->reader_is_idle))
		ring(journal);
}

static void scan(struct weir_journal *journal, pid_t pid, uint64_t time)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps maps = weir_maps_open(pid);
	struct weir_map_report report = { WEIR_CHANGE_MAP, time, pid };
	struct weir_buffer *remembered = &journal->scans[pid % REMEMBERED_SCANS];
	WEIR_AUTO_BUFFER struct weir_buffer before = *remembered;

	*remembered = (struct weir_buffer){ 0 };
	while (weir_maps_next_code(&maps, &report.region)) {
		const struct weir_region *region = &report.region;
		uint64_t key[] = { pid, region->start, region->size, region->offset,
				   region->inode };

		weir_buffer_append(remembered, key, sizeof(key));
		if (!before.size || !memmem(before.data, before.size, key, sizeof(key)))
			add_change(journal, &report, 0);
	}
}

static bool follow_again(struct weir_journal *journal, pid_t pid)
{
	if (journal->descriptors >= MOST_DESCRIPTORS || !weir_map_feed_follow(journal->feed, pid))
		return false;
	journal->descriptors += get_nprocs_conf();
	return true;
}

static void scan_anew(struct weir_journal *journal, pid_t pid, uint64_t time)
{
	weir_buffer_release(&journal->scans[pid % REMEMBERED_SCANS]);
	scan(journal, pid, time);
}

/*
 * At an exec that gives privileges, the kernel reports an exit, and nothing after that. Only after
 * such an exit can the process be followed again.
 */
static bool follow_privileged(struct weir_journal *journal, const struct weir_map_report *exit)
{
	if (journal->follows_all || journal->expects_follow_again ||
	    !follow_again(journal, exit->pid))
		return false;
	add_change(journal, &(struct weir_map_report){ WEIR_CHANGE_EXEC, exit->time, exit->pid },
		   0);
	scan_anew(journal, exit->pid, exit->time);
	return true;
}

static void add_report(const struct weir_map_report *report, void *context)
{
	struct weir_journal *journal = context;

	if (report->kind == WEIR_CHANGE_FORK)
		weir_perf_maps_note_fork(&journal->perf_maps, report->parent, report->pid);
	if (report->is_main_thread && follow_privileged(journal, report))
		return;
	if (report->is_main_thread)
		weir_perf_maps_note_exit(&journal->perf_maps, report->pid);
	add_change(journal, report, weir_now() - report->time);
}

static void drain(struct weir_journal *journal)
{
	if (!weir_map_feed_drain(journal->feed, add_report, journal))
		journal->has_gaps = true;
}

void weir_journal_catch_up(struct weir_journal *journal)
{
	WEIR_HOLD(&journal->lock);

	drain(journal);
}

static void *read_feed(void *context)
{
	struct weir_journal *journal = context;

	while (weir_map_feed_wait(journal->feed))
		weir_journal_catch_up(journal);
	return NULL;
}

struct weir_error *weir_journal_create(struct weir_journal **result)
{
	WEIR_AUTO_FREE struct weir_journal *journal = calloc(1, sizeof(*journal));

	if (!journal || !(journal->feed = weir_map_feed_create()))
		return weir_error_from_errno(errno, "cannot follow what the target maps");
	pthread_mutexattr_t attributes;

	journal->bell = -1;
	pthread_mutexattr_init(&attributes);
	pthread_mutexattr_setprotocol(&attributes, PTHREAD_PRIO_INHERIT);
	pthread_mutex_init(&journal->lock, &attributes);
	int failure = weir_thread_start(&journal->reader, read_feed, journal);
	if (failure) {
		weir_map_feed_destroy(journal->feed);
		return weir_error_from_errno(failure, "cannot start a thread");
	}
	/* Where this is refused, a program that is deleted at once may be missed on a busy CPU. */
	pthread_setschedparam(journal->reader, SCHED_FIFO, &(struct sched_param){ 1 });
	*result = WEIR_TAKE(journal);
	return NULL;
}

void weir_journal_destroy(struct weir_journal *journal)
{
	struct weir_change change;

	if (!journal)
		return;
	weir_map_feed_interrupt(journal->feed);
	pthread_join(journal->reader, NULL);
	while (weir_journal_take(journal, UINT64_MAX, &change))
		weir_journal_release_change(journal, &change);
	weir_map_feed_destroy(journal->feed);
	weir_cleanup_close(&journal->bell);
	weir_module_cache_release(&journal->modules);
	weir_perf_maps_release(&journal->perf_maps);
	weir_buffer_release(&journal->changes);
	for (size_t index = 0; index < REMEMBERED_SCANS; index++)
		weir_buffer_release(&journal->scans[index]);
	pthread_mutex_destroy(&journal->lock);
	free(journal);
}

void weir_journal_set_bell(struct weir_journal *journal, int fd)
{
	WEIR_HOLD(&journal->lock);

	weir_cleanup_close(&journal->bell);
	journal->bell = fcntl(fd, F_DUPFD_CLOEXEC, 0);
}

void weir_journal_ring(struct weir_journal *journal)
{
	WEIR_HOLD(&journal->lock);

	ring(journal);
}

void weir_journal_note_idle(struct weir_journal *journal)
{
	WEIR_HOLD(&journal->lock);

	journal->reader_is_idle = true;
	if (journal->taken < WEIR_BUFFER_COUNT(&journal->changes, struct weir_change))
		ring(journal);
}

void weir_journal_scan(struct weir_journal *journal, pid_t pid, uint64_t time)
{
	WEIR_HOLD(&journal->lock);

	if (journal->has_gaps)
		scan(journal, pid, time);
}

void weir_journal_scan_unreported(struct weir_journal *journal, pid_t pid, uint64_t time)
{
	WEIR_HOLD(&journal->lock);

	scan(journal, pid, time);
}

static void follow_running(struct weir_journal *journal, pid_t pid)
{
	weir_proc_for_each_id(tid, WEIR_PROC_PATH(pid, "task")) {
		if (journal->follows_all || journal->descriptors >= MOST_DESCRIPTORS)
			break;
		follow_again(journal, tid);
	}
	/* A thread may have been started while the list was read. */
	journal->has_gaps = true;
	scan(journal, pid, 0);
}

void weir_journal_follow(struct weir_journal *journal, pid_t pid, bool running)
{
	WEIR_HOLD(&journal->lock);

	if (running)
		follow_running(journal, pid);
	else if (!journal->follows_all && !weir_map_feed_follow(journal->feed, pid))
		journal->has_gaps = true;
}

void weir_journal_follow_again(struct weir_journal *journal, pid_t pid, uint64_t time)
{
	WEIR_HOLD(&journal->lock);

	journal->has_gaps |= !follow_again(journal, pid);
	scan_anew(journal, pid, time);
}

void weir_journal_expect_follow_again(struct weir_journal *journal)
{
	WEIR_HOLD(&journal->lock);

	journal->expects_follow_again = true;
}

void weir_journal_follow_all(struct weir_journal *journal)
{
	WEIR_HOLD(&journal->lock);

	journal->follows_all = weir_map_feed_follow(journal->feed, -1);
	journal->has_gaps = true;
}

int weir_journal_open_perf_map(struct weir_journal *journal, pid_t pid)
{
	WEIR_HOLD(&journal->lock);

	return weir_perf_maps_open(&journal->perf_maps, pid);
}

void weir_journal_forget(struct weir_journal *journal, pid_t pid)
{
	WEIR_HOLD(&journal->lock);

	weir_perf_maps_forget(&journal->perf_maps, pid);
	journal->scans[pid % REMEMBERED_SCANS].size = 0;
}

bool weir_journal_take(struct weir_journal *journal, uint64_t until, struct weir_change *change)
{
	WEIR_HOLD(&journal->lock);
	struct weir_change *changes = WEIR_BUFFER_ITEMS(&journal->changes, struct weir_change);
	size_t left = WEIR_BUFFER_COUNT(&journal->changes, struct weir_change) - journal->taken;

	if (!left || changes[journal->taken].time > until)
		return false;
	*change = changes[journal->taken++];
	if (journal->taken >= --left) {
		weir_buffer_remove(&journal->changes, changes, journal->taken * sizeof(*change));
		journal->taken = 0;
	}
	return true;
}

void weir_journal_release_change(struct weir_journal *journal, struct weir_change *change)
{
	WEIR_HOLD(&journal->lock);

	free(WEIR_TAKE(change->path));
	if (change->module)
		weir_module_cache_return(&journal->modules, WEIR_TAKE(change->module));
}
