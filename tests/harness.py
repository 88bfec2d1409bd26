"""Running weir and other programs from tests: bounded in time and output, and always cleaned up."""

import contextlib
import functools
import hashlib
import json
import os
import re
import resource
import select
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("WEIR_BUILD", ROOT / "build")).resolve()
WEIR = BUILD / "weir"
PROGRAMS = ROOT / "tests" / "programs"
# Emulated machines set this, to stretch every deadline.
SLOWNESS = float(os.environ.get("WEIR_TEST_SLOWNESS", 1))
KERNEL = tuple(int(number) for number in re.findall(r"\d+", os.uname().release)[:2])
# There a park can come late, and its thread runs on.
REAL_TIME = "PREEMPT_RT" in os.uname().version
LARGEST_FILE = 1 << 30

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="needs root, for BPF and perf events")
BACKENDS = [pytest.param("bpf", marks=needs_root), "ptrace"]
WAYS = {"catchers": ["--backend=bpf"], "held": ["--backend=bpf", "--debug=held-tree"]}

# Every command inherits these.
os.environ.pop("DEBUGINFOD_URLS", None)
resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


@contextlib.contextmanager
def started(*command, **options):
    """A process in a session of its own, whose whole process group is killed on the way out."""
    options.setdefault("stdin", subprocess.DEVNULL)
    words = [word if isinstance(word, bytes) else str(word) for word in command]
    with subprocess.Popen(words, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_for(process, seconds):
    """As process.wait(), which polls, and so would add up to 50 ms to each of many commands."""
    with open(os.pidfd_open(process.pid), "rb", buffering=0) as end:
        if not select.select([end], [], [], seconds)[0]:
            raise subprocess.TimeoutExpired(process.args, seconds)
    # A tracer may have yet to let go of it.
    return process.wait(seconds)


def run(*command, timeout=60, check=False, **options):
    """Runs a command to its end. Its output goes through files, whose size is bounded."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        options.setdefault("stdout", out)
        options.setdefault("stderr", err)
        with started(*command, **options) as process:
            status = wait_for(process, timeout * SLOWNESS)
        out.seek(0)
        err.seek(0)
        texts = [file.read().decode(errors="surrogateescape") for file in (out, err)]
    if check:
        assert status == 0, f"{command} ended with {status}: {texts[0][-2000:]}{texts[1][-2000:]}"
    return subprocess.CompletedProcess(command, status, *texts)


def weir(*arguments, **options):
    return run(WEIR, *arguments, **options)


@functools.lru_cache(maxsize=None)
def program(source, *flags):
    """Compiles a C or C++ file, named relative to tests/programs, and returns the executable."""
    path = PROGRAMS / source
    path = path if path.suffix else path.with_suffix(".c")
    folders = [PROGRAMS, path.parent, path.parent.parent]
    inputs = [path, *sorted({file for folder in folders for file in folder.glob("*.h")})]
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in inputs) + repr(flags).encode())
    target = BUILD / "test-programs" / digest.hexdigest()[:16] / path.stem
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(f"{target.name}.{os.getpid()}")
        compiler = "gcc" if path.suffix == ".c" else "g++"
        common = ["-O1", "-g", "-Wall", "-D_GNU_SOURCE", "-pthread", f"-I{PROGRAMS}"]
        run(compiler, *common, path, *flags, "-o", partial, check=True)
        partial.rename(target)
    return target


def json_lines(path):
    with open(path, encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def wait_until(condition, what, timeout=20):
    """Polls until the condition gives a true value, and returns it."""
    deadline = time.monotonic() + timeout * SLOWNESS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.005)
    return value
