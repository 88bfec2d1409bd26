/* System V messages, semaphores and shared memory. */
#include <asm-generic/hugetlb_encode.h>
#include <sys/stat.h>

#include "record/subcall.h"
#include "syscall/ipc/generated/ipc.h"
#include "syscall/plan/planner.h"
#include "syscall/rows.h"

enum {
	IPC_VERSION_SHIFT = 16
};

/* Flags, the size of a huge page for shared memory, and the permissions. */
static void print_ipc_creation(struct weir_decoder *decoder, const struct weir_value *value)
{
	const struct weir_constants *table = value->type->constants;
	uint32_t flags = value->number & ~ACCESSPERMS;
	uint32_t page = table == &weir_shm_create_flags ? flags >> HUGETLB_FLAG_ENCODE_SHIFT : 0;

	flags -= page << HUGETLB_FLAG_ENCODE_SHIFT;
	weir_emit_open(decoder, value->name, &weir_group_or);
	if (flags)
		weir_emit_flags(decoder, NULL, table, flags);
	if (page) {
		weir_emit_open(decoder, NULL, &weir_group_shift);
		weir_emit_unsigned(decoder, NULL, page);
		weir_emit_enum(decoder, NULL, &weir_shm_shifts, HUGETLB_FLAG_ENCODE_SHIFT);
		weir_emit_close(decoder);
	}
	weir_emit_number(decoder, NULL, value->number & ACCESSPERMS, WEIR_FORMAT_OCTAL);
	weir_emit_close(decoder);
}

static void print_ipc_command(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_open(decoder, value->name, &weir_group_or);
	if (value->number & UAPI_IPC_64)
		weir_emit_enum(decoder, NULL, &weir_ipc_versions, UAPI_IPC_64);
	weir_emit_enum(decoder, NULL, value->type->constants, value->number & ~UAPI_IPC_64);
	weir_emit_close(decoder);
}

static void print_ipc_call(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint16_t call = value->number;

	weir_emit_open(decoder, value->name, &weir_group_or);
	if (value->number != call)
		weir_emit_wordf(decoder, NULL, "%u<<%d",
				(uint32_t)value->number >> IPC_VERSION_SHIFT, IPC_VERSION_SHIFT);
	weir_emit_named(decoder, NULL, call, WEIR_FORMAT_UNSIGNED,
			weir_constant_name(value->type->constants, call));
	weir_emit_close(decoder);
}

static void print_msgbuf(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint64_t type = 0;

	if (!weir_peek_or_address(decoder, value->name, value->number, &type, decoder->word))
		return;
	size_t text = WEIR_MIN(value->count, decoder->detail->string_limit + 1);

	/* Memory that ends in the first word of the text is no message at all. */
	if (!weir_peek(decoder, value->number, decoder->word + WEIR_MIN(text, decoder->word))) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_signed(decoder, "mtype", weir_sign_extend(type, decoder->word));
	weir_decode_counted(decoder, "mtext", &weir_type_buffer, value->number + decoder->word,
			    value->count);
	weir_emit_close(decoder);
}

/* A pointer to a pointer, of which only what the second points to is shown. */
static void print_indirect(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value inner = { value->name, value->type->element, .out = value->out };

	if (!weir_peek_or_address(decoder, value->name, value->number, &inner.number,
				  decoder->word))
		return;
	bool is_lost = value->out && !weir_peek(decoder, inner.number,
						weir_type_size(inner.type->element, decoder->abi));

	if (is_lost)
		weir_emit_open(decoder, value->name, &weir_group_brackets);
	weir_decode_value(decoder, &inner);
	if (is_lost)
		weir_emit_close(decoder);
}

/* The first version of ipc(MSGRCV) points to the buffer's address and the type. */
static void print_packed_msgbuf(struct weir_decoder *decoder, const struct weir_value *value)
{
	struct weir_value message = *value;
	int32_t packed[2];

	if (!weir_peek_or_address(decoder, value->name, value->number, packed, sizeof(packed))) {
		weir_emit_unsigned(decoder, "msgsz", value->count);
		return;
	}
	message.number = (uint32_t)packed[0];
	print_msgbuf(decoder, &message);
	weir_emit_unsigned(decoder, "msgsz", value->count);
	weir_emit_signed(decoder, "msgtyp", packed[1]);
}

/* ipc(SHMAT) returns 0, and stores the address that is shown as the result. */
static void print_packed_shmat(struct weir_decoder *decoder, const struct weir_value *value)
{
	uint32_t address;

	if (decoder->exit) {
		if (!decoder->failed &&
		    weir_peek_into(decoder, decoder->args[2], &address, sizeof(address)))
			decoder->result = address;
		else
			decoder->result_type = &weir_type_unknown;
		return;
	}
	weir_emit_signed(decoder, "shmid", (int)decoder->args[0]);
	weir_emit_address(decoder, "shmaddr", decoder->args[3]);
	weir_emit_flags(decoder, "shmflg", &weir_shm_attach_flags, decoder->args[1]);
	weir_decode_continue(decoder);
}

/* A message is its type, a long, and then as many bytes as are counted. */
static void plan_message(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (planner->verbose)
		weir_plan_copy_with_header(planner, source, weir_abi_word(planner->abi),
					   planner->detail->string_limit + 1);
}

/* clang-format off */
#define KEY { "key", ENUM(ipc_keys) }
#define CREATION(table) FLAGS_OF(table, BYTES(4), PRINTER(print_ipc_creation))
#define COMMAND(table) { "cmd", ENUM_OF(table, BYTES(4), PRINTER(print_ipc_command)) }
#define MESSAGE NUMBER(ADDRESS, WORD, PRINTER(print_msgbuf), .plan = plan_message)

/* IPC_SET reads only some members. */
#define OWNER { "uid", UID, AT(4) }, { "gid", UID }, { "mode", NUMBER(OCTAL, .size = { 4, 2 }), AT(20) }
static const struct weir_type set_permissions = { MEMBERS(OWNER), .size = { 48, 36 } };
static const struct weir_type permissions = {
	MEMBERS(OWNER, { "key", UINT, AT(0) }, { "cuid", UID, AT(12) }, { "cgid", UID }),
	.size = { 48, 36 }
};

static const struct weir_type set_msqid_ds = {
	MEMBERS({ "msg_perm", &set_permissions }, { "msg_qbytes", ULONG, AT_EACH(88, 68) }),
	.size = { 120, 88 }
};
static const struct weir_type msqid_ds = {
	MEMBERS({ "msg_perm", &permissions }, { "msg_stime", ULONG },
		{ "msg_rtime", ULONG, AT_EACH(56, 44) }, { "msg_ctime", ULONG, AT_EACH(64, 52) },
		{ "msg_qnum", ULONG, AT_EACH(80, 64) }, { "msg_qbytes", ULONG },
		{ "msg_lspid", PID }, { "msg_lrpid", PID }),
	.size = { 120, 88 }
};
static const struct weir_type msginfo = {
	MEMBERS({ "msgpool", INT }, { "msgmap", INT }, { "msgmax", INT }, { "msgmnb", INT },
		{ "msgmni", INT }, { "msgssz", INT }, { "msgtql", INT }, { "msgseg", U16 })
};

static const struct weir_type set_semid_ds = {
	MEMBERS({ "sem_perm", &set_permissions }), .size = { 104, 64 }
};
static const struct weir_type semid_ds = {
	MEMBERS({ "sem_perm", &permissions }, { "sem_otime", ULONG },
		{ "sem_ctime", ULONG, AT_EACH(64, 44) }, { "sem_nsems", ULONG, AT_EACH(80, 52) }),
	.size = { 104, 64 }
};
static const struct weir_type seminfo = {
	MEMBERS({ "semmap", INT }, { "semmni", INT }, { "semmns", INT }, { "semmnu", INT },
		{ "semmsl", INT }, { "semopm", INT }, { "semume", INT }, { "semusz", INT },
		{ "semvmx", INT }, { "semaem", INT })
};
static const struct weir_type sembuf = {
	MEMBERS({ "sem_num", U16 }, { "sem_op", S16 }, { "sem_flg", FLAGS_OF(sem_flags, BYTES(2)) })
};

static const struct weir_type set_shmid_ds = {
	MEMBERS({ "shm_perm", &set_permissions }), .size = { 112, 84 }
};
static const struct weir_type shmid_ds = {
	MEMBERS({ "shm_perm", &permissions }, { "shm_segsz", ULONG },
		{ "shm_cpid", PID, AT_EACH(80, 64) }, { "shm_lpid", PID }, { "shm_nattch", ULONG },
		{ "shm_atime", ULONG, AT_EACH(56, 40) }, { "shm_dtime", ULONG, AT_EACH(64, 48) },
		{ "shm_ctime", ULONG, AT_EACH(72, 56) }),
	.size = { 112, 84 }
};
static const struct weir_type shminfo = {
	MEMBERS({ "shmmax", ULONG }, { "shmmin", ULONG }, { "shmmni", ULONG }, { "shmseg", ULONG },
		{ "shmall", ULONG }),
	.size = { 72, 36 }
};
static const struct weir_type shm_info = {
	MEMBERS({ "used_ids", INT }, { "shm_tot", ULONG }, { "shm_rss", ULONG }, { "shm_swp", ULONG },
		{ "swap_attempts", ULONG }, { "swap_successes", ULONG })
};

/* The layouts that ipc() uses unless the command has IPC_64. */
#define OLD_OWNER { "uid", UID16, AT(4) }, { "gid", UID16 }, { "mode", MODE, AT(12) }
static const struct weir_type old_set_permissions = { MEMBERS(OLD_OWNER), BYTES(16) };
static const struct weir_type old_permissions = {
	MEMBERS(OLD_OWNER, { "key", UINT, AT(0) }, { "cuid", UID16, AT(8) }, { "cgid", UID16 }), BYTES(16)
};
static const struct weir_type old_set_msqid_ds = {
	MEMBERS({ "msg_perm", &old_set_permissions }, { "msg_qbytes", U16, AT(48) }), BYTES(56)
};
static const struct weir_type old_msqid_ds = {
	MEMBERS({ "msg_perm", &old_permissions }, { "msg_stime", UINT, AT(24) }, { "msg_rtime", UINT },
		{ "msg_ctime", UINT }, { "msg_qnum", U16, AT(46) }, { "msg_qbytes", U16 },
		{ "msg_lspid", U16 }, { "msg_lrpid", U16 }), BYTES(56)
};
static const struct weir_type old_set_semid_ds = { MEMBERS({ "sem_perm", &old_set_permissions }), BYTES(44) };
static const struct weir_type old_semid_ds = {
	MEMBERS({ "sem_perm", &old_permissions }, { "sem_otime", UINT }, { "sem_ctime", UINT },
		{ "sem_nsems", U16, AT(40) }), BYTES(44)
};
static const struct weir_type old_set_shmid_ds = { MEMBERS({ "shm_perm", &old_set_permissions }), BYTES(48) };
static const struct weir_type old_shmid_ds = {
	MEMBERS({ "shm_perm", &old_permissions }, { "shm_segsz", UINT }, { "shm_cpid", U16, AT(32) },
		{ "shm_lpid", U16 }, { "shm_nattch", U16 }, { "shm_atime", UINT, AT(20) },
		{ "shm_dtime", UINT }, { "shm_ctime", UINT }), BYTES(48)
};
static const struct weir_type old_shminfo = {
	MEMBERS({ "shmmax", UINT }, { "shmmin", UINT }, { "shmmni", UINT }, { "shmseg", UINT }, { "shmall", UINT })
};

/*
 * ipc() of i386 stands for all these calls. It has its pointer in the fourth register, and that of
 * semctl() is behind another one. So the cases are written once, for any place, wrapping and
 * choice of layout.
 */
#define SAME(type) type
#define INDIRECT(type) POINTER(type, PRINTER(print_indirect))
#define BUF(wrap, at, type, direction) FIELDS({ "buf", wrap(POINTER(type)), direction, AT(at) })
#define CASES(...) (const struct weir_case[]){ __VA_ARGS__ }
#define NEWEST(field, wrap, at, type, direction) BUF(wrap, at, &(type), direction)
#define BY_VERSION(field, wrap, at, type, direction) either_##type
#define EITHER(field, wrap, type, direction) \
	static const struct weir_field newest_##type[] = { { "buf", wrap(POINTER(&(type))), direction, AT(3) }, { 0 } }; \
	static const struct weir_field oldest_##type[] = { { "buf", wrap(POINTER(&old_##type)), direction, AT(3) }, { 0 } }; \
	static const struct weir_case versions_##type[] = { { UAPI_IPC_64, newest_##type } }; \
	static const struct weir_field either_##type[] = { \
		CHOICE(field, versions_##type, .otherwise = oldest_##type, .mask = UAPI_IPC_64), { 0 } }
EITHER(1, SAME, set_msqid_ds, IN);
EITHER(1, SAME, msqid_ds, OUT);
EITHER(1, SAME, set_shmid_ds, IN);
EITHER(1, SAME, shmid_ds, OUT);
EITHER(1, SAME, shminfo, OUT);
EITHER(2, INDIRECT, set_semid_ds, IN);
EITHER(2, INDIRECT, semid_ds, OUT);

#define BY_COMMAND(field, at, other, ...) CHOICE(field, (CASES(__VA_ARGS__)), \
	.otherwise = FIELDS({ "buf", other, AT(at) }), .mask = ~UAPI_IPC_64)

#define MSGCTL(at, layout) FIELDS({ "msqid", INT }, COMMAND(msg_commands), BY_COMMAND(1, at, UNREAD, \
	{ UAPI_IPC_SET, layout(1, SAME, at, set_msqid_ds, IN) }, \
	{ UAPI_IPC_STAT, layout(1, SAME, at, msqid_ds, OUT) }, \
	{ UAPI_MSG_STAT, layout(1, SAME, at, msqid_ds, OUT) }, \
	{ UAPI_MSG_STAT_ANY, layout(1, SAME, at, msqid_ds, OUT) }, \
	{ UAPI_IPC_INFO, BUF(SAME, at, &msginfo, OUT) }, \
	{ UAPI_MSG_INFO, BUF(SAME, at, &msginfo, OUT) }))
#define SHMCTL(at, layout) FIELDS({ "shmid", INT }, COMMAND(shm_commands), BY_COMMAND(1, at, UNREAD, \
	{ UAPI_IPC_SET, layout(1, SAME, at, set_shmid_ds, IN) }, \
	{ UAPI_IPC_STAT, layout(1, SAME, at, shmid_ds, OUT) }, \
	{ UAPI_SHM_STAT, layout(1, SAME, at, shmid_ds, OUT) }, \
	{ UAPI_SHM_STAT_ANY, layout(1, SAME, at, shmid_ds, OUT) }, \
	{ UAPI_IPC_INFO, layout(1, SAME, at, shminfo, OUT) }, \
	{ UAPI_SHM_INFO, BUF(SAME, at, &shm_info, OUT) }))
#define SEMCTL(wrap, other, layout) FIELDS({ "semid", INT }, { "semnum", INT }, COMMAND(sem_commands), \
	BY_COMMAND(2, 3, other, \
	{ UAPI_IPC_SET, layout(2, wrap, 3, set_semid_ds, IN) }, \
	{ UAPI_IPC_STAT, layout(2, wrap, 3, semid_ds, OUT) }, \
	{ UAPI_SEM_STAT, layout(2, wrap, 3, semid_ds, OUT) }, \
	{ UAPI_SEM_STAT_ANY, layout(2, wrap, 3, semid_ds, OUT) }, \
	{ UAPI_IPC_INFO, BUF(wrap, 3, &seminfo, OUT) }, \
	{ UAPI_SEM_INFO, BUF(wrap, 3, &seminfo, OUT) }))
#define SEMOP_OF(sops, nsops) \
	{ "semid", INT }, { "sops", ARRAY(&sembuf), IN, BY(2), AT(sops) }, { "nsops", UINT, AT(nsops) }
#define MSGSND(msgp, msgsz) FIELDS({ "msqid", INT }, { "msgp", MESSAGE, IN, BY(2), AT(msgp) }, \
	{ "msgsz", ULONG, AT(msgsz) }, { "msgflg", FLAGS(msg_flags) })
#define MSGRCV(msgp, msgsz, msgtyp, msgflg) FIELDS({ "msqid", INT }, \
	{ "msgp", MESSAGE, OUT, BY(2), AT(msgp) }, { "msgsz", ULONG, AT(msgsz) }, \
	{ "msgtyp", LONG, AT(msgtyp) }, { "msgflg", FLAGS(msg_flags), AT(msgflg) })
#define SHMAT(shmaddr, shmflg) { "shmid", INT }, { "shmaddr", ADDRESS, AT(shmaddr) }, \
	{ "shmflg", FLAGS(shm_attach_flags), AT(shmflg) }

const struct weir_row weir_system_v_rows[] = {
	{ SYS(msgget), CLASS_IPC, FIELDS(KEY, { "msgflg", CREATION(ipc_create_flags) }) },
	{ SYS(msgsnd), CLASS_IPC, MSGSND(1, 2) },
	{ SYS(msgrcv), CLASS_IPC, MSGRCV(1, 2, 3, 4) },
	{ SYS(msgctl), CLASS_IPC, MSGCTL(2, NEWEST) },

	{ SYS(semget), CLASS_IPC,
	  FIELDS(KEY, { "nsems", INT }, { "semflg", CREATION(ipc_create_flags) }) },
	{ SYS(semop), CLASS_IPC, FIELDS(SEMOP_OF(1, 2)) },
	{ SYS(semtimedop), CLASS_IPC,
	  FIELDS(SEMOP_OF(1, 2), { "timeout", POINTER(&weir_type_timespec) }) },
	{ SYS(semtimedop_time64), CLASS_IPC,
	  FIELDS(SEMOP_OF(1, 2), { "timeout", POINTER(&weir_type_timespec64) }) },
	{ SYS(semctl), CLASS_IPC, SEMCTL(SAME, UNREAD, NEWEST) },

	{ SYS(shmget), CLASS_IPC,
	  FIELDS(KEY, { "size", ULONG }, { "shmflg", CREATION(shm_create_flags) }) },
	{ SYS(shmat), CLASS_IPC | CLASS_MEMORY, FIELDS(SHMAT(1, 2)), ADDRESS },
	{ SYS(shmdt), CLASS_IPC | CLASS_MEMORY, FIELDS({ "shmaddr", ADDRESS }) },
	{ SYS(shmctl), CLASS_IPC, SHMCTL(2, NEWEST) },

	/* What is left of ipc(): the calls that it does not know. */
	{ SYS(ipc), CLASS_IPC,
	  FIELDS({ "call", ENUM_OF(ipc_calls, BYTES(4), PRINTER(print_ipc_call)) }, { "first", HEX_LONG },
		 { "second", HEX_LONG }, { "third", HEX_LONG }, { "ptr", HEX_LONG },
		 { "fifth", HEX_LONG }) },
	{ 0 },
};

#define ROW(name, ...) SYS(name), &(const struct weir_row){ SYS(name), __VA_ARGS__ }
#define IPC(number) (WEIR_SUBCALL_IPC + UAPI_##number)

const struct weir_subcall_row weir_ipc_subcalls[] = {
	{ IPC(MSGGET), SYS(msgget) },
	{ IPC(MSGSND), ROW(msgsnd, CLASS_IPC, MSGSND(3, 1)) },
	{ IPC(MSGRCV), ROW(msgrcv, CLASS_IPC, FIELDS({ "msqid", INT },
		{ "msgp", COLLECTED(print_packed_msgbuf), OUT, BY(2), AT(3), .flags = WEIR_FIELD_EVEN_FAILED },
		{ NULL, ULONG, AT(1) }, { "msgflg", FLAGS(msg_flags) })) },
	{ WEIR_SUBCALL_IPC + WEIR_IPC_DIRECT_MSGRCV, ROW(msgrcv, CLASS_IPC, MSGRCV(3, 1, 4, 2)) },
	{ IPC(MSGCTL), ROW(msgctl, CLASS_IPC, MSGCTL(3, BY_VERSION)) },
	{ IPC(SEMGET), SYS(semget) },
	{ IPC(SEMOP), ROW(semop, CLASS_IPC, FIELDS(SEMOP_OF(3, 1))) },
	{ IPC(SEMTIMEDOP), ROW(semtimedop, CLASS_IPC,
		FIELDS(SEMOP_OF(3, 1), { "timeout", POINTER(&weir_type_timespec), AT(4) })) },
	{ IPC(SEMCTL), ROW(semctl, CLASS_IPC, SEMCTL(INDIRECT, POINTER(UNREAD), BY_VERSION)) },
	{ IPC(SHMGET), SYS(shmget) },
	{ IPC(SHMAT), ROW(shmat, CLASS_IPC | CLASS_MEMORY,
		FIELDS(SHMAT(3, 1), { "raddr", POINTER(ADDRESS), OUT, AT(2) }), ADDRESS,
		PRINTER(print_packed_shmat)) },
	{ IPC(SHMDT), ROW(shmdt, CLASS_IPC | CLASS_MEMORY, FIELDS({ "shmaddr", ADDRESS, AT(3) })) },
	{ IPC(SHMCTL), ROW(shmctl, CLASS_IPC, SHMCTL(3, BY_VERSION)) },
	{ 0 },
};
/* clang-format on */
