/* What the writers say about a SOCKET piece. */
#pragma once

#include <netinet/in.h>

#include "record/file.h"

enum {
	WEIR_ENDPOINT_SIZE = sizeof("[]:65535") + INET6_ADDRSTRLEN
};

/* What does not apply to a socket is empty, NULL or 0. */
struct weir_socket_view {
	const char *protocol; /* as the kernel names it: TCP, UDPv6, UNIX-STREAM */
	uint64_t inode;
	uint64_t peer_inode;
	char local[WEIR_ENDPOINT_SIZE]; /* 127.0.0.1:80, [::1]:80, or ROUTE:812 for netlink */
	char remote[WEIR_ENDPOINT_SIZE];
	const char *path;
	size_t path_size;
	bool abstract;
};

/* Returns false if the piece is NULL or short, or if its kind of socket has no name here. */
bool weir_socket_view(const struct weir_piece *piece, struct weir_socket_view *view);
/* `family` is AF_INET or AF_INET6. */
void weir_format_endpoint(char text[WEIR_ENDPOINT_SIZE], int family, const void *address,
			  uint16_t port);
