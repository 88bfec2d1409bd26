"""An exec from a thread takes ids away without a report. Neither weir nor the program may hang."""

import os
import signal
import subprocess

import pytest
from harness import SLOWNESS, WEIR, needs_root, started, wait_until
from restless import PIPES, await_ready, read_line
from tracing import await_state, await_text, scaled, scene, status_field, threads_of

pytestmark = pytest.mark.kernels


def finish(target):
    target.stdin.close()
    assert read_line(target.stdout) == "unharmed\n"
    assert target.wait(30 * SLOWNESS) == 0


def test_weir_ends_when_an_untraced_thread_replaces_the_traced_leader(tmp_path, backend):
    output = tmp_path / "trace"
    with started(*scene("execs", "on-input"), **PIPES) as target:
        await_state(await_ready(target), "S")
        command = [WEIR, "trace", backend, "-o", output, "-p", target.pid]
        with started(*command, stderr=subprocess.PIPE) as tracer:
            await_text(output, "pause(")
            target.stdin.write(b"x")
            assert read_line(target.stdout) == "new\n"
            messages = tracer.communicate(timeout=20 * SLOWNESS)[1].decode()
        assert tracer.returncode == 0 and messages.endswith(f"Process {target.pid} detached\n")
        finish(target)


@needs_root
def test_weir_ends_when_a_thread_is_killed_in_its_exec(tmp_path):
    output = tmp_path / "trace"
    command = [WEIR, "trace", "-qf", "--backend=bpf", "-e", "trace=read", "-o", output]
    with started(*command, *scene("execs", "on-input"), **PIPES) as tracer:
        pid = await_ready(tracer)
        await_state(pid, "S")
        tracer.send_signal(signal.SIGSTOP)
        for tid in threads_of(tracer.pid):
            await_state(tid, "T")
        tracer.stdin.write(b"x")
        wait_until(lambda: threads_of(pid) == [pid], "the exec")
        await_state(pid, "t")
        os.kill(pid, signal.SIGKILL)
        await_state(pid, "Z")
        tracer.send_signal(signal.SIGCONT)
        assert tracer.wait(20 * SLOWNESS) == -signal.SIGKILL
    assert "+++ killed by SIGKILL +++" in output.read_text()


@pytest.mark.parametrize("backend", ["--debug=held-tree", "--backend=ptrace"])
def test_an_exec_during_the_attach_is_followed(tmp_path, backend):
    output = tmp_path / "trace"
    with started(*scene("execs", "when-seized", scaled(2000)), **PIPES) as target:
        await_ready(target)
        with started(WEIR, "trace", backend, "-qf", "-o", output, "-p", target.pid) as tracer:
            assert read_line(target.stdout) == "new\n"
            await_text(output, "lseek(-1, 1,")
            assert int(status_field(target.pid, "TracerPid")) in threads_of(tracer.pid)
            finish(target)
            assert tracer.wait(20 * SLOWNESS) == 0
    assert output.read_text().endswith("+++ exited with 0 +++\n")
