"""Cgroups of a test's own, and a weir that traces one in the background."""

import contextlib
import os
import signal
import subprocess
import uuid
from pathlib import Path

import pytest
from harness import SLOWNESS, WEIR, started, wait_until
from restless import read_line


def unified_root():
    mounts = [line.split() for line in Path("/proc/self/mounts").read_text().splitlines()]
    return next((Path(mount[1]) for mount in mounts if mount[2] == "cgroup2"), None)


class Cgroup:
    def __init__(self, folder):
        self.folder = folder
        self.path = "/" + str(folder.relative_to(unified_root()))
        self.option = f"--cgroup={self.folder}"

    def child(self, name):
        (self.folder / name).mkdir()
        return Cgroup(self.folder / name)

    def add(self, pid):
        (self.folder / "cgroup.procs").write_text(str(pid))

    def entering(self, *command):
        """The command, which first moves itself here."""
        return ["sh", "-c", 'echo $$ >"$0"/cgroup.procs && exec "$@"', self.folder, *command]

    def remove(self):
        (self.folder / "cgroup.kill").write_text("1")
        events = self.folder / "cgroup.events"
        wait_until(lambda: "populated 0" in events.read_text(), "the cgroup to be empty")
        for folder, _, _ in os.walk(self.folder, topdown=False):
            os.rmdir(folder)


@contextlib.contextmanager
def new_cgroup():
    root = unified_root()
    if not root or not os.access(root, os.W_OK):
        pytest.skip("needs a cgroup v2 hierarchy that it may write to")
    own = Cgroup(root).child(f"weir-test-{uuid.uuid4().hex[:8]}")
    try:
        yield own
    finally:
        own.remove()


class Background:
    def __init__(self, process, said):
        self.process, self.said = process, said

    def end(self):
        """Returns all that weir has said."""
        self.process.send_signal(signal.SIGINT)
        return self.wait(-signal.SIGINT)

    def wait(self, status=0):
        self.said += self.process.communicate(timeout=60 * SLOWNESS)[1].decode()
        assert self.process.returncode == status, self.said[-2000:]
        return self.said


@contextlib.contextmanager
def in_background(*arguments, **options):
    """A weir that has found its scope."""
    with started(WEIR, *arguments, stderr=subprocess.PIPE, bufsize=0, **options) as process:
        said = ""
        while "found " not in said:
            line = read_line(process.stderr)
            assert line, said
            said += line
        yield Background(process, said)
