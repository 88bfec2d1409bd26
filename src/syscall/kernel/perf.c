/* perf_event_open. */
#include <errno.h>

#include <linux/hw_breakpoint.h>
#include <linux/perf_event.h>

#include "syscall/kernel/generated/perf.h"
#include "syscall/kernel/rows.h"
#include "syscall/kernel/types.h"
#include "syscall/plan/planner.h"
#include "syscall/process/generated/time.h"

/* The struct, with room for members that are newer than the headers of the build. */
union attr {
	struct perf_event_attr members;
	uint64_t words[WEIR_PERF_ATTR_SIZE / sizeof(uint64_t)];
};

enum {
	BITS_WORD = 5,
	AUX_WORD = 14,
	SIG_DATA_WORD = 15,
	PMU_SHIFT = 32,
};

/* NULL is precise_ip, which has two bits. */
static const char *const bit_names[] = {
	"disabled",
	"inherit",
	"pinned",
	"exclusive",
	"exclude_user",
	"exclude_kernel",
	"exclude_hv",
	"exclude_idle",
	"mmap",
	"comm",
	"freq",
	"inherit_stat",
	"enable_on_exec",
	"task",
	"watermark",
	NULL,
	"mmap_data",
	"sample_id_all",
	"exclude_host",
	"exclude_guest",
	"exclude_callchain_kernel",
	"exclude_callchain_user",
	"mmap2",
	"comm_exec",
	"use_clockid",
	"context_switch",
	"write_backward",
	"namespaces",
	"ksymbol",
	"bpf_event",
	"aux_output",
	"cgroup",
	"text_poke",
	"build_id",
	"inherit_thread",
	"remove_on_exec",
	"sigtrap",
};

static void emit_shifted(struct weir_decoder *decoder, const struct weir_constants *names,
			 uint64_t value, const char *shift)
{
	if (names)
		weir_emit_enum(decoder, NULL, names, value);
	else if (value)
		weir_emit_hex(decoder, NULL, value);
	if (names || value)
		weir_emit_decoration(decoder, shift);
}

static void show_config(struct weir_decoder *decoder, uint32_t type, uint64_t config)
{
	weir_emit_open(decoder, "config", &weir_group_or);
	if (type == PERF_TYPE_HARDWARE || type == PERF_TYPE_HW_CACHE)
		emit_shifted(decoder, NULL, config >> PMU_SHIFT, "<<32");
	if (type == PERF_TYPE_HARDWARE) {
		weir_emit_enum(decoder, NULL, &weir_perf_hardware_events, (uint32_t)config);
	} else if (type == PERF_TYPE_HW_CACHE) {
		emit_shifted(decoder, NULL, (uint8_t)(config >> 24), "<<24");
		emit_shifted(decoder, &weir_perf_cache_results, (uint8_t)(config >> 16), "<<16");
		emit_shifted(decoder, &weir_perf_cache_operations, (uint8_t)(config >> 8), "<<8");
		weir_emit_enum(decoder, NULL, &weir_perf_caches, (uint8_t)config);
	} else if (type == PERF_TYPE_SOFTWARE) {
		weir_emit_enum(decoder, NULL, &weir_perf_software_events, config);
	} else {
		weir_emit_number(decoder, NULL, config,
				 type == PERF_TYPE_TRACEPOINT ? WEIR_FORMAT_UNSIGNED
							      : WEIR_FORMAT_HEX);
	}
	weir_emit_close(decoder);
}

static void show_bits(struct weir_decoder *decoder, uint64_t bits)
{
	static const char *const skids[] = { "arbitrary skid", "constant skid",
					     "requested to have 0 skid", "must have 0 skid" };

	for (size_t i = 0; i < WEIR_COUNT(bit_names); i++, bits >>= 1) {
		if (!bit_names[i]) {
			weir_emit_unsigned(decoder, "precise_ip", bits % WEIR_COUNT(skids));
			weir_emit_comment(decoder, "%s", skids[bits % WEIR_COUNT(skids)]);
			bits >>= 1;
		} else if ((bits & 1) || !decoder->abbreviated) {
			weir_emit_unsigned(decoder, bit_names[i], bits & 1);
		}
	}
	if (bits) {
		weir_emit_hex(decoder, "__reserved_1", bits);
		weir_emit_comment(decoder, "Bits 63..38");
	}
}

/* A breakpoint is on data or on code, and cannot be on both. */
static void show_breakpoint_type(struct weir_decoder *decoder, uint32_t type)
{
	struct weir_constants names = weir_perf_breakpoints;

	if (type <= HW_BREAKPOINT_INVALID)
		names.unknown = "HW_BREAKPOINT_INVALID";
	weir_emit_enum(decoder, "bp_type", &names, type);
}

/* The members up to the fourth version of the struct. */
static void show_sampling(struct weir_decoder *decoder, const struct perf_event_attr *attr,
			  size_t size)
{
	bool breakpoint = attr->type == PERF_TYPE_BREAKPOINT;

	weir_emit_unsigned(decoder, attr->watermark ? "wakeup_watermark" : "wakeup_events",
			   attr->wakeup_events);
	if (breakpoint)
		show_breakpoint_type(decoder, attr->bp_type);
	weir_emit_hex(decoder, breakpoint ? "bp_addr" : "config1", attr->config1);
	if (size > PERF_ATTR_SIZE_VER0)
		weir_emit_number(decoder, breakpoint ? "bp_len" : "config2", attr->config2,
				 breakpoint ? WEIR_FORMAT_UNSIGNED : WEIR_FORMAT_HEX);
	if (size > PERF_ATTR_SIZE_VER1 && (attr->sample_type & PERF_SAMPLE_BRANCH_STACK))
		weir_emit_flags(decoder, "branch_sample_type", &weir_perf_branches,
				attr->branch_sample_type);
	if (size > PERF_ATTR_SIZE_VER2)
		weir_emit_hex(decoder, "sample_regs_user", attr->sample_regs_user);
	if (size > offsetof(struct perf_event_attr, sample_stack_user) &&
	    (attr->sample_type & PERF_SAMPLE_STACK_USER))
		weir_emit_hex(decoder, "sample_stack_user", attr->sample_stack_user);
	if (size > offsetof(struct perf_event_attr, clockid) && attr->use_clockid)
		weir_emit_enum(decoder, "clockid", &weir_clocks, (uint32_t)attr->clockid);
	if (size > PERF_ATTR_SIZE_VER3)
		weir_emit_hex(decoder, "sample_regs_intr", attr->sample_regs_intr);
}

static void show_newer(struct weir_decoder *decoder, const union attr *attr, size_t size)
{
	static const char *const actions[] = { "aux_start_paused", "aux_pause", "aux_resume" };
	static const char *const last[] = { "sig_data", "config3", "config4" };
	uint32_t action = attr->words[AUX_WORD] >> 32;

	if (size > PERF_ATTR_SIZE_VER4)
		weir_emit_unsigned(decoder, "aux_watermark", attr->members.aux_watermark);
	if (size > offsetof(struct perf_event_attr, sample_max_stack))
		weir_emit_unsigned(decoder, "sample_max_stack", attr->members.sample_max_stack);
	if (attr->members.__reserved_2)
		weir_emit_comment(decoder, "bytes 110..111: %#x", attr->members.__reserved_2);
	if (size <= PERF_ATTR_SIZE_VER5)
		return;
	weir_emit_unsigned(decoder, "aux_sample_size", attr->members.aux_sample_size);
	for (size_t i = 0; i < WEIR_COUNT(actions); i++, action >>= 1)
		weir_emit_unsigned(decoder, actions[i], action & 1);
	if (action) {
		weir_emit_hex(decoder, "__reserved_3", action);
		weir_emit_comment(decoder, "Bits 931..959");
	}
	for (size_t i = 0; i < WEIR_COUNT(last) && size > (SIG_DATA_WORD + i) * sizeof(uint64_t);
	     i++)
		weir_emit_hex(decoder, last[i], attr->words[SIG_DATA_WORD + i]);
}

/* Returns the size that the struct claims, or 0 if it cannot be read. */
static size_t peek_attr(struct weir_decoder *decoder, uint64_t address, union attr *attr)
{
	if (!decoder->verbose || !weir_peek_into(decoder, address, attr, PERF_ATTR_SIZE_VER0))
		return 0;
	size_t size = attr->members.size ?: PERF_ATTR_SIZE_VER0;

	if (size < PERF_ATTR_SIZE_VER0)
		return 0;
	if (decoder->abbreviated)
		return size;
	return weir_peek_into(decoder, address, attr, WEIR_MIN(size, sizeof(*attr))) ? size : 0;
}

/* The kernel answers a size that it cannot take with its own. */
static void show_known_size(struct weir_decoder *decoder, uint64_t address)
{
	uint32_t size;

	decoder->before = decoder->overwritten = false;
	if (!weir_peek_into(decoder, address + offsetof(struct perf_event_attr, size), &size,
			    sizeof(size)))
		return;
	weir_emit_mark(decoder, WEIR_MARK_CHANGED);
	weir_emit_enum(decoder, "size", &weir_perf_attr_sizes, size);
}

static void print_perf_event_attr(struct weir_decoder *decoder, const struct weir_value *value)
{
	union attr attr = { .words = { 0 } };
	const struct perf_event_attr *members = &attr.members;

	decoder->overwritten = decoder->result == -E2BIG;
	size_t size = peek_attr(decoder, value->number, &attr);

	if (!size) {
		weir_emit_unread(decoder, value->name, value->number);
		return;
	}
	weir_emit_open(decoder, value->name, &weir_group_struct);
	weir_emit_enum(decoder, "type", &weir_perf_types, members->type);
	weir_emit_enum(decoder, "size", &weir_perf_attr_sizes, members->size);
	if (decoder->result == -E2BIG)
		show_known_size(decoder, value->number);
	show_config(decoder, members->type, members->config);
	weir_emit_unsigned(decoder, members->freq ? "sample_freq" : "sample_period",
			   members->sample_period);
	weir_emit_flags(decoder, "sample_type", &weir_perf_samples, members->sample_type);
	weir_emit_flags(decoder, "read_format", &weir_perf_read_formats, members->read_format);
	show_bits(decoder, attr.words[BITS_WORD]);
	if (!decoder->abbreviated) {
		show_sampling(decoder, members, size);
		show_newer(decoder, &attr, size);
	}
	if (decoder->abbreviated || size > sizeof(attr))
		weir_emit_mark(decoder, WEIR_MARK_MORE);
	weir_emit_close(decoder);
}

/* The struct says how large it is. 0 means its first version. */
static void plan_attr(struct weir_planner *planner, const struct weir_plan_source *source)
{
	if (!planner->verbose)
		return;
	weir_plan_copy(planner, source, PERF_ATTR_SIZE_VER0, 1);
	if (planner->exiting)
		return;
	uint8_t size = weir_plan_load(planner, source->value,
				      offsetof(struct perf_event_attr, size), sizeof(uint32_t));

	weir_plan_copy(planner, &(struct weir_plan_source){ source->value, size, .counted = true },
		       1, WEIR_PERF_ATTR_SIZE);
}

/* clang-format off */
const struct weir_type weir_type_perf_attr = {
	WEIR_KIND_ADDRESS, WORD, PRINTER(print_perf_event_attr), .plan = plan_attr
};

const struct weir_row weir_perf_rows[] = {
	{ SYS(perf_event_open), CLASS_DESC,
	  FIELDS({ "attr", &weir_type_perf_attr, READ_BACK }, { "pid", PID }, { "cpu", INT }, { "group_fd", FD },
		 { "flags", FLAGS_OF(perf_open_flags, WORD) }), FD },
	{ 0 },
};
/* clang-format on */
