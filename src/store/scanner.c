#include "store/scanner.h"

#include <errno.h>

#include "store/chunk.h"

enum {
	READ_SIZE = 64 << 10
};

/* What people are likely to mistake for a recording. */
static const struct {
	const char *magic;
	const char *verdict;
} other_formats[] = {
	{ "PERFILE2", "a perf.data file, not a weir recording; read it with 'perf report'" },
	{ "2ELIFREP", "a perf.data file, not a weir recording; read it with 'perf report'" },
	{ "PERFFILE", "a perf.data file, not a weir recording; read it with 'perf report'" },
	{ "\x17\x08\x44tracing", "a trace.dat file, not a weir recording; read it with trace-cmd" },
	{ "\177ELF", "a program, not a weir recording; record it with 'weir record PROGRAM'" },
	{ "\x1f\x8b", "compressed with gzip, not a weir recording; unpack it first" },
	{ "\x28\xb5\x2f\xfd", "compressed with zstd, not a weir recording; unpack it first" },
	{ "{\"", "JSON, not a weir recording; make one with 'weir record'" },
	{ "", "not a weir recording; make one with 'weir record'" },
};

static size_t available(const struct weir_scanner *scanner)
{
	return scanner->window.size - scanner->used;
}

static const char *front(const struct weir_scanner *scanner)
{
	return scanner->window.data + scanner->used;
}

static void consume(struct weir_scanner *scanner, size_t size)
{
	scanner->used += size;
	scanner->offset += size;
}

/* Makes `size` bytes available, or all that the file has left. */
static struct weir_error *fill(struct weir_scanner *scanner, size_t size)
{
	struct weir_buffer *window = &scanner->window;

	if (available(scanner) < size && scanner->used) {
		weir_buffer_remove(window, window->data, scanner->used);
		scanner->used = 0;
	}
	while (available(scanner) < size) {
		char *end = weir_buffer_reserve(window, READ_SIZE);
		if (!end)
			return weir_error_no_memory();
		ssize_t count = read(scanner->fd, end, READ_SIZE);
		if (count == 0)
			break;
		if (count > 0)
			window->size += count;
		else if (errno != EINTR)
			return weir_error_from_errno(errno, "cannot read %s", scanner->name);
	}
	return NULL;
}

static const char *identify(const struct weir_scanner *scanner)
{
	for (size_t index = 0;; index++) {
		size_t size = strlen(other_formats[index].magic);

		if (size <= available(scanner) &&
		    !memcmp(front(scanner), other_formats[index].magic, size))
			return other_formats[index].verdict;
	}
}

struct weir_error *weir_scanner_begin(struct weir_scanner *scanner)
{
	struct weir_file_header header;

	WEIR_TRY(fill(scanner, sizeof(header)));
	if (!available(scanner))
		return weir_error_create("%s is empty; make a recording with 'weir record'",
					 scanner->name);
	if (memcmp(front(scanner), WEIR_RECORDING_MAGIC,
		   WEIR_MIN(available(scanner), sizeof(header.magic))) != 0)
		return weir_error_create("%s is %s", scanner->name, identify(scanner));
	if (available(scanner) < sizeof(header))
		return weir_error_create("%s is unfinished: it ends within its header",
					 scanner->name);
	memcpy(&header, front(scanner), sizeof(header));
	consume(scanner, sizeof(header));
	if (header.version > WEIR_RECORDING_VERSION)
		return weir_error_create(
			"%s has format version %u, and this weir reads up to version %u; "
			"use a newer weir",
			scanner->name, header.version, WEIR_RECORDING_VERSION);
	if (header.version == 0)
		return weir_error_create("%s is damaged: there is no format version 0",
					 scanner->name);
	if (header.version > 1 && header.machine != WEIR_RECORDING_MACHINE)
		return weir_error_create(
			"%s was recorded on another architecture (ELF machine %u), and this weir "
			"decodes only x86-64; read it with the weir that recorded it",
			scanner->name, header.machine);
	return NULL;
}

/* A traced program may write a recording too, whose chunks then lie within this one's. */
static bool at_header(const struct weir_scanner *scanner, struct weir_chunk_header *header)
{
	memcpy(header, front(scanner), sizeof(*header));
	return weir_chunk_header_is_intact(header) &&
	       (!scanner->has_start || header->start == scanner->start);
}

static struct weir_error *skip_garbage(struct weir_scanner *scanner)
{
	struct weir_chunk_header header;

	do {
		const char *marker =
			memchr(front(scanner) + 1, WEIR_CHUNK_MARKER[0], available(scanner) - 1);

		consume(scanner, marker ? (size_t)(marker - front(scanner)) : available(scanner));
		WEIR_TRY(fill(scanner, sizeof(header)));
	} while (available(scanner) >= sizeof(header) && !at_header(scanner, &header));
	return NULL;
}

struct weir_error *weir_scanner_next(struct weir_scanner *scanner, struct weir_scan *scan)
{
	*scan = (struct weir_scan){ .result = WEIR_SCAN_OVER, .offset = scanner->offset };
	WEIR_TRY(fill(scanner, sizeof(scan->header)));
	if (available(scanner) < sizeof(scan->header))
		return NULL;
	if (!at_header(scanner, &scan->header)) {
		scan->result = WEIR_SCAN_GARBAGE;
		return skip_garbage(scanner);
	}
	scanner->start = scan->header.start;
	scanner->has_start = true;
	if (scan->header.stored_size > WEIR_CHUNK_LIMIT) {
		scan->result = WEIR_SCAN_ABSURD;
		return skip_garbage(scanner);
	}

	size_t size = sizeof(scan->header) + scan->header.stored_size;
	WEIR_TRY(fill(scanner, size));
	if (available(scanner) < size) {
		/* Either the file was cut short, or the length is wrong and more chunks follow. */
		WEIR_TRY(skip_garbage(scanner));
		if (available(scanner) >= sizeof(scan->header))
			scan->result = WEIR_SCAN_ABSURD;
		return NULL;
	}
	scan->result = WEIR_SCAN_CHUNK;
	scan->stored = front(scanner) + sizeof(scan->header);
	consume(scanner, size);
	return NULL;
}
