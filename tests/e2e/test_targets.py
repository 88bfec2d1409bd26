"""Starting a command, attaching to a process, leaving either, and what can go wrong with that."""

import ctypes
import os
import pty
import re
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from harness import BACKENDS, SLOWNESS, WEIR, json_lines, needs_root, run, started, wait_until, weir
from tracing import (
    assert_all_in_order,
    assert_left_alone,
    await_state,
    await_text,
    children_of,
    has_ended,
    interrupt,
    marks,
    scene,
    status_field,
    threads_of,
    traced,
)

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
NOBODY = {"user": 65534, "group": 65534, "extra_groups": []} if os.geteuid() == 0 else {}
MODES = [*BACKENDS, pytest.param("drop", marks=needs_root)]


def option_for(mode):
    return "--overflow=drop" if mode == "drop" else f"--backend={mode}"


@pytest.fixture(params=MODES)
def mode(request):
    return option_for(request.param)


@pytest.fixture
def hung():
    with started(*scene("lives", "hung"), **PIPES) as target:
        wait_until(lambda: len(threads_of(target.pid)) == 3, "the threads to start")
        for tid in threads_of(target.pid):
            await_state(tid, "S")
        yield target


@pytest.fixture
def public_weir():
    """A copy that anyone can run."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(shutil.copy(WEIR, folder))


def assert_refused(result, *words):
    assert result.returncode == 1
    assert re.fullmatch(r"weir: [^\n]*\n", result.stderr), result.stderr
    assert all(word in result.stderr for word in words), result.stderr


def test_weir_ends_as_the_command_did(tmp_path, mode):
    text, _ = traced(tmp_path, mode, "sh", "-c", "exit 7", status=7)
    assert text.startswith('execve("') and text.endswith("+++ exited with 7 +++\n")
    text, _ = traced(tmp_path, mode, "sh", "-c", "kill -TERM $$", status=-signal.SIGTERM)
    assert re.search(r"--- SIGTERM \{si_signo=SIGTERM, si_code=SI_USER, si_pid=\d+, si_uid=", text)
    assert text.endswith("+++ killed by SIGTERM +++\n")


def test_the_command_inherits_nothing_of_weir(tmp_path, mode):
    command = ["sh", "-c", "ls /proc/self/fd; grep -E '^Sig(Blk|Ign)' /proc/self/status"]
    assert traced(tmp_path, mode, *command)[1].stdout == run(*command).stdout


def test_an_ignored_sigchld_and_a_low_limit_on_descriptors_are_passed_on(tmp_path, mode):
    def prepare():
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_NOFILE, (200, 400))

    command = ["grep", "-hE", "^SigIgn|open files", "/proc/self/status", "/proc/self/limits", "/no"]
    _, result = traced(tmp_path, mode, *command, status=2, preexec_fn=prepare)
    assert result.stdout == run(*command, preexec_fn=prepare).stdout


def test_the_environment_can_be_changed(tmp_path):
    changes = ["-E", "ADDED=1", "-E", "GONE", "--env=CHANGED=new"]
    environment = {"GONE": "x", "CHANGED": "old", "KEPT": "y"}
    _, result = traced(tmp_path, *changes, "/usr/bin/env", env=environment)
    assert result.stdout == "CHANGED=new\nKEPT=y\nADDED=1\n"


@needs_root
def test_the_command_can_run_as_another_user(tmp_path, backend):
    assert traced(tmp_path, backend, "-u", "nobody", "id", "-un")[1].stdout == "nobody\n"
    assert traced(tmp_path, backend, "-u", "12:34", "id", "-G")[1].stdout == "34\n"


def test_without_privileges_ptrace_serves_and_a_terminal_gets_a_hint(public_weir):
    result = run(public_weir, "trace", "ls", "/", **NOBODY, check=True)
    assert 'openat(AT_FDCWD, "/", ' in result.stderr and "weir:" not in result.stderr
    master, terminal = pty.openpty()
    run(public_weir, "trace", "-o", "/dev/null", "true", stderr=terminal, **NOBODY, check=True)
    assert re.fullmatch(rb"weir: using ptrace.* sudo .*\r\n", os.read(master, 1000))
    os.close(master)
    os.close(terminal)


def test_a_link_named_strace_is_weir_trace(tmp_path):
    (tmp_path / "strace").symlink_to(WEIR)
    result = run(tmp_path / "strace", "-e", "trace=exit_group", "true", check=True)
    assert result.stderr == "exit_group(0)                           = ?\n+++ exited with 0 +++\n"


@pytest.mark.kernels
def test_attaching_shows_each_blocked_call_and_detaching_leaves_no_trace(tmp_path, mode, hung):
    output = tmp_path / "trace"
    with started(
        WEIR, "trace", mode, "-f", "-o", output, "-p", hung.pid, stderr=subprocess.PIPE
    ) as tracer:
        for call in "pause(", "read(0, ", "epoll_wait(":
            await_text(output, call)
        interrupt(tracer)
        messages = tracer.stderr.read().decode()
    assert f"weir: Process {hung.pid} attached with 3 threads\n" in messages
    assert messages.count("detached\n") == 3
    assert_left_alone(hung.pid)
    assert hung.communicate(timeout=20 * SLOWNESS)[0] == b"unharmed\n"


def test_a_process_is_announced_once_although_its_threads_have_stacks(tmp_path, backend, hung):
    options = backend, "-f", "-k", "--duration=100ms", "-o", tmp_path / "trace", "-p", hung.pid
    said = weir("trace", *options, check=True).stderr
    assert re.findall(r"Process \d+ attached.*", said) == [
        f"Process {hung.pid} attached with 3 threads"
    ]


def test_an_ignored_signal_is_shown_and_interrupts_no_epoll(tmp_path, mode, hung):
    output, poller = tmp_path / "trace", threads_of(hung.pid)[2]
    with started(WEIR, "trace", mode, "-q", "-o", output, "-p", poller) as tracer:
        await_text(output, "epoll_wait(")
        assert ctypes.CDLL(None).tgkill(hung.pid, poller, signal.SIGCHLD) == 0
        await_text(output, "SIGCHLD")
        interrupt(tracer)
    assert hung.communicate(timeout=20 * SLOWNESS)[0] == b"unharmed\n"


def test_attaching_without_f_takes_one_thread_and_sees_it_end(tmp_path, mode, hung):
    output = tmp_path / "trace"
    reader = threads_of(hung.pid)[1]
    with started(WEIR, "trace", mode, "-q", "-o", output, "-p", reader) as tracer:
        await_text(output, "read(0, ")
        hung.stdin.close()
        assert tracer.wait(20 * SLOWNESS) == 0
    text = output.read_text()
    assert re.match(r'read\(0, "", 1\) += 0\n', text) and "pause" not in text
    assert text.endswith("+++ exited with 0 +++\n")


def test_several_processes_can_be_attached(tmp_path, backend):
    with started("cat", **PIPES) as first, started("cat", **PIPES) as second:
        both = ["-p", f"{first.pid},{second.pid}", "-p", first.pid]
        with started(WEIR, "trace", backend, "-q", "-o", tmp_path / "trace", *both) as tracer:
            for target in first, second:
                await_text(tmp_path / "trace", f"{target.pid} ")
                target.stdin.close()
            assert tracer.wait(20 * SLOWNESS) == 0
    assert (tmp_path / "trace").read_text().count("+++ exited with 0 +++") == 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_process_that_has_ended_does_not_end_the_attach_to_the_others(tmp_path, backend, order):
    with started("true") as ended:
        ended.wait()
    with started("cat", **PIPES) as target:
        pids = ",".join(str(each.pid) for each in [ended, target][::order])
        options = backend, "-o", tmp_path / "trace", "-p", pids
        with started(WEIR, "trace", *options, stderr=subprocess.PIPE, text=True) as tracer:
            await_text(tmp_path / "trace", "read(0")
            target.stdin.close()
            assert tracer.wait(20 * SLOWNESS) == 0
            assert f"cannot attach to {ended.pid}: there is no such" in tracer.stderr.read()


def test_a_command_is_traced_beside_a_process_and_gives_the_status(tmp_path, backend):
    with started("cat", **PIPES) as target:
        options = backend, "-e", "quiet=none", "-o", tmp_path / "trace", "-p", target.pid
        command = WEIR, "trace", *options, "sh", "-c", "exit 7"
        with started(*command, stderr=subprocess.PIPE, text=True) as tracer:
            await_text(tmp_path / "trace", "exited with 7")
            target.stdin.close()
            assert tracer.wait(20 * SLOWNESS) == 7
            assert tracer.stderr.read() == f"weir: Process {target.pid} attached\n"
    last = (tmp_path / "trace").read_text().splitlines()[-1]
    assert last.split() == f"{target.pid} +++ exited with 0 +++".split()


@needs_root
@pytest.mark.kernels
def test_a_thread_that_starts_or_ends_during_the_attach_is_announced_once(tmp_path):
    """Each mention of the process is one more chance to meet a fork or an exit."""
    output = tmp_path / "trace"
    options = [
        "--overflow=drop",
        "--buffer=64M",
        "--json",
        "-qf",
        "-e",
        "trace=write",
        "-o",
        output,
    ]
    with started(*scene("numbered", "endless", 1, 0), **PIPES) as target:
        assert target.stdout.readline() == b"ready\n"
        mentions = ",".join([str(target.pid)] * int(5000 / SLOWNESS))
        with started(WEIR, "trace", *options, "-p", mentions, stderr=subprocess.PIPE) as tracer:
            await_text(output, '"exit"')
            assert target.communicate(timeout=20 * SLOWNESS)[0] == b"unharmed\n"
            assert tracer.communicate(timeout=20 * SLOWNESS)[1] == b""
    live = set()
    for line in json_lines(output):
        if line["type"] == "thread":
            assert line["tid"] and line["tid"] not in live
            live.add(line["tid"])
        elif line["type"] == "exit":
            live.discard(line["tid"])
    assert not live


def test_an_idle_target_costs_no_wakeups(tmp_path, mode, hung):
    def switches():
        return sum(
            int(status_field(tid, "voluntary_ctxt_switches") or 0) for tid in threads_of(tracer.pid)
        )

    def settled():
        before = switches()
        time.sleep(0.5)
        return switches() == before

    with started(WEIR, "trace", mode, "-qf", "-o", tmp_path / "trace", "-p", hung.pid) as tracer:
        await_text(tmp_path / "trace", "pause(")
        wait_until(settled, "half a second without a wakeup")


def test_detach_on_execve_leaves_the_new_program(tmp_path, backend):
    text, _ = traced(tmp_path, backend, "-b", "execve", "sh", "-c", "exec /bin/sh -c 'exit 3'")
    assert text.count("execve(") == 2 and "<detached ...>" in text and "exit_group" not in text


@pytest.mark.parametrize("option", ["-D", "-DDD"])
def test_with_d_the_command_is_the_callers_child(tmp_path, backend, option):
    output = tmp_path / "trace"
    command = [WEIR, "trace", backend, option, "-o", output, "sh", "-c", "echo $PPID; exit 5"]
    with started(*command, stdout=subprocess.PIPE) as process:
        assert (process.wait(60 * SLOWNESS), int(process.stdout.readline())) == (5, os.getpid())
        await_text(output, "+++ exited with 5 +++")
    assert output.read_text().startswith('execve("')


@pytest.mark.parametrize("level, dies", [("2", True), ("never", False)])
def test_interruptible_decides_what_a_signal_does(tmp_path, level, dies):
    output = tmp_path / "trace"
    with started(WEIR, "trace", "-I", level, "-o", output, "cat", **PIPES) as tracer:
        await_text(output, "read(0, ")
        command = children_of(tracer.pid)["cat"]
        tracer.terminate()
        if not dies:
            tracer.stdin.close()
        assert tracer.wait(20 * SLOWNESS) == (-signal.SIGTERM if dies else 0)
        wait_until(lambda: has_ended(command), "the command to end")


@needs_root
def test_two_weirs_do_not_see_each_other(tmp_path):
    def tracer(name, threads):
        command = scene("numbered", "threads", threads, 5000)
        return started(
            WEIR, "trace", "-f", "--buffer=64K", "-o", tmp_path / name, *command, **PIPES
        )

    with tracer("one", 3) as one, tracer("two", 5) as two:
        assert (one.wait(60), two.wait(60)) == (0, 0)
    assert_all_in_order(marks((tmp_path / "one").read_text()), 3, 5000)
    assert_all_in_order(marks((tmp_path / "two").read_text()), 5, 5000)


@pytest.mark.parametrize(
    "arguments, words",
    [
        ([], ["nothing to trace"]),
        (["no-such-command"], ["no-such-command", "PATH"]),
        (["./missing"], ["./missing", "No such file"]),
        (["-p", "999999999"], ["999999999", "no such process"]),
        (["-p", "abc"], ["-p", "abc"]),
        (["-D", "-p", "1", "true"], ["cannot go with -p"]),
        (["-e", "trace=opnat", "true"], ["opnat", "openat"]),
        (["--buffer=lots", "true"], ["--buffer", "lots"]),
        (["--buffer=1", "true"], ["--buffer", "16K"]),
        (["--max-park=soon", "true"], ["--max-park", "soon"]),
        (["--overflow=spill", "true"], ["spill", "block", "drop"]),
        (["--backend=ptrace", "--overflow=drop", "true"], ["drop", "BPF"]),
        (["--bufer=1M", "true"], ["--bufer", "--buffer"]),
        (["--json=yes", "true"], ["--json", "no value"]),
        (["-o"], ["-o", "needs a value"]),
        (["-o", "/missing/folder/trace", "true"], ["/missing/folder/trace"]),
        (["-u", "no-such-user", "true"], ["no-such-user"]),
        (["-I", "9", "true"], ["-I", "9"]),
        (["-b", "open", "true"], ["open", "execve"]),
        (["-@", "true"], ["-@"]),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, words):
    assert_refused(weir("trace", *arguments), *words)


def test_a_file_that_cannot_run_is_named_with_its_cause(tmp_path, mode):
    (tmp_path / "text").write_text("not a program")
    text, result = traced(tmp_path, mode, tmp_path / "text", status=1)
    assert "EACCES" in text
    assert result.stderr == "weir: cannot run the command: Permission denied\n"


@pytest.mark.parametrize("backend", ["--debug=held-tree", "--backend=ptrace"])
def test_a_process_that_is_ptraced_already_cannot_be_held(tmp_path, backend, hung):
    first = [WEIR, "trace", "-qf", "--backend=ptrace", "-o", tmp_path / "trace"]
    with started(*first, "-p", threads_of(hung.pid)[2]):
        await_text(tmp_path / "trace", "epoll_wait(")
        assert_refused(
            weir("trace", backend, "-p", hung.pid), "already traced by", "--overflow=drop"
        )


@needs_root
def test_a_process_of_another_user_is_refused(public_weir, hung):
    assert_refused(run(public_weir, "trace", "-p", hung.pid, **NOBODY), "another user", "sudo")
    assert_left_alone(hung.pid)


@pytest.mark.parametrize("option", ["--backend=bpf", "--overflow=drop"])
def test_bpf_without_privileges_is_refused(public_weir, option):
    assert_refused(run(public_weir, "trace", option, "true", **NOBODY), option, "root")


@needs_root
def test_a_kernel_without_btf_is_named_and_ptrace_still_works():
    def without_btf(*arguments):
        hide = 'mount -t tmpfs none /sys/kernel/btf && exec "$@"'
        return run("unshare", "--mount", "sh", "-c", hide, "sh", WEIR, "trace", *arguments, "true")

    assert_refused(without_btf("--backend=bpf"), "BTF", "--backend=ptrace")
    assert without_btf().stderr.endswith("+++ exited with 0 +++\n")


@needs_root
def test_weir_refuses_to_run_setuid(public_weir):
    if os.statvfs(public_weir).f_flag & os.ST_NOSUID:
        pytest.skip("the temporary folder is mounted nosuid")
    public_weir.chmod(0o4755)
    assert_refused(run(public_weir, "trace", "true", **NOBODY), "setuid")


def test_a_full_disk_ends_the_trace_and_not_the_program(mode):
    result = weir("trace", mode, "-f", "-o", "/dev/full", *scene("numbered", "threads", 4, 20000))
    assert result.stdout == "80000\n"
    assert_refused(result, "No space left", "runs on")


def test_a_closed_pipe_ends_the_trace_and_not_the_program(mode):
    result = weir(
        "trace", mode, "-f", "-o", "|head -c 1 >/dev/null", *scene("numbered", "threads", 4, 20000)
    )
    assert result.stdout == "80000\n"
    assert_refused(result, "Broken pipe", "runs on")


@pytest.mark.parametrize("limit", range(5, 45, 2))
def test_too_few_descriptors_give_an_error_or_a_whole_trace(limit):
    def few():
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))

    result = weir("trace", *scene("lives", "marks"), preexec_fn=few)
    if result.returncode:
        assert_refused(result, "Too many open files")
    else:
        assert marks(result.stderr) == [2]
