"""weir diff: no difference between two runs of one command, and a planted cause near the top."""

import contextlib
import http.server
import json
import os
import shutil
import socket
import sys
import threading

import jsonschema
import pytest
from harness import ROOT, WEIR, run, weir
from schema import SCHEMA

ENVIRONMENT = {"PATH": "/usr/bin:/bin", "HOME": "/nonexistent", "LC_ALL": "C"}
PYTHON = sys.executable, "-B", "-s"


class Runs:
    """Records commands, each in the same empty folder."""

    def __init__(self, folder):
        self.folder, self.work = folder, folder.resolve() / "work"
        self.paths = []
        self.clear()

    def clear(self):
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir()

    def record(self, *command, cwd=None, **variables):
        self.paths.append(self.folder / f"{len(self.paths)}.weir")
        environment = ENVIRONMENT | variables
        return weir("record", "-o", self.paths[-1], *command, cwd=cwd or self.work, env=environment)

    def differences(self):
        result = weir("diff", "--json", *self.paths)
        lines = [json.loads(line) for line in result.stdout.splitlines()]
        assert (result.returncode, result.stderr) == (int(bool(lines)), "")
        for line in lines[:20]:
            jsonschema.validate(line, SCHEMA)
        return [(line["kind"], line["subject"], line["a"], line["b"]) for line in lines]

    def lasting_differences(self):
        """A busy machine can make any call slow."""
        return [line for line in self.differences() if line[0] != "time"]


@pytest.fixture
def runs(tmp_path):
    return Runs(tmp_path)


@contextlib.contextmanager
def server(port=0):
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", port), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.01], daemon=True).start()
        yield listener.server_port
        listener.shutdown()


MAKE = """for n in 1 2 3 4 5 6; do echo "int f$n(void) { return $n; }" > f$n.c; done
echo 'int main(void) { return 0; }' > main.c
printf 'main: main.o f1.o f2.o f3.o f4.o f5.o f6.o\\n' > Makefile
make -s -j4"""
GIT = """git init -q .; echo text > file; git add file
git -c user.name=a -c user.email=a@example.org commit -qm first; git gc -q; git status; git log"""
THREADS = """import concurrent.futures, json, os, socket, subprocess, tempfile
def work(n):
    with tempfile.TemporaryDirectory() as folder, open(f"{folder}/{os.getpid()}.txt", "w") as file:
        subprocess.run(["cat", file.name, f"/proc/{os.getpid()}/stat"], capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        socket.create_connection(listener.getsockname()).close()
with concurrent.futures.ThreadPoolExecutor(4) as pool: list(pool.map(work, range(8)))"""


@pytest.mark.parametrize(
    "command",
    [["sh", "-ec", MAKE], ["sh", "-ec", GIT], [*PYTHON, "-c", THREADS], ["-v", "sh", "-ec", MAKE]],
    ids=["make", "git", "python", "environments"],
)
def test_two_runs_of_one_command_do_not_differ(runs, command):
    for year in 2020, 2021:
        runs.clear()
        # The commits then have different hashes, as they do a second apart.
        dates = {"GIT_COMMITTER_DATE": f"{year}-01-01T00:00:00Z"} if GIT in command else {}
        assert runs.record(*command, **dates).returncode == 0
    assert runs.lasting_differences() == []


def test_curl_differs_only_when_the_port_is_refused(runs):
    with server() as port:
        for _ in range(2):
            assert runs.record("curl", "-s", f"http://127.0.0.1:{port}/").returncode == 0
    assert runs.lasting_differences() == []
    runs.paths.pop()
    with socket.socket() as closed:
        closed.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        closed.bind(("127.0.0.1", port))
        runs.record("curl", "-s", f"http://127.0.0.1:{port}/")
    found = runs.differences()
    assert found[0] == (
        "result",
        f"connect tcp:127.0.0.1:{port}",
        "no error",
        "ECONNREFUSED (Connection refused)",
    )
    assert ("exited with 0", "exited with 7") in [line[2:] for line in found]


@pytest.mark.parametrize("module", ["random", "json"])
def test_a_module_that_shadows_another(runs, module):
    (runs.work / "main.py").write_text(
        "import json, random, email.utils; json.dumps(random.random())"
    )
    runs.record(*PYTHON, "main.py")
    (runs.work / f"{module}.py").touch()
    assert runs.record(*PYTHON, "main.py").returncode == 1
    assert f"{runs.work}/{module}.py" in str(runs.differences()[:3])


def test_a_denied_file_comes_first_with_its_context(runs):
    script = runs.work / "script"
    script.write_text("#!/bin/sh\ncat /etc/passwd")
    for mode in 0o755, 0o644:
        script.chmod(mode)
        runs.record("sh", "-c", "cat /etc/group; exec ./script")
    assert runs.differences()[0] == (
        "result",
        f"execve {script}",
        "no error",
        "EACCES (Permission denied)",
    )
    text = weir("diff", *runs.paths).stdout
    assert text.startswith(f"result      execve {script}\n         a: no error\n")
    assert " of b), after " in text.splitlines()[3]


def test_a_missing_file_is_listed_once(runs):
    (runs.work / "settings").touch()
    runs.record("cat", "settings")
    runs.clear()
    runs.record("cat", "settings")
    path = f"{runs.work}/settings"
    assert [line for line in runs.differences() if line[1].endswith(path)] == [
        ("result", f"openat {path}", "no error", "ENOENT (No such file or directory)")
    ]


def test_another_library_and_the_variable_that_chose_it(runs):
    (usual,) = (word for word in run("ldd", "/bin/ls").stdout.split() if "/libselinux" in word)
    shutil.copy(usual, runs.work)
    runs.record("-v", "ls", "/")
    runs.record("-v", "ls", "/", LD_LIBRARY_PATH=str(runs.work))
    found = runs.differences()
    assert ("library", "libselinux.so.1", usual, f"{runs.work}/libselinux.so.1") in found[:3]
    assert ("environment", "LD_LIBRARY_PATH", "not set", str(runs.work)) in found


def test_arguments_processes_sizes_and_counts(runs):
    for count, extra in (10, ":"), (5000, "env true"):
        (runs.work / "script").write_text(
            f"dd if=/dev/zero of=/dev/null bs=1 count={count}; {extra}; :"
        )
        (runs.work / "data").write_text("x" * count)
        runs.record("sh", "-c", "cat data; . ./script")
    found = runs.differences()
    command = "dd if=/dev/zero of=/dev/null bs=1 count="
    assert ("arguments", "dd", f"{command}10", f"{command}5000") in found
    assert ("process", "true", "not run", "run once") in found
    assert ("file", f"{runs.work}/data", "10 bytes", "5000 bytes") in found
    assert {subject for kind, subject, *_ in found if kind == "count"} == {"read", "write"}


def test_of_inherited_files_only_the_input_has_a_size_that_counts(runs):
    for text in "a\n", "bb\n":
        (runs.work / "input").write_text(text)
        runs.paths.append(runs.folder / f"{len(text)}.weir")
        script = '"$0" record -o "$1" cat <input >>log'
        run("sh", "-c", script, WEIR, runs.paths[-1], cwd=runs.work, check=True)
    assert runs.lasting_differences() == [("file", f"{runs.work}/input", "2 bytes", "3 bytes")]


def test_another_directory_is_one_difference(runs):
    for name in "here", "there":
        (runs.work / name).mkdir()
        runs.record("sh", "-c", "echo > one; cat one", cwd=runs.work / name)
    assert [line[1] for line in runs.lasting_differences()] == ["the working directory"]


def test_text_is_bounded_and_escaped(runs):
    runs.record("sh", "-c", ":")
    runs.record("sh", "-c", 'for n in $(seq 30); do : > "\033$n"; done')
    short, whole = (weir("diff", *options, *runs.paths).stdout for options in ([], ["--all"]))
    assert "more of this kind" in short and "more of this kind" not in whole
    assert "\033" not in whole and whole.count("b: written") == 30


@pytest.mark.parametrize(
    "second, message", [([], "give two"), (["absent"], "cannot open"), ([os.devnull], "empty")]
)
def test_trouble_has_the_status_2(second, message):
    result = weir("diff", ROOT / "tests/samples/version1.weir", *second)
    assert (result.returncode, result.stdout) == (2, "") and message in result.stderr
