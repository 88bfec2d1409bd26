/* Finds what an event names in the programs of a run, and gives a function its types. */
#include <errno.h>

#include "event/spec.h"
#include "symbol/lookup.h"
#include "symbol/usdt.h"

/* One function that cannot be probed does not keep the others of its pattern from it. */
static void look_up_match(struct weir_spec *spec)
{
	spec->refusal = weir_function_of_match(spec->program, &spec->match, &spec->function);
	if (!spec->refusal && spec->function.needs_debug_register)
		spec->refusal = weir_error_create(
			"only a debug register can see %s, which a pattern does not take; name it by itself",
			spec->subject);
	if (spec->refusal) {
		weir_function_release(&spec->function);
		spec->function = (struct weir_function){ .signature = spec->function.signature };
	}
}

/* One rule serves all processes, so it must suit what each has by that name. */
static struct weir_error *match_twin(struct weir_spec *spec, const struct weir_spec *twin)
{
	const struct weir_variable *own = &spec->variable, *other = &twin->variable;

	if (!weir_signature_fits(&spec->function.signature, &twin->function.signature))
		spec->function.signature = (struct weir_signature){ 0 };
	/* Another file may lay its structs out in another way. */
	for (size_t index = 0; index <= WEIR_THE_RESULT && spec->function.module &&
			       !weir_module_is_same(spec->function.module, twin->function.module);
	     index++)
		weir_signature_at(&spec->function.signature, index)->die = (Dwarf_Die){ 0 };
	if (spec->function.needs_debug_register == twin->function.needs_debug_register &&
	    own->base == other->base && own->size == other->size && own->type == other->type &&
	    own->bit_offset == other->bit_offset && own->bit_size == other->bit_size &&
	    (own->base != WEIR_VARIABLE_RETURNED || own->address == other->address))
		return NULL;
	return weir_error_create(
		"'%s' is not of the same kind in processes %d and %d; trace them in two runs",
		spec->subject, weir_program_pid(spec->program), weir_program_pid(twin->program));
}

struct weir_error *weir_spec_add_twin(struct weir_spec *spec, struct weir_spec **twin)
{
	WEIR_TRY(match_twin(spec, *twin));
	while (spec->twin)
		spec = spec->twin;
	spec->twin = WEIR_TAKE(*twin);
	return NULL;
}

/* A process that lacks the name is passed over, unless all do. */
static struct weir_error *look_up_in_all(struct weir_spec *spec, const struct weir_buffer *programs)
{
	WEIR_CLEANUP(weir_error_destroy_at) struct weir_error *missing = NULL;
	bool is_found = false;

	weir_for_each_item(struct weir_program *, program, programs) {
		WEIR_CLEANUP(weir_spec_destroy_at) struct weir_spec *twin = NULL;

		if (is_found)
			WEIR_TRY(weir_spec_create(spec->text, &twin));
		(twin ?: spec)->program = *program;
		struct weir_error *error = weir_spec_traits(spec)->look_up(twin ?: spec);

		if (error && weir_error_errno(error) != ENOENT)
			return error;
		if (error && missing) {
			weir_error_destroy(error);
		} else if (error) {
			missing = error;
		} else if (twin) {
			WEIR_TRY(weir_spec_add_twin(spec, &twin));
		}
		is_found |= !error;
	}
	return is_found ? NULL : WEIR_TAKE(missing);
}

static const char *known_types(const struct weir_spec *spec)
{
	char provider[WEIR_SCALAR_NAME_SIZE];

	if (!weir_spec_traits(spec)->is_static_probe)
		return weir_prototype_known(weir_module_name(spec->function.module),
					    weir_name_without_place(spec->subject));
	const char *start = weir_usdt_provider(spec->subject), *colon = strchr(start, ':');

	snprintf(provider, sizeof(provider), "%.*s", (int)(colon - start), start);
	return weir_prototype_known(provider, colon + 1);
}

static struct weir_error *apply_types(struct weir_spec *spec)
{
	const struct weir_module *module = spec->function.module ?: spec->match.module;
	const char *types = spec->types ?: spec->function.module ? known_types(spec) : NULL;

	spec->signature = spec->function.signature;
	if (!types)
		return NULL;
	spec->prototype = malloc(sizeof(*spec->prototype));
	if (!spec->prototype)
		return weir_error_no_memory();
	WEIR_TRY(weir_prototype_parse(spec->types ? spec->name : types, types,
				      weir_module_pointer_size(module), spec->prototype));
	if (spec->prototype->has_result && weir_spec_traits(spec)->is_static_probe)
		return weir_error_create("%s: a static probe has no result", spec->name);
	if (spec->types && weir_spec_traits(spec)->is_static_probe &&
	    spec->prototype->signature.count > spec->signature.count)
		return weir_error_create("%s: the probe has only %u arguments", spec->name,
					 spec->signature.count);
	if (!weir_spec_traits(spec)->is_static_probe &&
	    weir_module_pointer_size(module) == sizeof(uint64_t))
		weir_prototype_move_floats(spec->prototype);
	weir_prototype_apply(spec->prototype, !spec->types, &spec->signature);
	return NULL;
}

struct weir_error *weir_spec_look_up(struct weir_spec *spec, const struct weir_buffer *programs)
{
	if (spec->match.symbol)
		look_up_match(spec);
	else
		WEIR_TRY(look_up_in_all(spec, programs));
	return apply_types(spec);
}
