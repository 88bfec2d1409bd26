#include "capture/loading/per_cpu.h"

/* The bits of the preemption count for an NMI, a hard interrupt and a running soft one. */
static const uint32_t interrupt_bits = 0x00ff0100;
static const uint32_t interrupt_bits_of_wide_count = 0xff000100;

static const struct btf_var_secinfo *find_per_cpu(const struct weir_kernel_types *types,
						  const char *name)
{
	/* Sections are the last types. */
	for (__u32 id = weir_kernel_types_end(types) - 1; id; id--) {
		const struct btf_type *section = weir_kernel_type(types, id);

		if (!btf_is_datasec(section) ||
		    strcmp(weir_kernel_name(types, section->name_off), ".data..percpu") != 0)
			continue;
		for (int index = 0; index < btf_vlen(section); index++) {
			const struct btf_var_secinfo *variable = btf_var_secinfos(section) + index;

			if (!strcmp(weir_kernel_name(
					    types,
					    weir_kernel_type(types, variable->type)->name_off),
				    name))
				return variable;
		}
		break;
	}
	return NULL;
}

struct weir_per_cpu weir_per_cpu_locate(const struct weir_kernel_types *types)
{
	const struct btf_var_secinfo *run_queue = find_per_cpu(types, "runqueues");
	const struct btf_var_secinfo *count = find_per_cpu(types, "__preempt_count");
	/* From Linux 6.2 to 6.14 it follows the pointer to the current task in here. */
	const struct btf_var_secinfo *hot = find_per_cpu(types, "pcpu_hot");
	const struct btf_var_secinfo *network = find_per_cpu(types, "softnet_data");

	if (!run_queue || !(count || hot))
		return (struct weir_per_cpu){};
	return (struct weir_per_cpu){
		(count ? count->offset : hot->offset + sizeof(void *)) - run_queue->offset,
		count && count->size > sizeof(int) ? interrupt_bits_of_wide_count : interrupt_bits,
		network ? network->offset - run_queue->offset : 0,
	};
}
