"""Where weir, as strace, starts, follows, tampers with and leaves a program."""

import os
import re
import shlex
import signal
import time
from datetime import datetime

import oracle
import pytest
from harness import WEIR, needs_root, program, run, started, wait_until, weir
from tracing import await_state, await_text, has_ended, ledger_of

CLONE_PTRACE, CLONE_PARENT = 0x2000, 0x8000
BAD_CALL = "chdir(0x1000) = -1 EFAULT (Bad address)"


def lines_of(folder, tracer, *arguments, status=0):
    result = run(*tracer, "-o", folder / "trace", *arguments)
    assert result.returncode == status, result.stderr
    lines = (folder / "trace").read_text().splitlines()
    return [re.sub(r"^\d+ +", "", oracle.unaligned(line)) for line in lines]


def ours(folder, *arguments, **options):
    return lines_of(folder, [WEIR, "trace"], *arguments, **options)


@pytest.mark.parametrize("flags", [CLONE_PARENT, CLONE_PTRACE])
def test_a_child_is_not_shown_without_f_nor_the_park_for_a_bad_pointer(tmp_path, backend, flags):
    lines = ours(tmp_path, backend, "-e", "trace=chdir", program("strays"), flags)
    assert lines == [BAD_CALL, "+++ exited with 0 +++"]


def test_a_failed_exec_is_the_only_call(tmp_path, backend):
    exec_line, end = ours(tmp_path, backend, "/", status=1)
    assert re.fullmatch(r'execve\("/", .* = -1 EACCES \(Permission denied\)', exec_line)
    assert end == "+++ exited with 1 +++"


@pytest.mark.parametrize(
    "rule",
    [
        "chdir:retval=-2",
        "chdir:poke_enter=@arg1=41",
        "chdir:delay_enter=1e2:delay_exit=1.5e-4s",
    ],
)
def test_a_rule_is_shown_as_in_strace(tmp_path, rule):
    arguments = "-e", "trace=chdir", "-e", f"inject={rule}", program("strays"), CLONE_PARENT
    assert ours(tmp_path, *arguments) == lines_of(tmp_path, ["strace"], *arguments)


@pytest.mark.parametrize(
    "options",
    [
        "-P /no/b -e inject=all:error=EIO",
        "-P /no/b -e inject=chdir:error=EIO:when=2",
        "-P /dev/zero -e inject=fchdir:error=EIO",
        "-e trace=execve -e inject=execve:error=EIO:when=1",
    ],
)
def test_only_selected_calls_of_the_program_are_tampered_with(tmp_path, options):
    script = """chdir "/no/$_" for qw(a b a b);
        for (qw(null zero)) { open my $f, "/dev/$_"; chdir $f }
        exec "/no/c"; exit 7"""

    def results(*tracer):
        lines = lines_of(tmp_path, tracer, *options.split(), "perl", "-e", script, status=7)
        return [re.sub(r"\(.*\) =", "", line) for line in lines]

    found = results(WEIR, "trace")
    assert found == results("strace")
    assert any("(INJECTED)" in line for line in found)


def test_only_calls_on_the_traced_descriptors_are_tampered_with(tmp_path):
    options = "--trace-fds=71", "-e", "trace=close", "-e", "inject=close:error=EIO:when=2"
    script = "print map { syscall(3, 0 + $_); $! + 0, ' ' } 70, 71, 70, 71, 71"
    result = weir("trace", "-o", tmp_path / "trace", *options, "perl", "-e", script)
    assert result.stdout.split() == ["9", "9", "9", "5", "9"]


def test_a_poke_that_fails_is_reported():
    result = weir("trace", "-e", "inject=chdir:poke_enter=@arg1=41", program("strays"), 0)
    assert "cannot poke argument 1" in result.stderr


def test_a_descriptor_that_is_injected_keeps_its_64_bits(tmp_path):
    script = "import ctypes; ctypes.CDLL(None).syscall(321, 0, 0, 0)"
    options = "-e", "trace=bpf", "-e", "inject=bpf:retval=0x123456789"
    assert (
        f"= {0x123456789} (INJECTED)"
        in ours(tmp_path, *options, "/usr/bin/python3", "-c", script)[0]
    )


@pytest.mark.parametrize("result", ["0x7fff8", "0xdeadfacebadc0ded"])
def test_a_result_that_no_kernel_gives_is_shown_as_in_strace(tmp_path, result):
    calls = "prctl,fcntl,umask,sched_getscheduler,landlock_create_ruleset"
    options = "-e", f"trace={calls}", "-e", f"inject={calls}:retval={result}"
    script = "syscall $$_[0], $$_[1], $$_[2], 0, 0, 0 for [157, 46, 0], [157, 52, 0], [72, -1, 1]"
    script += ", [95, 0, 0], [145, 0, 0], [444, 0, 0]"
    arguments = *options, "perl", "-e", script
    assert ours(tmp_path, *arguments)[-7:] == lines_of(tmp_path, ["strace"], *arguments)[-7:]


def test_argv0_renames_the_command(tmp_path, backend):
    lines = ours(tmp_path, backend, "--argv0=other", "-e", "trace=execve", "/bin/true", "word")
    assert lines[0].startswith('execve("/bin/true", ["other", "word"], ')


def test_with_d_the_command_is_announced_and_renamed(tmp_path, backend):
    options = backend, "-D", "--argv0=other", "-e", "trace=none"
    # The pipe stays open until the tracer has ended too.
    result = run("sh", "-c", '"$@" 2>&1 | cat', "-", WEIR, "trace", *options, "sh", "-c", "echo $0")
    assert sorted(re.sub(r"\d+ attached", "attached", result.stdout).splitlines()) == [
        "+++ exited with 0 +++",
        "other",
        "weir: Process attached",
    ]


def test_the_limit_counts_the_calls_that_are_shown(tmp_path, backend):
    options = backend, "--syscall-limit=2", "-Z", "-e", "trace=chdir"
    lines = ours(tmp_path, *options, "sh", "-c", "for d in / /a / /b /c; do cd $d; done; true")
    assert [line.split(" =")[0] for line in lines] == ['chdir("/a")', 'chdir("/b")']


@pytest.mark.parametrize(
    "options",
    [
        ["-b", "execve", "-o", "|cat > trace"],
        ["-f", "-b", "execve", "-o", "|cat > trace"],
        ["--syscall-limit=3", "-o", "trace"],
        ["-f", "--syscall-limit=3", "-o", "trace"],
    ],
    ids=" ".join,
)
def test_weir_ends_when_it_has_left_the_command(tmp_path, backend, options):
    command = "sh", "-c", "exec /bin/sleep 60"
    with started(WEIR, "trace", backend, *options, *command, cwd=tmp_path) as tracer:
        assert tracer.wait(30) == 0


@pytest.mark.parametrize("options", ["-b execve", "-f -b execve"])
def test_without_a_pipe_a_command_that_is_left_is_waited_for(tmp_path, backend, options):
    script = f"exec sh -c 'exec >&- 2>&-; sleep 0.1; : > {tmp_path}/late'"
    for tracer in (["strace"], [WEIR, "trace", backend]):
        lines_of(tmp_path, tracer, *options.split(), "sh", "-c", script)
        (tmp_path / "late").unlink()


def test_a_child_is_followed_after_its_parent_is_left(tmp_path, backend):
    script = "mkfifo f; (read x < f; cd /) & exec sh -c 'echo > f'"
    options = backend, "-f", "-b", "execve", "-e", "chdir", "-o", "|cat > trace"
    weir("trace", *options, "sh", "-c", script, cwd=tmp_path, check=True)
    assert 'chdir("/")' in (tmp_path / "trace").read_text()


@pytest.mark.parametrize(
    "options, script, status",
    [
        ("-f -b execve", "exec sh -c 'exit 3'", 0),
        ("-f -b execve", "/bin/true; exit 3", 3),
        ("--syscall-limit=1", "exit 3", 0),
        ("--syscall-limit=1 -e exit_group", "exit 3", 3),
        # Freeing its memory takes a while between its end in the trace and its status.
        ("--syscall-limit=1 -e exit_group", "exec dd if=/dev/zero of=/dev/full bs=300M", 1),
    ],
)
def test_the_status_is_the_commands_only_if_it_ends_traced(
    tmp_path, backend, options, script, status
):
    ours(tmp_path, backend, *options.split(), "sh", "-c", script, status=status)


@pytest.mark.parametrize("calls", ["openat,execve,exit_group", "!read,mmap", "%process"])
def test_the_filter_changes_no_line(tmp_path, calls):
    def names(*options):
        command = "sh", "-c", "cat /dev/null; (cd /); true"
        lines = ours(tmp_path, "--backend=ptrace", "-f", "-e", f"trace={calls}", *options, *command)
        return sorted(line.split("(")[0] for line in lines if line[0].isalpha())

    assert names("--seccomp-bpf") == names()


def test_only_the_ptrace_back_end_has_a_filter(backend):
    options = "-f", "--seccomp-bpf", "-e", "trace=chdir", "-o", "/dev/null"
    command = "grep", "Seccomp_filters", "/proc/self/status"
    added = int(weir("trace", backend, *options, *command).stdout.split()[1])
    assert added - int(run(*command).stdout.split()[1]) == backend.endswith("ptrace")


@pytest.mark.parametrize("options", ["--kill-on-exit", "--backend=ptrace --seccomp-bpf -f"])
def test_the_command_dies_with_weir(tmp_path, options):
    script = f"echo $$. > {tmp_path}/pid; exec sleep 60"
    with started(
        WEIR, "trace", *options.split(), "-e", "trace=chdir", "sh", "-c", script
    ) as tracer:
        await_text(tmp_path / "pid", ".")
        os.kill(tracer.pid, signal.SIGKILL)
        pid = int((tmp_path / "pid").read_text().strip(".\n"))
        wait_until(lambda: has_ended(pid), "the command to be killed")


@pytest.mark.parametrize("limit", ["--syscall-limit=1", "--duration=1h", "--max-size=1G"])
def test_a_program_that_is_to_outlive_the_trace_gets_no_filter(tmp_path, limit):
    options = "--backend=ptrace", "-f", "--seccomp-bpf", limit, "-e", "trace=chdir"
    command = "grep", "Seccomp_filters", "/proc/self/status"
    result = weir("trace", *options, "-o", tmp_path / "trace", *command)
    assert result.stdout == run(*command).stdout
    assert "--seccomp-bpf has no effect" in result.stderr


def test_the_end_is_shown_after_an_exec_by_a_thread_that_is_not_traced(tmp_path, backend):
    result = weir("trace", backend, "-e", "trace=readv", program("lifecycle"), "exec")
    call, end = result.stderr.splitlines()
    assert call.startswith("readv(") and call.endswith("= ?")
    assert end == "+++ exited with 0 +++"


def test_a_call_at_which_seccomp_ends_the_thread_is_shown(backend):
    if "Seccomp:\t0" not in run("cat", "/proc/self/status").stdout:
        pytest.skip("a process that has a seccomp filter cannot enter strict mode")
    script = "syscall 157, 22, 1; syscall 81, 77"
    result = weir("trace", backend, "--ledger", "-e", "trace=fchdir", "perl", "-e", script)
    lines = [oracle.unaligned(line) for line in result.stderr.splitlines()]
    assert lines[:2] == ["fchdir(77) = ?", "+++ killed by SIGKILL +++"]
    assert ledger_of(result.stderr)["delivered"] == 1 and "does not add up" not in result.stderr


def test_a_process_that_is_stopped_already_is_shown_so(tmp_path, backend):
    trace = tmp_path / "trace"
    with started("sh", "-c", "kill -STOP $$") as target:
        await_state(target.pid, "T")
        with started(WEIR, "trace", backend, "-e", "none", "-o", trace, "-p", target.pid) as tracer:
            await_text(trace, "---\n")
            target.kill()
            assert tracer.wait(30) == 0
    assert trace.read_text() == "--- stopped by SIGSTOP ---\n+++ killed by SIGKILL +++\n"


def test_always_is_a_time_to_be_interrupted():
    assert weir("trace", "--interruptible=always", "-o", "/dev/null", "true").returncode == 0


def python_lines(folder, tracer, options, script):
    command = "/usr/bin/python3", "-Sc", f"import os, ctypes; c = ctypes.CDLL(None); {script}"
    return lines_of(folder, tracer, "-e", "signal=none", *options.split(), *command)


def test_the_state_of_an_eventfd_or_a_signalfd_is_shown(tmp_path):
    options = "-e trace=eventfd2,signalfd4 --decode-fds=eventfd,signalfd"
    script = "os.eventfd(5); c.signalfd(-1, ctypes.byref(ctypes.c_long(0x202)), 0)"
    events, signals, _ = python_lines(tmp_path, [WEIR, "trace"], options, script)
    assert re.search(r"= 3<\{eventfd-count=0x5, eventfd-id=\d+(, eventfd-semaphore=0)?\}>$", events)
    assert signals == "signalfd4(-1, [INT USR1], 8, 0) = 4<signalfd:[INT USR1]>"


@needs_root
def test_a_new_namespace_is_shown(tmp_path):
    script = f"c.unshare(0x4000000); os.symlink(os.readlink('/proc/self/ns/uts'), '{tmp_path}/uts')"
    lines = python_lines(tmp_path, [WEIR, "trace"], "-e trace=unshare -e namespace=new", script)
    assert lines[0] == f"unshare(CLONE_NEWUTS) = 0 ({os.readlink(tmp_path / 'uts')})"


def test_the_wall_clock_stands_beside_the_system_time(tmp_path):
    options = "-c", "-U", "wall-total,wall-min,max-wall,wall-avg,total-time"
    head, _, row, *_ = ours(tmp_path, *options, "-e", "trace=clock_nanosleep", "sleep", "0.1")
    assert head.split() == "wall-total wall-min wall-max wall-avg seconds syscall".split()
    total, least, most, average, system = map(float, row.split()[:5])
    assert total == least == most >= 0.1 > system and average >= 100000


def test_a_raw_call_has_its_dumps(tmp_path, backend):
    script = """socketpair my $near, my $far, 1, 1, 0;
        send $near, "sent" x 20, 0; recv $far, my $got, 50, 0; recv $far, $got, 50, 0"""
    options = "-e trace=%net -e raw=all -e read=all -e write=all".split()

    def dumps(*tracer):
        lines = lines_of(tmp_path, tracer, *options, "perl", "-e", script)
        return [re.sub(r"(\w+\(0x\w+), .*\) =", r"\1", line) for line in lines]

    found = dumps(WEIR, "trace", backend)
    assert found == dumps("strace")
    assert sum(line.startswith(" | 00000") for line in found) == 3


@pytest.mark.parametrize("raw", ["none", "all"])
def test_a_buffer_that_runs_into_unmapped_memory_is_dumped_as_in_strace(tmp_path, backend, raw):
    def dumps(*tracer):
        options = "-e", "trace=write,writev", "-e", "write=9", "-e", f"raw={raw}"
        oracle.run_alike(
            [*tracer, "-o", tmp_path / "trace", *options, program("dumps")], tmp_path / "work"
        )
        return re.sub(r"pid \d+", "pid", (tmp_path / "trace").read_text())

    assert dumps(WEIR, "trace", backend) == dumps("strace")
    assert " | <Cannot fetch 24464 bytes from pid @0x" in dumps("strace")


def test_the_descriptor_of_a_signal_is_named(tmp_path, backend):
    script = """if True:
        import fcntl, os, signal
        signal.signal(signal.SIGIO, lambda *_: None)
        ends = os.pipe()
        fcntl.fcntl(ends[0], fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(ends[0], fcntl.F_SETSIG, signal.SIGIO)
        fcntl.fcntl(ends[0], fcntl.F_SETFL, os.O_ASYNC)
        os.write(ends[1], b"x")"""
    options = backend, "-y", "-e", "trace=none"
    assert "si_fd=3<pipe:[" in ours(tmp_path, *options, "/usr/bin/python3", "-Sc", script)[0]


@pytest.mark.parametrize("calls", ["none", "umask"])
def test_through_a_link_an_unknown_call_is_shown_under_every_set(tmp_path, backend, calls):
    (tmp_path / "strace").symlink_to(WEIR)
    script = "syscall(999, 1, 2, 3, 4, 5, 6); umask 0"
    arguments = "-e", f"trace={calls}", "perl", "-e", script
    lines = lines_of(tmp_path, [tmp_path / "strace", backend], *arguments)
    assert lines[0].startswith("syscall_0x3e7(0x1, ")
    assert lines == lines_of(tmp_path, ["strace"], *arguments)
    assert ours(tmp_path, backend, *arguments) == lines[1:]


@needs_root
def test_the_load_time_of_a_program_has_its_date(tmp_path):
    start = int(time.time())
    tracer = WEIR, "trace", "-v", "-e", "trace=bpf", "-o", tmp_path / "trace"
    run(*tracer, program("load_time"), check=True)
    date = re.search(r"load_time=\d+ /\* (\S+) ", (tmp_path / "trace").read_text())[1]
    assert (
        start - 1 <= datetime.strptime(date, "%Y-%m-%dT%H:%M:%S%z").timestamp() <= time.time() + 1
    )


def test_through_a_link_messages_start_with_its_name(tmp_path):
    (tmp_path / "strace").symlink_to(WEIR)
    result = run(tmp_path / "strace", "-f", "-e", "trace=none", "sh", "-c", "(true); true")
    assert re.search(rf"^{tmp_path}/strace: Process \d+ attached$", result.stderr, re.MULTILINE)


@pytest.mark.parametrize(
    "arguments",
    [
        "-f",
        "-Q true",
        "--nonesuch=1 true",
        "-o",
        "--trace",
        "-e nonesuch true",
        "-e nonesuch=1 true",
        "-e trace=open,%nonesuch true",
        "-e trace=/nonesuch true",
        "-e trace= true",
        "-e signal=NONESUCH true",
        "-e inject=open:error=ENONESUCH true",
        "-e fault=nonesuch true",
        "nonesuch",
        "./nonesuch",
        "-o /dev/null /",
        "-o nonesuch/trace true",
        "-p x",
        "-p ''",
        "-p 1000000000",
        "-qq -e none -p 1000000000 true",
    ],
)
def test_through_a_link_a_common_error_has_the_words_of_strace(tmp_path, arguments):
    (tmp_path / "strace").symlink_to(WEIR)
    theirs = run("strace", *shlex.split(arguments), cwd=tmp_path)
    found = run("strace", *shlex.split(arguments), cwd=tmp_path, executable=tmp_path / "strace")
    assert found.stderr.startswith("strace: ")
    assert (found.returncode, found.stderr) == (theirs.returncode, theirs.stderr)


def test_rare_spellings_are_taken(tmp_path):
    options = "--failing-only", "-s", "+2", "-e", "trace=write"
    lines = ours(tmp_path, *options, "sh", "-c", "echo abc >/dev/full; echo abc >/dev/null")
    assert lines[0].startswith('write(1, "ab"..., 4) = -1 ENOSPC') and len(lines) == 2


def test_what_is_gone_is_described_as_in_strace(tmp_path, backend):
    script = f"""socketpair my $near, my $far, 1, 1, 0; listen $near, 1; close $far;
        listen $near, 1;
        mkdir "{tmp_path}/d"; chdir "{tmp_path}/d"; rmdir "../d"; syscall 258, -100, 0, 0"""
    options = backend, "-yy", "-e", "trace=listen,mkdirat"
    before, after, deleted, _ = ours(tmp_path, *options, "perl", "-e", script)
    assert re.match(r"listen\(\d<UNIX-STREAM:\[\d+->\d+\]>", before) and after == before
    assert deleted.startswith(f"mkdirat(AT_FDCWD<{tmp_path}/d (deleted)>, ")


def test_a_group_has_no_name_and_the_least_pid_no_translation(tmp_path, backend):
    script = """setpgrp; fcntl STDIN, 15, pack "ii", $_, $$ for 1, 2, 3; syscall 62, -2**31, 0"""
    arguments = "--decode-pids=all", "-e", "trace=fcntl,kill", "perl", "-e", script

    def lines(*tracer):
        return [re.sub(r"pid=\d+", "", line) for line in lines_of(tmp_path, tracer, *arguments)]

    assert lines(WEIR, "trace", backend) == lines("strace")
