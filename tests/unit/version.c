/* What weir concludes from a kernel's version. */
#include "unit.h"

#include "capture/loading/version.h"

static bool locks(const char *release, const char *version)
{
	struct utsname system = {};

	snprintf(system.release, sizeof(system.release), "%s", release);
	snprintf(system.version, sizeof(system.version), "%s", version);
	return weir_version_locks_to_copy(&system);
}

static void only_kernels_without_the_fix_lock_to_copy(void **state)
{
	assert_true(locks("6.1.35", "#1 SMP"));
	assert_false(locks("6.1.36", "#1 SMP"));
	assert_true(locks("6.2.0-39-generic", "#40-Ubuntu SMP"));
	assert_true(locks("6.3.9-arch1-1", "#1 SMP"));
	assert_false(locks("6.3.10", "#1 SMP"));
	assert_false(locks("6.4-rc7", "#1 SMP"));
	assert_false(locks("7.0.0", "#1 SMP"));
}

static void debian_is_judged_by_its_source(void **state)
{
	assert_true(locks("6.1.0-9-amd64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.27-1 (2023-05-08)"));
	assert_false(
		locks("6.1.0-10-amd64", "#1 SMP PREEMPT_DYNAMIC Debian 6.1.37-1 (2023-07-03)"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_kernels_without_the_fix_lock_to_copy),
		cmocka_unit_test(debian_is_judged_by_its_source),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
