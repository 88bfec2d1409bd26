/* Finds the files that hold a module's debug information, where that is not in the module. */
#include "symbol/module_private.h"

#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/syscall.h>
#include <zlib.h>

#include <elfutils/libdwelf.h>

#include "base/proc.h"
#include "base/text.h"
#include "symbol/maps.h"
#include "symbol/module_file.h"

#define DEBUG_ROOT "/usr/lib/debug"

enum {
	BLOCK_SIZE = 16 * 1024,
	OWN_ROOT = -1,
};

/* The search for one file. */
struct search {
	struct weir_module *module;
	int root; /* the root directory of the process, or OWN_ROOT */
	const struct weir_buffer *build_id;
	uint32_t checksum; /* where there is no build id */
	struct weir_debug_file *found;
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

/* Links stay inside the root. Looks before it opens, since opening a device can have effects. */
static int open_regular(int root, const char *path, struct stat *status)
{
	struct open_how how = { O_PATH | O_CLOEXEC, .resolve = RESOLVE_IN_ROOT };
	WEIR_AUTO_CLOSE int place =
		root == OWN_ROOT ? open(path, O_PATH | O_CLOEXEC)
				 : (int)syscall(SYS_openat2, root, path, &how, sizeof(how));
	char link[sizeof("/proc/self/fd/2147483647")];

	if (place < 0 || fstat(place, status) || !S_ISREG(status->st_mode))
		return -1;
	snprintf(link, sizeof(link), "/proc/self/fd/%d", place);
	return open(link, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

/* Replaces the file with a copy in memory, unless it is too large. */
static bool copy_to_memory(int *fd, off_t size)
{
	struct rlimit limit;
	off_t offset = 0;

	if (size > WEIR_LARGEST_COPY || getrlimit(RLIMIT_FSIZE, &limit) ||
	    (rlim_t)size > limit.rlim_cur)
		return false;
	WEIR_AUTO_CLOSE int copy = memfd_create("debug", MFD_CLOEXEC);

	return sendfile(copy, *fd, &offset, size) == size && dup3(copy, *fd, O_CLOEXEC) >= 0;
}

/* A debug file of another build would give wrong names. */
static bool is_sought(const struct search *search, int fd)
{
	const struct weir_buffer *id = search->build_id;

	return id->size ? weir_file_has_build_id(fd, id->data, id->size)
			: has_checksum(fd, search->checksum);
}

/* A file in weir's own cache may stay open. Others could be the traced program's to delete. */
WEIR_PRINTF(3)
static void try_path(const struct search *search, bool is_cached, const char *format, ...)
{
	WEIR_AUTO_FREE char *path = search->found->path ? NULL : WEIR_FORMAT_ARGUMENTS(format);
	struct stat status;
	int fd = path ? open_regular(search->root, path, &status) : -1;

	if (fd < 0)
		return;
	bool pins = !is_cached && !weir_file_is_installed(fd, path);

	if (weir_module_is_file(search->module, &status) || !is_sought(search, fd)) {
		close(fd);
		return;
	}
	search->module->pins_other_files |= pins && !copy_to_memory(&fd, status.st_size);
	*search->found = (struct weir_debug_file){ .fd = fd, .path = WEIR_TAKE(path) };
}

/* The cache of debuginfod's clients. */
static void try_cache(const struct search *search, const char *id)
{
	const char *cache = getenv("DEBUGINFOD_CACHE_PATH");
	const char *caches = getenv("XDG_CACHE_HOME");
	const char *home = getenv("HOME");

	if (cache)
		try_path(search, true, "%s/%s/debuginfo", cache, id);
	else if (caches || home)
		try_path(search, true, "%s%s/debuginfod_client/%s/debuginfo", caches ?: home,
			 caches ? "" : "/.cache", id);
}

static void try_build_id(const struct search *search)
{
	WEIR_AUTO_BUFFER struct weir_buffer id = { 0 };

	for (size_t index = 0; index < search->build_id->size; index++)
		weir_buffer_printf(&id, "%02x", (uint8_t)search->build_id->data[index]);
	if (!id.size || id.failed)
		return;
	try_path(search, false, DEBUG_ROOT "/.build-id/%.2s/%s.debug", id.data, id.data + 2);
	if (search->root == OWN_ROOT)
		try_cache(search, id.data);
}

static int directory_length(const char *path)
{
	return basename(path) - path;
}

static bool has_own_dwarf(const struct weir_module *module)
{
	return weir_module_has_section(module, ".debug_info") ||
	       weir_module_has_section(module, ".zdebug_info");
}

static void find_debug_file(struct weir_module *module, int root)
{
	struct search search = { module, root, &module->build_id, .found = &module->debug_file };
	const char *link = dwelf_elf_gnu_debuglink(module->elf, &search.checksum);
	int length = directory_length(module->path);

	if (has_own_dwarf(module) && weir_module_has_section(module, ".symtab"))
		return;
	try_build_id(&search);
	if (!link)
		return;
	try_path(&search, false, "%.*s%s", length, module->path, link);
	try_path(&search, false, "%.*s.debug/%s", length, module->path, link);
	try_path(&search, false, DEBUG_ROOT "%.*s%s", length, module->path, link);
}

/* dwz moves what several debug files have in common into one more. The link has its build id. */
static char *read_shared_link(struct weir_module *module)
{
	bool is_separate = !has_own_dwarf(module);
	Elf *elf = is_separate ? elf_begin(module->debug_file.fd, ELF_C_READ, NULL) : module->elf;
	GElf_Shdr header;
	Elf_Data *link = elf_getdata(weir_section_find(elf, ".gnu_debugaltlink", &header), NULL);
	char *name = link && link->d_buf ? strndup(link->d_buf, link->d_size) : NULL;
	size_t used = name ? strlen(name) + 1 : 0;

	if (name && used < link->d_size && !module->shared_build_id.size)
		weir_buffer_append(&module->shared_build_id, (char *)link->d_buf + used,
				   link->d_size - used);
	if (is_separate)
		elf_end(elf);
	return name;
}

static void find_shared_file(struct weir_module *module, int root)
{
	struct search search = { module, root, &module->shared_build_id,
				 .found = &module->shared_file };
	WEIR_AUTO_FREE char *name = read_shared_link(module);
	const char *user = has_own_dwarf(module) ? module->path : module->debug_file.path;

	if (!name || !search.build_id->size)
		return;
	try_path(&search, false, "%.*s%s", *name == '/' ? 0 : directory_length(user), user, name);
	try_build_id(&search);
}

static void find_both(struct weir_module *module, int root)
{
	if (!module->debug_file.path)
		find_debug_file(module, root);
	if (!module->shared_file.path && (module->debug_file.fd >= 0 || has_own_dwarf(module)))
		find_shared_file(module, root);
}

void weir_module_find_debug_files(struct weir_module *module, pid_t pid)
{
	const char *path = WEIR_PROC_PATH(weir_live_thread(pid), "root");
	WEIR_AUTO_CLOSE int root = open(path, O_PATH | O_CLOEXEC);

	find_both(module, root < 0 ? OWN_ROOT : root);
}

const struct weir_buffer *weir_module_missing_debug_file(struct weir_module *module)
{
	find_both(module, OWN_ROOT);
	if (!module->debug_file.path && !has_own_dwarf(module))
		return module->build_id.size ? &module->build_id : NULL;
	return module->shared_build_id.size && !module->shared_file.path ? &module->shared_build_id
									 : NULL;
}

void weir_module_add_debug_file(struct weir_module *module, const char *path)
{
	const struct weir_buffer *id = weir_module_missing_debug_file(module);
	struct weir_debug_file *file =
		id == &module->build_id ? &module->debug_file : &module->shared_file;

	if (id)
		try_path(&(struct search){ module, OWN_ROOT, id, .found = file }, true, "%s", path);
}

int weir_debug_file_take(struct weir_module *module, bool shared, char **path)
{
	struct weir_debug_file *file = shared ? &module->shared_file : &module->debug_file;

	find_both(module, OWN_ROOT);
	int fd = file->fd;

	*path = fd < 0 ? NULL : strdup(file->path);
	file->fd = -1;
	return fd;
}

void weir_debug_file_release(struct weir_debug_file *file)
{
	weir_cleanup_close(&file->fd);
	free(file->path);
}
