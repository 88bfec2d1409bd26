#include "symbol/library_path.h"

#include <fcntl.h>
#include <limits.h>

#include "base/file.h"
#include "base/reader.h"
#include "symbol/module_private.h"

#define CACHE_PATH "/etc/ld.so.cache"
#define CACHE_MAGIC "glibc-ld.so.cache1.1"
#define DEFAULT_PATH "/lib64:/usr/lib64:/lib:/usr/lib"

struct cache_header {
	char magic[sizeof(CACHE_MAGIC) - 1];
	uint32_t count;
	uint32_t unused[6];
};

struct cache_entry {
	uint32_t flags;
	uint32_t name; /* this and the next: where a string starts, counted from the header */
	uint32_t path;
	uint32_t unused;
	uint64_t hardware;
};

const char *weir_module_next_dynamic(const struct weir_module *module, int64_t tag, size_t *index)
{
	GElf_Shdr header;
	GElf_Dyn entry;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf, section));) {
		if (!gelf_getshdr(section, &header) || header.sh_type != SHT_DYNAMIC)
			continue;
		while (gelf_getdyn(elf_getdata(section, NULL), (*index)++, &entry)) {
			if (entry.d_tag == tag)
				return elf_strptr(module->elf, header.sh_link, entry.d_un.d_val);
		}
	}
	return NULL;
}

static const char *first_dynamic(const struct weir_module *module, int64_t tag)
{
	return weir_module_next_dynamic(module, tag, &(size_t){ 0 });
}

static bool starts_name(const char *file_name, const char *typed)
{
	size_t length = strlen(typed);

	if (strncmp(file_name, typed, length) != 0)
		return false;
	const char *rest = file_name + length;
	/* The last is for names such as "libc-2.31.so". */
	return !*rest || *rest == '.' || (*rest == '-' && rest[1] >= '0' && rest[1] <= '9');
}

bool weir_library_is_called(const char *file_name, const char *typed)
{
	static const char prefix[] = "lib";

	return starts_name(file_name, typed) || (!strncmp(file_name, prefix, strlen(prefix)) &&
						 starts_name(file_name + strlen(prefix), typed));
}

/* The linker passes over a library of another architecture. */
static struct weir_module *open_like(const char *path, const struct weir_module *user)
{
	struct weir_module *module = NULL;

	weir_error_destroy(weir_module_open(path, &module));
	if (!module || (module->header.e_machine == user->header.e_machine &&
			weir_module_pointer_size(module) == weir_module_pointer_size(user)))
		return module;
	weir_module_destroy(module);
	return NULL;
}

static struct weir_module *search_list(const char *list, const char *name,
				       const struct weir_module *owner)
{
	static const char *const origins[] = { "$ORIGIN", "${ORIGIN}" };
	struct weir_module *module = NULL;

	while (list && *list && !module) {
		const char *end = strchrnul(list, ':');
		int origin_length = 0;
		char path[PATH_MAX];

		for (size_t index = 0; index < WEIR_COUNT(origins); index++) {
			if (strncmp(list, origins[index], strlen(origins[index])) != 0)
				continue;
			origin_length = weir_module_name(owner) - owner->path;
			list += strlen(origins[index]);
		}
		snprintf(path, sizeof(path), "%.*s%.*s%s%s", origin_length, owner->path,
			 (int)(end - list), list, end == list ? "" : "/", name);
		module = open_like(path, owner);
		list = *end ? end + 1 : end;
	}
	return module;
}

static struct weir_module *search_cache(const char *name, const struct weir_module *user)
{
	WEIR_AUTO_BUFFER struct weir_buffer cache = { 0 };
	struct weir_module *module = NULL;
	struct cache_header header;
	struct cache_entry entry;
	/* It leaves a NUL after the contents, so every string in them ends. */
	WEIR_CLEANUP(weir_error_destroy_at)
	struct weir_error *error = weir_file_read(AT_FDCWD, CACHE_PATH, &cache);

	if (error)
		return NULL;
	/* A table in an older format may come first. */
	const char *start = memmem(cache.data, cache.size, CACHE_MAGIC, strlen(CACHE_MAGIC));
	if (!start)
		return NULL;
	size_t size = cache.data + cache.size - start;
	struct weir_reader reader = weir_reader_over(start, size);

	weir_reader_copy(&reader, &header, sizeof(header));
	while (!module && header.count-- && weir_reader_copy(&reader, &entry, sizeof(entry))) {
		if (entry.name < size && entry.path < size && !entry.hardware &&
		    weir_library_is_called(start + entry.name, name))
			module = open_like(start + entry.path, user);
	}
	return module;
}

struct weir_module *weir_library_open(const char *name, const struct weir_module *executable,
				      const char *library_path)
{
	const char *run_path = first_dynamic(executable, DT_RUNPATH);
	const char *lists[] = { run_path ? NULL : first_dynamic(executable, DT_RPATH), library_path,
				run_path };
	struct weir_module *module = NULL;

	if (strchr(name, '/'))
		return open_like(name, executable);
	for (size_t index = 0; index < WEIR_COUNT(lists) && !module; index++)
		module = search_list(lists[index], name, executable);
	if (!module)
		module = search_cache(name, executable);
	return module ? module : search_list(DEFAULT_PATH, name, executable);
}
