#include "why/memory.h"

#include <inttypes.h>

#include <linux/futex.h>

#include "symbol/maps.h"
#include "symbol/names.h"
#include "symbol/symbols.h"
#include "why/stacks.h"

void weir_why_list_writable(const struct weir_why_thread *thread, struct weir_buffer *ranges)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps maps = weir_maps_open(thread->tid);

	for (struct weir_region mapping; weir_maps_next(&maps, &mapping);) {
		const struct weir_range range = { mapping.start, mapping.size };

		if (mapping.is_writable)
			weir_buffer_append(ranges, &range, sizeof(range));
	}
}

static bool find_shared(struct weir_maps *maps, uint64_t address, struct weir_region *mapping)
{
	while (weir_maps_next(maps, mapping)) {
		if (address < mapping->start + mapping->size)
			return address >= mapping->start && mapping->is_shared;
	}
	return false;
}

static bool maps_the_same(const struct weir_why_thread *thread, uint64_t address, pid_t other)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps ours = weir_maps_open(thread->tid);
	WEIR_CLEANUP(weir_maps_close) struct weir_maps theirs = weir_maps_open(other);
	struct weir_region wanted, mapping;

	if (!find_shared(&ours, address, &wanted))
		return false;
	while (weir_maps_next(&theirs, &mapping)) {
		if (mapping.inode == wanted.inode && mapping.device == wanted.device)
			return true;
	}
	return !theirs.file;
}

bool weir_why_shares_memory(const struct weir_why_thread *thread, uint64_t address, pid_t other)
{
	struct weir_why_process *process = thread->process;

	/* The waiters of one lock all ask the same. */
	if (process->shared.address == address && process->shared.with == other)
		return true;
	if (!maps_the_same(thread, address, other))
		return false;
	process->shared.address = address;
	process->shared.with = other;
	return true;
}

/* Data lies behind its file's code, so the last file that starts below the address is the one. */
static bool name_variable(const struct weir_space *space, uint64_t address, size_t size,
			  struct weir_buffer *name)
{
	const struct weir_change *code = NULL;
	uint64_t bias;

	weir_for_each_item(const struct weir_area, area, &space->areas) {
		if (area->range.start <= address && area->code->mapping.module)
			code = &area->code->mapping;
	}
	if (!code)
		return false;
	if (weir_module_address_of(code->module, code->offset, &bias))
		bias = code->start - bias;
	else if (!weir_module_find_bias(code->module, space->pid, &bias))
		return false;
	const struct weir_symbol *symbol = weir_module_symbol_at(code->module, address - bias);
	WEIR_AUTO_FREE char *readable = symbol && symbol->kind == WEIR_SYMBOL_VARIABLE
						? weir_name_readable(symbol->name)
						: NULL;

	if (!readable)
		return false;
	uint64_t offset = address - bias - symbol->range.start;

	weir_buffer_printf(name, "%s", readable);
	if (offset && symbol->range.size > size)
		weir_buffer_printf(name, "+%#" PRIx64, offset);
	return true;
}

/* An address in a file that is shared differs from process to process, and its offset does not. */
static bool name_in_file(const struct weir_why_thread *thread, uint64_t address,
			 struct weir_buffer *name)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps maps = weir_maps_open(thread->tid);
	struct weir_region mapping;

	if (!find_shared(&maps, address, &mapping) || *mapping.path != '/' || mapping.deleted)
		return false;
	weir_buffer_printf(name, "%s+0x%" PRIx64, mapping.path,
			   address - mapping.start + mapping.offset);
	return true;
}

const char *weir_why_name_address(struct weir_why *why, const struct weir_why_thread *thread,
				  uint64_t address, size_t size)
{
	struct weir_why_process *process = thread->process;
	const char *known = weir_map_get(&process->variables, address);
	const struct weir_space *space = weir_why_space(why, process);
	struct weir_buffer name = {};

	if (known || !space)
		return known ?: "";
	/* Reading the mappings for each of a thousand private locks would take seconds. */
	if (!name_variable(space, address, size, &name) &&
	    (thread->args[1] & FUTEX_PRIVATE_FLAG || !name_in_file(thread, address, &name)))
		weir_buffer_printf(&name, "%#" PRIx64, address);
	if (!name.failed && weir_map_put(&process->variables, address, name.data))
		return name.data;
	weir_buffer_release(&name);
	why->failed = true;
	return "";
}
