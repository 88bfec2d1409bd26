/* Carries out the rules of -e inject at the ptrace back end's syscall stops. */
#include <errno.h>

#include "base/clock.h"
#include "capture/process/x86.h"
#include "capture/ptrace/state.h"
#include "capture/ptrace/tampering.h"
#include "record/builder.h"

struct tampering {
	const struct weir_tampering *rule; /* for the call in progress, or NULL */
	bool has_poked;			   /* in that call */
	uint32_t invocations[WEIR_ABI_COUNT][WEIR_SYSCALL_NUMBERS];
};

static void poke(struct weir_ptracer *ptracer, const struct tracee *tracee,
		 const struct weir_buffer *pokes)
{
	const struct weir_enter *enter = (void *)tracee->enter.data;

	for (size_t i = 0; i < WEIR_ARGUMENT_COUNT; i++) {
		/* A word at a time, since unlike process_vm_writev this can write to read-only
		 * pages. */
		size_t done = 0;

		while (done < pokes[i].size) {
			uint64_t address = enter->args[i] + done;
			size_t offset = address % sizeof(long);
			size_t size = WEIR_MIN(sizeof(long) - offset, pokes[i].size - done);
			long word = ptrace(PTRACE_PEEKDATA, tracee->tid, address - offset, NULL);

			memcpy((char *)&word + offset, pokes[i].data + done, size);
			if (ptrace(PTRACE_POKEDATA, tracee->tid, address - offset, word))
				break;
			done += size;
		}
		tracee->tampering->has_poked |= done > 0;
		if (done < pokes[i].size)
			weir_queue_notice(ptracer->queue,
					  "cannot poke argument %zu of process %d: %s", i + 1,
					  tracee->tid, strerror(errno));
	}
}

/* The call's own record is collected later, so that it shows what was poked. */
static bool passes_filter(struct weir_ptracer *ptracer, const struct tracee *tracee)
{
	const struct weir_capture_config *config = ptracer->config;
	struct weir_memory memory = weir_memory_of(tracee->tid);

	if (!config->may_tamper)
		return true;
	weir_builder_copy(&ptracer->record, (const void *)tracee->enter.data);
	weir_collect(&ptracer->collector, &ptracer->record, NULL, &memory);
	const void *enter = weir_builder_record(&ptracer->record);

	return enter && config->may_tamper(config->tamper_context, enter);
}

static const struct weir_tampering *choose_rule(struct weir_ptracer *ptracer, struct tracee *tracee,
						struct weir_call_id call)
{
	const struct weir_tampering *rule = weir_tampering_find(&ptracer->config->tampering, call);

	/* The exec that starts the command is weir's own. */
	if (!rule || !tracee->has_execed || !passes_filter(ptracer, tracee) ||
	    (!tracee->tampering && !(tracee->tampering = calloc(1, sizeof(struct tampering)))))
		return NULL;
	size_t slot = WEIR_MIN((unsigned int)call.number, WEIR_SYSCALL_NUMBERS - 1U);
	uint64_t count = ++tracee->tampering->invocations[call.abi][slot];

	if (count < rule->first || count > rule->last || (count - rule->first) % rule->step)
		return NULL;
	return rule;
}

struct injection weir_inject_enter(struct weir_ptracer *ptracer, struct tracee *tracee)
{
	struct weir_call_id call = ((const struct weir_enter *)tracee->enter.data)->call;
	const struct weir_tampering *rule = choose_rule(ptracer, tracee, call);

	if (tracee->tampering)
		tracee->tampering->rule = rule;
	if (!rule)
		return (struct injection){};
	if (rule->forges)
		weir_stop_set_call(tracee->tid, rule->substitutes[call.abi]);
	tracee->tampering->has_poked = false;
	poke(ptracer, tracee, rule->pokes[false]);
	return (struct injection){ rule->delays[false], rule->signal };
}

struct injection weir_inject_exit(struct weir_ptracer *ptracer, struct tracee *tracee,
				  struct weir_exit *exit)
{
	const struct weir_tampering *rule =
		tracee->tampering ? WEIR_TAKE(tracee->tampering->rule) : NULL;

	if (!rule)
		return (struct injection){};
	if (rule->forges) {
		tracee->is_forged = true;
		exit->result = rule->result;
		exit->call.flags |= WEIR_CALL_INJECTED | (rule->is_value ? WEIR_CALL_NO_ERRNO : 0);
		weir_stop_set_result(tracee->tid, rule->result);
	}
	poke(ptracer, tracee, rule->pokes[true]);
	if (tracee->tampering->has_poked)
		exit->call.flags |= WEIR_CALL_POKED;
	if (rule->delays[false] || rule->delays[true])
		exit->call.flags |= WEIR_CALL_DELAYED;
	return (struct injection){ rule->delays[true] };
}

void weir_inject_resume(struct weir_ptracer *ptracer, struct tracee *tracee,
			struct injection injection)
{
	if (!injection.delay) {
		weir_tracee_resume(ptracer, tracee, injection.signal);
		return;
	}
	tracee->delay_end = weir_now() + injection.delay;
	tracee->delayed_signal = injection.signal;
	weir_tracee_hold(ptracer, tracee, HELD_DELAYED);
}
