"""What the Python frames add to sampling at 999 Hz, and py-spy beside that if it is installed."""

import functools
import re
import shutil

from frame import PROGRAMS, WEIR, Bench, Command, run

DEPTH = 40
OURS = "weir record -g"
NATIVE = "weir record -g, native frames only"


def own_seconds(command: Command) -> float:
    return float(re.findall(r"seconds ([\d.]+)", run(command).output)[0])


def measure(bench: Bench) -> None:
    work: Command = ["/usr/bin/python3", PROGRAMS / "recursion.py", DEPTH, "shown"]
    record: Command = [WEIR, "record", "-g", "-e", "cpu-clock", "-F", 999, "--", *work]
    commands: dict[str, Command] = {"untraced": work, NATIVE: [*record[:-1], "unset"], OURS: record}
    modes: list[list[str]] = [[], ["--native"]]
    for mode in modes if shutil.which("py-spy") else []:
        spy: Command = ["py-spy", "record", "-r", "999", "-f", "raw", "-o", "spy.txt", *mode]
        # It may fail to wait for a child that has ended.
        commands[" ".join(["py-spy", *mode])] = ["sh", "-c", '"$@"; :', "sh", *spy, "--", *work]
    seconds = bench.compare(
        {name: functools.partial(own_seconds, command) for name, command in commands.items()}
    )
    bench.table("Sampling Python at 999 Hz: the time of the program's work", seconds)
    bench.at_most("with Python frames against without", seconds.ratio(OURS, NATIVE), 1.1)
