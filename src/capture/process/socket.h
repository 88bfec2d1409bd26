/* What the collector learns about a socket of a stopped thread. bpf/socket.bpf.h gives the same. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "record/file.h"

/* Without `endpoints`, describes only netlink sockets, whose protocol the decoders need. */
bool weir_socket_describe(pid_t tid, int fd, bool endpoints, struct weir_socket *described);
/* Whether SO_SNDTIMEO, or else SO_RCVTIMEO, is set. Also true if the socket cannot be borrowed. */
bool weir_socket_may_time_out(pid_t tid, int fd, bool sending);
