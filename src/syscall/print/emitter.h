/*
 * What decoders talk to. They describe structure, and an emitter turns it into strace's text or
 * into JSON. Every value has a name, which is NULL inside an array. Decoders use
 * syscall/print/emit.h.
 */
#pragma once

#include "record/file.h"
#include "record/record.h"
#include "syscall/constants.h"

enum weir_format {
	WEIR_FORMAT_SIGNED,
	WEIR_FORMAT_UNSIGNED,
	WEIR_FORMAT_HEX,
	WEIR_FORMAT_OCTAL,
	WEIR_FORMAT_ADDRESS,
	WEIR_FORMAT_UNREAD,    /* an address in place of what it points to */
	WEIR_FORMAT_INTERFACE, /* the index of a network interface */
};

enum weir_string_flags {
	WEIR_STRING_CUT = 1 << 0,
	WEIR_STRING_HEX = 1 << 1,
	WEIR_STRING_PATH = 1 << 2,
	WEIR_STRING_ABSTRACT = 1 << 3, /* a socket name that starts with NUL: @"name" */
};

enum weir_shape {
	WEIR_SHAPE_OBJECT,
	WEIR_SHAPE_ARRAY,
	WEIR_SHAPE_WRAPPER, /* only punctuation, such as htons(80): the value inside takes its name
			     */
	WEIR_SHAPE_FLAGS, /* one list of strings, whatever constants, flags and numbers it holds */
};

/* A way to group values: its punctuation in text, and its shape in JSON. */
struct weir_group {
	const char *open;
	const char *separator;
	const char *close;
	enum weir_shape shape;
	bool labelled; /* text shows name=value */
};

enum weir_mark {
	WEIR_MARK_MORE,	   /* values have been left out: ... */
	WEIR_MARK_CHANGED, /* the next value is the previous one after the call: => */
	WEIR_MARK_LABEL,   /* text shows the next value's name */
	WEIR_MARK_NO_LABEL,
	WEIR_MARK_PAUSE, /* the next value comes at the exit; text writes its separator now */
};

struct weir_descriptor {
	int fd;
	bool directory;		       /* AT_FDCWD has a meaning */
	const struct weir_piece *file; /* each is NULL if it is not known */
	const struct weir_piece *socket;
};

struct weir_pid {
	int number;
	bool group;			    /* of a process group or a session */
	const struct weir_process *process; /* or NULL */
};

/* Of a buffer for -e read or -e write. */
struct weir_dump {
	int index; /* of its iovec, or -1 */
	uint32_t tid;
	uint64_t address;
	uint64_t size;
	const void *bytes;
	size_t shown; /* less than the size if the rest cannot be read */
};

struct weir_emitter;

/* An emitter that wants only some of these copies the rest from weir_silent_emitter. */
struct weir_emitter_ops {
	void (*number)(struct weir_emitter *emitter, const char *name, uint64_t value,
		       enum weir_format format);
	/* `symbol` is the value's name. Without one, `unknown` may be a comment on the number. */
	void (*constant)(struct weir_emitter *emitter, const char *name, uint64_t value,
			 enum weir_format format, const char *symbol, const char *unknown);
	void (*flags)(struct weir_emitter *emitter, const char *name, uint64_t value,
		      const struct weir_constants *table);
	/* Text that needs no quotes or escapes. */
	void (*word)(struct weir_emitter *emitter, const char *name, const char *text);
	void (*string)(struct weir_emitter *emitter, const char *name, const void *bytes,
		       size_t size, unsigned int flags);
	void (*descriptor)(struct weir_emitter *emitter, const char *name,
			   const struct weir_descriptor *descriptor);
	void (*open)(struct weir_emitter *emitter, const char *name,
		     const struct weir_group *group);
	void (*close)(struct weir_emitter *emitter);
	void (*mark)(struct weir_emitter *emitter, enum weir_mark mark);
	/* Goes into text as it is, and not into JSON. */
	void (*decoration)(struct weir_emitter *emitter, const char *text);
	/* May be NULL, and then a pid is a signed number. */
	void (*pid)(struct weir_emitter *emitter, const char *name, const struct weir_pid *pid);
	/* May be NULL. */
	void (*dump)(struct weir_emitter *emitter, const struct weir_dump *dump);
	/* Comes before the dumps of each message of a batch. May be NULL. */
	void (*dump_vector)(struct weir_emitter *emitter, size_t index, size_t iovecs);
};

/* -X */
enum weir_constant_style {
	WEIR_CONSTANTS_ABBREV,
	WEIR_CONSTANTS_RAW,
	WEIR_CONSTANTS_VERBOSE,
};

struct weir_emitter {
	const struct weir_emitter_ops *ops;
	enum weir_constant_style style;
	const struct weir_run *run; /* has the time zone, and names; or NULL */
	bool structured;	    /* for programs: no shorthands, such as ~[...] for a set */
};

/* Drops everything. */
extern const struct weir_emitter_ops weir_silent_emitter;
