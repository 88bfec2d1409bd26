/* The Unix, TCP and UDP sockets of a network namespace, from sock_diag. */
#pragma once

#include <netinet/in.h>
#include <sys/un.h>

#include "why/state.h"

/* An IPv4 address is mapped into IPv6, as a socket that takes both has it. */
struct weir_why_endpoint {
	struct in6_addr address;
	uint16_t port;
};

struct weir_why_socket {
	uint32_t inode;	  /* 0 until it is accepted, and after it is closed */
	uint8_t protocol; /* IPPROTO_TCP, IPPROTO_UDP, or 0 for Unix */
	uint8_t state;	  /* as TCP's */
	/* In bytes. A listener has the connections that wait to be accepted, and their limit. */
	uint32_t unread, unsent;

	struct weir_why_endpoint local, remote;
	uint32_t retransmissions;

	uint32_t peer;	   /* an inode */
	uint32_t listener; /* the inode of the one that has yet to accept this connection */
	uint32_t file_inode;
	char name[sizeof(((struct sockaddr_un *)0)->sun_path) +
		  1]; /* an abstract one starts with @ */
};

struct weir_why_network {
	struct weir_buffer sockets;
	struct weir_buffer listeners; /* pointers to some of those */
	struct weir_map by_inode;
	struct weir_map by_endpoints; /* by a hash */
};

/* That of the thread. It has no sockets if it cannot be read, and is NULL without memory. */
const struct weir_why_network *weir_why_network(struct weir_why *why, pid_t tid);
void weir_why_release_networks(struct weir_why *why);
/* The other end of a TCP connection, or NULL if that is not in this namespace. */
const struct weir_why_socket *weir_why_tcp_peer(const struct weir_why_network *network,
						const struct weir_why_socket *socket);
/* Turns the `size` bytes of a sun_path into a name. */
void weir_why_name_socket(struct weir_why_socket *socket, const char *path, size_t size);
