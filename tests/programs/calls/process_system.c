/*
 * Calls on the whole machine, none of which is run unless it only reads; and reserved numbers.
 *
 * Also with: -X verbose
 * Also with: -X raw
 * Also with: -y -s 2
 */
#include <fcntl.h>
#include <linux/kexec.h>
#include <linux/reboot.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>

#include "process.h"

static void fact_calls(void)
{
	CALL(uname, edge(NULL, sizeof(struct utsname)));
	CALL(uname, BAD);
	CALL(olduname, edge(NULL, sizeof(struct utsname)));
	CALL(olduname, NULL);
	CALL(oldolduname, edge(NULL, sizeof(struct utsname)));
	CALL(oldolduname, NULL);
	CALL(sysinfo, BAD);
	CALL(getrandom, edge(NULL, 4), 0, 0);
	CALL(getrandom, edge(NULL, 4), 4, 1);
	CALL(getrandom, edge(NULL, 40), 40, 0);
	CALL(getrandom, BAD, -1, -1);
	PRETEND(uname);
	PRETEND(sysinfo);
	CALL(uname, pattern(sizeof(struct utsname)));
	CALL(sysinfo, pattern(sizeof(struct sysinfo)));
}

static void machine_calls(void)
{
	static const int commands[] = { LINUX_REBOOT_CMD_RESTART, LINUX_REBOOT_CMD_RESTART2,
					LINUX_REBOOT_CMD_CAD_OFF, LINUX_REBOOT_CMD_KEXEC, 5 };

	for (size_t i = 0; i < COUNT(commands); i++)
		CALL(reboot, 1, LINUX_REBOOT_MAGIC2C, commands[i],
		     "more than the string limit allows");
	CALL(reboot, LINUX_REBOOT_MAGIC1, LINUX_REBOOT_MAGIC1, LINUX_REBOOT_CMD_RESTART2, BAD);
	CALL(sethostname, edge_string("name"), 5);
	CALL(sethostname, pattern(64), 64);
	CALL(sethostname, pattern(65), 65);
	CALL(setdomainname, pattern(3), 4);
	CALL(setdomainname, "", 0);
	for (int action = -1; action < 12; action++)
		CALL(syslog, action, BAD, -1);
	for (int level = 0; level < 10; level++)
		CALL(syslog, 8, NULL, level);
	CALL(vhangup);
	CALL(iopl, -1);
	CALL(ioperm, 0, -1, -1);
}

static void module_calls(void)
{
	void *segments = pattern(17 * sizeof(struct kexec_segment));

	CALL(init_module, BAD, -1, "a parameter that is longer than the limit");
	CALL(init_module, NULL, 0, BAD);
	CALL(finit_module, STDIN_FILENO, edge_string(""), -1);
	CALL(finit_module, -1, NULL, 8);
	CALL(delete_module, "a name that is longer than the string limit", O_NONBLOCK | O_TRUNC);
	CALL(delete_module, BAD, 1);
	CALL(kexec_load, BAD, 2, segments, KEXEC_ARCH_X86_64 | KEXEC_ON_CRASH);
	CALL(kexec_load, NULL, 17, segments, 0);
	CALL(kexec_load, NULL, 0, segments, 0xffff0100);
	CALL(kexec_load, NULL, 2, pattern(sizeof(struct kexec_segment)), 0x103);
	CALL(kexec_file_load, STDIN_FILENO, -1, 6, edge_string("quiet"), 7);
	CALL(kexec_file_load, -1, -1, -1, BAD, 0x100);
}

static void reserved_calls(void)
{
	static const int numbers[] = {
		NR__sysctl,	  NR_afs_syscall,
		NR_break,	  NR_create_module,
		NR_epoll_ctl_old, NR_epoll_wait_old,
		NR_ftime,	  NR_get_kernel_syms,
		NR_getpmsg,	  NR_gtty,
		NR_idle,	  NR_lock,
		NR_mpx,		  NR_nfsservctl,
		NR_prof,	  NR_profil,
		NR_putpmsg,	  NR_query_module,
		NR_security,	  NR_stty,
		NR_tuxcall,	  NR_ulimit,
		NR_vm86,	  NR_vm86old,
		NR_vserver,	  1000,
	};

	for (size_t i = 0; i < COUNT(numbers); i++) {
		pretend(numbers[i], ENOSYS);
		CALL_BY(numbers[i], 0, 1, -1, 3, 4, 5);
	}
	CALL(_sysctl, pattern(10 * sizeof(long)));
}

static void calls(void)
{
	static const int refused[] = {
		NR_reboot,	 NR_sethostname,   NR_setdomainname, NR_syslog,
		NR_vhangup,	 NR_iopl,	   NR_ioperm,	     NR_init_module,
		NR_finit_module, NR_delete_module, NR_kexec_load,    NR_kexec_file_load,
	};

	for (size_t i = 0; i < COUNT(refused); i++)
		pretend(refused[i], EPERM);
	fact_calls();
	machine_calls();
	module_calls();
	reserved_calls();
}
