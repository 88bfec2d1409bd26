/* The calls that set up objects of the kernel: BPF, perf events, io_uring, keys and Landlock. */
#include "syscall/table.h"

extern const struct weir_row weir_bpf_rows[];
extern const struct weir_row weir_io_uring_rows[];
extern const struct weir_row weir_key_rows[];
extern const struct weir_row weir_landlock_rows[];
extern const struct weir_row weir_perf_rows[];

const struct weir_row *const weir_kernel_rows[] = {
	weir_bpf_rows, weir_io_uring_rows, weir_key_rows, weir_landlock_rows, weir_perf_rows, NULL,
};
