#include "capture/loading/kernel_types.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/reader.h"

enum {
	KIND_SHIFT = 24,
	KIND_MASK = 0x7f,
	ITEM_COUNT_MASK = (1 << KIND_SHIFT) - 1,
};

/* What follows a struct btf_type. From Linux 7.1 the file can say so itself, for every kind. */
struct layout {
	__u8 once;
	__u8 for_each_item;
	__u16 flags;
};

struct header {
	struct btf_header first;
	__u32 layouts_offset;
	__u32 layouts_size;
};

static const struct layout known_layouts[] = {
	[BTF_KIND_INT] = { sizeof(__u32) },
	[BTF_KIND_ARRAY] = { sizeof(struct btf_array) },
	[BTF_KIND_STRUCT] = { 0, sizeof(struct btf_member) },
	[BTF_KIND_UNION] = { 0, sizeof(struct btf_member) },
	[BTF_KIND_ENUM] = { 0, sizeof(struct btf_enum) },
	[BTF_KIND_FUNC_PROTO] = { 0, sizeof(struct btf_param) },
	[BTF_KIND_VAR] = { sizeof(struct btf_var) },
	[BTF_KIND_DATASEC] = { 0, sizeof(struct btf_var_secinfo) },
	[BTF_KIND_DECL_TAG] = { sizeof(struct btf_decl_tag) },
	[BTF_KIND_ENUM64] = { 0, sizeof(struct btf_enum64) },
};

static size_t size_after(const struct btf_type *type, const struct layout *layout)
{
	return layout->once + (size_t)layout->for_each_item * (type->info & ITEM_COUNT_MASK);
}

size_t weir_kernel_type_size(const struct btf_type *type)
{
	return sizeof(*type) + size_after(type, &known_layouts[btf_kind(type)]);
}

static struct weir_reader section_of(struct weir_reader body, __u32 offset, __u32 size)
{
	weir_reader_take(&body, offset);
	const void *start = weir_reader_take(&body, size);

	return (struct weir_reader){ start, start ? size : 0, body.failed };
}

static struct weir_error *damaged(void)
{
	return weir_error_create("%s is not BTF as weir knows it", WEIR_KERNEL_TYPES_PATH);
}

static struct weir_error *index_types(struct weir_buffer *offsets, struct weir_reader section,
				      struct weir_reader layouts)
{
	const size_t size = section.left;

	if (!weir_buffer_reserve(offsets, size / sizeof(struct btf_type) * sizeof(__u32)))
		return weir_error_no_memory();
	while (section.left) {
		__u32 offset = size - section.left;
		const struct btf_type *type = weir_reader_take(&section, sizeof(*type));
		size_t kind = type ? type->info >> KIND_SHIFT & KIND_MASK : 0;
		bool is_known = kind < WEIR_COUNT(known_layouts);

		if (!type || offset % sizeof(__u32) ||
		    (!is_known && kind >= layouts.left / sizeof(struct layout)))
			return damaged();
		const struct layout *table = is_known ? known_layouts : (const void *)layouts.next;

		weir_reader_take(&section, size_after(type, &table[kind]));
		offset = is_known ? offset : UINT32_MAX;
		weir_buffer_append(offsets, &offset, sizeof(offset));
	}
	return section.failed ? damaged() : NULL;
}

struct weir_error *weir_kernel_types_index(struct weir_kernel_types *types, const void *bytes,
					   size_t size)
{
	struct weir_reader body = weir_reader_over(bytes, size);
	struct header header = {};

	memcpy(&header, bytes, WEIR_MIN(size, sizeof(header)));
	if (header.first.magic != BTF_MAGIC || !weir_reader_take(&body, header.first.hdr_len))
		return damaged();
	if (header.first.hdr_len < sizeof(header))
		header.layouts_size = 0;
	struct weir_reader section = section_of(body, header.first.type_off, header.first.type_len);
	struct weir_reader names = section_of(body, header.first.str_off, header.first.str_len);

	if (!names.left || names.next[names.left - 1])
		return damaged();
	types->types = (const char *)section.next;
	types->names = (const char *)names.next;
	types->names_size = names.left;
	return index_types(&types->offsets, section,
			   section_of(body, header.layouts_offset, header.layouts_size));
}

/* Before Linux 6.16 the file cannot be mapped, and each read gives one page. */
static void *map_or_read(int fd, size_t size)
{
	char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);

	if (bytes != MAP_FAILED)
		return bytes;
	bytes = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE,
		     -1, 0);
	for (size_t done = 0; bytes != MAP_FAILED && done < size;) {
		ssize_t got = TEMP_FAILURE_RETRY(read(fd, bytes + done, size - done));

		if (got <= 0) {
			munmap(bytes, size);
			return MAP_FAILED;
		}
		done += got;
	}
	return bytes;
}

struct weir_error *weir_kernel_types_read(struct weir_kernel_types *types)
{
	WEIR_AUTO_CLOSE int fd = open(WEIR_KERNEL_TYPES_PATH, O_RDONLY | O_CLOEXEC);
	struct stat file;
	void *bytes = fd < 0 || fstat(fd, &file) ? MAP_FAILED : map_or_read(fd, file.st_size);

	if (bytes == MAP_FAILED)
		return weir_error_from_errno(errno, "cannot read %s", WEIR_KERNEL_TYPES_PATH);
	types->mapping = bytes;
	types->mapping_size = file.st_size;
	return weir_kernel_types_index(types, bytes, file.st_size);
}

__u32 weir_kernel_types_find(const struct weir_kernel_types *types, __u16 kind, const char *name)
{
	for (__u32 id = 1, end = weir_kernel_types_end(types); id < end; id++) {
		const struct btf_type *type = weir_kernel_type(types, id);

		if (btf_kind(type) == kind &&
		    !strcmp(weir_kernel_name(types, type->name_off), name))
			return id;
	}
	return 0;
}

void weir_kernel_types_release(struct weir_kernel_types *types)
{
	if (types->mapping)
		munmap(types->mapping, types->mapping_size);
	weir_buffer_release(&types->offsets);
	*types = (struct weir_kernel_types){};
}
