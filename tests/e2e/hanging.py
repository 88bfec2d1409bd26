"""Programs that hang in namespaces of their own, where weir why can see nothing else."""

import contextlib
import json
import os
import subprocess
from pathlib import Path

import pytest
import schema
from harness import PROGRAMS, WEIR, run, started, wait_until

SCENES = ["/usr/bin/python3", PROGRAMS / "why" / "scenes.py"]
# Without root, a user namespace gives the right to make the others.
AS_ROOT = os.geteuid() == 0
UNSHARE = ["unshare", "-pfn", "--mount-proc", "--kill-child", *([] if AS_ROOT else ["-r"])]
NSENTER = ["nsenter", "-p", "-n", "-m", *([] if AS_ROOT else ["-U", "--preserve-credentials"])]


class Answer:
    def __init__(self, result):
        assert result.returncode in (0, 3), result.stderr
        self.lines = [json.loads(line) for line in result.stdout.splitlines()]
        schema.validate(self.lines)
        self.waits = [line for line in self.lines if line["type"] == "wait"]
        self.names = {line["tid"]: line["comm"] for line in self.waits}
        self.deadlocks = [
            sorted(self.names[tid] for tid in line["tids"])
            for line in self.lines
            if line["type"] == "deadlock"
        ]
        self.causes = sorted(line["comm"] for line in self.waits if line.get("root_cause"))
        self.said = result.stderr
        assert result.returncode == (3 if self.deadlocks else 0)

    def __getitem__(self, comm):
        return next(line for line in self.waits if line["comm"] == comm)

    def holders(self, wait):
        return sorted(self.names[holder["tid"]] for holder in wait["holders"])

    def wait_of(self, comm):
        """The kind, and the names of the holders."""
        return self[comm]["kind"], *self.holders(self[comm])

    def functions(self, comm):
        return [frame.get("function") for frame in self[comm]["stack"]]


class Stage:
    def __init__(self, init, folder, stack):
        self.enter = [*NSENTER, f"--target={init}", f"--wdns={folder}"]
        self.proc = Path(f"/proc/{init}/root/proc")
        self.stack = stack
        self.pid = None

    def start(self, *command, **options):
        """Returns its pid in the namespace. The first is the one that weir is asked about."""
        shell = ["sh", "-c", 'echo $$; exec "$@"', "sh"]
        process = self.stack.enter_context(
            started(*self.enter, *shell, *command, stdout=subprocess.PIPE, **options)
        )
        self.output = process.stdout
        pid = int(process.stdout.readline())
        self.pid = self.pid or pid
        return pid

    def threads(self):
        found = {}
        for status in self.proc.glob("[0-9]*/task/*/status"):
            lines = status.read_text().splitlines()
            found[status] = [line for line in lines if line.startswith("State") or "ctxt" in line]
        return found

    def is_still(self):
        """No thread has run between two looks."""
        with contextlib.suppress(OSError):
            threads = self.threads()
            return "(running)" not in str(threads) and threads == self.threads()

    def has_thread(self, comm):
        with contextlib.suppress(OSError):
            return any(f.read_text() == comm + "\n" for f in self.proc.glob("[0-9]*/task/*/comm"))

    def hang(self, *command, until="main"):
        self.start(*command)
        wait_until(lambda: self.has_thread(until) and self.is_still(), "the program to hang")
        return self

    def run(self, *arguments, prefix=()):
        return run(*self.enter, *prefix, WEIR, "why", *(arguments or ["-p", self.pid]))

    def why(self, *arguments, **options):
        return Answer(self.run("--json", *(arguments or ["-p", self.pid]), **options))


@contextlib.contextmanager
def new_stage(folder):
    init = ["sh", "-c", "ip link set lo up && echo && exec sleep 600"]
    with contextlib.ExitStack() as stack:
        outer = stack.enter_context(started(*UNSHARE, *init, stdout=subprocess.PIPE))
        if not outer.stdout.readline():
            pytest.skip("needs pid and network namespaces of its own")
        children = Path(f"/proc/{outer.pid}/task/{outer.pid}/children")
        yield Stage(int(children.read_text()), folder, stack)
