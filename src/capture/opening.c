#include "capture/opening.h"

#include <net/if.h>
#include <string.h>
#include <sys/utsname.h>

#include "base/clock.h"
#include "capture/generic_families.h"
#include "record/builder.h"
#include "record/event.h"
#include "record/zone.h"

static void add_boot_time(struct weir_buffer *record, uint64_t wall_clock)
{
	struct timespec up;

	clock_gettime(CLOCK_BOOTTIME, &up);
	uint64_t boot = wall_clock - up.tv_sec * WEIR_SECOND - up.tv_nsec;

	weir_builder_add(record, WEIR_PIECE_BOOT, 0, &boot, sizeof(boot));
}

static void add_interfaces(struct weir_buffer *record)
{
	struct if_nameindex *all = if_nameindex();

	if (!all)
		return;
	for (const struct if_nameindex *each = all; each->if_index; each++)
		weir_builder_add(record, WEIR_PIECE_INTERFACE, each->if_index, each->if_name,
				 strlen(each->if_name));
	if_freenameindex(all);
}

static bool shows_socket_data(const struct weir_detail *detail)
{
	static const char *const calls[] = { "sendto",	 "sendmsg", "sendmmsg",
					     "recvfrom", "recvmsg", "recvmmsg" };

	for (size_t i = 0; i < WEIR_COUNT(calls); i++) {
		for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
			int number = weir_syscall_number(abi, calls[i]);

			if (weir_detail_selects(detail, abi, number) &&
			    !weir_call_set_has(&detail->raw, abi, number))
				return true;
		}
	}
	return false;
}

static uint32_t calls_flag(const struct weir_detail *detail)
{
	if (detail->omits_only_probes)
		return WEIR_DEPTH_ALL_CALLS;
	return weir_detail_selects_all(detail) ? 0 : WEIR_DEPTH_SOME_CALLS;
}

void weir_opening_build_run(struct weir_buffer *record, const struct weir_capture_config *config,
			    enum weir_calls_from calls, const struct weir_target *target)
{
	struct weir_run run = {
		WEIR_RECORD_HEADER(WEIR_RECORD_RUN, run, weir_now()),
		.wall_clock = weir_clock_read(CLOCK_REALTIME),
		.flags = (config->follow ? WEIR_RUN_FOLLOWS : 0) |
			 (config->stacks ? WEIR_RUN_STACKS : 0) |
			 (config->waits ? WEIR_RUN_WAITS : 0) |
			 (weir_target_is_running(target) ? WEIR_RUN_ATTACHED : 0) |
			 (calls == WEIR_CALLS_FROM_PTRACE ? WEIR_RUN_PTRACE : 0) |
			 (target->id_count + (target->command && !target->before_exec) > 1 ||
					  config->children
				  ? WEIR_RUN_SEVERAL
				  : 0) |
			 (config->scope ? WEIR_RUN_SCOPE | WEIR_RUN_ATTACHED : 0),
		.weir_pid = getpid(),
		.cpu_count = sysconf(_SC_NPROCESSORS_CONF),
	};
	time_t seconds = (time_t)(run.wall_clock / WEIR_SECOND);
	const struct weir_detail *detail = config->detail;
	const struct weir_depth depth = {
		detail->string_limit, detail->fds,
		(weir_detail_shows_wholes(detail) ? WEIR_DEPTH_WHOLES : 0) | calls_flag(detail)
	};
	struct utsname system;
	struct tm local;

	if (localtime_r(&seconds, &local))
		run.utc_offset = (__s32)local.tm_gmtoff;
	uname(&system);
	weir_builder_start(record, &run.header, sizeof(run));
	weir_builder_add(record, WEIR_PIECE_DEPTH, 0, &depth, sizeof(depth));
	weir_builder_add_text(record, WEIR_TEXT_HOST, system.nodename);
	weir_builder_add_text(record, WEIR_TEXT_KERNEL, system.release);
	for (char *const *word = target->command; word && *word; word++)
		weir_builder_add_text(record, WEIR_TEXT_ARGUMENT, *word);
	add_boot_time(record, run.wall_clock);
	add_interfaces(record);
	if (shows_socket_data(config->detail))
		weir_generic_families_add(record);
	weir_zone_add(record, seconds);
}

void weir_opening_queue_syscall_event(struct weir_queue *queue,
				      const struct weir_capture_config *config)
{
	WEIR_AUTO_BUFFER struct weir_buffer record = {};
	const struct weir_event_info event = {
		WEIR_RECORD_HEADER(WEIR_RECORD_EVENT, event, 0),
		.event = WEIR_EVENT_SYSCALL,
		.kind = WEIR_EVENT_KIND_SYSCALL,
		.guarantee = config->drop || config->max_park ? WEIR_GUARANTEE_COUNTED
							      : WEIR_GUARANTEE_LOSSLESS,
	};

	weir_builder_start(&record, &event.header, sizeof(event));
	weir_builder_add_text(&record, WEIR_TEXT_NAME, "syscall");
	weir_queue_push(queue, weir_builder_record(&record));
}
