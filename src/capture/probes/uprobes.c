/*
 * Uprobes are defined in tracefs, since only those can be inherited: a child that inherits an event
 * of the uprobe PMU looks for the file's name in its own memory, and its fork fails. The kernel
 * takes tens of milliseconds to remove each definition, so all sites share as few as they can.
 */
#include <bpf/bpf.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/random.h>

#include "base/file.h"
#include "base/text.h"
#include "capture/loading/loader.h"
#include "capture/probes/sites.h"
#include "capture/stream/queue.h"
#include "event/counter.h"
#include "symbol/code/entry.h"
#include "symbol/maps.h"

enum {
	MAX_RETURN_SITES = 64,
	/* With more functions than this, return sites get links where the kernel has them. */
	FEW_FUNCTIONS = 8,
	NAME_SIZE = 64
};

struct definition {
	uint64_t id;
	bool has_program;
	bool is_trampoline;
	/* Of a return site. */
	dev_t device;
	uint64_t inode;
	uint64_t offset;
};

struct weir_uprobes {
	int control; /* uprobe_events */
	int root;    /* not owned */
	uint64_t group;
	struct weir_buffer
		definitions; /* struct definition: those of the sites, then return sites */
	size_t fixed_count;
	bool has_refused_return;
	struct weir_buffer pins;
};

WEIR_PRINTF(2) static bool command(const struct weir_uprobes *uprobes, const char *format, ...)
{
	WEIR_AUTO_FREE char *line = WEIR_FORMAT_ARGUMENTS(format);

	return line && write(uprobes->control, line, strlen(line)) >= 0;
}

/*
 * Removes what a weir that was killed has left. The kernel refuses for events that are open, and
 * whoever is between defining and opening one holds a shared lock.
 */
static void remove_leftovers(const struct weir_uprobes *uprobes)
{
	WEIR_AUTO_BUFFER struct weir_buffer listing = { 0 };

	if (flock(uprobes->control, LOCK_EX | LOCK_NB) < 0)
		return;
	weir_error_destroy(weir_file_read(uprobes->root, "uprobe_events", &listing));
	for (const char *line = listing.size ? listing.data : "";
	     (line = strstr(line, ":" WEIR_PROBE_GROUP)); line++) {
		if (line == listing.data + 1 || line[-2] == '\n')
			command(uprobes, "-%.*s\n", (int)WEIR_MIN(strcspn(line, " \n"), NAME_SIZE),
				line);
	}
	flock(uprobes->control, LOCK_UN);
}

static size_t definition_count(const struct weir_uprobes *uprobes)
{
	return WEIR_BUFFER_COUNT(&uprobes->definitions, struct definition);
}

static struct definition *definition_at(const struct weir_uprobes *uprobes, size_t index)
{
	return &WEIR_BUFFER_ITEMS(&uprobes->definitions, struct definition)[index];
}

static void name_definition(const struct weir_uprobes *uprobes, size_t index, char name[NAME_SIZE])
{
	snprintf(name, NAME_SIZE, WEIR_PROBE_GROUP "%" PRIx64 "/probe%zu", uprobes->group, index);
}

/* Fails with EEXIST if the definition has a probe at that offset of another file already. */
static bool add_probe(const struct weir_perf_source *source, size_t index, uint64_t offset,
		      const struct weir_probe *probe)
{
	uint64_t key = weir_probe_key(index, offset);

	return bpf_map_update_elem(WEIR_MAP_FD(source, probes), &key, probe, BPF_NOEXIST) == 0;
}

static struct weir_error *add_definition(struct weir_perf_source *source,
					 const struct definition *definition, uint64_t offset,
					 const struct weir_probe *probe)
{
	struct weir_uprobes *uprobes = source->uprobes;

	if (!weir_buffer_reserve(&uprobes->definitions, sizeof(*definition)))
		return weir_error_no_memory();
	if (!add_probe(source, definition_count(uprobes), offset, probe))
		return weir_error_from_errno(errno, "cannot describe a probe to the BPF programs");
	weir_buffer_append(&uprobes->definitions, definition, sizeof(*definition));
	return NULL;
}

static struct weir_error *define_site(struct weir_uprobes *uprobes, size_t index, int file,
				      uint64_t offset, uint64_t semaphore, const char *path)
{
	WEIR_AUTO_BUFFER struct weir_buffer text = { 0 };
	char id_path[2 * NAME_SIZE];
	char name[NAME_SIZE];

	name_definition(uprobes, index, name);
	if (!command(uprobes, "%c:%s /proc/thread-self/fd/%d:%#" PRIx64 "(%#" PRIx64 ")\n",
		     definition_at(uprobes, index)->is_trampoline ? 'r' : 'p', name, file, offset,
		     semaphore))
		return weir_error_from_errno(errno, "cannot probe %s at offset %#" PRIx64, path,
					     offset);
	if (definition_at(uprobes, index)->id)
		return NULL;
	snprintf(id_path, sizeof(id_path), "events/%s/id", name);
	WEIR_TRY(weir_file_read(uprobes->root, id_path, &text));
	definition_at(uprobes, index)->id = strtoull(text.data, NULL, 10);
	return NULL;
}

/* Returns the number of definitions if none can take the site. */
static size_t join_definition(struct weir_perf_source *source, const struct weir_probe_site *site)
{
	size_t index = 0;

	for (; index < definition_count(source->uprobes); index++) {
		const struct definition *known = definition_at(source->uprobes, index);

		if (site->is_trampoline == known->is_trampoline &&
		    add_probe(source, index, site->offset, &site->probe))
			break;
	}
	return index;
}

static struct weir_error *define_sites(struct weir_perf_source *source)
{
	struct weir_uprobes *uprobes = source->uprobes;

	weir_for_each_item(struct weir_probe_site, site, &source->sites.probes) {
		const struct definition definition = { .is_trampoline = site->is_trampoline };
		size_t index = join_definition(source, site);

		if (index == definition_count(uprobes))
			WEIR_TRY(add_definition(source, &definition, site->offset, &site->probe));
		WEIR_TRY(define_site(uprobes, index, weir_module_fd(site->module), site->offset,
				     site->semaphore, weir_module_path(site->module)));
	}
	uprobes->fixed_count = definition_count(uprobes);
	return NULL;
}

size_t weir_uprobes_most_probes(const struct weir_perf_source *source)
{
	return WEIR_BUFFER_COUNT(&source->sites.probes, struct weir_probe_site) + MAX_RETURN_SITES;
}

struct weir_error *weir_uprobes_create(struct weir_perf_source *source)
{
	if (!source->sites.probes.size && !source->settings.frames)
		return NULL;
	WEIR_TRY(weir_event_set_need_tracefs(source->set));
	struct weir_uprobes *uprobes = source->uprobes = calloc(1, sizeof(*uprobes));

	if (!uprobes)
		return weir_error_no_memory();
	uprobes->root = weir_tracefs_fd(source->set->tracefs);
	/* O_TRUNC would remove the probes of every other tool. */
	uprobes->control = openat(uprobes->root, "uprobe_events", O_WRONLY | O_APPEND | O_CLOEXEC);
	if (uprobes->control < 0)
		return weir_error_from_errno(
			errno,
			"function calls need root, and a kernel with CONFIG_UPROBE_EVENTS: cannot open uprobe_events in tracefs");
	if (getrandom(&uprobes->group, sizeof(uprobes->group), 0) < 0)
		return weir_error_from_errno(errno, "cannot make up a name for the probes");
	remove_leftovers(uprobes);
	source->settings.pins = !weir_loader_kernel_is_from(6, 12);
	source->links_returns = source->settings.frames && source->function_count > FEW_FUNCTIONS &&
				weir_loader_kernel_is_from(6, 12);
	return NULL;
}

static struct weir_error *open_definition(struct weir_perf_source *source,
					  struct definition *definition,
					  const struct weir_place *place)
{
	struct weir_tapping what = {
		.attributes = { .type = PERF_TYPE_TRACEPOINT, .config = definition->id },
		.name = "a uprobe",
		.tap = { .rule = WEIR_NO_RULE,
			 .is_uprobe = true,
			 .is_return_site = definition->inode },
		.shared_program = definition->has_program ? 0 : WEIR_PROGRAM_FD(source, on_probe),
		.first_program = definition->has_program || !source->sites.prefaults.size
					 ? 0
					 : WEIR_PROGRAM_FD(source, prefault_at_probe),
		.cookie = definition - definition_at(source->uprobes, 0),
	};
	size_t links = source->links.size;

	/*
	 * When it switches between two tasks that have inherited the same events, perf swaps them.
	 * Then the end of one task takes the probes out of the other. From Linux 6.12 this prevents
	 * the swap.
	 */
	if (!source->settings.pins)
		what.attributes.sample_type = PERF_SAMPLE_READ | PERF_SAMPLE_TID;
	struct weir_error *error = weir_taps_open(source, &what, place);

	definition->has_program |= source->links.size > links;
	return error;
}

/* The kernel gives a new mapping its probes at once. */
static bool is_planted(const struct weir_probe_site *site)
{
	enum {
		BREAKPOINT_OPCODE = 0xcc
	};
	size_t within = site->offset % getpagesize();
	const uint8_t *page = mmap(NULL, getpagesize(), PROT_READ, MAP_PRIVATE,
				   weir_module_fd(site->module), site->offset - within);

	if (page == MAP_FAILED)
		return true;
	bool has_breakpoint = page[within] == BREAKPOINT_OPCODE;

	munmap((void *)page, getpagesize());
	return has_breakpoint;
}

/*
 * Where the kernel refuses an instruction in a file that is mapped later, it tells nobody. So weir
 * maps each site itself, with events that wait for an exec and leave its other mappings alone.
 */
static struct weir_error *check_sites(struct weir_perf_source *source)
{
	struct perf_event_attr attributes = { .type = PERF_TYPE_TRACEPOINT,
					      .disabled = true,
					      .enable_on_exec = true };
	WEIR_AUTO_BUFFER struct weir_buffer events = { 0 };
	struct weir_error *error = NULL;

	weir_for_each_item(struct definition, definition, &source->uprobes->definitions) {
		int fd = -1;

		attributes.config = definition->id;
		error = error ?: weir_counter_open(&attributes, "a uprobe", 0, -1, &fd);
		weir_buffer_append(&events, &fd, sizeof(fd));
	}
	weir_for_each_item(struct weir_probe_site, site, &source->sites.probes) {
		/* The kernel would decode 32-bit code as weir's own kind, and keep the result. */
		if (!error && site->name && !site->semaphore &&
		    weir_module_pointer_size(site->module) == sizeof(void *) && !is_planted(site))
			error = weir_error_create(
				"the kernel refuses to probe %s, at offset %#" PRIx64
				" of %s; use break:%s, or a function that calls it",
				site->name, site->offset, weir_module_path(site->module),
				site->name);
	}
	weir_for_each_item(int, fd, &events)
		weir_cleanup_close(fd);
	return error;
}

struct weir_error *weir_uprobes_open(struct weir_perf_source *source,
				     const struct weir_place *place)
{
	struct weir_uprobes *uprobes = source->uprobes;

	flock(uprobes->control, LOCK_SH);
	bool is_first = !uprobes->definitions.size;
	struct weir_error *error = is_first ? define_sites(source) : NULL;

	for (size_t index = 0; !error && index < uprobes->fixed_count; index++)
		error = open_definition(source, definition_at(uprobes, index), place);
	if (!error && is_first)
		error = check_sites(source);
	flock(uprobes->control, LOCK_UN);
	return error;
}

/* Before 6.12, a process keeps its probes through events of its own, which count nothing. */
struct weir_error *weir_uprobes_pin(struct weir_perf_source *source, pid_t pid)
{
	struct weir_uprobes *uprobes = source->uprobes;
	struct perf_event_attr attributes = { .type = PERF_TYPE_TRACEPOINT, .disabled = true };
	struct weir_process_fd pin = { pid };

	weir_taps_close_ended(&uprobes->pins, false);
	for (size_t index = 0; index < uprobes->fixed_count; index++) {
		attributes.config = definition_at(uprobes, index)->id;
		if (!weir_buffer_reserve(&uprobes->pins, sizeof(pin)))
			return weir_error_no_memory();
		WEIR_TRY(weir_counter_open_if_there(&attributes, "a uprobe", pid, -1, &pin.fd));
		if (pin.fd >= 0)
			weir_buffer_append(&uprobes->pins, &pin, sizeof(pin));
	}
	return NULL;
}

static struct weir_error *probe_return(struct weir_perf_source *source,
				       const struct weir_place *place,
				       const struct weir_region *region, uint64_t offset)
{
	struct weir_uprobes *uprobes = source->uprobes;
	struct definition definition = { .device = region->device,
					 .inode = region->inode,
					 .offset = offset };

	weir_for_each_item(struct definition, known, &uprobes->definitions) {
		if (known->id && known->inode == region->inode && known->device == region->device &&
		    known->offset == offset)
			return open_definition(source, known, place);
	}
	if (definition_count(uprobes) - uprobes->fixed_count == MAX_RETURN_SITES)
		return weir_error_create("too many return sites");
	WEIR_AUTO_CLOSE int file = weir_region_open(region, place->tid);
	size_t index = definition_count(uprobes);

	WEIR_TRY(weir_entry_place_after_call(file, &offset));
	weir_copies_note_site(source, file, offset, NULL);
	if (source->links_returns)
		return weir_return_links_add(source, place->pid, file, offset);
	WEIR_TRY(add_definition(source, &definition, offset, &source->sites.return_probe));
	WEIR_TRY(define_site(uprobes, index, file, offset, 0, region->path));
	return open_definition(source, definition_at(uprobes, index), place);
}

static struct weir_error *probe_return_address(struct weir_perf_source *source,
					       const struct weir_place *place, uint64_t address)
{
	WEIR_CLEANUP(weir_maps_close) struct weir_maps maps = weir_maps_open(place->tid);
	struct weir_region region;
	bool is_alive = false;

	while (weir_maps_next_code(&maps, &region)) {
		is_alive = true;
		if (address - region.start < region.size && region.inode)
			return probe_return(source, place, &region,
					    address - region.start + region.offset);
	}
	return is_alive ? weir_error_create("it is in no file") : NULL;
}

void weir_uprobes_add_return(struct weir_perf_source *source, const struct weir_place *place,
			     const struct weir_return_site *site)
{
	struct weir_uprobes *uprobes = source->uprobes;
	uint32_t state;

	if (bpf_map_lookup_elem(WEIR_MAP_FD(source, return_sites), site, &state) == 0)
		return;
	flock(uprobes->control, LOCK_SH);
	struct weir_error *error = probe_return_address(source, place, site->address);

	flock(uprobes->control, LOCK_UN);
	state = error ? WEIR_RETURN_REFUSED : WEIR_RETURN_PROBED;
	bpf_map_update_elem(WEIR_MAP_FD(source, return_sites), site, &state, BPF_ANY);
	if (error && !uprobes->has_refused_return)
		weir_queue_notice(
			source->queue,
			"calls that leave by a jump and return to %#llx in process %d, or to other such places, have no result: %s",
			site->address, place->pid, weir_error_message(error));
	uprobes->has_refused_return |= error != NULL;
	weir_error_destroy(error);
}

void weir_uprobes_destroy(struct weir_uprobes *uprobes)
{
	char name[NAME_SIZE];

	if (!uprobes)
		return;
	weir_taps_close_ended(&uprobes->pins, true);
	weir_buffer_release(&uprobes->pins);
	for (size_t index = 0; index < definition_count(uprobes); index++) {
		name_definition(uprobes, index, name);
		command(uprobes, "-:%s\n", name);
	}
	weir_cleanup_close(&uprobes->control);
	weir_buffer_release(&uprobes->definitions);
	free(uprobes);
}
