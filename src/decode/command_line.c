#include "decode/command_line.h"

#include "decode/call.h"
#include "record/builder.h"

enum {
	/* Words may share their memory, so a hostile record could make a line of any size. */
	LONGEST_LINE = 4 << 20
};

static const char ellipsis[] = "...";

bool weir_call_is_exec(const struct weir_call_id *call)
{
	enum weir_syscall known = weir_syscall_identify(call->abi, call->number);

	return known == WEIR_SYS_execve || known == WEIR_SYS_execveat;
}

static void add_word(struct weir_decoder *decoder, uint64_t address, struct weir_buffer *built)
{
	WEIR_AUTO_BUFFER struct weir_buffer word = { 0 };
	struct weir_reader found = weir_peek_some(decoder, address, LONGEST_LINE);
	size_t length = found.left ? strnlen((const char *)found.next, found.left) : 0;

	weir_buffer_append(&word, found.next, length);
	if (length == found.left)
		weir_buffer_append_text(&word, ellipsis);
	weir_builder_add(built, WEIR_PIECE_TEXT, WEIR_TEXT_ARGUMENT, word.data, word.size);
	built->failed |= word.failed;
}

void weir_command_line_add(const struct weir_enter *enter, struct weir_buffer *built)
{
	const struct weir_record *record = weir_builder_record(built);
	struct weir_decoder decoder = weir_decoder_over(enter);

	if (!record || !weir_call_is_exec(&enter->call) ||
	    weir_record_find(record, WEIR_PIECE_TEXT, WEIR_TEXT_ARGUMENT))
		return;
	bool has_dirfd =
		weir_syscall_identify(enter->call.abi, enter->call.number) == WEIR_SYS_execveat;
	uint64_t first = enter->args[1 + has_dirfd], next = first;

	for (; built->size < LONGEST_LINE && !built->failed; next += decoder.word) {
		uint64_t word = 0;

		if (!weir_peek_into(&decoder, next, &word, decoder.word))
			break;
		if (!word)
			return;
		add_word(&decoder, word, built);
	}
	if (next != first)
		weir_builder_add_text(built, WEIR_TEXT_ARGUMENT, ellipsis);
}
