/* Looks names up in this very program, where the compiler can say what is right. */
#include "unit.h"

#include <dlfcn.h>

#include "symbol/names.h"
#include "symbol/symbols.h"
#include "symbol/variable.h"

#ifdef __clang__
#define KEPT __attribute__((used, noinline))
#else
#define KEPT __attribute__((used, noipa))
#endif

struct limit {
	unsigned char kind;
	long max;
};

struct config {
	double ratio;
	struct limit limits[3];
	short grid[4][5];
	union {
		unsigned raw;
		float scale;
	};
	unsigned low : 3;
	int straddling : 9;
	struct limit *chosen;
};

struct config config = { .chosen = &config.limits[1] };
struct __attribute__((packed, aligned(8))) {
	char tag;
	int value;
} crooked;
__thread int per_thread;

static KEPT struct limit *make_limit(int kind, double ignored, const char *name, size_t size)
{
	static volatile int calls;

	calls++;
	return calloc(1, sizeof(struct limit));
}

static KEPT const volatile int *other_calls(void)
{
	static volatile int calls;

	return &calls;
}

static inline __attribute__((always_inline)) int always_inlined(int number)
{
	return printf("%d", number) + 1;
}

static KEPT int inlining_caller(int only_on_the_stack)
{
	return always_inlined(only_on_the_stack);
}

/* One of each way to leave a function, and of each jump that does not. */
__asm__(".text\n"
	".type many_exits, @function\n"
	"many_exits:\n"
	".cfi_startproc\n"
	"	js 1f\n"
	"exit_branch: jne inlining_caller\n"
	"exit_loop: jmp many_exits\n"
	"1:\n"
	"	vpcmpneqb (%rdi), %ymm16, %k1\n"
	"	rdpkru\n"
	"	kmovd %k1, %eax\n"
	"	push %rbx\n"
	".cfi_def_cfa_offset 16\n"
	"	jo many_exits.cold\n"
	"	pop %rbx\n"
	".cfi_def_cfa_offset 8\n"
	"	jc exit_return\n"
	"exit_pointer: jmp *8(%rdi)\n"
	"exit_return: ret\n"
	"	.byte 0xc3\n"
	".cfi_endproc\n"
	".size many_exits, . - many_exits\n"
	"nameless: nop\n"
	".type many_exits.cold, @function\n"
	"many_exits.cold: ret\n"
	".size many_exits.cold, 1\n");
extern const char many_exits[], exit_branch[], exit_loop[], exit_pointer[], exit_return[],
	nameless[];

static struct weir_program *program;

static uint64_t bias_of(const struct weir_module *module)
{
	uint64_t bias = 0;

	assert_true(!module || weir_module_find_bias(module, getpid(), &bias));
	return bias;
}

static struct weir_variable check_variable(const char *text, const volatile void *address,
					   size_t size, enum weir_value_type type)
{
	struct weir_variable variable;

	assert_ok(weir_variable_find(program, text, &variable));
	uint64_t bias = variable.base == WEIR_VARIABLE_STATIC ? bias_of(variable.module) : 0;
	assert_int_equal(variable.address + bias, (uintptr_t)address);
	assert_int_equal(variable.size, size);
	assert_int_equal(variable.type, type);
	weir_variable_release(&variable);
	return variable;
}

#define CHECK(object, type) check_variable(#object, &(object), sizeof(object), WEIR_VALUE_##type)

static void fields_and_indexes_lead_where_the_compiler_puts_them(void **state)
{
	CHECK(config.ratio, FLOAT);
	CHECK(config.limits[2].max, SIGNED);
	CHECK(config.limits[1].kind, UNSIGNED);
	CHECK(config.grid[3][2], SIGNED);
	CHECK(config.scale, FLOAT);
	CHECK(config.chosen, POINTER);
	CHECK(config.chosen->max, SIGNED);
	CHECK(config.chosen[1].max, SIGNED);
	CHECK(optind, SIGNED);
	check_variable("other_calls::calls", other_calls(), sizeof(int), WEIR_VALUE_SIGNED);
	check_variable("symbol.c:config+8/2", &config.limits, 2, WEIR_VALUE_UNSIGNED);
	check_variable("0x1004", (void *)0x1004, 4, WEIR_VALUE_UNSIGNED);
}

static void a_bit_field_is_watched_through_the_bytes_that_hold_it(void **state)
{
	struct weir_variable variable =
		check_variable("config.straddling", &config.raw + 1, 2, WEIR_VALUE_SIGNED);

	assert_int_equal(variable.bit_offset, 3);
	assert_int_equal(variable.bit_size, 9);
}

static void a_field_of_a_result_is_an_offset(void **state)
{
	struct weir_variable variable =
		check_variable("make_limit()->max", (void *)offsetof(struct limit, max),
			       sizeof(long), WEIR_VALUE_SIGNED);

	assert_int_equal(variable.base, WEIR_VARIABLE_RETURNED);
	check_variable("malloc()+24/4", (void *)24, 4, WEIR_VALUE_UNSIGNED);
}

static void bad_variables_are_explained(void **state)
{
	static const char *const cases[][2] = {
		{ "confg", "did you mean 'config'?" },
		{ "config.limts[0]", "'config' has no field 'limts'; did you mean 'limits'?" },
		{ "config.limits[3].max", "has 3 elements" },
		{ "config.limits[0]", "is 16 bytes" },
		{ "config.ratio.x", "'config.ratio' has no fields" },
		{ "config.chosen.max", "use '->'" },
		{ "config.limits[", "expected a number at column 15" },
		{ "config.ratio/3", "is 3 bytes" },
		{ "crooked.value", "not aligned" },
		{ "calls", "'make_limit::calls'" },
		{ "per_thread", "thread-local" },
		{ "only_on_the_stack", "local variable of 'inlining_caller'" },
		{ "make_limit", "that is a function" },
		{ "inlining_caller()->x", "does not return a pointer" },
		{ "libnowhere.so:x", "cannot find the library" },
		{ "", "expected a variable" },
	};
	struct weir_variable variable;

	for (size_t index = 0; index < WEIR_COUNT(cases); index++) {
		assert_error_says(weir_variable_find(program, cases[index][0], &variable),
				  cases[index][1]);
		weir_variable_release(&variable);
	}
}

static void every_way_out_of_a_function_is_found(void **state)
{
	enum {
		CONDITION_NOT_EQUAL = 5
	};
	const struct {
		const char *address;
		enum weir_site_kind kind;
	} expected[] = {
		{ many_exits, WEIR_SITE_ENTRY },   { exit_branch, WEIR_SITE_TAIL_BRANCH },
		{ exit_loop, WEIR_SITE_LOOP },	   { exit_pointer, WEIR_SITE_TAIL_JUMP },
		{ exit_return, WEIR_SITE_RETURN }, { nameless + 1, WEIR_SITE_RETURN },
	};
	WEIR_CLEANUP(weir_function_release) struct weir_function function = { 0 };

	assert_ok(weir_function_find(program, "many_exits", &function));
	const struct weir_site *sites = WEIR_BUFFER_ITEMS(&function.sites, struct weir_site);
	assert_int_equal(WEIR_BUFFER_COUNT(&function.sites, struct weir_site),
			 WEIR_COUNT(expected));
	for (size_t index = 0; index < WEIR_COUNT(expected); index++) {
		assert_int_equal(sites[index].address + bias_of(function.module),
				 (uintptr_t)expected[index].address);
		assert_int_equal(sites[index].kind, expected[index].kind);
	}
	assert_int_equal(sites[1].condition, CONDITION_NOT_EQUAL);
}

static void the_variant_of_an_ifunc_that_runs_is_among_the_entries(void **state)
{
	WEIR_CLEANUP(weir_function_release) struct weir_function function = { 0 };
	void *library = dlopen("libc.so.6", RTLD_NOW);
	int found = 0;

	assert_ok(weir_function_find(program, "libc:strlen", &function));
	weir_for_each_item(struct weir_site, site, &function.sites)
		found += site->address + bias_of(function.module) ==
			 (uintptr_t)dlsym(library, "strlen");
	assert_int_equal(found, 1);
	dlclose(library);
}

static void a_signature_has_the_arguments_in_integer_registers(void **state)
{
	WEIR_CLEANUP(weir_function_release) struct weir_function function = { 0 };
	WEIR_AUTO_BUFFER struct weir_buffer text = { 0 };

	assert_ok(weir_function_find(program, "make_limit", &function));
	weir_signature_append(&function.signature, &text);
	assert_string_equal(text.data, "p8 return\ni4 kind\np8 name\nu8 size\n");
}

static void bad_functions_are_explained(void **state)
{
	struct weir_function function;

	assert_error_says(weir_function_find(program, "make_limt", &function),
			  "did you mean 'make_limit'?");
	assert_error_says(weir_function_find(program, "always_inlined", &function),
			  "inlined into its callers, such as 'inlining_caller'");
	assert_error_says(weir_function_find(program, "other.c:make_limit", &function),
			  "no function 'make_limit' in other.c");
}

static void a_command_has_its_libraries_before_it_runs(void **state)
{
	WEIR_CLEANUP(weir_program_destroy_at) struct weir_program *shell = NULL;
	struct weir_module *own_library;
	struct weir_function function;

	assert_ok(weir_program_of_command(&(struct weir_launch){ "/bin/sh", environ }, &shell));
	assert_ok(weir_function_find(shell, "malloc", &function));
	assert_ok(weir_program_find_library(program, "libc.so.6", &own_library));
	assert_string_equal(weir_module_path(function.module), weir_module_path(own_library));
	weir_function_release(&function);
	assert_ok(weir_function_find(shell, "z:crc32", &function));
	weir_function_release(&function);
}

static void an_address_between_symbols_has_no_name(void **state)
{
	struct weir_module *module = weir_program_module(program, 0);
	uint64_t address = (uintptr_t)nameless - bias_of(module);

	assert_string_equal(weir_module_symbol_at(module, address - 1)->name, "many_exits");
	assert_null(weir_module_symbol_at(module, address));
}

static void cxx_names_may_leave_out_scopes_and_parameters(void **state)
{
	static const char *const right[] = { "put", "cache::put", "db::cache<int>::put",
					     "put(char const*,int)",
					     "put(char const*, int) const" };
	static const char *const wrong[] = { "ut", "cache", "db", "put(int)", "int", "db::put" };
	WEIR_AUTO_FREE char *name = weir_name_readable("_ZNK2db5cacheIiE3putEPKci.isra.0");

	assert_string_equal(name, "db::cache<int>::put(char const*, int) const");
	for (size_t index = 0; index < WEIR_COUNT(right); index++)
		assert_true(weir_name_matches(name, right[index]));
	for (size_t index = 0; index < WEIR_COUNT(wrong); index++)
		assert_false(weir_name_matches(name, wrong[index]));
	assert_false(weir_name_matches("put_all(int)", "put"));
	assert_true(weir_name_matches("(anonymous namespace)::put()", "put"));
}

static int open_program(void **state)
{
	assert_ok(weir_program_of_process(getpid(), &program));
	return 0;
}

static int close_program(void **state)
{
	weir_program_destroy(program);
	return 0;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(fields_and_indexes_lead_where_the_compiler_puts_them),
		cmocka_unit_test(a_bit_field_is_watched_through_the_bytes_that_hold_it),
		cmocka_unit_test(a_field_of_a_result_is_an_offset),
		cmocka_unit_test(bad_variables_are_explained),
		cmocka_unit_test(every_way_out_of_a_function_is_found),
		cmocka_unit_test(the_variant_of_an_ifunc_that_runs_is_among_the_entries),
		cmocka_unit_test(a_signature_has_the_arguments_in_integer_registers),
		cmocka_unit_test(bad_functions_are_explained),
		cmocka_unit_test(a_command_has_its_libraries_before_it_runs),
		cmocka_unit_test(an_address_between_symbols_has_no_name),
		cmocka_unit_test(cxx_names_may_leave_out_scopes_and_parameters),
	};

	return cmocka_run_group_tests(tests, open_program, close_program);
}
