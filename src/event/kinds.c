#include "event/counter.h"
#include "event/spec.h"

#define ROW(name) &weir_##name##_kind,
static const struct weir_event_traits *const kinds[] = { WEIR_EVENT_KINDS(ROW) NULL };

const struct weir_event_traits *weir_kind_traits(unsigned number)
{
	for (const struct weir_event_traits *const *kind = kinds; *kind; kind++) {
		if ((*kind)->number == number)
			return *kind;
	}
	return &weir_tracepoint_kind;
}

/* The first form with the word that the text starts with. */
static const struct weir_event_form *find_form(const char *text, enum weir_event_kind *number)
{
	for (const struct weir_event_traits *const *kind = kinds; *kind; kind++) {
		/* io_uring:NAME is one of the kernel's tracepoints. */
		const char *followers = (*kind)->is_operation ? "" : ":, ";

		for (const struct weir_event_form *form = (*kind)->forms; form && form->usage;
		     form++) {
			size_t length = strcspn(form->usage, ":");

			*number = (*kind)->number;
			if (!strncmp(text, form->usage, length) && strchr(followers, text[length]))
				return form;
		}
	}
	return NULL;
}

const struct weir_event_form *weir_kind_form(const char *text)
{
	return find_form(text, &(enum weir_event_kind){ 0 });
}

struct weir_error *weir_kind_parse(struct weir_spec *spec)
{
	const struct weir_event_form *form = find_form(spec->name, &spec->kind);
	const char *end = spec->name + strcspn(spec->name, ":/");

	if (spec->name[0] == '{')
		return weir_error_create(
			"there are no event groups; list the events without braces");
	if (form) {
		spec->subject = end + (*end == ':');
		spec->subject += strspn(spec->subject, " ");
	} else {
		spec->kind = *end == ':' && !weir_counter_is_known(spec->name)
				     ? WEIR_EVENT_KIND_TRACEPOINT
				     : WEIR_EVENT_KIND_SAMPLE;
		spec->subject = end + strlen(end);
	}
	if (form && form->needs && !*spec->subject)
		return weir_error_create("'%s' needs %s", spec->name, form->needs);
	return weir_spec_traits(spec)->parse ? weir_spec_traits(spec)->parse(spec) : NULL;
}

struct weir_error *weir_catalog_visit(weir_catalog_visitor *visit, void *context)
{
	for (const struct weir_event_traits *const *kind = kinds; *kind; kind++) {
		for (const struct weir_event_form *form = (*kind)->forms; form && form->usage;
		     form++)
			visit(context,
			      &(struct weir_catalog_entry){ form->usage, NULL, form->what, *kind });
	}
	for (const struct weir_event_traits *const *kind = kinds; *kind; kind++) {
		if ((*kind)->list)
			WEIR_TRY((*kind)->list(visit, context));
	}
	return NULL;
}
