#include "filter/tee.h"

#include "record/stage.h"

struct tee {
	struct weir_stage stage;
	struct weir_sink *other;
};

static struct weir_error *write_record(struct weir_sink *sink, const struct weir_record *record)
{
	struct tee *tee = WEIR_STAGE_OF(sink, struct tee);

	WEIR_TRY(weir_stage_pass(&tee->stage, record));
	return tee->other->write(tee->other, record);
}

static struct weir_error *finish(struct weir_sink *sink)
{
	struct tee *tee = WEIR_STAGE_OF(sink, struct tee);
	struct weir_error *first = weir_stage_finish(sink);
	struct weir_error *second = tee->other->finish(tee->other);

	if (!first)
		return second;
	weir_error_destroy(second);
	return first;
}

static void destroy(struct weir_sink *sink)
{
	weir_sink_destroy(WEIR_STAGE_OF(sink, struct tee)->other);
	weir_stage_destroy(sink);
}

struct weir_error *weir_tee_insert(struct weir_sink *other, struct weir_sink **chain)
{
	struct tee *tee = weir_stage_insert(sizeof(*tee), write_record, destroy, chain);

	if (!tee) {
		weir_sink_destroy(other);
		return weir_error_no_memory();
	}
	tee->other = other;
	tee->stage.sink.finish = finish;
	return NULL;
}
