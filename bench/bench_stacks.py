"""The memory that stacks take for each exec."""

from frame import WEIR, Bench, Command, run

EXECS = 2000
GROWTH = 10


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
    few, many = peaks(EXECS), peaks(EXECS * GROWTH)
    bench.table(f"The peak of memory for {EXECS * GROWTH:,} execs with stacks", many, "MB")
    for name in few:
        bench.at_most(f"{name}: memory at {GROWTH} times the execs", many[name] / few[name], 1.5)
