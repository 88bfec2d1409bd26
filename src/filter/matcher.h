/*
 * Tells whether items belong to some events, such as 'syscall:%net if duration > 1ms'. It has only
 * the records to go by, so conditions cannot use registers.
 */
#pragma once

#include "model/model.h"

struct weir_matcher;

enum weir_match {
	WEIR_MATCH_NO,
	WEIR_MATCH_YES,
	WEIR_MATCH_LATER, /* an ENTER: the answer for its EXIT holds for it */
};

struct weir_error *weir_matcher_create(struct weir_matcher **result);
void weir_matcher_destroy(struct weir_matcher *matcher);
WEIR_DEFINE_CLEANUP(struct weir_matcher, weir_matcher_destroy)

/* Adds "NAME" or "NAME if CONDITION". NAME may have wildcards. With none, all events match. */
struct weir_error *weir_matcher_add(struct weir_matcher *matcher, const char *spec);
/* Adds a condition for all events. Those that lack the facts which it uses do not match. */
struct weir_error *weir_matcher_require(struct weir_matcher *matcher, const char *condition);

/* Takes every item. Fails for a name or a condition that fits none of the stream's events. */
struct weir_error *weir_matcher_note(struct weir_matcher *matcher, const struct weir_model *model,
				     const struct weir_item *item);
/* Only an ENTER, an EXIT or a HIT can match. */
enum weir_match weir_matcher_test(struct weir_matcher *matcher, const struct weir_item *item);
