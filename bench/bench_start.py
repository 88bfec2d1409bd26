"""The start and the end of a run: tracing a program that does nothing, from prompt to prompt."""

import functools
import time

from frame import PERF, WEIR, Bench, Command, program, run

PAUSE = 0.2
PLAIN = "weir trace"
STRACE = "strace"
TRACE: Command = [WEIR, "trace", "-o", "/dev/null"]


def after_a_pause(command: Command) -> float:
    """The kernel goes on removing the probes of a run after it has ended."""
    time.sleep(PAUSE)
    return run(command).seconds


def right_after_another(command: Command) -> float:
    after_a_pause(command)
    return run(command).seconds


def measure(bench: Bench) -> None:
    target = program("functions")
    once: Command = [target, "pushes", 1]
    with_events: dict[str, Command] = {
        "weir trace -k": [*TRACE, "-k", "true"],
        "weir trace --event=call:": [*TRACE, "--event=call:pushes", *once],
        "weir record -g -e cpu-clock": [WEIR, "record", "-g", "-e", "cpu-clock", "true"],
    }
    bpftrace: Command = [*PERF[:-1], "bpftrace", "-c", " ".join(map(str, once)), "-e"]
    commands: dict[str, Command] = {
        PLAIN: [*TRACE, "--backend=bpf", "true"],
        **with_events,
        "weir trace --backend=ptrace": [*TRACE, "--backend=ptrace", "true"],
        STRACE: ["strace", "-o", "/dev/null", "true"],
        "bpftrace, a uprobe": [*bpftrace, f"uprobe:{target}:pushes {{ @ = count(); }}"],
        "perf record -g -e cpu-clock": ["perf", "record", "-F999", "-ge", "cpu-clock", "true"],
    }
    rivals = {name: functools.partial(after_a_pause, words) for name, words in commands.items()}
    rivals["weir trace, right after another"] = functools.partial(
        right_after_another, commands[PLAIN]
    )
    seconds = bench.compare(rivals, 4 * bench.rounds)
    bench.table("Start and end", seconds.scaled(1000), "ms")
    bench.at_most("weir's start against strace's", seconds.ratio(PLAIN, STRACE), 5)
    for name in with_events:
        bench.at_most(f"{name} against a plain run", seconds.ratio(name, PLAIN), 2)
