"""What one reader drains, how many busy cores that follows, its memory, and its cost when idle."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass

import workloads
from frame import WEIR, Bench, Command, run
from workloads import OURS, OUTPUT, TRACERS

CALLS = 1_000_000
MEMORY_LIMIT = 64
READERS: dict[str, Command] = {
    "text": TRACERS[OURS],
    "text, -tt -T -y": [*TRACERS[OURS], "-tt", "-T", "-y"],
    "--json": [*TRACERS[OURS], "--json"],
    "-c": [*TRACERS[OURS], "-c"],
    "weir record": [WEIR, "record", "--backend=bpf", "-o", OUTPUT],
}
# Runs as weir's child, around the work. The reader is weir's first thread.
OBSERVER = """
observe() { read ns rest </proc/$PPID/task/$PPID/schedstat; echo "reader: $ns"; }
observe; "$@" >/dev/null || exit; sleep 0.1; observe
echo "shell: $(cut -d' ' -f16,17 /proc/$$/stat)"
grep -h -e VmHWM -e memlock /proc/$PPID/status /proc/$PPID/fdinfo/*
"""
IDLE_SECONDS = 2
IDLER = f"""
sleep 0.5; cat /proc/$PPID/task/*/schedstat
sleep {IDLE_SECONDS}; cat /proc/$PPID/task/*/schedstat
"""


@dataclass
class Observation:
    reader_seconds: float
    work_seconds: float
    # The peak of resident memory, and all BPF objects. The rings are in both.
    megabytes: float


def observe(tracer: Command, work: Command) -> Observation:
    OUTPUT.unlink(missing_ok=True)
    text = run([*tracer, "sh", "-c", OBSERVER, "sh", *work]).output
    before, after = map(int, re.findall(r"reader: (\d+)", text))
    ticks = sum(map(int, re.findall(r"shell: (\d+) (\d+)", text)[0]))
    resident = int(re.findall(r"VmHWM:\s*(\d+) kB", text)[0]) * 1024
    in_kernel = sum(map(int, re.findall(r"memlock:\s*(\d+)", text)))
    return Observation(
        (after - before) / 1e9, ticks / os.sysconf("SC_CLK_TCK"), (resident + in_kernel) / 2**20
    )


def copy(calls: int) -> Command:
    return ["dd", "if=/dev/zero", "of=/dev/null", "bs=1", f"count={calls // 2}"]


def measure_drain(bench: Bench) -> None:
    def rate(tracer: Command) -> Callable[[], float]:
        return lambda: CALLS / observe(tracer, copy(CALLS)).reader_seconds / 1e6

    rates = bench.compare({name: rate(tracer) for name, tracer in READERS.items()})
    bench.table("Calls of dd that one reader drains in a second of its CPU time", rates, "M")


def measure_cores(bench: Bench) -> None:
    """While the reader uses one core, the work can use as many as their CPU times differ by."""

    def cores(work: Command) -> Callable[[], float]:
        def once() -> float:
            seen = observe(TRACERS[OURS], work)
            return seen.work_seconds / seen.reader_seconds

        return once

    rivals = {"dd bs=1": cores(copy(CALLS))}
    for workload in (workloads.find(), workloads.inserts(), workloads.build()):
        rivals[workload.title] = cores(workload.command(workload.units))
    bench.table("Busy cores that one reader follows, with text", bench.compare(rivals), "cores")


def measure_memory(bench: Bench) -> None:
    """The last run is the worst case: every ring fills while nothing reads the output."""
    stalled: Command = [WEIR, "trace", "-f", "--backend=bpf", "-o", "|sleep 1; cat >/dev/null"]
    few, many = (observe(TRACERS[OURS], copy(calls)).megabytes for calls in (CALLS, 10 * CALLS))
    memory = {
        f"{CALLS:,} calls": few,
        f"{10 * CALLS:,} calls": many,
        "with a stalled output": observe(stalled, copy(CALLS)).megabytes,
    }
    bench.table("Memory with default buffers, the kernel's share included", memory, "MB")
    bench.at_most("memory in MB", max(memory.values()), MEMORY_LIMIT)
    bench.at_most("memory of a trace ten times as long", many / few, 1.1)


def measure_idling(bench: Bench) -> None:
    """The shell that looks is traced too, and its few calls are part of the cost."""

    def once() -> float:
        lines = run([WEIR, "trace", "--backend=bpf", "-o", OUTPUT, "sh", "-c", IDLER]).output
        times = [int(line.split()[0]) for line in lines.splitlines()]
        threads = len(times) // 2
        return (sum(times[threads:]) - sum(times[:threads])) / 1e9 / IDLE_SECONDS * 100

    share = bench.compare({"weir trace": once})
    bench.table("CPU time while the program sleeps", share, "%")
    bench.at_most("percent of a CPU when idle", share["weir trace"], 1)


def measure(bench: Bench) -> None:
    measure_drain(bench)
    measure_cores(bench)
    measure_memory(bench)
    measure_idling(bench)
