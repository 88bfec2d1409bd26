/* ioctl on disks, SCSI devices and the device mapper. */
#include <sys/uio.h>

#include <asm/ioctl.h>
#include <linux/bsg.h>
#include <linux/dm-ioctl.h>
#include <linux/hdreg.h>
#include <scsi/sg.h>

#include "file_ioctl.h"

#define DISK(name)                         \
	{ HDIO_GET_##name, sizeof(long) }, \
	{                                  \
		HDIO_SET_##name            \
	}
#define SCSI(name)               \
	{ SG_GET_##name, 4 },    \
	{                        \
		SG_SET_##name, 4 \
	}

/* clang-format off */
static const struct request requests[] = {
#ifndef __i386__ /* where strace shows only numbers */
	DISK(UNMASKINTR), DISK(MULTCOUNT), DISK(KEEPSETTINGS), DISK(32BIT), DISK(NOWERR), DISK(DMA),
	DISK(WCACHE), DISK(ACOUSTIC), DISK(ADDRESS), { HDIO_SET_PIO_MODE },
	{ HDIO_GET_IDENTITY, 512 }, { HDIO_OBSOLETE_IDENTITY, 142 }, { HDIO_GET_NICE, 8 }, { HDIO_SET_NICE },
	{ HDIO_GET_BUSSTATE, 8 }, { HDIO_SET_BUSSTATE }, { HDIO_DRIVE_RESET, 12 }, { HDIO_SCAN_HWIF, 12 },
	{ HDIO_UNREGISTER_HWIF },
#endif
	SCSI(COMMAND_Q), SCSI(RESERVED_SIZE), SCSI(KEEP_ORPHAN), SCSI(TIMEOUT),
	{ SG_SET_FORCE_LOW_DMA, 4 }, { SG_SET_FORCE_PACK_ID, 4 }, { SG_SET_DEBUG, 4 },
	{ SG_NEXT_CMD_LEN, 4 }, { SG_EMULATED_HOST, 4 }, { SG_GET_TRANSFORM, 4 }, { SG_GET_LOW_DMA, 4 },
	{ SG_GET_PACK_ID, 4 }, { SG_GET_NUM_WAITING, 4 }, { SG_GET_SG_TABLESIZE, 4 },
	{ HDIO_DRIVE_CMD, 516 }, { SG_GET_REQUEST_TABLE, sizeof(sg_req_info_t) },
	{ SG_GET_VERSION_NUM, 4 }, { SG_SCSI_RESET, 4 }, { SG_GET_SCSI_ID, sizeof(struct sg_scsi_id) },
};
/* clang-format on */

static void commands(void)
{
	unsigned char *bytes = pattern(40);
	sg_io_hdr_t *header = pattern(sizeof(*header));

	*header = (sg_io_hdr_t){ 'S', 0,     6, 8, 0, 40, bytes, bytes + 1, bytes + 2, 100, 3,
				 7,   bytes, 1, 2, 3, 4,  5,	 6,	    30,	       9,   1 };
	for (int direction = SG_DXFER_TO_FROM_DEV; direction <= 0; direction++) {
		header->dxfer_direction = direction;
		CALL(ioctl, -1, SG_IO, header);
	}
	header->dxfer_direction = SG_DXFER_FROM_DEV;
	header->iovec_count = 2;
	header->dxferp = EDGE_ARRAY(struct iovec, { bytes, 4 }, { bytes, 36 });
	CALL(ioctl, -1, SG_IO, header);
	CALL(ioctl, -1, SG_IO, BAD);
	CALL(ioctl, -1, SG_SCSI_RESET, EDGE(int, 0x100 | SG_SCSI_RESET_BUS));
}

static void newer_commands(void)
{
	uintptr_t bytes = (uintptr_t)pattern(40);
	struct sg_io_v4 *header = pattern(sizeof(*header));

	header->guard = 'Q';
	header->request = header->response = header->dout_xferp = header->din_xferp = bytes;
	header->request_len = header->response_len = header->dout_xfer_len = header->din_xfer_len =
		9;
	header->din_resid = 2;
	header->dout_iovec_count = header->din_iovec_count = 0;
	CALL(ioctl, -1, SG_IO, header);
	header->din_iovec_count = 1;
	header->din_xferp = (uintptr_t)EDGE(struct iovec, (void *)bytes, 9);
	CALL(ioctl, -1, SG_IO, header);
	CALL(ioctl, -1, SG_IO, EDGE(int, 'x'));
}

static void mappings(void)
{
	static const unsigned int without_data[] = {
		DM_VERSION,	DM_REMOVE_ALL,	 DM_DEV_CREATE,	 DM_DEV_REMOVE,
		DM_DEV_SUSPEND, DM_DEV_STATUS,	 DM_DEV_WAIT,	 DM_TABLE_LOAD,
		DM_TABLE_CLEAR, DM_TABLE_STATUS, DM_DEV_ARM_POLL
	};
	struct dm_ioctl *request = edge(NULL, 400);

	*request = (struct dm_ioctl){ { 4, 1, 2 }, 400,	  sizeof(*request), 0,	   1, 0x41, 5,
				      0,	   0x801, "name",	    "uuid" };
	for (size_t i = 0; i < COUNT(without_data); i++)
		CALL(ioctl, -1, without_data[i], request);
	CALL(ioctl, -1, DM_DEV_RENAME, request);
	request->flags = DM_SUSPEND_FLAG;
	CALL(ioctl, -1, DM_DEV_SUSPEND, request);
	CALL(ioctl, -1, DM_VERSION, pattern(sizeof(*request)));
	CALL(ioctl, -1, DM_VERSION, BAD);
}

/* Each list has two items, of which the second is in its place or not. */
static void mapped_data(void)
{
	static const struct {
		unsigned int request;
		size_t next_word;
		uint32_t words[16];
	} lists[] = {
		{ DM_LIST_DEVICES, 2, { 0x801, 0, 40, 'a', [10] = 0x802, [13] = 'b' } },
		{ DM_TABLE_LOAD, 5, { 1, 0, 2, 0, 3, 56, 't', [10] = 'p', [14] = 9 } },
		{ DM_TABLE_STATUS, 5, { 1, 0, 2, 0, 3, 56, 't', [10] = 'p', [14] = 9 } },
		{ DM_LIST_VERSIONS, 0, { 24, 1, 2, 3, 'v' } },
		{ DM_TABLE_DEPS, 0, { 2, 0, 0x801 } },
		{ DM_TARGET_MSG, 0, { 5, 0, 'm' } },
		{ DM_DEV_SET_GEOMETRY, 0, { 'g' } },
	};
	static const uint32_t sizes[] = { 460, 312, 100 };
	struct dm_ioctl *request = edge(NULL, sizes[0]);
	uint32_t *words = (uint32_t *)(request + 1);

	for (size_t i = 0; i < COUNT(lists); i++) {
		memcpy(words, lists[i].words, sizeof(lists[i].words));
		for (size_t size = 0; size < COUNT(sizes); size++) {
			*request = (struct dm_ioctl){ { 4, 1 }, sizes[size], sizeof(*request), 2 };
			CALL(ioctl, -1, lists[i].request, request);
		}
		request->data_size = sizes[0];
		request->flags = DM_DATA_OUT_FLAG;
		words[lists[i].next_word] = lists[i].request == DM_TABLE_DEPS ? 100 : 4;
		CALL(ioctl, -1, lists[i].request, request);
	}
}

static void more(void)
{
	commands();
	newer_commands();
	mappings();
	mapped_data();
}

static void calls(void)
{
	try_requests(requests, COUNT(requests), more);
}
