#include "symbol/map_feed.h"

#include <errno.h>
#include <linux/perf_event.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>

#include "base/clock.h"

enum {
	RING_SIZE = 128 * 1024,
	BUILD_ID_ROOM = 20,
};

/* The bodies of perf's records. Each is followed by its time. */
struct perf_mapping {
	struct perf_event_header header;
	uint32_t pid, tid;
	uint64_t start, size, offset;
	union {
		struct {
			uint32_t major, minor;
			uint64_t inode;
		};
		struct {
			uint8_t build_id_size, reserved[3];
			uint8_t build_id[BUILD_ID_ROOM];
		};
	};
	uint64_t protection_and_flags;
	char path[];
};

struct perf_task {
	struct perf_event_header header;
	uint32_t pid;
	uint32_t parent, tid; /* not in a COMM record */
};

/* An event that is inherited can only have a ring if it is bound to a CPU. */
struct ring {
	int fd;
	struct perf_event_mmap_page *control;
};

struct weir_map_feed {
	int poll_fd;
	int interrupt_fd;
	struct weir_buffer events;  /* int */
	struct weir_buffer records; /* copies, since a record may wrap around its ring */
	struct weir_buffer order;   /* struct copied */
	int cpu_count;
	struct ring rings[];
};

struct copied {
	uint64_t time;
	size_t offset;
};

static bool poll_for(struct weir_map_feed *feed, int fd)
{
	return !epoll_ctl(feed->poll_fd, EPOLL_CTL_ADD, fd,
			  &(struct epoll_event){ EPOLLIN, { .fd = fd } });
}

struct weir_map_feed *weir_map_feed_create(void)
{
	int cpu_count = get_nprocs_conf();
	struct weir_map_feed *feed = calloc(1, sizeof(*feed) + cpu_count * sizeof(struct ring));

	if (!feed)
		return NULL;
	feed->cpu_count = cpu_count;
	feed->poll_fd = epoll_create1(EPOLL_CLOEXEC);
	feed->interrupt_fd = eventfd(0, EFD_CLOEXEC);
	if (feed->poll_fd >= 0 && feed->interrupt_fd >= 0 && poll_for(feed, feed->interrupt_fd))
		return feed;
	weir_map_feed_destroy(feed);
	return NULL;
}

void weir_map_feed_destroy(struct weir_map_feed *feed)
{
	if (!feed)
		return;
	for (int cpu = 0; cpu < feed->cpu_count; cpu++) {
		if (feed->rings[cpu].control)
			munmap(feed->rings[cpu].control, getpagesize() + RING_SIZE);
	}
	weir_for_each_item(int, fd, &feed->events)
		close(*fd);
	weir_cleanup_close(&feed->poll_fd);
	weir_cleanup_close(&feed->interrupt_fd);
	weir_buffer_release(&feed->events);
	weir_buffer_release(&feed->records);
	weir_buffer_release(&feed->order);
	free(feed);
}

static bool connect_to_ring(struct ring *ring, int fd)
{
	if (ring->control)
		return !ioctl(fd, PERF_EVENT_IOC_SET_OUTPUT, ring->fd);
	void *pages =
		mmap(NULL, getpagesize() + RING_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	if (pages == MAP_FAILED)
		return false;
	*ring = (struct ring){ fd, pages };
	return true;
}

bool weir_map_feed_follow(struct weir_map_feed *feed, pid_t tid)
{
	struct perf_event_attr attributes = {
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof(attributes),
		.config = PERF_COUNT_SW_DUMMY,
		.sample_type = PERF_SAMPLE_TIME,
		.sample_id_all = true,
		.use_clockid = true,
		.clockid = CLOCK_MONOTONIC,
		.inherit = tid != -1,
		.exclude_kernel = true,
		.mmap = true,
		.mmap2 = true,
		.build_id = true,
		.comm = true,
		.comm_exec = true,
		.task = true,
		.watermark = true,
		.wakeup_watermark = 1,
	};

	for (int cpu = 0; cpu < feed->cpu_count; cpu++) {
		if (!weir_buffer_reserve(&feed->events, sizeof(int)))
			return false;
		int fd = syscall(SYS_perf_event_open, &attributes, tid, cpu, -1,
				 PERF_FLAG_FD_CLOEXEC);

		/* The CPU is offline. */
		if (fd < 0 && errno == ENODEV)
			continue;
		if (fd < 0)
			return false;
		weir_buffer_append(&feed->events, &fd, sizeof(fd));
		if (!connect_to_ring(&feed->rings[cpu], fd) || !poll_for(feed, fd))
			return false;
	}
	return true;
}

/* Later records stay, or a child's on one CPU could be taken before its fork on another. */
static void copy_ring(struct weir_map_feed *feed, struct perf_event_mmap_page *control,
		      uint64_t until)
{
	const char *data = (const char *)control + control->data_offset;
	uint64_t head = __atomic_load_n(&control->data_head, __ATOMIC_ACQUIRE);
	uint64_t tail = control->data_tail;

	while (tail != head) {
		const struct perf_event_header *header = (const void *)(data + tail % RING_SIZE);
		size_t first_part = WEIR_MIN(header->size, RING_SIZE - tail % RING_SIZE);
		struct copied copied = { .offset = feed->records.size };

		memcpy(&copied.time, data + (tail + header->size - sizeof(uint64_t)) % RING_SIZE,
		       sizeof(copied.time));
		if (copied.time > until)
			break;
		weir_buffer_append(&feed->records, header, first_part);
		weir_buffer_append(&feed->records, data, header->size - first_part);
		weir_buffer_append(&feed->order, &copied, sizeof(copied));
		tail += header->size;
	}
	__atomic_store_n(&control->data_tail, tail, __ATOMIC_RELEASE);
}

static int compare_copied(const void *left, const void *right)
{
	const struct copied *first = left, *second = right;

	return WEIR_COMPARE(first->time, second->time)
		       ?: WEIR_COMPARE(first->offset, second->offset);
}

static struct weir_region region_of(struct perf_mapping *mapping)
{
	struct weir_region region = { mapping->start, mapping->size, mapping->offset };

	weir_region_set_path(&region, mapping->path);
	if (!strcmp(region.path, "//anon"))
		region.path = "";
	if (mapping->header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID) {
		region.build_id = mapping->build_id;
		region.build_id_size = mapping->build_id_size;
	} else {
		region.inode = mapping->inode;
	}
	return region;
}

/* Returns false for a record that changes no address space. */
static bool translate(struct perf_event_header *header, struct weir_map_report *report)
{
	const struct perf_task *task = (const void *)header;

	report->pid = task->pid;
	switch (header->type) {
	case PERF_RECORD_MMAP2:
		report->kind = WEIR_CHANGE_MAP;
		report->region = region_of((void *)header);
		return true;
	case PERF_RECORD_FORK:
		report->kind = WEIR_CHANGE_FORK;
		report->parent = task->parent;
		return task->pid != task->parent;
	case PERF_RECORD_EXIT:
		report->kind = WEIR_CHANGE_EXIT;
		report->is_main_thread = task->pid == task->tid;
		return true;
	case PERF_RECORD_COMM:
		report->kind = WEIR_CHANGE_EXEC;
		return header->misc & PERF_RECORD_MISC_COMM_EXEC;
	default:
		return false;
	}
}

bool weir_map_feed_drain(struct weir_map_feed *feed, weir_map_visitor *visit, void *context)
{
	uint64_t until = weir_now();
	bool is_whole = true;

	feed->records.size = feed->order.size = 0;
	for (int cpu = 0; cpu < feed->cpu_count; cpu++) {
		if (feed->rings[cpu].control)
			copy_ring(feed, feed->rings[cpu].control, until);
	}
	if (feed->records.failed || feed->order.failed)
		return false;
	weir_buffer_sort(&feed->order, sizeof(struct copied), compare_copied);
	weir_for_each_item(struct copied, copied, &feed->order) {
		struct perf_event_header *header = (void *)(feed->records.data + copied->offset);
		struct weir_map_report report = { .time = copied->time };

		is_whole &= header->type != PERF_RECORD_LOST;
		if (translate(header, &report))
			visit(&report, context);
	}
	return is_whole;
}

bool weir_map_feed_wait(struct weir_map_feed *feed)
{
	struct epoll_event ready;

	if (epoll_wait(feed->poll_fd, &ready, 1, -1) < 1)
		return errno == EINTR;
	/* Its thread has ended, and so have all that inherited it. */
	if (ready.events & EPOLLHUP)
		epoll_ctl(feed->poll_fd, EPOLL_CTL_DEL, ready.data.fd, NULL);
	return ready.data.fd != feed->interrupt_fd;
}

void weir_map_feed_interrupt(struct weir_map_feed *feed)
{
	eventfd_write(feed->interrupt_fd, 1);
}
