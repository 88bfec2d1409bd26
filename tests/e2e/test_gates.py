"""--inside, --from and --to. test_promises.py has the ways of leaving a function."""

import os
import re

import pytest
from events import capture, event_program, events, trace
from harness import BUILD, PROGRAMS, needs_root, run, weir

pytestmark = needs_root


@pytest.fixture
def pairs():
    return event_program("family"), "pairs"


@pytest.mark.parametrize(
    "options, marks",
    [
        ([], [2, 4, 5]),
        (["--gate-scope=process"], [2, 3, 4, 5]),
        (["--overflow=drop"], [2, 4, 5]),
        (["--backend=ptrace"], [2, 4, 5]),
        (["--backend=ptrace", "--gate-scope=process"], [2, 3, 4, 5]),
    ],
)
def test_from_and_to_nest_and_closing_at_zero_does_nothing(tmp_path, pairs, options, marks):
    seen = trace(tmp_path, "--from=begin", "--to=end", *options, *pairs)
    assert seen.marks() == marks
    assert [edge["depth"] for edge in seen.of("gate")] == [1, 2, 1, 0]


@pytest.mark.parametrize(
    "start, end, marks",
    [
        ("begin if number == 1", "end", [2]),
        ("call:begin if number == 1", "break:end if arg0 == 1", [2, 4, 5]),
        ("syscall:getpgid if arg0 == -2", "syscall:getpgid if arg0 == -4", [2, 4]),
        ("sched:sched_process_fork", "syscall:wait4 if ret > 0", [4, 5, 6]),
    ],
)
def test_any_event_with_a_condition_moves_a_gate(tmp_path, pairs, start, end, marks):
    assert trace(tmp_path, f"--from={start}", f"--to={end}", *pairs).marks() == marks


def test_a_gate_guards_only_the_chosen_events(tmp_path, pairs):
    gate = ["--from=begin", "--to=end", "--guard=call:step"]
    seen = trace(tmp_path, *gate, *events("call:step"), *pairs)
    assert seen.marks() == [1, 2, 3, 4, 5, 6]
    assert [call["args"]["number"] for call in seen.of("call")] == [4, 5]
    assert seen.row("call:step") == (2, 0, 2, 0)


def test_all_gates_must_be_open(tmp_path, pairs):
    assert trace(
        tmp_path, "--from=begin", "--to=end", "--inside=step_and_mark", *pairs
    ).marks() == [4, 5]


def test_a_gate_of_the_process_opens_for_its_other_threads(tmp_path):
    gates = event_program("gates.cc", "-O2")
    seen = trace(tmp_path, "--gate-scope=process", "--inside=gated", gates, "thread")
    assert seen.marks() == [1, 4, 3, 5, 10, 7]


def test_faults_are_injected_only_inside_a_function(tmp_path):
    options = ["-k", "--inside=gated", "-e", "inject=getpgid:error=EIO"]
    seen = trace(
        tmp_path, *options, event_program("gates.cc", "-O2"), "throw", "longjmp", "tail-call"
    )
    assert seen.marks() == list(range(1, 2 * int(seen.output), 2))
    assert {call["errno"] for call in seen.of("syscall")} == {"EIO"}


def test_inside_takes_a_condition_and_includes_the_call_itself(tmp_path):
    gates = event_program("gates.cc", "-O2")
    seen = trace(
        tmp_path, "--inside=gated if depth == 1", *events("call:gated"), gates, "recursion"
    )
    assert [call["args"]["depth"] for call in seen.of("call_enter")] == [1, 0] * 2
    assert len(seen.marks()) == 8


def test_fast_returns_abort_no_exception(tmp_path):
    gates = event_program("gates.cc", "-O1")
    seen = trace(tmp_path, "--fast-returns", *events("call:gated"), gates, "throw")
    assert any(call.get("unwound") for call in seen.of("call"))
    assert "--fast-returns is not used for gated" in seen.messages


def test_a_gate_follows_a_goroutine_as_its_stack_grows_and_its_thread_changes(tmp_path):
    binary = tmp_path / "goroutines"
    environment = {**os.environ, "GOCACHE": str(BUILD / "go-cache"), "HOME": str(tmp_path)}
    source = PROGRAMS / "events" / "goroutines.go"
    run("go", "build", "-o", binary, source, env=environment, check=True, timeout=110)
    seen = trace(tmp_path, "--inside=main.gated", *events("call:main.gated if arg1 == 20"), binary)
    assert sorted(seen.marks()) == list(range(1, 33, 2))
    assert sorted(call["ret"] for call in seen.of("call")) == [20 * n for n in range(1, 33, 4)]
    assert {tuple(call["args"].values())[1] for call in seen.of("call")} == {20}
    text = weir("trace", "-f", "-enone", *events("call:main.gated"), binary, check=True).stderr
    nested = re.findall(r"\] ( *)(?:-->|<--) main.gated\(number=\d+, depth=(\d+)\)", text)
    assert [len(spaces) // 2 + int(depth) for spaces, depth in nested] == [20] * (2 * 8 * 21)
    refused = weir("trace", "--fast-returns", "--inside=main.gated", binary)
    assert refused.returncode == 1 and "would crash a Go program" in refused.stderr


@pytest.mark.kernels
def test_stat_counts_only_inside_the_function(tmp_path):
    counted = ["-e", "task-clock,page-faults,syscall:munmap,call:inside"]
    seen = capture(tmp_path, "stat", "--inside=gated", *counted, event_program("phases"), 4, 20)
    counts = seen.counts()
    assert 4 * 50 <= counts["page-faults"] < 4 * 50 + 10
    assert counts["syscall:munmap"] == counts["call:inside"] == 4
    # Time that the host steals counts on one clock only, so this is a floor.
    assert counts["task-clock"] >= 0.95 * int(seen.output)
    assert seen.rows["task-clock"]["gated"] >= 0.95 * 5 * 20e6
