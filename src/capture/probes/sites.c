#include "capture/probes/sites.h"

#include "symbol/symbols.h"

static const struct {
	enum weir_probe_action action;
	bool conditional;
} site_actions[] = {
	[WEIR_SITE_RETURN] = { WEIR_PROBE_RETURN },
	[WEIR_SITE_TAIL_JUMP] = { WEIR_PROBE_TAIL },
	[WEIR_SITE_TAIL_BRANCH] = { WEIR_PROBE_TAIL, true },
	[WEIR_SITE_LOOP] = { WEIR_PROBE_LOOP },
	[WEIR_SITE_LOOP_BRANCH] = { WEIR_PROBE_LOOP, true },
};

/* Where a program goes on after it has left calls without returning from them. */
static const struct landmark {
	const char *function;
	enum weir_probe_action action;
} escapes[] = {
	{ "__cxa_begin_catch", WEIR_PROBE_CATCH },
	{ "longjmp", WEIR_PROBE_LONGJMP },
	{ "__longjmp_chk", WEIR_PROBE_LONGJMP },
}, linker_hook = { "_dl_debug_state", WEIR_PROBE_LIBRARIES };

/* One instruction gets one probe, however many rules need it, so that their order is fixed. */
static void add_probe(struct weir_buffer *sites, struct weir_module *module, uint64_t offset,
		      struct weir_probe probe)
{
	weir_for_each_item(struct weir_probe_site, site, sites) {
		if (site->module != module || site->offset != offset)
			continue;
		uint32_t entering = site->probe.entering | probe.entering;

		if (site->probe.action == WEIR_PROBE_NOTHING)
			site->probe = probe;
		site->probe.entering = entering;
		return;
	}
	const struct weir_probe_site site = { module, offset, probe };

	weir_buffer_append(sites, &site, sizeof(site));
}

static void add_function(struct weir_buffer *sites, const struct weir_function *function,
			 unsigned rule, bool with_ends)
{
	weir_for_each_item(struct weir_site, site, &function->sites) {
		struct weir_probe probe = { 0 };

		probe.entering = (uint32_t)(site->kind == WEIR_SITE_ENTRY) << rule;
		probe.action = site_actions[site->kind].action;
		probe.conditional = site_actions[site->kind].conditional;
		probe.condition = probe.conditional ? site->condition : 0;
		if (with_ends || probe.entering || probe.action == WEIR_PROBE_LOOP)
			add_probe(sites, function->module, site->offset, probe);
	}
}

static void add_landmark_in(struct weir_buffer *sites, struct weir_module *module,
			    const struct landmark *landmark)
{
	size_t length = strlen(landmark->function);
	struct weir_probe probe = { 0 };
	size_t count;
	const struct weir_symbol *symbols = weir_module_symbols(module, &count);
	uint64_t offset;

	probe.action = landmark->action;
	for (const struct weir_symbol *symbol = symbols; symbol < symbols + count; symbol++) {
		if (symbol->kind == WEIR_SYMBOL_FUNCTION &&
		    !strncmp(symbol->name, landmark->function, length) &&
		    strchr("@", symbol->name[length]) &&
		    weir_module_offset_of(module, symbol->range.start, &offset))
			add_probe(sites, module, offset, probe);
	}
}

static void add_landmark(struct weir_buffer *sites, struct weir_program *program,
			 const struct landmark *landmark)
{
	struct weir_module *module;

	for (size_t index = 0; (module = weir_program_module(program, index)); index++)
		add_landmark_in(sites, module, landmark);
}

static int compare_sites(const void *left, const void *right)
{
	const struct weir_probe_site *one = left;
	const struct weir_probe_site *other = right;

	return WEIR_COMPARE(other->probe.entering, one->probe.entering);
}

void weir_sites_collect(const struct weir_perf_source *source, struct weir_buffer *sites)
{
	struct weir_program *program = source->set->program;
	bool in_library = false;

	weir_for_each_binding(binding, source) {
		const struct weir_spec *spec = binding->spec;

		if (weir_binding_kind(binding) == WEIR_EVENT_KIND_CALL)
			add_function(sites,
				     binding->role == WEIR_ROLE_OBJECT ? &spec->variable.function
								       : &spec->function,
				     weir_binding_rule(source, binding),
				     weir_binding_follows_calls(source, binding));
		else if (binding->slot_count && spec->variable.base == WEIR_VARIABLE_STATIC)
			in_library |= spec->variable.module != weir_program_module(program, 0);
	}
	for (size_t index = 0; source->settings.frames && index < WEIR_COUNT(escapes); index++)
		add_landmark(sites, program, &escapes[index]);
	if (in_library)
		add_landmark(sites, program, &linker_hook);
	weir_buffer_sort(sites, sizeof(struct weir_probe_site), compare_sites);
}
