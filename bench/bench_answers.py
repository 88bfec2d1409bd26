"""Time and memory of the answers that follow descriptors: the I/O table, diff and SQL."""

from frame import WEIR, Bench, Command, run

CALLS = 1_000_000
GROUPING = "SELECT name, count(*), sum(duration) FROM syscalls GROUP BY name"


def record(name: str, calls: int) -> str:
    run(
        [
            WEIR,
            "record",
            "-o",
            name,
            "dd",
            "if=/dev/zero",
            "of=/dev/null",
            "bs=1",
            f"count={calls // 2}",
        ]
    )
    return name


def measure(bench: Bench) -> None:
    first, second = record("a.weir", CALLS), record("b.weir", CALLS)
    commands: dict[str, Command] = {
        "summary": [WEIR, "report", "--format=summary", first],
        "io": [WEIR, "report", "--format=io", first],
        "diff of two": ["sh", "-c", '"$@"; test $? != 2', "sh", WEIR, "diff", first, second],
        "query: a grouping": [WEIR, "query", GROUPING, first],
        "query: by object": [WEIR, "query", GROUPING.replace("name", "object"), first],
        "query --save": [WEIR, "query", "--save=a.db", first],
    }
    seconds = bench.compare(commands)
    bench.table("Asking about a million calls", seconds)
    bench.at_most("seconds for a diff", seconds["diff of two"], 5)
    bench.at_most("seconds for a grouping", seconds["query: a grouping"], 2)
    few = run(commands["query: a grouping"]).peak_megabytes
    many = run([WEIR, "query", GROUPING, record("c.weir", 10 * CALLS)]).peak_megabytes
    bench.at_most("memory of a grouping, in MB", few, 100)
    bench.at_most("that for ten times the calls, against it", many / few, 1.1)
