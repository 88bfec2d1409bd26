/* What the ledger promises after failures that no test can bring about. */
#include "unit.h"

#include "capture/accounts.h"
#include "capture/loading/kernel.h"
#include "record/builder.h"
#include "record/ledger.h"

static enum weir_guarantee guarantee_after(uint32_t lost_threads, uint32_t lost_records)
{
	WEIR_AUTO_BUFFER struct weir_buffer ledger = {};
	struct weir_bpf_control control = { .lost_threads = lost_threads };
	struct weir_queue queue = { .lost_records = lost_records };
	const struct weir_parts parts = {
		&(struct weir_capture_config){},
		WEIR_CALLS_FROM_BPF,
		WEIR_WAY_CATCHERS,
		&(struct weir_kernel){ .control = &control },
		&queue,
		&(struct weir_supervision){},
	};
	const struct weir_accounts accounts = {
		&parts,
		&(struct weir_deferral){ &(struct weir_completion){} },
	};

	weir_accounts_build_ledger(&accounts, &ledger, 1);
	const struct weir_ledger_row *row = weir_piece_data(weir_record_find(
		weir_builder_record(&ledger), WEIR_PIECE_LEDGER_ROW, WEIR_EVENT_SYSCALL));

	return row->guarantee;
}

static void a_run_without_failures_is_lossless(void **state)
{
	assert_int_equal(guarantee_after(0, 0), WEIR_GUARANTEE_LOSSLESS);
}

static void a_thread_that_got_no_storage_makes_the_run_counted(void **state)
{
	assert_int_equal(guarantee_after(1, 0), WEIR_GUARANTEE_COUNTED);
}

static void a_record_that_got_no_memory_makes_the_run_counted(void **state)
{
	assert_int_equal(guarantee_after(0, 1), WEIR_GUARANTEE_COUNTED);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_run_without_failures_is_lossless),
		cmocka_unit_test(a_thread_that_got_no_storage_makes_the_run_counted),
		cmocka_unit_test(a_record_that_got_no_memory_makes_the_run_counted),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
