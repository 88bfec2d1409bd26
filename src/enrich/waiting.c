#include "enrich/waiting.h"

#include "base/clock.h"
#include "record/builder.h"

#define NOTICE_INTERVAL WEIR_SECOND
#define POLL_INTERVAL (10 * WEIR_MILLISECOND)

enum {
	MOST_KEPT = 512 << 20
};

void weir_waiting_release(struct weir_waiting *waiting)
{
	weir_download_destroy(waiting->download);
	weir_interner_release(&waiting->asked);
	weir_buffer_release(&waiting->records);
}

static void wake_reader(void *journal)
{
	weir_journal_ring(journal);
}

bool weir_waiting_begin(struct weir_waiting *waiting, struct weir_module *module)
{
	if (waiting->is_cancelled || !weir_download_has_servers())
		return false;
	const struct weir_buffer *id = weir_module_missing_debug_file(module);

	if (!id || !weir_interner_add(&waiting->asked, id->data, id->size) || !waiting->asked.added)
		return false;
	waiting->module = module;
	waiting->told = weir_now();
	weir_error_destroy(
		weir_download_start(id, wake_reader, waiting->journal, &waiting->download));
	return waiting->download;
}

bool weir_waiting_keep(struct weir_waiting *waiting, const struct weir_record *record)
{
	struct weir_buffer *records = &waiting->records;

	if (waiting->taken > records->size / 2) {
		weir_buffer_remove(records, records->data, waiting->taken);
		waiting->taken = 0;
	}
	weir_buffer_append(records, record, record->size);
	waiting->has_last_record |= record->type == WEIR_RECORD_LEDGER;
	return !records->failed;
}

static const struct weir_record *oldest(const struct weir_waiting *waiting)
{
	return (const void *)(waiting->records.data + waiting->taken);
}

static void tell_progress(struct weir_waiting *waiting, const struct weir_download_state *state)
{
	WEIR_AUTO_BUFFER struct weir_buffer line = { 0 };

	waiting->told = weir_now();
	weir_download_describe(state, weir_module_path(waiting->module), &line);
	if (!line.failed)
		weir_notice_append(waiting->output, oldest(waiting)->time, "%s", line.data);
}

/* `failure` may be NULL. */
static void end_download(struct weir_waiting *waiting, const char *failure)
{
	if (failure)
		weir_notice_append(
			waiting->output, oldest(waiting)->time,
			"stacks go without the debug file of %s from DEBUGINFOD_URLS: %s",
			weir_module_path(waiting->module), failure);
	weir_download_destroy(WEIR_TAKE(waiting->download));
}

static void check_download(struct weir_waiting *waiting)
{
	struct weir_download_state state = weir_download_state(waiting->download);

	if (state.path)
		weir_module_add_debug_file(waiting->module, state.path);
	if (state.is_done)
		end_download(waiting, state.error ? weir_error_message(state.error) : NULL);
	else if (waiting->is_cancelled)
		end_download(waiting, "the run was stopped");
	else if (waiting->records.size - waiting->taken > MOST_KEPT)
		end_download(waiting, "too many events wait for it; run debuginfod-find first");
	else if (weir_now() - waiting->told > NOTICE_INTERVAL)
		tell_progress(waiting, &state);
}

const struct weir_record *weir_waiting_peek(struct weir_waiting *waiting)
{
	const struct timespec pause = weir_timespec(POLL_INTERVAL);

	if (!weir_waiting_has_records(waiting))
		return NULL;
	while (waiting->download) {
		check_download(waiting);
		if (waiting->download && (!waiting->has_last_record || waiting->output->size))
			return NULL;
		if (waiting->download)
			nanosleep(&pause, NULL);
	}
	return oldest(waiting);
}

void weir_waiting_drop(struct weir_waiting *waiting)
{
	waiting->taken += oldest(waiting)->size;
	if (!weir_waiting_has_records(waiting)) {
		weir_buffer_release(&waiting->records);
		waiting->taken = 0;
	}
}
