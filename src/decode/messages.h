/* What a call of a socket says beside its data: addresses, lengths, and descriptors that it passes.
 */
#pragma once

#include "syscall/print/decoder.h"

struct weir_message {
	struct weir_reader address; /* a struct sockaddr; empty if there is none */
	struct weir_reader control;
	uint32_t length; /* in a batch: the bytes that were sent or received */
};

/* A decoder that is good for nothing but peeking, at the exit if there is one. */
struct weir_decoder weir_decoder_over_call(const struct weir_enter *enter,
					   const struct weir_exit *exit);

/* The address in `argument`, whose length is the next one, or with `returned` lies behind that. */
struct weir_reader weir_peek_address(struct weir_decoder *decoder, size_t argument, bool returned);
/* Reads a struct msghdr, or with `batched` an mmsghdr. Returns false if it was not captured. */
bool weir_peek_message(struct weir_decoder *decoder, size_t index, bool batched,
		       struct weir_message *message);
/* Takes control messages up to the next SCM_RIGHTS, and returns its ints. Empty at the end. */
struct weir_reader weir_take_rights(struct weir_reader *control, size_t word);

/* Peeks at what model/descriptors.h wants and a line does not show. See
 * weir_plan_descriptor_uses(). */
void weir_peek_for_descriptors(struct weir_decoder *decoder);
