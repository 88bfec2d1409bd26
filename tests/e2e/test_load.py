"""Many threads, many processes and a long run: exact counts, in memory that does not grow."""

import collections
import concurrent.futures
import contextlib
import json
import os
import re
import resource
import subprocess
import time

import pytest
import restless
from harness import BACKENDS, SLOWNESS, WEIR, needs_root, started, wait_until
from restless import PIPES, SOAKING
from tracing import (
    CALLS_PER_THREAD,
    assert_all_in_order,
    assert_left_alone,
    await_text,
    interrupt,
    ledger_of,
    marks,
    scaled,
    scene,
    status_field,
    threads_of,
    traced,
)

MOST_KILOBYTES = 64 * 1024
# What the allocator and the rounds of the merge may add by chance.
SLACK_KILOBYTES = 4 * 1024
# Loading BPF has a peak of its own, which varies by megabytes and would hide any growth below it.
PEAK = "while read -r key n _; do [ $key != VmHWM: ] || echo $key $n; done </proc/$PPID/status"
SAY_THE_PEAKS = [
    "sh",
    "-c",
    f'{PEAK}; echo 5 >/proc/$PPID/clear_refs; {PEAK}; "$@" && {PEAK}',
    "sh",
]
# Small rings are soon touched all over, so that whatever still grows is weir's own.
SMALL_RINGS = "--buffer=256K"


def trace_and_weigh(folder, options, kind, threads, calls):
    """Checks that the trace is whole, and its memory bounded. Returns how many kB that grew."""
    command = [*SAY_THE_PEAKS, *scene("numbered", kind, threads, calls)]
    text, result = traced(folder, "-f", "--ledger", *options, *command, timeout=300)
    assert_all_in_order(marks(text), threads, calls)
    assert text.count("+++ exited with 0 +++") == threads + 2
    ledger = ledger_of(result.stderr)
    assert (ledger["guarantee"], ledger["lost"]) == ("lossless", 0)
    loading, at_start, afterwards = map(int, re.findall(r"VmHWM: (\d+)", result.stdout))
    assert max(loading, afterwards) < MOST_KILOBYTES
    return afterwards - at_start


@needs_root
@pytest.mark.parametrize("kind", ["threads", "masked"])
@pytest.mark.parametrize("options", [[], [SMALL_RINGS]], ids=["default", "small"])
def test_2000_threads(tmp_path, kind, options):
    trace_and_weigh(tmp_path, ["--backend=bpf", *options], kind, scaled(2000), 100)


def test_2000_threads_under_ptrace(tmp_path):
    trace_and_weigh(tmp_path, ["--backend=ptrace"], "threads", scaled(2000), 5)


@pytest.mark.parametrize(
    "options",
    [
        ["--backend=ptrace"],
        pytest.param(["--backend=bpf"], marks=needs_root),
        pytest.param(["--event=page-faults"], marks=needs_root),
    ],
    ids=["ptrace", "bpf", "events"],
)
def test_attaching_to_2000_threads_shows_each(tmp_path, options):
    def usual_limit():
        hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (1024, hard))

    count, output = scaled(2000), tmp_path / "trace"
    with started(*scene("numbered", "waiting", count), **PIPES) as target:
        assert restless.read_line(target.stdout) == "ready\n"
        command = [WEIR, "trace", "-qf", "-o", output, *options, "-p", target.pid]
        with started(*command, preexec_fn=usual_limit) as tracer:
            await_text(output, "read(0, ")
            wait_until(lambda: output.read_text().count("read(0, ") == count, "every thread")
            interrupt(tracer)
        assert len(threads_of(target.pid)) == count
        assert_left_alone(target.pid)
        assert target.communicate(timeout=30 * SLOWNESS)[0] == b"unharmed\n"


@pytest.mark.timeout(600 * SLOWNESS)
@pytest.mark.parametrize("backend", BACKENDS)
def test_20000_short_processes_take_no_more_memory_than_2000(tmp_path, backend):
    options = [f"--backend={backend}", SMALL_RINGS]
    count = scaled(20_000 if backend == "bpf" or SOAKING else 4000)
    few = trace_and_weigh(tmp_path, options, "processes", count // 10, 1)
    many = trace_and_weigh(tmp_path, options, "processes", count, 1)
    assert many < few + SLACK_KILOBYTES // 4


@needs_root
def test_a_trace_ten_times_as_long_takes_no_more_memory(tmp_path):
    short = trace_and_weigh(tmp_path, ["--backend=bpf"], "threads", 2, scaled(100_000))
    long = trace_and_weigh(tmp_path, ["--backend=bpf"], "threads", 2, scaled(1_000_000))
    assert long < short + SLACK_KILOBYTES


def tally(pipe):
    """Counts JSON lines as they come, and checks that each numbered kind has no gap."""
    counts, live = collections.Counter(), set()
    for line in map(json.loads, pipe):
        kind = line["type"]
        if kind == "thread":
            live.add(line["tid"])
        elif kind == "exit":
            live.remove(line["tid"])
        elif kind == "syscall":
            assert line["tid"] in live, line
            worker, number = divmod(int(line["args"]["offset"]), CALLS_PER_THREAD)
            assert number == counts[worker], line
            kind = worker
        elif kind == "watch":
            assert int(line["value"]) == counts["watch"] == counts[0] - 1, str(line)
        elif kind == "call":
            assert -int(line["ret"]) == counts["call"] == counts[0], line
        elif kind == "signal":
            kind = line["signal"]
        counts[kind] += 1
    return counts, line


@contextlib.contextmanager
def tallied(command):
    """Gives weir's process, and the future of its tally."""
    with concurrent.futures.ThreadPoolExecutor() as pool:
        with started(*command, **PIPES, stderr=subprocess.PIPE) as tracer:
            reading = pool.submit(tally, open(tracer.stderr.fileno(), "rb", closefd=False))
            restless.await_ready(tracer)
            yield tracer, reading


@needs_root
def test_a_new_thread_is_never_taken_for_a_dead_one():
    """The kernel gives it the same memory, and does not always report that it has freed that."""
    command = [WEIR, "trace", "-f", "--json", "-e", "trace=lseek", *restless.command(40)]
    with tallied(command) as (tracer, reading):
        time.sleep(60 if SOAKING else 4)
        rounds = restless.finish(tracer)
        counts, _ = reading.result(30 * SLOWNESS)
        assert tracer.wait(30 * SLOWNESS) == 0
    assert counts["thread"] == counts["exit"] == 1 + len(rounds) + rounds[3] + rounds[4]


@needs_root
@pytest.mark.timeout(900 if SOAKING else 120 * SLOWNESS)
def test_mixed_events_for_a_long_time(tmp_path):
    seconds, pause = (600, 2000) if SOAKING else (4, 500)
    options = ["-f", "--json", "-e", "trace=lseek", SMALL_RINGS, *restless.EVENTS]
    command = [
        WEIR,
        "trace",
        *options,
        "--event=sched:sched_process_fork",
        *restless.command(pause),
    ]
    with tallied(command) as (tracer, reading):
        states = []
        for _ in range(10):
            time.sleep(seconds / 10)
            assert not reading.done(), reading.result()
            descriptors = len(os.listdir(f"/proc/{tracer.pid}/fd"))
            states.append((int(status_field(tracer.pid, "RssAnon")), descriptors))
        rounds = restless.finish(tracer)
        counts, ledger = reading.result(60 * SLOWNESS)
        assert tracer.wait(60 * SLOWNESS) == 0
    print(f"{sum(counts.values())} events: {dict(counts)}; kilobytes and descriptors: {states}")
    assert [counts[worker] for worker in range(len(rounds))] == rounds
    assert counts["call"] == counts["watch"] == rounds[0]
    assert counts["SIGUSR1"] == rounds[2]
    assert counts["tracepoint"] == len(rounds) + rounds[3] + rounds[4]
    assert counts["exit"] == counts["tracepoint"] + 1
    rows = {row["event"]: row for row in ledger["events"]}
    assert rows["syscall"]["delivered"] == sum(rounds)
    assert rows["cpu-clock/freq=199/"]["delivered"] == counts["sample"]
    assert all(row["lost"] == 0 for row in rows.values() if row["guarantee"] == "lossless")
    assert states[-1][0] < states[1][0] + SLACK_KILOBYTES
    assert states[-1][1] < states[1][1] + 10
