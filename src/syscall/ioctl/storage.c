/* ioctl on ATA and SCSI devices. */
#include <errno.h>
#include <scsi/sg.h>

#include <linux/bsg.h>

#include "syscall/ioctl/generated/ioctl.h"
#include "syscall/ioctl/printers.h"
#include "syscall/rows.h"

enum {
	SCSI_NO_ESCALATE = 0x100,
	SCSI_INTERFACE = 'S',
	BSG_GUARD = 'Q',
	SECTOR_SIZE = 512,
};

void weir_print_drive_identity(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_counted(decoder, value->name, BUFFER, value->number, value->type->count);
}

/* EIO comes with the drive's registers too. */
void weir_print_drive_answer(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint8_t header[4];

	if ((decoder->failed && decoder->result != -EIO) || !decoder->verbose ||
	    !weir_peek_into(decoder, value->number, header, sizeof(header)))
		return;
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_hex(decoder, "status", header[0]);
	weir_emit_unsigned(decoder, "error", header[1]);
	weir_emit_unsigned(decoder, "nsector", header[2]);
	if (header[3])
		weir_decode_counted(decoder, "buf", BUFFER_WITH(.flags = WEIR_TYPE_HEX),
				    value->number + sizeof(header),
				    (uint64_t)header[3] * SECTOR_SIZE);
	weir_emit_close(decoder);
}

/* Text repeats a member, but JSON cannot. */
static void print_again(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (!decoder->emitter->structured)
		weir_decode_plain(decoder, value);
}

/* clang-format off */
#define HEX_BYTES BUFFER_WITH(.flags = WEIR_TYPE_HEX)
#define SCSI_HEADER(...) { MEMBERS(__VA_ARGS__), .size = { 88, 64 } }

static const struct weir_type scsi_question = SCSI_HEADER(
	{ "dxfer_direction", ENUM(scsi_directions), AT(4) }, { "cmd_len", U8 },
	{ "cmdp", HEX_BYTES, BY(1), AT_EACH(24, 20) }, { "mx_sb_len", U8, AT(9) },
	{ "iovec_count", U16 }, { "dxfer_len", UINT }, { "timeout", UINT, AT_EACH(40, 28) },
	{ "flags", FLAGS(scsi_flags) });
static const struct weir_type scsi_answer = SCSI_HEADER(
	{ "status", HEX8, AT_EACH(64, 44) }, { "masked_status", HEX8 }, { "msg_status", HEX8 },
	{ "sb_len_wr", U8 }, { "sbp", HEX_BYTES, BY(3), AT_EACH(32, 24) },
	{ "host_status", HEX16, AT_EACH(68, 48) }, { "driver_status", HEX16 }, { "resid", INT },
	{ "duration", UINT }, { "info", FLAGS(scsi_outcomes) });

/* Version 4, in the parts that lie around its buffers. */
#define BSG_PART(...) { MEMBERS(__VA_ARGS__), BYTES(sizeof(struct sg_io_v4)) }
#define BSG(member, type, ...) { #member, type, AT(offsetof(struct sg_io_v4, member)), __VA_ARGS__ }
#define WIDE_BYTES TYPE(WEIR_KIND_BUFFER, WEIR_TYPE_HEX, BYTES(8))

static const struct weir_type bsg_request = BSG_PART(BSG(protocol, ENUM(bsg_protocols)),
	BSG(subprotocol, ENUM(bsg_subprotocols)), BSG(request_len, UINT), BSG(request, WIDE_BYTES, BY(2)),
	BSG(request_tag, HEX64), BSG(request_attr, UINT), BSG(request_priority, UINT), BSG(request_extra, UINT),
	BSG(max_response_len, UINT), BSG(dout_iovec_count, UINT), BSG(dout_xfer_len, UINT),
	BSG(din_iovec_count, UINT), BSG(din_xfer_len, UINT));
static const struct weir_type bsg_options = BSG_PART(BSG(timeout, UINT), BSG(flags, FLAGS(bsg_flags)), BSG(usr_ptr, HEX64));
static const struct weir_type bsg_response = BSG_PART(BSG(response_len, UINT), BSG(response, WIDE_BYTES, BY(0)));
static const struct weir_type bsg_status = BSG_PART(BSG(driver_status, HEX32), BSG(transport_status, HEX32),
	BSG(device_status, HEX32), BSG(retry_delay, UINT), BSG(info, FLAGS(scsi_outcomes)), BSG(duration, UINT),
	BSG(response_len, NUMBER(UNSIGNED, BYTES(4), PRINTER(print_again))), BSG(din_resid, INT), BSG(dout_resid, INT), BSG(generated_tag, HEX64));
/* clang-format on */

static void emit_data(struct weir_decoder *decoder, const char *name, uint64_t address,
		      uint32_t iovecs, uint64_t size)
{
	struct weir_value data = { name, HEX_BYTES, address, .count = iovecs ?: size,
				   .counted = true };

	if (iovecs) {
		data.name = weir_key(decoder, name, strcmp(name, "din_xferp") ? "iov" : "din_iov");
		weir_decode_iovecs(decoder, &data, BUFFER, size);
	} else {
		weir_decode_value(decoder, &data);
	}
}

static void emit_bsg_question(struct weir_decoder *decoder, const struct sg_io_v4 *header)
{
	weir_decode_members_of(decoder, &bsg_request, header, sizeof(*header));
	emit_data(decoder, "dout_xferp", header->dout_xferp, header->dout_iovec_count,
		  header->dout_xfer_len);
	weir_decode_members_of(decoder, &bsg_options, header, sizeof(*header));
}

static void emit_bsg_answer(struct weir_decoder *decoder, const struct sg_io_v4 *header)
{
	uint32_t size = header->din_xfer_len;

	if (header->din_resid > 0 && (uint32_t)header->din_resid <= size)
		size -= header->din_resid;
	weir_decode_members_of(decoder, &bsg_response, header, sizeof(*header));
	emit_data(decoder, "din_xferp", header->din_xferp, header->din_iovec_count, size);
	weir_decode_members_of(decoder, &bsg_status, header, sizeof(*header));
}

static struct weir_value peek_header(struct weir_decoder *decoder, uint64_t address,
				     const struct weir_type *type)
{
	struct weir_value header = { .type = type, .size = type->size[decoder->abi] };

	if (decoder->verbose)
		header.bytes = weir_peek(decoder, address, header.size);
	return header;
}

#define SCSI_MEMBER(header, member) \
	weir_value_at(header, offsetof(sg_io_hdr_t, member), sizeof((sg_io_hdr_t){ 0 }.member))

static void emit_transfer(struct weir_decoder *decoder, const struct weir_value *header,
			  uint64_t size)
{
	emit_data(decoder, "dxferp",
		  weir_value_at(header, offsetof(sg_io_hdr_t, dxferp), decoder->word),
		  SCSI_MEMBER(header, iovec_count), size);
}

static void emit_question(struct weir_decoder *decoder, const struct weir_value *header)
{
	int direction = SCSI_MEMBER(header, dxfer_direction);

	weir_decode_members(decoder, header);
	if (direction == SG_DXFER_TO_DEV || direction == SG_DXFER_TO_FROM_DEV)
		emit_transfer(decoder, header, SCSI_MEMBER(header, dxfer_len));
}

/* The letter with which a header starts, or 0. */
static int peek_version(struct weir_decoder *decoder, uint64_t address)
{
	int letter;

	if (!decoder->verbose || !weir_peek_into(decoder, address, &letter, sizeof(letter)))
		return 0;
	return letter == SCSI_INTERFACE || letter == BSG_GUARD ? letter : 0;
}

/* Leaves the struct open for the answer. */
void weir_print_scsi_question(struct weir_decoder *decoder, const struct weir_value *value)
{
	int letter = peek_version(decoder, value->number);
	struct weir_value header = peek_header(decoder, value->number, &scsi_question);
	struct sg_io_v4 bsg;

	if (!letter) {
		weir_decode_number(decoder, weir_key(decoder, value->name, "value"), POINTER(UINT),
				   value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_wordf(decoder, letter == BSG_GUARD ? "guard" : "interface_id", "'%c'", letter);
	if (letter == BSG_GUARD && weir_peek_into(decoder, value->number, &bsg, sizeof(bsg))) {
		emit_bsg_question(decoder, &bsg);
	} else if (letter == SCSI_INTERFACE && header.bytes) {
		emit_question(decoder, &header);
	} else {
		weir_emit_mark(decoder, WEIR_MARK_NO_LABEL);
		weir_emit_unread(decoder, "rest", value->number + sizeof(letter));
	}
}

static void emit_received(struct weir_decoder *decoder, const struct weir_value *header,
			  int direction)
{
	size_t missing_offset = decoder->abi == WEIR_ABI_I386 ? 52 : offsetof(sg_io_hdr_t, resid);
	int missing = weir_value_at(header, missing_offset, sizeof(missing));
	uint32_t size = SCSI_MEMBER(header, dxfer_len);

	if (missing > 0 && (uint32_t)missing <= size)
		size -= missing;
	if (direction == SG_DXFER_TO_FROM_DEV && size) {
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
		weir_emit_mark(decoder, WEIR_MARK_LABEL);
	}
	if (direction == SG_DXFER_FROM_DEV || (direction == SG_DXFER_TO_FROM_DEV && size))
		emit_transfer(decoder, header, size);
}

/* A failed command has a status and sense data too. */
void weir_print_scsi_answer(struct weir_decoder *decoder, const struct weir_value *value)
{
	decoder->before = true;
	struct weir_value question = peek_header(decoder, value->number, &scsi_question);
	int letter = peek_version(decoder, value->number);
	struct sg_io_v4 bsg;

	decoder->before = false;
	if (!letter)
		return;
	struct weir_value answer = peek_header(decoder, value->number, &scsi_answer);

	if (letter == BSG_GUARD && weir_peek_into(decoder, value->number, &bsg, sizeof(bsg))) {
		emit_bsg_answer(decoder, &bsg);
	} else if (letter == SCSI_INTERFACE && question.bytes && answer.bytes) {
		emit_received(decoder, &answer, SCSI_MEMBER(&question, dxfer_direction));
		weir_decode_members(decoder, &answer);
	}
	weir_emit_close(decoder);
}

void weir_print_scsi_reset(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_or);
	if (value->number & SCSI_NO_ESCALATE)
		weir_emit_named(decoder, NULL, SCSI_NO_ESCALATE, WEIR_FORMAT_HEX,
				"SG_SCSI_RESET_NO_ESCALATE");
	weir_emit_enum(decoder, NULL, &weir_scsi_resets, value->number & ~SCSI_NO_ESCALATE);
	weir_emit_close(decoder);
}
