"""weir trace's output forms and refusals. test_real_programs.py compares each option's lines."""

import os
import pty
import re
import shlex

import oracle
import pytest
import schema
from harness import BACKENDS, WEIR, program, run, started, wait_until, weir


def without_numbers(text):
    """Pids and addresses differ between runs."""
    return oracle.unaligned(re.sub(r" *\b(0x[0-9a-f]+|\d\d+)\b *", " N ", text))


def traced_lines(tracer, *arguments):
    lines = run(*tracer, *arguments).stderr.splitlines()
    return [without_numbers(line) for line in lines if not re.search("weir|^strace: ", line)]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("mode", ["exec", "exit", "stop", "i386"])
def test_threads_end_as_in_strace(tmp_path, mode, backend):
    def files(tracer, name):
        calls = "trace=readv,execve,exit_group,kill,getpid"
        run(*tracer, "-ff", "-o", tmp_path / name, "-e", calls, program("lifecycle"), mode)
        paths = tmp_path.glob(f"{name}.*")
        return sorted(list(map(without_numbers, oracle.read_lines(path))) for path in paths)

    assert files(oracle.weir_trace(backend), "ours") == files(["strace"], "theirs")


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "options, mode",
    [
        ("-f -e trace=execve", "exec"),
        ("-f -e trace=none", "exit"),
        ("-f -e trace=none -e signal=!stop", "stop"),
        ("-f -e trace=none -e signal=SIGSTOP", "stop"),
        ("-e trace=getpid", "i386"),
        ("-q -e trace=getpid", "i386"),
    ],
)
def test_standard_error_is_that_of_strace(options, mode, backend):
    arguments = *options.split(), program("lifecycle"), mode
    expected = traced_lines(["strace"], *arguments)
    assert traced_lines(oracle.weir_trace(backend), *arguments) == expected


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "calls, is_shown", [("all", True), ("!getpid", True), ("getpid", False), ("none", False)]
)
def test_an_unknown_call_is_shown_only_in_a_set_that_holds_it(calls, is_shown, backend):
    command = "perl", "-e", "syscall 999"
    traced = run(*oracle.weir_trace(backend), "-e", f"trace={calls}", *command, check=True)
    assert ("syscall_0x3e7(" in traced.stderr) == is_shown


@pytest.mark.parametrize(
    "options, start, end",
    [
        ("-t", r"\d\d:\d\d:\d\d ", ""),
        ("--timestamps=precision:ns", r"\d\d:\d\d:\d\d\.\d{9} ", ""),
        ("--absolute-timestamps=unix,ms", r"\d{10}\.\d{3} ", ""),
        ("-t --timestamps=format:none", "", ""),
        ("--relative-timestamps=s", "     0 ", ""),
        ("-ttt -r", r"\d{10}\.\d{6} \(\+     0\.000000\) ", ""),
        ("--syscall-times=ms", "", r" <\d+\.\d{3}>"),
        ("--always-show-pid", r"\[pid +\d+\] ", ""),
    ],
)
def test_what_stands_around_a_line(options, start, end):
    lines = weir("trace", "-qq", "-e", "execve", *options.split(), "true").stderr
    assert re.fullmatch(rf"{start}execve\(.*\) = 0{end}\n", lines)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "options",
    [
        "-c -S name -U calls,errors",
        "-c -S calls -U name,errors -e mmap,access",
        "-C -w -S none -U count -e brk",
    ],
)
def test_counts_are_those_of_strace(options, backend):
    arguments = *options.split(), "-q", program("lifecycle"), "i386"
    expected = traced_lines(["strace"], *arguments)
    assert traced_lines(oracle.weir_trace(backend), *arguments) == expected


@pytest.mark.parametrize("backend", BACKENDS)
def test_only_the_wall_clock_counts_sleep(tmp_path, backend):
    def slept(*options):
        path = tmp_path / "counts"
        run(*oracle.weir_trace(backend), "-c", *options, "--json", "-o", path, "sleep", "0.2")
        counts = {event.get("name"): event for event in schema.validated(path)}
        return counts["clock_nanosleep"]["total_ns"]

    assert slept() < 200_000_000 <= slept("-w")


def test_output_can_be_appended_to_or_piped(tmp_path):
    path = tmp_path / "trace"
    for output in [("-o", path), ("-A", "-o", path), ("-o", f"|sleep 0.1; tr a-z A-Z >> {path}")]:
        weir("trace", "-e", "none", *output, "true", check=True)
    assert path.read_text() == "+++ exited with 0 +++\n" * 2 + "+++ EXITED WITH 0 +++\n"


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "options, announced",
    [([], "clock_nanosleep(CLOCK_REALTIME, 0, {tv_sec=60"), (["--json"], '"syscall_enter"')],
)
def test_a_blocked_call_is_shown(tmp_path, options, announced, backend):
    path = tmp_path / "trace"
    command = *oracle.weir_trace(backend), *options, "-e", "clock_nanosleep", "-o", path
    with started(*command, "sleep", "60"):
        wait_until(lambda: path.exists() and announced in path.read_text(), announced)


@pytest.mark.parametrize(
    "options, environment, coloured",
    [
        ([], {}, True),
        ([], {"NO_COLOR": "1"}, False),
        ([], {"TERM": "dumb"}, False),
        (["--color=never"], {}, False),
        (["-o", "|cat >&2"], {}, False),
    ],
)
def test_colour_is_for_terminals(options, environment, coloured):
    master, terminal = pty.openpty()
    with open(master, "rb", buffering=0) as screen, open(terminal, "wb") as output:
        environment = {"PATH": os.environ["PATH"], **environment}
        weir("trace", "-e", "none", *options, "true", stderr=output, env=environment)
        shown = b""
        while b"+++ exited" not in shown:
            shown += screen.read(4096)
    assert (b"\033[" in shown) == coloured


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "mode, types",
    [("exec", {"superseded", "syscall_enter"}), ("stop", {"signal", "stop"}), ("i386", {"count"})],
)
def test_json_follows_the_schema(tmp_path, mode, types, backend):
    path = tmp_path / "trace"
    run(*oracle.weir_trace(backend), "--json", "-finyC", "-o", path, program("lifecycle"), mode)
    assert {event["type"] for event in schema.validated(path)} >= {"thread", "exit", *types}


def test_json_keeps_every_byte_of_a_long_path(tmp_path):
    name = bytes(range(1, 256)).replace(b"/", b"") + "/\u00e9\uef80".encode() * 99
    weir("trace", "--json", "-e", "openat", "-o", tmp_path / "trace", "cat", name)
    paths = [
        event.get("args", {}).get("path", "") for event in schema.validated(tmp_path / "trace")
    ]
    assert name in [
        b"".join(bytes([ord(c) & 0xFF]) if "\uef80" <= c <= "\uefff" else c.encode() for c in path)
        for path in paths
    ]


@pytest.mark.parametrize(
    "options, named",
    [
        ("-a -1", "-1"),
        ("-s many", "many"),
        ("-X fancy", "fancy"),
        ("-e opnat", "openat"),
        ("-e trace=/[", "["),
        ("-e trace=open@16", "@16"),
        ("-e signal=SIGFOO", "SIGFOO"),
        ("-e status=good", "good"),
        ("-e quiet=loud", "loud"),
        ("-e read=1-3", "1-3"),
        ("-e decode-fds=colour", "colour"),
        ("--timestamps=weeks", "weeks"),
        ("--syscall-times=h", "'h'"),
        ("-c -S size", "size"),
        ("-c -U calls,count", "count"),
        ("-c -O soon", "soon"),
        ("-c -C", "-C"),
        ("-w", "-c"),
        ("-c -ff -o trace", "-ff"),
        ("-ff -o '|cat'", "-ff"),
        ("-o missing/trace", "missing/trace"),
    ],
)
def test_a_bad_value_is_named_and_has_the_status_of_strace(tmp_path, options, named):
    arguments = *shlex.split(options), "touch", "ran"
    result = weir("trace", *arguments, cwd=tmp_path)
    assert result.returncode == run("strace", *arguments, cwd=tmp_path).returncode == 1
    assert re.fullmatch(r"weir: .*\n", result.stderr) and named in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("option", ["-d", "--tips", "--kvm=vcpu", "-ekvm=vcpu"])
def test_an_option_that_weir_lacks_leaves_the_trace_as_it_is(option):
    result = weir("trace", option, "-e", "trace=none", "sh", "-c", "exit 3")
    assert result.returncode == 3
    *messages, end = result.stderr.splitlines()
    assert end == "+++ exited with 3 +++"
    assert ["has no effect" in line for line in messages] == [True] * ("kvm" in option)


def test_every_option_of_strace_is_known():
    for name in set(re.findall(r"--[a-z-]+", run("strace", "-h").stdout)):
        assert "unknown option" not in run(WEIR, "trace", name).stderr
