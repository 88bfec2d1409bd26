"""Generated calls, with memory that ends early and odd lengths. See calls/edges.h and sweeps/."""

import functools
import os
import re

import oracle
import pytest
from calls import BUILDS, builds, case, compared_lines, lines_of_strace, stated, trace
from harness import BACKENDS, PROGRAMS

SOAK = bool(os.environ.get("WEIR_TEST_SOAK"))
SWEEPS = [
    case(source, abi, options)
    for source in sorted((PROGRAMS / "calls" / "sweeps").glob("*.c"))
    for _, abi in builds(source)
    for options in ["", "-v", *stated(source, "Also with")]
    if SOAK or (abi, options) in [("x86-64", "-v"), ("i386", "")]
]
WITH_BOUNDED_STRINGS = ["file_mount", "process_memory"]
# Those with the most layouts of their own on i386.
ALSO_AS_I386 = """
    file_fcntl file_io file_stat ipc_queues net_multiplexed net_option net_poll process_system
    process_thread process_time
""".split()
VARIANTS = [
    case(source, abi, options)
    for source, abi in BUILDS
    for options in ["-v", *["-s 5000"] * (source.stem in WITH_BOUNDED_STRINGS)]
    if SOAK or abi == "x86-64" or source.stem in ALSO_AS_I386
]
# Addresses near the unmapped pages of edges.h.
CUT = r"0x1f00\w{4}"
# Variants that weir shows otherwise, by its own line. docs/coming-from-strace.md has the reasons.
KNOWN = re.compile(
    "|".join(
        [
            # strace reads past the end of the struct.
            rf"msg(snd|rcv)\(\d+, \{{mtype=\d+, mtext={CUT}\}}",
            # A success that no kernel gives.
            r'getcwd\("", \d+\) = 0',
            rf"(getgroups\w*|adjtimex|clock_adjtime\w*|set_thread_area)\((\S+, )?{CUT}\) = 0",
            r"sched_getattr\(.*\) = 0",
            rf"semctl\(.*IPC_STAT, {CUT}\) = 0|shmat\(.*\) = 0$|lsm_list_modules\(\[\], {CUT}",
            r"statmount\(NULL, \{size=5\d\d, .*\) = 0",
            r"ioctl\(-?\d+, (NS_GET_NSTYPE|BTRFS_IOC_FILE_EXTENT_SAME)",
            # The kernel and strace disagree on the width of an argument.
            r"prctl\(PR_SET_MDWE, \S*0xfacefeed|file_setattr\(-1, \S+ \{",
            # What the kernel has not written.
            r"bpf\(BPF_OBJ_GET_INFO_BY_FD, .*info=0x\w+\}\}, 1[67]\) = -1",
            r'getxattrat\(.*\{value="", size=0,',
            # A struct that can grow, and is cut inside a member.
            r"bpf\(BPF_(MAP_CREATE|PROG_LOAD), .*\}, (25|84|164|167)\)",
            r"bpf\(BPF_PROG_STREAM_READ_BY_FD, .*\}, [1248]\)",
            r"bpf\(BPF_LINK_CREATE, .*(extra_data=|KPROBE_MULTI.*\}, 32\))",
            r"landlock_create_ruleset\(\{.*\}, (9|28),",
            rf"listns\({CUT}|statmount\(NULL, .*, (4|8|16), 0\) = 0",
            rf"lsm_get_self_attr\(\w+, \{{.*\}} => .*{CUT}|lsm_set_self_attr\(0x63 .*ctx=\"",
            rf"keyctl\(KEYCTL_PKEY_\w+, {CUT}",
            r"ioctl\(-1, (DM_\w+, 0x|PIDFD_GET_INFO)",
            # The padding of a struct, read as instructions, differs between runs.
            r"getsockopt.*SO_GET_FILTER, \[BPF_.*\.\.\. /\*",
            # A count of arguments that the kernel refuses.
            r"io_uring_register\(\d+, IORING_\w+_WORKERS",
            r"io_uring_register.*(CANCEL|RINGS?|RANGE|STATUS|NAPI|CLOCK|CLONE_\w+|REGION),.*, 2\)",
        ]
    )
)
# The same by strace's line: a struct that ends at an unmapped page, and a protocol with junk.
KNOWN_OF_STRACE = re.compile(r"rt_sigaction\(.*0x1f001fb0|socket\(AF_.*, \d+\) = -1")
NOTHING = re.compile("(?!)")


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("edges")


@pytest.fixture(autouse=True)
def one_cpu(worker_id):
    """strace is five times as fast there."""
    allowed = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [allowed[ord(worker_id[-1]) % len(allowed)]])
    yield
    os.sched_setaffinity(0, allowed)


@functools.lru_cache(maxsize=4)
def reference(scratch, strace, attempt, *build):
    return list(map(oracle.unaligned, lines_of_strace(scratch, strace, *build)))


def assert_like_strace(scratch, backend, *build, known=NOTHING, known_of_strace=NOTHING):
    """Each line is that of strace 6.1 or, for what is newer, of strace 7.2."""
    output = trace(scratch, oracle.weir_trace(backend), *build)
    ours = list(map(oracle.unaligned, compared_lines(*output)[0]))
    left = [i for i, line in enumerate(ours) if not known.match(line)]
    for find_strace in (lambda: "strace", oracle.recent_strace):
        if left:
            first = reference(scratch, find_strace(), 1, *build)
            assert len(first) == len(ours) > 0
            left = [i for i in left if ours[i] != first[i] and not known_of_strace.match(first[i])]
            left = [i for i in left if not oracle.only_names_more(ours[i], first[i])]
        if left:
            second = reference(scratch, find_strace(), 2, *build)
            left = [i for i in left if not oracle.matches(ours[i], first[i], [second[i]])]
    if left:
        theirs = reference(scratch, "strace", 1, *build)
        pytest.fail(oracle.describe({i: (theirs[i], ours[i]) for i in left}), pytrace=False)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("source, abi, options", SWEEPS)
def test_sweeps_are_shown_as_strace_shows_them(scratch, source, abi, options, backend):
    assert_like_strace(scratch, backend, source, abi, options)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("source, abi, options", VARIANTS)
def test_variants_are_shown_as_strace_shows_them(scratch, source, abi, options, backend):
    build = source, abi, options, "-DEDGES"
    assert_like_strace(scratch, backend, *build, known=KNOWN, known_of_strace=KNOWN_OF_STRACE)
