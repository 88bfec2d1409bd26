"""Reading what weir printed, and looking at the processes that a test has started."""

import collections
import contextlib
import os
import re
import signal
import time
from pathlib import Path

from harness import SLOWNESS, program, wait_until, weir

CALLS_PER_THREAD = 10_000_000
MARK = re.compile(r"lseek\(-1, (\d+), SEEK_SET")
LEDGER = re.compile(
    r"weir: (?P<event>\S+) \((?P<guarantee>\w+)\): produced (?P<produced>\d+)"
    r" = delivered (?P<delivered>\d+) \+ filtered (?P<filtered>\d+)"
    r" \+ gated (?P<gated>\d+) \+ lost (?P<lost>\d+)$",
    re.M,
)


def scene(source, *arguments):
    return [program(f"capture/{source}"), *arguments]


def scaled(count):
    """Fewer rounds on an emulated machine."""
    return max(int(count / SLOWNESS), 4)


def traced(folder, *arguments, status=0, **options):
    """Runs weir trace with -o, and returns the trace and the finished process."""
    output = Path(folder) / "trace"
    result = weir("trace", "-o", output, *arguments, **options)
    assert result.returncode == status, result.stderr[-2000:]
    return output.read_text(errors="surrogateescape"), result


def marks(text):
    return [int(number) for number in MARK.findall(text)]


def by_thread(numbers):
    threads = collections.defaultdict(list)
    for number in numbers:
        threads[number // CALLS_PER_THREAD].append(number % CALLS_PER_THREAD)
    return threads


def assert_all_in_order(numbers, thread_count, calls):
    threads = by_thread(numbers)
    assert sorted(threads) == list(range(thread_count))
    wrong = [index for index, seen in threads.items() if seen != list(range(calls))]
    assert not wrong, f"thread {wrong[0]} has {len(threads[wrong[0]])} calls, not {calls} in order"


def ledger_of(messages, event="syscall"):
    """A row of the ledger, which has to balance."""
    match = next((each for each in LEDGER.finditer(messages) if each["event"] == event), None)
    assert match, messages[-2000:]
    row = {
        key: int(value) if value.isdigit() else value
        for key, value in match.groupdict().items()
        if key != "event"
    }
    assert row["produced"] == row["delivered"] + row["filtered"] + row["gated"] + row["lost"]
    row["parks"] = int(parks[1]) if (parks := re.search(r"(\d+) parks", messages)) else None
    return row


def status_field(pid, name):
    """None once the process has gone."""
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        text = Path(f"/proc/{pid}/status").read_text(errors="replace")
        return re.search(rf"^{name}:\s*(\S+)", text, re.M)[1]
    return None


def threads_of(pid):
    return sorted(int(name) for name in os.listdir(f"/proc/{pid}/task"))


def children_of(pid):
    """By name."""
    found = {}
    for tid in threads_of(pid):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            for child in Path(f"/proc/{pid}/task/{tid}/children").read_text().split():
                found[status_field(child, "Name")] = int(child)
    return found


def helper_of(pid):
    """The process of the catchers, or the doorbell of a held tree; or None."""
    children = children_of(pid)
    return children.get("weir-catchers") or children.get("weir-doorbell")


def await_helper(pid):
    """It takes its name when it first runs, which can be after the command has started."""
    return wait_until(lambda: helper_of(pid), "weir's helper")


def has_ended(pid):
    return status_field(pid, "State") in (None, "Z", "X")


def await_state(pid, states):
    wait_until(lambda: status_field(pid, "State") in states, f"{pid} to be in state {states}")


def await_long_stop(pid):
    """Until the thread is held for want of a reader, and not at one of many short stops."""

    def stands_still():
        before = status_field(pid, "voluntary_ctxt_switches")
        time.sleep(0.2 * SLOWNESS)
        after = status_field(pid, "voluntary_ctxt_switches")
        return before == after and status_field(pid, "State") == "t"

    wait_until(stands_still, f"{pid} to be parked")


def await_text(path, text):
    def arrived():
        return Path(path).exists() and text in Path(path).read_text(errors="replace")

    wait_until(arrived, f"'{text}' in the trace")


def assert_left_alone(pid):
    for tid in threads_of(pid):
        assert status_field(tid, "TracerPid") in ("0", None)
        wait_until(lambda: status_field(tid, "State") not in ("t", "T"), f"{tid} to run")


def interrupt(process):
    process.send_signal(signal.SIGINT)
    assert process.wait(30 * SLOWNESS) == -signal.SIGINT
