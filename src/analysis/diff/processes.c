/*
 * Matches the processes of two runs, level by level. The children of one group that have the same
 * command are a group, so their order does not matter. Of the groups that only one run has, those
 * that run the same program are then paired in the order of their starts.
 */
#include "analysis/diff/comparison.h"

struct group {
	uint32_t parent;
	uint32_t first[WEIR_SIDES]; /* serials, or 0 */
	uint32_t count[WEIR_SIDES];
	uint32_t status[WEIR_SIDES]; /* a text: the first that is no success, or else that */
	uint32_t partner;	     /* a group of B only: the one of A that it has joined */
	uint32_t next;		     /* a group of A only: the next one that runs its program */
};

struct member {
	uint32_t depth, side, serial;
};

struct matching {
	struct weir_comparison *comparison;
	struct weir_interner keys; /* parent and command, which number the groups */
	struct weir_buffer groups;
	struct weir_map unpaired;	/* the first group of A, by parent and program */
	struct weir_interner variables; /* those that have been reported */
};

static const struct weir_digest_process *process_of(const struct matching *matching,
						    enum weir_side side, uint32_t serial)
{
	return weir_digest_process(matching->comparison->names.digests[side], serial);
}

static uint32_t *group_number(const struct matching *matching, enum weir_side side, uint32_t serial)
{
	return &WEIR_BUFFER_ITEMS(&matching->comparison->groups[side], uint32_t)[serial];
}

static struct group *group_at(const struct matching *matching, uint32_t number)
{
	return &WEIR_BUFFER_ITEMS(&matching->groups, struct group)[number];
}

static const char *text_of(const struct matching *matching, enum weir_side side, uint32_t text)
{
	return weir_interner_text(&matching->comparison->names.digests[side]->texts, text);
}

static bool join_group(struct matching *matching, const struct member *member)
{
	const struct weir_digest_process *process =
		process_of(matching, member->side, member->serial);
	const uint32_t key[] = {
		*group_number(matching, member->side, process->parent),
		weir_common_name(&matching->comparison->names, member->side, process->command),
	};
	uint32_t number = weir_interner_add(&matching->keys, key, sizeof(key));
	struct group *group = weir_buffer_item(&matching->groups, number, sizeof(*group));

	if (!number || !group)
		return false;
	uint32_t *status = &group->status[member->side];

	group->parent = key[0];
	group->first[member->side] = group->first[member->side] ?: member->serial;
	group->count[member->side]++;
	if (process->status &&
	    (!*status || !strcmp(text_of(matching, member->side, *status), "exited with 0")))
		*status = process->status;
	*group_number(matching, member->side, member->serial) = number;
	return true;
}

/* The first processes of two runs stand for each other, whatever they run. */
static uint64_t program_key(const struct matching *matching, const struct group *group,
			    enum weir_side side)
{
	const char *program = basename(
		text_of(matching, side, process_of(matching, side, group->first[side])->command));

	return group->parent ? weir_hash(program, strlen(program)) + group->parent : 0;
}

static void pair_leftovers(struct matching *matching, uint32_t first)
{
	for (uint32_t number = matching->keys.count; number >= first; number--) {
		struct group *group = group_at(matching, number);

		if (group->count[WEIR_SIDE_B])
			continue;
		uint64_t key = program_key(matching, group, WEIR_SIDE_A);

		group->next = (uintptr_t)weir_map_get(&matching->unpaired, key);
		weir_map_put(&matching->unpaired, key, (void *)(uintptr_t)number);
	}
	for (uint32_t number = first; number <= matching->keys.count; number++) {
		struct group *group = group_at(matching, number);

		if (group->count[WEIR_SIDE_A])
			continue;
		uint64_t key = program_key(matching, group, WEIR_SIDE_B);

		group->partner = (uintptr_t)weir_map_remove(&matching->unpaired, key);
		struct group *partner = group_at(matching, group->partner);

		if (!group->partner)
			continue;
		if (partner->next)
			weir_map_put(&matching->unpaired, key, (void *)(uintptr_t)partner->next);
		partner->first[WEIR_SIDE_B] = group->first[WEIR_SIDE_B];
		partner->count[WEIR_SIDE_B] = group->count[WEIR_SIDE_B];
		partner->status[WEIR_SIDE_B] = group->status[WEIR_SIDE_B];
	}
	weir_map_release(&matching->unpaired, NULL);
}

static int compare_members(const void *left, const void *right)
{
	const struct member *first = left, *second = right;

	return WEIR_COMPARE(first->depth, second->depth) ?: WEIR_COMPARE(first->side, second->side)
		?: WEIR_COMPARE(first->serial, second->serial);
}

static bool match(struct matching *matching)
{
	WEIR_AUTO_BUFFER struct weir_buffer list = { 0 };

	for (enum weir_side side = 0; side < WEIR_SIDES; side++) {
		uint32_t count =
			WEIR_BUFFER_COUNT(&matching->comparison->names.digests[side]->processes,
					  struct weir_digest_process);

		if (!weir_buffer_item(&matching->comparison->groups[side], count, sizeof(uint32_t)))
			return false;
		for (uint32_t serial = 1; serial < count; serial++) {
			const struct member member = { process_of(matching, side, serial)->depth,
						       side, serial };

			if (process_of(matching, side, serial)->traced)
				weir_buffer_append(&list, &member, sizeof(member));
		}
	}
	weir_buffer_sort(&list, sizeof(struct member), compare_members);
	const struct member *members = (const void *)list.data;
	size_t count = WEIR_BUFFER_COUNT(&list, struct member);

	for (size_t start = 0, end = 0; start < count; start = end) {
		uint32_t first = matching->keys.count + 1;

		for (; end < count && members[end].depth == members[start].depth; end++) {
			if (!join_group(matching, &members[end]))
				return false;
		}
		pair_leftovers(matching, first);
		for (size_t index = start; index < end; index++) {
			uint32_t *number =
				group_number(matching, members[index].side, members[index].serial);

			*number = group_at(matching, *number)->partner ?: *number;
		}
	}
	return !list.failed;
}

/* From the name of each variable to its value. */
static void read_variables(struct matching *matching, enum weir_side side, uint32_t text,
			   struct weir_interner *names, struct weir_map *values)
{
	size_t size;
	const char *words =
		weir_interner_key(&matching->comparison->names.digests[side]->texts, text, &size);

	for (const char *word = words; word < words + size; word += strlen(word) + 1) {
		const char *equals = strchr(word, '=');

		if (equals)
			weir_map_put(values, weir_interner_add(names, word, equals - word),
				     (char *)equals + 1);
	}
}

static void compare_environments(struct matching *matching, const struct group *group)
{
	struct weir_comparison *comparison = matching->comparison;
	const struct weir_digest_process *a =
		process_of(matching, WEIR_SIDE_A, group->first[WEIR_SIDE_A]);
	const struct weir_digest_process *b =
		process_of(matching, WEIR_SIDE_B, group->first[WEIR_SIDE_B]);
	WEIR_CLEANUP(weir_interner_release) struct weir_interner names = { 0 };
	struct weir_map values[WEIR_SIDES] = { 0 };

	if (!a->environment || !b->environment)
		return;
	read_variables(matching, WEIR_SIDE_A, a->environment, &names, &values[WEIR_SIDE_A]);
	read_variables(matching, WEIR_SIDE_B, b->environment, &names, &values[WEIR_SIDE_B]);
	for (uint32_t name = 1; name <= names.count; name++) {
		const char *value[WEIR_SIDES];
		uint32_t common[WEIR_SIDES];

		for (enum weir_side side = 0; side < WEIR_SIDES; side++) {
			value[side] = weir_map_get(&values[side], name);
			common[side] = value[side] ? weir_common_name_of_bytes(&comparison->names,
									       side, value[side],
									       strlen(value[side]))
						   : 0;
		}
		if (common[0] == common[1] ||
		    !weir_interner_add_text(&matching->variables,
					    weir_interner_text(&names, name)) ||
		    !matching->variables.added)
			continue;
		weir_comparison_add(
			comparison,
			(struct weir_difference){
				WEIR_RANK_ENVIRONMENT,
				b->order,
				"environment",
				weir_comparison_format(comparison, "%s",
						       weir_interner_text(&names, name)),
				{ weir_comparison_format(comparison, "%s", value[0] ?: "not set"),
				  weir_comparison_format(comparison, "%s", value[1] ?: "not set") },
				weir_comparison_process(comparison, WEIR_SIDE_B,
							group->first[WEIR_SIDE_B]),
			});
	}
	for (enum weir_side side = 0; side < WEIR_SIDES; side++)
		weir_map_release(&values[side], NULL);
}

static uint32_t describe_count(struct weir_comparison *comparison, uint32_t count)
{
	return count > 1 ? weir_comparison_format(comparison, "run %u times", count)
			 : weir_comparison_format(comparison, count ? "run once" : "not run");
}

static void compare_group(struct matching *matching, const struct group *group)
{
	struct weir_comparison *comparison = matching->comparison;
	enum weir_side side = group->count[WEIR_SIDE_B] ? WEIR_SIDE_B : WEIR_SIDE_A;
	const struct weir_digest_process *process = process_of(matching, side, group->first[side]);
	const struct group *parent = group_at(matching, group->parent);
	bool both = group->count[WEIR_SIDE_A] && group->count[WEIR_SIDE_B];
	uint32_t command = weir_comparison_text(comparison, side, process->command);

	/* What an unmatched process has started goes without saying. */
	if (group->count[0] != group->count[1] &&
	    (!group->parent || parent->count[0] == parent->count[1]))
		weir_comparison_add(comparison,
				    (struct weir_difference){
					    WEIR_RANK_PROCESS,
					    process->order,
					    "process",
					    command,
					    { describe_count(comparison, group->count[0]),
					      describe_count(comparison, group->count[1]) },
				    });
	if (!both)
		return;
	uint32_t earlier = process_of(matching, WEIR_SIDE_A, group->first[WEIR_SIDE_A])->command;

	if (weir_common_name(&comparison->names, WEIR_SIDE_A, earlier) !=
	    weir_common_name(&comparison->names, WEIR_SIDE_B, process->command))
		weir_comparison_add(
			comparison,
			(struct weir_difference){
				WEIR_RANK_PROCESS,
				process->order,
				"arguments",
				weir_comparison_format(comparison, "%s",
						       text_of(matching, side, process->command)),
				{ weir_comparison_text(comparison, WEIR_SIDE_A, earlier), command },
			});
	compare_environments(matching, group);
	const char *a = text_of(matching, 0, group->status[0]),
		   *b = text_of(matching, 1, group->status[1]);

	if (strcmp(a, b) != 0)
		weir_comparison_add(comparison,
				    (struct weir_difference){
					    WEIR_RANK_STATUS,
					    UINT32_MAX - process->depth,
					    "status",
					    command,
					    { weir_comparison_format(comparison, "%s",
								     *a ? a : "still running"),
					      weir_comparison_format(comparison, "%s",
								     *b ? b : "still running") },
				    });
}

static void compare_directories(struct weir_comparison *comparison)
{
	const struct weir_digest *const *digests = comparison->names.digests;
	uint32_t a = weir_comparison_text(comparison, WEIR_SIDE_A, digests[0]->directory);
	uint32_t b = weir_comparison_text(comparison, WEIR_SIDE_B, digests[1]->directory);

	/* A directory that the run has made for itself has a temporary name. */
	if (digests[0]->directory && digests[1]->directory && a != b &&
	    !(weir_digest_resource(digests[1], digests[1]->directory).flags &
	      WEIR_RESOURCE_CREATED))
		weir_comparison_add(
			comparison,
			(struct weir_difference){
				WEIR_RANK_ENVIRONMENT,
				0,
				"environment",
				weir_comparison_format(comparison, "the working directory"),
				{ a, b },
			});
}

void weir_compare_processes(struct weir_comparison *comparison)
{
	struct matching matching = { comparison };

	comparison->failed |= !match(&matching) ||
			      !weir_buffer_item(&comparison->group_sides, matching.keys.count, 1);
	for (uint32_t number = 1; !comparison->failed && number <= matching.keys.count; number++) {
		const struct group *group = group_at(&matching, number);

		comparison->group_sides.data[number] =
			(group->count[0] != 0) | (group->count[1] != 0) << 1;
		if (!group->partner)
			compare_group(&matching, group);
	}
	compare_directories(comparison);
	weir_interner_release(&matching.keys);
	weir_interner_release(&matching.variables);
	weir_buffer_release(&matching.groups);
}
