#include "symbol/python.h"

#include "record/python.h"
#include "symbol/module_private.h"
#include "symbol/symbols.h"

/* The start of _Py_DebugOffsets. */
struct introduction {
	char cookie[8];
	uint64_t version;
	uint64_t free_threaded;
};

void weir_module_read_python_release(struct weir_module *module)
{
	struct introduction start;
	GElf_Shdr header;

	if (weir_section_find(module->elf, ".PyRuntime", &header) &&
	    pread(module->fd, &start, sizeof(start), (off_t)header.sh_offset) == sizeof(start) &&
	    !memcmp(start.cookie, "xdebugpy", sizeof(start.cookie)))
		module->python =
			(struct weir_python_release){ start.version >> 16, start.free_threaded };
}

struct weir_python_release weir_module_python_release(const struct weir_module *module)
{
	return module->python;
}

bool weir_python_is_evaluator(const char *function)
{
	return !strcmp(function, "_PyEval_EvalFrameDefault") ||
	       !strcmp(function, "PyEval_EvalFrameEx");
}

bool weir_module_python_is_known(struct weir_module *module)
{
	if (weir_module_pointer_size(module) != sizeof(uint64_t))
		return false;
	if (module->python.minor)
		return module->python.minor <= WEIR_PYTHON_NEWEST_MINOR &&
		       !module->python.is_free_threaded;
	/* 3.11 has added this variable. */
	weir_for_each_symbol(symbol, module) {
		if (!strcmp(symbol->name, "Py_Version"))
			return true;
	}
	return false;
}
