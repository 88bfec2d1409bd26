/* Numbers that Linux reserves and has never implemented, or implements no longer. */
#include "syscall/rows.h"

/* clang-format off */
#define RAW1 { "arg0", HEX_LONG }
#define RAW2 RAW1, { "arg1", HEX_LONG }
#define RAW3 RAW2, { "arg2", HEX_LONG }
#define RAW4 RAW3, { "arg3", HEX_LONG }

static const struct weir_field one[] = { RAW1, { 0 } };
static const struct weir_field two[] = { RAW2, { 0 } };
static const struct weir_field three[] = { RAW3, { 0 } };
static const struct weir_field four[] = { RAW4, { 0 } };
static const struct weir_field five[] = { RAW4, { "arg4", HEX_LONG }, { 0 } };

static const struct weir_type sysctl_arguments = {
	MEMBERS({ "name", ADDRESS }, { "nlen", INT }, { "oldval", ADDRESS }, { "oldlenp", ADDRESS },
		{ "newval", ADDRESS }, { "newlen", ULONG }, { NULL, ELEMENTS(ULONG, 4) })
};

const struct weir_row weir_obsolete_rows[] = {
	{ SYS(_sysctl), 0, FIELDS({ "args", POINTER(&sysctl_arguments) }) },
	{ SYS(afs_syscall), 0, five },
	{ SYS(break), CLASS_MEMORY },
	{ SYS(create_module), 0, two },
	{ SYS(epoll_ctl_old), 0, four },
	{ SYS(epoll_wait_old), 0, four },
	{ SYS(ftime) },
	{ SYS(get_kernel_syms), 0, one },
	{ SYS(getpmsg), CLASS_NET, five },
	{ SYS(gtty), 0, two },
	{ SYS(idle) },
	{ SYS(lock) },
	{ SYS(mpx) },
	{ SYS(nfsservctl), 0, three },
	{ SYS(prof) },
	{ SYS(profil), 0, four },
	{ SYS(putpmsg), CLASS_NET, five },
	{ SYS(query_module), 0, five },
	{ SYS(security), 0, three },
	{ SYS(stty), 0, two },
	{ SYS(tuxcall), 0, three },
	{ SYS(ulimit), 0, two },
	{ SYS(vm86), 0, five },
	{ SYS(vm86old), 0, one },
	{ SYS(vserver), 0, five },
	{ 0 },
};
/* clang-format on */
