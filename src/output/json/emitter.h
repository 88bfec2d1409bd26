/* Turns the structure that decoders describe into the members of a JSON object. */
#pragma once

#include "output/json/value.h"
#include "syscall/print/emitter.h"

enum {
	WEIR_JSON_DEPTH = 64
};

/* NAME[_DETAIL][_after]. An element of an array has no name. */
struct weir_json_key {
	const char *name;
	const char *detail;
	bool after;
};

enum weir_json_context {
	WEIR_JSON_OBJECT,
	WEIR_JSON_ARRAY,
	WEIR_JSON_FLAGS,
	WEIR_JSON_PHRASE, /* a group among flags, which becomes one string: 21<<MAP_HUGE_SHIFT */
};

struct weir_json_level {
	const struct weir_group *group;
	enum weir_json_context context; /* of the values inside */
	struct weir_json_key key;
	char close; /* or 0 */
	size_t count;
	bool cut;
};

struct weir_json_emitter {
	struct weir_emitter emitter;
	struct weir_json_out to;
	struct weir_buffer path; /* scratch, which the owner releases */
	unsigned int fds;	 /* enum weir_fd_details */

	struct weir_json_level levels[WEIR_JSON_DEPTH];
	size_t depth;
	size_t hidden; /* groups that are open beyond the deepest level */
	bool changed;
};

void weir_json_emitter_init(struct weir_json_emitter *json, struct weir_json_out to,
			    unsigned int fds);
/* Closes the groups that are open. The next value is a member of the caller's object. */
void weir_json_emitter_unwind(struct weir_json_emitter *json);
