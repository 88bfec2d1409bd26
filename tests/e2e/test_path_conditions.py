"""Conditions on paths and users, in the kernel and in a report; and globs in -P."""

import os
import sys

import pytest
from events import capture
from harness import needs_root, weir
from recordings import report_lines
from tracing import traced

pytestmark = pytest.mark.kernels
# Each call has its number as its mode, and the last two a name on a page that is not resident.
# The one that reaches the root must be a call that fails.
SCRIPT = """
import ctypes, mmap, os
os.mkdir("etc"), os.mkdir("etc/deep")
etc = os.open("etc", os.O_RDONLY)
with open("name", "wb") as file:
    file.write(b"etc/a.conf\\0")
libc = ctypes.CDLL(None)
libc.mmap.restype = ctypes.c_void_p
names = [os.getcwd() + "/etc/a.conf", "etc//./a.conf", "etc/deep/../a.conf"]
names += ["etc/b.conf", "a.conf", "etc/a.confs"]
for number, name in enumerate(names):
    libc.chmod(name.encode(), number)
libc.fchmodat(etc, b"a.conf", 6, 0)
assert libc.mkdirat(etc, b"../../../../../../../../../../../../..", 7) < 0
libc.chmod(ctypes.c_void_p(libc.mmap(None, 4096, 1, 2, os.open("name", 0), 0)), 8)
libc.chmod(ctypes.c_void_p(1), 9)
"""
CONDITIONS = {
    'path == "HERE/etc/a.conf"': [0, 1, 2, 6, 8],
    'path == "a.conf"': [4, 6],
    'path != "HERE/etc/a.conf"': [3, 4, 5, 7, 9],
    'path ~ "HERE/etc/*.conf"': [0, 1, 2, 3, 6, 8],
    'path ~ "*/[!a].c?nf" || path == "/"': [3, 7],
    'path ~ "*a*a.conf*" && !(path ~ "*f") && errno == ENOENT': [5],
}


def modes(lines):
    return [int(line["args"]["mode"], 8) for line in lines]


@needs_root
@pytest.mark.parametrize("condition", CONDITIONS)
def test_a_path_is_tested_as_given_and_as_absolute(tmp_path, condition):
    here = tmp_path / "a"
    here.mkdir()
    event = "--event=syscall:chmod,fchmodat,mkdirat if " + condition.replace("HERE", str(here))
    command = [sys.executable, "-Sc", SCRIPT]
    assert (
        modes(capture(tmp_path, "trace", event, *command, cwd=here).of("syscall"))
        == CONDITIONS[condition]
    )
    os.rmdir(here / "etc/deep"), os.rmdir(here / "etc")
    weir("record", "-o", tmp_path / "r", *command, cwd=here, check=True)
    assert modes(report_lines(tmp_path / "r", "syscall", event)) == CONDITIONS[condition]


@needs_root
def test_a_path_is_known_after_an_exec_and_a_change_of_directory(tmp_path):
    (tmp_path / "in").mkdir()
    event = f'--event=syscall if ret == 0 && (path == "{tmp_path}/in" || path ~ "*/true")'
    seen = capture(tmp_path, "trace", event, "env", "-C", "in", "/bin/true", cwd=tmp_path)
    assert [line["name"] for line in seen.of("syscall")] == ["chdir", "execve"]


@needs_root
def test_uid_is_the_real_user_and_comm_takes_a_glob(tmp_path):
    code = "import os; os.getpgid(0); os.setresuid(12, 0, 0); os.getsid(0)"
    event = '--event=syscall:getpgid,getsid if uid == 12 && comm ~ "py*"'
    seen = capture(tmp_path, "trace", event, sys.executable, "-Sc", code)
    assert [line["name"] for line in seen.of("syscall")] == ["getsid"]


def test_trace_path_takes_a_glob_and_still_an_odd_name(tmp_path, backend):
    for name in "a.conf", "b.txt", "[c].txt":
        (tmp_path / name).touch()
    options = [backend, "-qqq", "-e", "trace=openat,close", "-P", "*.conf", "-P", "[c].txt"]
    text, _ = traced(tmp_path, *options, "cat", "a.conf", "b.txt", "[c].txt", cwd=tmp_path)
    assert [line.split(")")[0] for line in text.splitlines()] == [
        'openat(AT_FDCWD, "a.conf", O_RDONLY',
        "close(3",
        'openat(AT_FDCWD, "[c].txt", O_RDONLY',
        "close(3",
    ]


@pytest.mark.parametrize(
    "choice",
    [
        pytest.param(['--event=syscall:mkdir if path ~ "/dev/null/?"'], marks=needs_root),
        ["-e", "mkdir", "-P", "/dev/null/?"],
    ],
    ids=["condition", "-P"],
)
def test_a_question_mark_is_one_character(tmp_path, choice):
    paths = [f"/dev/null/{name}" for name in ("e", "é", "ab", "日", "日本")]
    trace = capture(tmp_path, "trace", "-f", *choice, "sh", "-c", 'mkdir "$@"; true', "-", *paths)
    assert [list(call["args"].values())[0][10:] for call in trace.of("syscall")] == ["e", "é", "日"]
