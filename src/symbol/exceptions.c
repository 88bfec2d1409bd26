#include "symbol/exceptions.h"

#include "symbol/module_private.h"
#include "symbol/relocations.h"
#include "symbol/symbols.h"

static const char *const signs[] = { "__gxx_personality_v0", "__cxa_throw", "__cxa_rethrow",
				     "_Unwind_RaiseException", NULL };

static bool defines_sign(struct weir_module *module)
{
	weir_for_each_symbol(symbol, module) {
		/* Static C programs have the last one too. */
		for (const char *const *sign = signs; sign[1]; sign++) {
			if (!strcmp(symbol->name, *sign))
				return true;
		}
	}
	return false;
}

bool weir_module_uses_exceptions(struct weir_module *module)
{
	if (!module->exceptions_read)
		module->uses_exceptions =
			weir_module_imports(module, signs) || defines_sign(module);
	module->exceptions_read = true;
	return module->uses_exceptions;
}
