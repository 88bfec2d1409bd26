"""The differential test: real programs print the same lines under weir as under strace."""

import functools
import re
import shlex
import shutil
import subprocess

import oracle
import pytest
from harness import BACKENDS, WEIR, needs_root, started, wait_until
from tracing import await_state

LEAST_SHARE = 0.995
ATTEMPTS = 3

# These make the same calls in each run, so separate runs can be compared.
PROGRAMS = {
    "awk": "awk '{ sum += $1 } END { print sum }' numbers",
    "bash": "bash -c 'for f in *; do echo $f > /dev/null; done; read x < numbers; ulimit -n 99'",
    "cat": "cat numbers missing",
    "chmod": "chmod -R go-r tree",
    "cp": "cp -a tree copy",
    "date": "date -r numbers",
    "dd": "dd if=numbers of=copy bs=100 conv=fsync status=none",
    "df": "df --output=fstype .",
    "diff": "diff -r tree tree/inner",
    "du": "du -a tree",
    "find": "find tree -size +0 -printf '%p %s\\n'",
    "gcc": "gcc -pipe -S -o hello.s hello.c",
    "git": "git init -q repository",
    "grep": "grep -r 7 tree numbers",
    "gzip": "gzip -k numbers",
    "id": "id",
    "ip": "ip address show lo",
    "ln": "ln -sf numbers link",
    "ls": "ls -lR tree",
    "make": "make -s",
    "mv": "mv tree moved",
    "perl": "perl -e 'open F, q(numbers); print <F>; mkdir q(d); select undef, undef, undef, 0'",
    "python": "/usr/bin/python3 -SB -c 'import json, socket; socket.socketpair()[0].send(b\"x\")'",
    "rm": "rm -r tree",
    "sed": "sed -i s/1/one/ numbers",
    "sort": "sort --parallel=1 -n -o sorted numbers",
    "sqlite3": "sqlite3 data 'create table t(a); insert into t values(1); select * from t'",
    "ss": "ss -ltn src 127.0.0.1:9",
    "stty": "stty -F /dev/ptmx -a",
    "tar": "tar cf archive tree",
    "touch": "touch -d 2001-02-03 numbers",
    "uname": "uname -a",
}

# Threads make other calls in each run. So weir, without ptrace, watches the very run that strace
# traces, and nothing is masked.
THREADED_PROGRAMS = {
    "go": "gofmt -l hello.c",
    "http": "/usr/bin/python3 -SB serve.py",
    "java": "java -Xshare:auto -XX:-UsePerfData -version",
    "node": 'node -e \'require("fs").promises.readFile("numbers").then(console.log)\'',
}

SERVER = """
import http.server, subprocess, threading
server = http.server.HTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
threading.Thread(target=server.handle_request).start()
subprocess.run(["curl", "-s", "--noproxy", "*", f"http://127.0.0.1:{server.server_port}/numbers"])
"""

TAR = "tar cvf archive numbers tree missing /dev/null"
OPTIONS = [
    *"-v -y -yy -x -xx -i -n -Y -z -Z -q -qq -qqq -t -tt -ttt -r -T -f -ff".split(),
    "-s 0",
    "-s 5000",
    "-a 0",
    "-a 72",
    "-X raw",
    "-X verbose",
    "-P numbers -P tree/inner",
    "-e trace=%file",
    "-e trace=%desc",
    "-e trace=%memory,%process",
    "-e trace=%%stat,%%statfs,%creds,%pure,%signal",
    "-e trace=/^(open|close),?nothing,mmap@64,read@32",
    "-e !read,write",
    "-e status=failed,unfinished",
    "-e abbrev=!newfstatat",
    "-e verbose=none",
    "-e raw=read,openat",
    "-e read=3,4 -e write=all",
    "-e decode-fds=dev",
    "-e quiet=exit",
    "--strings-in-hex=non-ascii-chars",
    "-A",
    "-o '|cat > ../trace'",
    "-I 2",
    "-C -S name -U name,calls,errors",
    "-c -S calls -U calls,name -e read,write,close",
    "--seccomp-bpf -f -e trace=%file",
    "--timestamps=unix,ns --syscall-times=ms --relative-timestamps=ns",
]

# It starts a child and gets signals. Unlike a shell, it takes SIGCHLD at the same point each time.
PARENT = "perl -e '$SIG{USR1} = sub {}; kill USR1, $$; system q(true); exec qw(cat missing)'"
PARENT_OPTIONS = [
    "-ff -Y -e trace=!clone,wait4",
    "-ff --decode-pids=pidns",
    "-b execve",
    "-D",
    "-DD",
    "-e signal=USR1",
    "-e signal=!CHLD -e trace=%process",
]

# What may differ: a pattern for strace's line and weir's, joined by a newline, and the reason.
EXPLAINED = {
    r"nla_type=0x\w+ /\* IFLA_\?\?\? \*/.*\n.*RTM_NEWLINK": "weir names newer attributes",
    r"^sysinfo\(\{uptime=.*\) = 0\nsysinfo\(\{uptime=.*\) = 0$": "the state of the machine",
}
# These differ between runs of strace too, but two runs can agree by chance.
FREE_SPACE = re.compile(r"\b(f_bfree|f_bavail|f_ffree)=\d+")
TIME = re.compile(r"^[ (+\d:.]*\.\d{3,}|<\d+\.\d+>$")
CPU_TIME = re.compile(r"(?<=si_[us]time=)\d+ /\* [\d.]+ s \*/")


def prepare(directory):
    (directory / "numbers").write_text("".join(f"{i}\n" for i in range(500)))
    (directory / "hello.c").write_text('#include <stdio.h>\nint main() { puts("hello"); }\n')
    (directory / "Makefile").write_text("made: numbers\n\t$(file >$@,text)\n")
    (directory / "serve.py").write_text(SERVER)
    (directory / "tree" / "inner").mkdir(parents=True)
    (directory / "tree" / "inner" / "caf\xe9 \t").write_bytes(bytes(range(256)))
    (directory / "tree" / "link").symlink_to("../numbers")


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("real")


def words_of(command):
    words = shlex.split(command)
    if not shutil.which(words[0], path=oracle.ENVIRONMENT["PATH"]):
        pytest.skip(f"{words[0]} is not installed")
    return words


def take_files(scratch, name):
    """The lines of each file of a trace, by thread."""
    traces = {}
    for path in scratch.glob(f"{name}*"):
        traces[int(path.suffix[1:] or 0)] = oracle.read_lines(path)
        path.unlink()
    return traces


def run_in(scratch, *command):
    oracle.run_alike(command, scratch / "work", prepare, stdout=subprocess.DEVNULL)


def trace(scratch, tracer, options, command):
    # The pipe stays open until a tracer that has left its parent has ended too.
    waiting = ["sh", "-c", '"$@" 2>&1 | cat', "sh"] if options.startswith("-D") else []
    arguments = "-o", scratch / "trace", *shlex.split(options), *words_of(command)
    run_in(scratch, *waiting, *tracer, *arguments)
    traces = take_files(scratch, "trace")
    lines = [line for thread in sorted(traces) for line in traces[thread]]
    lines = [TIME.sub(lambda time: re.sub(r"\d", "0", time[0]), line) for line in lines]
    lines = [FREE_SPACE.sub(r"\1=0", CPU_TIME.sub("0", line)) for line in lines]
    # The first execve is made by the tracer's own code, so its addresses are the tracer's.
    if "execve(" in lines[0]:
        lines[0] = re.sub("(7ff|555)[0-9a-f]{9}", "tracer", lines[0])
    return lines


@functools.lru_cache(maxsize=None)
def compare_runs(scratch, backend, options, command):
    """Returns the number of lines, and those that differ."""
    references = [trace(scratch, ["strace"], options, command)]
    for _ in range(ATTEMPTS):
        lines = trace(scratch, oracle.weir_trace(backend), options, command)
        references.append(trace(scratch, ["strace"], options, command))
        if not (found := oracle.differences(lines, references)):
            break
    return len(references[0]), found


@functools.lru_cache(maxsize=None)
def compare_one_run(scratch, command):
    outer = WEIR, "trace", "--overflow=drop", "--buffer=64M", "-ff", "-o", scratch / "ours"
    inner = "strace", "-ff", "-o", scratch / "theirs"
    run_in(scratch, *outer, *inner, *words_of(command))
    ours, theirs = take_files(scratch, "ours"), take_files(scratch, "theirs")
    found = {}
    for thread, expected in theirs.items():
        lines = ours.get(thread, [])
        # strace sets up its command before it begins to trace.
        if thread == min(theirs):
            lines = lines[next(i for i, line in enumerate(lines) if line.startswith("execve")) :]
        # A thread that exit_group kills while strace holds it makes no last call, or half of one.
        cut_short = any(line.endswith("<unfinished ...>") for line in expected[-2:])
        if cut_short or not any(line.startswith("exit") for line in lines[-2:]):
            shared = max(len(expected), len(lines)) - 2
            lines, expected = lines[:shared], expected[:shared]
        found.update(
            {(thread, at): pair for at, pair in oracle.differences(lines, [expected]).items()}
        )
    return sum(map(len, theirs.values())), found


def check(count, found):
    assert count > 0
    unexplained = {
        place: pair
        for place, pair in found.items()
        if not any(re.search(pattern, "{}\n{}".format(*pair)) for pattern in EXPLAINED)
    }
    if unexplained:
        pytest.fail(oracle.describe(unexplained), pytrace=False)


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("name", PROGRAMS)
def test_program(scratch, name, backend):
    check(*compare_runs(scratch, backend, "-ff", PROGRAMS[name]))


@needs_root
@pytest.mark.parametrize("name", THREADED_PROGRAMS)
def test_threaded_program(scratch, name):
    check(*compare_one_run(scratch, THREADED_PROGRAMS[name]))


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("options", OPTIONS)
def test_option(scratch, options, backend):
    check(*compare_runs(scratch, backend, options, TAR))


@pytest.mark.parametrize("rule", ["inject=read:error=EIO:when=6", "fault=openat:when=7+2"])
def test_option_that_tampers(scratch, rule):
    check(*compare_runs(scratch, "auto", f"-e {rule}", TAR))


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("options", PARENT_OPTIONS)
def test_option_about_processes(scratch, options, backend):
    check(*compare_runs(scratch, backend, options, PARENT))


def trace_attached(scratch, tracer):
    """Attaches to two processes that wait for input, and ends one after the other."""
    output = scratch / "attached"
    output.write_text("")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with started("cat", **pipes) as first, started("cat", **pipes) as second:
        for process in first, second:
            process.stdin.write(b"\n")
            process.stdin.flush()
            process.stdout.readline()
            await_state(process.pid, "S")
        targets = "-p", first.pid, "-p", second.pid
        with started(*tracer, "-q", "-e", "trace=%desc", "-o", output, *targets) as tracing:
            wait_until(lambda: output.read_text().count("read(0") == 2, "both calls")
            for process in first, second:
                process.communicate(b"text")
            assert tracing.wait(20) == 0
    # Who is attached first decides which read is left unfinished.
    joined = r" <unfinished \.\.\.>\n<\.\.\. \w+ resumed>"
    lines = [line.split(maxsplit=1) for line in oracle.read_lines(output)]
    return [
        oracle.unaligned(
            re.sub(joined, "", "\n".join(text for pid, text in lines if int(pid) == each.pid))
        )
        for each in (first, second)
    ]


@pytest.mark.parametrize("backend", BACKENDS)
def test_several_attached_processes(scratch, backend):
    expected = trace_attached(scratch, ["strace"])
    assert trace_attached(scratch, oracle.weir_trace(backend)) == expected


@pytest.mark.parametrize("backend", BACKENDS)
def test_nearly_all_lines_are_identical(scratch, backend, record_property):
    results = [compare_runs(scratch, backend, "-ff", command) for command in PROGRAMS.values()]
    for command in THREADED_PROGRAMS.values() if backend == "bpf" else []:
        if shutil.which(command.split()[0], path=oracle.ENVIRONMENT["PATH"]):
            results.append(compare_one_run(scratch, command))
    total = sum(count for count, _ in results)
    share = 1 - sum(len(found) for _, found in results) / total
    record_property(
        backend, f"{share:.2%} of {total} lines of {len(results)} programs are identical"
    )
    assert share >= LEAST_SHARE
