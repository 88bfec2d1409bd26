#include "enrich/addresses.h"

#include "base/text.h"
#include "record/builder.h"
#include "record/event.h"
#include "symbol/module_file.h"
#include "symbol/place.h"
#include "symbol/python.h"
#include "symbol/symbols.h"

#define KERNEL_NAME "[kernel]"
#define UNREAD_NAME "[python]"
#define CUT_NAME "[truncated]"
/* Among a module's notes, this key is of no address. It has a struct first_mapping. */
#define FIRST_MAPPING UINT64_MAX

enum {
	MOST_NOTICES = 8
};

/* A module's frames have the addresses of the first mapping in which it was seen. */
struct first_mapping {
	uint64_t base; /* where the start of the file would be */
};

/* What the frames of one address have in common. */
struct definition {
	struct weir_addresses *addresses;
	struct weir_frame frame;
	const char *library;
	uint64_t link_address; /* what `function_start` of a place is measured against */
};

void weir_addresses_release(struct weir_addresses *addresses)
{
	weir_buffer_release(&addresses->record);
	weir_ksym_release(&addresses->ksym);
	weir_map_release(&addresses->unmapped, free);
	weir_interner_release(&addresses->unreadable);
	weir_interner_release(&addresses->python_places);
	weir_buffer_release(&addresses->python_frames);
	weir_buffer_release(&addresses->python_place);
}

static struct weir_record header_like(const struct weir_record *cause, enum weir_record_type type)
{
	return (struct weir_record){
		.type = type, .cpu = WEIR_CPU_UNKNOWN, .time = cause->time, .pid = cause->pid
	};
}

static void add_text_if_known(struct weir_addresses *addresses, enum weir_text_key key,
			      const char *text)
{
	if (text && *text)
		weir_builder_add_text(&addresses->record, key, text);
}

static void write_record(struct weir_addresses *addresses)
{
	const struct weir_record *record = weir_builder_record(&addresses->record);

	if (record)
		weir_buffer_append(addresses->output, record, record->size);
	else
		addresses->output->failed = true;
}

static void define_frame(const struct weir_source_place *place, void *context)
{
	const struct definition *definition = context;
	struct weir_addresses *addresses = definition->addresses;
	struct weir_frame frame = definition->frame;

	frame.id = ++addresses->last_frame;
	frame.line = place->line;
	if (place->inlined)
		frame.flags |= WEIR_FRAME_INLINED;
	else if (place->name)
		frame.symbol_offset = definition->link_address - place->function_start;
	weir_builder_start(&addresses->record, &frame.header, sizeof(frame));
	add_text_if_known(addresses, WEIR_TEXT_NAME, place->name);
	add_text_if_known(addresses, WEIR_TEXT_SYMBOL, place->symbol);
	add_text_if_known(addresses, WEIR_TEXT_PATH, place->file);
	add_text_if_known(addresses, WEIR_TEXT_LIBRARY, definition->library);
	write_record(addresses);
}

static struct definition start_definition(struct weir_addresses *addresses,
					  const struct weir_record *cause, uint64_t address)
{
	return (struct definition){
		.addresses = addresses,
		.frame = { .header = header_like(cause, WEIR_RECORD_FRAME), .address = address },
		.link_address = address,
	};
}

uint32_t weir_addresses_cut_frame(struct weir_addresses *addresses, const struct weir_record *cause)
{
	if (!addresses->cut_frame) {
		struct definition definition = start_definition(addresses, cause, 0);

		definition.frame.flags = WEIR_FRAME_CUT;
		define_frame(&(struct weir_source_place){ .name = CUT_NAME }, &definition);
		addresses->cut_frame = addresses->last_frame;
	}
	return addresses->cut_frame;
}

uint32_t weir_addresses_python_frame(struct weir_addresses *addresses,
				     const struct weir_record *cause,
				     const struct weir_python_reader *reader,
				     const struct weir_python_frame *frame)
{
	struct weir_buffer *key = &addresses->python_place, *frames = &addresses->python_frames;
	uint32_t line = weir_python_line(reader, frame);

	key->size = 0;
	weir_buffer_append(key, &line, sizeof(line));
	weir_python_append_text(reader, frame, WEIR_PYTHON_NAME, key);
	weir_python_append_text(reader, frame, WEIR_PYTHON_FILE, key);
	uint32_t number =
		key->failed || !weir_buffer_reserve(frames, sizeof(uint32_t))
			? 0
			: weir_interner_add(&addresses->python_places, key->data, key->size);

	if (number && addresses->python_places.added) {
		struct definition definition = start_definition(addresses, cause, 0);
		const char *name = key->data + sizeof(line);

		definition.frame.flags = WEIR_FRAME_PYTHON;
		define_frame(&(struct weir_source_place){ .name = *name ? name : UNREAD_NAME,
							  .file = name + strlen(name) + 1,
							  .line = line },
			     &definition);
		weir_buffer_append(frames, &addresses->last_frame, sizeof(uint32_t));
	}
	return number ? WEIR_BUFFER_ITEMS(frames, uint32_t)[number - 1] : 0;
}

/* The top bit of an address repeats the one below it, so it can go. */
static uint64_t key_of(uint64_t address, bool after)
{
	return address << 1 | after;
}

/* Keeps a copy of `known`, whose frames are those defined since its first. */
static const struct weir_known_address *keep(struct weir_addresses *addresses, struct weir_map *map,
					     uint64_t key, struct weir_known_address *known)
{
	size_t size =
		offsetof(struct weir_known_address, rule) + weir_unwind_rule_size(&known->rule);

	known->frame_count = addresses->last_frame + 1 - known->first_frame;
	free(weir_map_remove(map, key));
	void *copy = weir_map_obtain(map, key, size);
	return copy ? memcpy(copy, known, size) : NULL;
}

static bool is_tracing(const char *name)
{
	return WEIR_STARTS_WITH_ANY(name, "bpf_prog_", "bpf_trace_run", "__bpf_trace_",
				    "__traceiter_", "bpf_get_stack", "perf_trace_");
}

const struct weir_known_address *weir_addresses_in_kernel(struct weir_addresses *addresses,
							  const struct weir_record *cause,
							  uint64_t address, bool after)
{
	const struct weir_known_address *kept =
		weir_map_get(&addresses->unmapped, key_of(address, after));

	if (kept)
		return kept;
	struct definition definition = start_definition(addresses, cause, address);
	struct weir_known_address known = { addresses->last_frame + 1, .address = address };
	struct weir_source_place place = { 0 };

	place.name = weir_ksym_find(&addresses->ksym, address - after, &place.function_start);
	known.is_tracing = place.name && is_tracing(place.name);
	definition.library = KERNEL_NAME;
	definition.frame.flags = WEIR_FRAME_KERNEL;
	definition.frame.library_offset = address;
	define_frame(&place, &definition);
	return keep(addresses, &addresses->unmapped, key_of(address, after), &known);
}

static void announce(struct weir_addresses *addresses, const struct weir_record *cause,
		     struct weir_area *area)
{
	const struct weir_change *mapping = &area->code->mapping;
	struct weir_mapping body = {
		.header = header_like(cause, WEIR_RECORD_MAPPING),
		.start = area->range.start,
		.size = area->range.size,
		.file_offset = area->range.start - mapping->start + mapping->offset,
	};
	const void *build_id;
	size_t size = mapping->module ? weir_module_build_id(mapping->module, &build_id) : 0;

	area->is_announced = true;
	body.header.tid = cause->tid;
	weir_builder_start(&addresses->record, &body.header, sizeof(body));
	weir_builder_add_text(&addresses->record, WEIR_TEXT_PATH,
			      *mapping->path ? mapping->path : "//anon");
	if (size)
		weir_builder_add(&addresses->record, WEIR_PIECE_TEXT, WEIR_TEXT_BUILD_ID, build_id,
				 size);
	write_record(addresses);
}

static void tell_unreadable(struct weir_addresses *addresses, const struct weir_record *cause,
			    const char *path)
{
	if (addresses->unreadable.count >= MOST_NOTICES ||
	    !weir_interner_add_text(&addresses->unreadable, path) || !addresses->unreadable.added)
		return;
	weir_notice_append(
		addresses->output, cause->time,
		"frames in %s have no names: it could not be read, or had been deleted or changed by then",
		path);
}

/* Defines the frames and the rule of an address in a file. */
static void look_up(struct definition *definition, const struct weir_unwinder *unwinder,
		    struct weir_module *module, struct weir_unwind_rule *rule)
{
	uint64_t address;

	if (!module ||
	    !weir_module_address_of(module, definition->frame.library_offset - unwinder->after,
				    &address)) {
		weir_unwind_rule_read(rule, unwinder, NULL, 0);
		define_frame(&(struct weir_source_place){ 0 }, definition);
		return;
	}
	weir_unwind_rule_read(rule, unwinder, module, address);
	definition->link_address = address + unwinder->after;
	/* A signal handler returns to the start of a function, which has made no call. */
	if (rule->is_signal_frame)
		address = definition->link_address;
	if (definition->addresses->names_only)
		weir_module_name_place(module, address, define_frame, definition);
	else
		weir_module_describe(module, address, define_frame, definition);
}

static bool runs_python(struct weir_addresses *addresses, const struct weir_record *cause,
			struct weir_module *module, uint64_t offset)
{
	uint64_t address;
	const struct weir_symbol *symbol = weir_module_address_of(module, offset, &address)
						   ? weir_module_symbol_at(module, address)
						   : NULL;

	if (!symbol || !weir_python_is_evaluator(symbol->name))
		return false;
	if (weir_module_python_is_known(module))
		return true;
	weir_advise_on_python(&addresses->advice, cause->time, weir_module_path(module));
	return false;
}

static void advise_on_perf_map(struct weir_addresses *addresses, const struct weir_record *cause,
			       struct weir_space *space)
{
	weir_jit_find(&space->jit, addresses->journal, space->pid, cause->time, 0);
	if (!space->jit.file)
		weir_advise_on_generated_code(&addresses->advice, cause->time, space);
}

static const struct weir_known_address *in_module(struct weir_addresses *addresses,
						  const struct weir_record *cause,
						  const struct weir_unwinder *unwinder,
						  struct weir_space *space,
						  const struct weir_change *mapping)
{
	struct weir_map *notes = weir_module_notes(mapping->module);
	uint64_t base = mapping->start - mapping->offset;
	uint64_t offset = unwinder->registers[unwinder->ip] - base;
	const struct weir_known_address *kept =
		weir_map_get(notes, key_of(offset, unwinder->after));

	if (kept)
		return kept;
	struct first_mapping *first = weir_map_get(notes, FIRST_MAPPING);

	if (!first) {
		if (weir_waiting_begin(addresses->waiting, mapping->module) ||
		    !(first = weir_map_obtain(notes, FIRST_MAPPING, sizeof(*first))))
			return NULL;
		first->base = base;
	}
	struct weir_known_address known = { addresses->last_frame + 1,
					    .address = first->base + offset };
	struct definition definition = start_definition(addresses, cause, known.address);
	bool is_intact = weir_module_is_intact(mapping->module);

	if (!is_intact)
		tell_unreadable(addresses, cause, mapping->path);
	definition.library = mapping->path;
	definition.frame.library_offset = offset;
	look_up(&definition, unwinder, is_intact ? mapping->module : NULL, &known.rule);
	known.runs_python = is_intact && runs_python(addresses, cause, mapping->module,
						     offset - unwinder->after);
	/* The interpreter of V8 is part of its file, and the only part without unwind tables. */
	if (known.rule.is_guess)
		advise_on_perf_map(addresses, cause, space);
	return keep(addresses, notes, key_of(offset, unwinder->after), &known);
}

/* In generated code, in a file that could not be read, or with `code` NULL in no mapping. */
static const struct weir_known_address *outside_modules(struct weir_addresses *addresses,
							const struct weir_record *cause,
							const struct weir_unwinder *unwinder,
							struct weir_space *space,
							struct weir_mapped_code *code)
{
	uint64_t ip = unwinder->registers[unwinder->ip], key = key_of(ip, unwinder->after);
	struct weir_map *map = code ? &code->addresses : &addresses->unmapped;
	const struct weir_jit_symbol *generated =
		code ? weir_jit_find(&space->jit, addresses->journal, space->pid, cause->time,
				     ip - unwinder->after)
		     : NULL;
	const struct weir_known_address *kept = weir_map_get(map, key);

	if (kept && kept->jit_version == (uintptr_t)generated)
		return kept;
	struct weir_known_address known = { addresses->last_frame + 1, .address = ip,
					    .jit_version = (uintptr_t)generated };
	struct definition definition = start_definition(addresses, cause, ip);
	struct weir_source_place place = { 0 };

	if (code && *code->mapping.path) {
		definition.library = code->mapping.path;
		definition.frame.library_offset = ip - code->mapping.start + code->mapping.offset;
	}
	if (generated)
		place = (struct weir_source_place){ .name = generated->name,
						    .function_start = generated->range.start };
	else if (code && code->mapping.is_unreadable)
		tell_unreadable(addresses, cause, code->mapping.path);
	else if (code && !*code->mapping.path)
		advise_on_perf_map(addresses, cause, space);
	weir_unwind_rule_read(&known.rule, unwinder, NULL, 0);
	define_frame(&place, &definition);
	return keep(addresses, map, key, &known);
}

const struct weir_known_address *weir_addresses_in_process(struct weir_addresses *addresses,
							   const struct weir_record *cause,
							   const struct weir_unwinder *unwinder,
							   struct weir_space *space,
							   struct weir_area *area)
{
	if (area && !area->is_announced)
		announce(addresses, cause, area);
	if (area && area->code->mapping.module)
		return in_module(addresses, cause, unwinder, space, &area->code->mapping);
	return outside_modules(addresses, cause, unwinder, space, area ? area->code : NULL);
}
