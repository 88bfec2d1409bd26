#include "symbol/code/code.h"

#include <dwarf.h>

#include "symbol/cfi.h"
#include "symbol/module_private.h"
#include "symbol/symbols.h"

struct weir_error *weir_code_open(struct weir_code *code, struct weir_module *module)
{
	code->module = module;
	if (module->header.e_machine != EM_386 && module->header.e_machine != EM_X86_64)
		return weir_error_create("%s is not x86 code", module->path);
	return weir_x86_open(&code->decoder, module->header.e_machine == EM_386 ? sizeof(uint32_t)
										: sizeof(uint64_t));
}

void weir_code_close(struct weir_code *code)
{
	weir_x86_close(&code->decoder);
}

/* Returns how many bytes the file has from there on, up to `size`. */
static size_t read_bytes(const struct weir_code *code, uint64_t address, void *bytes, size_t size)
{
	uint64_t offset;

	if (!weir_module_offset_of(code->module, address, &offset))
		return 0;
	ssize_t count = pread(code->module->fd, bytes, size, offset);

	return WEIR_MAX(count, 0);
}

static const uint8_t *code_at(struct weir_code *code, uint64_t address, size_t *size)
{
	*size = 0;
	if (!weir_module_is_code(code->module, address))
		return code->bytes;
	if (!weir_range_covers(&code->window, address) ||
	    !weir_range_covers(&code->window, address + WEIR_X86_LONGEST))
		code->window = (struct weir_range){ address, read_bytes(code, address, code->bytes,
									sizeof(code->bytes)) };
	*size = code->window.start + code->window.size - address;
	return code->bytes + (address - code->window.start);
}

bool weir_code_decode(struct weir_code *code, uint64_t address,
		      struct weir_x86_instruction *instruction)
{
	size_t size;
	const uint8_t *bytes = code_at(code, address, &size);

	return weir_x86_decode(&code->decoder, bytes, size, address, instruction);
}

bool weir_code_read(const struct weir_code *code, uint64_t address, size_t size, uint64_t *value)
{
	*value = 0;
	return read_bytes(code, address, value, size) == size;
}

bool weir_code_function_at(struct weir_code *code, uint64_t address, struct weir_range *function)
{
	const struct weir_symbol *symbol = weir_module_symbol_at(code->module, address);

	if (!symbol || !weir_symbol_is_code(symbol))
		return weir_cfi_function_at(code->module, address, function);
	*function = symbol->range;
	return true;
}

struct weir_range weir_code_function_from(struct weir_code *code, uint64_t start)
{
	struct weir_range function;

	if (weir_code_function_at(code, start, &function))
		return (struct weir_range){ start, function.start + function.size - start };

	weir_for_each_symbol(symbol, code->module) {
		if (symbol->range.start > start)
			return (struct weir_range){ start, symbol->range.start - start };
	}
	return (struct weir_range){ start, sizeof(code->bytes) };
}

enum weir_frame_state weir_code_frame_at(struct weir_code *code, uint64_t address, uint64_t *end)
{
	WEIR_AUTO_FREE Dwarf_Frame *frame = weir_cfi_frame_at(code->module, address);
	size_t word = code->decoder.word, count;
	Dwarf_Op *rule;

	if (!frame)
		return WEIR_FRAME_UNDESCRIBED;
	dwarf_frame_info(frame, NULL, end, NULL);
	bool is_gone = !dwarf_frame_cfa(frame, &rule, &count) && count == 1 &&
		       rule->atom == DW_OP_bregx && rule->number2 == word &&
		       weir_x86_register_of_dwarf(rule->number, word) == WEIR_X86_SP;

	return is_gone ? WEIR_FRAME_GONE : WEIR_FRAME_IN_PLACE;
}

/*
 * Finds the instruction that has its opcode at `address`, where prefixes may come before. Outside
 * of any known function, the bytes are taken at their word.
 */
static bool find_instruction(struct weir_code *code, uint64_t address, uint64_t target,
			     struct weir_x86_instruction *instruction)
{
	struct weir_range function = { address };

	weir_code_function_at(code, address, &function);
	for (uint64_t at = function.start; at <= address; at += instruction->length) {
		if (!weir_code_decode(code, at, instruction))
			return weir_code_decode(code, address, instruction);
	}
	return instruction->operation >= WEIR_X86_CALL && weir_x86_is_direct(instruction) &&
	       instruction->operands[0].value == target;
}

void weir_code_find_jumps(struct weir_code *code, struct weir_range from, struct weir_range to,
			  struct weir_buffer *jumps)
{
	struct weir_x86_instruction jump;
	uint64_t target;

	for (uint64_t address = from.start; weir_range_covers(&from, address);) {
		size_t size;
		const uint8_t *bytes = code_at(code, address, &size);
		size_t count = size > WEIR_X86_LONGEST ? size - WEIR_X86_LONGEST : 1, at = 0;

		while (at < count &&
		       !(weir_x86_peek_target(bytes + at, size - at, address + at, &target) &&
			 weir_range_covers(&to, target)))
			at++;
		address += at;
		if (at < count && find_instruction(code, address++, target, &jump))
			weir_buffer_append(jumps, &jump, sizeof(jump));
	}
}
