"""Patterns of functions, and the ways to find a call's end that replace its return address."""

import re

import pytest
from events import capture, event_program, events, trace
from harness import KERNEL, SLOWNESS, WEIR, needs_root, run, started, weir

pytestmark = needs_root


def awkward():
    return event_program("awkward")


def nested(*flags):
    return event_program("nested", "-O2", "-fcf-protection=none", *flags)


def results(seen):
    return [(call["function"], call.get("ret")) for call in seen.of("call")]


def test_a_pattern_stands_for_each_function_that_fits(tmp_path):
    seen = trace(tmp_path, *events("call:table_*_over"), awkward(), "tables")
    assert results(seen) == [("table_jumped_over", 0xC3), ("table_called_over", 0xC3)]
    assert seen.row("call:table_jumped_over") == (1, 0, 0, 0)


def test_a_pattern_takes_a_library_and_a_condition_and_moves_a_gate(tmp_path):
    added = events("entry:libc.so.6:getop? if arg0 == 2", "entry:libc.so.6:getop? if arg0 == 3")
    seen = trace(tmp_path, "--inside=optio*", *added, awkward(), "options")
    assert [line["function"] for line in seen.of("entry")] == ["getopt"]


def test_what_a_pattern_leaves_out_is_named(tmp_path):
    seen = trace(tmp_path, *events("call:locks*"), awkward(), "refused")
    assert results(seen) == [("locks", 1), ("locks", 2), ("locks", 3)]
    assert "call:locks_an_argument is left out" in seen.messages


@pytest.mark.parametrize(
    "event, told",
    [
        ("call:no_such_*", "no function matches 'no_such_*'"),
        ("call:*", "at most 2000"),
        ("break:table_*", "use entry:table_*"),
    ],
)
def test_a_pattern_that_cannot_be_met_is_refused(event, told):
    result = weir("trace", *events(event), awkward(), "tables")
    assert result.returncode == 1 and told in result.stderr


@pytest.mark.kernels
def test_a_whole_library_is_probed_and_each_call_has_its_end(tmp_path):
    added = events("call:libsqlite3.so.0:sqlite3_*")
    # An emulated CPU is slow enough for a thread to get away from its catcher now and then.
    way = ["--debug=held-tree"] * (SLOWNESS > 1)
    seen = capture(tmp_path, "trace", "-enone", *way, *added, "sqlite3", ":memory:", "select 6 * 7")
    assert seen.output == "42\n"
    assert [ret for name, ret in results(seen) if name == "sqlite3_step"][-2:] == [100, 101]
    assert len(seen.of("call")) == len(seen.of("call_enter")) > 100
    if KERNEL >= (6, 12):
        assert not any(call.get("unwound") for call in seen.of("call"))


EXPECTED = [("leaf", 3), ("inner", 4), ("leaf", 12), ("inner", 16), ("outer", 16)]


@pytest.mark.kernels
@pytest.mark.parametrize("options", [[], ["--fast-returns"], ["--fast-returns", "-k"]])
def test_results_are_the_same_however_the_ends_are_found(tmp_path, options):
    added = events("call:outer", "call:inner", "call:leaf")
    assert results(trace(tmp_path, *options, *added, nested())) == EXPECTED


def test_no_return_address_is_replaced_unless_that_is_asked_for(tmp_path):
    def sees_own_caller(*options):
        return trace(tmp_path, *options, *events("call:caller"), nested()).output == "1\n"

    assert sees_own_caller() and not sees_own_caller("--fast-returns")


def test_a_signal_handler_can_walk_the_stack_through_a_leaf(tmp_path):
    seen = trace(tmp_path, *events("call:leaf"), nested("-DCRASH"))
    assert seen.output == "1\nwalked to main\n"


def test_nested_calls_are_indented():
    text = weir("trace", "-enone", *events("call:outer", "call:inner"), nested(), check=True).stderr
    assert [line.partition("(")[0] for line in text.splitlines() if "(" in line] == [
        "--> outer",
        *["  --> inner", "  <-- inner"] * 2,
        "<-- outer",
    ]


def test_fast_returns_spare_the_exceptions_of_a_library(tmp_path):
    target = nested("-Wl,--no-as-needed", "-lstdc++")
    seen = trace(tmp_path, "--fast-returns", *events("call:outer"), target)
    assert results(seen) == EXPECTED[-1:]
    assert "--fast-returns is not used for outer" in seen.messages


def test_fast_returns_spare_the_functions_that_return_twice(tmp_path):
    script = "f() { return 3; }; for i in 1 2 3; do f; done; echo $?"
    seen = trace(tmp_path, "--fast-returns", *events("call:*setjmp"), "bash", "-c", script)
    assert seen.output == "3\n" and seen.of("call")


def test_a_lack_of_descriptors_is_not_taken_for_a_missing_function():
    with started("sleep", "60") as target:
        for limit in range(4, 9):
            line = f"ulimit -n {limit}; exec {WEIR} trace --event=entry:malloc -p {target.pid}"
            assert re.search("Too many open files|ulimit -n", run("bash", "-c", line).stderr)
