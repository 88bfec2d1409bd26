/* Reading BTF in place, against libbpf's reading of the same. */
#include "unit.h"

#include "capture/loading/kernel_types.h"

#define AUTO_TYPES WEIR_CLEANUP(weir_kernel_types_release) struct weir_kernel_types

enum {
	FUTURE_KIND = 40
};

/* A type of a kind that nobody knows yet, with two items, and then a typedef. */
static const struct future {
	struct btf_header header;
	__u32 layouts_offset;
	__u32 layouts_size;
	__u32 types[11];
	__u8 layouts[FUTURE_KIND + 1][4];
	char names[8];
} future = {
	.header = { BTF_MAGIC, BTF_VERSION, 0, offsetof(struct future, types), 0,
		    sizeof(future.types), sizeof(future.types) + sizeof(future.layouts),
		    sizeof(future.names) },
	.layouts_offset = sizeof(future.types),
	.layouts_size = sizeof(future.layouts),
	.types = { 0, FUTURE_KIND << 24 | 2, 0, 9, 9, 9, 9, 9, 1, BTF_KIND_TYPEDEF << 24, 1 },
	.layouts[FUTURE_KIND] = { 4, 8 },
	.names = "\0second",
};

static void the_kernels_types_are_those_that_libbpf_finds(void **state)
{
	struct btf *expected = btf__parse_raw(WEIR_KERNEL_TYPES_PATH);
	AUTO_TYPES types = {};

	if (!expected)
		skip();
	assert_ok(weir_kernel_types_read(&types));
	assert_int_equal(weir_kernel_types_end(&types), btf__type_cnt(expected));
	for (__u32 id = 1; id < btf__type_cnt(expected); id++) {
		const struct btf_type *type = weir_kernel_type(&types, id);

		assert_memory_equal(type, btf__type_by_id(expected, id),
				    weir_kernel_type_size(type));
		assert_string_equal(weir_kernel_name(&types, type->name_off),
				    btf__name_by_offset(expected, type->name_off));
	}
	btf__free(expected);
}

static void an_unknown_kind_is_passed_over_by_its_layout(void **state)
{
	AUTO_TYPES types = {};

	assert_ok(weir_kernel_types_index(&types, &future, sizeof(future)));
	assert_int_equal(weir_kernel_types_end(&types), 3);
	assert_true(btf_is_void(weir_kernel_type(&types, 1)));
	assert_string_equal(weir_kernel_name(&types, weir_kernel_type(&types, 2)->name_off),
			    "second");
}

static void an_unknown_kind_without_a_layout_is_refused(void **state)
{
	struct future bytes = future;
	AUTO_TYPES types = {};

	bytes.layouts_size = 0;
	assert_error_says(weir_kernel_types_index(&types, &bytes, sizeof(bytes)), "is not BTF");
}

static void a_file_that_is_cut_short_is_refused(void **state)
{
	for (size_t size = 0; size < sizeof(future); size++) {
		AUTO_TYPES types = {};

		assert_error_says(weir_kernel_types_index(&types, &future, size), "is not BTF");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_kernels_types_are_those_that_libbpf_finds),
		cmocka_unit_test(an_unknown_kind_is_passed_over_by_its_layout),
		cmocka_unit_test(an_unknown_kind_without_a_layout_is_refused),
		cmocka_unit_test(a_file_that_is_cut_short_is_refused),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
