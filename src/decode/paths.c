#include "decode/paths.h"

#include <fcntl.h>

#include "decode/call.h"
#include "record/file.h"
#include "record/piece.h"

static uint32_t directory_of(const __u64 *args, const struct weir_path_use *use)
{
	return use->at ? args[use->argument - 1] : (uint32_t)AT_FDCWD;
}

static void peek_command_line(struct weir_decoder *decoder, uint64_t address)
{
	for (size_t index = 0; index < WEIR_COMMAND_WORDS; index++) {
		uint64_t word = 0;
		size_t length;

		if (!weir_peek_into(decoder, address + index * decoder->word, &word,
				    decoder->word) ||
		    !word)
			return;
		weir_peek_string(decoder, word, WEIR_COMMAND_WORD_SIZE, &length);
	}
}

void weir_peek_for_answers(struct weir_decoder *decoder)
{
	const struct weir_path_use *use = weir_path_uses(decoder->abi, decoder->enter->call.number);

	if (decoder->exit) {
		if (weir_path_use_opens(use) && !decoder->failed)
			weir_peek_piece(decoder, WEIR_PIECE_FILE, (uint32_t)decoder->result);
		return;
	}
	if (use->action == WEIR_PATH_EXECUTE)
		peek_command_line(decoder, decoder->args[use->argument + 1]);
	if (use->action == WEIR_PATH_EXECUTE && !decoder->abbreviated)
		peek_command_line(decoder, decoder->args[use->argument + 2]);
	for (size_t index = 0; index < WEIR_MOST_PATH_USES && use[index].action; index++) {
		size_t length;
		const char *name = weir_peek_string(decoder, decoder->args[use[index].argument],
						    WEIR_PATH_LIMIT, &length);

		if ((name && *name != '/') || weir_path_use_tells_directory(&use[index]))
			weir_peek_piece(decoder, WEIR_PIECE_FILE,
					directory_of(decoder->args, &use[index]));
	}
}

const struct weir_piece *weir_opened_file(const struct weir_exit *exit)
{
	const struct weir_piece *piece =
		exit->result < 0 ? NULL
				 : weir_record_find(&exit->header, WEIR_PIECE_FILE, exit->result);

	return piece && piece->size > sizeof(struct weir_file) ? piece : NULL;
}

uint64_t weir_path_open_flags(const struct weir_enter *enter, const struct weir_path_use *use)
{
	uint64_t flags = enter->args[use->argument + 1];
	struct weir_decoder decoder = weir_decoder_over(enter);

	if (use->action == WEIR_PATH_CREAT)
		return O_WRONLY | O_CREAT | O_TRUNC;
	if (use->action == WEIR_PATH_OPEN_HOW &&
	    !weir_peek_into(&decoder, flags, &flags, sizeof(flags)))
		return O_PATH;
	return flags;
}

static void step_up(struct weir_buffer *path)
{
	const char *slash = memrchr(path->data, '/', path->size);

	path->size = slash == path->data ? 1 : slash - path->data;
}

/* Returns whether a ".." had to stay. The kernel's own paths have no links, so one can undo those.
 */
static bool append_names(struct weir_buffer *path, const char *name, const char *end)
{
	bool physical = path->size && path->data[0] == '/', doubtful = false;

	for (const char *next; name < end; name = next + (next < end)) {
		next = memchr(name, '/', end - name) ?: end;
		size_t length = next - name;
		bool up = length == strlen("..") && !memcmp(name, "..", length);

		if (!length || (length == 1 && *name == '.'))
			continue;
		if (up && physical) {
			step_up(path);
			continue;
		}
		if (path->size && path->data[path->size - 1] != '/')
			weir_buffer_append_char(path, '/');
		weir_buffer_append(path, name, length);
		physical = false;
		doubtful |= up;
	}
	return doubtful;
}

bool weir_path_append(struct weir_buffer *path, const char *name, size_t length)
{
	if (length && *name == '/') {
		path->size = 0;
		weir_buffer_append_char(path, '/');
	}
	return append_names(path, name, name + length);
}

static const char *name_of(const struct weir_enter *enter, const struct weir_path_use *use,
			   size_t *length)
{
	struct weir_decoder decoder = weir_decoder_over(enter);

	return weir_peek_string(&decoder, enter->args[use->argument], WEIR_PATH_LIMIT, length);
}

static const struct weir_piece *find_directory(const struct weir_enter *enter,
					       const struct weir_path_use *use)
{
	return weir_record_find(&enter->header, WEIR_PIECE_FILE, directory_of(enter->args, use));
}

bool weir_path_resolve(const struct weir_enter *enter, const struct weir_exit *exit,
		       const struct weir_path_use *use, struct weir_buffer *path)
{
	size_t length;
	const char *name = name_of(enter, use, &length);
	const struct weir_piece *directory = find_directory(enter, use);

	path->size = 0;
	/* With an empty name, the call is about its descriptor. */
	if (!name || (!length && use->action != WEIR_PATH_EXECUTE))
		return false;
	if (directory && *name != '/')
		weir_file_append_path(directory, path);
	if (weir_path_append(path, name, length) && weir_path_use_opens(use) &&
	    weir_opened_file(exit)) {
		path->size = 0;
		weir_file_append_path(weir_opened_file(exit), path);
	}
	return path->size;
}

bool weir_path_resolve_as_text(const struct weir_enter *enter, const struct weir_path_use *use,
			       struct weir_buffer *path)
{
	size_t length;
	const char *name = name_of(enter, use, &length);
	const struct weir_piece *directory = find_directory(enter, use);

	path->size = 0;
	if (!name)
		return false;
	if (length && *name == '/')
		weir_buffer_append_char(path, '/');
	else if (directory)
		weir_file_append_path(directory, path);
	/* One part at a time, a ".." never comes after a name. */
	for (size_t start = 0, end; path->size && start < length; start = end + 1) {
		const char *slash = memchr(name + start, '/', length - start);

		end = slash ? (size_t)(slash - name) : length;
		if (end > start)
			weir_path_append(path, name + start, end - start);
	}
	return path->size;
}
