/* The library as a guest in a program: children, signals, other tracers, and what it leaves. */
#include "library.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/bpf.h>
#include <malloc.h>
#include <mntent.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>

enum {
	TRACERS = 3,
	CALLS = 2000,
	MOST_OBJECTS = 4096,
	PATIENCE_IN_MILLISECONDS = 60000,
};

static volatile int watched;

static int exit_with_7(void)
{
	return 7;
}

static void other_children_are_not_reaped(void **state)
{
	struct child other = start_child(exit_with_7);
	siginfo_t report;

	close(other.release);
	assert_int_equal(waitid(P_PID, other.pid, &report, WEXITED | WNOWAIT), 0);
	assert_traces_a_command();
	renew_tracer();
	assert_exits_with(other.pid, 7);
	assert_int_equal(waitpid(-1, NULL, WNOHANG | __WALL), -1);
}

static int leave_an_orphan(void)
{
	pid_t parent = getpid();

	if (fork())
		return 7;
	while (getppid() == parent)
		usleep(1000);
	for (int count = 0; count < CALLS; count++)
		fsync(-1);
	return 8;
}

static void a_child_that_is_traced_is_still_the_programs_to_reap(void **state)
{
	for (int by_bpf = 0; by_bpf <= !geteuid(); by_bpf++) {
		struct child child = start_child(leave_an_orphan);

		renew_tracer();
		OK(weir_tracer_set(tracer, "backend", by_bpf ? "bpf" : "ptrace"));
		OK(weir_tracer_set(tracer, "buffer", "16K"));
		OK(weir_tracer_add_event(tracer, "syscall:fsync"));
		OK(weir_tracer_attach(tracer, child.pid));
		close(child.release);
		for (int status = 7; status <= 8; status++) {
			assert_true(find("exit"));
			assert_int_equal(integer("status"), status);
		}
		assert_false(find("exit"));
		assert_int_equal(counted("syscall", "delivered"), CALLS);
		assert_exits_with(child.pid, 7);
	}
}

static void destroying_a_tracer_lets_a_parked_command_run_on(void **state)
{
	OK(weir_tracer_set(tracer, "buffer", "16K"));
	pid_t pid = OK(weir_tracer_spawn(tracer, COMMAND("dd", "if=/dev/zero", "of=/dev/null",
							 "bs=1", "count=200000", "status=none")));

	assert_true(find_call("syscall", "write"));
	renew_tracer();
	assert_exits_with(pid, 0);
}

static void signals_are_left_as_they_were(void **state)
{
	struct sigaction before[NSIG] = { 0 }, after;
	sigset_t mask;

	for (int signal = 1; signal < NSIG; signal++)
		sigaction(signal, NULL, &before[signal]);
	OK(weir_tracer_set(tracer, "stacks", "yes"));
	assert_traces_a_command();
	sigprocmask(SIG_BLOCK, NULL, &mask);
	for (int signal = 1; signal < NSIG; signal++) {
		if (sigaction(signal, NULL, &after) == 0)
			assert_ptr_equal(after.sa_handler, before[signal].sa_handler);
		assert_true(sigismember(&mask, signal) <= 0);
	}
}

static void a_command_is_seen_to_end_while_children_are_ignored(void **state)
{
	signal(SIGCHLD, SIG_IGN);
	for (int drop = 0; drop <= !geteuid(); drop++) {
		renew_tracer();
		OK(weir_tracer_set(tracer, "overflow", drop ? "drop" : "block"));
		assert_traces_a_command();
	}
	signal(SIGCHLD, SIG_DFL);
}

/* Returns how many writes it has seen of its own command; cmocka's checks need the main thread. */
static void *trace_writes(void *count)
{
	struct weir_tracer *own = weir_tracer_create();
	char word[32];
	intptr_t writes = 0;
	int64_t writer;

	snprintf(word, sizeof(word), "count=%ld", (long)(intptr_t)count);
	weir_tracer_set(own, "buffer", "16K");
	weir_tracer_add_event(own, "syscall:write");
	pid_t pid = weir_tracer_spawn(
		own, COMMAND("dd", "if=/dev/zero", "of=/dev/null", "bs=1", word, "status=none"));

	while (weir_tracer_next(own, -1) > 0) {
		if (!strcmp(weir_tracer_type(own), "syscall") &&
		    !weir_tracer_get_integer(own, "pid", &writer))
			writes += writer == pid ? 1 : CALLS;
	}
	weir_tracer_destroy(own);
	return (void *)writes;
}

static void tracers_in_several_threads_each_see_their_own_command(void **state)
{
	pthread_t threads[TRACERS];
	void *writes[TRACERS];

	for (intptr_t i = 0; i < TRACERS; i++)
		assert_false(pthread_create(&threads[i], NULL, trace_writes, (void *)(CALLS + i)));
	for (int i = 0; i < TRACERS; i++)
		pthread_join(threads[i], &writes[i]);
	for (int i = 0; i < TRACERS; i++)
		assert_int_equal((intptr_t)writes[i], CALLS + i);
}

static void two_tracers_of_one_process_have_their_own_gates(void **state)
{
	struct weir_tracer *both[2];

	need_root();
	for (int i = 0; i < 2; i++) {
		both[i] = tracer;
		OK(weir_tracer_add_event(tracer, "call:libc.so.6:getppid"));
		OK(weir_tracer_add_manual_gate(tracer, 0));
		OK(weir_tracer_attach(tracer, 0));
		create_tracer(NULL);
	}
	destroy_tracer(NULL);
	for (int i = 0; i < 2; i++) {
		weir_tracer_raise(both[i], 0);
		getppid();
	}
	for (int i = 0; i < 2; i++) {
		tracer = both[i];
		weir_tracer_stop(tracer);
		find(NULL);
		assert_int_equal(counted(NULL, "delivered"), 2);
		destroy_tracer(NULL);
		getppid();
	}
}

static int count_entries(const char *path)
{
	DIR *directory = opendir(path);
	int count = 0;

	while (readdir(directory))
		count++;
	closedir(directory);
	return count;
}

/* Shared mappings are the library's own doing. Others come and go with malloc and threads. */
static int count_shared_mappings(void)
{
	FILE *maps = fopen("/proc/self/maps", "r");
	char line[4096];
	int count = 0;

	while (fgets(line, sizeof(line), maps))
		count += strchr(line, ' ')[4] == 's';
	fclose(maps);
	return count;
}

static struct object {
	enum bpf_cmd opener;
	uint32_t id;
} objects[MOST_OBJECTS];
static size_t object_count;

static void note_bpf_objects(void)
{
	static const struct {
		const char *field;
		enum bpf_cmd opener;
	} kinds[] = {
		{ "map_id:", BPF_MAP_GET_FD_BY_ID },
		{ "prog_id:", BPF_PROG_GET_FD_BY_ID },
		{ "link_id:", BPF_LINK_GET_FD_BY_ID },
	};
	char text[256];

	for (int fd = 0; fd < 1024; fd++) {
		snprintf(text, sizeof(text), "/proc/self/fdinfo/%d", fd);
		FILE *info = fopen(text, "r");

		while (info && fgets(text, sizeof(text), info)) {
			for (size_t i = 0; i < sizeof(kinds) / sizeof(*kinds); i++) {
				size_t length = strlen(kinds[i].field);

				if (!strncmp(text, kinds[i].field, length) &&
				    object_count < MOST_OBJECTS)
					objects[object_count++] =
						(struct object){ kinds[i].opener,
								 strtoul(text + length, NULL, 10) };
			}
		}
		if (info)
			fclose(info);
	}
}

static bool exists(const struct object *object)
{
	union bpf_attr request;

	memset(&request, 0, sizeof(request));
	request.start_id = object->id;
	int fd = (int)syscall(SYS_bpf, object->opener, &request, sizeof(request));

	return fd >= 0 ? !close(fd) : errno != ENOENT;
}

/* The kernel frees them after a grace period. */
static void assert_bpf_objects_go(void)
{
	int waited = 0;

	for (; object_count; object_count--) {
		for (; exists(&objects[object_count - 1]); usleep(10000))
			assert_true((waited += 10) < PATIENCE_IN_MILLISECONDS);
	}
}

static void live_and_die(int round)
{
	enum {
		UNUSED,
		RECORDING,
		FAILED,
		READ,
		ITSELF,
		PROBED,
		WAYS
	};

	create_tracer(NULL);
	OK(weir_tracer_fd(tracer));
	switch (round % WAYS) {
	case RECORDING:
		OK(weir_tracer_open(tracer, SAMPLE_RECORDING));
		assert_true(find("syscall"));
		break;
	case FAILED:
		assert_fails(weir_tracer_spawn(tracer, COMMAND("/no/such/file")), ENOENT, "run");
		break;
	case READ:
		OK(weir_tracer_set(tracer, "backend", round / WAYS % 2 ? "ptrace" : "bpf"));
		assert_traces_a_command();
		break;
	case ITSELF:
		OK(weir_tracer_add_event(tracer, "watch:watched"));
		OK(weir_tracer_add_event(tracer, "cpu-clock"));
		OK(weir_tracer_attach(tracer, 0));
		watched = round;
		assert_true(find("watch"));
		break;
	case PROBED:
		OK(weir_tracer_add_event(tracer, "sched:sched_process_exit"));
		OK(weir_tracer_add_event(tracer, "call:libc.so.6:getppid"));
		assert_traces_a_command();
		break;
	default:
		OK(weir_tracer_add_event(tracer, "syscall:%net"));
	}
	note_bpf_objects();
	destroy_tracer(NULL);
}

/* Under AddressSanitizer, which reports lost memory exactly, malloc's own figures stay at 0. */
static void many_tracers_in_a_row_leave_nothing_behind(void **state)
{
	enum {
		WARM_UP = 12,
		ROUNDS = 30,
		MALLOC_NOISE = 64 * 1024, /* its caches count as being in use */
	};
	int descriptors = count_entries("/proc/self/fd");
	int threads = count_entries("/proc/self/task");
	int mappings = count_shared_mappings();
	size_t memory = 0;

	need_root();
	for (int round = 0; round < ROUNDS; round++) {
		if (round == WARM_UP)
			memory = mallinfo2().uordblks + mallinfo2().hblkhd;
		live_and_die(round);
	}
	assert_in_range(mallinfo2().uordblks + mallinfo2().hblkhd, 0, memory + MALLOC_NOISE);
	assert_int_equal(count_entries("/proc/self/fd"), descriptors);
	assert_int_equal(count_shared_mappings(), mappings);
	assert_int_equal(waitpid(-1, NULL, WNOHANG | __WALL), -1);
	assert_true(object_count > ROUNDS);
	assert_bpf_objects_go();
	assert_int_equal(count_entries("/proc/self/task"), threads);
}

/* Each limit makes a later step of the start fail, and libbpf would print about most of them. */
static void running_out_of_descriptors_prints_and_leaks_nothing(void **state)
{
	need_root();
	int printed = memfd_create("printed", 0);
	int standard_error = dup(STDERR_FILENO);
	int descriptors = count_entries("/proc/self/fd");
	int failures = 0;
	struct rlimit usual;

	getrlimit(RLIMIT_NOFILE, &usual);
	OK(weir_tracer_add_event(tracer, "syscall:fsync"));
	dup2(printed, STDERR_FILENO);
	for (int room = 0; room < 90; room += 8) {
		setrlimit(RLIMIT_NOFILE, &(struct rlimit){ descriptors + room, usual.rlim_max });
		int result = weir_tracer_attach(tracer, 0);

		setrlimit(RLIMIT_NOFILE, &usual);
		if (result >= 0)
			break;
		failures++;
	}
	dup2(standard_error, STDERR_FILENO);
	assert_true(failures >= 5);
	if (weir_tracer_next(tracer, 0) == -EBADFD)
		OK(weir_tracer_attach(tracer, 0));
	assert_int_equal(lseek(printed, 0, SEEK_END), 0);
	fsync(-1);
	assert_true(find_call("syscall", "fsync"));
	renew_tracer();
	assert_int_equal(count_entries("/proc/self/fd"), descriptors);
	close(printed);
	close(standard_error);
}

/* Makes one below the mount of cgroup v2, or skips the test. */
static void make_cgroup(char folder[PATH_MAX])
{
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	const struct mntent *mount;

	while ((mount = getmntent(mounts)) && strcmp(mount->mnt_type, "cgroup2") != 0)
		;
	snprintf(folder, PATH_MAX, "%s/weir-test-XXXXXX", mount ? mount->mnt_dir : "/nonexistent");
	endmntent(mounts);
	if (!mkdtemp(folder))
		skip();
}

static void a_cgroup_is_traced_until_it_is_removed(void **state)
{
	char folder[PATH_MAX];

	need_root();
	assert_fails(weir_tracer_start(tracer), EINVAL, "cgroup");
	make_cgroup(folder);
	OK(weir_tracer_set(tracer, "cgroup", folder));
	OK(weir_tracer_start(tracer));
	struct child child = start_child(exit_with_7);
	int cgroup = open(folder, O_PATH);
	int members = openat(cgroup, "cgroup.procs", O_WRONLY);

	assert_true(dprintf(members, "%d", child.pid) > 0);
	close(members);
	close(cgroup);
	close(child.release);
	assert_true(find("thread"));
	assert_string_equal(strrchr(string("cgroup"), '/'), strrchr(folder, '/'));
	assert_true(find("exit"));
	assert_int_equal(integer("status"), 7);
	assert_exits_with(child.pid, 7);
	assert_int_equal(rmdir(folder), 0);
	assert_true(find("ledger"));
}

int main(int count, char **words)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_with_tracer(other_children_are_not_reaped),
		cmocka_unit_test_with_tracer(a_child_that_is_traced_is_still_the_programs_to_reap),
		cmocka_unit_test_with_tracer(destroying_a_tracer_lets_a_parked_command_run_on),
		cmocka_unit_test_with_tracer(signals_are_left_as_they_were),
		cmocka_unit_test_with_tracer(a_command_is_seen_to_end_while_children_are_ignored),
		cmocka_unit_test_with_tracer(tracers_in_several_threads_each_see_their_own_command),
		cmocka_unit_test_with_tracer(two_tracers_of_one_process_have_their_own_gates),
		cmocka_unit_test_with_tracer(a_cgroup_is_traced_until_it_is_removed),
		cmocka_unit_test(many_tracers_in_a_row_leave_nothing_behind),
		cmocka_unit_test_with_tracer(running_out_of_descriptors_prints_and_leaks_nothing),
	};

	if (count > 1)
		cmocka_set_test_filter(words[1]);
	return cmocka_run_group_tests(tests, NULL, NULL);
}
