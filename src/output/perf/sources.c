#include "output/perf/sources.h"

#include <time.h>

#include "output/encoding/printable.h"
#include "output/perf/put.h"

enum {
	ROLE_BITS = 2,
	LONGEST_NAME = 1024,
	PAGE_BYTES = 4096,
};

#define FIELD(declaration, offset, size, is_signed) \
	"\tfield:" declaration ";\toffset:" #offset ";\tsize:" #size ";\tsigned:" #is_signed ";\n"
#define COMMON_FIELDS                                        \
	FIELD("unsigned short common_type", 0, 2, 0)         \
	FIELD("unsigned char common_flags", 2, 1, 0)         \
	FIELD("unsigned char common_preempt_count", 3, 1, 0) \
	FIELD("int common_pid", 4, 4, 1)
#define SIX_ARGUMENTS \
	"REC->args[0], REC->args[1], REC->args[2], REC->args[3], REC->args[4], REC->args[5]"

/* In the order of enum weir_perf_layout. */
static const struct made_up_format {
	const char *system;
	const char *name;
	const char *fields;
	const char *print;
} made_up_formats[] = {
	{ "raw_syscalls", "sys_enter",
	  FIELD("long id", 8, 8, 1) FIELD("unsigned long args[6]", 16, 48, 0),
	  "\"NR %ld (%lx, %lx, %lx, %lx, %lx, %lx)\", REC->id, " SIX_ARGUMENTS },
	{ "raw_syscalls", "sys_exit", FIELD("long id", 8, 8, 1) FIELD("long ret", 16, 8, 1),
	  "\"NR %ld = %ld\", REC->id, REC->ret" },
	{ "weir", "park", FIELD("u64 duration", 8, 8, 0), "\"duration=%llu\", REC->duration" },
	{ "weir", "call", FIELD("unsigned long args[6]", 8, 48, 0),
	  "\"(%lx, %lx, %lx, %lx, %lx, %lx)\", " SIX_ARGUMENTS },
	{ "weir", "return", FIELD("long ret", 8, 8, 1) FIELD("u64 duration", 16, 8, 0),
	  "\"ret=%ld duration=%llu\", REC->ret, REC->duration" },
	{ "weir", "watch", FIELD("u64 value", 8, 8, 0) FIELD("u64 old", 16, 8, 0),
	  "\"value=0x%llx old=0x%llx\", REC->value, REC->old" },
};

static uint64_t key_of(uint32_t event, enum weir_perf_role role)
{
	return (uint64_t)event << ROLE_BITS | role;
}

void weir_sample_sources_release(struct weir_sample_sources *sources)
{
	weir_buffer_release(&sources->list);
	weir_map_release(&sources->ids, NULL);
}

static struct weir_error *add(struct weir_sample_sources *sources,
			      const struct weir_known_event *event, enum weir_perf_role role,
			      enum weir_perf_layout layout)
{
	uint64_t id = WEIR_BUFFER_COUNT(&sources->list, struct weir_sample_source) + 1;
	const struct weir_sample_source source = { id, event, role, layout };

	if (weir_sample_sources_find(sources, event->info.event, role))
		return NULL;
	weir_buffer_append(&sources->list, &source, sizeof(source));
	if (sources->list.failed ||
	    !weir_map_put(&sources->ids, key_of(event->info.event, role), (void *)(uintptr_t)id))
		return weir_error_no_memory();
	return NULL;
}

/* The id in a tracepoint's format, or 0. */
static uint64_t tracepoint_id(const struct weir_known_event *event)
{
	static const char label[] = "\nID: ";
	const char *found = event->format ? strstr(event->format, label) : NULL;

	return found ? strtoull(found + strlen(label), NULL, 10) : 0;
}

struct weir_error *weir_sample_sources_add(struct weir_sample_sources *sources,
					   const struct weir_known_event *event)
{
	if (event->traits->origin == WEIR_ORIGIN_SYSCALLS) {
		WEIR_TRY(add(sources, event, WEIR_PERF_START, WEIR_PERF_SYS_ENTER));
		WEIR_TRY(add(sources, event, WEIR_PERF_RETURN, WEIR_PERF_SYS_EXIT));
		return add(sources, event, WEIR_PERF_PARK, WEIR_PERF_PARKED);
	}
	switch (event->traits->content) {
	case WEIR_CONTENT_ARGUMENTS:
		WEIR_TRY(add(sources, event, WEIR_PERF_START, WEIR_PERF_ARGUMENTS));
		return event->traits->is_call
			       ? add(sources, event, WEIR_PERF_RETURN, WEIR_PERF_RESULT)
			       : NULL;
	case WEIR_CONTENT_CHANGE:
		return add(sources, event, WEIR_PERF_START, WEIR_PERF_WATCH);
	default:
		return add(sources, event, WEIR_PERF_START,
			   tracepoint_id(event) ? WEIR_PERF_RECORDED : WEIR_PERF_NO_FIELDS);
	}
}

const struct weir_sample_source *weir_sample_sources_find(const struct weir_sample_sources *sources,
							  uint32_t event, enum weir_perf_role role)
{
	size_t id = (uintptr_t)weir_map_get(&sources->ids, key_of(event, role));

	return id ? &WEIR_BUFFER_ITEMS(&sources->list, struct weir_sample_source)[id - 1] : NULL;
}

void weir_perf_put_attr(struct weir_buffer *out, const struct weir_sample_sources *sources,
			const struct weir_sample_source *source)
{
	const struct weir_event_info *info = &source->event->info;
	union {
		struct perf_event_attr attr;
		char bytes[WEIR_PERF_ATTR_SIZE];
	} padded = { .attr = {
			     .type = PERF_TYPE_SOFTWARE,
			     .size = WEIR_PERF_ATTR_SIZE,
			     .config = PERF_COUNT_SW_DUMMY,
			     .sample_period = 1,
			     .sample_type =
				     PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID |
				     PERF_SAMPLE_TIME | PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD |
				     (weir_perf_has_stack(sources, source) ? PERF_SAMPLE_CALLCHAIN
									   : 0),
			     .sample_id_all = true,
			     .use_clockid = true,
			     .clockid = CLOCK_MONOTONIC,
		     } };
	struct perf_event_attr *attr = &padded.attr;

	if (source->layout != WEIR_PERF_NO_FIELDS) {
		attr->type = PERF_TYPE_TRACEPOINT;
		attr->config = source->layout == WEIR_PERF_RECORDED ? tracepoint_id(source->event)
								    : source->layout;
		attr->sample_type |= PERF_SAMPLE_RAW;
	} else if (weir_event_is_sampled(source->event) &&
		   info->perf_type != PERF_TYPE_TRACEPOINT) {
		attr->type = info->perf_type;
		attr->config = info->perf_config;
		attr->sample_period = info->period;
		attr->freq = !!(info->flags & WEIR_EVENT_FREQUENCY);
	}
	weir_buffer_append(out, padded.bytes, sizeof(padded.bytes));
}

static const struct made_up_format *made_up_format(const struct weir_sample_source *source)
{
	return source->layout < WEIR_PERF_RECORDED
		       ? &made_up_formats[source->layout - WEIR_PERF_SYS_ENTER]
		       : NULL;
}

void weir_perf_put_name(struct weir_buffer *out, const struct weir_sample_source *source)
{
	const struct made_up_format *format = made_up_format(source);
	const char *name = source->event->name;

	if (source->event->traits->origin == WEIR_ORIGIN_SYSCALLS) {
		weir_buffer_printf(out, "%s:%s", format->system, format->name);
		return;
	}
	weir_append_printable(out, name, strnlen(name, LONGEST_NAME));
	if (source->role == WEIR_PERF_RETURN)
		weir_buffer_append_text(out, "__return");
}

uint32_t weir_perf_count_tracepoints(const struct weir_sample_sources *sources)
{
	uint32_t count = 0;

	weir_for_each_item(const struct weir_sample_source, source, &sources->list)
		count += source->layout != WEIR_PERF_NO_FIELDS;
	return count;
}

static void put_sized(struct weir_buffer *out, const char *text)
{
	put_u64(out, strlen(text));
	weir_buffer_append_text(out, text);
}

/* A system with one event in it. */
static void put_format(struct weir_buffer *out, const struct weir_sample_source *source)
{
	const struct made_up_format *format = made_up_format(source);
	const char *system = format ? format->system : source->event->name;

	weir_append_printable(out, system, WEIR_MIN(strcspn(system, ":"), (size_t)LONGEST_NAME));
	weir_buffer_append_char(out, 0);
	put_u32(out, 1);
	if (!format) {
		put_sized(out, source->event->format);
		return;
	}
	put_u64(out, 0);
	size_t start = out->size;
	weir_buffer_printf(out, "name: %s\nID: %d\nformat:\n" COMMON_FIELDS "\n%s\nprint fmt: %s\n",
			   format->name, source->layout, format->fields, format->print);
	patch(out, start - sizeof(uint64_t), out->size - start, sizeof(uint64_t));
}

void weir_perf_put_tracing_data(struct weir_buffer *out, const struct weir_sample_sources *sources)
{
	static const char magic[] = "\x17\x08\x44tracing0.6";
	static const char page_label[] = "header_page";
	static const char event_label[] = "header_event";

	weir_buffer_append(out, magic, sizeof(magic));
	weir_buffer_append_char(out, __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
	weir_buffer_append_char(out, sizeof(long));
	put_u32(out, PAGE_BYTES);
	weir_buffer_append(out, page_label, sizeof(page_label));
	put_sized(out, FIELD("u64 timestamp", 0, 8, 0) FIELD("local_t commit", 8, 8, 1)
			       FIELD("int overwrite", 8, 1, 1) FIELD("char data", 16, 4080, 0));
	weir_buffer_append(out, event_label, sizeof(event_label));
	put_sized(out, "");
	put_u32(out, 0); /* ftrace's own formats */
	put_u32(out, weir_perf_count_tracepoints(sources));
	weir_for_each_item(const struct weir_sample_source, source, &sources->list) {
		if (source->layout != WEIR_PERF_NO_FIELDS)
			put_format(out, source);
	}
	put_u32(out, 0); /* kallsyms */
	put_u32(out, 0); /* printk formats */
	put_u64(out, 0); /* saved command lines */
}
