#include "output/perf/side_band.h"

#include <sys/mman.h>

#include "output/perf/put.h"
#include "record/piece.h"

enum {
	/* This keeps a record within 64 KiB. */
	LONGEST_PATH = 4095,
	BUILD_ID_SIZE = 20,
	LONGEST_SYMBOL = 255,
};

#define KERNEL_START UINT64_C(0xffffffff80000000)

/* Ends a record that is not a sample. */
static void close_with_trailer(struct weir_buffer *out, size_t start,
			       const struct weir_record *record, uint64_t source)
{
	pad(out, start, sizeof(uint64_t));
	put_place(out, record);
	put_u64(out, source);
	close_record(out, start);
}

/* The same for one that concerns no event, which perf expects from the first. */
static void close_side_band(struct weir_buffer *out, size_t start, const struct weir_record *record)
{
	close_with_trailer(out, start, record, WEIR_PERF_FIRST_SOURCE);
}

void weir_perf_write_kernel(struct weir_buffer *out, const struct weir_record *record,
			    const char *anchor, uint64_t address)
{
	size_t start = open_record(out, PERF_RECORD_MMAP, PERF_RECORD_MISC_KERNEL);

	put_u32(out, -1);
	put_u32(out, 0);
	put_u64(out, KERNEL_START);
	put_u64(out, UINT64_MAX - KERNEL_START);
	put_u64(out, address);
	weir_buffer_printf(out, "[kernel.kallsyms]%.*s%c", LONGEST_PATH, anchor, 0);
	close_side_band(out, start, record);
}

void weir_perf_write_symbol(struct weir_buffer *out, const struct weir_record *record,
			    uint64_t address, const char *name)
{
	const uint16_t type_and_flags[] = { PERF_RECORD_KSYMBOL_TYPE_OOL, 0 };
	size_t start = open_record(out, PERF_RECORD_KSYMBOL, PERF_RECORD_MISC_KERNEL);

	put_u64(out, address);
	put_u32(out, 1);
	weir_buffer_append(out, type_and_flags, sizeof(type_and_flags));
	weir_buffer_printf(out, "%.*s%c", LONGEST_SYMBOL, name, 0);
	close_side_band(out, start, record);
}

/* perf loads them before it applies a change to the kernel's code. No code is at this address. */
void weir_perf_load_kernel(struct weir_buffer *out, const struct weir_record *record)
{
	const uint16_t old_and_new_size[] = { 0, 1 };
	size_t start = open_record(out, PERF_RECORD_TEXT_POKE, PERF_RECORD_MISC_KERNEL);

	put_u64(out, KERNEL_START);
	weir_buffer_append(out, old_and_new_size, sizeof(old_and_new_size));
	weir_buffer_append_char(out, 0);
	close_side_band(out, start, record);
}

void weir_perf_write_task(struct weir_buffer *out, uint32_t type, const struct weir_record *record,
			  uint32_t parent_pid, uint32_t parent_tid)
{
	size_t start = open_record(out, type, 0);

	put_u32(out, record->pid);
	put_u32(out, parent_pid);
	put_u32(out, record->tid);
	put_u32(out, parent_tid);
	put_u64(out, record->time);
	close_side_band(out, start, record);
}

void weir_perf_write_name(struct weir_buffer *out, const struct weir_record *record,
			  const char *name)
{
	size_t start =
		open_record(out, PERF_RECORD_COMM,
			    record->type == WEIR_RECORD_EXEC ? PERF_RECORD_MISC_COMM_EXEC : 0);

	put_u32(out, record->pid);
	put_u32(out, record->tid);
	weir_buffer_append(out, name, strlen(name) + 1);
	close_side_band(out, start, record);
}

void weir_perf_write_mapping(struct weir_buffer *out, const struct weir_mapping *mapping)
{
	const struct weir_record *record = &mapping->header;
	struct weir_record_text path = weir_record_text(record, WEIR_TEXT_PATH);
	struct weir_record_text id = weir_record_text(record, WEIR_TEXT_BUILD_ID);
	struct {
		uint32_t size;
		uint8_t bytes[BUILD_ID_SIZE];
	} build_id = { id.size <= BUILD_ID_SIZE ? id.size : 0 };
	size_t start = open_record(out, PERF_RECORD_MMAP2,
				   PERF_RECORD_MISC_USER |
					   (build_id.size ? PERF_RECORD_MISC_MMAP_BUILD_ID : 0));

	memcpy(build_id.bytes, id.bytes, build_id.size);
	put_u32(out, record->pid);
	put_u32(out, record->tid ? record->tid : record->pid);
	put_u64(out, mapping->start);
	put_u64(out, mapping->size);
	put_u64(out, mapping->file_offset);
	weir_buffer_append(out, &build_id, sizeof(build_id));
	put_u32(out, PROT_READ | PROT_EXEC);
	put_u32(out, MAP_PRIVATE);
	if (path.size)
		weir_buffer_append(out, path.bytes, WEIR_MIN(path.size, LONGEST_PATH));
	else
		weir_buffer_append_text(out, "//anon");
	weir_buffer_append_char(out, 0);
	close_side_band(out, start, record);
}

void weir_perf_write_lost(struct weir_buffer *out, const struct weir_lost *lost, uint64_t source)
{
	size_t start = open_record(out, PERF_RECORD_LOST, 0);

	put_u64(out, source);
	put_u64(out, lost->count);
	close_with_trailer(out, start, &lost->header, source);
}
