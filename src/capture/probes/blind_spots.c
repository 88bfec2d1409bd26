#include "capture/probes/blind_spots.h"

#include "capture/probes/trampolines.h"
#include "capture/stream/queue.h"

enum {
	MOST_NAMED = 8
};

typedef bool spec_test(const struct weir_event_set *set, const struct weir_spec *spec);

/* A pattern can bring hundreds of functions, which share one message. Returns their number. */
static size_t list(const struct weir_event_set *set, spec_test *test, struct weir_buffer *names)
{
	size_t count = 0;

	names->size = 0;
	weir_for_each_spec(spec, set) {
		if (test(set, spec) && count++ < MOST_NAMED)
			weir_buffer_printf(names, "%s%s", names->size ? ", " : "", spec->subject);
	}
	if (count > MOST_NAMED)
		weir_buffer_printf(names, " and %zu more", count - MOST_NAMED);
	return names->failed ? 0 : count;
}

static bool is_inlined(const struct weir_event_set *set, const struct weir_spec *spec)
{
	return spec->function.also_inlined;
}

static bool keeps_return_address(const struct weir_event_set *set, const struct weir_spec *spec)
{
	return set->fast_returns &&
	       (weir_spec_traits(spec)->is_call || spec->role == WEIR_ROLE_INSIDE) &&
	       weir_trampolines_meet_exceptions(spec, &spec->function);
}

static bool has_unreadable_values(const struct weir_event_set *set, const struct weir_spec *spec)
{
	const struct weir_signature *signature = &spec->signature;
	bool found = weir_spec_traits(spec)->is_call &&
		     (signature->result.is_unreadable ||
		      (signature->result.place && !signature->result.die.addr));

	for (size_t index = 0; index < weir_signature_length(signature); index++)
		found |= signature->arguments[index].is_unreadable;
	return found && spec->values.nodes.size;
}

static bool has_more_results(const struct weir_event_set *set, const struct weir_spec *spec)
{
	return weir_spec_traits(spec)->is_call && spec->signature.has_more_results &&
	       spec->values.nodes.size;
}

void weir_tell_of_blind_spots(struct weir_perf_source *source)
{
	WEIR_AUTO_BUFFER struct weir_buffer names = { 0 };
	size_t count = list(source->set, is_inlined, &names);

	weir_for_each_spec(spec, source->set) {
		if (spec->refusal)
			weir_queue_notice(source->queue, "%s is left out: %s", spec->name,
					  weir_error_message(spec->refusal));
	}
	if (count)
		weir_queue_notice(source->queue,
				  "%s %s also inlined in places, and those calls cannot be seen",
				  names.data, count == 1 ? "is" : "are");
	if (list(source->set, has_unreadable_values, &names))
		weir_queue_notice(
			source->queue,
			"some values of %s cannot be read: they are in vector registers, which the kernel hides from probes, or their place is not known",
			names.data);
	if (list(source->set, has_more_results, &names))
		weir_queue_notice(source->queue, "only the first result of %s is shown",
				  names.data);
	if (list(source->set, keeps_return_address, &names))
		weir_queue_notice(
			source->queue,
			"--fast-returns is not used for %s: the code has exceptions, and one would abort the program",
			names.data);
}
