#include "capture/loading/excerpt.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/uio.h>

#include "base/interner.h"

struct copy {
	const struct weir_kernel_types *kernel;
	struct weir_buffer types;
	struct weir_buffer names;
	struct weir_map new_ids; /* by the kernel's id */
	__u32 count;
	bool failed;
};

void weir_excerpt_init(struct weir_excerpt *excerpt)
{
	const rlim_t largest_excerpt = 16 << 20;
	struct rlimit file_size;

	*excerpt = (struct weir_excerpt){ .options.sz = sizeof(excerpt->options), .fd = -1 };
	if (getrlimit(RLIMIT_FSIZE, &file_size) || file_size.rlim_cur < largest_excerpt)
		return;
	excerpt->fd = memfd_create("weir-types", MFD_CLOEXEC);
	snprintf(excerpt->path, sizeof(excerpt->path), "/proc/self/fd/%d", excerpt->fd);
	if (access(excerpt->path, R_OK))
		weir_excerpt_release(excerpt);
	else
		excerpt->options.btf_custom_path = excerpt->path;
}

void weir_excerpt_release(struct weir_excerpt *excerpt)
{
	weir_cleanup_close(&excerpt->fd);
}

static void release_copy(struct copy *copy)
{
	weir_buffer_release(&copy->types);
	weir_buffer_release(&copy->names);
	weir_map_release(&copy->new_ids, free);
}

/* The copy still has the kernel's ids and names in it. Returns its id. */
static __u32 copy_type(struct copy *copy, __u32 id)
{
	const struct btf_type *type = weir_kernel_type(copy->kernel, id);

	if (btf_is_void(type) || btf_is_func_proto(type))
		return 0;
	__u32 *new_id = weir_map_obtain(&copy->new_ids, id, sizeof(*new_id));

	copy->failed |= !new_id;
	if (new_id && !*new_id) {
		weir_buffer_append(&copy->types, type, weir_kernel_type_size(type));
		*new_id = ++copy->count;
	}
	return new_id ? *new_id : 0;
}

static void copy_name(struct copy *copy, __u32 *offset)
{
	const char *name = weir_kernel_name(copy->kernel, *offset);

	*offset = *name ? copy->names.size : 0;
	weir_buffer_append(&copy->names, name, *name ? strlen(name) + 1 : 0);
}

static void copy_names(struct copy *copy, struct btf_type *type)
{
	copy_name(copy, &type->name_off);
	for (__u32 index = 0; index < btf_vlen(type); index++) {
		if (btf_is_composite(type))
			copy_name(copy, &btf_members(type)[index].name_off);
		else if (btf_is_enum(type))
			copy_name(copy, &btf_enum(type)[index].name_off);
		else if (btf_is_enum64(type))
			copy_name(copy, &btf_enum64(type)[index].name_off);
	}
}

static struct btf_type *type_at(const struct copy *copy, size_t offset)
{
	return (void *)(copy->types.data + offset);
}

/* Where a type names the id of another. NULL past the last. */
static __u32 *reference_in(struct btf_type *type, __u32 index)
{
	if (btf_is_composite(type))
		return index < btf_vlen(type) ? &btf_members(type)[index].type : NULL;
	if (btf_is_array(type) && index < 2)
		return index ? &btf_array(type)->index_type : &btf_array(type)->type;
	return !index && (btf_is_ptr(type) || btf_is_typedef(type) || btf_is_mod(type))
		       ? &type->type
		       : NULL;
}

/* To a relocation all pointers are alike, so what they point to is left out. */
static void complete_types(struct copy *copy)
{
	for (size_t at = 0; at < copy->types.size; at += weir_kernel_type_size(type_at(copy, at))) {
		copy_names(copy, type_at(copy, at));
		for (__u32 index = 0; reference_in(type_at(copy, at), index); index++) {
			/* Copying moves the types in memory. */
			__u32 old_id = *reference_in(type_at(copy, at), index);
			__u32 new_id = btf_is_ptr(type_at(copy, at)) ? 0 : copy_type(copy, old_id);

			*reference_in(type_at(copy, at), index) = new_id;
		}
	}
}

static bool can_start_relocation(const struct btf_type *type)
{
	return type->name_off &&
	       (btf_is_composite(type) || btf_is_typedef(type) || btf_is_any_enum(type));
}

static void copy_namesakes(struct copy *copy, const struct btf *own)
{
	WEIR_CLEANUP(weir_interner_release) struct weir_interner names = {};

	for (__u32 id = 1; id < btf__type_cnt(own); id++) {
		const struct btf_type *type = btf__type_by_id(own, id);
		const char *name = btf__name_by_offset(own, type->name_off);
		const char *flavour = strstr(name, "___");

		if (can_start_relocation(type))
			weir_interner_add(&names, name,
					  flavour ? (size_t)(flavour - name) : strlen(name));
	}
	copy->failed |= names.failed;
	for (__u32 id = 1, end = weir_kernel_types_end(copy->kernel); id < end; id++) {
		const struct btf_type *type = weir_kernel_type(copy->kernel, id);
		const char *name = weir_kernel_name(copy->kernel, type->name_off);

		if (can_start_relocation(type) && weir_interner_find(&names, name, strlen(name)))
			copy_type(copy, id);
	}
}

struct weir_error *weir_excerpt_write(const struct weir_excerpt *excerpt,
				      const struct bpf_object *object,
				      const struct weir_kernel_types *kernel)
{
	WEIR_CLEANUP(release_copy) struct copy copy = { kernel };

	if (excerpt->fd < 0)
		return NULL;
	weir_buffer_append_char(&copy.names, '\0');
	copy_namesakes(&copy, bpf_object__btf(object));
	complete_types(&copy);
	struct btf_header header = {
		.magic = BTF_MAGIC,
		.version = BTF_VERSION,
		.hdr_len = sizeof(header),
		.type_len = copy.types.size,
		.str_off = copy.types.size,
		.str_len = copy.names.size,
	};
	const struct iovec parts[] = {
		{ &header, sizeof(header) },
		{ copy.types.data, copy.types.size },
		{ copy.names.data, copy.names.size },
	};
	ssize_t size = sizeof(header) + copy.types.size + copy.names.size;

	if (copy.failed || copy.types.failed || copy.names.failed ||
	    writev(excerpt->fd, parts, WEIR_COUNT(parts)) != size)
		return weir_error_no_memory();
	return NULL;
}
