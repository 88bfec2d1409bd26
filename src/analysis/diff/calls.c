/* Compares what the calls of two runs have returned, what they have used, and their totals. */
#include <errno.h>

#include "analysis/diff/comparison.h"
#include "base/text.h"
#include "syscall/common/generated/common.h"

enum {
	BOTH_SIDES = 1 << WEIR_SIDE_A | 1 << WEIR_SIDE_B,
	USED = WEIR_RESOURCE_OPENED | WEIR_RESOURCE_EXECUTED | WEIR_RESOURCE_PEER,
};

/* A path or a peer, by its common name. */
struct resource {
	struct weir_resource sides[WEIR_SIDES];
	uint32_t texts[WEIR_SIDES];
	bool is_listed;
	bool has_failed[WEIR_SIDES]; /* in a call whose result is listed */
};

/* The outcomes of one call in one group of processes. */
struct outcomes {
	const struct weir_outcome *sides[WEIR_SIDES]; /* one with an error, if there is any */
	bool succeeded[WEIR_SIDES];
};

struct tables {
	struct weir_comparison *comparison;
	const struct weir_digest *const *digests;
	struct weir_buffer resources;
	struct weir_interner keys; /* group, call and common name, which number the outcomes */
	struct weir_buffer outcomes;
};

static struct resource *resource_at(const struct tables *tables, uint32_t name)
{
	return &WEIR_BUFFER_ITEMS(&tables->resources, struct resource)[name];
}

static void gather(struct tables *tables, enum weir_side side)
{
	const struct weir_comparison *comparison = tables->comparison;
	const struct weir_digest *digest = tables->digests[side];

	for (uint32_t text = 1; text <= digest->texts.count; text++) {
		struct resource *common =
			resource_at(tables, weir_common_name(&comparison->names, side, text));
		struct weir_resource own = weir_digest_resource(digest, text);

		if (!(common->sides[side].flags & USED)) {
			own.flags |= common->sides[side].flags;
			common->sides[side] = own;
			common->texts[side] = text;
		}
		common->sides[side].flags |= own.flags;
	}
	weir_for_each_item(const struct weir_outcome, outcome, &digest->outcomes) {
		const struct weir_outcome_key key = {
			WEIR_BUFFER_ITEMS(&comparison->groups[side],
					  uint32_t)[outcome->key.process],
			outcome->key.call,
			weir_common_name(&comparison->names, side, outcome->key.subject),
		};

		if (!key.process || comparison->group_sides.data[key.process] != BOTH_SIDES)
			continue;
		struct outcomes *both = weir_buffer_item(
			&tables->outcomes, weir_interner_add(&tables->keys, &key, sizeof(key)),
			sizeof(*both));

		if (both && (!both->sides[side] || (outcome->error && !both->sides[side]->error)))
			both->sides[side] = outcome;
		if (both)
			both->succeeded[side] |= outcome->succeeded;
	}
}

/* Programs ask questions with these calls, so one that only one run has asked says little. */
static bool is_an_answer(int error)
{
	return error == ENOENT || error == ENOTDIR || error == EEXIST || error == ENOTTY ||
	       error == EINVAL || error == ESPIPE || error == ENODATA || error == EBADF ||
	       error == EISDIR || error == ENOTEMPTY;
}

static bool results_differ(const struct tables *tables, const struct outcomes *both, uint32_t name)
{
	const struct weir_outcome *a = both->sides[WEIR_SIDE_A], *b = both->sides[WEIR_SIDE_B];
	const struct resource *resource = resource_at(tables, name);
	const char *path = weir_interner_text(&tables->comparison->names.texts, name);

	if (!a || !b)
		return (a ?: b)->error && !is_an_answer((a ?: b)->error);
	if (a->error == b->error)
		return false;
	/* Whether a file that the run itself makes is there yet depends on who comes first. */
	if ((resource->sides[0].flags & resource->sides[1].flags & WEIR_RESOURCE_CHANGED) ||
	    weir_starts_with(path, "/proc/*"))
		return (a->error && !is_an_answer(a->error)) ||
		       (b->error && !is_an_answer(b->error));
	return true;
}

static uint32_t describe_result(struct weir_comparison *comparison, const struct outcomes *both,
				enum weir_side side)
{
	int error = both->sides[side] ? both->sides[side]->error : 0;

	if (!error)
		return weir_comparison_format(comparison,
					      both->sides[side] ? "no error" : "not called");
	return weir_comparison_format(comparison, "%s (%s)%s",
				      weir_constant_name(&weir_errnos, error) ?: "error",
				      strerrordesc_np(error) ?: "unknown",
				      both->succeeded[side] ? ", but not always" : "");
}

static void append_call(struct weir_buffer *out, const struct weir_digest *digest,
			const struct weir_outcome *outcome)
{
	weir_buffer_printf(out, "%s%s%s", digest->totals[outcome->key.call].name ?: "a call",
			   outcome->key.subject ? " " : "",
			   weir_interner_text(&digest->texts, outcome->key.subject));
}

static void add_result(struct tables *tables, const struct outcomes *both)
{
	struct weir_comparison *comparison = tables->comparison;
	enum weir_side side = both->sides[WEIR_SIDE_B] ? WEIR_SIDE_B : WEIR_SIDE_A;
	const struct weir_outcome *outcome = both->sides[side];
	const struct weir_digest *digest = tables->digests[side];
	uint32_t process = weir_comparison_process(comparison, side, outcome->key.process);
	WEIR_AUTO_BUFFER struct weir_buffer subject = { 0 };
	WEIR_AUTO_BUFFER struct weir_buffer context = { 0 };
	const char *joint = ", after ";

	append_call(&subject, digest, outcome);
	weir_buffer_append_text(&context, weir_interner_text(&comparison->shown, process));
	for (size_t index = 0; index < WEIR_DIGEST_CONTEXT; index++) {
		if (!outcome->context[index])
			continue;
		weir_buffer_append_text(&context, joint);
		append_call(&context, digest,
			    &WEIR_BUFFER_ITEMS(&digest->outcomes,
					       struct weir_outcome)[outcome->context[index]]);
		joint = " and ";
	}
	weir_comparison_add(
		comparison,
		(struct weir_difference){
			WEIR_RANK_RESULT,
			outcome->order,
			"result",
			weir_interner_add(&comparison->shown, subject.data, subject.size),
			{ describe_result(comparison, both, WEIR_SIDE_A),
			  describe_result(comparison, both, WEIR_SIDE_B) },
			weir_interner_add(&comparison->shown, context.data, context.size),
		});
}

static void compare_results(struct tables *tables)
{
	for (uint32_t id = 1; id <= tables->keys.count; id++) {
		const struct outcomes *both =
			&WEIR_BUFFER_ITEMS(&tables->outcomes, struct outcomes)[id];
		const struct weir_outcome_key *key = weir_interner_key(&tables->keys, id, NULL);

		if (!results_differ(tables, both, key->subject))
			continue;
		add_result(tables, both);
		for (enum weir_side side = 0; side < WEIR_SIDES; side++)
			resource_at(tables, key->subject)->has_failed[side] |=
				both->sides[side] && both->sides[side]->error;
	}
}

static const char *path_of(const struct tables *tables, const struct resource *resource,
			   enum weir_side side)
{
	return weir_interner_text(&tables->digests[side]->texts, resource->texts[side]);
}

static const char *describe_use(unsigned int flags)
{
	if (flags & WEIR_RESOURCE_PEER)
		return "used";
	if (flags & WEIR_RESOURCE_EXECUTED)
		return "executed";
	return flags & WEIR_RESOURCE_CHANGED ? "written" : "read";
}

/* All but the subject and the two sides. */
static struct weir_difference begin_difference(const struct tables *tables,
					       const struct resource *resource, enum weir_side side)
{
	const struct weir_resource *used = &resource->sides[side];
	const char *suffix = strstr(basename(path_of(tables, resource, side)), ".so");
	bool is_library = suffix && (!suffix[strlen(".so")] || suffix[strlen(".so")] == '.');
	bool is_peer = used->flags & WEIR_RESOURCE_PEER;

	return (struct weir_difference){
		is_peer ? WEIR_RANK_PEER : WEIR_RANK_FILE,
		used->order,
		is_peer				       ? "peer"
		: used->flags & WEIR_RESOURCE_EXECUTED ? "program"
		: is_library			       ? "library"
						       : "file",
		weir_comparison_text(tables->comparison, side, resource->texts[side]),
		.context = weir_comparison_process(tables->comparison, side, used->process),
	};
}

/* The C library reads these two only when threads happen to compete for its heap. */
static bool is_only_used_by(const struct tables *tables, const struct resource *resource,
			    enum weir_side side)
{
	const char *path = path_of(tables, resource, side);

	return !resource->is_listed && (resource->sides[side].flags & USED) &&
	       !(resource->sides[!side].flags & USED) &&
	       strcmp(path, "/proc/sys/vm/overcommit_memory") != 0 &&
	       strcmp(path, "/sys/devices/system/cpu/online") != 0;
}

static uint64_t key_of_last_name(const char *path)
{
	return weir_hash(basename(path), strlen(basename(path)));
}

static void find_moved_files(struct tables *tables)
{
	struct weir_comparison *comparison = tables->comparison;
	struct weir_map of_a = { 0 };

	weir_for_each_item(struct resource, a, &tables->resources) {
		uint64_t key = key_of_last_name(path_of(tables, a, WEIR_SIDE_A));

		if (is_only_used_by(tables, a, WEIR_SIDE_A) && !weir_map_get(&of_a, key))
			weir_map_put(&of_a, key, a);
	}
	weir_for_each_item(struct resource, b, &tables->resources) {
		const char *path = path_of(tables, b, WEIR_SIDE_B);
		struct resource *a = is_only_used_by(tables, b, WEIR_SIDE_B)
					     ? weir_map_remove(&of_a, key_of_last_name(path))
					     : NULL;

		if (!a)
			continue;
		struct weir_difference difference = begin_difference(tables, b, WEIR_SIDE_B);

		difference.sides[WEIR_SIDE_A] =
			weir_comparison_text(comparison, WEIR_SIDE_A, a->texts[WEIR_SIDE_A]);
		difference.sides[WEIR_SIDE_B] = difference.subject;
		difference.subject = weir_comparison_format(comparison, "%s", basename(path));
		weir_comparison_add(comparison, difference);
		a->is_listed = b->is_listed = true;
	}
	weir_map_release(&of_a, NULL);
}

static void compare_resource(struct tables *tables, const struct resource *resource)
{
	struct weir_comparison *comparison = tables->comparison;
	const struct weir_resource *a = &resource->sides[WEIR_SIDE_A],
				   *b = &resource->sides[WEIR_SIDE_B];
	enum weir_side side = b->flags & USED ? WEIR_SIDE_B : WEIR_SIDE_A;
	bool is_resized = (a->flags & b->flags & WEIR_RESOURCE_SIZED) && a->size != b->size &&
			  !((a->flags | b->flags) & WEIR_RESOURCE_CHANGED) &&
			  !weir_starts_with(path_of(tables, resource, side), "/proc/");

	/* That a run has not used what it failed to open goes without saying. */
	if (!is_resized &&
	    (!is_only_used_by(tables, resource, side) || resource->has_failed[!side]))
		return;
	struct weir_difference difference = begin_difference(tables, resource, side);

	for (side = 0; side < WEIR_SIDES; side++) {
		const struct weir_resource *own = &resource->sides[side];

		difference.sides[side] =
			is_resized ? weir_comparison_format(comparison, "%llu bytes",
							    (unsigned long long)own->size)
				   : weir_comparison_format(comparison, "%s",
							    own->flags & USED
								    ? describe_use(own->flags)
								    : "not used");
	}
	weir_comparison_add(comparison, difference);
}

static bool is_far_apart(uint64_t a, uint64_t b, uint64_t factor, uint64_t least)
{
	return WEIR_MAX(a, b) / factor >= WEIR_MIN(a, b) &&
	       WEIR_MAX(a, b) - WEIR_MIN(a, b) >= least;
}

/* How often a program makes these depends on how long it has had to wait. */
static bool is_a_wait(const char *name)
{
	static const char *const parts[] = { "futex", "poll", "select", "sleep", "wait", "yield" };

	for (size_t index = 0; index < WEIR_COUNT(parts); index++) {
		if (strstr(name, parts[index]))
			return true;
	}
	return false;
}

static void compare_totals(struct weir_comparison *comparison, const struct weir_call_total *a,
			   const struct weir_call_total *b)
{
	const uint64_t factor = 3, large_factor = 10, least_calls = 500;
	const char *name = a->name ?: b->name;

	if (!name)
		return;
	if (is_far_apart(a->count, b->count, factor, least_calls) && !is_a_wait(name))
		weir_comparison_add(
			comparison,
			(struct weir_difference){
				WEIR_RANK_TOTAL,
				0,
				"count",
				weir_comparison_format(comparison, "%s", name),
				{ weir_comparison_format(comparison, "%llu calls",
							 (unsigned long long)a->count),
				  weir_comparison_format(comparison, "%llu calls",
							 (unsigned long long)b->count) },
			});
	else if (is_far_apart(a->time, b->time, factor, 2 * WEIR_SECOND) ||
		 is_far_apart(a->time, b->time, large_factor, WEIR_SECOND / 2))
		weir_comparison_add(
			comparison,
			(struct weir_difference){
				WEIR_RANK_TOTAL,
				1,
				"time",
				weir_comparison_format(comparison, "%s", name),
				{ weir_comparison_format(comparison, "%.3f s",
							 (double)a->time / WEIR_SECOND),
				  weir_comparison_format(comparison, "%.3f s",
							 (double)b->time / WEIR_SECOND) },
			});
}

void weir_compare_calls(struct weir_comparison *comparison)
{
	struct tables tables = { comparison, comparison->names.digests };

	if (weir_buffer_item(&tables.resources, comparison->names.texts.count,
			     sizeof(struct resource))) {
		gather(&tables, WEIR_SIDE_A);
		gather(&tables, WEIR_SIDE_B);
	}
	comparison->failed |=
		tables.resources.failed || tables.keys.failed || tables.outcomes.failed;
	if (!comparison->failed) {
		compare_results(&tables);
		find_moved_files(&tables);
		weir_for_each_item(const struct resource, resource, &tables.resources)
			compare_resource(&tables, resource);
	}
	for (size_t call = 0; call < WEIR_SYS_COUNT; call++)
		compare_totals(comparison, &tables.digests[0]->totals[call],
			       &tables.digests[1]->totals[call]);
	weir_buffer_release(&tables.resources);
	weir_buffer_release(&tables.outcomes);
	weir_interner_release(&tables.keys);
}
