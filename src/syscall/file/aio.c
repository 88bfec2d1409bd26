/* The kernel's asynchronous I/O. */
#include <linux/aio_abi.h>

#include "syscall/file/rows.h"
#include "syscall/planner.h"
#include "syscall/process/types.h"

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
	BYTES(sizeof(struct iocb)), PRINTER(iocb),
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
	  FIELDS({ "nr_events", UINT }, { "ctx_idp", POINTER(HEX_LONG), OUT }) },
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
