/* The kernel half, from outside: loading the programs, and the state that they share with us. */
#pragma once

#include "bpf/mark.h"
#include "capture/config.h"
#include "capture/loading/kernel_types.h"
#include "capture/stream/ring.h"

struct bpf_object;

struct weir_kernel {
	struct weir_bpf *programs;
	struct bpf_object *object;		/* for other objects that share its maps */
	struct weir_kernel_types types;		/* while objects are being loaded */
	struct weir_verification *verification; /* until it is attached */
	const struct weir_bpf_settings *settings;
	volatile struct weir_bpf_control *control;
	const volatile struct weir_call_counters *counters;
	char *rings;
	struct weir_ring spill;
	size_t cpu_count;
	int wake_fd;	  /* becomes readable when the programs want the reader */
	bool preemptible; /* as in capture/loading/preemption.h */
	uint64_t skips;	  /* how often the kernel has not run a program; known once it is closed */
	struct weir_marks *marks; /* NULL if no thread is ever stopped */
	struct weir_unit_path *unit_path;
	int doorbell_fd; /* for a held tree or a cgroup, or -1 */
	int exempt_fd;
};

/* The maps that the catchers have made, since they get ready while the programs are loaded. */
struct weir_parking_maps {
	int marks_fd;
	int bells_fd;
};

struct weir_kernel_needs {
	bool syscalls;	      /* are recorded */
	bool running_threads; /* will be seeded, and not only a command before its exec */
	enum weir_way way;
	struct weir_parking_maps maps; /* only with catchers */
};

/* Makes the maps, and starts to load the programs that this run needs. */
struct weir_error *weir_kernel_create(const struct weir_capture_config *config,
				      const struct weir_kernel_needs *needs,
				      struct weir_kernel **created);
/* Waits for the programs, and attaches them. */
struct weir_error *weir_kernel_attach(struct weir_kernel *kernel, bool verbose);
/* Frees what only the loading of further objects needs. */
void weir_kernel_end_loading(struct weir_kernel *kernel);
void weir_kernel_destroy(struct weir_kernel *kernel);
WEIR_DEFINE_CLEANUP(struct weir_kernel, weir_kernel_destroy)

struct weir_ring weir_kernel_ring(const struct weir_kernel *kernel, size_t index);
/* Whether a program of its own runs at the exit of each call, and parks the thread there. */
bool weir_kernel_probes_exits(const struct weir_kernel *kernel);
struct weir_error *weir_kernel_map_marks(int fd, struct weir_marks **marks);

/*
 * Brings a thread of the process into scope, or with `tid` 0 all of them, or with `pid` 0 all
 * that belong there, and appends a struct
 * weir_seed for each that was not in scope yet. Only the supervisor's thread may call it.
 */
struct weir_error *weir_kernel_seed(struct weir_kernel *kernel, pid_t pid, pid_t tid,
				    struct weir_buffer *seeds);
/* Takes every thread out of scope, and waits for the programs that are running to notice. */
void weir_kernel_close(struct weir_kernel *kernel);

/* The counters of all CPUs together. */
struct weir_call_counters weir_kernel_count_calls(const struct weir_kernel *kernel);
