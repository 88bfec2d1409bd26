/* Adding gates, and moving the manual ones. */
#include <pthread.h>

#include "tracer/api/state.h"

enum {
	/* The id of a thread's clock holds its complement, above this many bits. */
	CLOCK_KIND_BITS = 3
};

/* Unlike a copy in thread-local storage, the C library's own is right after a fork too. */
pid_t weir_api_thread(void)
{
	clockid_t clock = 0;

	pthread_getcpuclockid(pthread_self(), &clock);
	return ~clock >> CLOCK_KIND_BITS;
}

static int check_gate(struct weir_tracer *tracer, unsigned int flags)
{
	WEIR_API_TRY(weir_api_need_no_target(tracer, "add a gate"));
	if (flags & ~WEIR_GATE_PER_PROCESS)
		return weir_api_fail(tracer, EINVAL, "a gate has no flag %#x",
				     flags & ~WEIR_GATE_PER_PROCESS);
	return 0;
}

static int keep_gate(struct weir_tracer *tracer, unsigned int flags, struct weir_error *error)
{
	WEIR_API_TRY(weir_api_result(tracer, error));
	tracer->set->gates[tracer->gate_count].per_process = flags & WEIR_GATE_PER_PROCESS;
	return tracer->gate_count++;
}

int weir_tracer_add_gate(struct weir_tracer *tracer, const char *from, const char *to,
			 unsigned int flags)
{
	WEIR_API_TRY(check_gate(tracer, flags));
	size_t spec_count = weir_event_set_size(tracer->set);
	struct weir_error *error = weir_event_set_option(tracer->set, "from", from);

	if (!error && to)
		error = weir_event_set_option(tracer->set, "to", to);
	if (error)
		weir_event_set_roll_back(tracer->set, spec_count, tracer->gate_count);
	return keep_gate(tracer, flags, error);
}

int weir_tracer_add_function_gate(struct weir_tracer *tracer, const char *function,
				  unsigned int flags)
{
	WEIR_API_TRY(check_gate(tracer, flags));
	return keep_gate(tracer, flags, weir_event_set_option(tracer->set, "inside", function));
}

int weir_tracer_add_manual_gate(struct weir_tracer *tracer, unsigned int flags)
{
	WEIR_API_TRY(check_gate(tracer, flags));
	return keep_gate(tracer, flags, weir_event_set_add_manual_gate(tracer->set, "manual"));
}

static int move(struct weir_tracer *tracer, int gate, int change)
{
	if (!tracer)
		return -ENOMEM;
	if (!tracer->has_target)
		return weir_api_fail_safely(tracer, EBADFD,
					    "cannot move a gate before there is a target");
	if ((unsigned int)gate >= tracer->gate_count || !tracer->set->gates[gate].manual)
		return weir_api_fail_safely(tracer, EINVAL,
					    "the tracer has no manual gate of that number");
	if (!weir_perf_source_move_gate(tracer->pipeline->source, gate, weir_api_thread(), change))
		return weir_api_fail_safely(tracer, ENOSPC,
					    "too many threads have gates; use one per process");
	return 0;
}

int weir_tracer_raise(struct weir_tracer *tracer, int gate)
{
	return move(tracer, gate, 1);
}

int weir_tracer_lower(struct weir_tracer *tracer, int gate)
{
	return move(tracer, gate, -1);
}

void weir_api_hide_thread(struct weir_tracer *tracer, int change)
{
	if (tracer->traces_itself)
		weir_perf_source_move_gate(tracer->pipeline->source, tracer->gate_count,
					   weir_api_thread(), change);
}
