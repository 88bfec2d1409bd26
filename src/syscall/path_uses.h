/* What calls do to the files that they name: for the list of files, and for capturing its needs. */
#pragma once

#include "syscall/table.h"

struct weir_planner;

enum weir_path_action {
	WEIR_PATH_NONE,
	WEIR_PATH_LOOK_UP,
	WEIR_PATH_OPEN,	    /* as the flags in the next argument say */
	WEIR_PATH_OPEN_HOW, /* as the struct open_how in the next argument says */
	WEIR_PATH_CREAT,
	WEIR_PATH_EXECUTE,
	WEIR_PATH_WRITE,
	WEIR_PATH_CREATE,
	WEIR_PATH_DELETE,
	WEIR_PATH_RENAME_FROM,
	WEIR_PATH_RENAME_TO,
	WEIR_PATH_CHANGE, /* its mode, owner, times or extended attributes */
};

struct weir_path_use {
	uint8_t action;
	uint8_t argument;
	bool at; /* the argument before it is a directory's descriptor */
};

enum {
	WEIR_MOST_PATH_USES = 2,
	/* Of a command line that is captured for a recording. */
	WEIR_COMMAND_WORDS = 1024,
	WEIR_COMMAND_WORD_SIZE = 4096,
};

/* WEIR_MOST_PATH_USES of them. The first has no action if the call names no file. */
const struct weir_path_use *weir_path_uses(enum weir_abi abi, int number);
const struct weir_path_use *weir_path_uses_of(enum weir_syscall call);

static inline bool weir_path_action_opens(enum weir_path_action action)
{
	return action >= WEIR_PATH_OPEN && action <= WEIR_PATH_CREAT;
}

static inline bool weir_path_use_opens(const struct weir_path_use *use)
{
	return weir_path_action_opens(use->action);
}

/* An execve always has the working directory, which the operations of io_uring lack. */
static inline bool weir_path_use_tells_directory(const struct weir_path_use *use)
{
	return use->action == WEIR_PATH_EXECUTE && !use->at;
}

/* Steps for the directory that a relative path starts from, and for the file that is opened. */
void weir_plan_path_uses(struct weir_planner *planner, enum weir_syscall call);
