"""What a probe adds to each call of a small function, beside bpftrace."""

import re
from collections.abc import Callable

from frame import PERF, WEIR, Bench, Command, program, run

CALLS = 50_000
ENTRY = "bpftrace, a uprobe"
PAIR = "bpftrace, a uprobe and a uretprobe"


def per_call(command: Command) -> Callable[[], float]:
    return lambda: float(re.findall(r"each: (\S+)", run(command).output)[0]) / 1000


def measure(bench: Bench) -> None:
    target = program("functions", "-fcf-protection=none")
    for function in "pushes", "subtracts", "leaf":
        work: Command = [target, function, CALLS]
        bpftrace: Command = [*PERF[:-1], "bpftrace", "-c", " ".join(map(str, work)), "-e"]
        record: Command = [WEIR, "record", "-o", "calls.weir", "-e"]
        entry = f"uprobe:{target}:{function} {{ @entries = count(); }}"
        end = f"uretprobe:{target}:{function} {{ @ends = count(); }}"
        entries: dict[str, Command] = {
            ENTRY: [*bpftrace, entry],
            "weir stat -e call:": [WEIR, "stat", "-e", f"call:{function}", *work],
            "weir record -e entry:": [*record, f"entry:{function}", *work],
        }
        cost = bench.compare({name: per_call(command) for name, command in entries.items()})
        bench.table(f"The entry of a function: {function}", cost, "µs/call")
        for name in list(entries)[1:]:
            bench.at_most(f"{name} against bpftrace", cost.ratio(name, ENTRY), 1.5)

        fast = "the same with --fast-returns"
        calls: dict[str, Command] = {
            PAIR: [*bpftrace, entry + end],
            "weir record -e call:": [*record, f"call:{function}", *work],
            fast: [*record, f"call:{function}", "--fast-returns", *work],
        }
        cost = bench.compare({name: per_call(command) for name, command in calls.items()})
        bench.table("Its entry and its end", cost, "µs/call")
        bench.at_most("--fast-returns against bpftrace", cost.ratio(fast, PAIR), 2)

    many = ["-e", "call:libsqlite3.so.0:*", "sqlite3", ":memory:", "select 1"]
    seconds = bench.compare(
        {"every function of SQLite": [WEIR, "record", "-o", "many.weir", *many]}
    )
    bench.table("The start and end of a run with a pattern", seconds)
    bench.at_most("seconds", seconds["every function of SQLite"], 3)
