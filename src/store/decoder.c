#include "store/decoder.h"

#include "base/varint.h"
#include "record/event.h"
#include "record/switch.h"

enum {
	LARGEST_BODY = UINT8_MAX * sizeof(__u64),
};

static const uint16_t body_sizes[UINT8_MAX + 1] = {
	[WEIR_RECORD_RUN] = sizeof(struct weir_run),
	[WEIR_RECORD_EVENT] = sizeof(struct weir_event_info),
	[WEIR_RECORD_LEDGER] = sizeof(struct weir_ledger),
	[WEIR_RECORD_TICK] = sizeof(struct weir_tick),
	[WEIR_RECORD_LOST] = sizeof(struct weir_lost),
	[WEIR_RECORD_PARK] = sizeof(struct weir_park),
	[WEIR_RECORD_NOTICE] = sizeof(struct weir_record),
	[WEIR_RECORD_ENTER] = sizeof(struct weir_enter),
	[WEIR_RECORD_EXIT] = sizeof(struct weir_exit),
	[WEIR_RECORD_SIGNAL] = sizeof(struct weir_signal),
	[WEIR_RECORD_STOP] = sizeof(struct weir_stop),
	[WEIR_RECORD_THREAD] = sizeof(struct weir_thread_start),
	[WEIR_RECORD_EXEC] = sizeof(struct weir_exec),
	[WEIR_RECORD_THREAD_END] = sizeof(struct weir_thread_end),
	[WEIR_RECORD_DETACH] = sizeof(struct weir_record),
	[WEIR_RECORD_HIT] = sizeof(struct weir_hit),
	[WEIR_RECORD_GATE] = sizeof(struct weir_gate_edge),
	[WEIR_RECORD_MAPPING] = sizeof(struct weir_mapping),
	[WEIR_RECORD_FRAME] = sizeof(struct weir_frame),
	[WEIR_RECORD_NAME] = sizeof(struct weir_record),
	[WEIR_RECORD_SWITCH_OUT] = sizeof(struct weir_switch_out),
	[WEIR_RECORD_SWITCH_IN] = sizeof(struct weir_switch_in),
};

bool weir_record_is_known(const struct weir_record *record)
{
	if (weir_record_is_call(record))
		return weir_record_is_known_call(record);
	return body_sizes[record->type] != 0;
}

void weir_chunk_decoder_start(struct weir_chunk_decoder *decoder, const void *content, size_t size)
{
	struct weir_reader rest = weir_reader_over(content, size);
	struct weir_content_header header;

	weir_reader_copy(&rest, &header, sizeof(header));
	const void *times = weir_reader_take(&rest, header.times_size);
	const void *fields = weir_reader_take(&rest, header.fields_size);

	decoder->sections[WEIR_SECTION_TIMES] = weir_reader_over(times, header.times_size);
	decoder->sections[WEIR_SECTION_FIELDS] = weir_reader_over(fields, header.fields_size);
	decoder->sections[WEIR_SECTION_BYTES] = rest;
	decoder->failed = rest.failed;
	decoder->count = 0;
	memset(&decoder->history, 0, sizeof(decoder->history));
}

static inline uint8_t take_byte(struct weir_reader *fields)
{
	return weir_reader_uint(fields, 1);
}

static inline uint64_t take_number(struct weir_reader *fields)
{
	return weir_reader_varint(fields);
}

static inline uint64_t take_difference(struct weir_reader *fields)
{
	return weir_unzigzag(take_number(fields));
}

static void take_header(struct weir_chunk_decoder *decoder, struct weir_reader *fields, uint8_t tag,
			struct weir_record *record)
{
	struct weir_history *history = &decoder->history;

	history->time += weir_unzigzag(weir_reader_varint(&decoder->sections[WEIR_SECTION_TIMES]));
	if (tag & WEIR_TAG_TID)
		history->tid += take_difference(fields);
	struct weir_thread_history *thread = weir_history_thread(history);
	if (tag & WEIR_TAG_PID)
		thread->pid = history->tid + take_difference(fields);
	if (tag & WEIR_TAG_CPU)
		thread->cpu = take_number(fields);
	record->cpu = thread->cpu;
	record->time = history->time;
	record->pid = thread->pid;
	record->tid = history->tid;
}

static struct weir_call_id take_call_id(struct weir_reader *fields)
{
	struct weir_call_id call = { .number = (__s32)take_number(fields) };

	call.abi = take_number(fields);
	call.flags = take_number(fields) & ~WEIR_CALL_PRIVATE;
	return call;
}

static void take_arguments(struct weir_reader *fields, __u64 *like, const __u64 *last)
{
	unsigned modes = weir_reader_uint(fields, WEIR_ARGUMENT_MODES_SIZE);

	for (size_t index = 0; modes && index < WEIR_ARGUMENT_COUNT; index++) {
		if (modes & WEIR_ARGUMENT_OF_THREAD)
			like[index] = last[index];
		if (modes & WEIR_ARGUMENT_CHANGED)
			like[index] += take_difference(fields);
		modes >>= WEIR_ARGUMENT_MODE_BITS;
	}
}

/* This and the next two return the size of the body, or 0 if there can be no such record. */
static size_t take_enter(struct weir_chunk_decoder *decoder, struct weir_reader *fields,
			 uint8_t tag, struct weir_enter *enter)
{
	struct weir_thread_history *thread = weir_history_thread(&decoder->history);
	struct weir_call_id call = { .abi = thread->call.abi };

	if (tag & WEIR_TAG_CALL)
		call = take_call_id(fields);
	else
		call.number = (__s32)take_number(fields);
	struct weir_call_history *like = weir_history_call(&decoder->history, call.number);
	if (tag & WEIR_TAG_VALUES)
		take_arguments(fields, like->args, thread->args);
	memcpy(thread->args, like->args, sizeof(like->args));
	memcpy(enter->args, like->args, sizeof(like->args));
	enter->header.type = WEIR_RECORD_ENTER;
	enter->call = thread->call = call;
	return sizeof(*enter);
}

static size_t take_exit(struct weir_chunk_decoder *decoder, struct weir_reader *fields, uint8_t tag,
			struct weir_exit *exit)
{
	exit->header.type = WEIR_RECORD_EXIT;
	exit->call = tag & WEIR_TAG_CALL ? take_call_id(fields)
					 : weir_history_thread(&decoder->history)->call;
	struct weir_call_history *like = weir_history_call(&decoder->history, exit->call.number);
	if (tag & WEIR_TAG_VALUES)
		like->result += take_difference(fields);
	exit->result = (__s64)like->result;
	return sizeof(*exit);
}

static size_t take_general(struct weir_chunk_decoder *decoder, struct weir_reader *fields,
			   struct weir_record *record)
{
	__u64 *words = (__u64 *)(record + 1);

	record->type = take_byte(fields);
	size_t count = take_byte(fields);
	size_t size = sizeof(*record) + count * sizeof(*words);
	if (size > LARGEST_BODY)
		return 0;
	for (size_t index = 0; index < count; index++) {
		__u64 *word = weir_history_word(&decoder->history, record->type, index);

		words[index] = *word += take_difference(fields);
	}
	if (weir_record_is_call(record) && count)
		((struct weir_call_id *)words)->flags &= ~WEIR_CALL_PRIVATE;
	/* A struct may have grown since the recording was made. */
	if (size >= body_sizes[record->type])
		return size;
	memset(words + count, 0, body_sizes[record->type] - size);
	return body_sizes[record->type];
}

static size_t take_body(struct weir_chunk_decoder *decoder, struct weir_reader *fields, uint8_t tag,
			struct weir_record *record)
{
	switch (tag & WEIR_FORM_MASK) {
	case WEIR_FORM_ENTER:
		return take_enter(decoder, fields, tag, (struct weir_enter *)record);
	case WEIR_FORM_EXIT:
		return take_exit(decoder, fields, tag, (struct weir_exit *)record);
	case WEIR_FORM_GENERAL:
		return take_general(decoder, fields, record);
	default:
		return 0;
	}
}

static uint64_t take_key(struct weir_chunk_decoder *decoder, struct weir_reader *fields,
			 unsigned mode)
{
	if (mode == WEIR_KEY_LITERAL)
		return take_number(fields);
	if (mode == WEIR_KEY_ADDRESS)
		return decoder->history.address += take_difference(fields);
	return weir_history_thread(&decoder->history)->args[mode];
}

static bool take_piece(struct weir_chunk_decoder *decoder, struct weir_reader *fields, uint8_t tag)
{
	uint16_t kind = take_number(fields);
	uint16_t flags = tag & WEIR_PIECE_TAG_FLAGS ? take_number(fields) : 0;
	uint64_t key = take_key(decoder, fields, tag & WEIR_KEY_MASK);
	uint64_t size = take_number(fields);
	const void *bytes = weir_reader_take(&decoder->sections[WEIR_SECTION_BYTES], size);
	if (!bytes)
		return false;
	if (kind >= WEIR_PIECE_PRIVATE)
		return true;

	size_t room = sizeof(struct weir_piece) + WEIR_PADDED(size);
	if (decoder->record.size + room > WEIR_RECORD_LIMIT)
		return false;
	char *end = weir_buffer_reserve(&decoder->record, room);
	if (!end)
		return false;
	memset(end + room - sizeof(__u64), 0, sizeof(__u64));
	*(struct weir_piece *)end = (struct weir_piece){ size, kind, flags, key };
	memcpy(end + sizeof(struct weir_piece), bytes, size);
	decoder->record.size += room;
	return true;
}

static bool take_record(struct weir_chunk_decoder *decoder, struct weir_reader *fields)
{
	decoder->record.size = 0;
	struct weir_record *record = (void *)weir_buffer_reserve(&decoder->record, LARGEST_BODY);
	if (!record)
		return false;

	uint8_t tag = take_byte(fields);
	take_header(decoder, fields, tag, record);
	decoder->record.size = take_body(decoder, fields, tag, record);
	if (!decoder->record.size)
		return false;
	record->body_words = decoder->record.size / sizeof(__u64);

	for (bool more = tag & WEIR_TAG_PIECES; more; more = tag & WEIR_PIECE_TAG_MORE) {
		tag = take_byte(fields);
		if (!take_piece(decoder, fields, tag))
			return false;
	}
	return !decoder->sections[WEIR_SECTION_TIMES].failed && !fields->failed;
}

__attribute__((flatten)) const struct weir_record *
weir_chunk_decoder_next(struct weir_chunk_decoder *decoder)
{
	if (decoder->failed || !decoder->sections[WEIR_SECTION_FIELDS].left)
		return NULL;
	/* A copy, which stays in registers since all that reads it is inlined. */
	struct weir_reader fields = decoder->sections[WEIR_SECTION_FIELDS];
	bool is_whole = take_record(decoder, &fields);

	decoder->sections[WEIR_SECTION_FIELDS] = fields;
	if (!is_whole) {
		decoder->failed = true;
		return NULL;
	}
	struct weir_record *record = (void *)decoder->record.data;
	record->size = decoder->record.size;
	decoder->count++;
	return record;
}
