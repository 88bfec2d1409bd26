/*
 * The types of arguments and of what they point to. A type says both what to capture
 * (plan/value.c) and how to show it (print/value.c). Tables use the shorthands of syscall/rows.h.
 */
#pragma once

#include "base/macros.h"
#include "record/record.h"
#include "syscall/constants.h"

struct weir_decoder;
struct weir_planner;
struct weir_plan_source;
struct weir_value;

/*
 * Shows what a type alone cannot say, with the functions of syscall/print/emit.h. A row's printer
 * gets no value. It runs at the enter, and again at the exit if it asks to.
 */
typedef void weir_printer(struct weir_decoder *decoder, const struct weir_value *value);

enum weir_kind {
	WEIR_KIND_SIGNED,
	WEIR_KIND_UNSIGNED,
	WEIR_KIND_HEX,
	WEIR_KIND_OCTAL,
	WEIR_KIND_ADDRESS, /* a pointer that is not followed */
	WEIR_KIND_FD,
	WEIR_KIND_DIRFD,
	WEIR_KIND_PID,
	WEIR_KIND_UID, /* unsigned, but -1 for all ones */
	WEIR_KIND_ENUM,
	WEIR_KIND_FLAGS,

	/* Pointers. Those marked "counted" take a number of elements from their field. */
	WEIR_KIND_STRING,  /* up to a NUL */
	WEIR_KIND_BUFFER,  /* counted bytes */
	WEIR_KIND_POINTER, /* to one `element`; if counted, to that many of its bytes */
	WEIR_KIND_ARRAY,   /* counted `element`s */
	WEIR_KIND_IOVECS,  /* counted */
	WEIR_KIND_STRINGS, /* pointers to strings, up to a NULL */
	WEIR_KIND_LENGTH,  /* to an int that the kernel updates: [128 => 16] */

	/* These lie in memory. */
	WEIR_KIND_STRUCT,
	WEIR_KIND_ELEMENTS, /* `count` of `element` */
	WEIR_KIND_CHARS,    /* `count` bytes, shown as a string */

	/* Stands for the remaining fields, which depend on an earlier one. */
	WEIR_KIND_CHOICE,
};

enum weir_type_flags {
	/* STRING, BUFFER: a path, which -P matches. -s does not cut a STRING, nor a BUFFER in JSON.
	 */
	WEIR_TYPE_PATH = 1 << 0,
	WEIR_TYPE_WHOLE = 1 << 1,      /* BUFFER, ARRAY: -s does not cut it */
	WEIR_TYPE_HEX = 1 << 2,	       /* BUFFER, CHARS: every byte as \xNN */
	WEIR_TYPE_TERMINATED = 1 << 3, /* BUFFER, CHARS: ends at its first NUL */
	WEIR_TYPE_DATA = 1 << 4,       /* BUFFER, IOVECS: what -e read and -e write dump */
	WEIR_TYPE_PACKED = 1 << 5,     /* STRUCT: no padding */
	WEIR_TYPE_ALIGNED = 1 << 6,    /* aligned to 8 bytes on i386 too */
	WEIR_TYPE_SUMMARY = 1 << 7,    /* STRINGS: only counted, unless -v is given */
	WEIR_TYPE_COLLECT = 1 << 8,    /* a pointer whose memory is left to the collector */
	WEIR_TYPE_TRIMMED = 1 << 9,    /* BUFFER: a NUL at the very end is not shown */
	WEIR_TYPE_GROUP = 1 << 10,     /* PID: of a process group or a session, which has no name */
	/* Where the line waits for the exit after this argument, the separator waits too. */
	WEIR_TYPE_COMMAND = 1 << 15,
};

struct weir_type {
	uint8_t kind;
	uint16_t flags;
	uint16_t size[WEIR_ABI_COUNT]; /* of a STRUCT, 0 means what its fields add up to */
	/*
	 * ELEMENTS, CHARS: how many. Counted POINTER: the least. STRING, BUFFER: replaces -s.
	 * ARRAY: the most that are shown without -v.
	 */
	uint32_t count;
	union {
		const struct weir_constants *constants;
		const struct weir_type *element;
		const struct weir_field *fields;
		const struct weir_choice *choice;
	};
	/* Replaces the kind's way of showing the value, but not its plan. */
	weir_printer *printer;
	/* Replaces the kind's plan, for a value that is in a register. */
	void (*plan)(struct weir_planner *planner, const struct weir_plan_source *source);
};

enum weir_direction {
	WEIR_IN,
	WEIR_OUT,   /* read at the exit, and only if the call succeeded */
	WEIR_INOUT, /* before => after */
};

/* Where a field's count, or a choice's selector, comes from. The low bits number a sibling field.
 */
enum weir_source {
	WEIR_SOURCE_INDEX = 0xff,
	WEIR_SOURCE_FIELD = 1 << 8,
	WEIR_SOURCE_LENGTH = 1 << 9,  /* the sibling is a LENGTH: the lesser of its two values */
	WEIR_SOURCE_RESULT = 1 << 10, /* with FIELD, the lesser of the two */
};

enum weir_field_flags {
	WEIR_FIELD_LABELLED = 1 << 0,	 /* an argument that is shown as name=value */
	WEIR_FIELD_VERBOSE = 1 << 1,	 /* shown with -v; otherwise its struct ends in "..." */
	WEIR_FIELD_NONZERO = 1 << 2,	 /* left out when it is 0 */
	WEIR_FIELD_EVEN_FAILED = 1 << 3, /* OUT, INOUT: read after a failure too */
	WEIR_FIELD_AT_EXIT = 1 << 4,	 /* IN, but not shown before the exit */
	WEIR_FIELD_IF_MOVED = 1 << 5,	 /* INOUT: "=> after" only if the result is not 0 */
	WEIR_FIELD_NOTED = 1 << 6,	 /* IN, and read again for the note on the result */
	WEIR_FIELD_NEWER = 1 << 7,	 /* starts a later version of a struct that can grow */
};

/* An argument or a member. Lists of fields end with one that has no type. */
struct weir_field {
	const char *name; /* NULL: takes its room, and is not shown */
	const struct weir_type *type;
	uint8_t direction; /* of an argument; members have that of their struct */
	uint16_t source;
	uint8_t flags;
	/* Unless 0: shown only if the earlier sibling `if_field` has one of these bits. */
	uint8_t if_field;
	uint32_t if_bits;
	/* 1 + the register or offset, where that is not the next one. */
	uint16_t place[WEIR_ABI_COUNT];
};

/* Whether an OUT field is read after a failure. Plain iovecs are, though not their buffers. */
static inline bool weir_field_survives_failure(const struct weir_field *field)
{
	return (field->flags & WEIR_FIELD_EVEN_FAILED) ||
	       (field->type->kind == WEIR_KIND_IOVECS && !field->type->printer);
}

enum {
	WEIR_MAX_FIELDS = 96,	    /* of one struct, choices included */
	WEIR_LARGEST_STRUCT = 4096, /* of those that can grow */
};

/* Bits for the ABIs that a row or case is for. 0 is all of them. */
static inline bool weir_abis_include(unsigned int abis, enum weir_abi abi)
{
	return !abis || (abis & 1U << abi);
}

struct weir_case {
	uint32_t value;
	const struct weir_field *fields; /* or NULL */
	const struct weir_type *result;	 /* replaces that of the row */
	uint8_t abis;
};

/* The kernel tries the cases in order, so the common ones come first. */
struct weir_choice {
	const struct weir_case *cases;
	size_t count;
	const struct weir_field *otherwise;
	uint32_t mask; /* of the selector; 0 is all 32 bits */
};

static inline size_t weir_abi_word(enum weir_abi abi)
{
	return abi == WEIR_ABI_I386 ? sizeof(uint32_t) : sizeof(uint64_t);
}

static inline bool weir_type_is_pointer(const struct weir_type *type)
{
	return type->kind >= WEIR_KIND_STRING && type->kind <= WEIR_KIND_LENGTH;
}

/* A number or pointer, as opposed to what only lies in memory. */
static inline bool weir_type_is_scalar(const struct weir_type *type)
{
	return type->kind < WEIR_KIND_STRUCT;
}

/* A scalar's value from a register that may hold more: cut to size, and sign-extended if signed. */
static inline uint64_t weir_type_narrow(const struct weir_type *type, enum weir_abi abi,
					uint64_t value)
{
	const unsigned int signed_kinds = 1 << WEIR_KIND_SIGNED | 1 << WEIR_KIND_FD |
					  1 << WEIR_KIND_DIRFD | 1 << WEIR_KIND_PID;
	unsigned int shift = 64 - 8 * type->size[abi];

	value <<= shift;
	return signed_kinds >> type->kind & 1 ? (uint64_t)((int64_t)value >> shift)
					      : value >> shift;
}

size_t weir_type_measure(const struct weir_type *type, enum weir_abi abi);

static inline size_t weir_type_size(const struct weir_type *type, enum weir_abi abi)
{
	return type->size[abi] ? type->size[abi] : weir_type_measure(type, abi);
}

/* The offset of a member of `parent`, when the one before it ends at `end`. */
size_t weir_member_offset(const struct weir_type *parent, const struct weir_field *member,
			  enum weir_abi abi, size_t end);

/* The register of an argument. Moves *next past it: i386 passes 64 bits in two registers. */
static inline size_t weir_argument_register(const struct weir_field *argument, enum weir_abi abi,
					    size_t *next)
{
	size_t index = argument->place[abi] ? argument->place[abi] - 1U : *next;

	*next = index + 1 + (argument->type->size[abi] > weir_abi_word(abi));
	return index;
}

/* The case for a selector, or NULL. */
const struct weir_case *weir_choice_find(const struct weir_choice *choice, enum weir_abi abi,
					 uint64_t selector);
