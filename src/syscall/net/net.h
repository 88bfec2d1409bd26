/* What the printers of sockets share with each other and with netlink. */
#pragma once

#include "syscall/net/span.h"
#include "syscall/net/types.h"
#include "syscall/print/emit.h"

/* An address of 4 or 16 bytes, as a `member` of a struct or on its own: inet_addr("127.0.0.1"). */
void weir_emit_ip_address(struct weir_decoder *decoder, const char *name, const void *bytes,
			  size_t size, bool member);
/* The same in a field of `room` bytes, all of which -X raw shows. */
void weir_emit_padded_ip_address(struct weir_decoder *decoder, const char *name, const void *bytes,
				 size_t size, size_t room, bool member);
/* Like weir_type_ethernet_protocol, but as bytes under -X raw. */
void weir_emit_ethernet_protocol(struct weir_decoder *decoder, const char *name, uint16_t protocol);
/* 00:11:22:33:44:55 */
/* The same, but no longer than the addresses of a type of link, such as ARPHRD_ETHER. */
void weir_emit_link_address(struct weir_decoder *decoder, const char *name, int link_type,
			    const void *bytes, size_t size);
/* The members after the family. Returns false if the address is too short, or `variant` NULL. */
bool weir_decode_address_members(struct weir_decoder *decoder, const struct weir_variant *variant,
				 const struct weir_value *address);
/* The control messages of a msghdr. */
void weir_decode_controls(struct weir_decoder *decoder, uint64_t address, uint64_t size);
/* The protocol of the socket in argument 0 if that is a netlink socket, or else -1. */
int weir_netlink_protocol(struct weir_decoder *decoder);
/* The note after a result of 0: (Timeout). */
void weir_note_timeout(struct weir_decoder *decoder);
/* In an open note: "left {...}" for the time at `address`, if there is one. */
void weir_note_time_left(struct weir_decoder *decoder, const struct weir_type *type,
			 uint64_t address);
