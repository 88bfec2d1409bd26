"""weir stat against perf stat, and what a probed call costs."""

import json
from collections.abc import Callable
from pathlib import Path

from frame import WEIR, Bench, Command, program, run

EVENTS = "task-clock,page-faults,context-switches"
WORKLOAD: Command = ["sh", "-c", "for i in $(seq 200); do seq 20000 | sort -R >/dev/null; done"]
CALLS = 100_000


def count_with_both() -> tuple[dict[str, float], dict[str, float]]:
    """One run, counted by perf, which is itself counted by weir."""
    ours, theirs = Path("weir.json"), Path("perf.csv")
    perf: Command = ["perf", "stat", "-x,", "-o", theirs, "-e", EVENTS]
    run([WEIR, "stat", "--json", "-o", ours, "-e", EVENTS, *perf, *WORKLOAD])
    lines = [json.loads(line) for line in ours.read_text().splitlines()]
    rows = [line.split(",") for line in theirs.read_text().splitlines() if line[:1].isdigit()]
    return (
        {line["event"]: line["count"] for line in lines if line["type"] == "counter"},
        {row[2]: float(row[0]) * (1e6 if row[1] == "msec" else 1) for row in rows},
    )


def per_call(*options: str) -> Callable[[], float]:
    """Microseconds a call, as the program itself measures."""
    calls = program("calls")
    tracer: Command = [WEIR, "trace", "-e", "none", "-o", "/dev/null", *options]

    def once() -> float:
        return float(run([*tracer, calls, CALLS]).output) / CALLS / 1e3

    return once


def measure(bench: Bench) -> None:
    ours, theirs = count_with_both()
    for event, count in theirs.items():
        bench.table(f"{event}, in one run", {"perf stat": count, "weir stat": ours[event]}, "")
        # weir's count includes perf's own start.
        bench.at_most(f"{event}, difference in percent", abs(ours[event] / count - 1) * 100, 5)

    start = bench.compare(
        {
            "perf stat": ["perf", "stat", "true"],
            "weir stat": [WEIR, "stat", "true"],
            "weir stat --inside": [WEIR, "stat", "--inside=libc:exit", "true"],
        }
    )
    bench.table(
        "Start and end: counting `true`", {name: s * 1e3 for name, s in start.items()}, "ms"
    )
    cost = bench.compare(
        {
            "--event=call:f, condition false": per_call("--event=call:called if arg0 < 0"),
            "--event=call:f": per_call("--event=call:called"),
            "--inside=f": per_call("--inside=called"),
            "--event=break:f": per_call("--event=break:called"),
        }
    )
    bench.table("A probed function", cost, "us/call")
