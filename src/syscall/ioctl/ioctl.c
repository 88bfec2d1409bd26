/* ioctl: from a request's type byte to its family. */
#include <asm/ioctl.h>

#include "syscall/ioctl/ioctl.h"
#include "syscall/ioctl/printers.h"
#include "syscall/plan/planner.h"

#define TYPE_BYTE (_IOC_TYPEMASK << _IOC_TYPESHIFT)

/* Text has only the address, as in strace. */
static void print_ioctl_bytes(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t request = decoder->args[WEIR_IOCTL_REQUEST];
	size_t limit = decoder->detail->string_limit;
	size_t size = WEIR_MIN(_IOC_SIZE(request), limit);

	if (!decoder->detail->ioctl_bytes || !size ||
	    !(request & (value->out ? IOC_OUT : IOC_IN)) || (value->out && decoder->failed))
		return;
	const void *bytes = weir_peek(decoder, value->number, size);

	if (bytes && decoder->emitter->structured)
		weir_emit_string(decoder, value->name, bytes, size,
				 WEIR_STRING_HEX |
					 (size < _IOC_SIZE(request) ? WEIR_STRING_CUT : 0));
}

/* Copies as many bytes as the request's number announces, if they travel in this direction. */
static void plan_bytes(struct weir_planner *planner, const struct weir_plan_source *source)
{
	const uint8_t request = WEIR_PLAN_ARG0 + 1;
	uint8_t size = planner->free_temp;

	if (!planner->detail->ioctl_bytes)
		return;
	size_t travels = weir_plan_unless(planner, request, source->out ? IOC_OUT : IOC_IN, 0);

	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_EXTRACT, 0, request, size,
							_IOC_SIZESHIFT, _IOC_SIZEMASK });
	weir_plan_copy(planner, &(struct weir_plan_source){ source->value, size, .counted = true },
		       1, planner->detail->string_limit);
	weir_plan_end_if(planner, travels);
}

/* clang-format off */
#define FAMILY_OF(request) (UAPI_##request & TYPE_BYTE)

static const struct weir_case families[] = {
	{ FAMILY_OF(TCGETS), weir_terminal_ioctls },
	{ FAMILY_OF(SIOCGIFINDEX), weir_socket_ioctls },
	{ FAMILY_OF(FS_IOC_GETFLAGS), weir_inode_ioctls },
	{ FAMILY_OF(FICLONE), weir_extent_ioctls },
	{ FAMILY_OF(FITRIM), weir_xfs_ioctls },
	{ FAMILY_OF(FS_IOC_GETFSUUID), weir_superblock_ioctls },
	{ FAMILY_OF(PERF_EVENT_IOC_ENABLE), weir_perf_ioctls },
	{ FAMILY_OF(BLKGETSIZE64), weir_block_ioctls },
	{ FAMILY_OF(HDIO_GETGEO), weir_disk_ioctls },
	{ FAMILY_OF(LOOP_SET_FD), weir_loop_ioctls },
	{ FAMILY_OF(NBD_DO_IT), weir_nbd_ioctls },
	{ FAMILY_OF(SG_IO), weir_scsi_ioctls },
	{ FAMILY_OF(DM_VERSION), weir_mapper_ioctls },
	{ FAMILY_OF(UFFDIO_API), weir_userfault_ioctls },
	{ FAMILY_OF(SECCOMP_IOCTL_NOTIF_RECV), weir_seccomp_ioctls },
	{ FAMILY_OF(EPIOCGPARAMS), weir_epoll_ioctls },
	{ FAMILY_OF(NS_GET_USERNS), weir_namespace_ioctls },
	{ FAMILY_OF(PIDFD_GET_INFO), weir_pidfd_ioctls },
	{ FAMILY_OF(KDGETMODE), weir_console_ioctls },
	{ FAMILY_OF(RNDGETENTCNT), weir_random_ioctls },
	{ FAMILY_OF(RTC_RD_TIME), weir_rtc_ioctls },
	{ FAMILY_OF(INOTIFY_IOC_SETNEXTWD), weir_inotify_ioctls },
	{ FAMILY_OF(KVM_RUN), weir_kvm_ioctls },
	{ FAMILY_OF(VIDIOC_QBUF), weir_video_ioctls },
	{ FAMILY_OF(EVIOCGID), weir_input_ioctls },
	{ FAMILY_OF(GPIO_GET_CHIPINFO_IOCTL), weir_gpio_ioctls },
	{ FAMILY_OF(PTP_SYS_OFFSET), weir_ptp_ioctls },
	{ FAMILY_OF(WDIOC_KEEPALIVE), weir_watchdog_ioctls },
	{ FAMILY_OF(COUNTER_ADD_WATCH_IOCTL), weir_counter_ioctls },
	{ FAMILY_OF(LIRC_GET_FEATURES), weir_infrared_ioctls },
	{ FAMILY_OF(MEMERASE), weir_mtd_ioctls },
	{ FAMILY_OF(UBI_IOCMKVOL), weir_ubi_ioctls },
	{ FAMILY_OF(UBI_IOCVOLUP), weir_ubi_volume_ioctls },
	{ FAMILY_OF(TEE_IOC_INVOKE), weir_tee_ioctls },
};

#define ANNOUNCED_BYTES NUMBER(ADDRESS, WORD, PRINTER(print_ioctl_bytes), .plan = plan_bytes)

#define UNKNOWN(type) { { "arg", type, .flags = WEIR_FIELD_AT_EXIT }, { "input", ANNOUNCED_BYTES, AT(2) }, \
	{ "output", ANNOUNCED_BYTES, OUT, AT(2) }, { 0 } }

const struct weir_field weir_unknown_ioctls[] = UNKNOWN(HEX_LONG);
const struct weir_field weir_unknown_pointer_ioctls[] = UNKNOWN(ADDRESS);

const struct weir_row weir_ioctl_rows[] = {
	{ SYS(ioctl), CLASS_DESC,
	  FIELDS({ "fd", FD },
		 { "request", ENUM_OF(ioctl_requests, BYTES(4), .flags = WEIR_TYPE_COMMAND,
				      PRINTER(weir_print_ioctl_request)) },
		 CHOICE(1, families, .mask = TYPE_BYTE,
			.otherwise = weir_unknown_ioctls)) },
	{ 0 },
};
/* clang-format on */
