#include "symbol/versions.h"

#include "symbol/module_private.h"

enum {
	/* The other bit marks a version that is not the default. */
	VERSION_INDEX = 0x7fff
};

/* Returns 0 if the file does not define it. */
static unsigned find_index(Elf *elf, const char *version)
{
	GElf_Shdr header;
	Elf_Data *data = elf_getdata(weir_section_find(elf, ".gnu.version_d", &header), NULL);
	GElf_Verdef definition;
	GElf_Verdaux name;

	for (size_t at = 0; data && at < data->d_size && gelf_getverdef(data, at, &definition);
	     at += definition.vd_next ?: data->d_size) {
		if (gelf_getverdaux(data, at + definition.vd_aux, &name) &&
		    !strcmp(elf_strptr(elf, header.sh_link, name.vda_name) ?: "", version))
			return definition.vd_ndx;
	}
	return 0;
}

bool weir_module_has_version(const struct weir_module *module, uint64_t address,
			     const char *version)
{
	GElf_Shdr header;
	Elf_Data *symbols = elf_getdata(weir_section_find(module->elf, ".dynsym", &header), NULL);
	Elf_Data *versions =
		elf_getdata(weir_section_find(module->elf, ".gnu.version", &header), NULL);
	unsigned wanted = find_index(module->elf, version);
	GElf_Versym own;
	GElf_Sym symbol;

	for (int index = 0; wanted && gelf_getsym(symbols, index, &symbol) &&
			    gelf_getversym(versions, index, &own);
	     index++) {
		if (symbol.st_value == address && (own & VERSION_INDEX) == wanted)
			return true;
	}
	return false;
}
