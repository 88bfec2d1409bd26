"""weir stat, list and doctor."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from events import Trace, capture, event_program
from harness import WEIR, needs_root, run, started, wait_until, weir

NOBODY = 65534


@pytest.fixture
def unprivileged():
    """Runs weir as an ordinary user, who may not be able to reach the build folder."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        copy = shutil.copy(WEIR, folder)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        yield lambda *words: run(copy, *words, cwd=folder, **user)


@needs_root
def test_the_status_is_the_commands_when_sigchld_came_ignored():
    def ignore():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)

    assert [weir("stat", "false", preexec_fn=ignore).returncode for _ in range(10)] == [1] * 10


@needs_root
def test_counts_are_exact_and_include_children(tmp_path):
    script = '"$0" syscall 300; "$0" syscall 45'
    events = ["-e", "syscalls:sys_enter_getpgid,sched:sched_process_exec"]
    counts = capture(tmp_path, "stat", *events, "sh", "-c", script, event_program("hits")).counts()
    assert (counts["syscalls:sys_enter_getpgid"], counts["sched:sched_process_exec"]) == (345, 3)


@needs_root
def test_calls_writes_and_conditions_are_counted_too(tmp_path):
    events = ["-e", "call:take if ret < -90", "-e", "watch:watched,syscall:exit_group"]
    counts = capture(tmp_path, "stat", *events, event_program("hits"), "both", 100).counts()
    assert [counts[name] for name in ("call:take", "watch:watched", "syscall:exit_group")] == [
        10,
        100,
        1,
    ]


@needs_root
def test_the_table_goes_to_standard_error_and_the_status_is_the_commands():
    result = weir("stat", "sh", "-c", "echo out; exit 3")
    assert (result.returncode, result.stdout) == (3, "out\n")
    assert re.search(r"^ +\d+\.\d\d ms  task-clock +# \d\.\d+ CPUs$", result.stderr, re.M)
    assert re.search(r"^ +[\d,]+     page-faults$", result.stderr, re.M)


@needs_root
@pytest.mark.parametrize("interrupted", [False, True])
def test_a_running_process_is_counted_until_it_ends_or_weir_is_interrupted(tmp_path, interrupted):
    path = tmp_path / "counts"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with started(event_program("family"), "wait", **pipes) as target:
        target.stdout.readline()
        options = ["--json", "-o", path, "-e", "syscalls:sys_enter_getpgid", "-p", target.pid]
        with started(WEIR, "stat", *options) as counter:
            descriptors = Path(f"/proc/{counter.pid}/fd")
            wait_until(lambda: "pidfd" in run("ls", "-l", descriptors).stdout, "weir to attach")
            if interrupted:
                counter.send_signal(signal.SIGINT)
            else:
                target.communicate(b"x")
            assert counter.wait() == (-signal.SIGINT if interrupted else 0)
    assert Trace(path).counts()["syscalls:sys_enter_getpgid"] == (0 if interrupted else 3)


@pytest.mark.parametrize(
    "words, message",
    [
        (["/dev/null"], "cannot run '/dev/null'"),
        (["-p", 2**22 + 1], "no such process"),
        ([], "give a command"),
    ],
)
def test_a_bad_target_is_named(words, message):
    result = weir("stat", *words)
    assert result.returncode == 1 and message in result.stderr


def test_an_ordinary_user_counts_user_space(unprivileged):
    if int(Path("/proc/sys/kernel/perf_event_paranoid").read_text()) != 2:
        pytest.skip("kernel.perf_event_paranoid is not at its default")
    result = unprivileged("stat", "-e", "page-faults", "true")
    assert result.returncode == 0 and re.search(r"[1-9]\d* +page-faults:u", result.stderr)


@pytest.mark.parametrize("event", ["cpu-clock", "sched:sched_switch", "call:libc:write"])
def test_an_ordinary_user_is_told_that_events_need_root(unprivileged, event):
    result = unprivileged("trace", f"--event={event}", "echo", "ran")
    assert (result.returncode, result.stdout) == (1, "") and "root" in result.stderr


@needs_root
def test_list_gives_each_event_its_guarantee():
    listed = dict(line.split()[:2] for line in weir("list", check=True).stdout.splitlines())
    for name in ("syscall", "syscall:openat", "call:FUNCTION", "watch:VARIABLE"):
        assert listed[name] == "lossless"
    for name in ("cpu-clock", "sched:sched_switch", "io_uring"):
        assert listed[name] == "counted"
    assert weir("list", "*:sched_sw?tch").stdout.split()[::3] == ["sched:sched_switch"]
    assert weir("list", "no-such-event").returncode == 1


@needs_root
@pytest.mark.kernels
def test_doctor_finds_that_everything_works():
    report = weir("doctor", check=True, timeout=110).stdout
    failed = set(re.findall(r"^no +(.*)", report, re.M))
    assert report.count("\nok ") >= 10 and failed <= {"hardware counters", "io_uring"}, report


@needs_root
def test_doctor_knows_whether_probes_are_preempted():
    """The kernel may have refused the mode that its command line asks for."""
    script = "mount -t debugfs none /sys/kernel/debug; cat /sys/kernel/debug/sched/preempt"
    mode = re.search(r"\((\w+)\)", run("unshare", "--mount", "sh", "-c", script).stdout)
    if not mode:
        pytest.skip("this kernel does not show its mode of preemption in debugfs")
    is_recent = int(os.uname().release.split(".")[0]) >= 7
    said = "This kernel preempts probes" in weir("doctor", check=True, timeout=110).stdout
    assert said == (is_recent and mode[1] not in ("none", "voluntary"))


def test_doctor_tells_an_ordinary_user_what_is_missing(unprivileged):
    result = unprivileged("doctor")
    assert result.returncode == 0
    assert "ok   syscalls through ptrace" in result.stdout
    assert re.search(r"no   syscalls through BPF\n +BPF needs root", result.stdout)
    assert result.stdout.count("BPF needs root") == 1 and "no   watchpoints" in result.stdout


@needs_root
def test_a_program_that_can_be_preempted_reaches_the_kernel_with_its_tail_call(tmp_path):
    """Without one, two runs of it would share a stack, and crash the kernel."""
    inner = [WEIR, "stat", "-e", "call:main", event_program("hits"), "both", 1]
    weir("trace", "-fv", "-s100000", "-e", "trace=bpf", "-o", tmp_path / "t", *inner, check=True)
    loads = (tmp_path / "t").read_text().split("BPF_PROG_LOAD")
    tail_call = "BPF_CALL, dst_reg=BPF_REG_0, src_reg=BPF_REG_0, off=0, imm=0xc}"
    assert any('prog_name="on_probe"' in load and tail_call in load for load in loads)
