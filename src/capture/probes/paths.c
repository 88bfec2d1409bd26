/* What the programs need for conditions on paths, and the rule that applies -P in the kernel. */
#include <limits.h>

#include "capture/probes/state.h"
#include "event/glob.h"
#include "syscall/path_uses.h"

/* Only those that have a register of their own, in the first stretch of the arguments. */
static void find_descriptors(const struct weir_row *row, enum weir_abi abi,
			     struct weir_call_files *files)
{
	size_t count = 0;
	size_t next = 0;

	for (const struct weir_field *field = row ? row->arguments : NULL;
	     field && field->type && field->type->kind != WEIR_KIND_CHOICE; field++) {
		size_t number = field->place[abi] ? field->place[abi] - 1U : next;
		bool is_pair = abi == WEIR_ABI_I386 && field->type->kind < WEIR_KIND_STRING &&
			       field->type->size[abi] == sizeof(uint64_t);

		if (field->type->kind == WEIR_KIND_FD && count < WEIR_CALL_FILES &&
		    number < WEIR_ARGUMENT_COUNT)
			files->descriptors[count++] = number + 1;
		next = number + 1 + is_pair;
	}
}

static struct weir_call_files describe_call(enum weir_abi abi, int number)
{
	const struct weir_path_use *uses = weir_path_uses(abi, number);
	struct weir_call_files files = {
		.enters = weir_syscall_identify(abi, number) == WEIR_SYS_chdir,
	};

	for (size_t i = 0; i < WEIR_CALL_FILES && uses[i].action; i++) {
		files.names[i] = uses[i].argument + 1;
		files.has_directory[i] = uses[i].at;
	}
	find_descriptors(weir_syscall_row(abi, number), abi, &files);
	return files;
}

void weir_paths_describe_calls(struct weir_perf_source *source)
{
	for (enum weir_abi abi = 0; source->settings.paths && abi < WEIR_ABI_COUNT; abi++) {
		for (int number = 0; number < WEIR_PLAN_CALLS; number++)
			source->board->call_files[abi][number] = describe_call(abi, number);
	}
}

static bool add_pattern(struct weir_condition *condition, const char *pattern, bool is_literal)
{
	const struct weir_instruction match = {
		.flags = WEIR_INSTRUCTION_PATH | WEIR_INSTRUCTION_DESCRIPTORS,
	};

	if (condition->length && condition->length < WEIR_CONDITION_LENGTH)
		condition->instructions[condition->length++] = (struct weir_instruction){
			WEIR_OPERATOR_JUMP_IF_TRUE,
			.offset = WEIR_CONDITION_LENGTH,
		};
	return weir_glob_emit(condition, match, pattern, is_literal);
}

/* Returns false if a name that matches can end in anything. */
static bool add_ending(struct weir_event_settings *settings, const char *pattern)
{
	struct weir_ending ending = {};
	const char *end = pattern + strlen(pattern);
	size_t size = 0;

	while (size < sizeof(ending.bytes) && end - size > pattern &&
	       !strchr("/*?]\\", *(end - size - 1)))
		size++;
	if (!size || settings->ending_count == WEIR_MOST_ENDINGS)
		return false;
	memcpy((char *)(&ending.bytes + 1) - size, end - size, size);
	memset((char *)(&ending.mask + 1) - size, UCHAR_MAX, size);
	settings->endings[settings->ending_count++] = ending;
	return true;
}

bool weir_paths_make_filter(struct weir_perf_source *source)
{
	const struct weir_buffer *paths = source->set->paths;
	struct weir_event_settings *settings = &source->settings;
	struct weir_condition condition = { .uses = WEIR_FACTS_PATH };
	bool has_endings = weir_event_set_is_empty(source->set);

	for (size_t at = 0; paths && at < paths->size; at += strlen(paths->data + at) + 1) {
		const char *pattern = paths->data + at;

		has_endings = has_endings && add_ending(settings, pattern);
		if (!add_pattern(&condition, pattern, true) ||
		    (weir_glob_has_wildcards(pattern) &&
		     !add_pattern(&condition, pattern, false))) {
			condition.length = 0;
			break;
		}
	}
	if (!has_endings || !condition.length)
		settings->ending_count = 0;
	if (!condition.length)
		return false;
	source->plain_condition = condition;
	settings->conditions = settings->globs = settings->paths = settings->descriptor_paths =
		true;
	for (enum weir_abi abi = 0; abi < WEIR_ABI_COUNT; abi++) {
		for (int number = 0; number < WEIR_PLAN_CALLS; number++) {
			const struct weir_call_files files = describe_call(abi, number);

			if (!files.names[0] && !files.descriptors[0])
				weir_call_set_remove(&source->plain_calls, abi, number);
		}
	}
	return true;
}
