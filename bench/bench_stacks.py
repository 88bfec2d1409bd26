"""What stacks add to the start of a run, and the memory that they take for each exec."""

import functools
import time

from frame import WEIR, Bench, Command, run

PAUSE = 0.2
ROUNDS_OF_STARTS = 21
EXECS = 2000
GROWTH = 10
STARTS: dict[str, Command] = {
    "trace": ["trace", "-o", "/dev/null"],
    "trace -k": ["trace", "-k", "-o", "/dev/null"],
    "record -g -e cpu-clock": ["record", "-g", "-e", "cpu-clock"],
}


def start_seconds(options: Command) -> float:
    """The kernel goes on removing the probes of a run after it has ended."""
    time.sleep(PAUSE)
    return run([WEIR, *options, "true"]).seconds


def peaks(execs: int) -> dict[str, float]:
    loop = ["sh", "-c", f"i=0; while [ $((i += 1)) -le {execs} ]; do /bin/true; done"]
    commands: dict[str, Command] = {
        "trace -f -k": ["trace", "-fk", "-o", "/dev/null", *loop],
        "record -g --keep-size=1M": ["record", "-g", "--keep-size=1M", *loop],
        "record -g": ["record", "-g", *loop],
        "report": ["report", "-o", "/dev/null"],
        "report --format=html": ["report", "--format=html", "-o", "page.html"],
    }
    return {name: run([WEIR, *words]).peak_megabytes for name, words in commands.items()}


def measure(bench: Bench) -> None:
    rivals = {name: functools.partial(start_seconds, words) for name, words in STARTS.items()}
    seconds = bench.compare(rivals, ROUNDS_OF_STARTS)
    bench.table("Tracing true, from prompt to prompt", seconds.scaled(1000), "ms")
    for name in list(STARTS)[1:]:
        bench.at_most(f"{name} against a plain run", seconds.ratio(name, "trace"), 2)
    few, many = peaks(EXECS), peaks(EXECS * GROWTH)
    bench.table(f"The peak of memory for {EXECS * GROWTH:,} execs with stacks", many, "MB")
    for name in few:
        bench.at_most(f"{name}: memory at {GROWTH} times the execs", many[name] / few[name], 1.5)
