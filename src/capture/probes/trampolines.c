#include "capture/probes/trampolines.h"

#include "capture/loading/loader.h"
#include "symbol/exceptions.h"

bool weir_trampolines_meet_exceptions(const struct weir_spec *spec,
				      const struct weir_function *function)
{
	struct weir_module *module;

	if (!function->module || function->is_leaf)
		return false;
	/* One library may throw through code in C, and another catch. */
	for (size_t index = 0; (module = weir_program_module(spec->program, index)); index++) {
		if (weir_module_uses_exceptions(module))
			return true;
	}
	return weir_module_uses_exceptions(function->module);
}

/* The functions of the C library that keep their return address, or find their caller by it. */
static bool needs_return_address(const char *name)
{
	static const char *const parts[] = { "setjmp", "getcontext", "swapcontext",
					     "vfork",  "dlopen",     "dlmopen",
					     "dlsym",  "dlvsym",     "backtrace" };

	for (size_t index = 0; index < WEIR_COUNT(parts); index++) {
		if (strstr(name, parts[index]))
			return true;
	}
	return false;
}

bool weir_trampolines_suit(struct weir_perf_source *source, const struct weir_spec *spec,
			   const struct weir_function *function)
{
	/* From Linux 6.11 to 6.13 the trampoline makes a syscall, for which seccomp may kill. */
	bool meets_seccomp =
		weir_loader_kernel_is_from(6, 11) && !weir_loader_kernel_is_from(6, 14);

	/* weir's own stacks would end at the trampoline too. */
	if (!source->settings.frames || source->settings.stack_limit || function->is_go ||
	    weir_spec_is_breakpoint(spec) || needs_return_address(spec->subject))
		return false;
	if (source->set->fast_returns)
		return !weir_trampolines_meet_exceptions(spec, function);
	/* Only a signal handler can run during a leaf. Another program could share a library. */
	return function->is_leaf && !meets_seccomp &&
	       function->module == weir_program_module(spec->program, 0) &&
	       !weir_program_may_handle_signals(spec->program);
}
