#include "capture/loading/version.h"

#include <linux/version.h>
#include <stdlib.h>
#include <string.h>

enum {
	PARTS = 3
};

/* Debian's release names an interface, such as 6.1.0-9, and its version names the source. */
static unsigned long source_version(const struct utsname *system)
{
	const char *debian = strstr(system->version, "Debian ");
	const char *text = debian ? debian + strlen("Debian ") : system->release;
	unsigned long parts[PARTS] = {};
	char *end;

	for (int i = 0; i < PARTS; i++, text = end + (*end == '.'))
		parts[i] = strtoul(text, &end, 10);
	return KERNEL_VERSION(parts[0], parts[1], parts[2]);
}

bool weir_version_locks_to_copy(const struct utsname *system)
{
	unsigned long version = source_version(system);

	return version < KERNEL_VERSION(6, 1, 36) ||
	       (version >= KERNEL_VERSION(6, 2, 0) && version < KERNEL_VERSION(6, 3, 10));
}
