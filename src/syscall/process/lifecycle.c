/* Starting programs and ending them. */
#include "syscall/process/printers.h"
#include "syscall/rows.h"

/* clang-format off */
#define ARGUMENTS TYPE(WEIR_KIND_STRINGS, WORD)
#define ENVIRONMENT TYPE(WEIR_KIND_STRINGS, WEIR_TYPE_SUMMARY, WORD)

const struct weir_row weir_lifecycle_rows[] = {
	{ SYS(execve), CLASS_FILE | CLASS_PROCESS,
	  FIELDS({ "path", PATH }, { "argv", ARGUMENTS }, { "envp", ENVIRONMENT }) },
	{ SYS(execveat), CLASS_DESC | CLASS_FILE | CLASS_PROCESS,
	  FIELDS({ "dirfd", DIRFD }, { "path", PATH }, { "argv", ARGUMENTS },
		 { "envp", ENVIRONMENT }, { "flags", FLAGS(at_flags) }) },
	{ SYS(exit), CLASS_PROCESS, FIELDS({ "status", INT }) },
	{ SYS(exit_group), CLASS_PROCESS, FIELDS({ "status", INT }) },
	{ SYS(restart_syscall), 0, PRINTER(restart_syscall) },
	{ 0 },
};
/* clang-format on */
