"""weir top, in a real pseudo-terminal and off one; and the intervals of weir stat."""

import collections
import contextlib
import fcntl
import os
import pty
import re
import signal
import struct
import subprocess
import sys
import termios

import pyte
import pytest
from harness import BACKENDS, SLOWNESS, WEIR, needs_root, run, started, wait_until, weir
from recordings import marks_program
from schema import validated
from tracing import children_of

ENTER_SCREEN, LEAVE_SCREEN = b"\033[?1049h", b"\033[?1049l"
# Has a thread that stays blocked, and keeps busy with a file, a peer and a call that fails.
BUSY = """import ctypes, os, socket, sys, threading, time
threading.Thread(target=os.read, args=(os.pipe()[0], 1), daemon=True).start()
file = os.open(sys.argv[1] + "/\\033]0;title\\a", os.O_WRONLY | os.O_CREAT)
server = socket.create_server(("127.0.0.1", 0))
client = socket.create_connection(server.getsockname())
served = server.accept()[0]
ctypes.CDLL(None).prctl(15, b"\\033[31mred")
print("ready", flush=True)
for _ in range(30000):
    os.pwrite(file, b"x", 0); os.pwrite(file, b"x", 0); client.send(b"x"); served.recv(1)
    os.access("/absent", 0); time.sleep(0.003)"""


class Terminal:
    def __init__(self):
        self.keyboard, self.device = pty.openpty()
        os.set_blocking(self.keyboard, False)
        self.screen = pyte.Screen(160, 30)
        self.stream = pyte.ByteStream(self.screen)
        self.received = b""
        self.modes = termios.tcgetattr(self.device)
        self.resize(30, 160)

    def resize(self, lines, columns):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self.device, termios.TIOCSWINSZ, struct.pack("4H", lines, columns, 0, 0))

    def text(self):
        with contextlib.suppress(BlockingIOError):
            data = os.read(self.keyboard, 1 << 16)
            self.received += data
            self.stream.feed(data)
        return "\n".join(self.screen.display)

    def await_text(self, pattern, after_key=""):
        os.write(self.keyboard, after_key.encode())
        wait_until(lambda: re.search(pattern, self.text(), re.M), f"{pattern} on the screen")

    def is_restored(self):
        self.text()
        left = self.received.rfind(LEAVE_SCREEN) > self.received.rfind(ENTER_SCREEN)
        return (
            left and not self.screen.cursor.hidden and termios.tcgetattr(self.device) == self.modes
        )

    def top(self, *arguments):
        """A shell leads the session, as for a user, so that the terminal outlives weir."""
        script = 'trap : INT; "$@"; echo "status $?"; exec sleep 100'
        return started(
            *("sh", "-c", script, "sh", WEIR, "top", "-I", "200", *arguments),
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.device),
            env={**os.environ, "TERM": "screen"},
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )


@pytest.fixture
def terminal():
    made = Terminal()
    yield made
    os.close(made.keyboard)
    os.close(made.device)


@pytest.fixture
def busy(tmp_path):
    with started(sys.executable, "-Sc", BUSY, tmp_path, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        yield process


@pytest.mark.parametrize("backend", BACKENDS)
def test_keys_switch_and_sort_and_names_stay_text(terminal, busy, backend):
    with terminal.top(f"--backend={backend}", "-p", busy.pid):
        terminal.await_text(r"calls/s .* p99  syscall *\n.* pwrite64")
        terminal.await_text(r"\[s syscall\] f file .* o order: calls +q quit")
        terminal.await_text(r"^ blocked .*\n.* read +pipe:\[\d+\]")
        terminal.await_text(r"order: errors.*\n.*\n.* access", "o")
        terminal.await_text(r"/\\33\]0;title\\7", "f")
        terminal.await_text(r" tcp:127\.0\.0\.1:\d+", "p")
        terminal.await_text(rf" {busy.pid}  \\33\[31mred", "t")
        assert b"\033]0;" not in terminal.received and b"\033[31m" not in terminal.received
        terminal.resize(8, 40)
        terminal.await_text(r"\[s syscall\]", "s")
        terminal.await_text("^status 0", "q")
        assert terminal.is_restored() and busy.poll() is None


@pytest.mark.parametrize("ending", ["ctrl-c", signal.SIGTERM, signal.SIGKILL, signal.SIGSEGV])
def test_the_terminal_is_restored_however_it_ends(terminal, ending):
    with terminal.top("sh", "-c", "echo noise; exec sleep 100") as shell:
        terminal.await_text("sleep +clock_nanosleep")
        assert not terminal.is_restored() and b"noise" not in terminal.received
        if ending == "ctrl-c":
            terminal.await_text("status 130", "\003")
        else:
            os.kill(children_of(shell.pid)["weir"], ending)
        wait_until(terminal.is_restored, "the terminal's old state")


def test_a_command_that_ends_leaves_its_last_table_and_its_status(terminal):
    with terminal.top("sh", "-c", "exit 7"):
        terminal.await_text("^status 7")
        assert terminal.is_restored() and "calls/s" in terminal.text()


@pytest.mark.parametrize("backend", BACKENDS)
def test_off_a_terminal_the_intervals_add_up(tmp_path, backend):
    options = f"--backend={backend}", "-I", "100ms", "--json", "-o", tmp_path / "json"
    weir("top", *options, marks_program(), 300, "sleep", 200, check=True)
    lines = validated(tmp_path / "json")
    calls = [line for line in lines if line["type"] == "activity" and line["name"] == "lseek"]
    assert [sum(line[key] for line in calls) for key in ("calls", "errors")] == [500, 500]
    assert len(calls) >= 2 and lines[-1]["parks"] == 0
    assert {line["name"] for line in lines if line["type"] == "blocked"} >= {"clock_nanosleep"}


def test_off_a_terminal_it_prints_tables():
    text = weir(
        "top",
        "--by=file",
        "--sort=bytes",
        "dd",
        "if=/dev/zero",
        "of=/dev/null",
        "count=999",
        check=True,
    ).stdout
    assert (
        re.search(r"written/s +time +p99  file\n.*  /dev/(zero|null)\n", text)
        and "\033" not in text
    )


@needs_root
def test_it_drops_in_place_of_parking_and_says_so():
    script = 'kill -STOP $PPID; "$0" 50000; kill -CONT $PPID; sleep 0.1'
    result = weir(
        "top", "--buffer=256K", "--ledger", "sh", "-c", script, marks_program(), check=True
    )
    assert re.search(r"DROPPED \d+ events", result.stdout) and " 0 parks" in result.stderr
    assert "never holds" in weir("top", "--overflow=block", "true").stderr


@needs_root
def test_root_without_bpf_gets_ptrace_and_is_told(tmp_path):
    without_bpf = "setpriv", "--bounding-set=-bpf,-sys_admin", "--inh-caps=-all"
    options = "--json", "-o", tmp_path / "json"
    result = run(*without_bpf, WEIR, "top", *options, marks_program(), 300, check=True)
    lines = validated(tmp_path / "json")
    assert sum(line["calls"] for line in lines if line.get("name") == "lseek") == 300
    assert "using ptrace" in result.stderr


@pytest.mark.parametrize("event", ["page-faults", pytest.param("syscall:lseek", marks=needs_root)])
def test_the_intervals_of_stat_add_up(tmp_path, event):
    command = marks_program(), 300, "sleep", 200
    result = weir("stat", "-I", 100, "-e", event, "--json", "-o", tmp_path / "json", *command)
    if "perf_event_paranoid" in result.stderr:
        pytest.skip("this user may not count")
    lines = validated(tmp_path / "json")
    counts = collections.defaultdict(list)
    for line in lines[1:-1]:
        counts[line["event"].removesuffix(":u")].append(line["count"])
    assert sum(counts[event]) == lines[-1]["events"][-1]["delivered"] >= 50
    assert 0 in counts[event] and sum(counts["elapsed"]) == lines[-2]["time"]
    titles, first, *_ = weir("stat", "-I", "0.5s", "-e", event, *command).stderr.splitlines()
    assert titles.split() == ["#", "time", "counts", "events"]
    assert re.fullmatch(rf" +\d\.\d{{9}} +[\d,]+ +{event}\S*", first)


def test_a_duration_of_whole_intervals_ends_without_an_empty_table():
    time = f"{2 * SLOWNESS}s"
    with started("sleep", 1000) as sleeper:
        result = weir("top", "-I", time, f"--duration={time}", "-p", sleeper.pid, check=True)
    assert len(re.findall(r"^[\d.]+ s: ", result.stdout, re.M)) == 1
