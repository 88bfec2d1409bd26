/*
 * A program may copy its own code, as to put it on large pages. The breakpoint instruction of a
 * probe is copied too, and there the kernel does not know it, and sends SIGTRAP. The bytes around
 * it tell which probe it was, so that the byte that it has replaced can be put back.
 */
#include <fcntl.h>
#include <sys/user.h>

#include "base/map.h"
#include "capture/probes/sites.h"
#include "capture/process/family.h"
#include "capture/process/proc.h"
#include "capture/stream/queue.h"
#include "symbol/maps.h"

enum {
	REACH = 24,
	/* Of the bytes in a row around a breakpoint, this many must be the file's, and no zeros. */
	LEAST_LIKENESS = 8,
	BREAKPOINT_OPCODE = 0xcc,
	MOST_NAMED = 8,
};

/* The bytes around a place, which is at bytes[REACH]. Those from `start` to `end` could be read. */
struct surroundings {
	uint8_t bytes[2 * REACH + 1];
	uint8_t start;
	uint8_t end;
};

struct original {
	struct surroundings code;
	uint64_t inode;
	uint64_t offset;
	const char *name; /* of the function, or NULL */
};

struct mended {
	pid_t pid;
	uint64_t address;
};

/* The page before may be missing, so it is read by itself. */
static struct surroundings read_around(int fd, uint64_t position)
{
	struct surroundings around = { .start = REACH };
	size_t in_page = WEIR_MIN(position % getpagesize(), REACH);
	ssize_t after = pread(fd, around.bytes + REACH, REACH + 1, position);

	around.end = REACH + WEIR_MAX(after, 0);
	if (position >= REACH && pread(fd, around.bytes, REACH, position - REACH) == REACH)
		around.start = 0;
	else if (pread(fd, around.bytes + REACH - in_page, in_page, position - in_page) ==
		 (ssize_t)in_page)
		around.start = REACH - in_page;
	return around;
}

void weir_copies_note_site(struct weir_perf_source *source, int file, uint64_t offset,
			   const char *name)
{
	struct stat status = { 0 };

	fstat(file, &status);
	const struct original original = { read_around(file, offset), status.st_ino, offset, name };

	weir_buffer_append(&source->copies.originals, &original, sizeof(original));
}

static void note_fixed_sites(struct weir_perf_source *source)
{
	if (source->copies.has_fixed_sites)
		return;
	weir_for_each_item(struct weir_probe_site, site, &source->sites.probes)
		weir_copies_note_site(source, weir_module_fd(site->module), site->offset,
				      site->name);
	source->copies.has_fixed_sites = true;
}

/* Other probes may lie close by. */
static size_t likeness(const struct surroundings *file, const struct surroundings *memory)
{
	size_t count = 0;

	if (memory->end <= REACH || memory->bytes[REACH] != BREAKPOINT_OPCODE ||
	    file->bytes[REACH] == BREAKPOINT_OPCODE)
		return 0;
	for (int step = -1; step <= 1; step += 2) {
		for (int at = REACH + step; at >= WEIR_MAX(file->start, memory->start) &&
					    at < WEIR_MIN(file->end, memory->end);
		     at += step) {
			if (memory->bytes[at] != BREAKPOINT_OPCODE &&
			    memory->bytes[at] != file->bytes[at])
				break;
			count += memory->bytes[at] && memory->bytes[at] != BREAKPOINT_OPCODE;
		}
	}
	return count;
}

static const struct original *find_original(struct weir_perf_source *source, int memory,
					    uint64_t address)
{
	const struct surroundings copy = read_around(memory, address);
	const struct original *best = NULL;
	size_t most = 0;

	note_fixed_sites(source);
	weir_for_each_item(struct original, original, &source->copies.originals) {
		size_t count = likeness(&original->code, &copy);
		/* Where functions are alike, whole pages have most likely been copied. */
		size_t score =
			count + ((address - original->offset) % getpagesize() ? 0 : 2 * REACH);

		if (count >= LEAST_LIKENESS && score > most) {
			most = score;
			best = original;
		}
	}
	return best;
}

static struct weir_region region_at(pid_t tid, uint64_t address)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps maps = weir_maps_open(tid);
	struct weir_region region;

	while (weir_maps_next_code(&maps, &region)) {
		if (address - region.start < region.size)
			return (struct weir_region){ region.start, region.size };
	}
	return (struct weir_region){ 0 };
}

/* Mends all probes of the copy at once, since weir may be gone when the program gets to the next.
 */
static void mend_copy(struct weir_perf_source *source, const struct weir_place *place, int memory,
		      uint64_t address, const struct original *trapped)
{
	const struct weir_region copy = region_at(place->tid, address);
	WEIR_AUTO_BUFFER struct weir_buffer names = { 0 };
	const char *last = NULL;
	size_t count = 0;

	weir_for_each_item(struct original, original, &source->copies.originals) {
		const struct mended mended = { place->pid,
					       address + original->offset - trapped->offset };

		if (original->inode != trapped->inode || mended.address - copy.start >= copy.size)
			continue;
		const struct surroundings now = read_around(memory, mended.address);

		if (likeness(&original->code, &now) < LEAST_LIKENESS ||
		    pwrite(memory, original->code.bytes + REACH, 1, mended.address) != 1)
			continue;
		weir_buffer_append(&source->copies.mended, &mended, sizeof(mended));
		if (original->name && original->name != last && count++ < MOST_NAMED)
			weir_buffer_printf(&names, "%s%s", last ? ", " : "", original->name);
		last = original->name ?: last;
	}
	source->has_gaps = true;
	weir_queue_notice(
		source->queue,
		"process %d has copied its code, where no probe can see %s%s; break: sees a function that keeps its address",
		place->pid, names.data ?: "the ends of some calls",
		count > MOST_NAMED ? " and more" : "");
}

static bool is_mended(const struct weir_perf_source *source, pid_t pid, uint64_t address)
{
	weir_for_each_item(struct mended, mended, &source->copies.mended) {
		if (mended->pid == pid && mended->address == address)
			return true;
	}
	return false;
}

static int open_memory(pid_t tid)
{
	return open(WEIR_PROC_PATH(tid, "mem"), O_RDWR | O_CLOEXEC);
}

bool weir_copies_mend(struct weir_perf_source *source, pid_t tid, uint64_t address)
{
	const struct weir_place place = { weir_proc_number(tid, "status", "Tgid"), tid };
	WEIR_AUTO_CLOSE int memory = open_memory(tid);
	const struct original *original = find_original(source, memory, address);
	uint8_t byte;

	if (original)
		mend_copy(source, &place, memory, address, original);
	/* Several threads may have trapped there before the first was served. */
	return is_mended(source, place.pid, address) && pread(memory, &byte, 1, address) == 1 &&
	       byte != BREAKPOINT_OPCODE;
}

/* Without a trap to go by, every byte around the place must be the file's, or another probe. */
static bool is_exact_copy(const struct surroundings *file, const struct surroundings *memory)
{
	for (int at = WEIR_MAX(file->start, memory->start); at < WEIR_MIN(file->end, memory->end);
	     at++) {
		if (memory->bytes[at] != BREAKPOINT_OPCODE && memory->bytes[at] != file->bytes[at])
			return false;
	}
	return likeness(file, memory) >= LEAST_LIKENESS;
}

static void mend_page(struct weir_perf_source *source, int memory, uint64_t page)
{
	uint8_t bytes[PAGE_SIZE];

	if (pread(memory, bytes, sizeof(bytes), page) != sizeof(bytes) ||
	    !memchr(bytes, BREAKPOINT_OPCODE, sizeof(bytes)))
		return;
	note_fixed_sites(source);
	weir_for_each_item(struct original, original, &source->copies.originals) {
		size_t place = original->offset % sizeof(bytes);

		if (bytes[place] != BREAKPOINT_OPCODE)
			continue;
		const struct surroundings copy = read_around(memory, page + place);

		if (is_exact_copy(&original->code, &copy) &&
		    pwrite(memory, original->code.bytes + REACH, 1, page + place) != 1)
			return;
	}
}

static void mend_process(struct weir_perf_source *source, pid_t pid)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps maps = weir_maps_open(pid);
	WEIR_AUTO_CLOSE int memory = maps.file ? open_memory(weir_live_thread(pid)) : -1;
	struct weir_region region;

	while (memory >= 0 && weir_maps_next_code(&maps, &region)) {
		bool is_copy = region.inode ? !strcmp(region.path, "/anon_hugepage")
					    : strncmp(region.path, "[v", strlen("[v")) != 0;

		for (uint64_t at = 0; is_copy && at < region.size; at += PAGE_SIZE)
			mend_page(source, memory, region.start + at);
	}
}

void weir_copies_mend_rest(struct weir_perf_source *source)
{
	WEIR_AUTO_BUFFER struct weir_buffer pids = {};
	struct weir_map seen = {};

	weir_for_each_item(struct weir_tap, tap, &source->taps) {
		if (tap->pid > 0 && !weir_map_get(&seen, tap->pid) &&
		    weir_map_put(&seen, tap->pid, tap))
			weir_buffer_append(&pids, &tap->pid, sizeof(tap->pid));
	}
	weir_map_release(&seen, NULL);
	if (source->set->everywhere)
		weir_scope_list(source->config->scope, &pids);
	else
		weir_error_destroy(weir_family_add_descendants(&pids));
	weir_for_each_item(pid_t, pid, &pids)
		mend_process(source, *pid);
}

void weir_copies_release(struct weir_perf_source *source)
{
	weir_buffer_release(&source->copies.originals);
	weir_buffer_release(&source->copies.mended);
}
