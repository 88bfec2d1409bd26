"""What one syscall costs: dd with one byte a call, under each tracer."""

import os
from collections.abc import Callable
from pathlib import Path

from frame import WEIR, Bench, Command, floor, run, started

FAST_BYTES = 2_000_000
SLOW_BYTES = 20_000
FLOOR = "floor (two empty probes)"
OUTPUT = Path("trace.txt")
TRACE: Command = [WEIR, "trace", "-o", OUTPUT]
STRACE: Command = ["strace", "-o", OUTPUT]
PINNED: Command = ["taskset", "-c", min(os.sched_getaffinity(0))]


def per_call(tracer: Command, count: int = FAST_BYTES) -> Callable[[], float]:
    """Microseconds a call, with the tracer's start and end, and all of its output written."""

    def once() -> float:
        OUTPUT.unlink(missing_ok=True)
        dd = ["dd", "if=/dev/zero", "of=/dev/null", "bs=1", f"count={count}"]
        return run([*tracer, *dd]).seconds / (2 * count) * 1e6

    return once


def on_floor() -> float:
    with floor():
        return per_call([])()


def beside_weir() -> float:
    OUTPUT.unlink(missing_ok=True)
    with started([*TRACE, "--backend=bpf", "sleep", "600"]):
        while not OUTPUT.exists() or b"nanosleep" not in OUTPUT.read_bytes():
            run(["sleep", "0.05"])
        return per_call([])()


def measure(bench: Bench) -> None:
    rare = ["-e", "trace=openat"]
    cost = bench.compare(
        {
            FLOOR: on_floor,
            "weir trace": per_call([*TRACE, "--backend=bpf"]),
            "strace, pinned": per_call([*PINNED, *STRACE], SLOW_BYTES),
            "weir --backend=ptrace, pinned": per_call(
                [*PINNED, *TRACE, "--backend=ptrace"], SLOW_BYTES
            ),
            "weir --backend=ptrace": per_call([*TRACE, "--backend=ptrace"], SLOW_BYTES),
            "strace": per_call(STRACE, SLOW_BYTES),
            "weir trace --json": per_call([*TRACE, "--json"], FAST_BYTES // 4),
            "weir trace, as where probes are preempted": per_call([*TRACE, "--debug=preemptible"]),
            "untraced": per_call([]),
            "strace --seccomp-bpf -e trace=openat": per_call(
                [*STRACE, "-f", "--seccomp-bpf", *rare]
            ),
            "weir --backend=ptrace --seccomp-bpf -e trace=openat": per_call(
                [*TRACE, "--backend=ptrace", "-f", "--seccomp-bpf", *rare]
            ),
            "untraced, while weir traces another": beside_weir,
            "weir trace -e trace=openat": per_call([*TRACE, *rare]),
        },
        3 * bench.rounds,
    )
    bench.table("dd bs=1, full text to a file", cost, "us/call")
    strace = min("strace", "strace, pinned", key=cost.__getitem__)
    ptrace = min("weir --backend=ptrace", "weir --backend=ptrace, pinned", key=cost.__getitem__)
    bench.at_most("weir against the floor", cost.ratio("weir trace", FLOOR), 1.45)
    bench.at_least("strace at its best against weir", cost.ratio(strace, "weir trace"), 25)
    bench.at_most(
        "one rare call against the floor", cost.ratio("weir trace -e trace=openat", FLOOR), 1.15
    )
    bench.at_most(
        "one rare call without BPF against strace",
        cost.ratio(
            "weir --backend=ptrace --seccomp-bpf -e trace=openat",
            "strace --seccomp-bpf -e trace=openat",
        ),
        1.2,
    )
    bench.at_most(
        "another process against the floor",
        cost.ratio("untraced, while weir traces another", FLOOR),
        1.1,
    )
    bench.at_most(
        "the ptrace back end against strace, each at its best", cost.ratio(ptrace, strace), 1
    )
