"""Python frames, against Python's own traceback; and the advice for Node and Java.

WEIR_TEST_PYTHONS names further interpreters, with spaces between them.
"""

import gzip
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from harness import PROGRAMS, WEIR, needs_root, run, started, wait_until, weir
from schema import validated

SCENES = PROGRAMS / "stacks/scenes.py"
DEBIAN = "/usr/bin/python3"
PYTHONS = [DEBIAN, *os.environ.get("WEIR_TEST_PYTHONS", "").split()]


def python_frames(stack):
    return [
        [frame["function"], frame.get("file"), frame.get("line")]
        for frame in stack
        if frame.get("language") == "python"
    ]


def traced(tmp_path, *arguments):
    out = tmp_path / "out"
    result = weir("trace", "-fk", "-egetppid", "--json", "-o", out, *arguments, check=True)
    return [line["stack"] for line in validated(out) if line["type"] == "syscall"], result


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize(
    "scene",
    [
        pytest.param("plain", marks=pytest.mark.kernels),
        *"through_c threaded generated asynchronous forked recompiled deep".split(),
    ],
)
def test_frames_are_those_of_the_traceback(tmp_path, backend, python, scene):
    stacks, result = traced(tmp_path, backend, python, SCENES, scene)
    expected = [json.loads(line) for line in result.stdout.splitlines()]
    assert expected and [python_frames(stack) for stack in stacks] == expected
    assert not any(frame.get("truncated") for stack in stacks for frame in stack)
    assert result.stderr == ""


@pytest.mark.parametrize("python", PYTHONS)
def test_frames_stand_above_the_native_call_that_runs_them(tmp_path, backend, python):
    (stack,), _ = traced(tmp_path, backend, python, SCENES, "through_c")
    names = [frame.get("function") for frame in stack]
    kinds = "".join("p" if "language" in frame else "n" for frame in stack)
    assert re.fullmatch("n+pn+p+(n+p+)?n+", kinds) and "Py_RunMain" in names
    assert names[names.index("測定") + 1] == "__init__"


def test_a_stack_that_is_too_deep_says_so(tmp_path, backend):
    (stack,), result = traced(tmp_path, backend, DEBIAN, SCENES, "too_deep")
    frames = python_frames(stack)
    assert len(frames) > 1000 and frames == json.loads(result.stdout)[: len(frames)]
    last = max(index for index, frame in enumerate(stack) if "language" in frame)
    assert stack[last + 1]["truncated"] and stack[-1]["function"] == "_start"


def test_a_call_that_is_blocked_at_the_attach_has_its_frames(tmp_path, backend):
    out = tmp_path / "out"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with started(DEBIAN, SCENES, "waiting", **pipes) as target:
        expected = json.loads(target.stdout.readline())
        wait_until(lambda: Path(f"/proc/{target.pid}/syscall").read_text()[:2] == "0 ", "the read")
        with started(WEIR, "trace", backend, "-k", "--json", "-o", out, "-p", target.pid) as tracer:
            wait_until(lambda: out.exists() and '"read"' in out.read_text(), "the attach")
            target.stdin.close()
            assert tracer.wait(30) == 0
    assert (
        python_frames(next(line for line in validated(out) if "args" in line)["stack"]) == expected
    )


@needs_root
def test_frames_are_found_in_a_container(tmp_path):
    stacks, result = traced(tmp_path, "unshare", "-mpf", DEBIAN, SCENES, "threaded")
    assert python_frames(stacks[-1]) == json.loads(result.stdout)


@needs_root
@pytest.mark.parametrize("python", PYTHONS)
def test_samples_have_frames_in_every_export(tmp_path, python):
    recording, out = tmp_path / "recording", tmp_path / "out"
    weir("record", "-g", "-e", "cpu-clock", "-o", recording, python, SCENES, "busy", check=True)
    weir("report", recording, "--json", "-o", out, check=True)
    stacks = [line["stack"] for line in validated(out) if line["type"] == "sample"]
    # A sample may fall between two writes that link the frames, and then says so.
    whole = [python_frames(stack) for stack in stacks if not any("truncated" in at for at in stack)]
    assert len(whole) > len(stacks) * 0.8
    own = [stack for stack in whole if stack and stack[0][:2] == ["<genexpr>", str(SCENES)]]
    assert {tuple(name for name, *_ in stack) for stack in own} == {
        ("<genexpr>", "busy", "<module>")
    }
    for export in "folded", "pprof", "perfetto", "summary":
        weir("report", recording, f"--format={export}", "-o", out, check=True)
        content = out.read_bytes()
        assert b"<genexpr>" in (gzip.decompress(content) if export == "pprof" else content)


def test_perf_shows_the_frames(tmp_path):
    recording, export = tmp_path / "recording", tmp_path / "perf.data"
    command = [DEBIAN, SCENES, "through_c"]
    result = weir("record", "-g", "-e", "syscall:getppid", "-o", recording, *command, check=True)
    expected = [f"py::{name}:{file}:{line}" for name, file, line in json.loads(result.stdout)]
    weir("report", recording, "--format=perf", "-o", export, check=True)
    script = run("perf", "script", "-i", export, "-F", "ip,sym", check=True).stdout
    assert re.findall(r"py::.*", script) == expected
    assert script.index("getppid") < script.index(expected[0]) < script.index("Py_RunMain")
    report = run("perf", "report", "-i", export, "--stdio", "--children", check=True)
    assert expected[0] in report.stdout and report.stderr == ""


@needs_root
@pytest.mark.kernels
def test_perf_shows_the_frames_below_the_kernels(tmp_path):
    """Where perf reads the kernel's symbols from /proc/kcore, it forgets all earlier ones."""
    recording, export = tmp_path / "recording", tmp_path / "perf.data"
    command = [DEBIAN, "-Sc", "import os; os.fork() and os.wait()"]
    weir("record", "-g", "-e", "sched:sched_process_fork", "-o", recording, *command, check=True)
    weir("report", recording, "--format=perf", "-o", export, check=True)
    script = run("perf", "script", "-i", export, "-F", "ip,sym", check=True).stdout
    assert script.index("kernel_clone") < script.index("py::<module>:<string>:1")


def test_names_that_are_not_ascii_are_shown_as_they_are():
    script = "import os\ndef 測定(): os.getppid()\nexec(compile('測定()', 'ü\\x9b\\u202e', 'exec'))"
    text = weir("trace", "-k", "-egetppid", DEBIAN, "-Xutf8", "-c", script, check=True).stderr
    assert " > 測定 at <string>:2\n" in text and r" > <module> at ü\302\233\342\200\256:1" in text


def test_an_unknown_release_gets_one_message(tmp_path):
    source = tmp_path / "old.c"
    source.write_text(
        "int getppid(void); void PyEval_EvalFrameEx(void) { getppid(); getppid(); }"
        "int main(void) { PyEval_EvalFrameEx(); }"
    )
    run("gcc", source, "-o", tmp_path / "old", check=True)
    stacks, result = traced(tmp_path, tmp_path / "old")
    assert result.stderr.count("CPython 3.11 to 3.14") == 1
    assert [python_frames(stack) for stack in stacks] == [[], []]


def test_the_advice_for_node_gives_names(tmp_path):
    script = (
        "function buy() { process.kill(process.pid, 0) }; buy(); buy(); console.log(process.pid)"
    )
    advised = weir("trace", "-k", "-ekill", "node", "-e", script, cwd=tmp_path).stderr
    (flags,) = re.findall("start node with (.*)", advised)
    result = weir("trace", "-k", "-ekill", "node", *flags.split(), "-e", script, cwd=tmp_path)
    os.unlink(f"/tmp/perf-{result.stdout.strip()}.map")
    assert "buy" in result.stderr and "start node" not in result.stderr


JAVA = """public class Shop {
    static void buy() throws Exception { System.in.read(); }
    public static void main(String[] words) throws Exception {
        for (;;) { System.out.println("ready"); buy(); }
    }
}"""


@pytest.mark.skipif(not os.path.exists("/usr/bin/jcmd"), reason="needs a JDK, for jcmd")
def test_the_advice_for_java_gives_names(tmp_path):
    (tmp_path / "Shop.java").write_text(JAVA)
    run("javac", "Shop.java", cwd=tmp_path, check=True)
    # Compiles that method at its first call, as warming up would.
    warm = ["-Xcomp", "-XX:CompileCommand=quiet", "-XX:CompileCommand=compileonly,Shop::buy"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with started("java", "-XX:+PreserveFramePointer", *warm, "Shop", cwd=tmp_path, **pipes) as java:
        assert java.stdout.readline() == b"ready\n"

        def attach(wanted):
            log = tmp_path / "log"
            command = [WEIR, "trace", "-fk", "-eread", "-p", java.pid]
            with open(log, "w") as errors, started(*command, stderr=errors) as tracer:
                wait_until(lambda: "read(0" in log.read_text(), "the attach")
                tracer.terminate()
                tracer.wait(30)
            assert wanted in log.read_text()

        attach(
            "-XX:+PreserveFramePointer, and once it has warmed up run: jcmd PID Compiler.perfmap"
        )
        run("jcmd", java.pid, "Compiler.perfmap", check=True)
        try:
            attach("Shop.buy()")
        finally:
            os.unlink(f"/tmp/perf-{java.pid}.map")
