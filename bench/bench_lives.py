"""What losslessness costs a program that takes signals, starts threads and runs programs."""

from collections.abc import Callable

from frame import WEIR, Bench, Command, program, run
from workloads import OURS, OUTPUT, STRACE, TRACERS, UNTRACED

DROPPING = "weir trace -f --overflow=drop"
RIVALS: dict[str, Command] = {
    UNTRACED: [],
    OURS: TRACERS[OURS],
    DROPPING: [WEIR, "trace", "-f", "--overflow=drop", "-o", OUTPUT],
    "weir trace -f, in a held tree": [*TRACERS[OURS], "--debug=held-tree"],
    STRACE: TRACERS[STRACE],
}
ROUNDS = {"signals": 100_000, "threads": 5000, "execs": 400}
# The rivals that stop at each round get this much less of the work.
DIVISOR = 10


def measure(bench: Bench) -> None:
    lives = program("lives")

    def per_round(rival: str, loop: str) -> Callable[[], float]:
        rounds = ROUNDS[loop] // (1 if rival in (UNTRACED, OURS, DROPPING) else DIVISOR)
        return lambda: float(run([*RIVALS[rival], lives, loop, str(rounds)]).output.split()[0])

    for loop in ROUNDS:
        times = bench.compare({rival: per_round(rival, loop) for rival in RIVALS})
        bench.table(f"A loop of {loop}, for each round", times, "µs")
        bench.at_most(f"lossless {loop} against dropping", times.ratio(OURS, DROPPING), 1.15)
