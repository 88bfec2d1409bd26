"""How samples, tracepoints, calls and gates are shown, with their stacks."""

import json
import re
import shutil
from pathlib import Path

import pytest
from harness import SLOWNESS, needs_root, program, weir
from recordings import report_lines
from schema import validated

pytestmark = needs_root


def scenes():
    return program("stacks/scenes.c", "-O2", "-fomit-frame-pointer")


def typed(*flags):
    return program("stacks/typed.c", "-O0", *flags)


def names(line):
    return [frame.get("function") for frame in line["stack"]]


def text_of(*arguments):
    """The lines of a trace without syscalls, with every duration as <T>."""
    text = weir("trace", "-qq", "-enone", *arguments, check=True).stderr
    return re.sub(r"<\d+\.\d{6}>", "<T>", text).splitlines()


@pytest.fixture
def lines_of(tmp_path):
    def trace(kind, *arguments):
        weir("trace", "-enone", "--json", "-o", tmp_path / "out", *arguments, check=True)
        return [line for line in validated(tmp_path / "out") if line["type"] == kind]

    return trace


def test_a_recording_of_samples_has_whole_stacks_and_needs_no_binary(tmp_path):
    copy, recording = Path(shutil.copy(scenes(), tmp_path)), tmp_path / "trace.weir"
    weir(
        "record",
        "-ecpu-clock",
        "-F999",
        "-g",
        "-o",
        recording,
        copy,
        "busy",
        0.3 * SLOWNESS,
        check=True,
    )
    copy.unlink()
    report = weir("report", recording, "--format=json", check=True).stdout
    samples = [line for line in map(json.loads, report.splitlines()) if line["type"] == "sample"]
    busy = [sample for sample in samples if "busy" in names(sample)]
    assert len(busy) > max(50, 0.9 * len(samples))
    assert all("main" in names(sample) and names(sample)[-1] == "_start" for sample in busy)
    innermost = {sample["stack"][0]["library"] for sample in busy}
    assert {str(copy), "[vdso]", "[kernel]"} <= innermost


def test_a_sample_without_g_has_its_innermost_function(lines_of):
    samples = lines_of("sample", "--event=cpu-clock/freq=999/", scenes(), "busy", 0.2 * SLOWNESS)
    assert all(sum(not frame.get("inlined") for frame in one["stack"]) == 1 for one in samples)
    assert ["busy"] in map(names, samples)
    lines = text_of("--event=cpu-clock/freq=999/", scenes(), "busy", 0.2 * SLOWNESS)
    assert any(re.fullmatch(r"--- cpu-clock\S*: busy at scenes.c:\d+ ---", line) for line in lines)


@pytest.mark.kernels
def test_kernel_frames_come_before_those_of_the_program(lines_of):
    (fork,) = lines_of("tracepoint", "-k", "--event=sched:sched_process_fork", scenes(), "forked")
    in_kernel = [frame.get("kernel", False) for frame in fork["stack"]]
    assert in_kernel == sorted(in_kernel, reverse=True)
    assert "do_syscall_64" in names(fork) and names(fork)[0] == "kernel_clone"
    assert "forked" in names(fork)


def test_a_tracepoint_has_its_fields(lines_of):
    event = "--event=sched:sched_process_exec"
    (line,) = lines_of("tracepoint", event, typed())
    assert line["fields"] == {"filename": str(typed()), "pid": line["pid"], "old_pid": line["pid"]}
    (text,) = text_of(event, typed())
    expected = f'--- sched:sched_process_exec {{filename="{typed()}", pid=N, old_pid=N}} ---'
    assert re.sub(r"=\d+", "=N", text) == expected


def test_calls_have_typed_arguments_and_results():
    told, *lines = text_of("--event=call:mix", "--event=call:leave", typed())
    assert told.startswith("weir: some values of mix cannot be read")
    assert lines == [
        f"--> mix(small=-3, skipped=<unreadable>, large={2**64 - 1}, place=0)",
        f"<-- mix(small=-3, skipped=<unreadable>, large={2**64 - 1}, place=0) = -3 <T>",
        "--> leave(code=7)",
        "<-- leave(code=7) = ? <T>",
        "--> mix(small=1, skipped=<unreadable>, large=2, place=0x1000)",
        "<-- mix(small=1, skipped=<unreadable>, large=2, place=0x1000) = 1 <T>",
    ]


def test_a_call_line_is_whole_and_has_the_stack_of_its_start(lines_of):
    first, left, _ = lines_of("call", "-k", "--event=call:mix", "--event=call:leave", typed())
    assert first["args"] == {"small": -3, "large_big": str(2**64 - 1), "place": "0x0"}
    assert (first["function"], first["ret"]) == ("mix", -3)
    assert left["unwound"] and "ret" not in left
    assert [names(call)[:3] for call in (first, left)] == [
        ["mix", "outer", "main"],
        ["leave", "outer", "main"],
    ]


def test_without_debug_information_arguments_are_registers(lines_of):
    (line,) = lines_of("break", "--event=break:leave", typed("-g0"))
    assert list(line["args"]) == [f"arg{index}" for index in range(6)]
    assert line["args"]["arg0"] == "0x7"


def test_a_gate_shows_when_it_opens_and_closes(lines_of):
    options = ["--inside=outer", "--event=break:leave", typed()]
    opened, inside, closed = text_of(*options)
    assert re.fullmatch(r"--- gate \S*outer opened ---", opened)
    assert (inside, closed) == ("--- break leave(code=7) ---", opened.replace("opened", "closed"))
    edges = [(line["raised"], line["depth"]) for line in lines_of("gate", *options)]
    assert edges == [(True, 1), (False, 0)]


def test_an_ambiguous_function_is_refused_with_the_choices():
    target = program("stacks/names.cc")
    result = weir("trace", "--event=call:buy", target)
    assert result.returncode == 1
    assert "'shop::buy(int)'" in result.stderr and "'shop::buy(char const*)'" in result.stderr
    assert text_of("--event=call:buy(int)", target)[0] == "--> buy(amount=3)"


@pytest.mark.kernels
@pytest.mark.parametrize("way", ["exec", "exit", "pthread_exit"])
def test_calls_that_never_return_end_once_and_before_their_thread(tmp_path, way):
    path = tmp_path / "trace.weir"
    leaving = program("events/leaving.c", "-O0", "-pthread")
    weir("record", "-o", path, "-e", "call:outer,call:inner", leaving, way, check=True)
    lines = weir("report", path, check=True).stdout.splitlines()
    assert [re.sub(r"^\[pid.*?] |\(.*", "", line) for line in lines[:5]] == [
        "--> outer",
        "  --> inner",
        "  <-- inner",
        "<-- outer",
        "+++ exited with 0 +++",
    ]
    folded = weir("report", path, "--format=folded", check=True).stdout.splitlines()
    assert sorted(folded) == [
        f"call:{name};{leaving.name[:15]};{name} 1" for name in ("inner", "outer")
    ]
    durations = [call["duration"] for call in report_lines(path, "call")]
    rows = weir("query", "SELECT duration FROM calls", path, check=True).stdout.split()
    assert len(durations) == 2 and rows[1:] == list(map(str, durations))
    summary = report_lines(path, "call_summary", "--format=summary")
    assert sorted(row["total"] for row in summary) == durations


@pytest.mark.kernels
def test_a_dying_threads_syscall_ends_before_the_call_around_it():
    leaving = program("events/leaving.c", "-O0", "-pthread")
    text = weir("trace", "--trace=exit_group", "--event=call:inner", leaving, "exit").stderr
    assert re.search(r"--> inner.*\nexit_group\(0\) += \?\n<-- inner.*\n\+\+\+ exited", text)


@pytest.mark.parametrize("choice", ["--trace=all", "--event=syscall if pid"])
def test_the_syscalls_of_the_kernels_trampoline_are_not_the_programs(choice):
    arguments = "--fast-returns", "--event=call:mix", choice, typed()
    text = weir("trace", *arguments, check=True).stderr
    assert "<-- mix" in text and "exit_group" in text and "uretprobe" not in text


def test_a_timeline_that_ends_before_an_exec_has_no_name_from_after_it(tmp_path):
    path, export = tmp_path / "trace.weir", tmp_path / "export"
    leaving = program("events/leaving.c", "-O0", "-pthread")
    weir("record", "-o", path, "-e", "call:inner", leaving, "exec", check=True)
    start = weir("query", "SELECT time FROM calls", path, check=True).stdout.split()[-1]
    weir(
        "report", path, "--format=perfetto", f"--until={int(start) + 1}ns", "-o", export, check=True
    )
    assert b"inner" in export.read_bytes() and b"true" not in export.read_bytes()
