"""Everyday programs for the benchmarks to trace, and the tracers that compete on them."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from frame import PERF, ROOT, WEIR, Command

OUTPUT = Path("trace.txt")
UNTRACED = "untraced"
OURS = "weir trace -f"
STRACE = "strace -f"
RARE = ["-e", "trace=connect"]
STRACE_TO_FILE: Command = ["strace", "-f", "-o", OUTPUT]
TRACERS: dict[str, Command] = {
    UNTRACED: [],
    OURS: [WEIR, "trace", "-f", "--backend=bpf", "-o", OUTPUT],
    STRACE: STRACE_TO_FILE,
    "perf trace (may drop calls)": [*PERF, "trace", "-o", OUTPUT, "--"],
    "weir trace -f -e trace=connect": [WEIR, "trace", "-f", "--backend=bpf", "-o", OUTPUT, *RARE],
    "strace -f --seccomp-bpf -e trace=connect": [*STRACE_TO_FILE, "--seccomp-bpf", *RARE],
}

FOLDERS, FILES_IN_FOLDER = 500, 20
INSERTS = 500
COMPILED = ["base", "record", "store"]
MAKEFILE = """\
all: {objects}
{objects}: %.o: {root}/src/%.c
\t@mkdir -p $(@D)
\tgcc -std=gnu17 -O2 -D_GNU_SOURCE -I{root}/src -c $< -o $@
"""


@dataclass
class Workload:
    title: str
    # The command that does so many units of work.
    command: Callable[[int], Command]
    units: int


def find() -> Workload:
    for folder in range(FOLDERS):
        Path(f"tree/{folder}").mkdir(parents=True)
        for file in range(FILES_IN_FOLDER):
            Path(f"tree/{folder}/{file}").touch()
    return Workload("find", lambda units: ["find", *["tree"] * units, "-size", "+1"], 20)


def inserts() -> Workload:
    """Each insert is a transaction. None waits for the disk, which would hide every tracer."""
    Path("inserts.sql").write_text("INSERT INTO t VALUES (hex(randomblob(20)));\n" * INSERTS)
    start = "PRAGMA synchronous=OFF; DROP TABLE IF EXISTS t; CREATE TABLE t (value TEXT);"
    return Workload(
        "sqlite3 inserts",
        lambda units: ["sqlite3", "test.db", start, *[".read inserts.sql"] * units],
        20,
    )


def build() -> Workload:
    """Compiles a part of weir on all CPUs."""
    sources = [path for name in COMPILED for path in sorted((ROOT / "src" / name).glob("*.c"))]
    objects = " ".join(f"{path.parent.name}/{path.stem}.o" for path in sources)
    Path("Makefile").write_text(MAKEFILE.format(objects=objects, root=ROOT))
    jobs = f"-j{len(os.sched_getaffinity(0))}"
    return Workload(f"make {jobs}", lambda _: ["make", "-s", "--always-make", jobs], 1)
