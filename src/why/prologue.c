#include "why/prologue.h"

#include "symbol/cfi.h"
#include "symbol/code/x86.h"
#include "symbol/symbols.h"
#include "why/threads.h"

/* Among a module's notes, this sets a struct frame apart from what enrich keeps of an address. */
#define NOTE_KEY (UINT64_C(1) << 62)

enum {
	LONGEST_PROLOGUE = 256
};

struct frame {
	bool is_read;
	bool is_known;
	uint64_t size;
};

static bool is_register(const struct weir_x86_operand *operand, enum weir_x86_register name)
{
	return operand->kind == WEIR_X86_REGISTER && operand->base == name;
}

static void read_prologue(struct weir_x86_decoder *decoder, const uint8_t *code, size_t size,
			  struct frame *frame)
{
	struct weir_x86_instruction next;
	bool has_locals = false;

	for (size_t at = 0; at < size && weir_x86_decode(decoder, code + at, size - at, at, &next);
	     at += next.length) {
		const struct weir_x86_operand *to = &next.operands[0], *from = &next.operands[1];

		if (!frame->is_known) {
			frame->is_known = next.operation == WEIR_X86_MOVE &&
					  is_register(to, WEIR_X86_BP) &&
					  is_register(from, WEIR_X86_SP);
		} else if (next.operation >= WEIR_X86_CALL ||
			   (next.operation == WEIR_X86_PUSH && has_locals)) {
			return;
		} else if (next.operation == WEIR_X86_PUSH) {
			frame->size += decoder->word;
		} else if (is_register(to, WEIR_X86_SP)) {
			has_locals = true;
			/* Anything else aligns the stack, or makes room for an array of any size.
			 */
			frame->is_known = from->kind == WEIR_X86_CONSTANT &&
					  (next.operation == WEIR_X86_SUBTRACT ||
					   next.operation == WEIR_X86_ADD);
			if (!frame->is_known)
				return;
			frame->size += next.operation == WEIR_X86_ADD ? -from->value : from->value;
		}
	}
}

/* The module's file may be closed, so the code comes from the process. */
static void measure(const struct weir_why_thread *thread, struct weir_module *module,
		    uint64_t address, uint64_t ip, struct frame *frame)
{
	const struct weir_symbol *symbol = weir_module_symbol_at(module, address);
	struct weir_range function = symbol ? symbol->range : (struct weir_range){};
	WEIR_CLEANUP(weir_x86_close) struct weir_x86_decoder decoder = {};
	uint8_t code[LONGEST_PROLOGUE];

	if (!symbol && !weir_cfi_function_at(module, address, &function))
		return;
	uint64_t offset = address - function.start;
	size_t size = WEIR_MIN(offset + 1, sizeof(code));
	struct weir_error *error = weir_x86_open(&decoder, weir_module_pointer_size(module));

	if (!error && weir_why_read(thread, ip - offset, code, size))
		read_prologue(&decoder, code, size, frame);
	weir_error_destroy(error);
}

bool weir_why_frame_size(const struct weir_why_thread *thread, struct weir_module *module,
			 uint64_t address, uint64_t ip, uint64_t *size)
{
	struct frame *frame =
		weir_map_obtain(weir_module_notes(module), NOTE_KEY | address, sizeof(*frame));

	if (!frame)
		return false;
	if (!frame->is_read)
		measure(thread, module, address, ip, frame);
	frame->is_read = true;
	*size = frame->size;
	return frame->is_known;
}
