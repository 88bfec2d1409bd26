/* Moving data into, out of and between open files. */
#include "syscall/file/rows.h"

/* _llseek takes the halves of its offset in the other order than every other i386 call. */
static void print_high_half_first(struct weir_decoder *decoder, const struct weir_value *value)
{
	weir_emit_signed(decoder, value->name, value->number << 32 | value->number >> 32);
}

/* clang-format off */
#define FILLED_IOVECS { "iov", IOVECS, OUT, BY(2), .flags = WEIR_FIELD_EVEN_FAILED }
#define RW_FLAGS { "flags", FLAGS(read_write_flags), AT(5) }
#define SPLICE_FLAGS { "flags", FLAGS(splice_flags) }
#define WHENCE { "whence", ENUM(seek_whences) }
#define SENDFILE(offset_type) FIELDS({ "out_fd", FD }, { "in_fd", FD }, \
	{ "offset", POINTER(offset_type), INOUT, .flags = WEIR_FIELD_IF_MOVED }, \
	{ "count", ULONG })

const struct weir_row weir_io_rows[] = {
	{ SYS(read), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "buf", DATA, OUT, BY_RESULT }, { "count", ULONG }) },
	{ SYS(write), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "buf", DATA, IN, BY(2) }, { "count", ULONG }) },
	{ SYS(pread64), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "buf", DATA, OUT, BY_RESULT }, { "count", ULONG },
		 { "offset", S64 }) },
	{ SYS(pwrite64), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "buf", DATA, IN, BY(2) }, { "count", ULONG }, { "offset", S64 }) },
	{ SYS(readv), CLASS_DESC,
	  FIELDS({ "fd", FD }, FILLED_IOVECS, { "iovcnt", ULONG }) },
	{ SYS(writev), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "iov", IOVECS, IN, BY(2) }, { "iovcnt", ULONG }) },
	{ SYS(preadv), CLASS_DESC,
	  FIELDS({ "fd", FD }, FILLED_IOVECS, { "iovcnt", ULONG },
		 { "offset", S64 }) },
	{ SYS(pwritev), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "iov", IOVECS, IN, BY(2) }, { "iovcnt", ULONG },
		 { "offset", S64 }) },
	{ SYS(preadv2), CLASS_DESC,
	  FIELDS({ "fd", FD }, FILLED_IOVECS, { "iovcnt", ULONG },
		 { "offset", S64 }, RW_FLAGS) },
	{ SYS(pwritev2), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "iov", IOVECS, IN, BY(2) }, { "iovcnt", ULONG },
		 { "offset", S64 }, RW_FLAGS) },

	{ SYS(sendfile), CLASS_DESC | CLASS_NET, SENDFILE(ULONG) },
	{ SYS(sendfile64), CLASS_DESC | CLASS_NET, SENDFILE(U64) },
	{ SYS(splice), CLASS_DESC,
	  FIELDS({ "fd_in", FD }, { "off_in", POINTER(S64) }, { "fd_out", FD },
		 { "off_out", POINTER(S64) }, { "len", ULONG }, SPLICE_FLAGS) },
	{ SYS(tee), CLASS_DESC,
	  FIELDS({ "fd_in", FD }, { "fd_out", FD }, { "len", ULONG }, SPLICE_FLAGS) },
	{ SYS(vmsplice), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "iov", IOVECS, IN, BY(2) }, { "nr_segs", ULONG }, SPLICE_FLAGS) },
	{ SYS(copy_file_range), CLASS_DESC,
	  FIELDS({ "fd_in", FD }, { "off_in", POINTER(S64) }, { "fd_out", FD },
		 { "off_out", POINTER(S64) }, { "len", ULONG }, { "flags", UINT }) },

	{ SYS(lseek), CLASS_DESC, FIELDS({ "fd", FD }, { "offset", LONG }, WHENCE) },
	{ SYS(_llseek), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "offset", NUMBER(SIGNED, BYTES(8), PRINTER(print_high_half_first)) },
		 { "result", POINTER(U64), OUT }, WHENCE) },

	{ SYS(truncate), CLASS_FILE, FIELDS({ "path", PATH }, { "length", ULONG }) },
	{ SYS(truncate64), CLASS_FILE, FIELDS({ "path", PATH }, { "length", U64 }) },
	{ SYS(ftruncate), CLASS_DESC, FIELDS({ "fd", FD }, { "length", ULONG }) },
	{ SYS(ftruncate64), CLASS_DESC, FIELDS({ "fd", FD }, { "length", U64 }) },
	{ SYS(fallocate), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "mode", FLAGS(fallocate_modes) }, { "offset", S64 },
		 { "len", S64 }) },

	{ SYS(readahead), CLASS_DESC, FIELDS({ "fd", FD }, { "offset", S64 }, { "count", ULONG }) },
	{ SYS(fadvise64), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "offset", S64 }, { "len", ULONG },
		 { "advice", ENUM(file_advice) }) },
	{ SYS(fadvise64_64), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "offset", S64 }, { "len", S64 },
		 { "advice", ENUM(file_advice) }) },

	{ SYS(cachestat), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "cstat_range", POINTER(STRUCT({ "off", HEX64 }, { "len", U64 })) },
		 { "cstat", POINTER(STRUCT({ "nr_cache", U64 }, { "nr_dirty", U64 },
					   { "nr_writeback", U64 }, { "nr_evicted", U64 },
					   { "nr_recently_evicted", U64 })), OUT },
		 { "flags", HEX32 }) },

	{ SYS(sync), 0 },
	{ SYS(syncfs), CLASS_DESC, FIELDS({ "fd", FD }) },
	{ SYS(fsync), CLASS_DESC, FIELDS({ "fd", FD }) },
	{ SYS(fdatasync), CLASS_DESC, FIELDS({ "fd", FD }) },
	{ SYS(sync_file_range), CLASS_DESC,
	  FIELDS({ "fd", FD }, { "offset", S64 }, { "nbytes", S64 },
		 { "flags", FLAGS(sync_range_flags) }) },
	{ 0 },
};
/* clang-format on */
