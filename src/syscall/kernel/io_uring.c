/* The three calls of io_uring. What is submitted through a ring is an event of its own. */
#include "syscall/kernel/generated/io_uring.h"
#include "syscall/kernel/rows.h"
#include "syscall/kernel/types.h"
#include "syscall/net/span.h"
#include "syscall/netlink/printers.h"
#include "syscall/plan/planner.h"
#include "syscall/process/generated/time.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"

enum {
	PROBE_HEADER_SIZE = 16,
	PROBED_OPERATION_SIZE = 8,
	MOST_PROBED = 256,
};

static void print_io_uring_setup(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t address = decoder->args[1];
	size_t size = weir_type_size(&weir_type_io_uring_wishes, decoder->abi);
	bool wanted = decoder->verbose && !decoder->failed;
	const void *params = wanted ? weir_peek(decoder, address, size) : NULL;

	if (decoder->exit) {
		if (params)
			weir_decode_members_of(decoder, &weir_type_io_uring_results, params, size);
		weir_emit_close(decoder);
		return;
	}
	weir_emit_unsigned(decoder, "entries", (uint32_t)decoder->args[0]);
	if (!params) {
		weir_emit_unread(decoder, "params", address);
		return;
	}
	weir_emit_open(decoder, "params", &weir_group_struct);
	weir_decode_members_of(decoder, &weir_type_io_uring_wishes, params, size);
	weir_decode_continue(decoder);
}

static void print_io_uring_opcode(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t flag = value->number & UAPI_IORING_REGISTER_USE_REGISTERED_RING;

	weir_emit_open(decoder, value->name, &weir_group_or);
	weir_emit_enum(decoder, NULL, value->type->constants, value->number - flag);
	if (flag)
		weir_emit_enum(decoder, NULL, &weir_uring_registration_flags, flag);
	weir_emit_close(decoder);
}

/* A registered ring is named by an index, which is no descriptor. */
static void print_io_uring_ring(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->args[1] & UAPI_IORING_REGISTER_USE_REGISTERED_RING)
		weir_emit_signed(decoder, value->name, value->number);
	else
		weir_emit_fd(decoder, value->name, value->number);
}

static void print_updated_file(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (weir_constant_find(&weir_uring_special_files, value->number) &&
	    !decoder->emitter->structured)
		weir_emit_enum(decoder, value->name, &weir_uring_special_files, value->number);
	else
		weir_emit_fd(decoder, value->name, value->number);
}

/* The count of its array is an argument. The type's element is that array. */
static void print_io_uring_files_update(struct weir_decoder *decoder,
					const struct weir_value *value)
{
	struct {
		uint32_t offset, reserved;
		uint64_t fds;
	} update;

	if (!weir_peek_or_address(decoder, value->name, value->number, &update, sizeof(update)))
		return;
	weir_emit_open(decoder, weir_key(decoder, value->name, "update"), &weir_group_struct);
	weir_emit_unsigned(decoder, "offset", update.offset);
	if (update.reserved)
		weir_emit_hex(decoder, "resv", update.reserved);
	weir_decode_counted(decoder, "fds", value->type->element, update.fds, value->count);
	weir_emit_close(decoder);
}

/* The operations follow the header. The kernel says how many it has filled in. */
static void show_probe(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint8_t header[PROBE_HEADER_SIZE];

	if (!weir_peek_or_address(decoder, value->name, value->number, header, sizeof(header)))
		return;
	size_t count = value->out ? WEIR_MIN(value->count, header[1]) : value->count;

	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_members_of(decoder, &weir_type_io_uring_probe, header, sizeof(header));
	weir_emit_open(decoder, "ops", &weir_group_array);
	for (size_t i = 0; i < WEIR_MIN(count, weir_element_limit(decoder)); i++) {
		const void *operation = weir_peek(
			decoder, value->number + sizeof(header) + i * PROBED_OPERATION_SIZE,
			PROBED_OPERATION_SIZE);

		if (operation)
			weir_decode_bytes(decoder, NULL, weir_type_io_uring_probe_ops.element,
					  operation, PROBED_OPERATION_SIZE);
	}
	if (count > weir_element_limit(decoder) || (value->out && header[1] > count))
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
	weir_emit_close(decoder);
}

static void print_io_uring_probe(struct weir_decoder *decoder, const struct weir_value *value)
{
	size_t size = PROBE_HEADER_SIZE + value->count * PROBED_OPERATION_SIZE;

	if (value->count > MOST_PROBED ||
	    weir_decode_cleared(decoder, value, size, show_probe) == WEIR_SHOWN_NOTHING)
		weir_emit_unread(decoder, value->name, value->number);
}

/* The header takes the room of two operations. */
static void plan_probe(struct weir_planner *planner, const struct weir_plan_source *source)
{
	const size_t more = PROBE_HEADER_SIZE / PROBED_OPERATION_SIZE;
	struct weir_plan_source whole = { source->value, planner->free_temp++, .counted = true };

	weir_plan_add(planner, (struct weir_plan_step){ WEIR_PLAN_EXTRACT, 0, source->count,
							whole.count, 0, UINT32_MAX, more });
	weir_plan_copy(planner, &whole, PROBED_OPERATION_SIZE, MOST_PROBED + more);
}

static void print_io_uring_workers(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_span limits = { value->number, value->count * sizeof(uint32_t) };

	if (decoder->verbose && !(value->out && decoder->failed))
		limits = weir_span_peek(decoder, limits.address, limits.size,
					(WEIR_MIN(weir_element_limit(decoder), MOST_PROBED) + 1) *
						sizeof(uint32_t));
	if (!value->number || (limits.size && limits.readable < sizeof(uint32_t))) {
		decoder->unanswered = true;
		weir_emit_unread(decoder, value->name, value->number);
	} else {
		decoder->unanswered |= !limits.size;
		weir_print_indexed(decoder, &(struct weir_value){ value->name, value->type->element,
								  .span = &limits });
	}
}

/* These operations refuse any other count than 1. */
static void print_single(struct weir_decoder *decoder, const struct weir_value *value)
{
	decoder->unanswered = (uint32_t)decoder->args[3] != 1;
	weir_decode_if(decoder, value, !decoder->unanswered);
}

static void print_slot_index(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_signed(decoder, value->name,
			 value->number == UINT32_MAX ? -1 : (int64_t)value->number);
}

/* The operand of an unknown restriction, which is a comment in text. */
static void print_unknown_operand(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (decoder->emitter->structured)
		weir_decode_plain(decoder, value);
	else
		weir_emit_comment(decoder, "%s: %#x", value->name, (unsigned int)value->number);
}

/* clang-format off */
#define OPERATION ENUM_OF(uring_operations, BYTES(1))
#define NEW_FD NUMBER(FD, BYTES(4), PRINTER(print_updated_file))
#define RING_SHAPE { "head", UINT }, { "tail", UINT }, { "ring_mask", UINT }, { "ring_entries", UINT }
#define RING_MEMORY { "resv1", HEX32, NONZERO }, { "user_addr", WIDE_HEX }

/* struct io_uring_params is shown in two parts: what the program asks, and what it gets. */
const struct weir_type weir_type_io_uring_wishes = {
	MEMBERS({ "flags", FLAGS(uring_setup_flags), AT(8) }, { "sq_thread_cpu", HEX32 },
		{ "sq_thread_idle", UINT },
		{ "wq_fd", FD, AT(24), IF_BITS(0, UAPI_IORING_SETUP_ATTACH_WQ) },
		RESERVED("resv", HEX32, 3)), BYTES(120)
};
const struct weir_type weir_type_io_uring_results = {
	MEMBERS({ "sq_entries", UINT }, { "cq_entries", UINT },
		{ "features", FLAGS(uring_features), AT(20) },
		{ "sq_off", STRUCT(RING_SHAPE, { "flags", UINT }, { "dropped", UINT },
			{ "array", UINT }, RING_MEMORY), AT(40) },
		{ "cq_off", STRUCT(RING_SHAPE, { "overflow", UINT }, { "cqes", UINT },
			{ "flags", UINT }, RING_MEMORY) })
};
const struct weir_type weir_type_io_uring_probe = {
	MEMBERS({ "last_op", OPERATION }, { "ops_len", U8 }, { "resv", HEX16, NONZERO },
		RESERVED("resv2", HEX32, 3))
};
const struct weir_type weir_type_io_uring_probe_ops = {
	WEIR_KIND_ARRAY, WORD, .element = STRUCT({ "op", OPERATION }, { "resv", HEX8, NONZERO },
		{ "flags", FLAGS_OF(uring_operation_flags, BYTES(2)) }, { "resv2", HEX32, NONZERO })
};

#define RESTRICTED(name, type) \
	FIELDS({ name, type }, { "resv", HEX8, NONZERO }, RESERVED("resv2", HEX32, 3))
#define SQE_FLAGS RESTRICTED("sqe_flags", FLAGS_OF(uring_submission_flags, BYTES(1)))

static const struct weir_case restriction_cases[] = {
	{ UAPI_IORING_RESTRICTION_REGISTER_OP,
	  RESTRICTED("register_op", ENUM_OF(uring_registrations, BYTES(1))) },
	{ UAPI_IORING_RESTRICTION_SQE_OP, RESTRICTED("sqe_op", OPERATION) },
	{ UAPI_IORING_RESTRICTION_SQE_FLAGS_ALLOWED, SQE_FLAGS },
	{ UAPI_IORING_RESTRICTION_SQE_FLAGS_REQUIRED, SQE_FLAGS },
};
static const struct weir_type restriction = {
	MEMBERS({ "opcode", ENUM_OF(uring_restrictions, BYTES(2)) },
		CHOICE(0, restriction_cases, .otherwise = RESTRICTED("op", NUMBER(HEX, BYTES(1), PRINTER(print_unknown_operand))))), BYTES(16)
};

static const struct weir_type iovec = { MEMBERS({ "iov_base", ADDRESS }, { "iov_len", ULONG }) };

#define RESOURCES(type) { "nr", UINT }, { "flags", FLAGS(uring_resource_flags) }, \
	{ "resv2", WIDE_HEX, NONZERO }, { "data", WIDE_ARRAY(type), BY(0) }, \
	{ "tags", WIDE_ARRAY(HEX64), BY(0) }
#define SLOT { "offset", UINT }, { "resv", HEX32, NONZERO }
#define UPDATE(type) SLOT, { "data", WIDE_ARRAY(type), BY(4) }, \
	{ "tags", WIDE_ARRAY(HEX64), BY(4) }, { "nr", UINT }, { "resv2", HEX32, NONZERO }

static const struct weir_type buffer_ring = {
	MEMBERS({ "ring_addr", WIDE_ADDRESS }, { "ring_entries", UINT }, { "bgid", U16 },
		{ "flags", HEX16 }, { "min_left", UINT },
		RESERVED("resv", HEX32, 5))
};
static const struct weir_type cancellation = {
	MEMBERS({ "addr", WIDE_ADDRESS }, { "fd", FD }, { "flags", FLAGS(uring_cancel_flags) },
		{ "timeout", STRUCT({ "tv_sec", S64 }, { "tv_nsec", S64 }) },
		{ "opcode", OPERATION },
		RESERVED("pad", HEX8, 7), RESERVED("pad2", HEX64, 3))
};
#define NAPI_PARAMETER(type) FIELDS({ "op_param", type }, { "resv", HEX32, NONZERO })

static const struct weir_case napi_cases[] = {
	{ UAPI_IO_URING_NAPI_REGISTER_OP, NAPI_PARAMETER(ENUM(uring_napi_tracking)) },
};
static const struct weir_type napi = {
	MEMBERS({ "busy_poll_to", HEX32 }, { "prefer_busy_poll", HEX8 },
		{ "opcode", ENUM_OF(uring_napi_operations, BYTES(1)) }, RESERVED("pad", HEX8, 2),
		CHOICE(2, napi_cases, .otherwise = NAPI_PARAMETER(HEX32))), BYTES(16)
};
static const struct weir_type resizing = {
	MEMBERS({ "sq_entries", UINT }, { "cq_entries", UINT }, { "flags", FLAGS(uring_setup_flags) },
		{ "sq_off", STRUCT({ "user_addr", WIDE_HEX }), NONZERO, AT(72) },
		{ "cq_off", STRUCT({ "user_addr", WIDE_HEX }), NONZERO, AT(112) },
		{ "resv", CUT_ELEMENTS(HEX32, 3), NONZERO, AT(28) })
};

/* Each has its own name, since a key of JSON has one type. */
#define ARG(name, ...) FIELDS({ name, __VA_ARGS__ }, { "nr_args", UINT })
#define SINGLE(type) POINTER(type, PRINTER(print_single))
#define ONE(...) ARG("arg", SINGLE(STRUCT(__VA_ARGS__)))
#define SIZED(name, ...) ARG(name, GROWING(32, __VA_ARGS__), BY(3))

static const struct weir_case register_cases[] = {
	{ UAPI_IORING_REGISTER_BUFFERS, ARG("buffers", ARRAY(&iovec), BY(3)) },
	{ UAPI_IORING_REGISTER_FILES, ARG("fds", ARRAY(FD), BY(3)) },
	{ UAPI_IORING_REGISTER_EVENTFD, ARG("fds", ARRAY(FD), BY(3)) },
	{ UAPI_IORING_REGISTER_EVENTFD_ASYNC, ARG("fds", ARRAY(FD), BY(3)) },
	{ UAPI_IORING_REGISTER_FILES_UPDATE, ARG("arg", NUMBER(ADDRESS, WORD, .flags = WEIR_TYPE_COLLECT,
		.element = WIDE_ARRAY(NEW_FD), PRINTER(print_io_uring_files_update)), BY(3)) },
	{ UAPI_IORING_REGISTER_PROBE,
	  ARG("arg", NUMBER(ADDRESS, WORD, PRINTER(print_io_uring_probe), .plan = plan_probe), BY(3), READ_BACK) },
	{ UAPI_IORING_REGISTER_RESTRICTIONS, ARG("restrictions", ARRAY(&restriction), BY(3)) },
	{ UAPI_IORING_REGISTER_FILES2, SIZED("files", RESOURCES(FD)) },
	{ UAPI_IORING_REGISTER_FILES_UPDATE2, SIZED("files", UPDATE(NEW_FD)) },
	{ UAPI_IORING_REGISTER_BUFFERS2, SIZED("arg", RESOURCES(&iovec)) },
	{ UAPI_IORING_REGISTER_BUFFERS_UPDATE, SIZED("arg", UPDATE(&iovec)) },
	{ UAPI_IORING_REGISTER_IOWQ_AFF,
	  ARG("mask", BUFFER_WITH(.count = WEIR_CPU_SET_SIZE, PRINTER(weir_print_cpu_set)), BY(3)) },
	{ UAPI_IORING_REGISTER_IOWQ_MAX_WORKERS, ARG("workers", ARRAY(NUMBER(UNSIGNED, BYTES(4),
		.constants = &weir_uring_worker_kinds, PRINTER(weir_print_indexed)), PRINTER(print_io_uring_workers)),
		INOUT, BY(3), .flags = WEIR_FIELD_EVEN_FAILED) },
	{ UAPI_IORING_REGISTER_RING_FDS,
	  ARG("rings", ARRAY(TYPE(MEMBERS({ "offset", NUMBER(UNSIGNED, BYTES(4), PRINTER(print_slot_index)) },
		{ "resv", HEX32, NONZERO }, { "data", FD }), BYTES(16))), BY(3)) },
	{ UAPI_IORING_UNREGISTER_RING_FDS,
	  ARG("slots", ARRAY(STRUCT(SLOT, { "data", WIDE_HEX, NONZERO })), BY(3)) },
	{ UAPI_IORING_REGISTER_PBUF_RING, ARG("ring", SINGLE(&buffer_ring)) },
	{ UAPI_IORING_UNREGISTER_PBUF_RING, ARG("ring", SINGLE(&buffer_ring)) },
	{ UAPI_IORING_REGISTER_SYNC_CANCEL, ARG("arg", SINGLE(&cancellation)) },
	{ UAPI_IORING_REGISTER_FILE_ALLOC_RANGE,
	  ARG("range", SINGLE(STRUCT({ "off", UINT }, { "len", UINT }, { "resv", WIDE_HEX, NONZERO }))) },
	{ UAPI_IORING_REGISTER_PBUF_STATUS, ARG("status", SINGLE(STRUCT({ "buf_group", HEX32 },
		{ "head", HEX32 }, RESERVED("resv", HEX32, 8))), OUT) },
	{ UAPI_IORING_REGISTER_NAPI, ARG("napi", SINGLE(&napi), INOUT) },
	{ UAPI_IORING_UNREGISTER_NAPI, ARG("napi", SINGLE(&napi), OUT) },
	{ UAPI_IORING_REGISTER_CLOCK, ARG("arg", POINTER(STRUCT({ "clockid", ENUM(clocks) }, RESERVED("__resv", HEX32, 3)))) },
	{ UAPI_IORING_REGISTER_CLONE_BUFFERS, ONE({ "src_fd", FD }, { "flags", FLAGS(uring_clone_flags) },
		{ "src_off", UINT }, { "dst_off", UINT }, { "nr", UINT }, RESERVED("pad", HEX32, 3)) },
	{ UAPI_IORING_REGISTER_RESIZE_RINGS, ARG("params", SINGLE(&resizing)) },
	{ UAPI_IORING_REGISTER_MEM_REGION, ONE({ "region_uptr", WIDE_ADDRESS },
		{ "flags", WIDE_FLAGS(uring_region_flags) }, RESERVED("__resv", HEX64, 2)) },
};

static const struct weir_case enter_cases[] = {
	{ UAPI_IORING_ENTER_EXT_ARG, FIELDS({ "arg", POINTER(STRUCT(
		{ "sigmask", WIDE_AS(POINTER, 0, .element = &weir_type_signal_bits, PRINTER(weir_print_sigset)), BY(1) },
		{ "sigmask_sz", UINT }, { "min_wait_usec", UINT },
		{ "ts", WIDE_AS(POINTER, 0, .element = &weir_type_timespec64) }), .count = 24), BY(5) },
		{ "argsz", ULONG }) },
};

const struct weir_row weir_io_uring_rows[] = {
	{ SYS(io_uring_setup), CLASS_DESC,
	  FIELDS({ "entries", UINT }, { "params", POINTER(&weir_type_io_uring_wishes), INOUT }), FD,
	  PRINTER(print_io_uring_setup) },
	{ SYS(io_uring_enter), CLASS_DESC | CLASS_SIGNAL,
	  FIELDS({ "fd", FD }, { "to_submit", UINT }, { "min_complete", UINT },
		 { "flags", FLAGS(uring_enter_flags) },
		 CHOICE(3, enter_cases, .mask = UAPI_IORING_ENTER_EXT_ARG | UAPI_IORING_ENTER_EXT_ARG_REG,
			.otherwise = FIELDS({ "sigmask", &weir_type_sigset, BY(5) }, { "argsz", ULONG }))) },
	{ SYS(io_uring_register), CLASS_DESC | CLASS_MEMORY,
	  FIELDS({ "fd", NUMBER(FD, BYTES(4), PRINTER(print_io_uring_ring)) },
		 { "opcode", ENUM_OF(uring_registrations, BYTES(4), PRINTER(print_io_uring_opcode)) },
		 CHOICE(1, register_cases, .mask = ~UAPI_IORING_REGISTER_USE_REGISTERED_RING,
			.otherwise = ARG("arg", UNREAD))) },
	{ 0 },
};
/* clang-format on */
