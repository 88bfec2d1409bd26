"""Situations that other tracers have got wrong, under both back ends."""

import json
import os
import re
import signal
import subprocess
import time

import pytest
from harness import SLOWNESS, WEIR, needs_root, program, run, started
from tracing import await_state, await_text, children_of, marks, scaled, scene, status_field, traced

pytestmark = pytest.mark.kernels


@pytest.fixture
def trace(tmp_path, backend):
    def whole_trace(*arguments, **options):
        text, result = traced(tmp_path, backend, *arguments, **options)
        assert "weir:" not in result.stderr
        return text

    return whole_trace


def test_text_on_an_untouched_page_is_shown(trace):
    text = trace(*scene("memory", "cold"))
    assert 'chdir("/cold/path")' in text
    assert 'write(-1, "refused unread", 14)' in text
    assert re.search(r'write\(\d, "cold data", 9\) += 9', text)


def test_a_blocked_call_shows_its_untouched_path(tmp_path, backend):
    """A FIFO with no writer blocks the open for good."""
    os.mkfifo(tmp_path / "fifo")
    command = scene("memory", "cold-and-blocked", "fifo")
    with started(WEIR, "trace", backend, "-o", "trace", *command, cwd=tmp_path):
        await_text(tmp_path / "trace", 'openat(AT_FDCWD, "fifo", O_RDONLY')


def test_a_string_at_the_edge_is_whole_and_a_bad_pointer_is_an_address(trace):
    text = trace(*scene("memory", "edges"))
    assert 'chdir("/edge")' in text
    assert re.search(r"chdir\(0x1000\) += -1 EFAULT \(Bad address\)\n", text)


def test_an_exec_shows_arguments_that_were_not_resident(trace):
    text = trace("-v", *scene("memory", "exec-cold", "/bin/true"))
    assert 'execve("/bin/true", ["first", "second"], ["A=b"]) = 0' in text
    text = trace("-v", *scene("memory", "exec-cold-at"))
    assert re.search(r'execveat\(\d, "true", \["first"\], \[\], 0\) += 0', text)


def test_an_exec_of_a_script_shows_the_callers_arguments(tmp_path, trace):
    script = tmp_path / "script"
    script.write_text("#!/bin/sh -e\n")
    script.chmod(0o755)
    text = trace("-v", *scene("memory", "exec-many", script))
    assert f'execve("{script}", ["word0", "word1", ' in text


@pytest.mark.parametrize("path", ["/bin/true", "/missing"])
def test_thousands_of_arguments_are_all_shown(trace, path):
    words = ", ".join(f'"word{i}"' for i in range(5000))
    assert f'execve("{path}", [{words}], ["A=b"])' in trace(
        "-v", *scene("memory", "exec-many", path)
    )


def test_an_argument_of_100_kilobytes_is_shown(trace):
    text = trace("-s", "200000", *scene("memory", "exec-long"))
    assert f'["true", "{"x" * 102400}", "last"]' in text


def test_a_writev_of_1024_pieces_is_shown(trace):
    text = trace("-v", *scene("memory", "pieces"))
    assert re.findall(r'iov_base="piece(\d+)"', text) == [str(i) for i in range(1024)]


def test_the_cause_comes_before_the_effect(trace):
    rounds = scaled(200)
    text = trace("-f", *scene("lives", "causes", rounds))
    assert marks(text) == list(range(3 * rounds))
    transfers = re.findall(r'(write)\(\d, "x"|(read)(?:\(\d, | resumed>)"x"', text)
    assert ["".join(names) for names in transfers] == ["write", "read"] * rounds


def test_an_exec_from_a_thread_is_one_trace(trace):
    text = trace("-f", *scene("lives", "exec-from-thread"))
    leader = text.split()[0]
    assert marks(text) == [1, 2]
    assert re.search(rf"^{leader} +\+\+\+ superseded by execve in pid \d+ \+\+\+$", text, re.M)
    assert re.search(rf"^{leader} +<... execve resumed>\) += 0$", text, re.M)
    assert re.search(rf"^{leader} +\+\+\+ exited with 0 \+\+\+\n\Z", text, re.M)


@pytest.mark.parametrize("name", ["leader-first", "vfork", "spawn", "daemon"])
def test_threads_and_processes_are_followed_to_their_end(trace, name):
    text = trace("-f", *scene("lives", name))
    assert marks(text) == [1, 2]
    assert text.count("+++ exited with 0 +++") == 2


def test_without_f_only_the_first_thread_is_traced(trace):
    assert marks(trace(*scene("lives", "spawn"))) == [1]


@needs_root
def test_a_target_in_a_pid_namespace_has_the_pids_that_weir_sees(tmp_path, backend):
    text, result = traced(tmp_path, backend, "-f", *scene("lives", "namespace-init"))
    assert re.search(rf"^{int(result.stdout)} +getpid\(", text, re.M)


@needs_root
@pytest.mark.parametrize("proc", [["--mount-proc"], []], ids=["own-proc", "foreign-proc"])
def test_weir_in_a_pid_namespace_shows_its_pids(tmp_path, backend, proc):
    tracer = [WEIR, "trace", backend, "-f", "-o", tmp_path / "trace"]
    result = run("unshare", "--pid", "--fork", *proc, *tracer, "sh", "-c", "echo $$", check=True)
    # weir's own threads come first, two of them for each CPU.
    assert int(result.stdout) < 10 + 2 * os.cpu_count()
    assert set(re.findall(r"^\d+", (tmp_path / "trace").read_text(), re.M)) == {
        result.stdout.strip()
    }


def test_i386_calls_are_named_by_their_own_table(trace):
    assert trace(*scene("lives", "int80")).count("getpid()") == 2
    assert marks(trace(program("capture/lives", "-m32"), "marks")) == [2]


def test_a_call_that_seccomp_denies_is_shown(trace):
    assert re.search(r'chdir\("/denied"\) += -1 EACCES', trace(*scene("lives", "denied")))


def test_y_shows_the_file_that_the_call_used(trace):
    text = trace("-y", "-e", "trace=lseek", *scene("lives", "reused-descriptor", 400))
    shown = re.findall(r"lseek\(\d+<(.*)>, (\d+),", text)
    assert shown == [("/dev/zero" if i % 2 else "/dev/null", str(i)) for i in range(400)]


def test_a_strange_thread_name_stays_text(trace):
    text = trace("-f", "--decode-pids=comm", *scene("lives", "odd-name"))
    assert re.fullmatch(r"[ -~\n]*", text)
    lines = [json.loads(line) for line in trace("--json", *scene("lives", "odd-name")).splitlines()]
    (call,) = [line for line in lines if line.get("name") == "lseek"]
    assert call["comm"].startswith('"<\x1b[31m')


def test_a_stopped_program_stays_stopped_until_it_is_continued(tmp_path, backend):
    output = tmp_path / "trace"
    command = [WEIR, "trace", backend, "-o", output, *scene("numbered", "endless", 0, 1)]
    with started(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        pid = children_of(process.pid)["numbered"]
        os.kill(pid, signal.SIGSTOP)
        await_text(output, "--- stopped by SIGSTOP ---")
        process.stdin.close()
        await_state(pid, "tT")
        time.sleep(0.2)
        assert status_field(pid, "State") in "tT"
        os.kill(pid, signal.SIGCONT)
        assert process.wait(20 * SLOWNESS) == 0
        assert process.stdout.read() == b"unharmed\n"
