"""What a cgroup as the target costs the processes in it and outside it, and how fast it starts."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from frame import WEIR, Bench, Command, floor, program, run, started

CALLS = 2_000_000
THREADS = 10_000
DD: Command = ["dd", "if=/dev/zero", "of=/dev/null", "bs=1", f"count={CALLS // 2}"]


@contextlib.contextmanager
def new_cgroup() -> Iterator[Path]:
    mounts = [line.split() for line in Path("/proc/self/mounts").read_text().splitlines()]
    root = next(mount[1] for mount in mounts if mount[2] == "cgroup2")
    folder = Path(root, f"weir-bench-{os.getpid()}")
    folder.mkdir()
    try:
        yield folder
    finally:
        folder.rmdir()


def entering(cgroup: Path, command: Command) -> Command:
    return ["sh", "-c", 'echo $$ >"$0"/cgroup.procs && exec "$@"', cgroup, *command]


@contextlib.contextmanager
def tracing(target: str) -> Iterator[None]:
    """From when weir has said what it found."""
    with started([WEIR, "trace", *target.split(), "-o", "/dev/null"], subprocess.PIPE) as tracer:
        assert tracer.stderr
        if b"found" not in (said := tracer.stderr.readline()):
            raise RuntimeError(f"weir has said {said!r}")
        yield
        tracer.send_signal(signal.SIGINT)
        tracer.communicate()


def time_of_call(command: Command) -> float:
    """By dd's own clock."""
    return float(run(command).output.split("copied, ")[1].split()[0]) / CALLS * 1e6


def measure_calls(bench: Bench, cgroup: Path) -> None:
    def at_floor() -> float:
        with floor():
            return time_of_call(DD)

    def in_scope(command: Command) -> Callable[[], float]:
        def rival() -> float:
            with tracing(f"--cgroup={cgroup}"):
                return time_of_call(command)

        return rival

    times = bench.compare(
        {
            "the floor": at_floor,
            "outside": in_scope(DD),
            "as the target": lambda: time_of_call([WEIR, "trace", "-f", "-o", "/dev/null", *DD]),
            "inside": in_scope(entering(cgroup, DD)),
        }
    )
    bench.table("A call of dd bs=1, while a cgroup is traced", times, "µs")
    bench.at_most("outside, against the floor", times.ratio("outside", "the floor"), 1.1)
    bench.at_most("inside, against a plain target", times.ratio("inside", "as the target"), 1.1)


def measure_start(bench: Bench, cgroup: Path) -> None:
    def start() -> float:
        begun = time.perf_counter()
        with tracing(f"--cgroup={cgroup}"):
            return time.perf_counter() - begun

    with started(entering(cgroup, [program("sleepers"), THREADS]), subprocess.PIPE) as sleepers:
        assert sleepers.stdout
        sleepers.stdout.readline()
        times = bench.compare({"weir trace --cgroup": start})
    bench.table(f"Starting on {THREADS} threads", times)
    bench.at_most("seconds", times["weir trace --cgroup"], 1)


def measure(bench: Bench) -> None:
    with new_cgroup() as cgroup:
        measure_calls(bench, cgroup)
        measure_start(bench, cgroup)
