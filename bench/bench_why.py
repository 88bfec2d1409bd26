"""The time of weir why for a deadlock of many threads, beside gdb's backtraces of them."""

import contextlib
import subprocess

from frame import WEIR, Bench, Command, program, started

FINDS_DEADLOCK: Command = ["sh", "-c", '"$@"; test $? = 3', "sh", WEIR, "why"]


def measure(bench: Bench) -> None:
    hang = program("hang")
    with contextlib.ExitStack() as stack:
        pids = {}
        for count in (2, 1000, 4000):
            process = stack.enter_context(started([hang, count], subprocess.PIPE))
            if not process.stdout or not process.stdout.readline():
                raise RuntimeError(f"cannot start {count} threads")
            pids[count] = process.pid
        seconds = bench.compare(
            {
                "weir why, 1,000 threads": [*FINDS_DEADLOCK, "-p", pids[1000]],
                "weir why, 2 threads": [*FINDS_DEADLOCK, "-p", pids[2]],
                "weir why, 4,000 threads": [*FINDS_DEADLOCK, "-p", pids[4000]],
                "gdb, 1,000 threads": [
                    "gdb",
                    "-batch",
                    "-p",
                    pids[1000],
                    "-ex",
                    "thread apply all bt",
                ],
            }
        )
    bench.table("Explaining a deadlock", seconds)
    bench.at_most("seconds for 1,000 threads", seconds["weir why, 1,000 threads"], 1)
    growth = seconds.ratio("weir why, 4,000 threads", "weir why, 1,000 threads")
    bench.at_most("four times the threads, against it", growth, 4.4)
