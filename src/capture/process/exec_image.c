#include "capture/process/exec_image.h"

#include <fcntl.h>
#include <limits.h>

#include "bpf/shared.h"
#include "record/builder.h"
#include "syscall/table.h"

enum {
	/* The made-up pointers start here, below anything that a program can map. */
	STRINGS_ADDRESS = 0x1000,
	/* Each of the five levels of #! adds an interpreter and perhaps an option. */
	MOST_INTERPRETER_WORDS = 10,
};

enum region_index {
	PATH,
	ARGV,
	ENVP,
	STRINGS,
	REGION_COUNT,
};

struct image {
	struct weir_memory memory;
	struct {
		uint64_t address;
		struct weir_buffer bytes;
	} regions[REGION_COUNT];
	size_t word_size;
};

static void release_image(struct image *image)
{
	for (size_t i = 0; i < REGION_COUNT; i++)
		weir_buffer_release(&image->regions[i].bytes);
}

static size_t read_image(const struct weir_memory *memory, uint64_t address, void *bytes,
			 size_t size)
{
	const struct image *image = WEIR_CONTAINER_OF(memory, struct image, memory);
	const struct weir_buffer *best = NULL;
	uint64_t best_offset = UINT64_MAX;

	/* The made-up argv can be longer than the real one, and reach into what came after that. */
	for (size_t i = 0; i < REGION_COUNT; i++) {
		uint64_t offset = address - image->regions[i].address;

		if (offset < image->regions[i].bytes.size && offset < best_offset) {
			best = &image->regions[i].bytes;
			best_offset = offset;
		}
	}
	if (!best)
		return 0;
	size = WEIR_MIN(size, best->size - best_offset);
	memcpy(bytes, best->data + best_offset, size);
	return size;
}

static void append_piece(struct weir_buffer *bytes, const struct weir_piece *piece)
{
	weir_buffer_append(bytes, weir_piece_data(piece), piece->size);
}

/* Appends what the new stack has at an address: from the probe's copy, or else from the thread. */
static bool append_stack(struct weir_buffer *bytes, const struct weir_exit *exit,
			 const struct weir_memory *live, uint64_t address, size_t size)
{
	const struct weir_piece *piece =
		weir_record_find(&exit->header, WEIR_PIECE_MEMORY, address);
	size_t before = bytes->size;
	char *room = weir_buffer_reserve(bytes, size);

	if (piece)
		append_piece(bytes, piece);
	else if (live && room)
		bytes->size += live->read(live, address, room, size);
	bool found = bytes->size > before;

	weir_buffer_append_char(bytes, '\0');
	return found && !bytes->failed;
}

static void add_pointer(struct image *image, enum region_index array, uint64_t pointer)
{
	weir_buffer_append(&image->regions[array].bytes, &pointer, image->word_size);
}

static void add_pointers(struct image *image, enum region_index array, size_t offset, size_t end)
{
	const char *strings = image->regions[STRINGS].bytes.data;

	for (; offset < end; offset += strlen(strings + offset) + 1)
		add_pointer(image, array, STRINGS_ADDRESS + offset);
	add_pointer(image, array, 0);
}

/* Where the caller's argv[1] starts, behind the interpreters and the name of their script. */
static size_t skip_interpreters(const char *strings, size_t end, const char *script)
{
	size_t offset = strlen(strings) + 1;

	for (size_t i = 0; i < MOST_INTERPRETER_WORDS && offset < end; i++) {
		const char *word = strings + offset;

		offset += strlen(word) + 1;
		if (!strcmp(word, script))
			break;
	}
	return offset;
}

/* For a script the kernel drops argv[0]. Returns false if no probe has seen it. */
static bool add_first_argument(struct image *image, const struct weir_enter *enter,
			       const struct weir_exec_image *layout)
{
	struct weir_buffer *strings = &image->regions[STRINGS].bytes;
	const struct weir_piece *piece =
		weir_record_find(&enter->header, WEIR_PIECE_MEMORY, image->regions[ARGV].address);
	uint64_t pointer = 0;

	if (piece && piece->size >= image->word_size)
		memcpy(&pointer, weir_piece_data(piece), image->word_size);
	piece = weir_record_find(&enter->header, WEIR_PIECE_MEMORY, pointer);
	if (!piece && !layout->first_argument_size) {
		add_pointer(image, ARGV, pointer ?: STRINGS_ADDRESS - 1);
		return false;
	}
	add_pointer(image, ARGV, STRINGS_ADDRESS + strings->size);
	if (piece)
		append_piece(strings, piece);
	else
		weir_buffer_append(strings, layout->first_argument, layout->first_argument_size);
	weir_buffer_append_char(strings, '\0');
	return true;
}

/* The kernel names the file of an execveat /dev/fd/N/PATH, unless PATH stands on its own. */
static void remove_directory(struct weir_buffer *path, int dirfd)
{
	char prefix[sizeof("/dev/fd/") + 16];
	size_t length = snprintf(prefix, sizeof(prefix), "/dev/fd/%d", dirfd);

	if (dirfd == AT_FDCWD || strncmp(path->data, prefix, length) != 0)
		return;
	weir_buffer_remove(path, path->data, length + (path->data[length] == '/'));
}

static void start_without_memory(struct weir_buffer *record, const struct weir_enter *enter)
{
	weir_builder_start(record, &enter->header, sizeof(*enter));
	weir_for_each_piece(piece, &enter->header) {
		if (piece->kind != WEIR_PIECE_MEMORY)
			weir_builder_add(record, piece->kind, piece->key, piece + 1, piece->size);
	}
}

bool weir_exec_image_restore(struct weir_collector *collector, struct weir_buffer *record,
			     const struct weir_enter *enter, const struct weir_exit *exit,
			     const struct weir_memory *live)
{
	const struct weir_exec_image *layout =
		weir_piece_data(weir_record_find(&exit->header, WEIR_PIECE_EXEC_IMAGE, 0));
	bool at = weir_syscall_identify(enter->call.abi, enter->call.number) == WEIR_SYS_execveat;
	const __u64 *args = enter->args + at;
	WEIR_CLEANUP(release_image)
	struct image image = {
		.memory = { read_image },
		.regions = { { args[0] }, { args[1] }, { args[2] }, { STRINGS_ADDRESS } },
		.word_size = enter->call.abi == WEIR_ABI_I386 ? sizeof(__u32) : sizeof(__u64),
	};
	struct weir_buffer *path = &image.regions[PATH].bytes;
	struct weir_buffer *strings = &image.regions[STRINGS].bytes;
	size_t arguments_end = layout->environment - layout->arguments;
	size_t end = layout->file_name - layout->arguments;
	size_t first = 0;
	bool whole = true;

	if (!append_stack(path, exit, live, layout->file_name, PATH_MAX) ||
	    !append_stack(strings, exit, live, layout->arguments, end) || strings->size <= end)
		return false;
	path->size = strlen(path->data) + 1;
	if (layout->script) {
		first = skip_interpreters(strings->data, arguments_end, path->data);
		whole = add_first_argument(&image, enter, layout);
	}
	add_pointers(&image, ARGV, first, arguments_end);
	add_pointers(&image, ENVP, arguments_end, end);
	if (at)
		remove_directory(path, (int)enter->args[0]);
	start_without_memory(record, enter);
	weir_collect(collector, record, NULL, &image.memory);
	if (!whole && !record->failed)
		((struct weir_enter *)record->data)->call.flags |= WEIR_CALL_TRUNCATED;
	return true;
}
