/* Turns the structure that decoders describe into strace's text. */
#pragma once

#include "model/model.h"
#include "output/display.h"
#include "output/text/page.h"

enum {
	WEIR_TEXT_DEPTH = 64,
	WEIR_TEXT_PEERS = 1024,
};

/* Of a Unix stream socket. Its peer has no inode once it is closed, so the last one is kept. */
struct weir_text_peer {
	uint32_t inode, peer_inode;
};

/* It can pause in the middle of a call, so each thread has its own. */
struct weir_text_emitter {
	struct weir_emitter emitter;
	const struct weir_display *display;
	const struct weir_model *model;
	struct weir_page *page;
	struct weir_buffer *out;      /* of the page */
	struct weir_buffer *path;     /* scratch */
	struct weir_buffer *dumps;    /* the lines that follow the call */
	struct weir_text_peer *peers; /* WEIR_TEXT_PEERS of them, by their inodes */

	const struct weir_group *group;
	const struct weir_group *outer[WEIR_TEXT_DEPTH];
	unsigned int depth;
	bool separate; /* a value has come before the next one */
	bool label;    /* the next value shows its name */
};

extern const struct weir_emitter_ops weir_text_emitter_ops;
extern const struct weir_group weir_text_arguments, weir_text_named_arguments;

/* Starts a list of values, such as the arguments of a call. */
static inline void weir_text_emitter_reset(struct weir_text_emitter *text,
					   const struct weir_group *group)
{
	text->group = group;
	text->depth = 0;
	text->separate = false;
	text->label = group->labelled;
}

/* Adds what -y knows of a descriptor. */
void weir_text_describe(struct weir_text_emitter *text, const struct weir_descriptor *descriptor);
/* Adds <name>, if the thread is known. */
void weir_text_name_pid(struct weir_text_emitter *text, uint32_t tid);
void weir_text_describe_pid(struct weir_text_emitter *text, const struct weir_pid *pid);
/* if_nametoindex("lo"), or the index of an interface that is not known. */
void weir_text_name_interface(struct weir_text_emitter *text, uint32_t index);
