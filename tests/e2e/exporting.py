"""Real recordings for the tests of exports, with the JSON lines that say what is in them."""

import collections
import functools

from harness import json_lines, program, weir

# It must fit a thread's name, which has 15 bytes.
HOSTILE_NAME = b"</script><b>;\n\xff"


class Recording:
    def __init__(self, folder, *arguments):
        self.path = folder / "trace.weir"
        weir("record", "-o", self.path, *arguments, check=True)

    def export(self, format, *options):
        target = self.path.with_suffix(f".{format}")
        weir("report", self.path, "--format", format, "-o", target, *options, check=True)
        return target

    @functools.cached_property
    def all_lines(self):
        return json_lines(self.export("json"))

    def lines(self, type):
        return [line for line in self.all_lines if line["type"] == type]

    def stacks(self, key="comm"):
        """How many samples each thread has with each stack of names, outermost first."""
        return collections.Counter(
            (sample[key], tuple(frame.get("function") for frame in reversed(sample["stack"])))
            for sample in self.lines("sample")
        )

    def samples_in(self, function):
        return sum(count for (_, names), count in self.stacks().items() if function in names)

    def syscalls(self):
        """The names of the calls, with those that never returned."""
        started = {
            (line["tid"], line["time"]): line["name"]
            for line in self.lines("syscall_enter") + self.lines("syscall")
        }
        return collections.Counter(started.values())


def record_samples(folder, executable=None):
    return Recording(folder, "-e", "cpu-clock", "-F", "2000", "-g", executable or program("relay"))


def record_hostile_calls(folder):
    return Recording(folder, "-s", "100", program("relay"), HOSTILE_NAME)


def record_everything(folder):
    events = ["syscall", "cpu-clock", "call:ask", "call:burn", "sched:sched_waking", "watch:served"]
    options = [word for event in events for word in ("-e", event)]
    return Recording(folder, *options, "-g", "--debug=park-always", program("relay"))


def record_gates(folder):
    return Recording(folder, "--inside=ask", program("relay"))
