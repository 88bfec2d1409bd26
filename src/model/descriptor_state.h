/* Inside model/descriptors.h: what its files share. */
#pragma once

#include "model/descriptor_table.h"
#include "model/descriptors.h"
#include "syscall/descriptor_uses.h"

/* In a slot of the model's thread. */
struct weir_descriptor_thread {
	struct weir_descriptor_table *table;
	/* Looked up at the enter, since another thread may close them before the exit. */
	struct weir_call_subject subject;
	struct weir_object *source; /* of a copy, whose subject is its target */
	bool is_read_end;
};

struct weir_descriptors {
	struct weir_consumer consumer;
	struct weir_buffer transfers;
	struct weir_buffer in_flight; /* see socket_calls.c */
	struct weir_buffer path;
	struct weir_object *operand; /* of the operation of io_uring at hand */
	uint32_t gaps;		     /* places at which calls are missing */
	uint64_t serial;	     /* of the last pipe or connection that has no inode */
	bool has_names;		     /* a descriptor has been looked up */
	bool has_rings, has_operations, has_relative_paths; /* of io_uring */
};

/* A syscall, at its enter or at its exit. */
struct weir_descriptor_call {
	struct weir_descriptors *all;
	struct weir_descriptor_thread *thread;
	const struct weir_descriptor_use *use;
	const struct weir_enter *enter;
	const struct weir_exit *exit; /* NULL at the enter */
	int error;
};

static inline uint64_t weir_descriptor_call_flags(const struct weir_descriptor_call *call)
{
	return call->use->flags ? call->enter->args[call->use->flags - 1] : 0;
}

/* descriptors.c. Makes an unnamed entry for a descriptor that has none. NULL without memory. */
struct weir_open_descriptor *weir_descriptors_look_up(const struct weir_descriptor_call *call,
						      uint32_t fd);
/* Takes over the reference to `object`. */
void weir_descriptors_install(const struct weir_descriptor_call *call, uint32_t fd,
			      struct weir_object *object, bool closes_on_exec);
void weir_descriptors_add_transfer(struct weir_descriptors *all, struct weir_transfer transfer);

/* socket_calls.c. The second is for calls that send or receive with an address. */
void weir_socket_call_follow(const struct weir_descriptor_call *call);
void weir_socket_call_transfer(const struct weir_descriptor_call *call,
			       struct weir_transfer transfer);
void weir_socket_calls_release(struct weir_descriptors *all);

/* ring_operations.c */
void weir_ring_operation_follow(struct weir_descriptors *all, struct weir_descriptor_thread *thread,
				const struct weir_item *item);
