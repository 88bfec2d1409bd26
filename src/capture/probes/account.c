/* What the stream learns of each event: what it is, what was lost, and its row of the ledger. */
#include <inttypes.h>

#include "capture/loading/kernel.h"
#include "capture/probes/blind_spots.h"
#include "capture/probes/sites.h"
#include "capture/stream/queue.h"
#include "record/builder.h"

/* The syscalls that are recorded share the one row that capture keeps. */
static bool has_own_row(const struct weir_binding *binding)
{
	return binding->spec && binding->role != WEIR_ROLE_OBJECT &&
	       binding->spec->number != WEIR_EVENT_SYSCALL;
}

void weir_account_announce(struct weir_perf_source *source)
{
	WEIR_AUTO_BUFFER struct weir_buffer record = { 0 };

	weir_for_each_spec(spec, source->set) {
		if (spec->number == WEIR_EVENT_SYSCALL)
			continue;
		weir_spec_describe(spec, !source->config->drop && !source->config->max_park,
				   &record);
		weir_queue_push(source->queue, weir_builder_record(&record));
	}
	weir_tell_of_blind_spots(source);
}

static struct weir_ledger_row add_up(const struct weir_perf_source *source,
				     const struct weir_binding *binding)
{
	const volatile struct weir_tally *tally =
		&source->tallies[weir_binding_rule(source, binding)];
	struct weir_ledger_row row = { 0 };

	for (size_t cpu = 0; cpu < source->settings.cpu_count;
	     cpu++, tally += source->settings.rule_count) {
		row.produced += tally->seen;
		row.delivered += tally->delivered;
		row.filtered += tally->filtered;
		row.gated += tally->gated;
		row.lost += tally->lost;
		row.truncated += tally->truncated;
		row.condition_faults += tally->faults;
	}
	return row;
}

/* When the kernel does not run a program, only perf's own count shows that there was an event. */
static struct weir_ledger_row final_row(const struct weir_perf_source *source,
					const struct weir_binding *binding)
{
	struct weir_ledger_row row = add_up(source, binding);
	uint64_t counted = binding->perf_counts
				   ? weir_taps_count(source, weir_binding_rule(source, binding))
				   : 0;

	if (source->function_count == 1 && binding == source->bindings)
		counted = WEIR_MAX(counted, row.produced) + weir_taps_count_missed_calls(source);
	if (counted > row.produced) {
		row.lost += counted - row.produced;
		row.produced = counted;
	}
	return row;
}

void weir_account_losses(struct weir_perf_source *source)
{
	weir_for_each_binding(binding, source) {
		if (!has_own_row(binding))
			continue;
		uint64_t count =
			(source->closed ? final_row(source, binding) : add_up(source, binding))
				.lost;
		struct weir_lost lost = { .header.type = WEIR_RECORD_LOST,
					  .count = count - binding->reported,
					  .event = binding->spec->number };

		if (count <= binding->reported)
			continue;
		weir_queue_push_body(source->queue, &lost.header, sizeof(lost));
		binding->reported = count;
	}
}

static bool was_ever_loaded(const struct weir_perf_source *source, const struct weir_module *module)
{
	size_t number = 0;

	weir_for_each_item(struct weir_module *, late, &source->sites.late_files) {
		if (weir_module_is_same(*late, module))
			return source->board->loaded_files[number];
		number++;
	}
	return false;
}

/* The file that no process has loaded, if that has kept the event from being planted; or NULL. */
static const struct weir_module *missing_file(const struct weir_perf_source *source,
					      const struct weir_binding *binding)
{
	const struct weir_module *module = NULL;

	if (binding->was_armed || add_up(source, binding).produced)
		return NULL;
	weir_for_each_twin(spec, binding->spec)
	{
		module = weir_binding_function(binding, spec)->module;
		if (!module && spec->variable.base == WEIR_VARIABLE_STATIC)
			module = spec->variable.module;
		if (!module ||
		    (!binding->slot_count && (weir_program_surely_maps(spec->program, module) ||
					      was_ever_loaded(source, module))))
			return NULL;
	}
	return module;
}

static void tell_of_functions(struct weir_perf_source *source)
{
	uint32_t switcher = source->board->stack_switcher;

	const struct weir_module *told = NULL;

	weir_for_each_binding(binding, source) {
		const struct weir_module *module = missing_file(source, binding);
		bool is_match = module && binding->spec->match.symbol;

		if (module && !(is_match && module == told))
			weir_queue_notice(
				source->queue,
				"%s%s was never planted, since no traced process was seen to load %s; name the file that is loaded%s",
				binding->spec->name,
				is_match ? ", like the rest of its pattern," : "",
				weir_module_path(module),
				source->config->follow ? "" : ", or follow children with -f");
		told = is_match ? module : told;
	}
	uint64_t missed = source->function_count > 1 ? weir_taps_count_missed_calls(source) : 0;

	source->has_gaps |= missed != 0;
	if (missed)
		weir_queue_notice(
			source->queue,
			"%" PRIu64
			" calls of the probed functions were made by threads that weir does not know, and are missing",
			missed);
	if (source->board->late_returns)
		weir_queue_notice(
			source->queue,
			"%u calls that left by a jump have no result: they were unwound, or returned before weir had probed that place",
			source->board->late_returns);
	if (!switcher)
		return;
	source->has_gaps = true;
	weir_queue_notice(
		source->queue,
		"the program has changed stacks, as for a coroutine, and %s was in progress: its calls may have ended early or late, and a gate with them; --from and --to do not depend on the stack",
		source->bindings[switcher - 1].spec->subject);
}

/* A uprobe belongs to a file, and not to its path. The sites of one file mostly lie in a row. */
static void tell_of_replaced_files(struct weir_perf_source *source)
{
	const struct weir_module *last = NULL;

	weir_for_each_item(struct weir_probe_site, site, &source->sites.probes) {
		if (site->module != last && weir_module_was_replaced(site->module)) {
			source->has_gaps = true;
			weir_queue_notice(
				source->queue,
				"%s was replaced or removed during the run; calls in a new file of that name are missing",
				weir_module_path(site->module));
			return;
		}
		last = site->module;
	}
}

void weir_account_gaps(struct weir_perf_source *source)
{
	const struct weir_event_settings *settings = &source->settings;
	uint64_t unsent = 0;

	tell_of_functions(source);
	tell_of_replaced_files(source);
	for (size_t index = 0; index < (size_t)settings->rule_count * settings->cpu_count; index++)
		unsent += source->tallies[index].unsent;
	if (unsent)
		weir_queue_notice(source->queue,
				  "the kernel refused the signals of %" PRIu64
				  " hits, as it does while another is on its way or a thread exits",
				  unsent);
	if (source->kernel->control->early_children && source->taps.size) {
		source->has_gaps = true;
		weir_queue_notice(
			source->queue,
			"%u processes were forked while weir was attaching, and may lack all events but syscalls",
			source->kernel->control->early_children);
	}
	source->has_gaps |= source->kernel->control->late_armings;
	if (source->board->starved)
		weir_queue_notice(
			source->queue,
			"%llu times too many threads were inside probes at once; results of calls and edges of gates may be missing",
			source->board->starved);
	if (source->board->outranked_signals)
		weir_queue_notice(
			source->queue,
			"%u signals went to threads with real-time priority, which on this kernel may get them late",
			source->board->outranked_signals);
}

static void add_syscall_faults(struct weir_buffer *ledger, uint64_t faults)
{
	const struct weir_record *record = weir_builder_record(ledger);
	const struct weir_piece *piece =
		record ? weir_record_find(record, WEIR_PIECE_LEDGER_ROW, WEIR_EVENT_SYSCALL) : NULL;

	if (piece)
		((struct weir_ledger_row *)weir_piece_data(piece))->condition_faults += faults;
}

static void add_row(struct weir_perf_source *source, const struct weir_binding *binding,
		    struct weir_buffer *ledger, bool lossless)
{
	struct weir_ledger_row row = final_row(source, binding);

	row.guarantee = weir_spec_guarantee(binding->spec, lossless && !row.lost &&
								   !binding->spec->refusal &&
								   !source->has_gaps);
	if (has_own_row(binding))
		weir_builder_add(ledger, WEIR_PIECE_LEDGER_ROW, binding->spec->number, &row,
				 sizeof(row));
	else
		add_syscall_faults(ledger, row.condition_faults);
}

void weir_account_add_rows(struct weir_perf_source *source, struct weir_buffer *ledger,
			   bool lossless)
{
	weir_for_each_spec(spec, source->set) {
		weir_for_each_binding(binding, source) {
			if (binding->spec == spec && binding->role != WEIR_ROLE_OBJECT)
				add_row(source, binding, ledger, lossless);
		}
	}
}
