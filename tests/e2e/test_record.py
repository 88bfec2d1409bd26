"""weir record: its file, the flight recorder, size limits and bad ends."""

import fcntl
import json
import os
import pty
import resource
import signal
import stat
import subprocess
import termios

import pytest
from harness import BACKENDS, SLOWNESS, WEIR, needs_root, program, run, started, wait_until, weir
from recordings import marks_in, marks_program, record, report, report_lines
from tracing import children_of


SHOP_ORDER = ["watch", "call", "watch", "call", "syscall", "tracepoint"]


def shop():
    return program("../samples/shop")


def marks_so_far(path):
    return marks_in(weir("report", path, "--event=syscall:lseek if arg1 < 5000").stdout)


def test_the_default_file_is_private_and_the_old_one_is_kept(tmp_path):
    for count in (1, 2):
        weir("record", marks_program(), count, cwd=tmp_path, umask=0, check=True)
    assert marks_in(weir("report", cwd=tmp_path).stdout) == [0, 1]
    assert marks_in(report(tmp_path / "trace.weir.old")) == [0]
    assert stat.S_IMODE((tmp_path / "trace.weir").stat().st_mode) == 0o600


@pytest.mark.parametrize("target", [["./absent"], ["/etc/passwd"], ["-p", "999999999"]], ids=str)
@pytest.mark.parametrize("command", [["record", "-o"], ["trace", "--record"]], ids=str)
def test_a_failed_start_leaves_the_files_as_they_were(tmp_path, command, target):
    files = {"kept": "before", "kept.old": "long before"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert weir(*command, "kept", *target, cwd=tmp_path).returncode == 1
    assert weir(*command, "new", "./absent", cwd=tmp_path).returncode == 1
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
    weir(*command, "kept", "true", cwd=tmp_path, check=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(files)
    assert (tmp_path / "kept.old").read_text() == "before"


def test_a_hangup_ends_the_recording_in_order(tmp_path):
    def take_the_terminal():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)

    path, (master, terminal) = tmp_path / "x", pty.openpty()
    command = [WEIR, "record", "-o", path, "--keep-time=1m", "sh", "-c", "echo up; exec sleep 60"]
    options = {"stdin": terminal, "stdout": subprocess.PIPE, "preexec_fn": take_the_terminal}
    with started(*command, **options) as recorder:
        os.close(terminal)
        assert recorder.stdout.readline() == b"up\n"
        os.close(master)
        assert recorder.wait(20 * SLOWNESS) == -signal.SIGHUP
    result = weir("report", path, check=True)
    assert 'write(1, "up' in result.stdout and "unfinished" not in result.stderr


@pytest.mark.parametrize("script, status", [("exit 7", 7), ("kill -TERM $$", -signal.SIGTERM)])
def test_it_ends_as_the_command_did(tmp_path, script, status):
    result = weir("record", "-o", tmp_path / "x", "sh", "-c", script)
    assert (result.returncode, result.stderr) == (status, "")
    assert weir("report", tmp_path / "x").stderr == ""


def test_a_recording_goes_through_a_pipe():
    script = '"$0" record -o /dev/fd/3 "$1" 3 3>&1 >/dev/null | "$0" report -'
    assert marks_in(run("sh", "-c", script, WEIR, marks_program()).stdout) == [0, 1, 2]


@pytest.mark.parametrize("backend", BACKENDS)
def test_events_replace_the_default(tmp_path, backend):
    options = [f"--backend={backend}", "-e", "syscall:fsync", "-e", "syscall:write"]
    path = record(tmp_path / "x", *options, marks_program(), 3, "fsync")
    assert [line["name"] for line in report_lines(path, "syscall")] == ["fsync", "write"]


@needs_root
def test_any_mix_of_events_shares_one_recording(tmp_path):
    # The condition holds for every write, and not for QEMU's repeats: see programs/watched.h.
    watch = "watch:stock if value != old"
    events = ["syscall:rename", "cpu-clock", "call:sell", watch, "sched:sched_process_fork"]
    options = [f"--event={event}" for event in events]
    path = record(tmp_path / "x", *options, "-g", "-c", 50_000, shop(), cwd=tmp_path)
    lines = [json.loads(line) for line in report(path, "--json").splitlines()]
    assert [line["type"] for line in lines if line["type"] in SHOP_ORDER] == SHOP_ORDER
    stacks = [[frame.get("function") for frame in line.get("stack", [])] for line in lines]
    assert sum(stack[:3] == ["sell", "open_shop", "main"] for stack in stacks) > 4
    functions = report_lines(path, "function_summary", "--format=summary")
    # What the kernel takes depends on the machine, and under emulation can be the most.
    frames = [frame for line in lines for frame in line.get("stack", [])]
    in_kernel = {frame.get("function") for frame in frames if frame.get("kernel")}
    assert next(row for row in functions if row["function"] not in in_kernel)["function"] == "sell"


@needs_root
def test_a_rate_adds_samples_to_the_syscalls(tmp_path):
    path = record(tmp_path / "x", "-F", 5000, shop(), cwd=tmp_path)
    rows = report_lines(path, "ledger")[0]["events"]
    assert [row["event"] for row in rows if row["delivered"]] == ["syscall", "cpu-clock", "signal"]


@needs_root
def test_a_trigger_is_recorded_without_being_named_again(tmp_path):
    options = ["--keep-size=1M", "--save-on=call:sell if count < 0"]
    path = record(tmp_path / "x", *options, shop(), cwd=tmp_path)
    assert [line["ret"] for line in report_lines(path, "call")] == [8]


@pytest.mark.kernels
@pytest.mark.skipif(not os.environ.get("WEIR_TEST_VM"), reason="traces all processes: needs a VM")
def test_all_cpus_needs_no_target(tmp_path):
    path = tmp_path / "x"
    with started("sh", "-c", "while :; do :; done") as busy:
        with started(WEIR, "record", "-a", "-F", 99, "-o", path) as recorder:
            wait_until(
                lambda: "cpu-clock" in weir("report", path, "-p", busy.pid).stdout, "samples"
            )
            recorder.terminate()
            assert recorder.wait(60) == -signal.SIGTERM
    assert "unfinished" not in weir("report", path, check=True).stderr


@pytest.mark.kernels
@pytest.mark.skipif(not os.environ.get("WEIR_TEST_VM"), reason="traces all processes: needs a VM")
@pytest.mark.parametrize("end", ["--max-size=8K", "-o/dev/full", "SIGINT", "SIGKILL"])
def test_all_cpus_without_a_target_leaves_nothing_to_wait_for(tmp_path, end):
    def as_a_background_job():
        signal.signal(signal.SIGINT, signal.SIG_IGN)

    sent = getattr(signal, end, None)
    command = [WEIR, "record", "-a", "-o", tmp_path / "x", *([] if sent else [end])]
    with started("sh", "-c", "while :; do :; done"):
        with started(*command, preexec_fn=as_a_background_job, stderr=subprocess.PIPE) as recorder:
            if sent:
                assert b"found " in recorder.stderr.readline()
                assert not children_of(recorder.pid)
                recorder.send_signal(sent)
            assert recorder.wait(30 * SLOWNESS) == (-sent if sent else int("full" in end))


@needs_root
def test_a_call_without_buffers_takes_under_16_bytes(tmp_path):
    calls = 100_000
    path = record(tmp_path / "x", "--backend=bpf", marks_program(), calls)
    assert marks_in(report(path)) == list(range(calls))
    assert path.stat().st_size < 16 * calls


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_killed_recorder_leaves_what_it_had(tmp_path, backend):
    path = tmp_path / "x"
    command = [WEIR, "record", f"--backend={backend}", "-o", path, marks_program(), 100, "wait"]
    with started(*command, stdin=subprocess.PIPE) as recorder:
        wait_until(lambda: "read(0, " in weir("report", path).stdout, "the blocked call")
        recorder.kill()
        recorder.wait(20)
    result = weir("report", path, check=True)
    assert marks_in(result.stdout) == list(range(100))
    assert "is unfinished" in result.stderr


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_interrupt_finishes_the_recording_of_a_running_process(tmp_path, backend):
    path = tmp_path / "x"
    with started(marks_program(), "wait", 3, "wait", stdin=subprocess.PIPE, bufsize=0) as target:
        with started(
            WEIR, "record", f"--backend={backend}", "-o", path, "-p", target.pid
        ) as tracer:
            wait_until(lambda: "read(0, " in weir("report", path).stdout, "the attach")
            target.stdin.write(b"x")
            wait_until(lambda: marks_so_far(path) == [0, 1, 2], "the calls")
            tracer.send_signal(signal.SIGINT)
            assert tracer.wait(20) == -signal.SIGINT
        assert target.poll() is None
    assert weir("report", path, check=True).stderr == ""
    (process,) = report_lines(path, "process", "--format=tree")
    assert process["command"][1:] == ["wait", "3", "wait"] and "status" not in process


def assert_cut_short(recorded, reported, cause):
    assert recorded.returncode == 1 and recorded.stdout == "done\n"
    assert cause in recorded.stderr
    marks = marks_in(reported.stdout)
    assert reported.returncode == 0 and "is unfinished" in reported.stderr
    assert len(marks) >= 100 and marks == list(range(len(marks)))


def test_a_file_size_limit_leaves_the_whole_chunks(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (16384, 16384))

    command = [marks_program(), 100, "sleep", 100_000]
    recorded = weir("record", "-o", tmp_path / "x", *command, preexec_fn=limit)
    assert_cut_short(recorded, weir("report", tmp_path / "x"), "File too large")


@needs_root
def test_a_full_disk_leaves_the_whole_chunks(tmp_path):
    (tmp_path / "disk").mkdir()
    script = (
        'mount -t tmpfs -o size=16K none disk; "$0" record -o disk/x "$1" 100 sleep 100000; '
        "status=$?; cp disk/x x; exit $status"
    )
    recorded = run("unshare", "--mount", "sh", "-c", script, WEIR, marks_program(), cwd=tmp_path)
    assert_cut_short(recorded, weir("report", tmp_path / "x"), "No space left on device")


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("command", ["trace", "record"])
def test_max_size_ends_the_capture_and_not_the_program(tmp_path, backend, command):
    path, size = tmp_path / "x", 20 * 1024
    options = [f"--backend={backend}", "--max-size=20K", "-o", path]
    result = weir(command, *options, marks_program(), 500_000, check=True)
    assert result.stdout == "done\n" and "--max-size" in result.stderr
    assert size * 0.8 < path.stat().st_size <= size
    marks = marks_in(path.read_text() if command == "trace" else report(path))
    assert marks and marks == list(range(len(marks)))
    if command == "record":
        assert "unfinished" not in weir("report", path).stderr
        (row,) = report_lines(path, "ledger")[0]["events"]
        counted = report_lines(path, "syscall_summary", "--format=summary")
        assert row["delivered"] == sum(line["count"] for line in counted)
        assert row["produced"] == row["delivered"] + row["filtered"]


def test_the_flight_recorder_keeps_the_last_bytes(tmp_path):
    calls = 20_000
    path = record(tmp_path / "x", "--keep-size=8K", marks_program(), calls)
    result = weir("report", path, check=True)
    marks = marks_in(result.stdout)
    assert marks[0] > 0 and marks == list(range(marks[0], calls))
    assert path.stat().st_size < 10 * 1024
    assert "the flight recorder left out" in result.stderr
    (process,) = report_lines(path, "process", "--format=tree")
    assert process["command"] == [str(marks_program()), str(calls)]


@pytest.mark.parametrize("backend", BACKENDS)
def test_an_event_saves_the_time_before_it(tmp_path, backend):
    options = [f"--backend={backend}", "--keep-time=0.9s", "--save-on=syscall:fsync if ret < 0"]
    steps = [5, "sleep", 1, "fsync", 5, "sleep", 1]
    path = record(tmp_path / "x", *options, marks_program(), *steps)
    assert marks_in(report(path)) == [5, 11]


def test_a_signal_saves_what_is_held(tmp_path):
    path = tmp_path / "x"
    command = [WEIR, "record", "--keep-size=1M", "-o", path, marks_program(), 3, "wait", 1]
    with started(*command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as recorder:
        wait_until(lambda: path.exists() and path.stat().st_size, "the start of the recording")
        assert marks_so_far(path) == []

        def saved():
            os.kill(recorder.pid, signal.SIGUSR2)
            return marks_so_far(path) == [0, 1, 2]

        wait_until(saved, "the window")
        recorder.stdin.close()
        assert recorder.wait(20) == 0
    assert marks_so_far(path) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    "options, message",
    [
        (["--keep-time=soon"], "'soon' is not a time"),
        (["--keep-time=0"], "would keep nothing"),
        (["--keep-size=1"], "less than 4K"),
        (["--save-on=syscall:fsync"], "needs --keep-time or --keep-size"),
        (["--keep-time=1", "--save-on=syscall:fsnyc"], "fsnyc"),
        (["--keep-time=1", "--save-on=syscall if ret <"], "ret <"),
        (["--max-size=big"], "'big' is not a size"),
        (["--json"], "weir report"),
        (["-o", "-"], "standard output"),
        (["-o", "no/folder"], "cannot create no/folder"),
    ],
)
def test_bad_options_are_refused_before_the_command_runs(tmp_path, options, message):
    result = weir("record", *options, marks_program(), cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr
    assert not list(tmp_path.iterdir())
