"""Stacks and symbols, by way of -k: what is right here is right for every other event too."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import BACKENDS, PROGRAMS, WEIR, needs_root, program, run, started, wait_until, weir
from schema import validated

OPTIMIZED = ("-O2", "-fomit-frame-pointer")
NO_PERF = "ptrace without perf events"


def scenes(*flags):
    return program("stacks/scenes.c", *OPTIMIZED, *flags)


def plugin():
    return program("stacks/plugin.c", "-shared", "-fPIC", "-fno-toplevel-reorder")


def line_of(mark):
    lines = (PROGRAMS / "stacks/scenes.c").read_text().splitlines()
    return next(number for number, text in enumerate(lines, 1) if f"line of {mark}" in text)


def names(stack):
    return [frame.get("function") for frame in stack]


@pytest.fixture(params=[*BACKENDS, NO_PERF])
def tracer(request):
    """The start of a command line that writes the stacks of getppid."""
    backend = request.param
    wrapper = [program("stacks/no_perf.c")] if backend == NO_PERF else []
    return [*wrapper, WEIR, "trace", f"--backend={backend.split()[0]}", "-fk", "-egetppid"]


@pytest.fixture
def stacks_of(tracer, tmp_path):
    def trace(*command):
        result = run(*tracer, "--json", "-o", tmp_path / "out", *command, check=True)
        trace.output = result.stdout
        return [line["stack"] for line in validated(tmp_path / "out") if line["type"] == "syscall"]

    return trace


@pytest.mark.parametrize(
    "flags",
    [
        pytest.param((), marks=pytest.mark.kernels),
        ("-static",),
        ("-no-pie", "-gdwarf-4", "-gz"),
        ("-m32",),
        ("-fno-asynchronous-unwind-tables",),
    ],
    ids=" ".join,
)
def test_code_without_frame_pointers_has_its_whole_stack(stacks_of, flags):
    (stack,) = stacks_of(scenes(*flags), "plain")
    start = names(stack).index("leaf")
    own = stack[start:][:4]
    assert names(own) == ["leaf", "inlined", "plain", "main"]
    assert [frame["line"] for frame in own[:3]] == [line_of(name) for name in names(own[:3])]
    assert [frame.get("inlined", False) for frame in own] == [False, True, False, False]
    assert {frame["file"] for frame in own} == {str(PROGRAMS / "stacks/scenes.c")}
    assert names(stack)[-1] == "_start"


@pytest.mark.parametrize(
    "scene, expected",
    [
        ("realigned", ["leaf", "realigned", "main", "_start"]),
        ("interrupted", ["leaf", "handler", "raise", "interrupted", "main", "_start"]),
        ("threaded", ["leaf", "worker"]),
        ("forked", ["leaf", "forked", "main", "_start"]),
    ],
)
def test_unusual_frames_are_crossed(stacks_of, scene, expected):
    (stack,) = stacks_of(scenes(), scene)
    assert [name for name in names(stack) if name in expected] == expected
    assert not stack[-1].get("truncated")


@pytest.mark.kernels
@pytest.mark.parametrize("flags", [0, 1 << 31], ids=["armed", "SS_AUTODISARM"])
def test_a_handler_on_a_signal_stack_leads_to_the_interrupted_code(stacks_of, flags):
    (stack,) = stacks_of(scenes(), "diverted", flags)
    expected = ["leaf", "handler", "raise", "diverted", "main", "_start"]
    assert [name for name in names(stack) if name in expected] == expected


def test_what_looks_like_the_context_of_a_signal_cuts_no_stack(stacks_of):
    (stack,) = stacks_of(scenes(), "littered")
    assert names(stack)[1:4] == ["leaf", "littered", "main"]
    assert names(stack)[-1] == "_start"


def hits_of(tmp_path, kind, *arguments):
    weir("trace", "-k", "-enone", "--json", "-o", tmp_path / "out", *arguments, check=True)
    return [line for line in validated(tmp_path / "out") if line["type"] == kind]


@needs_root
@pytest.mark.skipif(
    bool(os.environ.get("WEIR_TEST_VM")),
    reason="QEMU hangs at a single step that hits a watchpoint",
)
def test_an_instruction_that_is_stepped_for_a_probe_has_its_own_stack(tmp_path):
    events = ["--event=call:restock", "--event=watch:stock"]
    (hit,) = hits_of(tmp_path, "watch", *events, scenes(), "stepped")
    assert names(hit["stack"])[:3] == ["restock", "stepped", "main"]


@needs_root
def test_the_frame_limit_counts_kernel_frames(tmp_path):
    options = ["--event=sched:sched_process_fork", "--stack-trace-frame-limit=2"]
    (hit,) = hits_of(tmp_path, "tracepoint", *options, scenes(), "forked")
    assert [frame.get("library") for frame in hit["stack"]] == ["[kernel]", "[kernel]", None]
    assert hit["stack"][-1]["truncated"]


def test_frames_that_a_frame_pointer_may_have_skipped_are_marked(stacks_of):
    flags = ("-g0", "-fno-asynchronous-unwind-tables", "-fno-unwind-tables")
    (stack,) = stacks_of(scenes(*flags), "plain")
    assert names(stack)[1:3] == ["leaf", "[truncated]"]


def test_the_call_that_starts_a_thread_has_its_stack(stacks_of):
    stack = stacks_of("-eclone,clone3", scenes(), "threaded")[-1]
    assert names(stack)[-1] == "_start" and "pthread_create" in names(stack)


def test_a_deep_stack_is_whole_or_says_that_it_is_not(stacks_of):
    (stack,) = stacks_of(scenes(), "deep", 4000)
    assert (names(stack).count("recurse"), names(stack)[-1]) == (4000, "_start")
    (stack,) = stacks_of(scenes(), "deep", 50000)
    assert stack[-1] == {"function": "[truncated]", "truncated": True}
    (stack,) = stacks_of("--stack-trace-frame-limit=2", scenes(), "deep", 10)
    assert names(stack) == ["syscall", "leaf", "[truncated]"]


def test_a_stripped_library_gives_an_offset_and_never_the_nearest_name(stacks_of, tmp_path):
    stripped = tmp_path / "plugin.so"
    run("strip", "-o", stripped, plugin(), check=True)
    (stack,) = stacks_of(scenes(), "loaded", stripped)
    assert names(stack)[1:5] == ["leaf", None, "call_back", "loaded"]
    assert stack[2]["library"] == str(stripped)
    resolved = run("addr2line", "-fe", plugin(), stack[2]["library_offset"], check=True)
    assert resolved.stdout.split()[0] == "private_step"


def test_a_separate_debug_file_is_used_only_if_it_is_of_the_same_build(stacks_of, tmp_path):
    stripped, debug = tmp_path / "scenes", tmp_path / "scenes.debug"
    run("objcopy", "--only-keep-debug", scenes(), debug, check=True)
    run("objcopy", "--strip-all", f"--add-gnu-debuglink={debug}", scenes(), stripped, check=True)
    (stack,) = stacks_of(stripped, "plain")
    assert (stack[1]["function"], stack[1]["line"]) == ("leaf", line_of("leaf"))
    run("objcopy", "--only-keep-debug", scenes("-O0"), debug, check=True)
    (stack,) = stacks_of(stripped, "plain")
    assert names(stack)[1:4] == [None] * 3


@needs_root
def test_a_program_that_gains_privileges_has_names(tmp_path):
    """The kernel stops reporting what such a process maps."""
    copy = Path(shutil.copy(scenes(), tmp_path))
    os.chown(copy, 0, 65534)
    copy.chmod(0o2755)
    script = f"{copy} plain; {copy} forked; :"
    text = weir("trace", "-fk", "-egetppid", "sh", "-c", script, check=True).stderr
    assert text.count("(leaf+") == 2 and "[truncated]" not in text


def test_processes_share_frames_and_yet_have_their_own_addresses(tmp_path, backend):
    def count_frames(times):
        script = f"for i in $(seq {times}); do {scenes()} plain; done"
        options = ["-fki", "-egetppid", f"--record={tmp_path}/recording"]
        weir("trace", backend, *options, "sh", "-c", script, check=True)
        weir("report", tmp_path / "recording", "--format=pprof", "-o", tmp_path / "out", check=True)
        decoded = run("sh", "-c", "gunzip <out | protoc --decode_raw", cwd=tmp_path, check=True)
        return decoded.stdout.splitlines().count("4 {")  # the profile's locations

    assert 0 < count_frames(2) == count_frames(40)
    weir("report", tmp_path / "recording", "-i", "--json", "-o", tmp_path / "out", check=True)
    calls = [line for line in validated(tmp_path / "out") if line["type"] == "syscall"]
    assert len({call["pid"] for call in calls}) >= 40
    assert [call["stack"][0]["address"] for call in calls] == [call["ip"] for call in calls]


def test_cxx_names_are_demangled(stacks_of):
    (stack,) = stacks_of(program("stacks/names.cc"))
    assert names(stack)[1:4] == ["shop::basket<int>::add(int)", "shop::buy(int)", "main"]


@pytest.mark.parametrize("replace", ["cp", "cp --remove-destination"])
def test_names_are_right_when_the_binary_is_rebuilt_at_once(stacks_of, tmp_path, replace):
    builds = [scenes(), scenes("-O0", "-Dleaf=renamed")] * 3
    steps = [f"{replace} {shlex.quote(str(build))} $0; $0 plain" for build in builds]
    stacks = stacks_of("sh", "-ec", ";".join(steps) + "; rm $0", tmp_path / "program")
    own = [stack for stack in stacks if stack[1]["library"] == str(tmp_path / "program")]
    assert [names(stack)[1] for stack in own] == ["leaf", "renamed"] * 3


def test_generated_code_is_named_by_its_perf_map(stacks_of):
    (stack,) = stacks_of(scenes(), "generated", "JS:*fib app.js:3")
    os.unlink(stacks_of.output.strip())
    assert names(stack)[1:5] == ["leaf", "JS:*fib app.js:3", "generated", "main"]


@needs_root
def test_a_perf_map_that_is_written_after_setuid_is_read(tracer, tmp_path):
    out = tmp_path / "out"
    command = [*tracer, "-o", out, scenes(), "demoted", "jitted"]
    with started(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        path = process.stdout.readline().strip()
        wait_until(lambda: "(main+" in out.read_text(), "the stack")
        os.unlink(path)
    assert "(jitted+" in out.read_text()


@needs_root
@pytest.mark.parametrize("backend", BACKENDS)
def test_the_perf_map_of_a_short_process_with_a_private_tmp_is_read(backend):
    script = "mount -t tmpfs none /tmp; exec /proc/self/fd/0 generated jitted"
    with open(scenes(), "rb") as binary:
        result = weir(
            *("trace", f"--backend={backend}", "-fk", "-egetppid"),
            *("unshare", "-mpf", "sh", "-ec", script),
            stdin=binary,
        )
    assert "(jitted+" in result.stderr


@pytest.mark.kernels
def test_a_running_process_has_names_though_its_file_is_gone(tracer, tmp_path):
    copy, out = Path(shutil.copy(scenes(), tmp_path)), tmp_path / "out"
    with started(copy, "waiting", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as target:
        assert target.stdout.readline() == b"ready\n"
        copy.unlink()
        with started(*tracer, "-egetppid,read", "--json", "-o", out, "-p", target.pid) as process:
            wait_until(lambda: out.exists() and '"read"' in out.read_text(), "the attach")
            target.stdin.close()
            assert process.wait(30) == 0
    calls = [line for line in validated(out) if "args" in line]
    assert calls[0]["name"] == "read" and "waiting" in names(calls[0]["stack"])
    assert names(calls[-1]["stack"])[1:4] == ["leaf", "waiting", "main"]


def test_a_process_whose_main_thread_has_exited_has_names(tracer, tmp_path):
    out = tmp_path / "out"
    with started(scenes(), "leaderless", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as target:
        assert target.stdout.readline() == b"ready\n"
        wait_until(lambda: ") Z " in Path(f"/proc/{target.pid}/stat").read_text(), "the exit")
        with started(*tracer, "-egetppid,read", "--json", "-o", out, "-p", target.pid) as process:
            wait_until(lambda: out.exists() and '"read"' in out.read_text(), "the attach")
            target.stdin.close()
            assert process.wait(30) == 0
    calls = [line for line in validated(out) if "args" in line]
    assert names(calls[-1]["stack"])[1:4] == ["leaf", "waiting", "survivor"]


def test_calls_that_never_end_show_their_stacks_at_the_detach(tracer, tmp_path):
    out = tmp_path / "out"
    with started(scenes(), "deadlocked") as target:

        def calls():
            threads = Path(f"/proc/{target.pid}/task").iterdir()
            return [(thread / "syscall").read_text().split()[0] for thread in threads]

        wait_until(lambda: calls() == ["202", "202"], "the deadlock")
        with started(*tracer, "-efutex", "-o", out, "-p", target.pid) as process:
            wait_until(lambda: out.exists() and out.read_text().count("futex(") == 2, "the attach")
            process.terminate()
            process.wait(30)
    stacks = out.read_text().split("<detached ...>\n")[1:]
    own = [re.search(r"scenes\((\w+)\+", stack)[1] for stack in stacks]
    assert sorted(own) == ["deadlocked", "locker"]


def test_the_text_is_that_of_strace(tracer):
    def own_frames(result):
        return [line for line in result.stderr.splitlines() if line.startswith(f" > {scenes()}")]

    expected = own_frames(run("strace", "-fk", "-egetppid", scenes(), "plain", check=True))
    assert len(expected) == 4
    assert own_frames(run(*tracer, scenes(), "plain", check=True)) == expected


def test_twice_k_adds_files_lines_and_inlined_functions():
    text = weir("trace", "--backend=ptrace", "-kk", "-egetppid", scenes(), "plain").stderr
    assert re.search(
        rf"\(inlined\) \[0x\w+\] at /\S+/scenes.c:{line_of('inlined')} \(inlined", text
    )


def test_a_signal_has_the_stack_at_which_it_arrived(tracer, tmp_path):
    run(*tracer, "--json", "-o", tmp_path / "out", scenes(), "interrupted", check=True)
    (signal,) = [line for line in validated(tmp_path / "out") if line["type"] == "signal"]
    assert "interrupted" in names(signal["stack"])


def test_a_name_with_escape_codes_stays_text(tracer):
    result = run(*tracer, scenes(), "generated", "\x1b[31mred", check=True)
    os.unlink(result.stdout.strip())
    assert "\\33[31mred" in result.stderr and "\x1b" not in result.stderr
