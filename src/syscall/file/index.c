/* The lists of rows in this folder. */
#include "syscall/table.h"

extern const struct weir_row weir_aio_rows[];
extern const struct weir_row weir_attribute_rows[];
extern const struct weir_row weir_fcntl_rows[];
extern const struct weir_row weir_io_rows[];
extern const struct weir_row weir_ioctl_rows[];
extern const struct weir_row weir_mount_rows[];
extern const struct weir_row weir_name_rows[];
extern const struct weir_row weir_notify_rows[];
extern const struct weir_row weir_open_rows[];
extern const struct weir_row weir_quota_rows[];
extern const struct weir_row weir_stat_rows[];
extern const struct weir_row weir_xattr_rows[];

/* clang-format off */
const struct weir_row *const weir_file_rows[] = {
	weir_aio_rows,
	weir_attribute_rows,
	weir_fcntl_rows,
	weir_io_rows,
	weir_ioctl_rows,
	weir_mount_rows,
	weir_name_rows,
	weir_notify_rows,
	weir_open_rows,
	weir_quota_rows,
	weir_stat_rows,
	weir_xattr_rows,
	NULL,
};
/* clang-format on */
