#include "symbol/module_file.h"

#include <fcntl.h>
#include <sys/eventfd.h>

#include "base/text.h"
#include "symbol/maps.h"
#include "symbol/module_private.h"

bool weir_file_is_installed(int fd, const char *path)
{
	struct statx file, system;

	return WEIR_STARTS_WITH_ANY(path, "/usr/lib", "/usr/bin/", "/usr/sbin/", "/lib", "/bin/",
				    "/sbin/") &&
	       !statx(fd, "", AT_EMPTY_PATH, STATX_MNT_ID, &file) &&
	       !statx(AT_FDCWD, "/usr/lib", 0, STATX_MNT_ID, &system) &&
	       file.stx_mnt_id == system.stx_mnt_id;
}

/* Code, data and relocations are most of a file, and no stack needs them. */
static bool is_needed(const struct weir_module *module, Elf_Scn *section, GElf_Shdr *header)
{
	if (!gelf_getshdr(section, header) || header->sh_type == SHT_NOBITS ||
	    header->sh_type == SHT_RELA || header->sh_type == SHT_REL)
		return false;
	return !(header->sh_flags & SHF_ALLOC) || header->sh_type != SHT_PROGBITS ||
	       weir_starts_with(weir_section_name(module->elf, header), ".eh_frame");
}

static size_t copy_sections(struct weir_module *module)
{
	GElf_Shdr header;
	size_t size = 0;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf, section));) {
		if (is_needed(module, section, &header))
			size += WEIR_MIN(header.sh_size, (size_t)WEIR_LARGEST_COPY + 1);
	}
	if (size > WEIR_LARGEST_COPY)
		return 0;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf, section));) {
		if (is_needed(module, section, &header))
			elf_rawdata(section, NULL);
	}
	return size;
}

size_t weir_module_copy(struct weir_module *module)
{
	GElf_Shdr header;
	Dwarf_Addr bias;

	/* libdw looks for .dwo files beside the file, and learns where that is from its fd. */
	if (weir_section_find(module->elf, ".debug_addr", &header) &&
	    !(header.sh_flags & SHF_COMPRESSED) && module->status.st_size <= WEIR_LARGEST_COPY)
		dwfl_module_getdwarf(module->handle, &bias);
	/* Go keeps its tables among its data. */
	if (elf_nextscn(module->elf, NULL) && !weir_module_is_go(module))
		module->copied_size = copy_sections(module);
	else if (module->status.st_size <= WEIR_LARGEST_COPY && elf_rawfile(module->elf, NULL))
		module->copied_size = module->status.st_size;
	return module->copied_size;
}

bool weir_module_close_file(struct weir_module *module)
{
	if (module->copied_size) {
		elf_cntl(module->elf, ELF_C_FDDONE);
		weir_cleanup_close(&module->fd);
		return !module->pins_other_files;
	}
	/* libelf remembers the descriptor's number, so something harmless must keep that. */
	WEIR_AUTO_CLOSE int placeholder = eventfd(0, EFD_CLOEXEC);

	return weir_module_reopen_file(module, placeholder) && !module->pins_other_files;
}

bool weir_module_reopen_file(struct weir_module *module, int fd)
{
	return dup3(fd, module->fd, O_CLOEXEC) >= 0;
}

bool weir_module_is_intact(const struct weir_module *module)
{
	struct stat status;

	if (module->fd < 0 || fstat(module->fd, &status) || weir_module_is_file(module, &status))
		return true;
	/* touch(1) changes nothing. */
	return status.st_size == module->status.st_size && module->build_id.size &&
	       weir_file_has_build_id(module->fd, module->build_id.data, module->build_id.size);
}
