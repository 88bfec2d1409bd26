/* The calls that socketcall() and the old select() of i386 stand for. See record/subcall.h. */
#include "record/subcall.h"

#include <linux/net.h>

#include "syscall/table.h"

/* clang-format off */
const struct weir_subcall_row weir_net_subcalls[] = {
	{ WEIR_SUBCALL_SELECT, WEIR_SYS_select },
#define CALL(number, name) { WEIR_SUBCALL_SOCKET + SYS_##number, WEIR_SYS_##name }
	CALL(SOCKET, socket), CALL(BIND, bind), CALL(CONNECT, connect), CALL(LISTEN, listen),
	CALL(ACCEPT, accept), CALL(GETSOCKNAME, getsockname), CALL(GETPEERNAME, getpeername),
	CALL(SOCKETPAIR, socketpair), CALL(SEND, send), CALL(RECV, recv), CALL(SENDTO, sendto),
	CALL(RECVFROM, recvfrom), CALL(SHUTDOWN, shutdown), CALL(SETSOCKOPT, setsockopt),
	CALL(GETSOCKOPT, getsockopt), CALL(SENDMSG, sendmsg), CALL(RECVMSG, recvmsg),
	CALL(ACCEPT4, accept4), CALL(RECVMMSG, recvmmsg), CALL(SENDMMSG, sendmmsg),
	{ 0 },
};
/* clang-format on */
