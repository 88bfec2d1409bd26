"""A traced program behaves as an untraced one, and weir keeps nothing of it."""

import os
import re
import select
import signal
import subprocess
import sys
import time

import pytest
from harness import SLOWNESS, WEIR, needs_root, program, run, started, wait_until, weir
from restless import PIPES
from tracing import (
    assert_all_in_order,
    await_long_stop,
    await_state,
    await_text,
    children_of,
    has_ended,
    helper_of,
    ledger_of,
    marks,
    scaled,
    scene,
    status_field,
    traced,
)

QUIETLY = ["trace", "-f", "-o", "/dev/null"]
MODES = {
    "catchers": [*QUIETLY, "--backend=bpf"],
    "catchers-parking": [*QUIETLY, "--backend=bpf", "--debug=park-always"],
    "held": [*QUIETLY, "--debug=held-tree", "--backend=bpf"],
    "held-parking": [*QUIETLY, "--debug=held-tree", "--backend=bpf", "--debug=park-always"],
    "ptrace": [*QUIETLY, "--backend=ptrace"],
    "sampling": ["record", "-o", "/dev/null", "-e", "cpu-clock/freq=199/"],
}
every_mode = pytest.mark.parametrize(
    "mode", [pytest.param(mode, marks=[] if mode == "ptrace" else needs_root) for mode in MODES]
)
WITHOUT_REAL_TIME = ["setpriv", "--bounding-set=-sys_nice", "prlimit", "--rtprio=0"]


@every_mode
@pytest.mark.kernels
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", ["timeouts", "writes", "whole-read", "handled"])
def test_an_ignored_signal_changes_no_call(mode, name, threads):
    weir(*MODES[mode], *scene("ignored", name, threads), check=True)


@needs_root
@pytest.mark.kernels
@pytest.mark.parametrize("mode", ["catchers-parking", "held-parking"])
def test_no_write_is_cut_as_a_sibling_is_parked_or_let_go(mode):
    weir(*MODES[mode], *scene("ignored", "many-writes", 2), check=True)


@every_mode
def test_python_delivers_all_its_output_into_a_slow_pipe(mode):
    code = "import subprocess; subprocess.Popen(['sleep', '.2']); print('x' * 1000000)"
    with started(WEIR, *MODES[mode], sys.executable, "-uSc", code, **PIPES) as process:
        first = process.stdout.read(1)
        time.sleep(0.5)
        assert len(first + process.stdout.readall()) == 1_000_001


@needs_root
@pytest.mark.parametrize("option", ["--backend=bpf", "--debug=held-tree", "--overflow=drop"])
def test_ignored_and_fatal_signals_print_with_their_senders(tmp_path, option):
    script = "trap '' USR1; kill -USR1 $$; kill -CHLD $$; kill -TERM $$"
    options = [option, "--ledger", "-e", "trace=kill"]
    text, result = traced(tmp_path, *options, "sh", "-c", script, status=-signal.SIGTERM)
    pid = re.match(r"kill\((\d+)", text)[1]
    expected = [
        line
        for name in ("SIGUSR1", "SIGCHLD", "SIGTERM")
        for line in (
            f"kill({pid}, {name}) = 0",
            f"--- {name} {{si_signo={name}, si_code=SI_USER, si_pid={pid}, si_uid=0}} ---",
        )
    ]
    assert re.sub(" +", " ", text).splitlines() == [*expected, "+++ killed by SIGTERM +++"]
    assert ledger_of(result.stderr, "signal")["delivered"] == 3


def test_signals_that_are_not_shown_count_as_filtered(tmp_path, backend):
    options = [backend, "--ledger", "-e", "signal=!USR1", "-e", "trace=lseek"]
    _, result = traced(tmp_path, *options, *scene("signals", "raises", 7))
    row = ledger_of(result.stderr, "signal")
    assert (row["guarantee"], row["produced"], row["filtered"]) == ("lossless", 7, 7)


@needs_root
@pytest.mark.parametrize("mode", ["catchers", "sampling"])
def test_a_thread_that_is_not_parked_is_not_ptraced(mode):
    result = weir(*MODES[mode], "grep", "TracerPid", "/proc/self/status", check=True)
    assert result.stdout.split() == ["TracerPid:", "0"]


@needs_root
def test_a_run_without_lossless_events_has_no_helper():
    with started(WEIR, *MODES["sampling"], "sh", "-c", "echo; read x", **PIPES) as process:
        process.stdout.readline()
        assert list(children_of(process.pid)) == ["sh"]


@needs_root
def test_without_real_time_priority_the_tree_is_held_and_doctor_says_what_to_grant(tmp_path):
    options = ["-f", "--ledger", "--buffer=32K", "--backend=bpf", "-o", tmp_path / "trace"]
    calls = scene("numbered", "masked", 20, 500)
    result = run(*WITHOUT_REAL_TIME, WEIR, "trace", *options, *calls, check=True)
    assert_all_in_order(marks((tmp_path / "trace").read_text()), 20, 500)
    assert ledger_of(result.stderr)["guarantee"] == "lossless"
    assert re.search(
        "held tree.*CAP_SYS_NICE", run(*WITHOUT_REAL_TIME, WEIR, "doctor").stdout, re.S
    )


@needs_root
@pytest.mark.kernels
def test_nothing_is_lost_while_weir_is_stopped(tmp_path):
    calls = scaled(100_000)
    options = ["-f", "--ledger", "--buffer=64K", "-e", "trace=lseek", "-o", tmp_path / "trace"]
    command = [
        "sh",
        "-c",
        'echo $$; read x; exec "$@"',
        "sh",
        *scene("numbered", "threads", 4, calls),
    ]
    with started(WEIR, "trace", *options, *command, stderr=subprocess.PIPE, **PIPES) as process:
        pid = int(process.stdout.readline())
        process.send_signal(signal.SIGSTOP)
        await_state(process.pid, "T")
        process.stdin.write(b"\n")
        wait_until(lambda: status_field(pid, "Name") == "numbered", "the exec")
        time.sleep(0.5)
        process.send_signal(signal.SIGCONT)
        messages = process.communicate(timeout=60 * SLOWNESS)[1].decode()
    assert ledger_of(messages)["guarantee"] == "lossless"
    assert_all_in_order(marks((tmp_path / "trace").read_text()), 4, calls)


@needs_root
def test_gdb_can_attach_and_the_trace_stays_lossless():
    calls = 20_000
    command = [
        "sh",
        "-c",
        'echo $$; read x; exec "$@"',
        "sh",
        *scene("numbered", "threads", 2, calls),
    ]
    options = ["-f", "-q", "--ledger", "--buffer=64K", "-e", "trace=lseek"]
    with started(WEIR, "trace", *options, *command, stderr=subprocess.PIPE, **PIPES) as process:
        pid = int(process.stdout.readline())
        await_state(pid, "S")
        gdb = run("gdb", "-nx", "-batch", "-p", pid, "-ex", "bt 1", timeout=100, check=True)
        assert "#0 " in gdb.stdout
        process.stdin.write(b"\n")
        time.sleep(0.5)
        text = process.communicate(timeout=60)[1].decode()
    assert_all_in_order(marks(text), 2, calls)
    assert ledger_of(text)["guarantee"] == "lossless" and ledger_of(text)["parks"]


@needs_root
def test_a_sanitized_program_loses_no_call_under_stacks(tmp_path):
    sanitized = program("capture/lives", "-fsanitize=address")
    for _ in range(5):
        options = ["-g", "--ledger", "-e", "syscall", "-o", tmp_path / "recording"]
        ledger = ledger_of(weir("record", *options, sanitized, "marks", check=True).stderr)
        assert (ledger["guarantee"], ledger["lost"]) == ("lossless", 0)


@needs_root
def test_tracepoints_are_not_lost_to_a_thread_that_can_be_parked(tmp_path):
    options = ["-g", "--ledger", "--buffer=256K", "-e", "syscall", "-e", "sched:sched_waking"]
    script = "for i in 1 2 3 4 5 6 7 8; do ls -l /usr/lib | cat >/dev/null; done"
    result = weir("record", *options, "-o", tmp_path / "r", "sh", "-c", script, check=True)
    row = ledger_of(result.stderr, "sched:sched_waking")
    assert row["delivered"] > 0 and row["lost"] == 0


COMMANDS = [
    ["trace", "-o", "/dev/null"],
    ["trace", "-D", "-o", "/dev/null"],
    pytest.param(["record", "-o", "/dev/null"], marks=needs_root),
    pytest.param(["stat", "-e", "task-clock", "-o", "/dev/null"], marks=needs_root),
]


@pytest.mark.parametrize("command", COMMANDS, ids=["trace", "daemon", "record", "stat"])
def test_what_the_command_closes_is_closed(command):
    ours, theirs = os.pipe()
    hold, release = os.pipe()
    script = f"echo ready; exec <&- >&- {theirs}>&-; read -u {hold}"
    passed = {"pass_fds": [theirs, hold], "stderr": subprocess.DEVNULL}
    with started(WEIR, *command, "bash", "-c", script, **PIPES, **passed) as process:
        os.close(theirs)
        os.close(hold)
        assert process.stdout.readline() == b"ready\n"
        for end in process.stdout.fileno(), ours:
            assert select.select([end], [], [], 20 * SLOWNESS)[0] and not os.read(end, 1)
        poller = select.poll()
        poller.register(process.stdin, 0)
        assert poller.poll(20_000 * SLOWNESS) == [(process.stdin.fileno(), select.POLLERR)]
        assert process.poll() is None
        os.close(release)
        os.close(ours)


AS_INIT = ["unshare", "--pid", "--fork", "--mount-proc", "--kill-child", WEIR]


@needs_root
@pytest.mark.parametrize("options", [[], ["-f"], ["-f", "--backend=ptrace"]])
def test_as_the_first_process_weir_reaps_orphans(options):
    script = "orphan=$(sleep 0.1 >/dev/null & echo $!)"
    script += "; while [ -e /proc/$orphan ]; do sleep .05; done; exit 7"
    result = run(*AS_INIT, "trace", "-o", "/dev/null", *options, "sh", "-c", script, timeout=20)
    assert result.returncode == 7, result.stderr


@needs_root
def test_as_the_first_process_weir_passes_a_signal_on(tmp_path):
    command = ["trace", "-I2", "-o", tmp_path / "trace", "sh", "-c", "echo; read x"]
    with started(*AS_INIT, *command, **PIPES) as process:
        process.stdout.readline()
        os.kill(children_of(process.pid)["weir"], signal.SIGTERM)
        assert process.wait(20 * SLOWNESS) == 128 + signal.SIGTERM
    assert "execve(" in (tmp_path / "trace").read_text()


@pytest.mark.parametrize("pause", [0.05, 0.5])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_second_signal_ends_weir_although_its_output_is_stalled(backend, name, pause):
    ending = signal.Signals[name]
    command = [WEIR, "trace", backend, "--buffer=64K", *scene("numbered", "endless", 0, 1000)]
    with started(*command, stderr=subprocess.PIPE, **PIPES) as process:
        assert process.stdout.readline() == b"ready\n"
        pid = children_of(process.pid)["numbered"]
        await_long_stop(pid)
        process.send_signal(ending)
        wait_until(lambda: not helper_of(process.pid), "weir to detach")
        time.sleep(pause)
        process.send_signal(ending)
        assert process.wait(20 * SLOWNESS) == -ending
        wait_until(lambda: has_ended(pid), "the command to get the signal")


def test_the_two_signals_of_timeout_cut_no_output(tmp_path, backend):
    command = [WEIR, "trace", backend, "-I2", "--json", "-o", tmp_path / "trace", "sleep", "100"]
    with started(*command) as process:
        await_text(tmp_path / "trace", "execve")
        for _ in range(2):
            process.send_signal(signal.SIGTERM)
            time.sleep(0.001)
        assert process.wait(20 * SLOWNESS) == -signal.SIGTERM
    assert '"type":"ledger"' in (tmp_path / "trace").read_text()


@pytest.mark.skipif(not os.environ.get("WEIR_TEST_VM"), reason="could hang a kernel: only in QEMU")
@pytest.mark.kernels
def test_no_signal_is_sent_from_the_interrupt_that_sends_it():
    result = weir("trace", "--event=irq_vectors:irq_work_exit", "--signal=URG", "true")
    assert result.returncode == 1
    assert "irq_vectors:irq_work_exit cannot send a signal" in result.stderr
