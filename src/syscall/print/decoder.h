/*
 * What a printer works with: one phase of one call, and the memory that came with it. Records may
 * be hostile, and a peek may fail at any time; the printer then shows the address.
 */
#pragma once

#include "base/reader.h"
#include "record/fetcher.h"
#include "syscall/detail.h"
#include "syscall/print/emitter.h"

enum {
	WEIR_REMEMBERED_FETCHES = 4
};

/* The pieces of one record. A search starts where the last one ended. */
struct weir_pieces {
	const struct weir_record *record;
	const struct weir_piece *cursor;
};

struct weir_decoder {
	struct weir_emitter *emitter;
	const struct weir_detail *detail;
	const struct weir_enter *enter; /* NULL while a signal is decoded */
	const struct weir_exit *exit;	/* NULL at the enter */
	const __u64 *args;
	int64_t result;
	enum weir_abi abi;
	uint8_t word; /* the size of a long */
	bool failed;
	bool abbreviated; /* no -v */
	bool verbose;	  /* structs are read */
	/* At the exit: peeks see memory as it was at the enter, if it was peeked or planned then.
	 */
	bool before;
	/* The call writes over the input that is peeked, so later memory will not do. */
	bool overwritten;
	/* The thread's last call, for restart_syscall; or NULL. */
	const char *previous_call;
	/* A row's printer may set this at the exit, in place of the row's. */
	const struct weir_type *result_type;

	/* The rest is the frame's own. */
	bool continues;
	bool all_inputs;
	bool unanswered; /* the input is unreadable, refused or empty, so no "=> answer" follows */
	uint8_t depth;
	struct weir_pieces entered, exited;
	size_t searched;
	struct weir_fetcher *fetcher;
	const struct weir_piece *fetched[WEIR_REMEMBERED_FETCHES];
	size_t fetch_count;
};

/* A value on its way to a printer. */
struct weir_value {
	const char *name;
	const struct weir_type *type;
	uint64_t number;   /* of a scalar; sign-extended if it is signed */
	const void *bytes; /* of what lies in memory; need not be aligned */
	size_t size;	   /* of `bytes`; less than the type's where the pointer was counted */
	uint64_t count;	   /* of a counted pointer; also given with what it points to */
	bool counted;
	bool out;		      /* the kernel wrote it */
	const struct weir_span *span; /* the payload that it starts, or NULL */
};

/* Exactly `size` bytes, which need not be aligned; or NULL. */
const void *weir_peek(struct weir_decoder *decoder, uint64_t address, size_t size);
/* As many of `size` bytes as there are. */
struct weir_reader weir_peek_some(struct weir_decoder *decoder, uint64_t address, size_t size);
/* The string's bytes up to its NUL, or `limit` of them. NULL if memory ends before either. */
const char *weir_peek_string(struct weir_decoder *decoder, uint64_t address, size_t limit,
			     size_t *length);
/* Copies what weir_peek() gives. The second is for input that the call writes over. */
bool weir_peek_into(struct weir_decoder *decoder, uint64_t address, void *target, size_t size);
bool weir_peek_before(struct weir_decoder *decoder, uint64_t address, void *target, size_t size);
/* As the kernel reads a struct that can grow: up to `room` of `size` bytes, and then zeros. */
bool weir_peek_extended(struct weir_decoder *decoder, uint64_t address, uint64_t size, void *target,
			size_t room);
/* A FILE, SOCKET or POSITION piece, or NULL. */
const struct weir_piece *weir_peek_piece(struct weir_decoder *decoder, enum weir_piece_kind kind,
					 uint64_t key);

/* Whom a pid stands for, or NULL. */
const struct weir_process *weir_peek_process(struct weir_decoder *decoder, uint32_t pid);

/*
 * Copies a struct for showing. If the address is bad, the call has failed before writing it, or
 * -e verbose says no, emits the address and returns false.
 */
bool weir_peek_or_address(struct weir_decoder *decoder, const char *name, uint64_t address,
			  void *target, size_t size);

/*
 * Memory ends at a page boundary. Bytes that end elsewhere were cut by the capture, which had no
 * room for more or a lower limit.
 */
static inline bool weir_is_cut_by_capture(uint64_t address, size_t size)
{
	const size_t smallest_page = 4096;

	return size && (address + size) % smallest_page;
}

/* The errno of a result, or 0. */
static inline int weir_result_errno(int64_t result)
{
	return result < 0 && result >= -WEIR_MAX_ERRNO ? -result : 0;
}

static inline int weir_exit_errno(const struct weir_exit *exit)
{
	int error = weir_result_errno(exit->result);

	return error && !(exit->call.flags & WEIR_CALL_NO_ERRNO) ? error : 0;
}

static inline int64_t weir_sign_extend(uint64_t value, size_t size)
{
	unsigned int shift = 64 - 8 * size;

	return (int64_t)(value << shift) >> shift;
}

/* A cursor over a struct's bytes. Past the end, it reads zeros. */
static inline struct weir_reader weir_value_reader(const struct weir_value *value)
{
	return weir_reader_over(value->bytes, value->size);
}

static inline uint64_t weir_take_ulong(const struct weir_decoder *decoder,
				       struct weir_reader *reader)
{
	return weir_reader_uint(reader, decoder->word);
}

static inline int64_t weir_take_long(const struct weir_decoder *decoder, struct weir_reader *reader)
{
	return weir_sign_extend(weir_take_ulong(decoder, reader), decoder->word);
}

/* The unsigned integer of `size` bytes at `offset` in a struct, or 0 if that is past its end. */
static inline uint64_t weir_value_at(const struct weir_value *value, size_t offset, size_t size)
{
	struct weir_reader reader = weir_value_reader(value);

	weir_reader_take(&reader, offset);
	return weir_reader_uint(&reader, size);
}

/* Shows a value by its type. The second ignores the type's printer, and is for that printer. */
void weir_decode_value(struct weir_decoder *decoder, const struct weir_value *value);
void weir_decode_plain(struct weir_decoder *decoder, const struct weir_value *value);
/* Shorthands: for a number or pointer; for a counted pointer; for bytes that are at hand. */
void weir_decode_number(struct weir_decoder *decoder, const char *name,
			const struct weir_type *type, uint64_t number);
void weir_decode_counted(struct weir_decoder *decoder, const char *name,
			 const struct weir_type *type, uint64_t address, uint64_t count);
void weir_decode_bytes(struct weir_decoder *decoder, const char *name, const struct weir_type *type,
		       const void *bytes, size_t size);
/* For a BUFFER that is not shown plainly: hands it to -e read or -e write, if they ask. */
void weir_decode_dump(struct weir_decoder *decoder, const struct weir_value *value);
/* Announces the dump of one of several messages, if there is to be one. */
void weir_decode_dump_vector(struct weir_decoder *decoder, bool out, size_t index, uint64_t iovecs);
/* The members of a struct without its braces. Returns where the last one ends. */
size_t weir_decode_members(struct weir_decoder *decoder, const struct weir_value *value);
/* The same for bytes that are at hand, which may cut the struct short. */
void weir_decode_members_of(struct weir_decoder *decoder, const struct weir_type *type,
			    const void *bytes, size_t size);
/* iovecs that hold `total` bytes in all. `data` shows each as a counted pointer: a BUFFER. */
void weir_decode_iovecs(struct weir_decoder *decoder, const struct weir_value *value,
			const struct weir_type *data, uint64_t total);
/* What a row without a printer does, in either phase. */
void weir_decode_arguments(struct weir_decoder *decoder, const struct weir_field *arguments);
/* The same, several times faster. */
void weir_decode_simple_arguments(struct weir_decoder *decoder, const struct weir_field *arguments,
				  struct weir_simple_row row);

/* At the enter: asks for the row's printer to run at the exit too. */
static inline void weir_decode_continue(struct weir_decoder *decoder)
{
	decoder->continues = true;
}

/* Says that input is missing because the call has written over it. */
static inline void weir_decode_truncated(struct weir_decoder *decoder)
{
	if (decoder->fetcher)
		decoder->fetcher->truncated = true;
}

/* For a printer that serves several calls. */
static inline enum weir_syscall weir_decoder_call(const struct weir_decoder *decoder)
{
	return weir_syscall_identify(decoder->abi, decoder->enter->call.number);
}

/* How many elements of an array are shown. */
static inline size_t weir_element_limit(const struct weir_decoder *decoder)
{
	return decoder->abbreviated ? decoder->detail->string_limit : UINT32_MAX;
}
