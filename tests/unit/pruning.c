/* What is taken out of a BPF program, and what must stay. */
#include "unit.h"

#include "capture/loading/pruning.h"

enum {
	CONSTANTS_FD = 7,
	OFF = 0, /* this and the next are places in the constants */
	ON = 8,
	HIGH = 16,
};

static const uint64_t constants[] = { 0, 1, UINT64_C(1) << 32 };

#define ADDRESS(reg, fd, offset)                                         \
	{ BPF_LD | BPF_IMM | BPF_DW, reg, BPF_PSEUDO_MAP_VALUE, 0, fd }, \
	{                                                                \
		.imm = (offset)                                          \
	}
#define READ(to, from)                               \
	{                                            \
		BPF_LDX | BPF_MEM | BPF_DW, to, from \
	}
#define SETTING(reg, offset) ADDRESS(reg, CONSTANTS_FD, offset), READ(reg, reg)
#define SET(reg, value)                                          \
	{                                                        \
		BPF_ALU64 | BPF_MOV | BPF_K, reg, .imm = (value) \
	}
#define ADD(reg, value)                                          \
	{                                                        \
		BPF_ALU64 | BPF_ADD | BPF_K, reg, .imm = (value) \
	}
#define IF_ZERO(reg, skip)                                    \
	{                                                     \
		BPF_JMP | BPF_JEQ | BPF_K, reg, .off = (skip) \
	}
#define IF_LOW_HALF_ZERO(reg, skip)                             \
	{                                                       \
		BPF_JMP32 | BPF_JEQ | BPF_K, reg, .off = (skip) \
	}
#define JUMP(skip)                              \
	{                                       \
		BPF_JMP | BPF_JA, .off = (skip) \
	}
#define CALL(skip)                                                    \
	{                                                             \
		BPF_JMP | BPF_CALL, 0, BPF_PSEUDO_CALL, .imm = (skip) \
	}
#define CALLBACK(reg, skip)                                           \
	{ BPF_LD | BPF_IMM | BPF_DW, reg, BPF_PSEUDO_FUNC, 0, skip }, \
	{                                                             \
	}
#define HELPER                                                   \
	{                                                        \
		BPF_JMP | BPF_CALL, .imm = BPF_FUNC_ktime_get_ns \
	}
#define SWAP(address, reg)                                               \
	{                                                                \
		BPF_STX | BPF_ATOMIC | BPF_DW, address, reg, 0, BPF_XCHG \
	}
#define ALU(operation, to, from)                          \
	{                                                 \
		BPF_ALU64 | (operation) | BPF_X, to, from \
	}
#define STORE(address, reg)                              \
	{                                                \
		BPF_STX | BPF_MEM | BPF_DW, address, reg \
	}
#define COMPARE_AND_SWAP(address, reg)                                      \
	{                                                                   \
		BPF_STX | BPF_ATOMIC | BPF_DW, address, reg, 0, BPF_CMPXCHG \
	}
#define EXIT                       \
	{                          \
		BPF_JMP | BPF_EXIT \
	}

static void prune(struct weir_bpf_code *code, const struct bpf_insn *given, size_t given_size,
		  const struct bpf_insn *left, size_t left_size)
{
	weir_buffer_append(&code->instructions, given, given_size);
	assert_true(weir_bpf_prune(
		code, &(struct weir_bpf_constants){ CONSTANTS_FD, constants, sizeof(constants) }));
	assert_int_equal(code->instructions.size, left_size);
	assert_memory_equal(code->instructions.data, left, left_size);
	weir_buffer_release(&code->instructions);
}

#define PRUNE(code, given, left) prune(code, given, sizeof(given), left, sizeof(left))

static void a_function_that_only_dead_code_calls_goes_with_its_notes(void **state)
{
	const struct bpf_insn given[] = {
		SETTING(1, OFF), IF_ZERO(1, 1), CALL(4),   CALLBACK(2, 5), CALL(3), EXIT,
		SET(0, 1),	 EXIT,		SET(0, 2), EXIT,
	};
	const struct bpf_insn left[] = {
		SET(1, 0), CALLBACK(2, 3), CALL(1), EXIT, SET(0, 2), EXIT
	};
	const struct bpf_func_info functions[] = { { 0, 10 }, { 9, 11 }, { 11, 12 } };
	const struct bpf_func_info functions_left[] = { { 0, 10 }, { 5, 12 } };
	struct weir_bpf_code code = {};

	weir_buffer_append(&code.functions, functions, sizeof(functions));
	PRUNE(&code, given, left);
	assert_int_equal(code.functions.size, sizeof(functions_left));
	assert_memory_equal(code.functions.data, functions_left, sizeof(functions_left));
	weir_buffer_release(&code.functions);
}

static void a_jump_that_is_certain_loses_its_condition(void **state)
{
	const struct bpf_insn given[] = { IF_ZERO(1, 5), SETTING(2, OFF), IF_ZERO(2, 2),
					  EXIT,		 SET(0, 1),	  EXIT };
	const struct bpf_insn left[] = { IF_ZERO(1, 1), JUMP(1), SET(0, 1), EXIT };

	PRUNE(&(struct weir_bpf_code){}, given, left);
}

static void a_jump_of_32_bits_sees_only_those(void **state)
{
	const struct bpf_insn given[] = { SETTING(1, HIGH), IF_ZERO(1, 2), IF_LOW_HALF_ZERO(1, 1),
					  SET(0, 1), EXIT };
	const struct bpf_insn left[] = { EXIT };

	PRUNE(&(struct weir_bpf_code){}, given, left);
}

static void what_is_not_certain_stays(void **state)
{
	const struct bpf_insn joined[] = { SET(2, 0),	  IF_ZERO(1, 1), SET(2, 1),
					   IF_ZERO(2, 1), SET(0, 1),	 EXIT };
	const struct bpf_insn looped[] = { SET(2, 1), IF_ZERO(2, 2), ADD(2, 1), JUMP(-3), EXIT };
	const struct bpf_insn called[] = { SET(0, 0),	  STORE(1, 0), HELPER,
					   IF_ZERO(0, 1), SET(0, 1),   EXIT };
	const struct bpf_insn swapped[] = { SET(2, 0), SWAP(1, 2), IF_ZERO(2, 1), SET(0, 1), EXIT };
	const struct bpf_insn variable[] = { ADDRESS(1, CONSTANTS_FD + 1, OFF), READ(1, 1),
					     IF_ZERO(1, 1), SET(0, 1), EXIT };
	const struct bpf_insn outside[] = { SETTING(1, sizeof(constants) - 1), IF_ZERO(1, 1),
					    SET(0, 1), EXIT };

	PRUNE(&(struct weir_bpf_code){}, joined, joined);
	PRUNE(&(struct weir_bpf_code){}, looped, looped);
	PRUNE(&(struct weir_bpf_code){}, called, called);
	PRUNE(&(struct weir_bpf_code){}, swapped, swapped);
	PRUNE(&(struct weir_bpf_code){}, variable, variable);
	PRUNE(&(struct weir_bpf_code){}, outside, outside);
}

static void the_address_of_the_settings_outlasts_a_call(void **state)
{
	const struct bpf_insn given[] = { ADDRESS(6, CONSTANTS_FD, OFF),
					  HELPER,
					  ADD(6, ON),
					  READ(1, 6),
					  IF_ZERO(1, 1),
					  SET(0, 1),
					  EXIT };
	const struct bpf_insn left[] = { HELPER, SET(0, 1), EXIT };

	PRUNE(&(struct weir_bpf_code){}, given, left);
}

static void a_setting_becomes_an_operand_where_that_means_the_same(void **state)
{
	const struct bpf_insn given[] = { ADDRESS(3, CONSTANTS_FD, ON), READ(2, 3),
					  ALU(BPF_ADD, 0, 2), EXIT };
	const struct bpf_insn left[] = { ADD(0, 1), EXIT };
	const struct bpf_insn large[] = { SETTING(2, HIGH), ALU(BPF_ADD, 0, 2), EXIT };
	const struct bpf_insn by_zero[] = { SET(2, 0), ALU(BPF_DIV, 0, 2), EXIT };

	PRUNE(&(struct weir_bpf_code){}, given, left);
	PRUNE(&(struct weir_bpf_code){}, large, large);
	PRUNE(&(struct weir_bpf_code){}, by_zero, by_zero);
}

static void a_value_goes_only_if_nothing_reads_it(void **state)
{
	const struct bpf_insn given[] = { READ(6, 1), ADD(6, 1), SET(0, 1), SET(0, 2), EXIT };
	const struct bpf_insn left[] = { SET(0, 2), EXIT };
	const struct bpf_insn stored[] = { READ(2, 1), SET(3, 1), STORE(2, 3), EXIT };
	const struct bpf_insn passed[] = { SET(5, 1), READ(6, 1), HELPER, STORE(6, 0), EXIT };
	const struct bpf_insn compared[] = { SET(0, 1), COMPARE_AND_SWAP(1, 2), SET(0, 2), EXIT };
	const struct bpf_insn next_trip[] = { IF_ZERO(2, 2), READ(2, 1), JUMP(-3), EXIT };

	PRUNE(&(struct weir_bpf_code){}, given, left);
	PRUNE(&(struct weir_bpf_code){}, stored, stored);
	PRUNE(&(struct weir_bpf_code){}, passed, passed);
	PRUNE(&(struct weir_bpf_code){}, compared, compared);
	PRUNE(&(struct weir_bpf_code){}, next_trip, next_trip);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_function_that_only_dead_code_calls_goes_with_its_notes),
		cmocka_unit_test(a_jump_that_is_certain_loses_its_condition),
		cmocka_unit_test(a_jump_of_32_bits_sees_only_those),
		cmocka_unit_test(what_is_not_certain_stays),
		cmocka_unit_test(the_address_of_the_settings_outlasts_a_call),
		cmocka_unit_test(a_setting_becomes_an_operand_where_that_means_the_same),
		cmocka_unit_test(a_value_goes_only_if_nothing_reads_it),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
