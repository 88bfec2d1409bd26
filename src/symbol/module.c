#include "symbol/module_private.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/mman.h>

#include "symbol/maps.h"

static int hand_over_elf(Dwfl_Module *handle, void **user, const char *name, Dwarf_Addr base,
			 char **path, Elf **elf)
{
	const struct weir_module *module = *user;

	*elf = module->elf;
	return -1;
}

static int find_debug_file(Dwfl_Module *handle, void **user, const char *name, Dwarf_Addr base,
			   const char *file, const char *link, GElf_Word checksum, char **path)
{
	/* A link without a checksum asks for dwz's shared file. */
	return weir_debug_file_take(*user, link && !checksum, path);
}

static struct weir_error *start_session(struct weir_module *module)
{
	static const Dwfl_Callbacks callbacks = { .find_elf = hand_over_elf,
						  .find_debuginfo = find_debug_file };
	const GElf_Phdr *first = weir_module_segment(module, PT_LOAD);
	Dwarf_Addr bias;
	void **user;

	module->session = dwfl_begin(&callbacks);
	if (!module->session)
		return weir_error_no_memory();
	module->handle = dwfl_report_module(module->session, module->path,
					    first->p_vaddr & -first->p_align, UINT64_MAX);
	if (!module->handle || dwfl_report_end(module->session, NULL, NULL))
		return weir_error_no_memory();
	dwfl_module_info(module->handle, &user, NULL, NULL, NULL, NULL, NULL, NULL);
	*user = module;
	module->elf = dwfl_module_getelf(module->handle, &bias);
	if (!module->elf)
		return weir_error_create("cannot read %s: %s", module->path, dwfl_errmsg(-1));
	return NULL;
}

static struct weir_error *read_headers(struct weir_module *module)
{
	const void *build_id;
	GElf_Phdr segment;

	if (!module->elf || !gelf_getehdr(module->elf, &module->header))
		return weir_error_create("%s is not an ELF file", module->path);
	for (int index = 0; gelf_getphdr(module->elf, index, &segment); index++)
		weir_buffer_append(&module->segments, &segment, sizeof(segment));
	if (!weir_module_segment(module, PT_LOAD))
		return weir_error_create("%s is neither a program nor a library", module->path);
	ssize_t size = dwelf_elf_gnu_build_id(module->elf, &build_id);
	if (size > 0)
		weir_buffer_append(&module->build_id, build_id, size);
	return start_session(module);
}

struct weir_error *weir_module_adopt(int fd, const char *path, struct weir_module **result)
{
	WEIR_CLEANUP(weir_module_destroy_at)
	struct weir_module *module = calloc(1, sizeof(*module));

	if (!module) {
		close(fd);
		return weir_error_no_memory();
	}
	module->fd = fd;
	module->debug_file.fd = module->shared_file.fd = -1;
	module->path = strdup(path);
	if (!module->path)
		return weir_error_no_memory();
	if (fstat(fd, &module->status) || !S_ISREG(module->status.st_mode))
		return weir_error_create("%s is not a regular file", path);
	/* Not mapped: cp(1) writes over a file in place, which would end in SIGBUS. */
	elf_version(EV_CURRENT);
	module->elf = elf_begin(fd, ELF_C_READ, NULL);
	WEIR_TRY(read_headers(module));
	*result = WEIR_TAKE(module);
	return NULL;
}

struct weir_error *weir_module_open(const char *path, struct weir_module **module)
{
	WEIR_AUTO_FREE char *resolved = realpath(path, NULL);
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

	if (fd < 0)
		return weir_error_from_errno(errno, "cannot open %s", path);
	return weir_module_adopt(fd, resolved ? resolved : path, module);
}

struct weir_error *weir_module_of_image(const void *image, size_t size, const char *name,
					struct weir_module **module)
{
	int fd = memfd_create(name, MFD_CLOEXEC);

	if (fd >= 0 && write(fd, image, size) == (ssize_t)size)
		return weir_module_adopt(fd, name, module);
	struct weir_error *error = weir_error_from_errno(errno, "cannot copy %s", name);
	weir_cleanup_close(&fd);
	return error;
}

void weir_module_destroy(struct weir_module *module)
{
	if (!module)
		return;
	if (!module->handle)
		elf_end(module->elf);
	dwfl_end(module->session);
	weir_cleanup_close(&module->fd);
	weir_debug_file_release(&module->debug_file);
	weir_debug_file_release(&module->shared_file);
	weir_buffer_release(&module->shared_build_id);
	weir_map_release(&module->notes, free);
	weir_map_release(&module->unit_functions, weir_buffer_destroy);
	weir_buffer_release(&module->units);
	weir_map_release(&module->inlined, NULL);
	weir_buffer_release(&module->symbols);
	weir_buffer_release(&module->build_id);
	weir_buffer_release(&module->segments);
	free(module->go_table);
	free(module->path);
	free(module);
}

const char *weir_module_path(const struct weir_module *module)
{
	return module->path;
}

const char *weir_module_name(const struct weir_module *module)
{
	return basename(module->path);
}

int weir_module_fd(const struct weir_module *module)
{
	return module->fd;
}

bool weir_module_is_file(const struct weir_module *module, const struct stat *status)
{
	const struct stat *own = &module->status;

	return own->st_dev == status->st_dev && own->st_ino == status->st_ino &&
	       own->st_size == status->st_size && own->st_mtim.tv_sec == status->st_mtim.tv_sec &&
	       own->st_mtim.tv_nsec == status->st_mtim.tv_nsec;
}

bool weir_module_is_same(const struct weir_module *one, const struct weir_module *other)
{
	return weir_module_is_file(one, &other->status);
}

bool weir_module_was_replaced(const struct weir_module *module)
{
	char link[sizeof("/proc/thread-self/fd/2147483647")];
	char path[PATH_MAX] = "";
	struct stat now;

	if (fstat(module->fd, &now) ||
	    !memcmp(&now.st_ctim, &module->status.st_ctim, sizeof(now.st_ctim)))
		return false;
	snprintf(link, sizeof(link), "/proc/thread-self/fd/%d", module->fd);
	return !weir_module_is_file(module, &now) ||
	       (readlink(link, path, sizeof(path) - 1) > 0 &&
		strcmp(basename(path), weir_module_name(module)) != 0);
}

size_t weir_module_pointer_size(const struct weir_module *module)
{
	return module->header.e_ident[EI_CLASS] == ELFCLASS32 ? sizeof(uint32_t) : sizeof(uint64_t);
}

size_t weir_module_build_id(const struct weir_module *module, const void **bytes)
{
	*bytes = module->build_id.data;
	return module->build_id.size;
}

const GElf_Phdr *weir_module_segment(const struct weir_module *module, uint32_t type)
{
	weir_for_each_item(const GElf_Phdr, segment, &module->segments) {
		if (segment->p_type == type)
			return segment;
	}
	return NULL;
}

static const GElf_Phdr *segment_at(const struct weir_module *module, uint64_t address)
{
	weir_for_each_item(const GElf_Phdr, segment, &module->segments) {
		if (segment->p_type == PT_LOAD && address - segment->p_vaddr < segment->p_filesz)
			return segment;
	}
	return NULL;
}

bool weir_module_is_code(const struct weir_module *module, uint64_t address)
{
	const GElf_Phdr *segment = segment_at(module, address);

	return segment && segment->p_flags & PF_X;
}

bool weir_module_offset_of(const struct weir_module *module, uint64_t address, uint64_t *offset)
{
	const GElf_Phdr *segment = segment_at(module, address);

	if (segment)
		*offset = address - segment->p_vaddr + segment->p_offset;
	return segment;
}

bool weir_module_address_of(const struct weir_module *module, uint64_t offset, uint64_t *address)
{
	weir_for_each_item(const GElf_Phdr, segment, &module->segments) {
		if (segment->p_type == PT_LOAD && offset - segment->p_offset < segment->p_filesz) {
			*address = offset - segment->p_offset + segment->p_vaddr;
			return true;
		}
	}
	return false;
}

const void *weir_module_bytes(const struct weir_module *module, uint64_t address, size_t size)
{
	const GElf_Phdr *segment = segment_at(module, address);

	if (!segment || size > segment->p_filesz - (address - segment->p_vaddr))
		return NULL;
	Elf_Data *data = elf_getdata_rawchunk(
		module->elf, address - segment->p_vaddr + segment->p_offset, size, ELF_T_BYTE);
	return data ? data->d_buf : NULL;
}

const char *weir_section_name(Elf *elf, const GElf_Shdr *header)
{
	size_t names;

	return (elf_getshdrstrndx(elf, &names) ? NULL : elf_strptr(elf, names, header->sh_name))
		       ?: "";
}

Elf_Scn *weir_section_find(Elf *elf, const char *name, GElf_Shdr *header)
{
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
		if (gelf_getshdr(section, header) && !strcmp(weir_section_name(elf, header), name))
			return section;
	}
	return NULL;
}

bool weir_module_has_section(const struct weir_module *module, const char *name)
{
	GElf_Shdr header;

	return weir_section_find(module->elf, name, &header);
}

bool weir_module_may_follow_call(const struct weir_module *module, uint64_t address)
{
	Elf_Scn *section = elf_nextscn(module->elf, NULL);
	GElf_Shdr header;

	if (address == module->header.e_entry)
		return false;
	if (!section)
		return weir_module_is_code(module, address);
	for (; section; section = elf_nextscn(module->elf, section)) {
		if (gelf_getshdr(section, &header) && header.sh_flags & SHF_EXECINSTR &&
		    address - 1 - header.sh_addr < header.sh_size)
			return true;
	}
	return false;
}

bool weir_module_is_go(const struct weir_module *module)
{
	return weir_module_has_section(module, ".go.buildinfo");
}

struct weir_map *weir_module_notes(struct weir_module *module)
{
	return &module->notes;
}

bool weir_module_is_movable(const struct weir_module *module)
{
	return module->header.e_type == ET_DYN;
}

bool weir_module_bias_of_region(const struct weir_module *module, const struct weir_region *region,
				uint64_t *bias)
{
	weir_for_each_item(const GElf_Phdr, segment, &module->segments) {
		if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_X) ||
		    segment->p_offset >= region->offset + region->size ||
		    segment->p_offset + segment->p_filesz <= region->offset)
			continue;
		*bias = region->start - region->offset + segment->p_offset - segment->p_vaddr;
		return true;
	}
	return false;
}

bool weir_module_find_bias(const struct weir_module *module, pid_t pid, uint64_t *bias)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps maps = weir_maps_open(pid);
	struct weir_region region;

	/* Devices are not compared: on btrfs and overlayfs, stat(2) and the maps disagree. */
	while (weir_maps_next_code(&maps, &region)) {
		bool same_inode = region.inode == module->status.st_ino;
		bool same_name = !strcmp(basename(region.path), weir_module_name(module));

		if ((same_inode && (same_name || region.device == module->status.st_dev)) ||
		    (!region.deleted && !strcmp(region.path, module->path)))
			return weir_module_bias_of_region(module, &region, bias);
	}
	return false;
}
