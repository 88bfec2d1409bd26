#include "filter/matcher.h"

#include "decode/paths.h"
#include "filter/rules.h"
#include "record/piece.h"

struct weir_matcher {
	struct weir_rules rules;
	bool checked;
	struct weir_facts facts;
	struct weir_texts paths;
	struct weir_buffer path;
};

struct weir_error *weir_matcher_create(struct weir_matcher **result)
{
	*result = calloc(1, sizeof(**result));
	return *result ? NULL : weir_error_no_memory();
}

void weir_matcher_destroy(struct weir_matcher *matcher)
{
	if (!matcher)
		return;
	weir_rules_release(&matcher->rules);
	weir_buffer_release(&matcher->path);
	free(matcher);
}

struct weir_error *weir_matcher_add(struct weir_matcher *matcher, const char *spec)
{
	return weir_rules_add(&matcher->rules, spec, false);
}

struct weir_error *weir_matcher_require(struct weir_matcher *matcher, const char *condition)
{
	return weir_rules_add(&matcher->rules, condition, true);
}

static void copy_piece(const struct weir_piece *piece, void *target, size_t size)
{
	memset(target, 0, size);
	if (piece)
		memcpy(target, weir_piece_data(piece), WEIR_MIN(piece->size, size));
}

static enum weir_match judge(struct weir_matcher *matcher, const struct weir_event_rules *event,
			     const struct weir_item *item, const struct weir_call_id *call)
{
	struct weir_facts *facts = &matcher->facts;
	bool unwound = !call && ((const struct weir_hit *)item->record)->flags & WEIR_HIT_UNWOUND;

	facts->pid = item->record->pid;
	facts->tid = item->record->tid;
	facts->cpu = item->record->cpu;
	memcpy(facts->comm, item->thread->comm, sizeof(facts->comm));
	return weir_event_rules_hold(event, item, call, facts, &matcher->paths,
				     unwound ? WEIR_FACTS_RESULT : 0)
		       ? WEIR_MATCH_YES
		       : WEIR_MATCH_NO;
}

static void add_path(struct weir_texts *paths, const char *bytes, size_t size)
{
	snprintf(&paths->bytes[(size_t)paths->count++ * WEIR_TEXT_SIZE], WEIR_TEXT_SIZE, "%.*s",
		 (int)WEIR_MIN(size, WEIR_TEXT_SIZE), bytes);
}

/* As the programs have them: each name as it was given, and made absolute. */
static void read_paths(struct weir_matcher *matcher, const struct weir_enter *enter)
{
	const struct weir_path_use *uses = weir_path_uses(enter->call.abi, enter->call.number);
	struct weir_texts *paths = &matcher->paths;

	paths->count = 0;
	for (size_t i = 0; i < WEIR_MOST_PATH_USES && uses[i].action; i++) {
		const struct weir_piece *name = weir_record_find(&enter->header, WEIR_PIECE_MEMORY,
								 enter->args[uses[i].argument]);

		if (name)
			add_path(paths, weir_piece_data(name), name->size);
		if (weir_path_resolve_as_text(enter, &uses[i], &matcher->path))
			add_path(paths, matcher->path.data, matcher->path.size);
	}
	paths->names = paths->count;
}

static enum weir_match test_syscall(struct weir_matcher *matcher, const struct weir_item *item)
{
	const struct weir_event_rules *event =
		weir_map_get(&matcher->rules.by_event, WEIR_EVENT_SYSCALL);
	const struct weir_enter *enter = weir_thread_call(item->thread);
	struct weir_facts *facts = &matcher->facts;

	if (!event)
		return WEIR_MATCH_NO;
	if (item->type == WEIR_RECORD_EXIT) {
		weir_facts_set_syscall_result(facts,
					      ((const struct weir_exit *)item->record)->result);
		facts->duration = item->record->time - enter->header.time;
	} else if (weir_event_rules_wait(event, &enter->call)) {
		return WEIR_MATCH_LATER;
	}
	if (event->uses & WEIR_FACTS_PATH)
		read_paths(matcher, enter);
	memcpy(facts->args, enter->args, sizeof(enter->args));
	return judge(matcher, event, item, &enter->call);
}

static enum weir_match test_hit(struct weir_matcher *matcher, const struct weir_item *item)
{
	const struct weir_hit *hit = (const void *)item->record;
	const struct weir_event_rules *event = weir_map_get(&matcher->rules.by_event, hit->event);
	const struct weir_piece *fields = weir_record_find(&hit->header, WEIR_PIECE_FIELDS, 0);
	struct weir_facts *facts = &matcher->facts;

	if (!event || (!(hit->flags & WEIR_HIT_RETURN) && weir_event_rules_wait(event, NULL)))
		return WEIR_MATCH_NO;
	if (event->uses & WEIR_FACTS_ARGUMENTS)
		copy_piece(fields, facts->args, sizeof(facts->args));
	if (event->uses & WEIR_FACTS_FIELDS)
		copy_piece(fields, facts->fields, sizeof(facts->fields));
	facts->result = facts->value = hit->value;
	facts->duration = facts->old = hit->other;
	if (item->event->traits->is_operation)
		weir_facts_set_syscall_result(facts, hit->value);
	return judge(matcher, event, item, NULL);
}

enum weir_match weir_matcher_test(struct weir_matcher *matcher, const struct weir_item *item)
{
	if (item->type == WEIR_RECORD_ENTER || item->type == WEIR_RECORD_EXIT)
		return test_syscall(matcher, item);
	return item->type == WEIR_RECORD_HIT ? test_hit(matcher, item) : WEIR_MATCH_NO;
}

struct weir_error *weir_matcher_note(struct weir_matcher *matcher, const struct weir_model *model,
				     const struct weir_item *item)
{
	const struct weir_event_info *info = (const void *)item->record;

	if (item->type == WEIR_RECORD_EVENT)
		return weir_rules_announce(&matcher->rules,
					   weir_events_get(&model->events, info->event));
	if (matcher->checked || item->type == WEIR_RECORD_RUN || item->type == WEIR_RECORD_NOTICE)
		return NULL;
	matcher->checked = true;
	return weir_rules_check(&matcher->rules);
}
