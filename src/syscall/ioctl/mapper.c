/* ioctl on the device mapper. Every request takes the same struct, which data may follow. */
#include <asm/ioctl.h>
#include <linux/dm-ioctl.h>

#include "syscall/ioctl/ioctl.h"
#include "syscall/plan/planner.h"

enum {
	FIRST_VERSION_WITH_EVENTS = 37,
	HEADER_SIZE = offsetof(struct dm_ioctl, data), /* all that the kernel insists on */
};

/* What a command of the device mapper uses of struct dm_ioctl. */
enum mapper_use {
	DEVICE_NAME = 1 << 0,
	DATA_START = 1 << 1,
	SENDS_EVENT = 1 << 2,
	SENDS_TARGETS = 1 << 3,
	GETS_STATUS = 1 << 4,
};

static const uint8_t mapper_uses[] = {
	[DM_VERSION_CMD] = DEVICE_NAME,
	[DM_LIST_DEVICES_CMD] = DATA_START,
	[DM_DEV_CREATE_CMD] = DEVICE_NAME | GETS_STATUS,
	[DM_DEV_REMOVE_CMD] = DEVICE_NAME | SENDS_EVENT,
	[DM_DEV_RENAME_CMD] = DEVICE_NAME | DATA_START | SENDS_EVENT | GETS_STATUS,
	[DM_DEV_SUSPEND_CMD] = DEVICE_NAME | SENDS_EVENT | GETS_STATUS,
	[DM_DEV_STATUS_CMD] = DEVICE_NAME | GETS_STATUS,
	[DM_DEV_WAIT_CMD] = DEVICE_NAME | DATA_START | SENDS_EVENT | GETS_STATUS,
	[DM_TABLE_LOAD_CMD] = DEVICE_NAME | DATA_START | SENDS_TARGETS | GETS_STATUS,
	[DM_TABLE_CLEAR_CMD] = DEVICE_NAME | GETS_STATUS,
	[DM_TABLE_DEPS_CMD] = DEVICE_NAME | DATA_START | GETS_STATUS,
	[DM_TABLE_STATUS_CMD] = DEVICE_NAME | DATA_START | GETS_STATUS,
	[DM_LIST_VERSIONS_CMD] = DATA_START,
	[DM_TARGET_MSG_CMD] = DEVICE_NAME | DATA_START | GETS_STATUS,
	[DM_DEV_SET_GEOMETRY_CMD] = DEVICE_NAME | DATA_START,
	[DM_DEV_ARM_POLL_CMD] = DEVICE_NAME,
};

/* The data after the struct. */
struct data {
	const struct dm_ioctl *request;
	uint64_t address; /* of the struct */
	bool out;
};

static void emit_misplaced(struct weir_decoder *decoder, const char *type)
{
	weir_emit_word(decoder, NULL, "???");
	weir_emit_comment(decoder, "misplaced struct %s", type);
}

/* Copies a struct that must lie past `least` and within the data, or else says why it cannot. */
static bool peek_item(struct weir_decoder *decoder, const struct data *data, uint64_t least,
		      uint64_t offset, void *item, size_t size, const char *type)
{
	if (offset < least || offset + size > data->request->data_size)
		emit_misplaced(decoder, type);
	else if (weir_peek_into(decoder, data->address + offset, item, size))
		return true;
	else
		weir_emit_unread(decoder, NULL, data->address + offset);
	return false;
}

/* Returns where the string ends. */
static uint64_t emit_text(struct weir_decoder *decoder, const char *name, const struct data *data,
			  uint64_t offset)
{
	uint64_t room = data->request->data_size - offset;
	size_t length = 0;

	if (!room) {
		weir_emit_string(decoder, name, "", 0, 0);
		return offset;
	}
	weir_decode_number(decoder, name, BOUNDED(room), data->address + offset);
	weir_peek_string(decoder, data->address + offset, room, &length);
	return offset + length + 1;
}

static void emit_string_item(struct weir_decoder *decoder, const struct data *data)
{
	if (data->request->data_start > data->request->data_size) {
		emit_misplaced(decoder, "dm_ioctl");
		return;
	}
	weir_emit_open(decoder, NULL, &weir_group_struct);
	emit_text(decoder, "string", data, data->request->data_start);
	weir_emit_close(decoder);
}

/* In a request `next` counts from the target itself, and in an answer from the first. */
static void emit_targets(struct weir_decoder *decoder, const struct data *data)
{
	uint64_t offset = data->request->data_start, least = 0;
	struct dm_target_spec target;

	for (uint32_t i = 0;
	     i < data->request->target_count &&
	     peek_item(decoder, data, least, offset, &target, sizeof(target), "dm_target_spec");
	     i++) {
		least = offset + sizeof(target);
		weir_emit_open(decoder, NULL, &weir_group_struct);
		weir_emit_unsigned(decoder, "sector_start", target.sector_start);
		weir_emit_unsigned(decoder, "length", target.length);
		if (data->out)
			weir_emit_signed(decoder, "status", target.status);
		weir_decode_bytes(decoder, "target_type", CHARS(DM_MAX_TYPE_NAME),
				  target.target_type, DM_MAX_TYPE_NAME);
		emit_text(decoder, "string", data, least);
		weir_emit_close(decoder);
		offset = (data->out ? data->request->data_start : offset) + target.next;
	}
}

static void emit_devices(struct weir_decoder *decoder, const struct data *data)
{
	const size_t size = offsetof(struct dm_name_list, name);
	uint64_t offset = data->request->data_start, least = 0;
	struct dm_name_list device = { .next = 1 };
	uint32_t event;

	for (;
	     device.next && peek_item(decoder, data, least, offset, &device, size, "dm_name_list");
	     offset += device.next) {
		least = offset + size;
		weir_emit_open(decoder, NULL, &weir_group_struct);
		weir_emit_device(decoder, "dev", device.dev);
		uint64_t after = WEIR_PADDED(emit_text(decoder, "name", data, least));
		uint64_t end = device.next ? offset + device.next : data->request->data_size;

		if (data->request->version[1] >= FIRST_VERSION_WITH_EVENTS &&
		    after + sizeof(event) <= end &&
		    weir_peek_into(decoder, data->address + after, &event, sizeof(event)))
			weir_emit_unsigned(decoder, "event_nr", event);
		weir_emit_close(decoder);
	}
}

static void emit_versions(struct weir_decoder *decoder, const struct data *data)
{
	uint64_t offset = data->request->data_start, least = 0;
	struct dm_target_versions target = { .next = 1 };

	for (; target.next && peek_item(decoder, data, least, offset, &target, sizeof(target),
					"dm_target_versions");
	     offset += target.next) {
		least = offset + sizeof(target);
		weir_emit_open(decoder, NULL, &weir_group_struct);
		emit_text(decoder, "name", data, least);
		weir_decode_bytes(decoder, "version", ELEMENTS(UINT, 3), target.version,
				  sizeof(target.version));
		weir_emit_close(decoder);
	}
}

static void emit_dependencies(struct weir_decoder *decoder, const struct data *data)
{
	uint64_t first = (uint64_t)data->request->data_start + sizeof(struct dm_target_deps);
	struct dm_target_deps list;

	if (!peek_item(decoder, data, 0, data->request->data_start, &list, sizeof(list),
		       "dm_target_deps"))
		return;
	if (first + list.count * sizeof(uint64_t) > data->request->data_size) {
		emit_misplaced(decoder, "dm_target_deps");
		return;
	}
	weir_emit_open(decoder, NULL, &weir_group_struct);
	weir_emit_unsigned(decoder, "count", list.count);
	weir_decode_counted(decoder, "deps",
			    ARRAY(NUMBER(HEX, BYTES(8), PRINTER(weir_print_device))),
			    data->address + first, list.count);
	weir_emit_close(decoder);
}

static void emit_message(struct weir_decoder *decoder, const struct data *data)
{
	uint64_t sector;

	if (!peek_item(decoder, data, 0, data->request->data_start, &sector, sizeof(sector),
		       "dm_target_msg"))
		return;
	weir_emit_open(decoder, NULL, &weir_group_struct);
	weir_emit_unsigned(decoder, "sector", sector);
	emit_text(decoder, "message", data, data->request->data_start + sizeof(sector));
	weir_emit_close(decoder);
}

typedef void data_emitter(struct weir_decoder *decoder, const struct data *data);

/* NULL if there is no data. */
static data_emitter *find_data(const struct dm_ioctl *request, unsigned int command, bool out)
{
	bool is_empty = request->data_start == request->data_size;
	data_emitter *targets = request->target_count ? emit_targets : NULL;

	switch (command) {
	case DM_TABLE_LOAD_CMD:
		return out ? NULL : targets;
	case DM_DEV_WAIT_CMD:
	case DM_TABLE_STATUS_CMD:
		return out ? targets : NULL;
	case DM_DEV_RENAME_CMD:
	case DM_DEV_SET_GEOMETRY_CMD:
		return out ? NULL : emit_string_item;
	case DM_TARGET_MSG_CMD:
		if (out)
			return request->flags & DM_DATA_OUT_FLAG ? emit_string_item : NULL;
		return is_empty ? NULL : emit_message;
	case DM_LIST_DEVICES_CMD:
		return out && !is_empty ? emit_devices : NULL;
	case DM_LIST_VERSIONS_CMD:
		return out && !is_empty ? emit_versions : NULL;
	case DM_TABLE_DEPS_CMD:
		return out && !is_empty ? emit_dependencies : NULL;
	default:
		return NULL;
	}
}

static bool is_too_small(const struct dm_ioctl *request)
{
	return request->data_size < HEADER_SIZE;
}

static void emit_mapper_members(struct weir_decoder *decoder, const struct dm_ioctl *request,
				unsigned int uses, bool out)
{
	bool status = out && (uses & GETS_STATUS);

	weir_emit_unsigned(decoder, "data_size", request->data_size);
	if (is_too_small(request)) {
		weir_emit_comment(decoder, "data_size too small");
		return;
	}
	if (uses & DATA_START)
		weir_emit_unsigned(decoder, "data_start", request->data_start);
	if ((uses & DEVICE_NAME) && request->dev)
		weir_emit_device(decoder, "dev", request->dev);
	if ((uses & DEVICE_NAME) && *request->name)
		weir_decode_bytes(decoder, "name", CHARS(DM_NAME_LEN), request->name, DM_NAME_LEN);
	if ((uses & DEVICE_NAME) && *request->uuid)
		weir_decode_bytes(decoder, "uuid", CHARS(DM_UUID_LEN), request->uuid, DM_UUID_LEN);
	if (status || (uses & SENDS_TARGETS))
		weir_emit_unsigned(decoder, "target_count", request->target_count);
	if (status)
		weir_emit_unsigned(decoder, "open_count", (uint32_t)request->open_count);
	if (status || (!out && (uses & SENDS_EVENT)))
		weir_emit_unsigned(decoder, "event_nr", request->event_nr);
	weir_emit_flags(decoder, "flags", &weir_mapper_flags, request->flags);
}

static void print_request(struct weir_decoder *decoder, const struct weir_value *value)
{
	unsigned int command = _IOC_NR(decoder->args[WEIR_IOCTL_REQUEST]);
	unsigned int uses = command < WEIR_COUNT(mapper_uses) ? mapper_uses[command] : DEVICE_NAME;
	struct dm_ioctl request;

	memcpy(&request, value->bytes, HEADER_SIZE);
	bool known = request.version[0] == DM_VERSION_MAJOR;

	/* Resuming and suspending are one command, and only the first has an event. */
	if (command == DM_DEV_SUSPEND_CMD && (request.flags & DM_SUSPEND_FLAG) && !value->out)
		uses &= ~SENDS_EVENT;
	weir_emit_open(decoder, value->name, &weir_group_array);
	weir_emit_open(decoder, NULL, &weir_group_struct);
	weir_decode_bytes(decoder, "version", ELEMENTS(UINT, 3), request.version,
			  sizeof(request.version));
	if (known)
		emit_mapper_members(decoder, &request, uses, value->out);
	else
		weir_emit_comment(decoder, "unsupported device mapper ABI version");
	weir_emit_close(decoder);
	data_emitter *emit =
		known && !is_too_small(&request) ? find_data(&request, command, value->out) : NULL;

	decoder->overwritten = !value->out;
	if (emit && decoder->abbreviated)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	else if (emit)
		emit(decoder, &(struct data){ &request, value->number, value->out });
	weir_emit_close(decoder);
}

/* A struct that claims to end within its version is none. */
static void print_pointer(struct weir_decoder *decoder, const struct weir_value *value)
{
	const size_t offset = offsetof(struct dm_ioctl, data_size);
	uint32_t size;

	if (weir_peek_into(decoder, value->number + offset, &size, sizeof(size)) &&
	    size >= offset) {
		weir_decode_plain(decoder, value);
		return;
	}
	decoder->unanswered = true;
	if (decoder->emitter->structured)
		weir_emit_unread(decoder, value->name, value->number);
	else
		weir_emit_hex(decoder, value->name, value->number);
}

static void plan_request(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	weir_plan_copy(planner, source, HEADER_SIZE, 1);
	if (planner->abbreviated)
		return;
	uint8_t size = weir_plan_load(planner, source->value, offsetof(struct dm_ioctl, data_size),
				      sizeof(uint32_t));

	weir_plan_copy(planner, &(struct weir_plan_source){ source->value, size, .counted = true },
		       1, UINT32_MAX);
}

/* clang-format off */
const struct weir_field weir_mapper_ioctls[] = {
	{ "dm_ioctl", POINTER(OPAQUE(HEADER_SIZE, HEADER_SIZE, print_request), PRINTER(print_pointer),
		.plan = plan_request), INOUT }, { 0 }
};
/* clang-format on */
