/* Building netlink messages. */
#pragma once

#include "net.h"

#define PATH(...) (const uint16_t[]){ __VA_ARGS__ }, COUNT(((uint16_t[]){ __VA_ARGS__ }))
#define TOP NULL, 0

struct port {
	int fd;
	struct sockaddr_nl address;
};

/* A message under construction. */
struct message {
	struct nlmsghdr header;
	char room[4096];
};

static inline struct port open_port(int protocol)
{
	struct port port = { open_socket(AF_NETLINK, SOCK_RAW, protocol), { AF_NETLINK } };
	socklen_t size = sizeof(port.address);

	compare(false);
	if (bind(port.fd, (void *)&port.address, size) ||
	    getsockname(port.fd, (void *)&port.address, &size))
		abort();
	port.address.nl_pad = 0;
	compare(true);
	return port;
}

static inline void *append(struct message *message, const void *bytes, size_t size)
{
	char *start = (char *)message + NLMSG_ALIGN(message->header.nlmsg_len);

	message->header.nlmsg_len = start + size - (char *)message;
	return bytes ? memcpy(start, bytes, size) : start;
}

static inline struct nlattr *add_attribute(struct message *message, uint16_t type,
					   const void *bytes, size_t size)
{
	struct nlattr *header =
		append(message, &(struct nlattr){ NLA_HDRLEN + size, type }, NLA_HDRLEN);

	append(message, bytes, size);
	return header;
}

static inline struct message start(uint16_t type, uint16_t flags, uint8_t family, size_t body_size)
{
	struct message message = { { NLMSG_HDRLEN, type, flags }, { (char)family } };

	append(&message, NULL, body_size);
	return message;
}
