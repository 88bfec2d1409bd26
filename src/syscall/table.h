/* The syscall table: every call's name, its number in each ABI, and the row that describes it. */
#pragma once

#include "syscall/generated/numbers.h"
#include "syscall/type.h"

/* One for each name, whichever ABIs have it. Not stable between versions, unlike the numbers. */
enum weir_syscall {
	WEIR_SYS_UNKNOWN,
#define WEIR_SYSCALL_ID(name, x86_64, i386) WEIR_SYS_##name,
	WEIR_SYSCALLS(WEIR_SYSCALL_ID)
#undef WEIR_SYSCALL_ID
	WEIR_SYS_COUNT
};

/* strace's classes, as in -e trace=%file. */
enum weir_class {
	WEIR_CLASS_FILE = 1 << 0,
	WEIR_CLASS_DESC = 1 << 1,
	WEIR_CLASS_PROCESS = 1 << 2,
	WEIR_CLASS_NET = 1 << 3,
	WEIR_CLASS_SIGNAL = 1 << 4,
	WEIR_CLASS_IPC = 1 << 5,
	WEIR_CLASS_MEMORY = 1 << 6,
	WEIR_CLASS_CREDS = 1 << 7,
	WEIR_CLASS_CLOCK = 1 << 8,
	WEIR_CLASS_PURE = 1 << 9,
	WEIR_CLASS_STAT = 1 << 10,
	WEIR_CLASS_LSTAT = 1 << 11,
	WEIR_CLASS_FSTAT = 1 << 12,
	WEIR_CLASS_ANY_STAT = 1 << 13,
	WEIR_CLASS_STATFS = 1 << 14,
	WEIR_CLASS_FSTATFS = 1 << 15,
	WEIR_CLASS_ANY_STATFS = 1 << 16,
};

struct weir_row {
	enum weir_syscall call;
	uint32_t classes;
	const struct weir_field *arguments; /* or NULL */
	/* NULL is a decimal number. A printer of this type adds a note to the number. */
	const struct weir_type *result;
	uint8_t abis; /* a row for one ABI goes before one for all */
	/* Shows all the arguments, whose fields then give only the plan. */
	weir_printer *printer;
	/* Adds steps to those of the arguments. Runs once for the enter, and once for the exit. */
	void (*plan)(struct weir_planner *planner);
	uint8_t registers; /* how many -e raw shows, where the arguments do not tell */
};

/* The rows of each folder: lists that end with an empty row, up to a NULL. */
extern const struct weir_row *const weir_file_rows[];
extern const struct weir_row *const weir_ipc_rows[];
extern const struct weir_row *const weir_kernel_rows[];
extern const struct weir_row *const weir_net_rows[];
extern const struct weir_row *const weir_process_rows[];

/* A call that another stands for on i386. Lists end with an empty entry. */
struct weir_subcall_row {
	int number;
	enum weir_syscall call;
	const struct weir_row *row; /* NULL: the row that the call has for all ABIs */
};

extern const struct weir_subcall_row weir_ipc_subcalls[], weir_net_subcalls[];

enum {
	/* No ABI has a call with this number or a higher one. See record/subcall.h too. */
	WEIR_SYSCALL_NUMBERS = 1024
};

/*
 * A row is simple if it has one argument in each register, all of them shown, and none with a
 * condition, a choice or a value before and after. Otherwise `count` is 0.
 */
struct weir_simple_row {
	uint8_t count;
	uint8_t at_enter; /* how many come before the first that the kernel writes */
};

/* All that is known of one number. */
struct weir_entry {
	const char *name;
	const struct weir_row *row;
	enum weir_syscall call;
	struct weir_simple_row simple;
};

/* All zeros for a number that is no call. The entries of one ABI are an array, by number. */
const struct weir_entry *weir_syscall_entry(enum weir_abi abi, int number);
enum weir_syscall weir_syscall_identify(enum weir_abi abi, int number);
/* NULL for a number that is no call. */
const char *weir_syscall_name(enum weir_abi abi, int number);
/* -1 for a name that the ABI does not have. */
int weir_syscall_number(enum weir_abi abi, const char *name);
/* NULL for a call that has no row. */
const struct weir_row *weir_syscall_row(enum weir_abi abi, int number);
/* How many registers the call takes at most. */
size_t weir_row_registers(const struct weir_row *row, enum weir_abi abi);
