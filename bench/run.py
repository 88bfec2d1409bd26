"""Runs the benchmarks: each bench_NAME.py has a function `measure` that takes a frame.Bench."""

import argparse
import contextlib
import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path

import frame

NAMES = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"of {', '.join(NAMES)}; default: all")
    parser.add_argument("--rounds", type=int, default=5, help="runs behind each median")
    options = parser.parse_args()
    for name in set(options.names) - set(NAMES):
        parser.error(f"unknown benchmark '{name}'")
    if os.geteuid():
        parser.error("the benchmarks need root, for BPF and perf events")

    print(f"Linux {platform.release()}, {os.cpu_count()} CPUs, load {os.getloadavg()[0]:.1f}")
    bench = frame.Bench(options.rounds)
    for name in options.names or NAMES:
        module = importlib.import_module(f"bench_{name}")
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            module.measure(bench)
    print("\nMissed:" if bench.missed else "\nEvery target was met.", *bench.missed, sep="\n  ")
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
