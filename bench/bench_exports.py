"""Time, memory and size of each export of a recording with a million syscalls."""

from pathlib import Path

from frame import WEIR, Bench, run

CALLS = 1_000_000
FORMATS = ["folded", "pprof", "perf", "perfetto", "html"]
MEMORY_LIMIT = 100


def measure(bench: Bench) -> None:
    copy = ["dd", "if=/dev/zero", "of=/dev/null", "bs=1", f"count={CALLS // 2}"]
    run([WEIR, "record", "-o", "exports.weir", *copy])
    runs, sizes = {}, {}
    for name in ["text", *FORMATS]:
        target = Path(f"exports.{name}")
        runs[name] = run([WEIR, "report", "exports.weir", "--format", name, "-o", target])
        sizes[name] = target.stat().st_size / 1e6
        target.unlink()
    bench.table("Exporting a million calls", {name: each.seconds for name, each in runs.items()})
    bench.table("Size of the export", sizes, "MB")
    peak = max(each.peak_megabytes for each in runs.values())
    bench.at_most("memory of any export, in MB", peak, MEMORY_LIMIT)
