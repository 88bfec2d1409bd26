#include "capture/loading/loader.h"

#include <bpf/libbpf.h>
#include <errno.h>
#include <linux/capability.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/utsname.h>

#include "base/buffer.h"
#include "base/file.h"

/* libbpf has one printing function for the process, and gives it no context. */
static __thread struct weir_buffer *messages;
static __thread bool silent;
static libbpf_print_fn_t earlier_printer;

static int keep_message(enum libbpf_print_level level, const char *format, va_list arguments)
{
	WEIR_AUTO_FREE char *message = NULL;

	if (!messages)
		return earlier_printer && !silent ? earlier_printer(level, format, arguments) : 0;
	if (level != LIBBPF_WARN)
		return 0;
	if (vasprintf(&message, format, arguments) < 0)
		message = NULL;
	else
		weir_buffer_printf(messages, "%s", message);
	return 0;
}

void weir_loader_silence(bool wanted)
{
	silent = wanted;
}

static void set_up_libbpf(void)
{
	earlier_printer = libbpf_set_print(keep_message);
	weir_verifier_register();
}

bool weir_loader_kernel_is_from(unsigned int major, unsigned int minor)
{
	struct utsname system;
	char *rest;

	uname(&system);
	unsigned long running = strtoul(system.release, &rest, 10);

	return running != major ? running > major : *rest && strtoul(rest + 1, NULL, 10) >= minor;
}

bool weir_loader_has_capability(unsigned int capability)
{
	struct __user_cap_header_struct header = { _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {};

	syscall(SYS_capget, &header, sets);
	return sets[CAP_TO_INDEX(capability)].effective & CAP_TO_MASK(capability);
}

/* BPF programs read the clock of the initial time namespace, and the merge compares it with ours.
 */
static bool clock_is_shifted(void)
{
	WEIR_AUTO_FCLOSE FILE *offsets = fopen("/proc/self/timens_offsets", "re");
	char line[128];

	return offsets && fgets(line, sizeof(line), offsets) && strpbrk(line, "123456789") &&
	       !strncmp(line, "monotonic", strlen("monotonic"));
}

struct weir_error *weir_loader_check(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, set_up_libbpf);
	if (!weir_loader_has_capability(CAP_SYS_ADMIN) &&
	    !(weir_loader_has_capability(CAP_BPF) && weir_loader_has_capability(CAP_PERFMON)))
		return weir_error_from_errno(EPERM, "BPF needs root, or CAP_BPF and CAP_PERFMON");
	if (!weir_loader_kernel_is_from(6, 1))
		return weir_error_create("BPF capture needs Linux 6.1 or later");
	if (access(WEIR_KERNEL_TYPES_PATH, R_OK))
		return weir_error_create("the kernel has no BTF in %s; "
					 "BPF capture needs one built with CONFIG_DEBUG_INFO_BTF",
					 WEIR_KERNEL_TYPES_PATH);
	if (clock_is_shifted())
		return weir_error_create("BPF capture cannot run inside a time namespace");
	return NULL;
}

/* Lockdown takes the helper away, and the verifier has had two ways of saying so. */
static bool lacks_kernel_reads(const char *log)
{
	return strstr(log, "unknown func bpf_probe_read") ||
	       strstr(log, "cannot use helper bpf_probe_read");
}

/* Out of descriptors, libbpf takes its probes of the kernel to have failed, and blames that. */
static size_t count_descriptors(const struct bpf_object *object)
{
	enum {
		FOR_TYPES_AND_PROBES = 4,
		FOR_A_PROGRAM_AND_ITS_LINK = 2,
	};
	size_t count = FOR_TYPES_AND_PROBES;
	struct bpf_program *program;
	struct bpf_map *map;

	bpf_object__for_each_program(program, object)
		count += bpf_program__autoload(program) ? FOR_A_PROGRAM_AND_ITS_LINK : 0;
	bpf_object__for_each_map(map, object) count++;
	return count;
}

static struct weir_error *explain(int failure, const struct weir_buffer *said, bool verbose)
{
	if (!failure)
		return NULL;
	if (verbose && said->size)
		return weir_error_from_errno(failure, "cannot load the BPF programs:\n%s",
					     said->data);
	if (said->size && lacks_kernel_reads(said->data))
		return weir_error_with_errno(
			EPERM,
			"the kernel is locked down for confidentiality, so BPF may not read it; see /sys/kernel/security/lockdown");
	if (failure == EPERM)
		return weir_error_from_errno(
			EPERM, "BPF is forbidden here, as in a container or under lockdown");
	if (failure == ENOMEM)
		return weir_error_from_errno(ENOMEM,
					     "cannot make the rings; try a smaller --buffer");
	if (failure == EMFILE)
		return weir_error_from_errno(EMFILE,
					     "cannot load the BPF programs; raise ulimit -n");
	return weir_error_from_errno(failure,
				     "cannot load the BPF programs (--debug=bpf has the details)");
}

struct weir_error *weir_loader_start(struct bpf_object_skeleton *skeleton,
				     const struct weir_excerpt *excerpt,
				     const struct weir_kernel_types *kernel_types, bool verbose,
				     struct weir_verification **started)
{
	WEIR_AUTO_BUFFER struct weir_buffer said = {};

	WEIR_TRY(weir_file_check_room(count_descriptors(*skeleton->obj)));
	messages = &said;
	struct weir_error *error =
		weir_excerpt_write(excerpt, *skeleton->obj, kernel_types)
			?: explain(weir_verification_start(skeleton, kernel_types, started), &said,
				   verbose);

	messages = NULL;
	return error;
}

struct weir_error *weir_loader_finish(struct weir_verification **verification, bool verbose)
{
	WEIR_AUTO_BUFFER struct weir_buffer said = {};

	messages = &said;
	int failure = weir_verification_finish(*verification, &said);

	messages = NULL;
	weir_verification_destroy(WEIR_TAKE(*verification));
	return explain(failure, &said, verbose);
}

void weir_loader_detach(struct bpf_object_skeleton *skeleton)
{
	for (int index = skeleton->prog_cnt; index--;)
		bpf_link__destroy(WEIR_TAKE(*skeleton->progs[index].link));
}
