#include "filter/matcher.h"

#include "filter/rules.h"
#include "record/piece.h"

struct weir_matcher {
	struct weir_rules rules;
	bool checked;
	struct weir_facts facts;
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
	return weir_event_rules_hold(event, item, call, facts, unwound ? WEIR_FACTS_RESULT : 0)
		       ? WEIR_MATCH_YES
		       : WEIR_MATCH_NO;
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
	if (event->info.kind == WEIR_EVENT_KIND_IO_URING)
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
