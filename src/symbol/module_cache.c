#include "symbol/module_cache.h"

#include <sys/auxv.h>

#include "base/clock.h"
#include "base/proc.h"
#include "symbol/module_file.h"
#include "symbol/module_private.h"

#define VDSO_NAME "[vdso]"

enum {
	/* Modules that no process uses are kept for the next one, within these limits. */
	MOST_IDLE = 128,
	MOST_IDLE_BYTES = 2 * WEIR_LARGEST_COPY,
};

struct entry {
	struct weir_module *module;
	size_t borrowers;
};

void weir_module_cache_release(struct weir_module_cache *cache)
{
	weir_for_each_item(struct entry, entry, &cache->entries)
		weir_module_destroy(entry->module);
	weir_buffer_release(&cache->entries);
}

static bool is_low(const struct weir_region *region)
{
	return region->start <= UINT32_MAX;
}

/* The kernel has one for 32-bit processes, and one for the others. */
static bool is_same_vdso(const struct weir_module *module, const struct weir_region *region)
{
	return !strcmp(region->path, VDSO_NAME) &&
	       is_low(region) == (weir_module_pointer_size(module) == sizeof(uint32_t));
}

static bool has_build_id_of(const struct weir_module *module, const struct weir_region *region)
{
	const struct weir_buffer *id = &module->build_id;

	return id->size && id->size == region->build_id_size &&
	       !memcmp(id->data, region->build_id, id->size);
}

static bool is_readable(const struct entry *entry)
{
	return entry->borrowers || entry->module->copied_size;
}

/* Needs no file, so it also serves a program that has been deleted since it last ran. */
static struct weir_module *borrow_by_build_id(struct weir_module_cache *cache,
					      const struct weir_region *region)
{
	weir_for_each_item(struct entry, entry, &cache->entries) {
		if (is_readable(entry) && !strcmp(entry->module->path, region->path) &&
		    (is_same_vdso(entry->module, region) ||
		     has_build_id_of(entry->module, region))) {
			entry->borrowers++;
			return entry->module;
		}
	}
	return NULL;
}

static struct weir_module *borrow_by_file(struct weir_module_cache *cache, const char *path, int fd,
					  const struct stat *status)
{
	weir_for_each_item(struct entry, entry, &cache->entries) {
		if (weir_module_is_file(entry->module, status) &&
		    !strcmp(entry->module->path, path) &&
		    (is_readable(entry) || weir_module_reopen_file(entry->module, fd))) {
			entry->borrowers++;
			return entry->module;
		}
	}
	return NULL;
}

/* Takes over the module. cp(1) may be writing over its file at this very moment. */
static struct weir_module *borrow_new(struct weir_module_cache *cache, struct weir_module *module,
				      const struct weir_region *region, pid_t pid)
{
	weir_module_read_python_release(module);
	bool is_installed = weir_file_is_installed(module->fd, module->path);
	bool is_copied = !is_installed && weir_module_copy(module);

	if (!weir_module_is_intact(module) ||
	    (region->build_id_size && !has_build_id_of(module, region)) ||
	    !weir_buffer_reserve(&cache->entries, sizeof(struct entry))) {
		weir_module_destroy(module);
		return NULL;
	}
	if (is_copied)
		weir_module_close_file(module);
	if (!is_installed)
		weir_module_find_debug_files(module, pid);
	weir_buffer_append(&cache->entries, &(struct entry){ module, 1 }, sizeof(struct entry));
	return module;
}

/* Ours is the safer source where it is the same, since the process may be gone. */
static struct weir_module *open_vdso(const struct weir_region *region, pid_t pid)
{
	const Elf64_Ehdr *own = (const void *)getauxval(AT_SYSINFO_EHDR);
	WEIR_AUTO_FREE void *copy = NULL;
	const void *image = own;
	size_t size = own ? own->e_shoff + own->e_shnum * sizeof(Elf64_Shdr) : 0;
	struct weir_module *module = NULL;

	if (!own || is_low(region)) {
		size = region->size;
		image = copy = malloc(size);
		if (weir_proc_read_memory(weir_live_thread(pid), region->start, copy, size) !=
		    (ssize_t)size)
			return NULL;
	}
	weir_error_destroy(weir_module_of_image(image, size, VDSO_NAME, &module));
	return module;
}

/* Without a build id, only its time tells that the same inode now holds another program. */
static bool was_written_within(const struct stat *status, uint64_t age)
{
	uint64_t written = status->st_mtim.tv_sec * WEIR_SECOND + status->st_mtim.tv_nsec;

	return weir_clock_read(CLOCK_REALTIME) - written < age;
}

struct weir_module *weir_module_cache_borrow(struct weir_module_cache *cache,
					     const struct weir_region *region, pid_t pid,
					     uint64_t age)
{
	struct weir_module *module = borrow_by_build_id(cache, region);
	struct stat status;

	if (module)
		return module;
	if (!strcmp(region->path, VDSO_NAME)) {
		module = open_vdso(region, pid);
		return module ? borrow_new(cache, module, region, pid) : NULL;
	}
	int fd = weir_region_open(region, pid);
	if (fd < 0)
		return NULL;
	if (fstat(fd, &status) || (!region->build_id_size && was_written_within(&status, age)) ||
	    (module = borrow_by_file(cache, region->path, fd, &status))) {
		close(fd);
		return module;
	}
	weir_error_destroy(weir_module_adopt(fd, region->path, &module));
	return module ? borrow_new(cache, module, region, pid) : NULL;
}

/* The one that has been idle for longest, if too many are. */
static struct entry *find_surplus(struct weir_module_cache *cache)
{
	struct entry *oldest = NULL;
	size_t count = 0, bytes = 0;

	weir_for_each_item(struct entry, entry, &cache->entries) {
		if (entry->borrowers)
			continue;
		oldest = oldest ?: entry;
		bytes += entry->module->copied_size;
		count++;
	}
	return count > MOST_IDLE || bytes > MOST_IDLE_BYTES ? oldest : NULL;
}

void weir_module_cache_return(struct weir_module_cache *cache, struct weir_module *module)
{
	struct entry *entry = WEIR_BUFFER_ITEMS(&cache->entries, struct entry);

	while (entry->module != module)
		entry++;
	if (--entry->borrowers)
		return;
	weir_buffer_remove(&cache->entries, entry, sizeof(*entry));
	if (weir_module_close_file(module))
		weir_buffer_append(&cache->entries, &(struct entry){ module }, sizeof(*entry));
	else
		weir_module_destroy(module);
	while ((entry = find_surplus(cache))) {
		weir_module_destroy(entry->module);
		weir_buffer_remove(&cache->entries, entry, sizeof(*entry));
	}
}
