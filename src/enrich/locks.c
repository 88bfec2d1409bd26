#include "enrich/locks.h"

#include <linux/futex.h>

#include "symbol/maps.h"
#include "symbol/module_file.h"
#include "symbol/names.h"
#include "symbol/symbols.h"
#include "syscall/table.h"

/* A key among a module's notes, like FIRST_MAPPING in addresses.c: its symbols have been read. */
#define HAS_SYMBOLS (UINT64_MAX - 1)

bool weir_record_waits_on_futex(const struct weir_record *record)
{
	const struct weir_enter *enter = (const void *)record;

	if (record->type != WEIR_RECORD_ENTER)
		return false;
	enum weir_syscall call = weir_syscall_entry(enter->call.abi, enter->call.number)->call;
	int command = (int)enter->args[1] & FUTEX_CMD_MASK;

	if (call != WEIR_SYS_futex && call != WEIR_SYS_futex_time64)
		return call == WEIR_SYS_futex_wait;
	return command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET || command == FUTEX_LOCK_PI ||
	       command == FUTEX_LOCK_PI2 || command == FUTEX_WAIT_REQUEUE_PI;
}

/* Only code is followed, and the variables of a file come after its code. */
static const struct weir_change *mapping_below(const struct weir_space *space, uint64_t address)
{
	const struct weir_change *below = NULL;

	weir_for_each_item(const struct weir_area, area, &space->areas) {
		if (area->range.start > address)
			break;
		below = &area->code->mapping;
	}
	return below;
}

static bool may_read_symbols(struct weir_waiting *waiting, struct weir_module *module)
{
	struct weir_map *notes = weir_module_notes(module);

	return weir_map_get(notes, HAS_SYMBOLS) ||
	       (!weir_waiting_begin(waiting, module) && weir_module_is_intact(module) &&
		weir_map_obtain(notes, HAS_SYMBOLS, 1));
}

void weir_lock_append_name(struct weir_spaces *spaces, struct weir_waiting *waiting,
			   const struct weir_enter *enter, struct weir_buffer *name)
{
	weir_spaces_advance(spaces, enter->header.time);
	struct weir_space *space = weir_spaces_obtain(spaces, (pid_t)enter->header.pid);
	uint64_t address = enter->args[0], bias;

	/* For a process of which nothing is known, this asks /proc. */
	if (space && !space->areas.size)
		weir_spaces_find(spaces, space, address);
	const struct weir_change *code = space ? mapping_below(space, address) : NULL;

	if (!code || !code->module ||
	    !weir_module_bias_of_region(
		    code->module, &(struct weir_region){ code->start, code->size, code->offset },
		    &bias) ||
	    !may_read_symbols(waiting, code->module))
		return;
	address -= bias;
	const struct weir_symbol *symbol = weir_module_symbol_at(code->module, address);
	WEIR_AUTO_FREE char *readable = symbol && symbol->kind == WEIR_SYMBOL_VARIABLE
						? weir_name_readable(symbol->name)
						: NULL;

	if (!readable)
		return;
	weir_buffer_append_text(name, readable);
	if (address != symbol->range.start)
		weir_buffer_printf(name, "+%llu",
				   (unsigned long long)(address - symbol->range.start));
}
