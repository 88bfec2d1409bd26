"""What tracing costs everyday programs: find, sqlite3 and a parallel build."""

from collections.abc import Callable

import workloads
from frame import Bench, Comparison, run
from workloads import OURS, OUTPUT, STRACE, TRACERS, UNTRACED, Workload

# strace gets this much less of the work, where that can be divided.
STRACE_DIVISOR = 20


def after_start_up(tracer: str, workload: Workload) -> Callable[[], float]:
    """Seconds for all of the work and its output, less those that tracing `true` takes."""
    units = max(workload.units // STRACE_DIVISOR, 1) if tracer == STRACE else workload.units

    def once() -> float:
        OUTPUT.unlink(missing_ok=True)
        idle = run([*TRACERS[tracer], "true"]).seconds
        busy = run([*TRACERS[tracer], *workload.command(units)]).seconds
        return (busy - idle) * workload.units / units

    return once


def compare(bench: Bench, workload: Workload) -> Comparison:
    run(workload.command(1))
    seconds = bench.compare({tracer: after_start_up(tracer, workload) for tracer in TRACERS})
    bench.table(f"{workload.title}, after start-up, with the text in a file", seconds)
    return seconds


def measure(bench: Bench) -> None:
    compare(bench, workloads.find())
    compare(bench, workloads.inserts())
    build = compare(bench, workloads.build())
    bench.at_most("a traced build against an untraced one", build.ratio(OURS, UNTRACED), 1.08)
