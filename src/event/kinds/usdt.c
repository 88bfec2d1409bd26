/* usdt: the static probes that a program's notes describe. */
#include <limits.h>

#include "event/spec.h"
#include "symbol/usdt.h"

static struct weir_error *parse_probe(struct weir_spec *spec)
{
	const char *types = weir_prototype_start(spec->subject);
	struct weir_prototype prototype;

	if (types)
		WEIR_TRY(weir_prototype_parse(spec->name, types, sizeof(void *), &prototype)
				 ?: weir_spec_take_types(spec, types));
	if (!weir_usdt_provider(spec->subject))
		return weir_error_create(
			"'%s' is not like usdt:PROVIDER:NAME; 'weir list usdt' shows them",
			spec->name);
	return NULL;
}

/* Each further file that has the probe gets a twin. */
static struct weir_error *find_probe(struct weir_spec *spec)
{
	size_t next = 0;

	WEIR_TRY(weir_usdt_find(spec->program, spec->subject, &next, &spec->function));
	for (;;) {
		WEIR_CLEANUP(weir_spec_destroy_at) struct weir_spec *twin = NULL;

		WEIR_TRY(weir_spec_create(spec->text, &twin));
		twin->program = spec->program;
		weir_error_destroy(
			weir_usdt_find(twin->program, twin->subject, &next, &twin->function));
		if (!twin->function.entry_count)
			return NULL;
		WEIR_TRY(weir_spec_add_twin(spec, &twin));
	}
}

static int compare_notes(const void *left, const void *right)
{
	const struct weir_usdt_note *one = left, *other = right;

	return strcmp(one->provider, other->provider) ?: strcmp(one->name, other->name);
}

struct weir_error *weir_catalog_visit_static(struct weir_program *program,
					     weir_catalog_visitor *visit, void *context)
{
	struct weir_module *module;
	char name[PATH_MAX], what[PATH_MAX];

	for (size_t index = 0; (module = weir_program_module(program, index)); index++) {
		WEIR_AUTO_BUFFER struct weir_buffer notes = { 0 };

		weir_usdt_read_notes(module, &notes);
		if (notes.failed)
			return weir_error_no_memory();
		weir_buffer_sort(&notes, sizeof(struct weir_usdt_note), compare_notes);
		weir_for_each_item(struct weir_usdt_note, note, &notes) {
			size_t count = *note->arguments != '\0';

			if ((char *)note != notes.data && !compare_notes(note, note - 1))
				continue;
			for (const char *at = note->arguments; (at = strchr(at, ' ')); at++)
				count++;
			snprintf(name, sizeof(name), "usdt:%s:%s", note->provider, note->name);
			snprintf(what, sizeof(what), "%zu argument%s, in %s", count,
				 count == 1 ? "" : "s", weir_module_name(module));
			visit(context,
			      &(struct weir_catalog_entry){ name, NULL, what, &weir_usdt_kind });
		}
	}
	return NULL;
}

static const struct weir_event_form forms[] = {
	{ "usdt:PROVIDER:NAME", "a static probe; 'weir list usdt PROGRAM' shows them",
	  "a provider and a name, as in usdt:python:line" },
	{ 0 },
};

const struct weir_event_traits weir_usdt_kind = {
	.number = WEIR_EVENT_KIND_USDT,
	.name = "usdt",
	.origin = WEIR_ORIGIN_CODE,
	.content = WEIR_CONTENT_ARGUMENTS,
	.facts = WEIR_FACTS_ARGUMENTS | WEIR_FACTS_MEMORY,
	.forms = forms,
	.parse = parse_probe,
	.look_up = find_probe,
	.can_wait = true,
	.takes_pattern = true,
	.is_static_probe = true,
};
