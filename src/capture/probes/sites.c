#include "capture/probes/sites.h"

#include "capture/probes/trampolines.h"
#include "capture/probes/values.h"
#include "symbol/location.h"

static const struct {
	enum weir_probe_action action;
	bool conditional;
} site_actions[] = {
	[WEIR_SITE_RETURN] = { WEIR_PROBE_RETURN },
	[WEIR_SITE_TAIL_JUMP] = { WEIR_PROBE_TAIL },
	[WEIR_SITE_TAIL_BRANCH] = { WEIR_PROBE_TAIL, true },
	[WEIR_SITE_LOOP] = { WEIR_PROBE_LOOP },
	[WEIR_SITE_LOOP_BRANCH] = { WEIR_PROBE_LOOP, true },
	[WEIR_SITE_LOOP_SWITCH] = { WEIR_PROBE_NOTHING },
};

/* Functions of the runtime that tell weir something. */
static const struct landmark {
	const char *function;
	enum weir_probe_action action;
} landmarks[] = {
	{ "__cxa_begin_catch", WEIR_PROBE_CATCH },
	{ "longjmp", WEIR_PROBE_LONGJMP },
	{ "__longjmp_chk", WEIR_PROBE_LONGJMP },
	{ "swapcontext", WEIR_PROBE_SWITCH },
	{ "jump_fcontext", WEIR_PROBE_SWITCH },
	{ "_dl_debug_state", WEIR_PROBE_LIBRARIES },
	{ "free", WEIR_PROBE_FREE },
	{ "realloc", WEIR_PROBE_FREE },
	{ "munmap", WEIR_PROBE_FREE },
	{ "_ZdlPv", WEIR_PROBE_FREE },
	{ "_ZdlPvm", WEIR_PROBE_FREE },
	{ "_ZdaPv", WEIR_PROBE_FREE },
};

/* What one rule or landmark wants at an instruction. */
struct wish {
	size_t file; /* the same for all modules of one file */
	struct weir_probe_site site;
	const struct weir_site *entry;	    /* if the function of `rule` starts there */
	uint64_t callee;		    /* the place_key of where a tail call goes, or 0 */
	const struct weir_binding *binding; /* NULL for a landmark */
	unsigned rule;
	bool has_ends;
};

struct collection {
	struct weir_perf_source *source;
	enum weir_entry_slack slack;
	unsigned actions;	   /* a bit for each whose landmarks are needed */
	struct weir_buffer files;  /* struct weir_module * */
	struct weir_buffer wishes; /* struct wish */
	struct weir_map followed;  /* the set of functions whose ends are probed, by place_key */
};

static void collection_release(struct collection *collection)
{
	weir_buffer_release(&collection->files);
	weir_buffer_release(&collection->wishes);
	weir_map_release(&collection->followed, NULL);
}

struct weir_probe weir_sites_action(const struct weir_site *site)
{
	return (struct weir_probe){ .action = site_actions[site->kind].action,
				    .conditional = site_actions[site->kind].conditional,
				    .condition = site->condition,
				    .loop_distance = (int32_t)(site->target - site->address),
				    .loop_pointer = site->pointer };
}

/* Adds the module to the list if its file is not there. */
static size_t number_file(struct weir_buffer *files, struct weir_module *module)
{
	size_t number = 0;

	weir_for_each_item(struct weir_module *, known, files) {
		if (weir_module_is_same(*known, module))
			return number;
		number++;
	}
	weir_buffer_append(files, &module, sizeof(module));
	return number;
}

static void add_wish(struct collection *collection, struct wish wish)
{
	wish.file = number_file(&collection->files, wish.site.module);
	weir_buffer_append(&collection->wishes, &wish, sizeof(wish));
}

static struct weir_probe_site site_of_entry(const struct weir_function *function,
					    const struct weir_site *entry,
					    enum weir_entry_slack slack, const char *name)
{
	const struct weir_entry_shift *shift = &entry->shifts[slack];

	return (struct weir_probe_site){ function->module, entry->offset + shift->distance,
					 .probe = { .distance = shift->distance,
						    .stack_growth = shift->stack_growth },
					 .name = name, .semaphore = entry->semaphore };
}

/* A probe on its initializer tells whether a file has ever been loaded. */
static void add_late_file(struct collection *collection, struct weir_module *module)
{
	struct weir_buffer *late = &collection->source->sites.late_files;
	struct wish wish = { .site = { module, .probe.action = WEIR_PROBE_LOADED } };

	if (WEIR_BUFFER_COUNT(late, struct weir_module *) == WEIR_MAX_LATE_FILES ||
	    !weir_function_find_initializer(module, &wish.site.offset))
		return;
	wish.site.probe.condition = number_file(late, module);
	add_wish(collection, wish);
}

static uint64_t place_key(struct collection *collection, struct weir_module *module,
			  uint64_t address)
{
	return weir_probe_key(number_file(&collection->files, module), address);
}

/*
 * The kernel takes the return address from the top of the stack. Each turn of a loop over the entry
 * would use up one of the 64 calls that it can follow.
 */
static bool gains_by_trampoline(const struct weir_function *function, enum weir_entry_slack slack)
{
	for (size_t index = 0; index < function->entry_count; index++) {
		const struct weir_site *entry = weir_function_site(function, index);

		if (entry->shifts[slack].stack_growth)
			return false;
		weir_for_each_item(struct weir_site, site, &function->sites) {
			if (weir_site_is_loop(site) ||
			    (site->kind == WEIR_SITE_RETURN &&
			     site->address == entry->address + entry->shifts[slack].distance))
				return false;
		}
	}
	return true;
}

static void add_trampoline(struct collection *collection, const struct weir_binding *binding,
			   const struct weir_probe_site *entry)
{
	collection->source->settings.trampolines = true;
	add_wish(collection, (struct wish){ .site = { entry->module, entry->offset, true,
						      .probe.action = WEIR_PROBE_RETURNED },
					    .binding = binding });
}

static void add_function(struct collection *collection, const struct weir_binding *binding,
			 const struct weir_spec *spec)
{
	const struct weir_function *function = weir_binding_function(binding, spec);
	bool has_ends = weir_binding_follows_calls(collection->source, binding);
	bool has_trampoline = has_ends && gains_by_trampoline(function, collection->slack) &&
			      weir_trampolines_suit(collection->source, spec, function);
	bool has_own_entry = !binding->slot_count;

	weir_for_each_item(struct weir_site, site, &function->sites) {
		struct wish wish = { .site = { function->module, site->offset,
					       .probe = weir_sites_action(site),
					       .name = spec->subject },
				     .binding = binding,
				     .rule = weir_binding_rule(collection->source, binding),
				     .has_ends = has_ends && !has_trampoline };

		collection->source->settings.loops |= weir_site_is_loop(site);
		if (site->kind == WEIR_SITE_ENTRY) {
			wish.entry = site;
			wish.site = site_of_entry(function, site, collection->slack, spec->subject);
		}
		if (wish.site.probe.action == WEIR_PROBE_TAIL && site->target && !binding->end_plan)
			wish.callee = place_key(collection, function->module, site->target);
		if (wish.entry && has_trampoline)
			add_trampoline(collection, binding, &wish.site);
		if (wish.entry && has_ends && has_own_entry)
			weir_map_put(&collection->followed,
				     place_key(collection, function->module, site->address), site);
		if (wish.entry || weir_site_is_loop(site) ? has_own_entry : wish.has_ends)
			add_wish(collection, wish);
	}
	if (has_own_entry && !weir_program_surely_maps(spec->program, function->module))
		add_late_file(collection, function->module);
}

static void add_entry(struct weir_sites *sites, const struct weir_site *site, unsigned rule,
		      bool has_ends)
{
	const struct weir_function_entry entry = { site->arguments, rule,
						   has_ends && site->ends_in_caller };

	weir_buffer_append(&sites->entries, &entry, sizeof(entry));
}

static void add_binding(struct collection *collection, struct weir_binding *binding)
{
	struct weir_perf_source *source = collection->source;

	binding->first_entry =
		WEIR_BUFFER_COUNT(&source->sites.entries, struct weir_function_entry);
	weir_for_each_twin(spec, binding->spec)
	{
		const struct weir_function *function = weir_binding_function(binding, spec);
		const struct weir_variable *variable = &spec->variable;
		const struct weir_module *module = function->module ?: variable->module;

		if (function->module)
			add_function(collection, binding, spec);
		if (!binding->slot_count)
			continue;
		if (function->module)
			add_entry(&source->sites, weir_function_site(function, 0),
				  weir_binding_rule(source, binding),
				  weir_binding_follows_calls(source, binding));
		if ((function->module || variable->base == WEIR_VARIABLE_STATIC) &&
		    module != weir_program_module(spec->program, 0) &&
		    module != weir_program_vdso(spec->program))
			collection->actions |= 1U << WEIR_PROBE_LIBRARIES;
		/* Without root there are no uprobes, and a watch needs none. */
		if (variable->base == WEIR_VARIABLE_RETURNED || (variable->object && !geteuid()))
			collection->actions |= 1U << WEIR_PROBE_FREE;
	}
}

static struct weir_error *add_landmark(struct collection *collection, struct weir_module *module,
				       const struct landmark *landmark)
{
	WEIR_CLEANUP(weir_function_release) struct weir_function function = { 0 };

	WEIR_TRY(weir_function_of_symbol(module, landmark->function, &function));
	for (size_t index = 0; !function.needs_debug_register && index < function.entry_count;
	     index++) {
		struct wish wish = { .site = site_of_entry(&function,
							   weir_function_site(&function, index),
							   collection->slack, landmark->function) };

		wish.site.probe.action = landmark->action;
		add_wish(collection, wish);
	}
	return NULL;
}

static struct weir_error *add_landmarks(struct collection *collection, struct weir_program *program)
{
	struct weir_module *module;

	for (size_t index = 0; (module = weir_program_module(program, index)); index++) {
		for (size_t at = 0; at < WEIR_COUNT(landmarks); at++) {
			if (collection->actions >> landmarks[at].action & 1)
				WEIR_TRY(add_landmark(collection, module, &landmarks[at]));
		}
	}
	return NULL;
}

/* Stacks and registers must be those of the entry, and a watch must see each read after it. */
static enum weir_entry_slack choose_slack(const struct weir_perf_source *source)
{
	enum weir_entry_slack slack =
		source->settings.watches_reads ? WEIR_SLACK_REGISTERS : WEIR_SLACK_LOADS;

	weir_for_each_spec(spec, source->set) {
		if ((spec->condition.uses | spec->choice.uses) & WEIR_FACTS_REGISTERS ||
		    (weir_spec_traits(spec)->takes_debug_register &&
		     weir_spec_comes_from(spec, WEIR_ORIGIN_CODE)) ||
		    spec->signal)
			return WEIR_SLACK_NONE;
	}
	return source->config->stacks ? WEIR_SLACK_NONE : slack;
}

static int compare_places(const struct wish *one, const struct wish *other)
{
	return WEIR_COMPARE(one->file, other->file) ?:
		WEIR_COMPARE(one->site.offset, other->site.offset) ?:
			WEIR_COMPARE(one->site.is_trampoline, other->site.is_trampoline);
}

static int compare_wishes(const void *left, const void *right)
{
	const struct wish *one = left, *other = right;

	return compare_places(one, other) ?: WEIR_COMPARE(!one->entry, !other->entry) ?:
		WEIR_COMPARE(one->rule, other->rule);
}

/* The table that the jump goes through may not be resident yet. */
static void grant_indirect_loop(struct weir_sites *sites, const struct weir_probe *wanted,
				struct weir_probe *probe)
{
	const struct weir_prefault table = { .pointer = wanted->loop_pointer };

	probe->loop_pointer = wanted->loop_pointer;
	probe->loop_distance = wanted->loop_distance;
	if (table.pointer.kind == WEIR_ARGUMENT_IN_MEMORY)
		weir_buffer_append(&sites->prefaults, &table, sizeof(table));
}

/* `before` is the previous wish for the same site, or NULL. */
static void grant(struct collection *collection, const struct wish *wish, const struct wish *before,
		  struct weir_probe_site *site)
{
	struct weir_sites *sites = &collection->source->sites;
	struct weir_probe *probe = &site->probe;

	/* A function may be so short that its entry is probed at its return. */
	if (wish->site.probe.action > probe->action) {
		probe->action = wish->site.probe.action;
		probe->conditional = wish->site.probe.conditional;
		probe->condition = wish->site.probe.condition;
	}
	if (wish->site.probe.loop_pointer.size)
		grant_indirect_loop(sites, &wish->site.probe, probe);
	if (wish->site.probe.action == WEIR_PROBE_RETURN ||
	    wish->site.probe.action == WEIR_PROBE_RETURNED)
		weir_values_add_prefaults(wish->binding, NULL, 0, &sites->prefaults);
	if (!wish->entry || (before && before->rule == wish->rule))
		return;
	/* The probe of a function's entry may have moved to the nop of a static one. */
	probe->stack_growth = WEIR_MAX(probe->stack_growth, wish->site.probe.stack_growth);
	site->semaphore = site->semaphore ?: wish->site.semaphore;
	weir_values_add_prefaults(wish->binding, wish->entry, probe->stack_growth,
				  &sites->prefaults);
	add_entry(sites, wish->entry, wish->rule, wish->has_ends);
	probe->entry_count++;
}

/* A tail call needs no probe where the end of the function that it goes to is seen anyway. */
static void drop_needless_wishes(struct collection *collection)
{
	struct wish *kept = WEIR_BUFFER_ITEMS(&collection->wishes, struct wish);

	weir_for_each_item(struct wish, wish, &collection->wishes) {
		if (!wish->callee || !weir_map_get(&collection->followed, wish->callee))
			*kept++ = *wish;
	}
	collection->wishes.size = (char *)kept - collection->wishes.data;
}

static size_t prefault_count(const struct weir_sites *sites)
{
	return WEIR_BUFFER_COUNT(&sites->prefaults, struct weir_prefault);
}

/* Which function has returned to such a place is not known, so any result is taken for a string. */
static void describe_return_probe(struct weir_perf_source *source)
{
	struct weir_sites *sites = &source->sites;
	const struct weir_prefault result = { { .size = WEIR_FIELDS_SIZE, .is_string = true },
					      weir_location_of_register(WEIR_X86_AX),
					      { WEIR_FIELDS_SIZE, WEIR_ARGUMENT_CONSTANT } };
	bool is_needed = false;

	weir_for_each_binding(binding, source) {
		weir_for_each_item(struct weir_needed_memory, memory, &binding->needed)
			is_needed |= memory->argument == WEIR_THE_RESULT;
	}
	sites->return_probe = (struct weir_probe){ prefault_count(sites), is_needed,
						   .action = WEIR_PROBE_RETURNED };
	if (is_needed)
		weir_buffer_append(&sites->prefaults, &result, sizeof(result));
}

/* One instruction gets one probe, however many rules need it, so that their order is fixed. */
static void merge_wishes(struct collection *collection)
{
	struct weir_sites *sites = &collection->source->sites;
	const struct wish *wish = WEIR_BUFFER_ITEMS(&collection->wishes, struct wish);
	const struct wish *end = wish + WEIR_BUFFER_COUNT(&collection->wishes, struct wish);

	weir_buffer_sort(&collection->wishes, sizeof(*wish), compare_wishes);
	while (wish != end) {
		const struct wish *first = wish;
		struct weir_probe_site site = first->site;

		site.probe.loop_bit = 1;
		site.probe.first_prefault = prefault_count(sites);
		site.probe.first_entry =
			WEIR_BUFFER_COUNT(&sites->entries, struct weir_function_entry);
		for (; wish != end && !compare_places(wish, first); wish++)
			grant(collection, wish, wish == first ? NULL : wish - 1, &site);
		site.probe.prefault_count = prefault_count(sites) - site.probe.first_prefault;
		weir_buffer_append(&sites->probes, &site, sizeof(site));
	}
}

static bool only_counts_calls(const struct weir_perf_source *source)
{
	weir_for_each_item(struct weir_probe_site, site, &source->sites.probes) {
		if (site->probe.action != WEIR_PROBE_NOTHING)
			return false;
	}
	weir_for_each_spec(spec, source->set) {
		if (spec->condition.length || spec->limit || spec->signal)
			return false;
	}
	return source->set->counts_only && !source->set->gate_count && !source->settings.loops;
}

struct weir_error *weir_sites_collect(struct weir_perf_source *source)
{
	WEIR_CLEANUP(collection_release)
	struct collection collection = { source, choose_slack(source) };
	struct weir_sites *sites = &source->sites;

	if (source->settings.frames)
		collection.actions =
			1U << WEIR_PROBE_CATCH | 1U << WEIR_PROBE_LONGJMP | 1U << WEIR_PROBE_SWITCH;
	weir_for_each_binding(binding, source)
		add_binding(&collection, binding);
	weir_for_each_item(struct weir_program *, program, &source->set->programs)
		WEIR_TRY(add_landmarks(&collection, *program));
	drop_needless_wishes(&collection);
	if (collection.wishes.size)
		merge_wishes(&collection);
	describe_return_probe(source);
	source->settings.only_counts_calls = only_counts_calls(source);
	return collection.files.failed || collection.wishes.failed || sites->probes.failed ||
			       sites->entries.failed || sites->prefaults.failed ||
			       sites->late_files.failed
		       ? weir_error_no_memory()
		       : NULL;
}

void weir_sites_release(struct weir_sites *sites)
{
	weir_buffer_release(&sites->probes);
	weir_buffer_release(&sites->entries);
	weir_buffer_release(&sites->prefaults);
	weir_buffer_release(&sites->late_files);
}
