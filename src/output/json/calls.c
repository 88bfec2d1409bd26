/* The lines "syscall" and "syscall_enter". */
#include "decode/call.h"
#include "output/json/writer.h"
#include "record/subcall.h"
#include "syscall/common/generated/common.h"
#include "syscall/print/emit.h"

static void add_identity(struct weir_json *writer, const struct weir_enter *enter)
{
	const struct weir_json_out *out = &writer->emitter.to;
	const struct weir_position *position = WEIR_PIECE_AS(
		struct weir_position, weir_record_find(&enter->header, WEIR_PIECE_POSITION, 0));
	char room[WEIR_CALL_NAME_SIZE];

	weir_json_key(out, "name");
	weir_json_put_word(out, weir_call_name(&enter->call, room));
	if (enter->call.abi == WEIR_ABI_I386)
		weir_json_add_text(out, "abi", "i386");
	if (writer->display->numbers)
		weir_json_add_integer(out, "number", weir_call_origin(&enter->call));
	if (writer->display->positions && position)
		weir_json_add_address(out, "ip", position->ip);
}

static void add_remarks(const struct weir_json_out *out, unsigned int flags)
{
	static const struct {
		enum weir_call_flags flag;
		const char *key;
	} remarks[] = {
		{ WEIR_CALL_TRUNCATED, "truncated" }, { WEIR_CALL_IN_PROGRESS, "in_progress" },
		{ WEIR_CALL_INJECTED, "injected" },   { WEIR_CALL_DELAYED, "delayed" },
		{ WEIR_CALL_POKED, "poked" },
	};

	for (size_t i = 0; flags && i < WEIR_COUNT(remarks); i++) {
		if (flags & remarks[i].flag)
			weir_json_add_boolean(out, remarks[i].key, true);
	}
}

static void add_result(struct weir_json *writer, struct weir_call *call)
{
	struct weir_decoder *decoder = &call->decoder;
	const struct weir_type *type = decoder->result_type;
	const struct weir_json_out *out = &writer->emitter.to;
	uint64_t result = decoder->abi == WEIR_ABI_I386 ? (uint32_t)decoder->result
							: (uint64_t)decoder->result;

	if (decoder->failed) {
		int number = weir_result_errno(decoder->result);

		weir_json_add_integer(out, "ret", -1);
		weir_emit_named(decoder, "errno", number, WEIR_FORMAT_UNSIGNED,
				weir_constant_name(&weir_errnos, number));
		return;
	}
	if (type && (type->kind == WEIR_KIND_FD || type->kind == WEIR_KIND_SIGNED))
		weir_call_result(call, "ret");
	else
		weir_emit_unsigned(decoder, "ret", result);
	if (type && type->kind == WEIR_KIND_ADDRESS)
		weir_json_add_address(out, "ret_address", result);
	weir_call_note(call);
	weir_json_emitter_unwind(&writer->emitter);
}

/* For an EXIT, or for an ENTER whose call is announced before it ends. */
static void write_call(struct weir_json *writer, const struct weir_item *item)
{
	const struct weir_thread *thread = item->thread;
	const struct weir_enter *enter = weir_thread_call(thread);
	const struct weir_exit *exit = item->type == WEIR_RECORD_EXIT ? (void *)item->record : NULL;
	const struct weir_json_out *out = weir_json_begin_item(
		writer, exit ? "syscall" : "syscall_enter", enter->header.time, thread);
	struct weir_call call;

	if (exit)
		weir_json_add_integer(out, "duration", exit->header.time - enter->header.time);
	add_identity(writer, enter);
	writer->emitter.emitter.run = writer->consumer.model->run;
	weir_call_begin(&call, writer->display->detail, &writer->emitter.emitter, enter);
	call.decoder.previous_call = thread->previous_call;
	weir_emit_open(&call.decoder, "args", &weir_group_struct);
	weir_call_enter(&call);
	if (exit)
		weir_call_exit(&call, exit);
	weir_json_emitter_unwind(&writer->emitter);
	if (exit)
		add_result(writer, &call);
	add_remarks(out, enter->call.flags | (exit ? exit->call.flags : 0));
	weir_json_add_stack(writer, weir_record_stack(&enter->header));
	weir_json_end_item(writer, item);
}

static bool *unwritten_of(const struct weir_json *writer, struct weir_thread *thread)
{
	return &((struct weir_json_thread *)weir_thread_slot(thread, writer->consumer.slot))
			->unwritten;
}

void weir_json_announce(struct weir_json *writer, struct weir_thread *thread)
{
	bool *unwritten = unwritten_of(writer, thread);

	if (*unwritten)
		write_call(writer,
			   &(struct weir_item){ WEIR_RECORD_ENTER, false,
						&weir_thread_call(thread)->header, thread });
	*unwritten = false;
}

void weir_json_enter(struct weir_json *writer, const struct weir_item *item)
{
	*unwritten_of(writer, item->thread) = true;
	if (weir_call_never_returns(item->thread->entry))
		weir_json_announce(writer, item->thread);
}

void weir_json_exit(struct weir_json *writer, const struct weir_item *item)
{
	*unwritten_of(writer, item->thread) = false;
	write_call(writer, item);
}
