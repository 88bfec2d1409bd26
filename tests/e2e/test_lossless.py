"""Promise 1: a full buffer holds the thread back, or else every loss is counted."""

import contextlib
import os
import random
import re
import signal
import subprocess
import time

import pytest
from harness import BACKENDS, REAL_TIME, SLOWNESS, WEIR, needs_root, run, started, wait_until
from restless import PIPES
from tracing import (
    assert_all_in_order,
    await_long_stop,
    by_thread,
    children_of,
    has_ended,
    ledger_of,
    marks,
    scaled,
    scene,
    status_field,
    threads_of,
    traced,
)

pytestmark = pytest.mark.kernels
STALL_SECONDS = 2


def with_stalled_reader(tmp_path, *arguments, stall=None):
    """Reads nothing of the trace for a while. Returns it, the ledger, and the program's count."""
    command = [WEIR, "trace", "-f", "-q", "--ledger", "--buffer=256K", *arguments]
    with open(tmp_path / "count", "w") as count:
        with started(*command, stdout=count, stderr=subprocess.PIPE) as process:
            first = process.stderr.read(1)
            stall(process) if stall else time.sleep(STALL_SECONDS)
            text = (first + process.stderr.read(1 << 29)).decode()
            assert process.wait(30 * SLOWNESS) == 0, text[-2000:]
    return text, ledger_of(text), int((tmp_path / "count").read_text())


def until_the_program_has_counted(tmp_path):
    return lambda process: wait_until((tmp_path / "count").read_text, "the program's end", 60)


@needs_root
@pytest.mark.parametrize("kind", ["threads", "masked"])
def test_hundreds_of_threads_lose_nothing_to_a_stalled_reader(tmp_path, way, kind):
    threads, calls = 300, scaled(1000)
    text, ledger, _ = with_stalled_reader(tmp_path, *way, *scene("numbered", kind, threads, calls))
    assert_all_in_order(marks(text), threads, calls)
    assert text.count("EBADF") == threads * calls
    assert (ledger["guarantee"], ledger["lost"]) == ("lossless", 0)
    assert ledger["parks"] > 0
    assert text.count("--- parked by weir") == ledger["parks"]


def test_signals_do_not_pile_up_behind_a_stalled_reader(tmp_path, backend):
    def until_it_waits(process):
        await_long_stop(int(wait_until((tmp_path / "count").read_text, "the program's start")))

    options = [backend, "--buffer=32K", "-e", "trace=lseek"]
    text, ledger, _ = with_stalled_reader(
        tmp_path, *options, *scene("signals", "raises", 5000), stall=until_it_waits
    )
    assert text.count("--- SIGUSR1 ") == 5000 and ledger["parks"]


def test_signals_that_find_no_room_are_counted(tmp_path, backend):
    def until_it_ends(process):
        pid = int(wait_until((tmp_path / "count").read_text, "the program's start"))
        wait_until(lambda: has_ended(pid), "the program's end")

    # With BPF, the spill takes the first megabyte of them.
    count = 20_000 if "bpf" in backend else 5000
    options = [backend, "--buffer=32K", "--max-park=20ms", "-e", "trace=lseek"]
    text, _, _ = with_stalled_reader(
        tmp_path, *options, *scene("signals", "raises", count), stall=until_it_ends
    )
    row = ledger_of(text, "signal")
    assert (row["guarantee"], row["produced"]) == ("counted", count)
    assert text.count("--- SIGUSR1 ") == row["delivered"] < count
    assert sum(map(int, re.findall(r"lost (\d+) signal", text))) == row["lost"]


def test_threads_do_not_pile_up_behind_a_stalled_reader(tmp_path, backend):
    command = [WEIR, "trace", "-f", backend, "--buffer=32K", "-e", "trace=lseek"]
    pipes = {**PIPES, "stderr": subprocess.PIPE}
    with started(*command, *scene("numbered", "endless", 1, 0), **pipes) as process:
        assert process.stdout.readline() == b"ready\n"
        pid = children_of(process.pid)["numbered"]

        def stands_still():
            before = threads_of(pid)
            time.sleep(0.2 * SLOWNESS)
            return before == threads_of(pid) and "t" in [status_field(t, "State") for t in before]

        wait_until(stands_still, "a thread to be parked")
        assert process.communicate(timeout=30 * SLOWNESS)[0] == b"unharmed\n"


def payload_numbers(text):
    """Each call shows its own buffer, or is counted as lacking it."""
    calls = re.findall(r'pwrite64\(-1, (?:" *(\d+)"|.*), 3000, (\d+)', text)
    assert all(payload in (offset, "") for payload, offset in calls)
    lacking = sum(not payload for payload, _ in calls)
    told = re.search(r"(\d+) were delivered without all of their memory", text)
    assert lacking == (int(told[1]) if told else 0)
    return [int(offset) for _, offset in calls]


def with_real_time_priority():
    """Under PREEMPT_RT, the thread outranks the one of the kernel that passes a park on."""
    if run("chrt", "--fifo", 50, "true").returncode:
        pytest.skip("real-time priority is refused here")
    return ["chrt", "--fifo", 50]


@needs_root
@pytest.mark.parametrize("kind", ["threads", "masked"])
def test_a_thread_with_real_time_priority_is_held_or_its_losses_are_counted(tmp_path, kind):
    command = [*with_real_time_priority(), *scene("numbered", kind, 1, 100_000)]
    text, ledger, made = with_stalled_reader(tmp_path, "-e", "trace=lseek", *command)
    assert "--- SIG" not in text
    assert ledger["delivered"] == text.count("EBADF") == made - ledger["lost"]
    assert marks(text) == sorted(set(marks(text)))
    assert (ledger["guarantee"] == "lossless") == (ledger["lost"] == 0)
    assert ledger["lost"] == 0 or REAL_TIME


@needs_root
def test_a_thread_with_real_time_priority_shows_its_own_buffers_or_none(tmp_path):
    command = [*with_real_time_priority(), *scene("numbered", "payloads", 1, 2000)]
    text, ledger, _ = with_stalled_reader(tmp_path, "-s3000", "-e", "trace=pwrite64", *command)
    assert len(payload_numbers(text)) == ledger["delivered"] > 0
    assert "without all of their memory" not in text or REAL_TIME


def test_the_ptrace_back_end_holds_threads_too(tmp_path):
    threads, calls = 20, 300
    text, ledger, _ = with_stalled_reader(
        tmp_path, "--backend=ptrace", "--buffer=16K", *scene("numbered", "threads", threads, calls)
    )
    assert_all_in_order(marks(text), threads, calls)
    assert ledger["lost"] == 0


@needs_root
def test_buffers_survive_the_spill(tmp_path, way):
    """So many large records miss the ring that the spill cuts them. The collector mends that."""
    threads, calls = 600, 4
    text, ledger, _ = with_stalled_reader(
        tmp_path,
        *way,
        "-s",
        "3000",
        "-e",
        "trace=pwrite64",
        *scene("numbered", "payloads", threads, calls),
    )
    assert_all_in_order(payload_numbers(text), threads, calls)
    assert ledger["lost"] == 0
    assert "without all of their memory" not in text or REAL_TIME


@needs_root
def test_buffers_that_die_with_their_parked_threads_are_counted():
    options = ["-f", "-q", "--buffer=256K", "-s3000", "-e", "trace=pwrite64"]
    command = [WEIR, "trace", *options, *scene("numbered", "payloads", 600, 1000)]
    with started(*command, stderr=subprocess.PIPE) as process:
        first = process.stderr.read(1)
        pid = children_of(process.pid)["numbered"]
        wait_until(
            lambda: sum(status_field(tid, "State") == "t" for tid in threads_of(pid)) >= 600,
            "all threads to park",
        )
        os.kill(pid, signal.SIGKILL)
        wait_until(lambda: has_ended(pid), "the program to end")
        text = (first + process.stderr.read(1 << 29)).decode()
    assert payload_numbers(text)
    assert "without all of their memory" in text


@needs_root
@pytest.mark.parametrize("end", ["exit", "exec"])
@pytest.mark.parametrize("where", ["parked", "blocked"])
def test_the_buffer_of_a_leader_that_another_thread_ends_is_counted(tmp_path, where, end):
    def until_the_leader_is_gone(process):
        until_the_program_has_counted(tmp_path)(process)
        pid = int((tmp_path / "count").read_text())
        wait_until(lambda: end == "exec" or has_ended(pid), "the program to end")

    options = ["--buffer=16M", "-s200000", "-e", "trace=write,execve"]
    text, _, _ = with_stalled_reader(
        tmp_path, *options, *scene("doomed", where, end), stall=until_the_leader_is_gone
    )
    assert "write(77, 0x10000000, 100000" in text
    assert "syscall: 1 were delivered without all of their memory" in text


@needs_root
def test_a_buffer_is_not_read_after_a_detach(tmp_path):
    with started(*scene("doomed", "let-go"), **PIPES) as target:
        assert target.stdout.readline() == b"ready\n"
        options = ["--buffer=16M", "-s200000", "-e", "trace=write", "-p", target.pid]
        with started(WEIR, "trace", *options, stderr=subprocess.PIPE, bufsize=0) as tracer:
            assert b"attached" in tracer.stderr.readline()
            target.stdin.write(b"x")
            assert target.stdout.read(1) == b"O"
            tracer.send_signal(signal.SIGINT)
            wait_until(lambda: status_field(target.pid, "TracerPid") == "0", "the detach")
            assert target.stdout.readline().endswith(b"Oreused\n")
            text = tracer.communicate(timeout=30 * SLOWNESS)[1].decode()
    assert "write(1, 0x10000000, 100000" in text


@needs_root
@pytest.mark.parametrize("where", ["parked", "blocked"])
def test_a_stranger_that_gets_the_id_of_a_killed_thread_is_not_read(tmp_path, where):
    def until_a_stranger_has_the_id(process):
        until_the_program_has_counted(tmp_path)(process)
        pid = int((tmp_path / "count").read_text())
        wait_until(lambda: status_field(pid, "State") is None, "the id to be free")
        stranger = others.enter_context(started(*scene("doomed", "stranger", pid), **PIPES))
        assert stranger.stdout.readline() == b"ready\n"

    options = ["--buffer=16M", "-s200000", "-e", "trace=write"]
    with contextlib.ExitStack() as others:
        text, _, _ = with_stalled_reader(
            tmp_path, *options, *scene("doomed", where, "exit"), stall=until_a_stranger_has_the_id
        )
    assert "write(77, 0x10000000, 100000" in text
    assert "syscall: 1 were delivered without all of their memory" in text


@needs_root
def test_a_late_park_does_not_fail_the_next_call(tmp_path, way):
    command = [*way, *with_real_time_priority(), *scene("signals", "epoll-waits-alone", 20)]
    text, _ = traced(tmp_path, "--debug=park-always", "-e", "trace=epoll_wait,lseek", *command)
    assert len(re.findall(r"^epoll_wait.* = 0$", text, re.M)) == 20


@needs_root
def test_a_park_stays_a_park_when_an_exec_changes_the_id_of_its_thread(tmp_path, way):
    command = [*way, *with_real_time_priority(), *scene("doomed", "hasty")]
    text, _ = traced(tmp_path, "-f", "-s200000", "-e", "trace=write", *command)
    assert "SIGSTOP" not in text and "+++ exited with 0 +++" in text


@needs_root
@pytest.mark.parametrize("mode", ["--overflow=drop", "--max-park=50ms"])
def test_every_dropped_call_is_counted(tmp_path, mode):
    threads, calls = 300, scaled(1000)
    text, ledger, made = with_stalled_reader(
        tmp_path,
        *(mode, "-e", "trace=lseek", *scene("numbered", "threads", threads, calls)),
        stall=until_the_program_has_counted(tmp_path),
    )
    lost_lines = sum(int(count) for count in re.findall(r"lost (\d+) syscall", text))
    assert ledger["guarantee"] == "counted"
    assert ledger["lost"] == lost_lines > 0
    assert ledger["delivered"] == text.count("EBADF") == made - ledger["lost"]
    assert all(seen == sorted(set(seen)) for seen in by_thread(marks(text)).values())


def test_max_park_bounds_the_ptrace_back_end_too(tmp_path):
    text, ledger, made = with_stalled_reader(
        tmp_path,
        *("--backend=ptrace", "--buffer=16K", "--max-park=50ms", "-e", "trace=lseek"),
        *scene("numbered", "threads", 2, 3000),
        stall=until_the_program_has_counted(tmp_path),
    )
    assert ledger["lost"] > 0
    assert ledger["delivered"] == text.count("EBADF") == made - ledger["lost"]


@needs_root
def test_order_holds_as_threads_hop_between_cpus(tmp_path):
    calls = scaled(1000)
    text, _ = traced(
        tmp_path, "-f", "-ttt", "--buffer=32K", *scene("numbered", "hopping", 4, calls)
    )
    assert_all_in_order(marks(text), 4, calls)
    times = re.findall(r"^\d+ +(\d+\.\d+) ", text, re.M)
    assert times == sorted(times)


@needs_root
@pytest.mark.parametrize("seed", range(scaled(6)))
def test_calls_that_follow_each_other_keep_their_order_across_threads(tmp_path, seed):
    choose = random.Random(seed).choice
    threads, size = choose([2, 5, 40]), choose(["16K", "64K", "1M"])
    calls = scaled(4000) // threads
    options = ["-f", "-ttt", "-s", choose([0, 3000]), f"--buffer={size}", "--event=cpu-clock"]
    text, _ = traced(tmp_path, *options, *scene("numbered", "turns", threads, calls))
    assert marks(text) == list(range(threads * calls))
    times = re.findall(r"^\d+ +(\d+\.\d+) ", text, re.M)
    assert times == sorted(times)


@needs_root
@pytest.mark.parametrize("options", [[], ["--debug=preemptible"], ["--debug=preemptible", "-k"]])
def test_processes_that_preempt_each_other_lose_nothing(tmp_path, options):
    processes, calls = 6, scaled(500 if "-k" in options else 20_000)
    dd = f"dd if=/dev/zero of=/dev/null bs=1 count={calls} status=none & "
    text, result = traced(tmp_path, "-f", "--ledger", *options, "sh", "-c", dd * processes + "wait")
    assert text.count('write(1, "\\0", 1') == processes * calls
    assert text.count("+++ exited with 0 +++") == processes + 1
    assert ledger_of(result.stderr)["guarantee"] == "lossless", result.stderr


@pytest.mark.parametrize("backend", BACKENDS)
def test_parking_after_every_call_loses_nothing(tmp_path, backend):
    calls = scaled(200)
    text, result = traced(
        tmp_path,
        *(f"--backend={backend}", "-f", "--ledger", "--debug=park-always"),
        *scene("numbered", "threads", 8, calls),
    )
    assert_all_in_order(marks(text), 8, calls)
    assert ledger_of(result.stderr)["parks"] >= 8 * calls


@needs_root
def test_a_stalled_output_delays_no_fork_or_signal(tmp_path):
    """The reader waits until the program has ended, which takes forks and their SIGCHLDs."""

    def until_the_command_has_ended(process):
        wait_until((tmp_path / "count").read_text, "the program's end", 60)
        command = children_of(process.pid).get("numbered")
        wait_until(lambda: not command or has_ended(command), "the program to be reaped")

    text, ledger, _ = with_stalled_reader(
        tmp_path,
        *("--buffer=8M", *scene("numbered", "processes", 50, 100)),
        stall=until_the_command_has_ended,
    )
    assert_all_in_order(marks(text), 50, 100)
    assert text.count("--- SIGCHLD") == 50


@needs_root
def test_an_empty_string_needs_no_park(tmp_path):
    text, _ = traced(
        tmp_path, "--overflow=drop", "-e", "trace=chdir", "env", "-C", "", "true", status=125
    )
    assert re.match(r'chdir\(""\) += -1 ENOENT \(No such file or directory\)\n', text), text
