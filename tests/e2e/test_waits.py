"""weir record --waits and its reports, on programs that were built to wait for known reasons."""

import gzip
import json
import os
import signal
from pathlib import Path

import pytest
from harness import ROOT, WAYS, WEIR, needs_root, program, started, wait_until, weir
from perfetto import Trace
from recordings import record, report, report_lines
from schema import validated

PARTS = "running", "runnable", "blocked", "parked"
# Of recording/requests.c, in nanoseconds.
DELAY = 300_000_000
SLOW = "--explain=call:handle if duration > 250ms"


def record_scene(folder, scene, *options):
    """The recording, and what the program has measured of its slow request."""
    path, command = folder / scene, [program("recording/requests"), scene]
    arguments = "record", "--waits", "-e", "call:handle", "-o", path, *options, *command
    return path, json.loads(weir(*arguments, cwd=folder, check=True).stdout)


def slow_request(path, told, *options):
    spans = report_lines(path, "span", "--explain=call:handle if arg0 == 617", *options)
    (span,) = spans
    assert span in report_lines(path, "span", SLOW, *options)
    assert span["tid"] == told["tid"]
    assert DELAY <= span["duration"] <= told["duration"]
    assert sum(span[part] for part in PARTS) == span["duration"]
    assert sum(cause["duration"] for cause in span["causes"]) == span["duration"] - span["running"]
    assert span["causes"] == sorted(span["causes"], key=lambda cause: -cause["duration"])
    return span


def blocks(line):
    return [cause for cause in line["causes"] if cause["state"] == "blocked"]


def thread_times(path, *options):
    lines = report_lines(path, "thread_time", "--format=waits", *options)
    return {line["tid"]: line for line in lines}


@pytest.fixture(scope="module")
def lock(tmp_path_factory):
    return record_scene(tmp_path_factory.mktemp("waits"), "lock", "-g")


@needs_root
def test_a_request_that_syncs_is_explained_by_its_file(tmp_path):
    path, told = record_scene(tmp_path, "fsync")
    if told["sleeps"] < 2:
        pytest.skip("fsync does not sleep on this file system")
    span = slow_request(path, told)
    first = blocks(span)[0]
    assert (first["syscall"], first["object"]) == ("fsync", str(tmp_path / "wal"))
    # The program also counts the stops for weir, and a wakeup that comes before the switch.
    assert told["sleeps"] / 2 <= sum(cause["count"] for cause in blocks(span)) <= told["sleeps"]


@needs_root
@pytest.mark.kernels
def test_a_request_behind_a_lock_is_followed_to_the_holder_and_beyond(lock):
    path, told = lock
    cause = blocks(slow_request(path, told))[0]
    assert (cause["syscall"], cause["object"]) == ("futex", "cache")
    assert (cause["waker_tid"], cause["waker_comm"]) == (told["other"], "evict")
    holder, sleeper = cause["chain"]
    assert (holder["tid"], holder["syscall"]) == (told["other"], "read")
    assert holder["object"].startswith("pipe:")
    assert (sleeper["tid"], sleeper["syscall"]) == (told["disk"], "clock_nanosleep")
    assert "waker_tid" not in sleeper
    assert cause["duration"] >= holder["duration"] >= sleeper["duration"] > DELAY / 2
    text = report(path, SLOW)
    assert f"blocked in futex on cache, woken by {told['other']} evict\n" in text
    assert "blocked in clock_nanosleep, woken by an interrupt\n" in text


@needs_root
def test_a_waker_that_is_not_shown_still_has_its_chain(lock):
    path, told = lock
    (span, *_) = report_lines(
        path, "span", "--explain=syscall:read if duration > 150ms", "-p", told["other"]
    )
    assert [link["tid"] for link in blocks(span)[0]["chain"]] == [told["disk"]]


@needs_root
def test_a_link_adds_up_one_wait_that_many_have_ended(tmp_path):
    writers = "for i in 1 2 3 4 5 6; do sleep 0.1; /bin/echo; done"
    script = f"({writers}; exec >&-; sleep 0.3) | (sleep 0.15; exec cat >/dev/null)"
    path = record(tmp_path / "x", "--waits", "sh", "-c", script)
    shell = report_lines(path, "process", "--format=tree")[0]["pid"]
    spans = report_lines(path, "span", "--explain=syscall", "-p", shell)
    links = [cause["chain"][0] for span in spans for cause in span["causes"] if "chain" in cause]
    assert "read" in {link.get("syscall") for link in links if link["duration"] > 200_000_000}


@needs_root
def test_a_request_without_a_cpu_is_explained_by_the_run_queue(tmp_path):
    path, told = record_scene(tmp_path, "cpu")
    span = slow_request(path, told)
    assert span["runnable"] > 0.7 * span["duration"]
    assert span["causes"][0]["state"] == "runnable" and span["causes"][0]["ahead_comm"]


@needs_root
@pytest.mark.kernels
def test_the_waker_is_found_across_loopback(tmp_path):
    path, told = record_scene(tmp_path, "tcp")
    cause = blocks(slow_request(path, told))[0]
    assert cause["object"].startswith("tcp:127.0.0.1:")
    if cause.get("waker_comm", "").startswith("ksoftirqd"):
        pytest.skip("the kernel has left the packet to ksoftirqd")
    assert cause["waker_tid"] == cause["chain"][0]["tid"] == told["other"]


@needs_root
def test_the_slowest_come_first_and_are_counted(lock):
    path, _ = lock
    durations = [span["duration"] for span in report_lines(path, "span", "--explain=call:handle")]
    every = report_lines(path, "span", "--explain=call:handle", "--slowest=5000")
    assert len(every) == 1000
    assert durations == sorted((span["duration"] for span in every), reverse=True)[:10]
    assert report(path, "--explain=call:handle").startswith("Of 1000 calls, the slowest 10:\n")
    assert report(path, "--explain=syscall:mount").startswith("No call")


@needs_root
def test_the_parts_add_up_to_each_life_and_to_a_window(lock):
    path, told = lock
    threads = thread_times(path)
    assert set(threads) == {told["tid"], told["other"], told["disk"]}
    for process in report_lines(path, "process", "--format=tree"):
        parts = [threads[process["pid"]][part] for part in PARTS]
        assert sum(parts) == pytest.approx(process["duration"], rel=0.01)
    for thread in threads.values():
        assert sum(cause["duration"] for cause in thread["causes"]) == thread["blocked"]
    assert threads[told["disk"]]["blocked"] == pytest.approx(DELAY, rel=0.2)

    since = threads[told["disk"]]["time"] + 1000
    window = f"--since={since}ns", f"--until={since + DELAY // 2}ns"
    (only,) = thread_times(path, *window, "-p", told["other"]).values()
    assert sum(only[part] for part in PARTS) == DELAY // 2


@needs_root
def test_the_lines_fit_the_schema_and_the_trace_has_no_switches(lock, tmp_path):
    for option, kind in [("--format=waits", "thread_time"), (SLOW, "span"), ("-T", "syscall")]:
        report(lock[0], option, "--json", "-o", tmp_path / "lines")
        assert kind in {line["type"] for line in validated(tmp_path / "lines")}


@needs_root
def test_off_cpu_profiles_weigh_stacks_by_blocked_time(lock, tmp_path):
    path, _ = lock
    lines = report(path, "--off-cpu", "--format=folded").splitlines()
    weights = {line.rpartition(" ")[0]: int(line.rpartition(" ")[2]) for line in lines}
    blocked = sum(thread["blocked"] for thread in thread_times(path).values())
    assert sum(weights.values()) == pytest.approx(blocked / 1000, abs=len(lines))
    heaviest = max((stack for stack in weights if stack.startswith("requests;")), key=weights.get)
    assert ";handle;take_lock;" in heaviest and heaviest.endswith(";syscall:futex")
    assert not any("getppid" in stack for stack in weights)
    narrowed = report(path, "--off-cpu", "--format=folded", "--event=syscall:futex if ret == 0")
    assert heaviest in narrowed and "nanosleep" not in narrowed

    report(path, "--off-cpu", "--format=pprof", "-o", tmp_path / "profile")
    profile = gzip.decompress((tmp_path / "profile").read_bytes())
    assert b"off_cpu" in profile and b"take_lock" in profile and b"getppid" not in profile


@needs_root
def test_perfetto_has_the_states_of_each_thread(lock, tmp_path):
    path, told = lock
    report(path, "--format=perfetto", "-o", tmp_path / "trace")
    states = [each for each in Trace(tmp_path / "trace").slices if each.category == "state"]
    threads = thread_times(path).values()
    for part in PARTS:
        drawn = sum(each.end - each.start for each in states if each.name == part)
        assert drawn == sum(thread[part] for thread in threads)
    wanted = f"blocked in futex, woken by {told['other']} evict"
    assert wanted in {each.annotations["text"] for each in states}


@needs_root
@pytest.mark.parametrize("way", WAYS)
def test_time_held_by_weir_is_parked_and_not_blocked(tmp_path, way):
    options = "--waits", "--debug=park-always", *WAYS[way]
    command = "dd", "if=/dev/zero", "of=/dev/null", "count=20"
    (thread,) = thread_times(record(tmp_path / "x", *options, *command)).values()
    assert thread["parked"] > 0
    assert "[stopped]" not in {cause.get("object") for cause in thread["causes"]}


@needs_root
@pytest.mark.parametrize("options", [[], ["-e", "syscall:openat if ret < 0"]], ids=["all", "few"])
def test_a_thread_that_sleeps_through_an_attach_is_blocked_all_the_time(tmp_path, options):
    with started("sleep", "600") as sleeper:
        call = Path(f"/proc/{sleeper.pid}/syscall")
        wait_until(lambda: call.read_text().startswith("230 "), "the sleep")
        path = record(tmp_path / "x", "--waits", "--duration=50ms", *options, "-p", sleeper.pid)
    (thread,) = thread_times(path).values()
    assert thread["blocked"] > 0.9 * thread["duration"]
    assert thread["causes"][0]["syscall"] == "clock_nanosleep"


@needs_root
def test_a_stopped_thread_is_said_to_be(tmp_path):
    script = f"echo $$ >{tmp_path}/pid; kill -STOP $$"
    with started(WEIR, "record", "--waits", "-o", tmp_path / "x", "sh", "-c", script) as tracer:
        noted = tmp_path / "pid"
        pid = int(wait_until(lambda: noted.exists() and noted.read_text(), "the pid"))
        status = Path(f"/proc/{pid}/status")
        wait_until(lambda: "(stopped)" in status.read_text(), "the stop")
        os.kill(pid, signal.SIGCONT)
        assert tracer.wait(60) == 0
    causes = {cause.get("object"): cause for cause in thread_times(tmp_path / "x")[pid]["causes"]}
    assert causes["[stopped]"]["waker_tid"] == os.getpid()


@needs_root
def test_what_the_flight_recorder_left_out_is_not_counted(tmp_path):
    script = "for i in 1 2 3 4 5 6; do sleep 0.1; done"
    path = record(tmp_path / "x", "--waits", "--keep-time=150ms", "sh", "-c", script)
    shell = report_lines(path, "process", "--format=tree")[0]
    thread = thread_times(path)[shell["pid"]]
    assert thread["time"] > shell["time"] + 200_000_000
    assert thread["running"] < thread["blocked"]


def test_the_critical_path_has_only_the_processes_that_set_the_length(tmp_path):
    script = "sleep 0.4 & true | true; wait; sh -c 'sleep 0.41 & true | true; wait'; true"
    path = record(tmp_path / "x", "sh", "-c", script)
    lines = report_lines(path, "process", "--critical-path")
    assert [(line["depth"], line["command"][1]) for line in lines] == [
        (0, "-c"),
        (1, "0.4"),
        (1, "-c"),
        (2, "0.41"),
    ]
    assert sum(line["own_time"] for line in lines) == lines[0]["duration"]
    titles = report(path, "--format=tree", "--critical-path").splitlines()[0].split()
    assert titles == ["pid", "status", "start", "wall", "cpu", "own", "command"]


@pytest.mark.parametrize(
    "options, message",
    [
        (["--format=waits"], "record with --waits"),
        (["--explain=syscall"], "record with --waits"),
        (["--format=folded", "--off-cpu"], "record with --waits"),
        (["--off-cpu"], "--off-cpu needs --format=folded"),
        (["--explain=syscall", "--format=io"], "--explain is a report of its own"),
        (["--critical-path", "--format=io"], "does not go with --format=io"),
        (["--slowest=3"], "--slowest needs --explain"),
    ],
)
def test_a_report_that_cannot_be_made_says_why(options, message):
    result = weir("report", ROOT / "tests" / "samples" / "version2.weir", *options)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr


def test_ptrace_cannot_record_waits(tmp_path):
    result = weir("record", "--waits", "--backend=ptrace", "-o", tmp_path / "x", "true")
    assert result.returncode == 1 and "--waits needs the BPF back end" in result.stderr
