/*
 * Structs that the kernel both reads and writes.
 *
 * Needs: root
 * Also with: -X verbose
 */
#include <linux/io_uring.h>
#include <linux/perf_event.h>
#include <linux/sched.h>
#include <linux/userfaultfd.h>
#include <sys/ioctl.h>

#include "../calls.h"

static void ask_too_much(void)
{
	struct perf_event_attr *event = edge(NULL, 4096);
	uint64_t *policy = edge(NULL, 48);

	memset(event + 1, 1, 4096 - sizeof(*event));
	event->size = 4096;
	CALL(perf_event_open, event, 0, -1, -1, 0);
	event->size = 1;
	CALL(perf_event_open, event, 0, -1, -1, 0);
	for (int bit = 0; bit < 8; bit++) {
		policy[1] = 1 << bit | 1 << 20;
		CALL(sched_setattr, -1, policy, 0);
	}
}

static void ask_for_features(void)
{
	int faults = CALL(userfaultfd, 0);

	CALL(ioctl, faults, UFFDIO_API, EDGE(struct uffdio_api, UFFD_API));
	CALL(ioctl, -1, SECCOMP_IOCTL_NOTIF_RECV, edge(NULL, sizeof(struct seccomp_notif)));
	CALL(ioctl, -1, SECCOMP_IOCTL_NOTIF_RECV, pattern(sizeof(struct seccomp_notif)));
	PRETEND(ioctl);
	CALL(ioctl, -1, UFFDIO_API, EDGE(struct uffdio_api, UFFD_API, 1, 2));
	CALL(ioctl, -1, SECCOMP_IOCTL_NOTIF_RECV, edge(NULL, sizeof(struct seccomp_notif)));
	CALL(ioctl, -1, SECCOMP_IOCTL_NOTIF_RECV, pattern(sizeof(struct seccomp_notif)));
}

static void probe_ring(void)
{
	bool before = compare(false);
	int ring = CALL(io_uring_setup, 1, &(struct io_uring_params){ 0 });
	uint8_t *probe = edge(NULL, 32);

	compare(before);
	CALL(io_uring_register, -1, IORING_REGISTER_PROBE, probe, 2);
	CALL(io_uring_register, -1, IORING_REGISTER_PROBE, pattern(32), 2);
	CALL(io_uring_register, -1, IORING_REGISTER_PROBE, pattern(32), 3);
	CALL(io_uring_register, -1, IORING_REGISTER_PROBE, pattern(32), 0);
	CALL(io_uring_register, -1, IORING_REGISTER_PROBE, probe, 257);
	CALL(io_uring_register, ring, IORING_REGISTER_PROBE, probe, 2);
	PRETEND(io_uring_register);
	CALL(io_uring_register, -1, IORING_REGISTER_PROBE, pattern(32), 2);
	CALL(io_uring_register, -1, IORING_REGISTER_PROBE, edge(NULL, 32), 2);
	CALL(io_uring_register, -1, IORING_REGISTER_PROBE, probe, 1);
}

static void calls(void)
{
	ask_too_much();
	ask_for_features();
	probe_ring();
}
