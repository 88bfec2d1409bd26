"""Generated calls, with memory that ends early and odd lengths. See calls/edges.h and sweeps/."""

import functools
import os
import re

import oracle
import pytest
from calls import ABI_FLAGS, BUILDS, builds, case, compared_lines, lines_of_strace, stated, trace
from harness import BACKENDS, PROGRAMS, program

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
# Where strace is wrong by the kernel's source: a pattern of its line, and what weir must show.
CORRECTIONS = [
    # The type is the result of ns_ioctl(), so a failure has none. strace repeats an earlier note.
    (r"(ioctl\(\d+, NS_GET_NSTYPE\) = -1 .*\)) \(CLONE_NEW\w+\)$", r"\1"),
    # The same where the result is faked: arch_prctl_spec_ctrl_get() has ENODEV for such a kind.
    (r"(prctl\(PR_GET_SPECULATION_CTRL, .*\?\?\? \*/\) = 0) \(PR_\w+\)$", r"\1"),
    # prctl_set_mdwe() takes an unsigned long, and refuses any bit that it does not know.
    (r"(prctl\(PR_SET_MDWE, PR_MDWE_\w+),", r"\1|0xfacefeed00000000,"),
    (r"(prctl\(PR_SET_MDWE, )0,", r"\g<1>0xfacefeed00000000 /* PR_MDWE_??? */,"),
]
# sys_rt_sigaction() copies its struct sigaction, of 32 bytes.
# strace wants 152, and shows this address, which has 80.
SHORT_ACTION = "0x1f001fb0"
ACTION = r"\{sa_handler=[^}]*\}"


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


def is_corrected(line, theirs, all_of_theirs):
    """Whether weir's line is what strace's should have been."""
    # sys_socket() takes the family as an int. With junk above it, strace names no protocol.
    if match := re.fullmatch(r"(socket\(.*, )\d+(\) = .*)", theirs):
        return line.startswith(match[1]) and line.endswith(match[2]) and line in all_of_theirs
    if not theirs.startswith("rt_sigaction(") or SHORT_ACTION not in theirs:
        return any(line == re.sub(wrong, right, theirs) for wrong, right in CORRECTIONS)
    # The same struct is also passed with more room after it, and then strace shows it.
    pattern = f"({ACTION})".join(map(re.escape, theirs.split(SHORT_ACTION)))
    match = re.fullmatch(pattern, line)
    return match and any(match[1] in other for other in all_of_theirs)


def assert_like_strace(scratch, backend, *build):
    """Each line is that of strace 6.1 or, for what is newer, of strace 7.2."""
    output = trace(scratch, oracle.weir_trace(backend), *build)
    ours = list(map(oracle.unaligned, compared_lines(*output)[0]))
    left = range(len(ours))
    assert left, "the trace holds none of the program's calls"
    for find_strace in (lambda: "strace", oracle.recent_strace):
        if left:
            first = reference(scratch, find_strace(), 1, *build)
            assert len(first) == len(ours)
            left = [i for i in left if ours[i] != first[i]]
            left = [i for i in left if not oracle.only_names_more(ours[i], first[i])]
            left = [i for i in left if not is_corrected(ours[i], first[i], first)]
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
    assert_like_strace(scratch, backend, source, abi, options, "-DEDGES")


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("abi", ABI_FLAGS)
def test_odd_values_are_shown_to_the_letter(scratch, abi, backend):
    build = PROGRAMS / "calls" / "exact" / "odd_values.c", abi, "-v -e trace=!socket,getsockname"
    ours = compared_lines(*trace(scratch, oracle.weir_trace(backend), *build))[0]
    assert ours == lines_of_strace(scratch, "strace", *build)
    assert any("nlmsg_type=TASKSTATS," in line or "type=ethtool," in line for line in ours)


@pytest.mark.parametrize("protocol, member", [("CRYPTO", "maxauthsize="), ("SELINUX", "seqno=")])
def test_protocols_that_the_kernel_may_lack(scratch, protocol, member):
    library = program("relabel_netlink", "-shared", "-fPIC", f"-DPROTOCOL=NETLINK_{protocol}")
    preload = "env", f"LD_PRELOAD={library}", "ASAN_OPTIONS=verify_asan_link_order=0"
    build = PROGRAMS / "calls" / "exact" / "rare_protocols.c", "x86-64", "-e trace=sendto,close"
    ours, theirs = (
        compared_lines(*trace(scratch, [*preload, *tracer], *build))[0]
        for tracer in (oracle.weir_trace("ptrace"), ["strace"])
    )
    assert ours == theirs
    assert any(member in line for line in ours)
