"""Parking does no harm: each rule of docs/parking.md, with a park after every call."""

import contextlib
import os
import random
import re
import signal
import subprocess
import sys
import time

import pytest
from harness import REAL_TIME, SLOWNESS, WAYS, WEIR, needs_root, program, run, started, wait_until
from tracing import (
    assert_left_alone,
    await_helper,
    await_long_stop,
    await_state,
    await_text,
    children_of,
    has_ended,
    interrupt,
    ledger_of,
    marks,
    scaled,
    scene,
    status_field,
    threads_of,
    traced,
)

pytestmark = [needs_root, pytest.mark.kernels]
PARKING = ["--debug=park-always", "-f", "--ledger"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
# The scenes of capture/signals.c, and the signal that the trace shows once a round.
SIGNAL_SCENES = {
    "continue-handled": "SIGCONT",
    "continue-pending": None,
    "all-blocked": None,
    "urgent-data": "SIGURG",
    "resize": "SIGWINCH",
    "same-signal": "SIGWINCH",
    "same-signal-to-process": "SIGURG",
    "overtaking": "SIGUSR1",
    "overtaking-together": "SIGTERM",
    "overtaking-trap": "SIGSYS",
    "masks": "SIGUSR2",
    "restarts": None,
    "epoll-waits": None,
    "job-control": "SIGSTOP",
}


@pytest.mark.parametrize("name", SIGNAL_SCENES)
def test_signals_behave_as_without_parks(tmp_path, way, name):
    rounds = scaled(300)
    run(*scene("signals", name, rounds), check=True)
    text, result = traced(tmp_path, *way, *PARKING, *scene("signals", name, rounds), timeout=100)
    ledger = ledger_of(result.stderr)
    assert (ledger["guarantee"], ledger["lost"]) == ("lossless", 0)
    assert ledger["parks"] >= rounds
    for shown in {"SIGWINCH", "SIGURG", "SIGSTOP", SIGNAL_SCENES[name]} - {None}:
        assert text.count(f"--- {shown} ") == (rounds if shown == SIGNAL_SCENES[name] else 0)


def test_a_stop_that_comes_during_a_park_is_not_undone(tmp_path, way):
    def count_stops():
        return output.read_text().count("stopped by")

    def count_sleeps():
        return int(status_field(pid, "voluntary_ctxt_switches"))

    output = tmp_path / "trace"
    options = [*way, *PARKING, "-e", "trace=read", "-e", "signal=STOP", "-e", "status=none"]
    with started(
        WEIR, "trace", "-o", output, *options, *scene("signals", "always-continued"), **PIPES
    ) as tracer:
        pid = int(tracer.stdout.readline())
        # In a held tree, a thread that blocks the park's signals needs weir for its first stop.
        before = count_sleeps()
        wait_until(lambda: count_sleeps() > before + 10, "the first parks")
        for stops in range(1, scaled(30) + 1):
            time.sleep(random.uniform(0, 0.005))
            tracer.send_signal(signal.SIGSTOP)
            for tid in threads_of(tracer.pid):
                await_state(tid, "T")
            await_state(pid, "t")
            os.kill(pid, signal.SIGSTOP)
            tracer.send_signal(signal.SIGCONT)
            wait_until(lambda: count_stops() == stops, "the stop")
            os.kill(pid, signal.SIGCONT)
        assert tracer.communicate(timeout=20 * SLOWNESS)[0] == b"unharmed\n"


def test_a_thread_is_held_although_continues_rain_on_it(tmp_path, way):
    rounds = scaled(600)
    options = [*way, "-e", "trace=pwrite64", "-e", "signal=none", "-s", 40000]
    text, _ = traced(tmp_path, *options, *scene("signals", "continued-buffers", rounds))
    shown = re.findall(r'^pwrite64\(-1, "(\d+) +", 40000, (\d+)', text, re.M)
    if REAL_TIME and len(shown) < rounds:
        assert len(shown) + text.count("(TRUNCATED)") == rounds
        pytest.skip("parks came late under PREEMPT_RT; the calls without a buffer were marked")
    assert shown == [(str(number), str(number)) for number in range(rounds)]


@pytest.mark.parametrize(
    "name",
    [
        "exec-from-thread",
        "leader-first",
        "vfork",
        "spawn",
        "daemon",
        "namespace-init",
        "untraced-child",
    ],
)
def test_no_way_of_starting_or_ending_hangs(tmp_path, way, name):
    text, result = traced(tmp_path, *way, *PARKING, *scene("lives", name))
    assert marks(text) == [1, 2]
    assert ledger_of(result.stderr)["lost"] == 0


@pytest.mark.parametrize(
    "command",
    [
        ["bash", "-c", "trap 'echo done' USR1; (sleep 0.01; kill -USR1 $$) & wait; wait"],
        [
            sys.executable,
            "-Sc",
            "import threading as t; t.Thread(target=print, args=['done']).start()",
        ],
    ],
    ids=["bash", "python"],
)
def test_real_programs_do_not_notice(tmp_path, way, command):
    _, result = traced(tmp_path, *way, *PARKING, *command)
    assert result.stdout == "done\n"


@pytest.mark.parametrize("kind", ["endless", "endless-masked"])
def test_the_program_carries_on_when_weir_is_killed(tmp_path, way, kind):
    for _ in range(scaled(15)):
        command = [WEIR, "trace", "-o", "/dev/null", *way, *PARKING, *scene("numbered", kind, 0, 5)]
        with started(*command, **PIPES) as process:
            assert process.stdout.readline() == b"ready\n"
            helper = await_helper(process.pid)
            target = children_of(process.pid)["numbered"]
            time.sleep(random.uniform(0, 0.01))
            process.kill()
            process.stdin.close()
            wait_until(lambda: has_ended(target), "the program to finish")
            assert process.stdout.read() == b"unharmed\n"
            wait_until(lambda: has_ended(helper), "the helper to end")


def test_a_real_signal_survives_the_death_of_weir():
    command = [
        WEIR,
        "trace",
        "-o",
        "/dev/null",
        *WAYS["held"],
        *PARKING,
        *scene("signals", "echo", 1),
    ]
    with started(*command, **PIPES) as process:
        pid = int(process.stdout.readline())
        await_state(pid, "S")
        process.send_signal(signal.SIGSTOP)
        await_state(process.pid, "T")
        os.kill(pid, signal.SIGUSR1)
        await_state(pid, "t")
        process.kill()
        assert process.stdout.readline() == b"caught 1\n"


def test_a_signal_that_overtook_the_park_survives_the_death_of_weir(way):
    only_raises = ["-e", "trace=tgkill", "--buffer=16K", "-e", "signal=none"]
    for _ in range(scaled(5)):
        command = [WEIR, "trace", *way, *only_raises, *scene("signals", "raising")]
        with started(*command, **{**PIPES, "stderr": subprocess.PIPE}) as process:
            pid = int(process.stdout.readline())
            await_long_stop(pid)
            process.kill()
            process.stdin.close()
            assert process.stdout.readline() == b"unharmed\n"


@pytest.mark.parametrize("kind", ["endless", "endless-masked"])
def test_detaching_takes_back_the_parks(tmp_path, way, kind):
    with started(*scene("numbered", kind, 1, 5), **PIPES) as target:
        assert target.stdout.readline() == b"ready\n"
        for attempt in range(scaled(10)):
            output = tmp_path / str(attempt)
            with started(
                WEIR, "trace", "-o", output, *way, *PARKING, "-p", target.pid, **PIPES
            ) as tracer:
                await_text(output, "parked")
                interrupt(tracer)
            assert_left_alone(target.pid)
        assert target.communicate(timeout=20 * SLOWNESS)[0] == b"unharmed\n"
        assert target.returncode == 0


def test_a_thread_that_is_killed_while_parked_ends_the_trace(way):
    command = [WEIR, "trace", *way, "--buffer=64K", *scene("numbered", "endless", 0, 1000)]
    with started(*command, **{**PIPES, "stderr": subprocess.PIPE}) as process:
        assert process.stdout.readline() == b"ready\n"
        pid = children_of(process.pid)["numbered"]
        await_state(pid, "t")
        os.kill(pid, signal.SIGKILL)
        assert process.stderr.read(1 << 26).endswith(b"+++ killed by SIGKILL +++\n")
        assert process.wait(20 * SLOWNESS) == -signal.SIGKILL


def ptrace_users():
    yield pytest.param(lambda: scene("lives", "attaches-child"), "", id="attach")
    yield pytest.param(
        lambda: ["strace", "-e", "trace=exit_group", "true"], "exit_group(0)", id="strace"
    )
    gdb = ["gdb", "-nx", "-batch", "-ex", "run", "/bin/true"]
    yield pytest.param(lambda: gdb, "exited normally", id="gdb")
    sanitized = ("capture/lives", "-fsanitize=address")
    yield pytest.param(lambda: [program(*sanitized), "marks"], "", id="LeakSanitizer")


@pytest.mark.parametrize("command, expected", ptrace_users())
def test_a_program_that_uses_ptrace_loses_nothing_with_catchers(tmp_path, command, expected):
    for parked in "none", "ptrace,prctl,clone,vfork,execve,wait4,sched_yield,futex":
        options = ["--debug=park-always", "-e", f"trace={parked}"] if parked != "none" else []
        _, result = traced(tmp_path, *options, "-f", "--ledger", *command(), timeout=100)
        assert expected in result.stdout + result.stderr
        assert ledger_of(result.stderr)["guarantee"] == "lossless"


@pytest.mark.parametrize("command, expected", ptrace_users())
def test_a_program_that_uses_ptrace_works_in_a_held_tree_and_is_counted(
    tmp_path, command, expected
):
    _, result = traced(tmp_path, *WAYS["held"], "-f", "--ledger", *command(), timeout=100)
    assert expected in result.stdout + result.stderr
    assert "the program uses ptrace" in result.stderr
    assert ledger_of(result.stderr)["guarantee"] == "counted"


@pytest.mark.parametrize("option", ["--backend=bpf", "--debug=held-tree", "--backend=ptrace"])
@pytest.mark.parametrize("channel", [os.pipe, os.openpty], ids=["pipe", "terminal"])
def test_tracing_the_reader_of_the_trace_is_no_deadlock(tmp_path, option, channel):
    """Each byte that dd reads makes two more lines, so it falls ever further behind."""
    reader = ["dd", "bs=1", "count=20000", "of=/dev/null", "status=none"]
    read_end, write_end = channel()
    with open(tmp_path / "messages", "w") as messages:
        command = [WEIR, "trace", option, "--buffer=32K", "-o", "/dev/stdout"]
        with started(
            *command, *reader, stdin=read_end, stdout=write_end, stderr=messages
        ) as process:
            os.close(write_end)
            pid = wait_until(lambda: children_of(process.pid).get("dd"), "dd to start")
            wait_until(lambda: status_field(pid, "State") is None, "dd to end", 60)
            # A terminal ends with an error.
            with contextlib.suppress(OSError):
                while os.read(read_end, 1 << 16):
                    pass
            os.close(read_end)
            assert process.wait(20 * SLOWNESS) == 0
    text = (tmp_path / "messages").read_text()
    assert re.search(rf"process {pid} reads this trace", text)
    assert ledger_of(text)["lost"] > 0
