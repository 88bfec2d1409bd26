/* ioctl of Video4Linux. */
#include "syscall/ioctl/generated/video.h"
#include "syscall/ioctl/driver.h"

enum {
	CLASS_MASK = 0x0fff0000,
	TIMESTAMP_MASK = 0xe000,
	SOURCE_MASK = 0x70000,
};

static void print_fourcc(struct weir_decoder *decoder, const struct weir_value *value)
{
	const char *name = weir_constant_name(value->type->constants, value->number);
	enum weir_constant_style style = decoder->emitter->style;
	char letters[4][WEIR_CHARACTER_SIZE];

	if (decoder->emitter->structured) {
		weir_decode_plain(decoder, value);
		return;
	}
	for (size_t i = 0; i < WEIR_COUNT(letters); i++)
		weir_spell_character(value->number >> 8 * i, false, letters[i]);
	if (style == WEIR_CONSTANTS_RAW)
		weir_emit_hex(decoder, value->name, value->number);
	else
		weir_emit_wordf(decoder, value->name, "v4l2_fourcc(%s, %s, %s, %s)", letters[0],
				letters[1], letters[2], letters[3]);
	if (name && style != WEIR_CONSTANTS_RAW)
		weir_emit_comment(decoder, "%s", name);
}

static void print_fraction(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group fraction = { "", "/", "", WEIR_SHAPE_OBJECT };

	weir_emit_open(decoder, value->name, &fraction);
	weir_decode_members(decoder, value);
	weir_emit_close(decoder);
}

static void print_buffer_flags(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t flags = value->number & ~(TIMESTAMP_MASK | SOURCE_MASK);

	if (decoder->emitter->style == WEIR_CONSTANTS_RAW && !decoder->emitter->structured) {
		weir_emit_hex(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_or);
	if (flags)
		weir_emit_flags(decoder, NULL, &weir_video_buffer_flags, flags);
	weir_emit_enum(decoder, NULL, &weir_video_timestamps, value->number & TIMESTAMP_MASK);
	weir_emit_enum(decoder, NULL, &weir_video_timestamp_sources, value->number & SOURCE_MASK);
	weir_emit_close(decoder);
}

/* A control without a name is counted from its class. The type's count has the bits that are flags.
 */
static void print_control_id(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t flags = value->number & value->type->count, id = value->number - flags;
	const char *class = weir_constant_name(&weir_video_control_classes, id & CLASS_MASK);
	const char *name = weir_constant_name(&weir_video_controls, id);
	char sum[64];

	snprintf(sum, sizeof(sum), "%s+%#x", class ?: "", id & ~CLASS_MASK);
	if (decoder->emitter->style == WEIR_CONSTANTS_RAW && !decoder->emitter->structured) {
		weir_emit_hex(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_or);
	if (flags)
		weir_emit_flags(decoder, NULL, &weir_video_query_flags, flags);
	decoder->emitter->ops->constant(decoder->emitter, NULL, id, WEIR_FORMAT_HEX,
					name
						?: class && id <= (CLASS_MASK | UINT16_MAX) ? sum
											    : NULL,
					"V4L2_CID_???");
	weir_emit_close(decoder);
}

static void print_rest_left_out(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_mark(decoder, WEIR_MARK_MORE);
}

static void print_created(struct weir_decoder *decoder, const struct weir_value *value)
{
	static const struct weir_group note = { " ({", ", ", "})", WEIR_SHAPE_OBJECT, true };
	uint32_t created[2];

	if (!decoder->verbose ||
	    !weir_peek_into(decoder, decoder->args[2], created, sizeof(created)))
		return;
	weir_emit_open(decoder, value->name, &note);
	weir_emit_unsigned(decoder, "index", created[0]);
	weir_emit_unsigned(decoder, "count", created[1]);
	weir_emit_close(decoder);
}

/* clang-format off */
#define FOURCC(table) ENUM_OF(table, BYTES(4), PRINTER(print_fourcc))
#define PIXELS FOURCC(video_pixel_formats)
#define TYPE_OF_BUFFER { "type", ENUM(video_buffer_types) }
#define FIELD { "field", ENUM(video_fields) }
#define COLOURS { "colorspace", ENUM(video_colour_spaces) }
#define SIZE { "width", UINT }, { "height", UINT }
#define NAME { "name", CHARS(32) }
#define BUFFERS(type) UAPI_V4L2_BUF_TYPE_##type
#define FORMAT(name, ...) static const struct weir_field name[] = { \
	{ "fmt." #name, STRUCT(__VA_ARGS__), AT_EACH(8, 4) }, { 0 } }

static const struct weir_type fraction = { MEMBERS({ "numerator", UINT }, { "denominator", UINT }), PRINTER(print_fraction) };
static const struct weir_type rectangle = { MEMBERS({ "left", INT }, { "top", INT }, SIZE) };
static const struct weir_type clips = { WEIR_KIND_ARRAY, WORD, .element = PART(24, 20, { "c", &rectangle }) };

FORMAT(pix, SIZE, { "pixelformat", PIXELS }, FIELD, { "bytesperline", UINT }, { "sizeimage", UINT }, COLOURS);
FORMAT(pix_mp, SIZE, { "pixelformat", PIXELS }, FIELD, COLOURS,
       { "plane_fmt", SOME(OF(20, { "sizeimage", UINT }, { "bytesperline", UINT }), 8), BY(6) }, { "num_planes", U8 });
FORMAT(win, { "w", &rectangle }, FIELD, { "chromakey", HEX32 }, { "clips", &clips, BY(4) }, { "clipcount", UINT },
       { "bitmap", ADDRESS }, { "global_alpha", HEX8, NONZERO });
FORMAT(vbi, { "sampling_rate", UINT }, { "offset", UINT }, { "samples_per_line", UINT }, { "sample_format", PIXELS },
       { "start", ELEMENTS(INT, 2) }, { "count", ELEMENTS(UINT, 2) }, { "flags", FLAGS(video_vbi_flags) });
FORMAT(sliced, { "service_set", FLAGS_OF(video_services, BYTES(2)) }, { "service_lines", ELEMENTS(ELEMENTS(HEX16, 24), 2) },
       { "io_size", UINT });
FORMAT(sdr, { "pixelformat", FOURCC(video_radio_formats) }, { "buffersize", UINT, NONZERO });
FORMAT(meta, { "dataformat", FOURCC(video_metadata_formats) }, { "buffersize", UINT });

static const struct weir_case formats[] = {
	{ BUFFERS(VIDEO_CAPTURE), pix }, { BUFFERS(VIDEO_OUTPUT), pix },
	{ BUFFERS(VIDEO_CAPTURE_MPLANE), pix_mp }, { BUFFERS(VIDEO_OUTPUT_MPLANE), pix_mp },
	{ BUFFERS(VIDEO_OVERLAY), win }, { BUFFERS(VIDEO_OUTPUT_OVERLAY), win },
	{ BUFFERS(VBI_CAPTURE), vbi }, { BUFFERS(VBI_OUTPUT), vbi },
	{ BUFFERS(SLICED_VBI_CAPTURE), sliced }, { BUFFERS(SLICED_VBI_OUTPUT), sliced },
	{ BUFFERS(SDR_CAPTURE), sdr }, { BUFFERS(SDR_OUTPUT), sdr },
	{ BUFFERS(META_CAPTURE), meta }, { BUFFERS(META_OUTPUT), meta },
};
#define STREAM(name, mode, buffers) FIELDS({ "parm." name, STRUCT({ "capability", FLAGS(video_stream_abilities) }, \
	{ mode, FLAGS(video_stream_modes) }, { "timeperframe", &fraction }, { "extendedmode", HEX32 }, { buffers, UINT }) })
static const struct weir_case streams[] = {
	{ BUFFERS(VIDEO_CAPTURE), STREAM("capture", "capturemode", "readbuffers") },
	{ BUFFERS(VIDEO_OUTPUT), STREAM("output", "outputmode", "writebuffers") },
};
static const struct weir_type format = { MEMBERS(TYPE_OF_BUFFER, CHOICE(0, formats)), .size = { 208, 204 } };
static const struct weir_type new_format = { MEMBERS({ NULL, UINT }, CHOICE(0, formats)), .size = { 208, 204 } };
static const struct weir_type stream = SIZED(204, TYPE_OF_BUFFER, CHOICE(0, streams));
static const struct weir_type new_stream = SIZED(204, { NULL, UINT }, CHOICE(0, streams));
/* clang-format on */

/* There is an answer only for some types of buffer, and none for the window of an overlay. */
static void print_new_union(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_case *found = NULL;
	uint32_t type;

	if (!decoder->failed && weir_peek_into(decoder, value->number, &type, sizeof(type)))
		found = weir_choice_find(value->type->element->fields[1].type->choice, decoder->abi,
					 type);
	if (found && found->fields != win)
		weir_print_answer(decoder, value);
}

/* clang-format off */
#define NEGOTIATES(name, question, answer) ANSWERS_WITH(name, &(question), &(answer), print_new_union)

#define BUFFER_END(...) { "length", UINT, AT_EACH(72, 56) }, { "bytesused", UINT, AT(8) }, \
	{ "flags", NUMBER(HEX, BYTES(4), PRINTER(print_buffer_flags)) }, \
	__VA_ARGS__ { "more", NUMBER(HEX, BYTES(1), PRINTER(print_rest_left_out)) }
#define BUFFER_STATE(name, index, ...) \
	static const struct weir_case name##_cases[] = { \
		{ UAPI_V4L2_MEMORY_MMAP, FIELDS({ "m.offset", HEX32, AT_EACH(64, 52) }, BUFFER_END(__VA_ARGS__)) }, \
		{ UAPI_V4L2_MEMORY_USERPTR, FIELDS({ "m.userptr", ADDRESS, AT_EACH(64, 52) }, BUFFER_END(__VA_ARGS__)) }, \
	}; \
	static const struct weir_type name = { MEMBERS({ index, UINT }, { "memory", ENUM(video_memories), AT_EACH(60, 48) }, \
		CHOICE(1, name##_cases, .otherwise = FIELDS(BUFFER_END(__VA_ARGS__)))), .size = { 88, 68 } }
BUFFER_STATE(queued, NULL);
BUFFER_STATE(dequeued, "index", { "timestamp", &weir_type_timeval, AT_EACH(24, 20) }, );
#define BUFFER_REQUEST(index, answer) EXCHANGES("v4l2_buffer", \
	PART(88, 68, { "type", ENUM(video_buffer_types), AT(4) }, { index, UINT, AT(0) }), &(answer))

#define CONTROL_ID(flags) { "id", NUMBER(HEX, BYTES(4), .count = (flags), PRINTER(print_control_id)) }
#define QUERY(size, number, step, ...) EXCHANGES("query", OF(size, CONTROL_ID(3U << 30)), \
	OF(size, { "type", ENUM(video_control_types), AT(4) }, NAME, { "minimum", number, VERBOSE }, \
	   { "maximum", number, VERBOSE }, { "step", step, VERBOSE }, { "default_value", number, VERBOSE }, \
	   { "flags", FLAGS(video_control_flags), VERBOSE }, __VA_ARGS__))
#define UNUSED(number) { "reserved", ELEMENTS(HEX32, number), .flags = WEIR_FIELD_VERBOSE | WEIR_FIELD_NONZERO }

static const struct weir_case control_values[] = { { 0, FIELDS({ "value", INT, AT(12) }, { "value64", S64, AT(12) }) } };
static const struct weir_type controls = { WEIR_KIND_ARRAY, WORD, .element = OF(20, CONTROL_ID(0), { "size", UINT },
	CHOICE(1, control_values, .otherwise = FIELDS({ "string", BUFFER_WITH(.flags = WEIR_TYPE_TRIMMED), BY(1), AT(12) }))) };
static const struct weir_type control_list = { MEMBERS({ "ctrl_class", ENUM(video_control_classes) }, { "count", UINT },
	{ "controls", &controls, BY(1), AT_EACH(24, 20), IF_BITS(1, UINT32_MAX) }) };
/* clang-format on */

/* After a failure, the kernel says which control it was. */
static void print_controls_left(struct weir_decoder *decoder, const struct weir_value *value)
{
	bool is_set = value->type->count;
	struct weir_value list = { .type = &control_list,
				   .size = weir_type_size(&control_list, decoder->abi),
				   .out = true };

	list.bytes = decoder->verbose ? weir_peek(decoder, value->number, list.size) : NULL;
	uint32_t count = weir_value_at(
		&(struct weir_value){ .bytes = list.bytes, .size = list.bytes ? list.size : 0 },
		sizeof(uint32_t), sizeof(count));
	uint64_t first = count ? weir_value_at(&list, list.size - decoder->word, decoder->word) : 0;
	bool has_controls =
		weir_peek(decoder, first, weir_type_size(controls.element, decoder->abi));

	if (is_set && (!has_controls || decoder->unanswered))
		return;
	if (!list.bytes) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	if (is_set)
		weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_emit_open(decoder, value->name, &weir_group_struct);
	if (is_set)
		weir_decode_counted(decoder, "controls", &controls, first, count);
	else
		weir_decode_members(decoder, &list);
	if (decoder->failed && count)
		weir_emit_unsigned(decoder, "error_idx",
				   weir_value_at(&list, 2 * sizeof(uint32_t), sizeof(uint32_t)));
	weir_emit_close(decoder);
}

/* clang-format off */
#define CONTROLS_LEFT(is_set) { "controls", POINTER(&control_list, .count = (is_set), PRINTER(print_controls_left)), OUT, AT(2), \
	.flags = WEIR_FIELD_EVEN_FAILED }
#define SET_CONTROLS FIELDS({ "controls", POINTER(&control_list, .flags = WEIR_TYPE_COMMAND) }, CONTROLS_LEFT(true))
#define TUNER { "name", CHARS(32), AT(4) }, { "type", ENUM(video_tuner_types) }, \
	{ "capability", FLAGS(video_tuner_abilities) }, { "rangelow", UINT }, { "rangehigh", UINT }, \
	{ "rxsubchans", FLAGS(video_tuner_channels) }, { "audmode", ENUM(video_tuner_modes) }, { "signal", INT }, { "afc", INT }
#define INDEXED(name, x86_64, i386, ...) EXCHANGES(name, PART(x86_64, i386, { "index", UINT }), PART(x86_64, i386, __VA_ARGS__))
#define FRAME_BUFFER PART(48, 44, { "capability", HEX32 }, { "flags", HEX32 }, { "base", ADDRESS })
#define STEPS FIELDS({ "stepwise", STRUCT({ "min", &fraction }, { "max", &fraction }, { "step", &fraction }) })

static const struct weir_case frame_sizes[] = {
	{ UAPI_V4L2_FRMSIZE_TYPE_DISCRETE, FIELDS({ "discrete", STRUCT(SIZE) }) },
	{ UAPI_V4L2_FRMSIZE_TYPE_STEPWISE, FIELDS({ "stepwise", STRUCT({ "min_width", UINT }, { "max_width", UINT },
		{ "step_width", UINT }, { "min_height", UINT }, { "max_height", UINT }, { "step_height", UINT }) }) },
};
static const struct weir_case frame_intervals[] = {
	{ UAPI_V4L2_FRMIVAL_TYPE_DISCRETE, FIELDS({ "discrete", &fraction }) },
	{ UAPI_V4L2_FRMIVAL_TYPE_CONTINUOUS, STEPS }, { UAPI_V4L2_FRMIVAL_TYPE_STEPWISE, STEPS },
};

static const struct weir_case video[] = {
	EACH_ABI(VIDIOC_DQBUF, BUFFER_REQUEST(NULL, dequeued)),
	EACH_ABI(VIDIOC_QBUF, BUFFER_REQUEST("index", queued)),
	EACH_ABI(VIDIOC_QUERYBUF, BUFFER_REQUEST("index", queued)),
	{ UAPI_VIDIOC_REQBUFS, EXCHANGES("buffers", OF(20, { "type", ENUM(video_buffer_types), AT(4) },
		{ "memory", ENUM(video_memories) }, { "count", UINT, AT(0) }), OF(20, { "count", BECOMES(UNSIGNED, 4) })) },
	EACH_ABI(VIDIOC_CREATE_BUFS, FIELDS({ "buffers", POINTER(PART(256, 248, { "count", UINT, AT(4) },
		{ "memory", ENUM(video_memories) }, { "format", &format, AT_EACH(16, 12) })), .flags = WEIR_FIELD_NOTED }),
		NUMBER(UNSIGNED, WORD, PRINTER(print_created))),
	{ UAPI_VIDIOC_STREAMON, READS("mode", ENUM(video_buffer_types)) },
	{ UAPI_VIDIOC_STREAMOFF, READS("mode", ENUM(video_buffer_types)) },
	{ UAPI_VIDIOC_QUERYCAP, WRITES("capability", OF(104, { "driver", CHARS(16) }, { "card", CHARS(32) },
		{ "bus_info", CHARS(32) }, { "version", NUMBER(HEX, BYTES(4), PRINTER(weir_print_kernel_version)) },
		{ "capabilities", FLAGS(video_abilities) }, { "device_caps", FLAGS(video_abilities), NONZERO })) },

	EACH_ABI(VIDIOC_G_FMT, EXCHANGES("format", PART(208, 204, TYPE_OF_BUFFER), &new_format)),
	EACH_ABI(VIDIOC_S_FMT, NEGOTIATES("format", format, new_format)),
	EACH_ABI(VIDIOC_TRY_FMT, NEGOTIATES("format", format, new_format)),
	{ UAPI_VIDIOC_G_PARM, EXCHANGES("stream", OF(204, TYPE_OF_BUFFER), &new_stream) },
	{ UAPI_VIDIOC_S_PARM, NEGOTIATES("stream", stream, new_stream) },
	{ UAPI_VIDIOC_ENUM_FMT, EXCHANGES("description", OF(64, { "index", UINT }, TYPE_OF_BUFFER),
		OF(64, { "flags", FLAGS(video_format_flags), AT(8) }, { "description", CHARS(32) }, { "pixelformat", PIXELS })) },
	{ UAPI_VIDIOC_ENUM_FRAMESIZES, EXCHANGES("frame_size", OF(44, { "index", UINT }, { "pixel_format", PIXELS }),
		OF(44, { "type", ENUM(video_size_types), AT(8) }, CHOICE(0, frame_sizes))) },
	{ UAPI_VIDIOC_ENUM_FRAMEINTERVALS, EXCHANGES("frame_interval", OF(52, { "index", UINT }, { "pixel_format", PIXELS }, SIZE),
		OF(52, { "type", ENUM(video_interval_types), AT(16) }, CHOICE(0, frame_intervals))) },

	{ UAPI_VIDIOC_G_CTRL, EXCHANGES("control", OF(8, CONTROL_ID(0)), OF(8, { "value", INT, AT(4) })) },
	{ UAPI_VIDIOC_S_CTRL, EXCHANGES("control", OF(8, CONTROL_ID(0), { "value", INT }), OF(8, { "value", BECOMES(SIGNED, 4), AT(4) })) },
	{ UAPI_VIDIOC_QUERYCTRL, QUERY(68, INT, INT, UNUSED(2)) },
	{ UAPI_VIDIOC_QUERY_EXT_CTRL, QUERY(232, S64, U64, { "elem_size", UINT, VERBOSE }, { "elems", UINT, VERBOSE },
		{ "nr_of_dims", UINT, VERBOSE }, { "dims", SOME(UINT, 4), BY(9), VERBOSE }, UNUSED(32)) },
	EACH_ABI(VIDIOC_G_EXT_CTRLS, FIELDS(CONTROLS_LEFT(false))),
	EACH_ABI(VIDIOC_S_EXT_CTRLS, SET_CONTROLS),
	EACH_ABI(VIDIOC_TRY_EXT_CTRLS, SET_CONTROLS),

	{ UAPI_VIDIOC_G_INPUT, WRITES("value", UINT) },
	{ UAPI_VIDIOC_S_INPUT, READS("value", UINT) },
	EACH_ABI(VIDIOC_ENUMINPUT, INDEXED("v4l2_input", 80, 76, { "name", CHARS(32), AT(4) }, { "type", ENUM(video_input_types) })),
	{ UAPI_VIDIOC_G_STD, WRITES("bits", HEX64) },
	{ UAPI_VIDIOC_S_STD, READS("bits", HEX64) },
	EACH_ABI(VIDIOC_ENUMSTD, INDEXED("standard", 72, 64, { "name", CHARS(24), AT_EACH(16, 12) }, { "frameperiod", &fraction },
		{ "framelines", UINT })),
	{ UAPI_VIDIOC_G_TUNER, INDEXED("tuner", 84, 84, TUNER) },
	{ UAPI_VIDIOC_S_TUNER, ANSWERS("tuner", OF(84, { "index", UINT }, TUNER), OF(84, TUNER)) },
	{ UAPI_VIDIOC_CROPCAP, EXCHANGES("crop", OF(44, TYPE_OF_BUFFER), OF(44, { "bounds", &rectangle, AT(4) },
		{ "defrect", &rectangle }, { "pixelaspect", &fraction })) },
	{ UAPI_VIDIOC_G_CROP, EXCHANGES("crop", OF(20, TYPE_OF_BUFFER), OF(20, { "c", &rectangle, AT(4) })) },
	{ UAPI_VIDIOC_S_CROP, READS("crop", STRUCT(TYPE_OF_BUFFER, { "c", &rectangle })) },
	EACH_ABI(VIDIOC_G_FBUF, WRITES("framebuffer", FRAME_BUFFER)),
	EACH_ABI(VIDIOC_S_FBUF, READS("framebuffer", FRAME_BUFFER)),
};
const struct weir_field weir_video_ioctls[] = DRIVER(video);
/* clang-format on */
