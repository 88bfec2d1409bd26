/* POSIX message queues. */
#include <linux/fcntl.h>

#include "syscall/detail.h"
#include "syscall/ipc/generated/ipc.h"
#include "syscall/rows.h"

/* clang-format off */
#define MQDES { "mqdes", FD }
#define MQ_ATTR(flags) POINTER(TYPE(MEMBERS({ "mq_flags", flags }, { "mq_maxmsg", LONG }, \
	{ "mq_msgsize", LONG }, { "mq_curmsgs", LONG }), .size = { 64, 32 }))
#define MQ_SEND(call, time) \
	{ SYS(call), CLASS_DESC, FIELDS(MQDES, { "msg_ptr", DATA, IN, BY(2) }, { "msg_len", ULONG }, \
		{ "msg_prio", UINT }, { "abs_timeout", POINTER(time) }) }
#define MQ_RECEIVE(call, time) \
	{ SYS(call), CLASS_DESC, FIELDS(MQDES, { "msg_ptr", DATA, OUT, BY_RESULT }, \
		{ "msg_len", ULONG }, { "msg_prio", POINTER(UINT), OUT }, \
		{ "abs_timeout", POINTER(time) }) }

const struct weir_row weir_mq_rows[] = {
	{ SYS(mq_open), CLASS_DESC,
	  FIELDS({ "name", STRING_WITH(.count = WEIR_PATH_LIMIT - 1) }, { "oflag", FLAGS(open_flags) },
		 { "mode", MODE, IF_BITS(1, O_CREAT) },
		 { "attr", MQ_ATTR(HEX_LONG), IF_BITS(1, O_CREAT) }), FD },
	{ SYS(mq_unlink), 0, FIELDS({ "name", STRING_WITH(.count = WEIR_PATH_LIMIT - 1) }) },
	MQ_SEND(mq_timedsend, &weir_type_timespec),
	MQ_SEND(mq_timedsend_time64, &weir_type_timespec64),
	MQ_RECEIVE(mq_timedreceive, &weir_type_timespec),
	MQ_RECEIVE(mq_timedreceive_time64, &weir_type_timespec64),
	{ SYS(mq_notify), CLASS_DESC, FIELDS(MQDES, { "sevp", POINTER(&weir_type_sigevent) }) },
	{ SYS(mq_getsetattr), CLASS_DESC,
	  FIELDS(MQDES, { "newattr", MQ_ATTR(FLAGS_OF(mq_flags, WORD)) },
		 { "oldattr", MQ_ATTR(FLAGS_OF(mq_flags, WORD)), OUT }) },
	{ 0 },
};
/* clang-format on */
