/* ioctl on the console's key tables, fonts and maps. */
#include "syscall/ioctl/generated/console.h"
#include "syscall/ioctl/driver.h"

enum {
	GLYPH_ROWS = 32,
	MOST_GLYPHS = 512,
	MOST_ACCENTS = 256,
	SCREEN_POSITIONS = 256,
	DIRECT_BASE = 0xf000,
	DIRECT_MASK = 0x1ff,
};

static void print_character(struct weir_decoder *decoder, const struct weir_value *value)
{
	char text[WEIR_CHARACTER_SIZE];

	weir_spell_character(value->number, true, text);
	if (decoder->emitter->structured)
		weir_emit_unsigned(decoder, value->name, value->number);
	else
		weir_emit_word(decoder, value->name, text);
}

static void print_key_table(struct weir_decoder *decoder, const struct weir_value *value)
{
	if (weir_constant_find(&weir_key_tables, value->number) && !decoder->emitter->structured)
		weir_emit_enum(decoder, value->name, &weir_key_tables, value->number);
	else
		weir_decode_plain(decoder, value);
}

/* A type in the high byte, and its value in the low one. */
static void print_key_action(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint8_t type = value->number >> 8, low = value->number;
	const char *name = weir_constant_name(&weir_key_actions, value->number);
	const char *type_name = weir_constant_name(&weir_key_types, type);
	char character[WEIR_CHARACTER_SIZE];

	weir_emit_hex(decoder, value->name, value->number);
	weir_spell_character(low, true, character);
	if (decoder->emitter->style == WEIR_CONSTANTS_RAW)
		return;
	if (name)
		weir_emit_comment(decoder, "%s", name);
	else if (type == UAPI_KT_LATIN || type == UAPI_KT_META || type == UAPI_KT_LETTER ||
		 type == UAPI_KT_DEAD2)
		weir_emit_comment(decoder, "K(%s, %s)", type_name, character);
	else if (type_name)
		weir_emit_comment(decoder, "K(%s, %#x)", type_name, low);
	else
		weir_emit_comment(decoder, "K(%#x, %#x)", type, low);
}

static void print_function_key(struct weir_decoder *decoder, const struct weir_value *value)
{
	const char *name = weir_constant_name(&weir_key_actions, UAPI_KT_FN << 8 | value->number);
	char text[32];

	snprintf(text, sizeof(text), "KVAL(%s)", name ?: "");
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_HEX, name ? text : NULL);
}

/* The string is read only up to its NUL, as the kernel does. */
static void print_function_string(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint8_t key;

	if (!weir_peek_or_address(decoder, value->name, value->number, &key, sizeof(key)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_decode_number(decoder, "kb_func", NUMBER(HEX, BYTES(1), PRINTER(print_function_key)),
			   key);
	size_t length;
	bool is_readable = weir_peek_string(decoder, value->number + sizeof(key),
					    decoder->detail->string_limit + 1, &length);

	if (!decoder->failed && (is_readable || decoder->emitter->structured))
		weir_decode_number(decoder, "kb_string", STRING, value->number + sizeof(key));
	else if (!decoder->failed)
		weir_emit_word(decoder, "kb_string", "???");
	weir_emit_close(decoder);
}

/* A failure leaves the key, which the program has given. */
static void print_gotten_string(struct weir_decoder *decoder, const struct weir_value *value)
{
	decoder->before = decoder->failed;
	decoder->overwritten = false;
	print_function_string(decoder, value);
}

/* A count, and that many of the type's element. */
static void print_accents(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t count;

	if (!weir_peek_or_address(decoder, value->name, value->number, &count, sizeof(count)))
		return;
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "kb_cnt", count);
	size_t shown = WEIR_MIN(count, MOST_ACCENTS);
	size_t size = weir_type_size(value->type->element, decoder->abi);
	struct weir_reader found =
		weir_peek_some(decoder, value->number + sizeof(count), shown * size);
	const void *accent;

	if (shown && found.left < size) {
		weir_emit_unread(decoder, value->name, value->number + sizeof(count));
		weir_emit_close(decoder);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_array);
	shown = WEIR_MIN(shown, weir_element_limit(decoder));
	size_t index = 0;

	for (; index < shown && (accent = weir_reader_take(&found, size)); index++)
		weir_decode_bytes(decoder, NULL, value->type->element, accent, size);
	if (index < shown)
		weir_emit_fault(decoder, value->number + sizeof(count) + index * size);
	else if (index < count)
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
	weir_emit_close(decoder);
}

static void print_screen_position(struct weir_decoder *decoder, const struct weir_value *value)
{
	bool is_direct = (value->number & ~DIRECT_MASK) == DIRECT_BASE;
	char text[32];

	snprintf(text, sizeof(text), "UNI_DIRECT_BASE+%#x",
		 (unsigned int)value->number & DIRECT_MASK);
	weir_emit_named(decoder, value->name, value->number, WEIR_FORMAT_HEX,
			is_direct ? text : NULL);
}

static void print_screen_positions(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_counted(decoder, value->name,
			    ARRAY(NUMBER(HEX, BYTES(2), PRINTER(print_screen_position))),
			    value->number, SCREEN_POSITIONS);
}

/* As many bytes as the type's count. */
static void print_table(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_counted(decoder, value->name, BUFFER_WITH(.flags = WEIR_TYPE_HEX),
			    value->number, value->type->count);
}

static void print_glyphs(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_decode_counted(decoder, value->name, BUFFER_WITH(.flags = WEIR_TYPE_HEX),
			    value->number, WEIR_MIN(value->count, MOST_GLYPHS) * GLYPH_ROWS);
}

/* In struct console_font_op, the width stands three members before the glyphs. */
static void print_wide_glyphs(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t width;

	memcpy(&width, (const char *)value->bytes - (decoder->word + 2 * sizeof(width)),
	       sizeof(width));
	weir_decode_counted(
		decoder, value->name, BUFFER_WITH(.flags = WEIR_TYPE_HEX), value->number,
		WEIR_MIN(value->count, MOST_GLYPHS) * GLYPH_ROWS * ((WEIR_MIN(width, 32) + 7) / 8));
}

static void print_font_answer(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t operation;

	if (weir_peek_before(decoder, value->number, &operation, sizeof(operation)) &&
	    operation != UAPI_KD_FONT_OP_SET && operation != UAPI_KD_FONT_OP_COPY)
		weir_print_answer(decoder, value);
}

/* The kernel says how many entries there are even if they do not fit. */
static void print_unicode_map(struct weir_decoder *decoder, const struct weir_value *value)
{
	decoder->before = decoder->overwritten = false;
	struct weir_value map = { .type = value->type->element,
				  .size = 2 * (size_t)decoder->word,
				  .out = true };
	uint16_t room;

	map.bytes = decoder->verbose ? weir_peek(decoder, value->number, map.size) : NULL;
	if (!map.bytes || !weir_peek_before(decoder, value->number, &room, sizeof(room))) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_unsigned(decoder, "entry_ct", room);
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_emit_unsigned(decoder, "entry_ct", weir_value_at(&map, 0, sizeof(room)));
	struct weir_value entries = { "entries", map.type->fields[1].type,
				      weir_value_at(&map, decoder->word, decoder->word),
				      .count = WEIR_MIN(room, weir_value_at(&map, 0, sizeof(room))),
				      .counted = true };

	weir_decode_if(decoder, &entries, !decoder->failed);
	weir_emit_close(decoder);
}

/* clang-format off */
#define KEY { "kb_table", FLAGS_OF(key_modifiers, BYTES(1), PRINTER(print_key_table)) }, { "kb_index", U8 }
#define ACTION { "kb_value", NUMBER(HEX, BYTES(2), PRINTER(print_key_action)), AT(2) }
#define CHARACTER NUMBER(UNSIGNED, BYTES(1), PRINTER(print_character))
#define FOLLOWED(...) NUMBER(ADDRESS, WORD, .flags = WEIR_TYPE_COLLECT, __VA_ARGS__)
#define ACCENTS(type) FOLLOWED(PRINTER(print_accents), .element = STRUCT({ "diacr", type }, { "base", type }, { "result", type }))
#define TABLE(size) FOLLOWED(.count = (size), PRINTER(print_table))
#define PAIR(get, set, name, type) { UAPI_##get, FIELDS({ name, type, OUT }) }, { UAPI_##set, FIELDS({ name, type }) }
#define FONT(data) STRUCT({ "charcount", U16 }, { "charheight", U16 }, { "chardata", data, BY(0) })
#define WIDTH { "width", UINT, AT(8) }, { "height", UINT }
#define GLYPHS(data) WIDTH, { "charcount", UINT }, { "data", data, BY(4) }
#define FONT_FLAGS { "flags", FLAGS(font_flags) }

static const struct weir_case font_questions[] = {
	{ UAPI_KD_FONT_OP_SET, FIELDS(FONT_FLAGS, GLYPHS(COLLECTED(print_wide_glyphs))) },
	{ UAPI_KD_FONT_OP_SET_DEFAULT, FIELDS(WIDTH, { "data", BOUNDED(31), AT_EACH(24, 20) }) },
	{ UAPI_KD_FONT_OP_COPY, FIELDS({ "height", UINT, AT(12) }) },
};
static const struct weir_case font_answers[] = {
	{ UAPI_KD_FONT_OP_GET, FIELDS({ NULL, UINT }, GLYPHS(COLLECTED(print_wide_glyphs))) },
	{ UAPI_KD_FONT_OP_SET_DEFAULT, FIELDS(WIDTH) },
};
static const struct weir_type font_question = { MEMBERS({ "op", ENUM(font_operations) },
	CHOICE(0, font_questions, .otherwise = FIELDS(FONT_FLAGS, GLYPHS(UNREAD)))), .size = { 32, 24 } };
static const struct weir_type font_answer = { MEMBERS({ NULL, UINT },
	CHOICE(0, font_answers, .otherwise = FIELDS({ NULL, UINT }, GLYPHS(UNREAD)))), .size = { 32, 24 } };
static const struct weir_type unicode_map = { MEMBERS({ "entry_ct", U16 },
	{ "entries", ARRAY(STRUCT({ "unicode", HEX16 }, { "fontpos", HEX16 })), BY(0) }) };

static const struct weir_case tables[] = {
	{ UAPI_KDGKBENT, EXCHANGES("kbentry", OF(2, KEY), OF(4, ACTION)) },
	{ UAPI_KDSKBENT, READS("kbentry", STRUCT(KEY, ACTION)) },
	{ UAPI_KDGKBSENT, FIELDS({ "kbsentry", COLLECTED(print_gotten_string), READ_BACK }) },
	{ UAPI_KDSKBSENT, TAKES("kbsentry", COLLECTED(print_function_string)) },
	PAIR(KDGKBDIACR, KDSKBDIACR, "kbdiacr", ACCENTS(CHARACTER)),
	PAIR(KDGKBDIACRUC, KDSKBDIACRUC, "kbdiacruc", ACCENTS(HEX32)),
	PAIR(GIO_FONT, PIO_FONT, "table", TABLE(256 * GLYPH_ROWS)),
	PAIR(GIO_CMAP, PIO_CMAP, "table", TABLE(16 * 3)),
	PAIR(GIO_SCRNMAP, PIO_SCRNMAP, "table", TABLE(256)),
	PAIR(GIO_UNISCRNMAP, PIO_UNISCRNMAP, "positions", COLLECTED(print_screen_positions)),
	{ UAPI_GIO_FONTX, ANSWERS("font", FONT(UNREAD), FONT(COLLECTED(print_glyphs))) },
	{ UAPI_PIO_FONTX, READS("font", FONT(COLLECTED(print_glyphs))) },
	{ UAPI_KDFONTOP, ANSWERS_WITH("font", &font_question, &font_answer, print_font_answer) },
	{ UAPI_GIO_UNIMAP, FIELDS({ "unimap", POINTER(&unicode_map, PRINTER(print_unicode_map)), READ_BACK }) },
	{ UAPI_PIO_UNIMAP, READS("unimap", &unicode_map) },
	{ UAPI_PIO_UNIMAPCLR, READS("hash", STRUCT({ "advised_hashsize", U16 }, { "advised_hashstep", U16 },
		{ "advised_hashlevel", U16 })) },
};
const struct weir_field weir_console_table_ioctls[] = REQUESTS(tables);
/* clang-format on */
