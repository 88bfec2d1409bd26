#include "symbol/relocations.h"

#include "symbol/module_private.h"

_Static_assert(R_X86_64_COPY == R_386_COPY && R_X86_64_RELATIVE == R_386_RELATIVE,
	       "both architectures are read alike");

struct relocation {
	GElf_Rela entry;
	bool has_addend;
	GElf_Sym symbol;
	const char *name;
};

/* Returns true to end the search. */
typedef bool relocation_test(const struct relocation *relocation, const void *wanted);

static bool find_in(Elf *elf, Elf_Scn *section, const GElf_Shdr *header, relocation_test *test,
		    const void *wanted, struct relocation *found)
{
	Elf_Scn *symbols = elf_getscn(elf, header->sh_link);
	Elf_Data *entries = elf_getdata(section, NULL), *table = elf_getdata(symbols, NULL);
	GElf_Shdr table_header = { 0 };
	GElf_Rel plain;

	gelf_getshdr(symbols, &table_header);
	for (int index = 0;; index++) {
		*found = (struct relocation){ .has_addend = header->sh_type == SHT_RELA };
		if (found->has_addend ? !gelf_getrela(entries, index, &found->entry)
				      : !gelf_getrel(entries, index, &plain))
			return false;
		if (!found->has_addend)
			found->entry = (GElf_Rela){ plain.r_offset, plain.r_info };
		if (GELF_R_SYM(found->entry.r_info) &&
		    gelf_getsym(table, GELF_R_SYM(found->entry.r_info), &found->symbol))
			found->name = elf_strptr(elf, table_header.sh_link, found->symbol.st_name);
		if (test(found, wanted))
			return true;
	}
}

static bool find(const struct weir_module *module, relocation_test *test, const void *wanted,
		 struct relocation *found)
{
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf, section));) {
		if (gelf_getshdr(section, &header) && header.sh_flags & SHF_ALLOC &&
		    (header.sh_type == SHT_RELA || header.sh_type == SHT_REL) &&
		    find_in(module->elf, section, &header, test, wanted, found))
			return true;
	}
	return false;
}

static bool is_at(const struct relocation *relocation, const void *address)
{
	return relocation->entry.r_offset == *(const uint64_t *)address;
}

bool weir_module_pointer_at(const struct weir_module *module, uint64_t address, uint64_t *pointer)
{
	size_t size = weir_module_pointer_size(module);
	const void *stored = weir_module_bytes(module, address, size);
	struct relocation found;

	*pointer = 0;
	if (!stored)
		return false;
	memcpy(pointer, stored, size);
	if (!find(module, is_at, &address, &found))
		return true;
	if (found.has_addend)
		*pointer = found.entry.r_addend;
	*pointer += found.symbol.st_value;
	return GELF_R_TYPE(found.entry.r_info) == R_X86_64_RELATIVE ||
	       found.symbol.st_shndx != SHN_UNDEF;
}

static bool is_copy_of(const struct relocation *relocation, const void *name)
{
	size_t length = strcspn(name, "@");

	return GELF_R_TYPE(relocation->entry.r_info) == R_X86_64_COPY && relocation->name &&
	       !strncmp(relocation->name, name, length) && !relocation->name[length];
}

bool weir_module_find_copy(const struct weir_module *module, const char *name, uint64_t *address)
{
	struct relocation found;

	if (!find(module, is_copy_of, name, &found))
		return false;
	*address = found.entry.r_offset;
	return true;
}

uint64_t weir_module_dynamic_value(const struct weir_module *module, int64_t tag)
{
	const GElf_Phdr *segment = weir_module_segment(module, PT_DYNAMIC);
	Elf_Data *entries = segment ? elf_getdata_rawchunk(module->elf, segment->p_offset,
							   segment->p_filesz, ELF_T_DYN)
				    : NULL;
	GElf_Dyn entry;

	for (int index = 0; gelf_getdyn(entries, index, &entry) && entry.d_tag != DT_NULL;
	     index++) {
		if (entry.d_tag == tag)
			return entry.d_un.d_val;
	}
	return 0;
}

static bool is_import_of(const struct relocation *relocation, const void *names)
{
	for (const char *const *name = names; relocation->name && *name; name++) {
		if (relocation->symbol.st_shndx == SHN_UNDEF && !strcmp(relocation->name, *name))
			return true;
	}
	return false;
}

bool weir_module_imports(const struct weir_module *module, const char *const *names)
{
	struct relocation found;

	return find(module, is_import_of, names, &found);
}
