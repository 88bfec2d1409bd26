/* Finds a module's separate debug file. Nothing is downloaded: that would hold up the trace. */
#include "symbol/module_private.h"

#include <fcntl.h>
#include <zlib.h>

#include "symbol/maps.h"

#define DEBUG_ROOT "/usr/lib/debug"

enum {
	BLOCK_SIZE = 16 * 1024
};

static bool has_checksum(int fd, uint32_t wanted)
{
	uint8_t block[BLOCK_SIZE];
	uint32_t checksum = 0;
	ssize_t size;

	for (off_t offset = 0; (size = pread(fd, block, sizeof(block), offset)) > 0; offset += size)
		checksum = crc32(checksum, block, size);
	return checksum == wanted;
}

/* A debug file of another build would give wrong names. */
static bool belongs_to(int fd, const struct weir_module *module, uint32_t checksum)
{
	struct stat status;

	if (fstat(fd, &status) || !S_ISREG(status.st_mode) || weir_module_is_file(module, &status))
		return false;
	return module->build_id.size
		       ? weir_file_has_build_id(fd, module->build_id.data, module->build_id.size)
		       : has_checksum(fd, checksum);
}

static void list_by_build_id(const struct weir_module *module, struct weir_buffer *paths)
{
	WEIR_AUTO_BUFFER struct weir_buffer id = { 0 };
	const char *cache = getenv("DEBUGINFOD_CACHE_PATH");
	const char *caches = getenv("XDG_CACHE_HOME");
	const char *home = getenv("HOME");

	for (size_t index = 0; index < module->build_id.size; index++)
		weir_buffer_printf(&id, "%02x", (uint8_t)module->build_id.data[index]);
	if (!id.size || id.failed)
		return;
	weir_buffer_printf(paths, DEBUG_ROOT "/.build-id/%.2s/%s.debug%c", id.data, id.data + 2, 0);
	if (cache)
		weir_buffer_printf(paths, "%s/%s/debuginfo%c", cache, id.data, 0);
	else if (caches || home)
		weir_buffer_printf(paths, "%s%s/debuginfod_client/%s/debuginfo%c",
				   caches ? caches : home, caches ? "" : "/.cache", id.data, 0);
}

static void list_by_link(const struct weir_module *module, const char *link,
			 struct weir_buffer *paths)
{
	int length = weir_module_name(module) - module->path;

	weir_buffer_printf(paths, "%.*s%s%c", length, module->path, link, 0);
	weir_buffer_printf(paths, "%.*s.debug/%s%c", length, module->path, link, 0);
	weir_buffer_printf(paths, DEBUG_ROOT "%.*s%s%c", length, module->path, link, 0);
}

int weir_debug_file_open(const struct weir_module *module, const char *link, uint32_t checksum,
			 char **path)
{
	WEIR_AUTO_BUFFER struct weir_buffer paths = { 0 };

	list_by_build_id(module, &paths);
	if (link)
		list_by_link(module, link, &paths);
	for (size_t at = 0; at < paths.size && !paths.failed; at += strlen(paths.data + at) + 1) {
		int fd = open(paths.data + at, O_RDONLY | O_CLOEXEC | O_NONBLOCK);

		if (fd >= 0 && belongs_to(fd, module, checksum)) {
			*path = strdup(paths.data + at);
			return fd;
		}
		weir_cleanup_close(&fd);
	}
	return -1;
}
