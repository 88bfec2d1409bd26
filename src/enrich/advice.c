#include "enrich/advice.h"

#include <fnmatch.h>

#include "record/builder.h"

/* Each is known by the name of a file that it maps. */
static const struct {
	const char *files[2];
	const char *advice;
} runtimes[] = {
	{ { "node", "libnode.so*" },
	  "JavaScript functions have no names; start node with --perf-basic-prof --interpreted-frames-native-stack" },
	{ { "libjvm.so" },
	  "Java methods have no names; start java with -XX:+PreserveFramePointer, and once it has warmed up run: jcmd PID Compiler.perfmap" },
};

void weir_advise_on_python(struct weir_advice *advice, uint64_t time, const char *path)
{
	if (!advice->python_told)
		weir_notice_append(
			advice->output, time,
			"stacks have only the native frames of %s: weir knows the Python frames of CPython 3.11 to 3.14, with the GIL, on x86-64",
			path);
	advice->python_told = true;
}

static bool maps_one_of(const struct weir_space *space, const char *const *files, size_t count)
{
	weir_for_each_item(const struct weir_area, area, &space->areas) {
		for (size_t index = 0; index < count && files[index]; index++) {
			if (!fnmatch(files[index], basename(area->code->mapping.path), 0))
				return true;
		}
	}
	return false;
}

void weir_advise_on_generated_code(struct weir_advice *advice, uint64_t time,
				   const struct weir_space *space)
{
	for (size_t index = 0; index < WEIR_COUNT(runtimes); index++) {
		if (advice->runtimes_told & 1U << index ||
		    !maps_one_of(space, runtimes[index].files, WEIR_COUNT(runtimes[index].files)))
			continue;
		advice->runtimes_told |= 1U << index;
		weir_notice_append(advice->output, time, "%s", runtimes[index].advice);
	}
}
