/* The lists of rows in this folder. */
#include "syscall/table.h"

extern const struct weir_row weir_credential_rows[];
extern const struct weir_row weir_futex_rows[];
extern const struct weir_row weir_lifecycle_rows[];
extern const struct weir_row weir_memory_rows[];
extern const struct weir_row weir_obsolete_rows[];
extern const struct weir_row weir_prctl_rows[];
extern const struct weir_row weir_ptrace_rows[];
extern const struct weir_row weir_scheduling_rows[];
extern const struct weir_row weir_signal_rows[];
extern const struct weir_row weir_system_rows[];
extern const struct weir_row weir_thread_rows[];
extern const struct weir_row weir_time_rows[];

/* clang-format off */
const struct weir_row *const weir_process_rows[] = {
	weir_credential_rows,
	weir_futex_rows,
	weir_lifecycle_rows,
	weir_memory_rows,
	weir_obsolete_rows,
	weir_prctl_rows,
	weir_ptrace_rows,
	weir_scheduling_rows,
	weir_signal_rows,
	weir_system_rows,
	weir_thread_rows,
	weir_time_rows,
	NULL,
};
/* clang-format on */
