#include "analysis/diff/names.h"

#include <ctype.h>

#include "base/reader.h"

enum {
	/* A run of hex digits that is this long is taken for a hash, a time or a random number. */
	RANDOM_DIGITS = 8,
	/* A smaller number inside a name is more likely a version than a pid. */
	SMALLEST_PID_IN_NAME = 100,
};

/* A NUL ends a word too. */
static size_t word_length(const char *text, const char *end)
{
	const char *next = text;

	while (next < end && !strchr("/ =,:;'\"[]()<>", *next))
		next++;
	return next - text;
}

static void add_words(struct weir_interner *words, const char *text, const char *end)
{
	for (size_t length; text < end; text += length + 1) {
		length = word_length(text, end);
		weir_interner_add(words, text, length);
	}
}

static bool looks_random(const char *name)
{
	for (size_t length; *name; name += length + !length) {
		length = strspn(name, "0123456789abcdef");
		if (length >= RANDOM_DIGITS)
			return true;
	}
	return false;
}

/* git and caches spread files that are named by a hash over folders that have its first two digits.
 */
static bool starts_a_hash(const char *word, size_t length)
{
	return length == strlen("ff") && isxdigit((unsigned char)word[0]) &&
	       isxdigit((unsigned char)word[1]);
}

/* Of a path that ends in a slash; empty for other text. */
static struct weir_reader last_folder(const char *path, size_t size)
{
	if (!size || path[size - 1] != '/')
		return weir_reader_over(NULL, 0);
	const char *start = memrchr(path, '/', size - 1) ?: path;

	return weir_reader_over(start, path + size - start);
}

static void collect_words(struct weir_common_names *names, enum weir_side side)
{
	const struct weir_digest *digest = names->digests[side];

	for (uint32_t id = 1; id <= digest->texts.count; id++) {
		size_t size;
		const char *text = weir_interner_key(&digest->texts, id, &size);
		unsigned int flags = weir_digest_resource(digest, id).flags;
		struct weir_reader folder = last_folder(text, basename(text) - text);

		add_words(&names->words[side], text, text + size);
		if (flags & WEIR_RESOURCE_CREATED && folder.left &&
		    starts_a_hash(basename(text), strlen(basename(text))))
			weir_interner_add(&names->hashed_folders, folder.next, folder.left);
		if (flags & WEIR_RESOURCE_CREATED &&
		    (flags & WEIR_RESOURCE_TEMPORARY || looks_random(basename(text))))
			add_words(&names->temporary_words[side], basename(text), text + size);
	}
}

static bool ends_with(const struct weir_buffer *text, const char *end)
{
	return text->size >= strlen(end) &&
	       !memcmp(text->data + text->size - strlen(end), end, strlen(end));
}

static bool follows_numbered_folder(const struct weir_buffer *before)
{
	return ends_with(before, "/proc/") || ends_with(before, "/task/") ||
	       ends_with(before, "/fd/") || ends_with(before, "/fdinfo/") ||
	       ends_with(before, "/pts/");
}

static void append_without_pids(const struct weir_digest *digest, struct weir_buffer *out,
				const char *word, const char *end)
{
	while (word < end) {
		const char *next = word;
		uint64_t number = 0;

		for (; next < end && isdigit((unsigned char)*next); next++)
			number = number * 10 + (*next - '0');
		next += next == word;
		if (number >= SMALLEST_PID_IN_NAME && weir_map_get(&digest->numbers, number))
			weir_buffer_append_char(out, '*');
		else
			weir_buffer_append(out, word, next - word);
		word = next;
	}
}

static void append_word(struct weir_common_names *names, enum weir_side side, const char *word,
			size_t length)
{
	struct weir_buffer *out = &names->scratch;
	bool is_number = length && strspn(word, "0123456789") >= length;
	bool is_address =
		length >= strlen("0x") + RANDOM_DIGITS && !memcmp(word, "0x", strlen("0x"));
	bool is_shared = weir_interner_find(&names->words[!side], word, length);
	struct weir_reader folder =
		last_folder(out->data, starts_a_hash(word, length) ? out->size : 0);

	if ((is_number && follows_numbered_folder(out)) ||
	    (folder.left && weir_interner_find(&names->hashed_folders, folder.next, folder.left)) ||
	    (!is_shared &&
	     (is_address || weir_interner_find(&names->temporary_words[side], word, length))))
		weir_buffer_append_char(out, '*');
	else if (is_shared)
		weir_buffer_append(out, word, length);
	else
		append_without_pids(names->digests[side], out, word, word + length);
}

/* Where the runs have worked in different directories, a path below its own is relative. */
static size_t directory_length(const struct weir_common_names *names, enum weir_side side,
			       const char *text, size_t size)
{
	const struct weir_digest *own = names->digests[side], *other = names->digests[!side];
	const char *directory = weir_interner_text(&own->texts, own->directory);
	size_t length = strlen(directory);

	if (length <= strlen("/") || size < length || memcmp(text, directory, length) != 0 ||
	    (text[length] && text[length] != '/') || !other->directory ||
	    !strcmp(directory, weir_interner_text(&other->texts, other->directory)))
		return 0;
	return weir_interner_find(&other->texts, text, size) ? 0 : length;
}

uint32_t weir_common_name_of_bytes(struct weir_common_names *names, enum weir_side side,
				   const char *text, size_t size)
{
	const char *end = text + size;
	size_t length = directory_length(names, side, text, size);

	names->scratch.size = 0;
	weir_buffer_append_text(&names->scratch, length ? "." : "");
	for (text += length; text < end; text += length + 1) {
		length = word_length(text, end);
		append_word(names, side, text, length);
		weir_buffer_append(&names->scratch, text + length, text + length < end);
	}
	return weir_interner_add(&names->texts, names->scratch.data, names->scratch.size);
}

struct weir_error *weir_common_names_prepare(struct weir_common_names *names)
{
	bool failed = false;

	for (enum weir_side side = 0; side < WEIR_SIDES; side++)
		collect_words(names, side);
	for (enum weir_side side = 0; side < WEIR_SIDES; side++) {
		const struct weir_interner *texts = &names->digests[side]->texts;

		for (uint32_t id = 0; id <= texts->count; id++) {
			size_t size;
			const char *text = weir_interner_key(texts, id, &size);
			uint32_t common =
				id ? weir_common_name_of_bytes(names, side, text, size) : 0;

			weir_buffer_append(&names->ids[side], &common, sizeof(common));
		}
		failed |= names->ids[side].failed || names->words[side].failed ||
			  names->temporary_words[side].failed;
	}
	return failed || names->texts.failed || names->scratch.failed ? weir_error_no_memory()
								      : NULL;
}

void weir_common_names_release(struct weir_common_names *names)
{
	for (enum weir_side side = 0; side < WEIR_SIDES; side++) {
		weir_interner_release(&names->words[side]);
		weir_interner_release(&names->temporary_words[side]);
		weir_buffer_release(&names->ids[side]);
	}
	weir_interner_release(&names->texts);
	weir_interner_release(&names->hashed_folders);
	weir_buffer_release(&names->scratch);
}
