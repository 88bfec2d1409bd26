#include "decode/call.h"

#include "record/subcall.h"
#include "syscall/common/types.h"
#include "syscall/print/emit.h"

void weir_call_begin(struct weir_call *call, const struct weir_detail *detail,
		     struct weir_emitter *emitter, const struct weir_enter *enter)
{
	struct weir_decoder *decoder = &call->decoder;
	enum weir_abi abi = enter->call.abi < WEIR_ABI_COUNT ? enter->call.abi : WEIR_ABI_X86_64;
	int number = enter->call.number;

	/* Member by member, which is several times faster than clearing the whole struct. */
	decoder->emitter = emitter;
	decoder->detail = detail;
	decoder->enter = enter;
	decoder->exit = NULL;
	decoder->args = enter->args;
	decoder->result = 0;
	decoder->abi = abi;
	decoder->word = weir_abi_word(abi);
	decoder->failed = decoder->before = decoder->continues = decoder->all_inputs = false;
	decoder->overwritten = decoder->unanswered = false;
	decoder->abbreviated = weir_call_set_has(&detail->abbreviated, abi, number);
	decoder->verbose = weir_call_set_has(&detail->verbose, abi, number);
	decoder->previous_call = NULL;
	decoder->depth = 0;
	decoder->entered = (struct weir_pieces){ &enter->header };
	decoder->searched = decoder->fetch_count = 0;
	decoder->fetcher = NULL;
	call->entry = weir_syscall_entry(abi, number);
	call->row = weir_call_set_has(&detail->raw, abi, number) ? NULL : call->entry->row;
	decoder->result_type = call->row ? call->row->result : NULL;
}

static void show_raw(struct weir_call *call)
{
	static const char *const names[] = { "arg0", "arg1", "arg2", "arg3", "arg4", "arg5" };
	struct weir_decoder *decoder = &call->decoder;
	int number = decoder->enter->call.number;
	size_t count = weir_row_registers(call->entry->row, decoder->abi);

	for (size_t i = 0; i < count; i++)
		weir_emit_hex(decoder, names[i], decoder->args[i]);
	if (weir_call_set_has(&decoder->detail->raw, decoder->abi, number))
		decoder->result_type = &weir_type_hex_long;
}

static inline void show_phase(struct weir_call *call)
{
	if (call->entry->simple.count && !call->decoder.all_inputs)
		weir_decode_simple_arguments(&call->decoder, call->row->arguments,
					     call->entry->simple);
	else if (call->row->printer)
		call->row->printer(&call->decoder, NULL);
	else
		weir_decode_arguments(&call->decoder, call->row->arguments);
}

static inline void note_exit(struct weir_decoder *decoder, const struct weir_exit *exit)
{
	decoder->exit = exit;
	decoder->exited = (struct weir_pieces){ &exit->header };
	decoder->result = exit->result;
	decoder->failed = weir_exit_errno(exit);
}

/* Passes on the dumps, and drops everything else. */
struct dump_emitter {
	struct weir_emitter emitter;
	struct weir_emitter *target;
};

static void pass_dump(struct weir_emitter *emitter, const struct weir_dump *dump)
{
	struct weir_emitter *target =
		WEIR_CONTAINER_OF(emitter, struct dump_emitter, emitter)->target;

	target->ops->dump(target, dump);
}

static void pass_dump_vector(struct weir_emitter *emitter, size_t index, size_t iovecs)
{
	struct weir_emitter *target =
		WEIR_CONTAINER_OF(emitter, struct dump_emitter, emitter)->target;

	if (target->ops->dump_vector)
		target->ops->dump_vector(target, index, iovecs);
}

/* Only its row knows the data of a call that is shown raw, so it is decoded again for the dumps. */
__attribute__((noinline)) static void dump_raw(const struct weir_call *raw)
{
	const struct weir_decoder *shown = &raw->decoder;

	if (!raw->entry->row || !shown->emitter->ops->dump || !weir_detail_has_dumps(shown->detail))
		return;
	struct weir_emitter_ops ops = weir_silent_emitter;
	struct dump_emitter dumps = { *shown->emitter, shown->emitter };
	struct weir_call call;

	dumps.emitter.ops = &ops;
	weir_call_begin(&call, shown->detail, &dumps.emitter, shown->enter);
	call.row = raw->entry->row;
	/* At the exit, the dumps of the enter have been made. */
	if (shown->exit) {
		show_phase(&call);
		note_exit(&call.decoder, shown->exit);
	}
	ops.dump = pass_dump;
	ops.dump_vector = pass_dump_vector;
	call.decoder.fetcher = shown->fetcher;
	if (!shown->exit || call.decoder.continues)
		show_phase(&call);
}

void weir_call_enter(struct weir_call *call)
{
	if (call->row) {
		show_phase(call);
	} else {
		show_raw(call);
		dump_raw(call);
	}
}

void weir_call_exit(struct weir_call *call, const struct weir_exit *exit)
{
	struct weir_decoder *decoder = &call->decoder;

	note_exit(decoder, exit);
	if (decoder->continues)
		show_phase(call);
	else if (!call->row)
		dump_raw(call);
	decoder->before = false;
}

/* Only an injected result can be too large for its type. */
static bool is_oversized(const struct weir_decoder *decoder, const struct weir_type *type,
			 uint64_t number)
{
	uint64_t narrow = weir_type_narrow(type, decoder->abi, number);

	if (type->kind == WEIR_KIND_FD)
		return number > INT32_MAX;
	return type->kind <= WEIR_KIND_OCTAL && narrow != number &&
	       narrow != (uint64_t)decoder->result;
}

static enum weir_format oversized_format(const struct weir_type *type)
{
	switch (type->kind) {
	case WEIR_KIND_FD:
		return WEIR_FORMAT_SIGNED;
	case WEIR_KIND_HEX:
		return WEIR_FORMAT_HEX;
	case WEIR_KIND_OCTAL:
		return WEIR_FORMAT_OCTAL;
	default:
		return WEIR_FORMAT_UNSIGNED;
	}
}

void weir_call_result(struct weir_call *call, const char *name)
{
	struct weir_decoder *decoder = &call->decoder;
	const struct weir_type *type = decoder->result_type;
	uint64_t number = weir_type_narrow(&weir_type_ulong, decoder->abi, decoder->result);

	if (type == &weir_type_unknown && !decoder->emitter->structured) {
		weir_emit_word(decoder, name, "?");
		return;
	}
	if (!type)
		weir_emit_unsigned(decoder, name, number);
	else if (is_oversized(decoder, type, number))
		weir_emit_number(decoder, name, number, oversized_format(type));
	else if (type->kind == WEIR_KIND_ADDRESS || type->kind == WEIR_KIND_FLAGS)
		weir_emit_hex(decoder, name, number);
	else if (type->kind == WEIR_KIND_ENUM)
		weir_emit_number(decoder, name, number,
				 type->constants->decimal ? WEIR_FORMAT_UNSIGNED : WEIR_FORMAT_HEX);
	else
		weir_decode_plain(decoder, &(struct weir_value){ name, type, number, .out = true });
}

void weir_call_note(struct weir_call *call)
{
	struct weir_decoder *decoder = &call->decoder;
	const struct weir_type *type = decoder->result_type;

	if (!type)
		return;
	if (type->printer) {
		weir_decode_number(decoder, "note", type, decoder->result);
	} else if (type->kind == WEIR_KIND_FLAGS && (decoder->result || type->constants->low)) {
		weir_emit_open(decoder, "note", &weir_group_flags_note);
		weir_emit_noted_flags(decoder, "flags", type->constants, decoder->result);
		weir_emit_close(decoder);
	} else if (type->kind == WEIR_KIND_ENUM &&
		   weir_constant_find(type->constants, decoder->result)) {
		weir_emit_open(decoder, "note", &weir_group_note);
		weir_emit_word(decoder, "name",
			       weir_constant_name(type->constants, decoder->result));
		weir_emit_close(decoder);
	}
}

void weir_call_decode(struct weir_call *call, const struct weir_exit *exit)
{
	/* At an exit, the collector must not take today's memory for that of the enter. */
	struct weir_fetcher *fetcher = call->decoder.fetcher;

	call->decoder.fetcher = exit ? NULL : fetcher;
	weir_call_enter(call);
	call->decoder.fetcher = fetcher;
	if (!exit)
		return;
	weir_call_exit(call, exit);
	if (!call->decoder.failed) {
		weir_call_result(call, "ret");
		weir_call_note(call);
	}
}

void weir_call_inputs(const struct weir_detail *detail, struct weir_emitter *emitter,
		      const struct weir_enter *enter)
{
	struct weir_call call;

	weir_call_begin(&call, detail, emitter, enter);
	call.decoder.all_inputs = true;
	weir_call_enter(&call);
}

const char *weir_call_name(const struct weir_call_id *id, char room[WEIR_CALL_NAME_SIZE])
{
	const char *name = weir_syscall_name(id->abi, id->number);

	if (name)
		return name;
	snprintf(room, WEIR_CALL_NAME_SIZE, "syscall_%#llx",
		 id->abi == WEIR_ABI_I386 ? (uint32_t)weir_call_origin(id)
					  : (unsigned long long)id->number);
	return room;
}

void weir_decode_signal(const struct weir_detail *detail, struct weir_emitter *emitter,
			const char *name, const struct weir_signal *signal)
{
	struct weir_decoder decoder = {
		.emitter = emitter,
		.detail = detail,
		.abi = WEIR_ABI_X86_64,
		.word = sizeof(uint64_t),
		.verbose = true,
		.entered = { &signal->header },
	};

	weir_decode_bytes(&decoder, name, &weir_type_siginfo, signal->info, sizeof(signal->info));
}
