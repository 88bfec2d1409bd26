#include "symbol/code/capstone.h"

#include <dlfcn.h>

struct weir_error *weir_capstone_load(struct weir_capstone *capstone)
{
	char name[sizeof("libcapstone.so.2147483647")];

	snprintf(name, sizeof(name), "libcapstone.so.%d", CS_API_MAJOR);
	void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
	bool complete = library;

#define FIND(function) \
	complete = complete && (capstone->cs_##function = dlsym(library, "cs_" #function));
	WEIR_CAPSTONE_FUNCTIONS(FIND)
	struct weir_error *error =
		complete ? NULL : weir_error_create("function probes need Capstone: %s", dlerror());

	if (library)
		dlclose(library);
	return error;
}
