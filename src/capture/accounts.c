#include "capture/accounts.h"

#include "capture/loading/kernel.h"
#include "record/builder.h"
#include "record/ledger.h"

static struct weir_call_counters count_calls(const struct weir_accounts *accounts)
{
	if (accounts->parts->calls == WEIR_CALLS_FROM_BPF)
		return weir_kernel_count_calls(accounts->parts->kernel);
	return (struct weir_call_counters){
		.produced = accounts->parts->shown->produced,
		.filtered = accounts->parts->shown->filtered,
		.gated = accounts->parts->shown->gated,
		.lost_enters = accounts->parts->shown->lost,
	};
}

static struct weir_ledger_row count_signals(const struct weir_accounts *accounts)
{
	const struct weir_parts *parts = accounts->parts;
	struct weir_ledger_row row = {
		.produced = parts->shown->signals,
		.delivered = accounts->deferral->passed_signals,
		.filtered = accounts->deferral->unowned_signals,
		.lost = parts->shown->lost_signals,
	};

	if (parts->kernel) {
		row.produced += parts->kernel->control->signals;
		row.lost += parts->kernel->control->lost_signals;
	}
	return row;
}

static void report_loss(struct weir_queue *queue, uint32_t event, uint64_t total,
			uint64_t *reported)
{
	struct weir_lost lost = {
		.header.type = WEIR_RECORD_LOST,
		.count = total - *reported,
		.event = event,
	};

	if (lost.count)
		weir_queue_push_body(queue, &lost.header, sizeof(lost));
	*reported = total;
}

void weir_accounts_report_losses(struct weir_accounts *accounts)
{
	struct weir_call_counters calls = count_calls(accounts);
	struct weir_queue *queue = accounts->parts->queue;

	report_loss(queue, WEIR_EVENT_SYSCALL, calls.lost_enters + calls.lost_exits,
		    &accounts->reported_calls);
	report_loss(queue, WEIR_EVENT_SIGNAL, count_signals(accounts).lost,
		    &accounts->reported_signals);
}

void weir_accounts_report_gaps(struct weir_accounts *accounts)
{
	const struct weir_kernel *kernel = accounts->parts->kernel;
	struct weir_queue *queue = accounts->parts->queue;
	const struct weir_capture_config *config = accounts->parts->config;
	unsigned int lost_notes = kernel ? kernel->control->lost_notes : 0;

	if (queue->lost_records)
		weir_queue_notice(queue, "%u records were lost, since memory ran out",
				  queue->lost_records);
	if (kernel && kernel->control->lost_threads)
		weir_queue_notice(
			queue,
			"%u threads were not traced, since the kernel had no memory for them",
			kernel->control->lost_threads);
	if (lost_notes)
		weir_queue_notice(queue,
				  "%u records of forks, stops and exits were lost; "
				  "use a larger --buffer",
				  lost_notes);
	if (kernel && kernel->control->lost_switches)
		weir_queue_notice(
			queue,
			"%llu switches were lost, so some waits are missing or too long; use a larger --buffer",
			(unsigned long long)kernel->control->lost_switches);
	if (accounts->parts->way == WEIR_WAY_HELD && config->scope && !config->drop &&
	    !config->max_park && accounts->reported_calls)
		weir_queue_notice(
			queue,
			"a thread that joined got ahead of weir, which could not hold it yet; see 'weir doctor'");
	if (kernel && kernel->control->shared_scratches)
		weir_queue_notice(
			queue,
			"%u calls were lost, since this kernel ran a probe twice at once on one CPU; use --debug=preemptible",
			kernel->control->shared_scratches);
	if (kernel && kernel->control->late_armings)
		weir_queue_notice(
			queue,
			"%u times a thread could not be held while its probes or watchpoints were placed, so its first hits may be missing",
			kernel->control->late_armings);
}

/* Whether every thread was seen, could be held, and had its records kept. */
static bool has_held_everything(const struct weir_accounts *accounts)
{
	struct weir_event_source *source = accounts->parts->config->source;

	if (source && source->has_starved(source))
		return false;
	return !accounts->parts->config->drop && !accounts->parts->config->max_park &&
	       !accounts->parts->shown->gave_up && !accounts->parts->queue->lost_records &&
	       !(accounts->parts->kernel && accounts->parts->kernel->control->lost_threads);
}

void weir_accounts_build_ledger(const struct weir_accounts *accounts, struct weir_buffer *record,
				uint64_t time)
{
	const struct weir_capture_config *config = accounts->parts->config;
	const struct weir_call_counters calls = count_calls(accounts);
	uint64_t kernel_skips = accounts->parts->kernel ? accounts->parts->kernel->skips : 0;
	uint64_t source_skips = config->source ? config->source->count_skips(config->source) : 0;
	const struct weir_ledger ledger = {
		WEIR_RECORD_HEADER(WEIR_RECORD_LEDGER, ledger, time),
		.parks = accounts->parts->shown->parks,
		.parked_time = accounts->parts->shown->parked_time,
		.skipped_probes = kernel_skips + source_skips,
	};
	bool lossless = has_held_everything(accounts);
	struct weir_ledger_row row = {
		.produced = calls.produced,
		.delivered = accounts->deferral->completion->enters - calls.lost_exits,
		.filtered = calls.filtered,
		.gated = calls.gated,
		.lost = calls.lost_enters + calls.lost_exits,
		.truncated = accounts->deferral->completion->truncated,
	};

	bool skipped = kernel_skips || (source_skips && config->source->needs_syscalls);
	bool may_miss = row.lost || (skipped && accounts->parts->calls == WEIR_CALLS_FROM_BPF);

	row.guarantee = lossless && !may_miss ? WEIR_GUARANTEE_LOSSLESS : WEIR_GUARANTEE_COUNTED;
	weir_builder_start(record, &ledger.header, sizeof(ledger));
	if (accounts->parts->calls != WEIR_CALLS_FROM_NOWHERE)
		weir_builder_add(record, WEIR_PIECE_LEDGER_ROW, WEIR_EVENT_SYSCALL, &row,
				 sizeof(row));
	if (config->source)
		config->source->account(config->source, record, lossless);
	row = count_signals(accounts);
	row.guarantee = lossless && accounts->parts->way && !row.lost && !kernel_skips
				? WEIR_GUARANTEE_LOSSLESS
				: WEIR_GUARANTEE_COUNTED;
	if (row.produced)
		weir_builder_add(record, WEIR_PIECE_LEDGER_ROW, WEIR_EVENT_SIGNAL, &row,
				 sizeof(row));
}
