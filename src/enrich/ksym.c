#include "enrich/ksym.h"

#include <bpf/bpf.h>

#include "ksym.skel.h"

void weir_ksym_release(struct weir_ksym *ksym)
{
	weir_ksym_bpf__destroy(ksym->program);
}

const char *weir_ksym_find(struct weir_ksym *ksym, uint64_t address, uint64_t *start)
{
	LIBBPF_OPTS(bpf_test_run_opts, run);

	if (!ksym->has_tried_loading)
		ksym->program = weir_ksym_bpf__open_and_load();
	ksym->has_tried_loading = true;
	if (!ksym->program)
		return NULL;
	ksym->program->bss->address = address;
	if (bpf_prog_test_run_opts(bpf_program__fd(ksym->program->progs.name_address), &run) ||
	    run.retval)
		return NULL;
	/* "ksys_read+0x6f/0xf0", or the bare address where no symbol covers it. */
	char *name = ksym->program->bss->text;
	char *offset = strchr(name, '+');

	if (!offset)
		return NULL;
	*offset = '\0';
	*start = address - strtoull(offset + 1, NULL, 0);
	return name;
}
