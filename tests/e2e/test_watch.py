"""weir watch: who wrote this value?"""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest
from harness import (
    PROGRAMS,
    WEIR,
    needs_root,
    program,
    run,
    started,
    wait_until,
    weir,
)
from schema import validated

pytestmark = needs_root
SOURCE = (PROGRAMS / "stacks/bank.c").read_text().splitlines()
WRITE_LINE = next(number for number, text in enumerate(SOURCE, 1) if "line of withdraw" in text)


def bank(*flags):
    return program("stacks/bank.c", "-fomit-frame-pointer", *flags)


def hits_in(path):
    return [line for line in validated(path) if line["type"] == "watch"]


def changes(hits):
    return [(hit["old"], hit["value"]) for hit in hits]


def names(hit):
    return [frame.get("function") for frame in hit["stack"]]


@pytest.fixture
def watch(tmp_path):
    def hits(*arguments, **options):
        weir("watch", "--json", "-o", tmp_path / "out", *arguments, check=True, **options)
        return hits_in(tmp_path / "out")

    return hits


@pytest.mark.parametrize(
    "flags",
    [pytest.param((), marks=pytest.mark.kernels), ("-no-pie",), ("-static",), ("-m32",)],
    ids=" ".join,
)
def test_each_write_has_both_values_and_its_stack(watch, flags):
    hits = watch("balance", bank(*flags), "overdraw")
    assert changes(hits) == [("1", "10"), ("10", "1"), ("1", "-4"), ("-4", "0")]
    for hit in hits:
        assert hit["expr"] == "balance"
        assert names(hit)[:3] == ["withdraw", "overdraw", "main"]
        assert (Path(hit["stack"][0]["file"]).name, hit["stack"][0]["line"]) == (
            "bank.c",
            WRITE_LINE,
        )


def test_the_text_names_thread_values_file_and_line():
    result = weir("watch", "balance", "--if", "value < 0", "--", bank(), "overdraw", check=True)
    lines = result.stderr.splitlines()
    assert re.fullmatch(r"\[pid +\d+<bank>\] --- watch balance: 1 -> -4 ---", lines[0])
    assert lines[1] == f" > withdraw at bank.c:{WRITE_LINE}"
    assert result.stderr.count("--- watch") == 1
    assert result.stdout == "finished\n"


@pytest.mark.parametrize(
    "expression, value",
    [
        ("config.limits[2].max", "-70000"),
        ("config.limits[2].kind", "200"),
        ("bank.c:config.ratio", "0.1"),
        ("config.scale", "-2.5"),
        ("config.mask", str(2**64 - 1)),
        ("config.next", "0x1000"),
        ("config.level", "-3"),
        ("config+24/4", "7"),
    ],
)
def test_size_and_type_come_from_the_debug_information(watch, expression, value):
    assert [hit["value"] for hit in watch(expression, bank(), "configure")] == [value]


@pytest.mark.parametrize("name", ["calls", "withdraw::calls"])
def test_a_static_variable_of_a_function(watch, name):
    assert [hit["value"] for hit in watch(name, bank(), "overdraw")] == ["1", "2", "3", "4"]


@pytest.mark.parametrize("name, value", [("main_basket.count", "3"), ("basket::made", "1")])
def test_cxx_variables(watch, name, value):
    assert changes(watch(name, program("stacks/names.cc"))) == [("0", value)]


def test_an_address(watch):
    symbols = run("nm", bank("-no-pie"), check=True).stdout
    address = int(re.search(r"(\w+) D balance", symbols)[1], 16)
    hits = watch(f"{address:#x}/8", "--if", "value == 10", bank("-no-pie"), "overdraw")
    assert changes(hits) == [("1", "10")]
    assert int(hits[0]["address"], 16) == address


@pytest.mark.kernels
def test_threads_that_start_later_are_watched(watch):
    hits = watch("balance", bank(), "threads")
    assert changes(hits) == [("1", "0"), ("0", "-2"), ("-2", "-5")]
    assert len({hit["tid"] for hit in hits} - {hits[0]["pid"]}) == 3
    assert all(names(hit)[:2] == ["withdraw", "teller"] for hit in hits)


def test_a_child_has_its_own_copy(watch):
    child, parent = watch("balance", bank(), "forks")
    assert changes([child, parent]) == [("1", "-1"), ("1", "-2")]
    assert child["pid"] != parent["pid"]


@pytest.mark.kernels
def test_a_write_by_the_kernel_is_a_hit(watch):
    hits = watch("balance", "--if", "value != old", bank(), "read")
    assert changes(hits) == [("1", "42"), ("42", "40")]
    assert "load_balance" in names(hits[0])


def test_a_field_of_what_a_function_returns(watch):
    hits = watch("open_account()->credit", bank(), "heap")
    assert changes(hits) == [("0", "-20"), ("-20", "-40")]
    assert names(hits[0])[0] == "spend"


def test_a_condition_chooses_among_the_objects(watch):
    hits = watch("open_numbered((number & 3) == 1)->credit", bank(), "accounts")
    assert changes(hits) == [("0", "11"), ("0", "15")]


def test_more_objects_than_debug_registers_are_reported():
    text = weir("watch", "open_numbered()->credit", bank(), "accounts", check=True).stderr
    assert re.findall(r"0 -> (\d+)", text) == ["12", "13", "14", "15"]
    assert text.count("only the latest 4 are watched") == 1


@pytest.mark.parametrize("linked", [True, False], ids=["linked", "dlopen"])
def test_a_variable_of_a_library(watch, linked):
    library = program("stacks/plugin.c", "-shared", "-fPIC")
    target = bank("-Wl,--no-as-needed", str(library)) if linked else bank()
    name = "plugin_calls" if linked else f"{library}:plugin_calls"
    hits = watch(name, target, "plugin", env={**os.environ, "PLUGIN": str(library)})
    assert changes(hits) == [("0", "1"), ("1", "2")]
    assert [names(hit)[0] for hit in hits] == ["private_step", "call_back"]


def test_a_pointer_of_a_running_process_is_followed(tmp_path):
    out = tmp_path / "out"
    with started(bank(), "waits", stdin=subprocess.PIPE, stdout=subprocess.PIPE) as target:
        assert target.stdout.readline() == b"ready\n"
        with started(
            WEIR, "watch", "current->credit", "--json", "-o", out, "-p", target.pid
        ) as process:
            wait_until(lambda: out.exists() and '"header"' in out.read_text(), "the attach")
            target.stdin.write(b"x")
            target.stdin.close()
            assert process.wait(30) == 0
    assert changes(hits_in(out)) == [("0", "-20")]


def test_stop_leaves_the_program_at_the_bad_write_for_gdb(tmp_path):
    out = tmp_path / "out"
    options = ["--if", "value < 0", "--signal=STOP", "--json", "-o", out]
    with started(WEIR, "watch", "balance", *options, bank(), "overdraw") as process:
        wait_until(lambda: out.exists() and '"ledger"' in out.read_text(), "the end of the trace")
        (hit,) = hits_in(out)
        status = Path(f"/proc/{hit['pid']}/status")
        wait_until(lambda: "State:\tT" in status.read_text(), "the stop")
        assert "TracerPid:\t0\n" in status.read_text()
        questions = ["-ex", "print balance", "-ex", "backtrace"]
        answer = run("gdb", "-nx", "-batch", "-p", hit["pid"], *questions).stdout
        assert "$1 = -4" in answer and re.search(r"#0 .*withdraw", answer)
        os.kill(hit["pid"], signal.SIGKILL)
        process.wait(30)


def test_a_limit_ends_the_watch_and_the_program_goes_on(watch):
    assert len(watch("balance", "--limit=2", bank(), "overdraw")) == 2


def stripped(tmp_path):
    run("strip", "-o", tmp_path / "bank", bank(), check=True)
    return tmp_path / "bank"


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["balanse"], "did you mean 'balance'?"),
        (["config.limits[1].mx"], "did you mean 'max'?"),
        (["config"], "the hardware watches 1, 2, 4 or 8"),
        (["balance+1/4"], "not aligned"),
        (["current->credit"], "name the function that returns the object"),
        (["open_numbered(numbr == 1)->credit"], "column 21: the call has no 'numbr'"),
        (["open_numbered(1->credit"], "expected ')'"),
        (["0xffffffff81000000"], "that address is the kernel's"),
        (["balance", "--if", "valu < 0"], "'value'"),
        (["balance", *[f"--event=watch:config+{8 * n}/8" for n in range(4)]], "room for 4"),
    ],
)
def test_bad_input_is_refused_before_the_command_starts(arguments, message):
    result = weir("watch", *arguments, bank(), "overdraw")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("weir: ") and message in result.stderr


def test_the_expression_is_needed():
    assert "name what to watch" in weir("watch").stderr


def test_missing_symbols_and_types_are_named_as_the_cause(tmp_path):
    assert "bank is stripped" in weir("watch", "balance", stripped(tmp_path), "heap").stderr
    assert "build with -g" in weir("watch", "config.ratio", bank("-g0"), "heap").stderr
