/* syscall: a choice of system calls. It has ENTER and EXIT records, and no hits. */
#include <limits.h>

#include "event/spec.h"

static struct weir_error *parse_syscalls(struct weir_spec *spec)
{
	return weir_call_set_parse(&spec->calls, *spec->subject ? spec->subject : "all");
}

static struct weir_error *offer_syscalls(weir_catalog_visitor *visit, void *context)
{
	char name[NAME_MAX];

	for (int number = 0; number < WEIR_SYSCALL_NUMBERS; number++) {
		const char *call = weir_syscall_name(WEIR_ABI_X86_64, number);

		if (!call)
			continue;
		snprintf(name, sizeof(name), "syscall:%s", call);
		visit(context,
		      &(struct weir_catalog_entry){ name, NULL, "syscall", &weir_syscall_kind });
	}
	return NULL;
}

static const struct weir_event_form forms[] = {
	{ "syscall", "every syscall" },
	{ "syscall:%CLASS", "a class of syscalls, such as %file or %net" },
	{ 0 },
};

const struct weir_event_traits weir_syscall_kind = {
	.number = WEIR_EVENT_KIND_SYSCALL,
	.name = "tracepoint",
	.origin = WEIR_ORIGIN_SYSCALLS,
	.content = WEIR_CONTENT_FIELDS,
	.facts = WEIR_FACTS_ARGUMENTS | WEIR_FACTS_AT_RETURN | WEIR_FACTS_PATH,
	.forms = forms,
	.parse = parse_syscalls,
	.list = offer_syscalls,
	.can_wait = true,
};
