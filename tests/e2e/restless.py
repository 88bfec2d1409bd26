"""Driving capture/restless.c, and checking a trace against what it did."""

import contextlib
import os
import select
import subprocess

from harness import SLOWNESS, started
from tracing import by_thread, ledger_of, marks, scene

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
EVENTS = ["--event=call:take", "--event=watch:watched", "--event=cpu-clock/freq=199/"]
# `make soak` sets this.
SOAKING = bool(os.environ.get("WEIR_TEST_SOAK"))


def command(pause=100):
    return scene("restless", "until-input-ends", pause)


def read_line(pipe):
    assert select.select([pipe], [], [], 30 * SLOWNESS)[0], "the program hangs"
    return pipe.readline().decode()


def await_ready(process):
    """Returns the program's pid. `process` is the program, or the weir that has started it."""
    word, pid = read_line(process.stdout).split()
    assert word == "ready"
    return int(pid)


def finish(process):
    """Lets the program end, and returns how many rounds each of its workers has made."""
    process.stdin.close()
    words = read_line(process.stdout).split()
    assert words[-1:] == ["unharmed"]
    return [int(word) for word in words[:-1]]


@contextlib.contextmanager
def running(pause=100):
    """The program by itself, which must come to a good end afterwards."""
    with started(*command(pause), **PIPES) as target:
        await_ready(target)
        yield target
        finish(target)
        assert target.wait(30 * SLOWNESS) == 0


def assert_truthful(text, messages, rounds=None):
    """For a trace of lseek with --ledger. With `rounds`, it must be of the program's whole life."""
    ledger, numbers = ledger_of(messages), marks(text)
    workers = by_thread(numbers)
    assert all(seen == sorted(set(seen)) for seen in workers.values())
    assert len(numbers) >= ledger["delivered"] >= len(numbers) - ledger["lost"]
    assert sum(seen[-1] - seen[0] + 1 - len(seen) for seen in workers.values()) <= ledger["lost"]
    assert ledger["guarantee"] == "counted" or not ledger["lost"]
    if rounds:
        assert ledger["delivered"] + ledger["lost"] == sum(rounds)
    return ledger
