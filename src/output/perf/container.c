#include "output/perf/container.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "output/encoding/printable.h"
#include "output/perf/put.h"
#include "record/piece.h"

#define MAGIC UINT64_C(0x32454c4946524550) /* "PERFILE2" */

enum {
	STRING_UNIT = 64,
	/* These keep each feature within the 64 KiB of a record. */
	LONGEST_STRING = 256,
	MOST_ARGUMENTS = 48,

	RECORD_ATTR = 64,
	RECORD_TRACING_DATA = 66,
	RECORD_EVENT_UPDATE = 78,
	RECORD_FEATURE = 80,
	UPDATE_NAME = 2,
};

enum feature {
	FEATURE_TRACING_DATA = 1,
	FEATURE_HOSTNAME = 3,
	FEATURE_OSRELEASE = 4,
	FEATURE_VERSION = 5,
	FEATURE_ARCH = 6,
	FEATURE_NRCPUS = 7,
	FEATURE_CMDLINE = 11,
	FEATURE_EVENT_DESC = 12,
};

struct section {
	uint64_t offset;
	uint64_t size;
};

struct file_header {
	uint64_t magic;
	uint64_t size;
	uint64_t attr_size;
	struct section attrs;
	struct section data;
	struct section unused;
	uint64_t features[4];
};

static const enum feature features[] = {
	FEATURE_TRACING_DATA, FEATURE_HOSTNAME, FEATURE_OSRELEASE, FEATURE_VERSION,
	FEATURE_ARCH,	      FEATURE_NRCPUS,	FEATURE_CMDLINE,   FEATURE_EVENT_DESC,
};

static size_t open_string(struct weir_buffer *out)
{
	put_u32(out, 0);
	return out->size;
}

static void close_string(struct weir_buffer *out, size_t start)
{
	weir_buffer_append_char(out, 0);
	pad(out, start, STRING_UNIT);
	patch(out, start - sizeof(uint32_t), out->size - start, sizeof(uint32_t));
}

static void put_string(struct weir_buffer *out, const char *text, size_t size)
{
	size_t start = open_string(out);

	weir_append_printable(out, text, WEIR_MIN(size, (size_t)LONGEST_STRING));
	close_string(out, start);
}

/* Writes the first `most` of the run's texts of one key, and returns how many there were. */
static uint32_t put_texts(struct weir_buffer *out, const struct weir_record *run,
			  enum weir_text_key key, uint32_t most)
{
	uint32_t count = 0;

	weir_for_each_piece(piece, run) {
		if (piece->kind == WEIR_PIECE_TEXT && piece->key == key && count < most) {
			put_string(out, weir_piece_data(piece), piece->size);
			count++;
		}
	}
	return count;
}

static size_t count_sources(const struct weir_perf_container *container)
{
	return WEIR_BUFFER_COUNT(&container->sources->list, struct weir_sample_source);
}

static void put_descriptions(struct weir_buffer *out, const struct weir_perf_container *container)
{
	put_u32(out, count_sources(container));
	put_u32(out, WEIR_PERF_ATTR_SIZE);
	weir_for_each_item(const struct weir_sample_source, source, &container->sources->list) {
		weir_perf_put_attr(out, container->sources, source);
		put_u32(out, 1);
		size_t name = open_string(out);
		weir_perf_put_name(out, source);
		close_string(out, name);
		put_u64(out, source->id);
	}
}

static void put_feature(struct weir_buffer *out, const struct weir_perf_container *container,
			enum feature feature)
{
	static const char version[] = "weir " WEIR_VERSION;
	static const char architecture[] = "x86_64";
	const struct weir_record *run = container->run;
	size_t start = out->size;

	switch (feature) {
	case FEATURE_TRACING_DATA:
		weir_perf_put_tracing_data(out, container->sources);
		break;
	case FEATURE_HOSTNAME:
	case FEATURE_OSRELEASE:
		if (!put_texts(out, run,
			       feature == FEATURE_HOSTNAME ? WEIR_TEXT_HOST : WEIR_TEXT_KERNEL, 1))
			put_string(out, "", 0);
		break;
	case FEATURE_VERSION:
		put_string(out, version, strlen(version));
		break;
	case FEATURE_ARCH:
		put_string(out, architecture, strlen(architecture));
		break;
	case FEATURE_NRCPUS:
		put_u32(out, ((const struct weir_run *)run)->cpu_count); /* available */
		put_u32(out, ((const struct weir_run *)run)->cpu_count); /* online */
		break;
	case FEATURE_CMDLINE:
		put_u32(out, 0);
		patch(out, start, put_texts(out, run, WEIR_TEXT_ARGUMENT, MOST_ARGUMENTS),
		      sizeof(uint32_t));
		break;
	case FEATURE_EVENT_DESC:
		put_descriptions(out, container);
		break;
	}
}

static bool has_feature(const struct weir_perf_container *container, enum feature feature)
{
	return feature != FEATURE_TRACING_DATA || weir_perf_count_tracepoints(container->sources);
}

static void put_attr_records(struct weir_buffer *out, const struct weir_sample_sources *sources)
{
	weir_for_each_item(const struct weir_sample_source, source, &sources->list) {
		size_t record = open_record(out, RECORD_ATTR, 0);

		weir_perf_put_attr(out, sources, source);
		put_u64(out, source->id);
		close_record(out, record);
	}
	weir_for_each_item(const struct weir_sample_source, source, &sources->list) {
		size_t record = open_record(out, RECORD_EVENT_UPDATE, 0);

		put_u64(out, UPDATE_NAME);
		put_u64(out, source->id);
		weir_perf_put_name(out, source);
		weir_buffer_append_char(out, 0);
		close_record(out, record);
	}
}

static void begin_pipe(const struct weir_perf_container *container)
{
	struct weir_buffer *out = &container->stream->buffer;

	put_u64(out, MAGIC);
	put_u64(out, 2 * sizeof(uint64_t));
	put_attr_records(out, container->sources);
	for (size_t index = 0; index < WEIR_COUNT(features); index++) {
		if (features[index] == FEATURE_TRACING_DATA ||
		    features[index] == FEATURE_EVENT_DESC)
			continue;
		size_t record = open_record(out, RECORD_FEATURE, 0);
		put_u64(out, features[index]);
		put_feature(out, container, features[index]);
		close_record(out, record);
	}
	if (!has_feature(container, FEATURE_TRACING_DATA))
		return;

	/* The formats may not fit into a record, so they follow one that has their size. */
	size_t record = open_record(out, RECORD_TRACING_DATA, 0);
	put_u32(out, 0);
	close_record(out, record);
	size_t start = out->size;
	put_feature(out, container, FEATURE_TRACING_DATA);
	pad(out, start, sizeof(uint64_t));
	patch(out, record + sizeof(struct perf_event_header), out->size - start, sizeof(uint32_t));
}

/* The ids follow the header, and then come the attrs and the data. */
static struct file_header file_header(const struct weir_perf_container *container)
{
	size_t count = count_sources(container);
	struct file_header header = {
		.magic = MAGIC,
		.size = sizeof(header),
		.attr_size = WEIR_PERF_ATTR_SIZE + sizeof(struct section),
		.attrs.offset = sizeof(header) + count * sizeof(uint64_t),
	};

	header.attrs.size = count * header.attr_size;
	header.data.offset = header.attrs.offset + header.attrs.size;
	return header;
}

static void begin_file(const struct weir_perf_container *container)
{
	struct weir_buffer *out = &container->stream->buffer;
	const struct file_header header = file_header(container);

	weir_buffer_append(out, &header, sizeof(header));
	weir_for_each_item(const struct weir_sample_source, source, &container->sources->list)
		put_u64(out, source->id);
	weir_for_each_item(const struct weir_sample_source, source, &container->sources->list) {
		weir_perf_put_attr(out, container->sources, source);
		put_u64(out, sizeof(header) + (source->id - 1) * sizeof(uint64_t));
		put_u64(out, sizeof(uint64_t));
	}
}

static bool can_be_rewritten(int fd)
{
	struct stat status;

	return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) && lseek(fd, 0, SEEK_CUR) == 0 &&
	       !(fcntl(fd, F_GETFL) & O_APPEND);
}

void weir_perf_container_begin(struct weir_perf_container *container)
{
	container->is_file = can_be_rewritten(container->stream->fd);
	if (container->is_file)
		begin_file(container);
	else
		begin_pipe(container);
}

struct weir_error *weir_perf_container_end(struct weir_perf_container *container)
{
	struct weir_stream *stream = container->stream;
	struct weir_buffer *out = &stream->buffer;
	struct file_header header = file_header(container);

	WEIR_TRY(weir_stream_flush(stream));
	if (!container->is_file)
		return NULL;
	header.data.size = stream->written - header.data.offset;
	for (size_t index = 0; index < WEIR_COUNT(features); index++) {
		if (!has_feature(container, features[index]))
			continue;
		header.features[0] |= UINT64_C(1) << features[index];
		weir_buffer_append(out, &(struct section){ 0 }, sizeof(struct section));
	}
	for (size_t index = 0, entry = 0; index < WEIR_COUNT(features); index++) {
		size_t start = out->size;

		if (!has_feature(container, features[index]))
			continue;
		put_feature(out, container, features[index]);
		patch(out, entry, stream->written + start, sizeof(uint64_t));
		patch(out, entry + sizeof(uint64_t), out->size - start, sizeof(uint64_t));
		entry += sizeof(struct section);
	}
	WEIR_TRY(weir_stream_flush(stream));
	if (pwrite(stream->fd, &header, sizeof(header), 0) != sizeof(header))
		return weir_error_from_errno(errno, "cannot write to %s", stream->name);
	return NULL;
}
