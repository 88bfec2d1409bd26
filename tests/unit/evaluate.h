/* Runs a condition to its end. weir itself takes one step at a time, to fetch what each needs. */
#pragma once

#include "record/condition.h"

static inline enum weir_verdict weir_condition_evaluate(const struct weir_condition *condition,
							const struct weir_facts *facts,
							const struct weir_texts *texts)
{
	struct weir_machine machine = { .slots = { 1 } };

	while (!weir_machine_step(&machine, condition, facts, texts, 1))
		;
	return weir_machine_verdict(&machine);
}
