/* The kernel's asynchronous I/O. */
#include <linux/aio_abi.h>

#include "syscall/file/generated/file.h"
#include "syscall/file/rows.h"
#include "syscall/net/generated/poll.h"
#include "syscall/plan/planner.h"
#include "syscall/process/printers.h"
#include "syscall/process/types.h"

static void show_head(struct weir_decoder *decoder, const struct iocb *block)
{
	weir_emit_hex(decoder, "aio_data", block->aio_data);
	if (block->aio_key)
		weir_emit_unsigned(decoder, "aio_key", block->aio_key);
	if (block->aio_rw_flags)
		weir_emit_flags(decoder, "aio_rw_flags", &weir_read_write_flags,
				(uint32_t)block->aio_rw_flags);
	weir_emit_enum(decoder, "aio_lio_opcode", &weir_aio_commands, block->aio_lio_opcode);
	if (block->aio_flags & IOCB_FLAG_IOPRIO)
		weir_decode_number(decoder, weir_key(decoder, "aio_reqprio", "ioprio"),
				   NUMBER(HEX, BYTES(2), PRINTER(weir_print_ioprio)),
				   block->aio_reqprio);
	else if (block->aio_reqprio)
		weir_emit_signed(decoder, "aio_reqprio", block->aio_reqprio);
	weir_emit_fd(decoder, "aio_fildes", block->aio_fildes);
}

static void show_memory(struct weir_decoder *decoder, const struct weir_type *type,
			const struct iocb *block)
{
	const char *name =
		type->kind == WEIR_KIND_BUFFER ? "aio_buf" : weir_key(decoder, "aio_buf", "iov");

	if (weir_type_narrow(type, decoder->abi, block->aio_buf) == block->aio_buf)
		weir_decode_counted(decoder, name, type, block->aio_buf, block->aio_nbytes);
	else
		weir_emit_unread(decoder, name, block->aio_buf);
}

/* Returns whether the opcode uses the rest of the block. */
static bool show_operands(struct weir_decoder *decoder, const struct iocb *block)
{
	switch (block->aio_lio_opcode) {
	case IOCB_CMD_PREAD:
		weir_emit_hex(decoder, weir_key(decoder, "aio_buf", "address"), block->aio_buf);
		weir_emit_unsigned(decoder, "aio_nbytes", block->aio_nbytes);
		break;
	case IOCB_CMD_PWRITE:
		show_memory(decoder, BUFFER, block);
		weir_emit_unsigned(decoder, "aio_nbytes", block->aio_nbytes);
		break;
	case IOCB_CMD_PREADV:
		show_memory(decoder, &weir_type_ranges, block);
		break;
	case IOCB_CMD_PWRITEV:
		show_memory(decoder, IOVECS, block);
		break;
	case IOCB_CMD_POLL:
		weir_emit_flags(decoder, weir_key(decoder, "aio_buf", "events"), &weir_poll_events,
				block->aio_buf);
		return true;
	default:
		return false;
	}
	weir_emit_signed(decoder, "aio_offset", block->aio_offset);
	return true;
}

static void show_completion(struct weir_decoder *decoder, const struct iocb *block)
{
	if (block->aio_flags)
		weir_emit_flags(decoder, "aio_flags", &weir_aio_flags, block->aio_flags);
	if (block->aio_flags & IOCB_FLAG_RESFD)
		weir_emit_fd(decoder, "aio_resfd", block->aio_resfd);
	else if (block->aio_resfd)
		weir_emit_hex(decoder, weir_key(decoder, "aio_resfd", "unused"), block->aio_resfd);
}

static void print_iocb(struct weir_decoder *decoder, const struct weir_value *value)
{
	bool submitted = weir_syscall_identify(decoder->abi, decoder->enter->call.number) ==
			 WEIR_SYS_io_submit;
	struct iocb block = { 0 };

	memcpy(&block, value->bytes, WEIR_MIN(value->size, sizeof(block)));
	weir_emit_open(decoder, value->name, &weir_group_struct);
	show_head(decoder, &block);
	if (submitted && show_operands(decoder, &block))
		show_completion(decoder, &block);
	weir_emit_close(decoder);
}

enum {
	/* A longer list of blocks is left to the collector. */
	PLANNED_BLOCKS = 4
};

/* clang-format off */
#define IN_BLOCK(member) AT(offsetof(struct iocb, member))
#define TRANSFER(type) FIELDS({ "aio_nbytes", ULONG, IN_BLOCK(aio_nbytes) }, \
	{ "aio_buf", type, IN, BY(4), IN_BLOCK(aio_buf) })

static const struct weir_case transfers[] = {
	{ IOCB_CMD_PWRITE, TRANSFER(BUFFER) },
	{ IOCB_CMD_PWRITEV, TRANSFER(IOVECS) },
	{ IOCB_CMD_PREADV, TRANSFER(&weir_type_ranges) },
};

/* The members only say what to capture. */
static const struct weir_type block = { MEMBERS(
	{ "aio_lio_opcode", U16, IN_BLOCK(aio_lio_opcode) },
	{ "aio_fildes", FD, IN_BLOCK(aio_fildes) },
	{ "aio_flags", UINT, IN_BLOCK(aio_flags) },
	{ "aio_resfd", FD, IF_BITS(2, IOCB_FLAG_RESFD) },
	CHOICE(0, transfers)),
	BYTES(sizeof(struct iocb)), PRINTER(print_iocb),
};
static const struct weir_type block_pointer = { WEIR_KIND_POINTER, WORD, .element = &block };
/* clang-format on */

static void plan_blocks(struct weir_planner *planner, const struct weir_plan_source *source)
{
	size_t word = weir_abi_word(planner->abi);
	size_t conditions[PLANNED_BLOCKS + 1];
	uint8_t free_temp = planner->free_temp;

	weir_plan_copy(planner, source, word, PLANNED_BLOCKS);
	for (size_t i = 0; i < PLANNED_BLOCKS; i++) {
		conditions[i] = weir_plan_unless(planner, source->count, UINT32_MAX, i);
		uint8_t address = weir_plan_load(planner, source->value, i * word, word);

		weir_plan_value(planner, &block_pointer, &(struct weir_plan_source){ address });
		planner->free_temp = free_temp;
	}
	conditions[PLANNED_BLOCKS] =
		weir_plan_unless(planner, source->count, UINT32_MAX, PLANNED_BLOCKS);
	weir_plan_collect(planner);
	for (size_t i = WEIR_COUNT(conditions); i--;)
		weir_plan_end_if(planner, conditions[i]);
}

/* clang-format off */
static const struct weir_type event = { MEMBERS(
	{ "data", HEX64 }, { "obj", HEX64 }, { "res", S64 }, { "res2", S64 }),
};

#define CONTEXT { "ctx_id", ADDRESS }
#define WAIT(time) CONTEXT, { "min_nr", LONG }, { "nr", LONG }, \
	{ "events", ARRAY(&event), OUT, BY_RESULT }, { "timeout", POINTER(time) }
#define SIGNALS { "usig", POINTER(STRUCT({ "sigmask", &weir_type_sigset, IN, BY(1) }, \
	{ "sigsetsize", ULONG })) }

const struct weir_row weir_aio_rows[] = {
	{ SYS(io_setup), CLASS_MEMORY,
	  FIELDS({ "nr_events", UINT }, { "ctx_idp", POINTER(ADDRESS), OUT }) },
	{ SYS(io_destroy), CLASS_MEMORY, FIELDS(CONTEXT) },
	{ SYS(io_submit), 0,
	  FIELDS(CONTEXT, { "nr", LONG },
		 { "iocbpp", ARRAY(&block_pointer, .plan = plan_blocks), IN, BY(1) }) },
	{ SYS(io_cancel), 0,
	  FIELDS(CONTEXT, { "iocb", &block_pointer }, { "result", POINTER(&event), OUT }) },
	{ SYS(io_getevents), 0, FIELDS(WAIT(&weir_type_timespec)) },
	{ SYS(io_pgetevents), 0, FIELDS(WAIT(&weir_type_timespec), SIGNALS) },
	{ SYS(io_pgetevents_time64), 0, FIELDS(WAIT(&weir_type_timespec64), SIGNALS) },
	{ 0 },
};
/* clang-format on */
