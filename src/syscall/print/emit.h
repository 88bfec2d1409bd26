/* The words of a printer. Separators between values come by themselves. */
#pragma once

#include "syscall/print/decoder.h"

extern const struct weir_group weir_group_struct; /* {a=1, b=2} */
extern const struct weir_group weir_group_array;  /* [1, 2] */
extern const struct weir_group weir_group_pair;
extern const struct weir_group weir_group_explained;
extern const struct weir_group weir_group_set;	    /* [1 2] */
extern const struct weir_group weir_group_brackets; /* [1], for a pointer to one number */
extern const struct weir_group weir_group_or;	    /* A|B|3 */
extern const struct weir_group weir_group_shift;    /* 21<<SHIFT, among flags */
/* After a result. Its values go under "note" in JSON. Text has labels only where marked. */
extern const struct weir_group weir_group_note;	      /* = 0 (Timeout) */
extern const struct weir_group weir_group_flags_note; /* = 1 (flags A|B) */

/*
 * A key of JSON has one type, so a value whose type varies goes under another name than in text:
 * `key`, or that of the constant which decides the type.
 */
static inline const char *weir_key(const struct weir_decoder *decoder, const char *label,
				   const char *key)
{
	return decoder->emitter->structured ? key : label;
}

static inline const char *weir_key_of(const struct weir_decoder *decoder, const char *label,
				      const struct weir_constants *names, uint64_t selector)
{
	return decoder->emitter->structured ? weir_constant_name(names, selector) : label;
}

static inline void weir_emit_number(struct weir_decoder *decoder, const char *name, uint64_t value,
				    enum weir_format format)
{
	decoder->emitter->ops->number(decoder->emitter, name, value, format);
}

static inline void weir_emit_signed(struct weir_decoder *decoder, const char *name, int64_t value)
{
	weir_emit_number(decoder, name, value, WEIR_FORMAT_SIGNED);
}

static inline void weir_emit_unsigned(struct weir_decoder *decoder, const char *name,
				      uint64_t value)
{
	weir_emit_number(decoder, name, value, WEIR_FORMAT_UNSIGNED);
}

static inline void weir_emit_hex(struct weir_decoder *decoder, const char *name, uint64_t value)
{
	weir_emit_number(decoder, name, value, WEIR_FORMAT_HEX);
}

/* A pointer that is never followed. */
static inline void weir_emit_address(struct weir_decoder *decoder, const char *name,
				     uint64_t address)
{
	weir_emit_number(decoder, name, address, WEIR_FORMAT_ADDRESS);
}

/* A pointer, or NULL, in place of what is otherwise shown. JSON gives it a key of its own. */
static inline void weir_emit_unread(struct weir_decoder *decoder, const char *name,
				    uint64_t address)
{
	weir_emit_number(decoder, name, address, WEIR_FORMAT_UNREAD);
}

/* A number with a name, which -X raw replaces by the number. `symbol` may be NULL. */
static inline void weir_emit_named(struct weir_decoder *decoder, const char *name, uint64_t value,
				   enum weir_format format, const char *symbol)
{
	decoder->emitter->ops->constant(decoder->emitter, name, value, format, symbol, NULL);
}

static inline void weir_emit_flags(struct weir_decoder *decoder, const char *name,
				   const struct weir_constants *table, uint64_t value)
{
	decoder->emitter->ops->flags(decoder->emitter, name, value, table);
}

/* In the note on a result, unknown bits get no comment. */
static inline void weir_emit_noted_flags(struct weir_decoder *decoder, const char *name,
					 const struct weir_constants *table, uint64_t value)
{
	struct weir_constants uncommented = *table;

	uncommented.unknown = NULL;
	weir_emit_flags(decoder, name, &uncommented, value);
}

/* Unquoted in text, and a string in JSON. Never for bytes of the traced program. */
static inline void weir_emit_word(struct weir_decoder *decoder, const char *name, const char *text)
{
	decoder->emitter->ops->word(decoder->emitter, name, text);
}

/* `flags` are enum weir_string_flags. */
static inline void weir_emit_string(struct weir_decoder *decoder, const char *name,
				    const void *bytes, size_t size, unsigned int flags)
{
	decoder->emitter->ops->string(decoder->emitter, name, bytes, size, flags);
}

static inline void weir_emit_open(struct weir_decoder *decoder, const char *name,
				  const struct weir_group *group)
{
	decoder->emitter->ops->open(decoder->emitter, name, group);
}

static inline void weir_emit_close(struct weir_decoder *decoder)
{
	decoder->emitter->ops->close(decoder->emitter);
}

static inline void weir_emit_mark(struct weir_decoder *decoder, enum weir_mark mark)
{
	decoder->emitter->ops->mark(decoder->emitter, mark);
}

/* Text only. To put it before a value, use a group of the shape WRAPPER. */
static inline void weir_emit_decoration(struct weir_decoder *decoder, const char *text)
{
	decoder->emitter->ops->decoration(decoder->emitter, text);
}

/* Shows what a pointer points to if the condition holds, and otherwise its address. */
static inline void weir_decode_if(struct weir_decoder *decoder, const struct weir_value *value,
				  bool condition)
{
	if (condition)
		weir_decode_plain(decoder, value);
	else
		weir_emit_unread(decoder, value->name, value->number);
}

/* At the enter: ends with a separator, and asks for the row's printer to run at the exit. */
static inline void weir_emit_pause(struct weir_decoder *decoder)
{
	weir_emit_mark(decoder, WEIR_MARK_PAUSE);
	weir_decode_continue(decoder);
}

void weir_emit_enum(struct weir_decoder *decoder, const char *name,
		    const struct weir_constants *table, uint64_t value);
void weir_emit_fd(struct weir_decoder *decoder, const char *name, int fd);
void weir_emit_dirfd(struct weir_decoder *decoder, const char *name, int fd);
/* A descriptor of the process that has the pid `owner` in weir's namespace, or of none with 0. */
void weir_emit_foreign_fd(struct weir_decoder *decoder, const char *name, int owner, int fd);
void weir_emit_pid(struct weir_decoder *decoder, const char *name, int pid, bool group);
WEIR_PRINTF(3)
void weir_emit_wordf(struct weir_decoder *decoder, const char *name, const char *format, ...);
/* A comment on the previous value. Text only. */
WEIR_PRINTF(2) void weir_emit_comment(struct weir_decoder *decoder, const char *format, ...);
/* The end of an array whose memory ends early, at `address`. */
void weir_emit_fault(struct weir_decoder *decoder, uint64_t address);

/* makedev(0x8, 0x1), from the 64-bit encoding or the kernel's 32-bit one. */
void weir_emit_device(struct weir_decoder *decoder, const char *name, uint64_t device);
/* S_IFREG|S_ISUID|0755 */
void weir_emit_file_mode(struct weir_decoder *decoder, const char *name, uint32_t mode);
/* A comment with the date, and `digits` digits of `fraction` unless that is 0. None for 1970. */
void weir_emit_date(struct weir_decoder *decoder, int64_t seconds, uint64_t fraction, int digits);

enum {
	WEIR_DATE_SIZE = 96
};

/* The text of that comment. Returns false where there is none. */
bool weir_format_date(const struct weir_decoder *decoder, int64_t seconds, uint64_t fraction,
		      int digits, char text[WEIR_DATE_SIZE]);
/* __NR_read, for an AUDIT_ARCH_ value. */
void weir_emit_syscall_number(struct weir_decoder *decoder, const char *name, uint64_t number,
			      uint32_t arch);
/* A clock_t, with a comment in seconds. */
void weir_emit_ticks(struct weir_decoder *decoder, const char *name, uint64_t ticks);
/* As a struct's last member: its bytes from `known` to `size`, or a page, unless all are 0. */
void weir_emit_unknown_tail(struct weir_decoder *decoder, uint64_t address, size_t known,
			    uint64_t size);
bool weir_has_unknown_tail(struct weir_decoder *decoder, uint64_t address, size_t known,
			   uint64_t size);

enum weir_shown {
	WEIR_SHOWN_NOTHING,
	WEIR_SHOWN_BEFORE,
	WEIR_SHOWN_AFTER,
};

/*
 * For `size` bytes that the program should clear, and the kernel fills in. `show` gets them as they
 * were unless they were all 0, and as they are after a success. The field needs READ_BACK.
 */
enum weir_shown weir_decode_cleared(struct weir_decoder *decoder, const struct weir_value *value,
				    size_t size, weir_printer *show);

struct weir_expression {
	enum weir_constant_style style;
	const struct weir_group *group; /* of its parts, or NULL */
};

/*
 * Around one value that spells out a number, such as A|B|21<<SHIFT. -X raw shows only the number,
 * and then this returns false; -X verbose shows the number, and the value as a comment.
 */
bool weir_open_expression(struct weir_decoder *decoder, const char *name, uint64_t number,
			  enum weir_format format, const struct weir_group *group,
			  struct weir_expression *expression);
void weir_close_expression(struct weir_decoder *decoder, const struct weir_expression *expression);
/* A constant where flags may follow at other times, so that JSON has a list either way. */
void weir_emit_lone_enum(struct weir_decoder *decoder, const char *name,
			 const struct weir_constants *table, uint64_t value);
