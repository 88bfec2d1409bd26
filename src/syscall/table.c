#include "syscall/table.h"

#include <pthread.h>
#include <string.h>

struct numbered {
	const char *name;
	int16_t numbers[WEIR_ABI_COUNT];
};

#define NUMBERED(name, x86_64, i386) { #name, { x86_64, i386 } },
static const struct numbered calls[] = { { NULL, { -1, -1 } }, WEIR_SYSCALLS(NUMBERED) };

static const struct weir_row *const *const folders[] = {
	weir_file_rows, weir_ipc_rows, weir_kernel_rows, weir_net_rows, weir_process_rows,
};

/* The tables above, by number. Constant once it has been filled. */
static struct weir_entry entries[WEIR_ABI_COUNT][WEIR_SYSCALL_NUMBERS];
static bool filled;

static bool is_simple(const struct weir_field *field, enum weir_abi abi)
{
	const struct weir_type *type = field->type;
	unsigned int source = field->source & ~WEIR_SOURCE_INDEX;
	bool written_whole = field->direction == WEIR_OUT &&
			     (type->kind == WEIR_KIND_BUFFER || type->kind == WEIR_KIND_POINTER);

	if (!field->name || field->flags || field->if_bits || field->place[abi] ||
	    type->kind == WEIR_KIND_CHOICE || type->size[abi] > weir_abi_word(abi))
		return false;
	return (field->direction == WEIR_IN || written_whole) &&
	       (!source || source == WEIR_SOURCE_FIELD ||
		(source == WEIR_SOURCE_RESULT && written_whole));
}

static struct weir_simple_row find_simple(const struct weir_row *row, enum weir_abi abi)
{
	struct weir_simple_row simple = { 0 };

	for (const struct weir_field *field = row->arguments; field && field->type; field++) {
		if (row->printer || !is_simple(field, abi) || simple.count == WEIR_ARGUMENT_COUNT)
			return (struct weir_simple_row){ 0 };
		simple.at_enter += simple.at_enter == simple.count && field->direction == WEIR_IN;
		simple.count++;
	}
	return simple;
}

static void enter_row(const struct weir_row *row)
{
	for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
		int number = calls[row->call].numbers[abi];

		if (number < 0 || !weir_abis_include(row->abis, abi))
			continue;
		if (row->abis || !entries[abi][number].row) {
			entries[abi][number].row = row;
			entries[abi][number].simple = find_simple(row, abi);
		}
	}
}

static void enter_subcalls(const struct weir_subcall_row *subcall, const struct weir_row **general)
{
	for (; subcall->call; subcall++) {
		const struct weir_row *row = subcall->row ?: general[subcall->call];

		entries[WEIR_ABI_I386][subcall->number] =
			(struct weir_entry){ calls[subcall->call].name, row, subcall->call,
					     find_simple(row, WEIR_ABI_I386) };
	}
}

static void fill_entries(void)
{
	const struct weir_row *general[WEIR_SYS_COUNT] = { 0 };

	for (enum weir_syscall call = 0; call < WEIR_SYS_COUNT; call++) {
		for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
			if (calls[call].numbers[abi] >= 0)
				entries[abi][calls[call].numbers[abi]] =
					(struct weir_entry){ calls[call].name, .call = call };
		}
	}
	for (size_t i = 0; i < WEIR_COUNT(folders); i++) {
		for (const struct weir_row *const *list = folders[i]; *list; list++) {
			for (const struct weir_row *row = *list; row->call; row++) {
				enter_row(row);
				if (!row->abis)
					general[row->call] = row;
			}
		}
	}
	enter_subcalls(weir_ipc_subcalls, general);
	enter_subcalls(weir_net_subcalls, general);
	__atomic_store_n(&filled, true, __ATOMIC_RELEASE);
}

const struct weir_entry *weir_syscall_entry(enum weir_abi abi, int number)
{
	static const struct weir_entry unknown;
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	if (abi >= WEIR_ABI_COUNT || number < 0 || number >= WEIR_SYSCALL_NUMBERS)
		return &unknown;
	if (!__atomic_load_n(&filled, __ATOMIC_ACQUIRE))
		pthread_once(&once, fill_entries);
	return &entries[abi][number];
}

enum weir_syscall weir_syscall_identify(enum weir_abi abi, int number)
{
	return weir_syscall_entry(abi, number)->call;
}

const char *weir_syscall_name(enum weir_abi abi, int number)
{
	return weir_syscall_entry(abi, number)->name;
}

const struct weir_row *weir_syscall_row(enum weir_abi abi, int number)
{
	return weir_syscall_entry(abi, number)->row;
}

static int compare_name(const void *name, const void *call)
{
	return strcmp(name, ((const struct numbered *)call)->name);
}

int weir_syscall_number(enum weir_abi abi, const char *name)
{
	const struct numbered *call =
		bsearch(name, calls + 1, WEIR_COUNT(calls) - 1, sizeof(*calls), compare_name);

	return call ? call->numbers[abi] : -1;
}

static size_t count_registers(const struct weir_field *fields, enum weir_abi abi, size_t next)
{
	size_t most = next;

	for (const struct weir_field *field = fields; field && field->type; field++) {
		if (field->type->kind != WEIR_KIND_CHOICE) {
			weir_argument_register(field, abi, &next);
			most = WEIR_MAX(most, next);
			continue;
		}
		const struct weir_choice *choice = field->type->choice;

		for (size_t i = 0; i <= choice->count; i++) {
			size_t count = count_registers(i < choice->count ? choice->cases[i].fields
									 : choice->otherwise,
						       abi, next);

			most = WEIR_MAX(most, count);
		}
	}
	return most;
}

size_t weir_row_registers(const struct weir_row *row, enum weir_abi abi)
{
	if (!row)
		return WEIR_ARGUMENT_COUNT;
	size_t count = row->registers ? row->registers : count_registers(row->arguments, abi, 0);

	return WEIR_MIN(count, WEIR_ARGUMENT_COUNT);
}
