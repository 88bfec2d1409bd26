"""Faults at random moments: the program is unharmed, nothing stays loaded, the ledger is true."""

import contextlib
import ctypes
import os
import random
import re
import resource
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest
import restless
from harness import SLOWNESS, WEIR, needs_root, run, started, wait_until
from restless import PIPES, assert_truthful, await_ready, finish
from tracing import (
    assert_left_alone,
    await_helper,
    await_text,
    has_ended,
    helper_of,
    marks,
    status_field,
)

OPTIONS = {
    "bpf": ["--backend=bpf", "--buffer=32K"],
    "parking": ["--backend=bpf", "--debug=park-always"],
    "held": ["--backend=bpf", "--debug=held-tree", "--debug=park-always"],
    "drop": ["--overflow=drop", "--buffer=32K"],
    "events": ["--buffer=256K", *restless.EVENTS],
    "ptrace": ["--backend=ptrace", "--buffer=16K"],
}
SYS_BPF = 321
NEXT_ID_COMMANDS = {"prog_id": 11, "map_id": 12, "link_id": 31}


def modes(*names):
    marked = [pytest.param(name, marks=[] if name == "ptrace" else needs_root) for name in names]
    return pytest.mark.parametrize("mode", marked)


every_mode = modes(*OPTIONS)


def attempts(mode):
    """Probes are slow to remove."""
    count = (40 if restless.SOAKING else 3) // (2 if mode == "events" else 1)
    return range(max(int(count / SLOWNESS), 1))


def random_pause(longest=0.05):
    time.sleep(random.uniform(0, longest) * SLOWNESS)


def bpf_objects_of(pid):
    found = set()
    for path in Path(f"/proc/{pid}/fdinfo").iterdir():
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            found.update(re.findall(r"^(prog_id|map_id|link_id):\s*(\d+)", path.read_text(), re.M))
    return found


def is_loaded(kind, number):
    attributes = ctypes.create_string_buffer(struct.pack("III", int(number) - 1, 0, 0), 12)
    failed = ctypes.CDLL(None).syscall(SYS_BPF, NEXT_ID_COMMANDS[kind], attributes, 12)
    return not failed and struct.unpack("III", attributes.raw)[1] == int(number)


class Tracer:
    """A weir that traces the program's numbered calls."""

    def __init__(self, process, folder):
        self.process, self.folder = process, folder
        self.objects, self.helper = set(), None

    def note_what_it_holds(self):
        self.objects = bpf_objects_of(self.process.pid)
        self.helper = helper_of(self.process.pid)

    def await_command(self):
        pid = await_ready(self.process)
        self.note_what_it_holds()
        return pid

    def await_first_call(self):
        await_text(self.folder / "trace", "lseek")
        self.note_what_it_holds()

    def wait(self):
        return self.process.wait(30 * SLOWNESS)

    def messages(self):
        return (self.folder / "messages").read_text()

    def text(self):
        return (self.folder / "trace").read_text()

    def assert_nothing_is_left(self):
        wait_until(lambda: not self.helper or has_ended(self.helper), "the helper to end")
        wait_until(lambda: not any(is_loaded(*each) for each in self.objects), "BPF to unload")


@contextlib.contextmanager
def tracing(folder, mode, *target, **options):
    folder.mkdir(exist_ok=True)
    (folder / "trace").unlink(missing_ok=True)
    usual = ["-f", "-q", "--ledger", "-e", "trace=lseek", "-o", folder / "trace", *OPTIONS[mode]]
    with open(folder / "messages", "w") as messages:
        with started(
            WEIR,
            "trace",
            *usual,
            *(target or restless.command()),
            stderr=messages,
            **PIPES,
            **options,
        ) as process:
            tracer = Tracer(process, folder)
            yield tracer
            tracer.wait()
            tracer.assert_nothing_is_left()


@pytest.mark.kernels
@every_mode
def test_weir_is_killed(tmp_path, mode):
    for _ in attempts(mode):
        with tracing(tmp_path, mode) as tracer:
            tracer.await_command()
            assert bool(tracer.objects) == (mode != "ptrace")
            random_pause()
            tracer.process.kill()
            random_pause()
            finish(tracer.process)


@every_mode
@pytest.mark.parametrize("name", ["SIGKILL", "SIGTERM"])
def test_weir_is_ended_while_it_attaches(tmp_path, mode, name):
    with restless.running() as target:
        begun = time.monotonic()
        with tracing(tmp_path, mode, "-p", target.pid) as tracer:
            tracer.await_first_call()
            start_up = (time.monotonic() - begun) / SLOWNESS
            tracer.process.terminate()
        for _ in attempts(mode):
            with tracing(tmp_path, mode, "-p", target.pid) as tracer:
                time.sleep(start_up * SLOWNESS / 2)
                random_pause(start_up / 2)
                tracer.process.send_signal(signal.Signals[name])
                assert tracer.wait() == -signal.Signals[name], tracer.messages()
            assert_left_alone(target.pid)


@pytest.mark.kernels
@modes("parking", "held", "events")
def test_all_processes_of_weir_are_killed_at_once(tmp_path, mode):
    """Half of the program's threads block every signal."""
    for _ in range(400) if restless.SOAKING else attempts(mode):
        with tracing(tmp_path, mode) as tracer:
            pid = tracer.await_command()
            both = [tracer.process.pid, await_helper(tracer.process.pid)]
            random_pause()
            random.shuffle(both)
            for each in both:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(each, signal.SIGKILL)
            wait_until(lambda: all(map(has_ended, both)), "weir to end")
            wait_until(lambda: status_field(pid, "TracerPid") == "0", "the kernel to detach")
            finish(tracer.process)


@modes("bpf", "parking", "held", "events", "ptrace")
def test_weir_is_stopped_and_then_killed(tmp_path, mode):
    for _ in attempts(mode):
        with tracing(tmp_path, mode) as tracer:
            tracer.await_command()
            random_pause()
            tracer.process.send_signal(signal.SIGSTOP)
            random_pause()
            tracer.process.kill()
            finish(tracer.process)


@pytest.mark.kernels
@every_mode
def test_weir_is_stopped_and_continued(tmp_path, mode):
    with tracing(tmp_path, mode) as tracer:
        tracer.await_command()
        for _ in range(4 * len(attempts(mode))):
            for each in signal.SIGSTOP, signal.SIGCONT:
                random_pause()
                tracer.process.send_signal(each)
        rounds = finish(tracer.process)
        assert tracer.wait() == 0
    ledger = assert_truthful(tracer.text(), tracer.messages(), rounds)
    assert mode == "drop" or ledger["guarantee"] == "lossless"
    if mode == "events":
        assert tracer.text().count("--- watch ") == rounds[0]


@pytest.mark.kernels
@every_mode
def test_weir_attaches_and_is_interrupted_over_and_over(tmp_path, mode):
    with restless.running(pause=10) as target:
        for _ in attempts(mode):
            ending = random.choice([signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
            with tracing(tmp_path, mode, "-p", target.pid) as tracer:
                tracer.await_first_call()
                random_pause()
                tracer.process.send_signal(ending)
                assert tracer.wait() == -ending
            assert_left_alone(target.pid)
            ledger = assert_truthful(tracer.text(), tracer.messages())
            assert mode == "drop" or ledger["guarantee"] == "lossless"
            if mode == "events":
                has_gaps = "were forked while weir was attaching" in tracer.messages()
                for event in "call:take", "watch:watched":
                    row = rf"{event} \({'counted' if has_gaps else 'lossless'}\): .* lost 0$"
                    assert re.search(row, tracer.messages(), re.M)


@modes("bpf", "parking", "held")
def test_the_helper_is_killed_before_weir(tmp_path, mode):
    for _ in attempts(mode):
        with tracing(tmp_path, mode) as tracer:
            tracer.await_command()
            first = await_helper(tracer.process.pid)
            random_pause()
            os.kill(first, signal.SIGKILL)
            wait_until(lambda: await_helper(tracer.process.pid) != first, "a new helper")
            random_pause()
            tracer.process.kill()
            finish(tracer.process)


@pytest.mark.kernels
@every_mode
def test_the_target_is_killed_while_it_is_parked(tmp_path, mode):
    for _ in attempts(mode):
        with tracing(tmp_path, mode) as tracer:
            pid = tracer.await_command()
            random_pause()
            if random.getrandbits(1):
                tracer.process.send_signal(signal.SIGSTOP)
                random_pause()
            os.kill(pid, signal.SIGKILL)
            tracer.process.send_signal(signal.SIGCONT)
            assert tracer.wait() == -signal.SIGKILL
        assert_truthful(tracer.text(), tracer.messages())
        assert re.search(rf"^{pid} +\+\+\+ killed by SIGKILL", tracer.text(), re.M)


def assert_the_program_runs_on(tracer, pid, cause):
    await_text(tracer.folder / "messages", "runs on")
    assert cause in tracer.messages()
    wait_until(lambda: not bpf_objects_of(tracer.process.pid), "weir to let go")
    wait_until(lambda: len(os.listdir(f"/proc/{tracer.process.pid}/task")) == 1, "it to detach")
    assert_left_alone(pid)
    tracer.assert_nothing_is_left()
    finish(tracer.process)
    assert tracer.wait() == 1


@every_mode
def test_the_disk_fills(tmp_path, mode):
    """A limit on the size of files fails a write in the middle, as a full disk does."""
    for _ in attempts(mode):
        with tracing(tmp_path, mode) as tracer:
            pid = tracer.await_command()
            room = random.randrange(4096, 100_000)
            resource.prlimit(tracer.process.pid, resource.RLIMIT_FSIZE, (room, room))
            assert_the_program_runs_on(tracer, pid, "File too large")


@every_mode
def test_the_pipe_closes(tmp_path, mode):
    for _ in attempts(mode):
        reading, writing = os.pipe()
        output = ["-o", f"/dev/fd/{writing}"]
        with tracing(tmp_path, mode, *output, *restless.command(), pass_fds=[writing]) as tracer:
            # The command has a copy of the writing end, but only this process can read.
            os.close(writing)
            with open(reading, "rb", buffering=0) as pipe:
                head = subprocess.Popen(
                    ["head", "-c", str(random.randrange(20_000, 90_000))],
                    stdin=pipe,
                    stdout=subprocess.DEVNULL,
                )
                pid = tracer.await_command()
                head.wait(30 * SLOWNESS)
                random_pause(0.2)
            assert_the_program_runs_on(tracer, pid, "Broken pipe")


@every_mode
def test_descriptors_are_too_few_from_the_start(tmp_path, mode):
    with restless.running() as target:
        with tracing(tmp_path, mode, "-p", target.pid) as tracer:
            tracer.await_first_call()
            needed = len(os.listdir(f"/proc/{tracer.process.pid}/fd"))
            tracer.process.terminate()
        limits = range(6, needed + 30)
        for limit in random.sample(limits, min(len(limits), 2 * len(attempts(mode)))):

            def few():
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))

            def has_started_or_failed():
                path = tmp_path / "trace"
                return tracer.process.poll() is not None or path.exists() and path.stat().st_size

            with tracing(tmp_path, mode, "-p", target.pid, preexec_fn=few) as tracer:
                wait_until(has_started_or_failed, "weir to start")
                random_pause()
                tracer.process.terminate()
            assert_left_alone(target.pid)
            if tracer.wait() == 1:
                assert re.fullmatch(
                    "weir: .*(Too many open files|ulimit -n).*\n", tracer.messages()
                ), limit
            else:
                assert_truthful(tracer.text(), tracer.messages())
                assert len({number // 10_000_000 for number in marks(tracer.text())}) > 1, limit


@needs_root
@pytest.mark.parametrize("option", ["--backend=bpf", "--backend=ptrace", "-k", "--event=cpu-clock"])
def test_each_low_limit_on_descriptors_gets_one_line_with_the_cause(tmp_path, option):
    for limit in range(4, 20):
        command = [WEIR, "trace", "-o", tmp_path / "trace", option, "true"]
        result = run("prlimit", f"--nofile={limit}", *command)
        assert result.returncode == 1, limit
        assert re.fullmatch("weir: .*Too many open files\n", result.stderr), limit


@every_mode
def test_descriptors_run_out_later(tmp_path, mode):
    for _ in attempts(mode):
        with tracing(tmp_path, mode) as tracer:
            tracer.await_command()
            random_pause()
            resource.prlimit(tracer.process.pid, resource.RLIMIT_NOFILE, (3, 3))
            random_pause()
            rounds = finish(tracer.process)
            assert tracer.wait() == 0
        assert_truthful(tracer.text(), tracer.messages(), rounds)


@needs_root
@modes("bpf", "parking", "ptrace")
def test_two_weirs_trace_one_program_and_one_is_killed(tmp_path, mode):
    for _ in attempts("events"):
        with tracing(tmp_path / "holding", mode) as holding:
            pid = holding.await_command()
            with tracing(tmp_path / "dropping", "drop", "-p", pid) as dropping:
                dropping.await_first_call()
                random_pause()
                victim, survivor = random.sample([holding, dropping], 2)
                victim.process.kill()
                random_pause()
                rounds = finish(holding.process)
                assert survivor.wait() == 0
        whole = rounds if survivor is holding else None
        assert_truthful(survivor.text(), survivor.messages(), whole)


@modes("bpf", "parking")
def test_two_weirs_with_catchers_both_tell_the_truth(tmp_path, mode):
    with restless.running() as target:
        for _ in attempts(mode):
            with tracing(tmp_path / "one", mode, "-p", target.pid) as one:
                with tracing(tmp_path / "two", mode, "-p", target.pid) as two:
                    one.await_first_call()
                    two.await_first_call()
                    random_pause()
                    one.process.terminate()
                    two.process.terminate()
            assert_left_alone(target.pid)
            for tracer in one, two:
                assert_truthful(tracer.text(), tracer.messages())


@modes("held", "ptrace")
def test_two_weirs_race_to_attach(tmp_path, mode):
    """At most one gets the process. The other says why, and holds none of its threads."""
    with restless.running() as target:
        for _ in attempts(mode):
            with tracing(tmp_path / "one", mode, "-p", target.pid) as one:
                with tracing(tmp_path / "two", mode, "-p", target.pid) as two:
                    wait_until(lambda: one.process.poll() or two.process.poll(), "a refusal")
                    assert "already traced by" in one.messages() + two.messages()
                    random_pause()
                    one.process.terminate()
                    two.process.terminate()
            assert_left_alone(target.pid)


@pytest.mark.kernels
@pytest.mark.skipif(not os.environ.get("WEIR_TEST_VM"), reason="takes a CPU offline: only in QEMU")
@modes("bpf", "events")
@pytest.mark.parametrize("first", ["0", "1"], ids=["offline-at-start", "online-at-start"])
def test_a_cpu_goes_offline(tmp_path, mode, first):
    switch = Path("/sys/devices/system/cpu/cpu1/online")
    try:
        switch.write_text(first)
        with tracing(tmp_path, mode, *restless.command(pause=5000)) as tracer:
            tracer.await_command()
            for state in "01" * (10 if restless.SOAKING else 2):
                random_pause()
                switch.write_text(state)
            random_pause()
            rounds = finish(tracer.process)
            assert tracer.wait() == 0
    finally:
        switch.write_text("1")
    assert assert_truthful(tracer.text(), tracer.messages(), rounds)["lost"] == 0
    if mode == "events":
        assert tracer.text().count("--- watch ") == tracer.text().count("--> take(") == rounds[0]
