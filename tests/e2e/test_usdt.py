"""Static probes, in a program of the tests, in Python and in PostgreSQL."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from events import capture, event_program, events, trace
from harness import needs_root, run, started, weir

pytestmark = needs_root


def values(*flags):
    return event_program("values", *flags)


@pytest.mark.kernels
@pytest.mark.parametrize("flags", [["-O0"], ["-O2"], ["-O2", "-no-pie"]], ids=" ".join)
def test_a_probe_has_its_arguments_and_raises_its_semaphore(tmp_path, flags):
    seen = trace(tmp_path, *events("usdt:shop:sold(str)"), values(*flags), "probes")
    assert {(line["provider"], line["name"]) for line in seen.of("usdt")} == {("shop", "sold")}
    names = "arg0_value", "arg1", "arg2", "arg3"
    shown = [[line["args"][name] for name in names] for line in seen.of("usdt")]
    assert shown == [["pear", 0, 9, 3], ["plum", -1, 9, 3]]
    assert seen.rows["usdt:shop:sold(str)"]["guarantee"] == "lossless"


def test_a_pattern_is_an_event_for_each_probe(tmp_path):
    seen = trace(tmp_path, *events("usdt:shop:*"), values(), "probes")
    assert [line["name"] for line in seen.of("usdt")] == ["sold", "closed"] * 2
    assert seen.row("usdt:shop:sold") == (2, 0, 0, 0)
    seen = trace(tmp_path, *events('usdt:*:s?ld(str) if arg0 == "plum"'), values(), "probes")
    assert [line["args"]["arg0_value"] for line in seen.of("usdt")] == ["plum"]


def test_its_line_of_text():
    event = "usdt:shop:sold(str goods, int change) if change < 0"
    result = weir("trace", "-qq", "-enone", *events(event), values(), "probes", check=True)
    assert result.stderr == '--- usdt shop:sold(goods="plum", change=-1) ---\n'


def test_probes_move_a_gate_and_take_conditions(tmp_path):
    gate = ['--from=usdt:shop:sold if arg0 == "plum"', "--to=usdt:shop:closed"]
    seen = capture(tmp_path, "trace", "-elseek", *gate, values(), "probes")
    assert [call["args"]["offset"] for call in seen.of("syscall")] == [2]


def test_a_library_that_is_loaded_later(tmp_path):
    plugin = values("-shared", "-fPIC")
    seen = trace(tmp_path, *events(f"usdt:{plugin}:plugin:ran"), values(), "loads", plugin)
    assert [line["args"] for line in seen.of("usdt")] == [{"arg0": 5}]


def test_pythons_probes_are_known(tmp_path):
    event = 'usdt:python:import__find__load__start if module == "colorsys"'
    seen = trace(tmp_path, *events(event), "/usr/bin/python3", "-Sc", "import colorsys")
    assert [line["args"]["arg0_value"] for line in seen.of("usdt")] == ["colorsys"]


def test_known_types_name_every_argument():
    event = 'usdt:python:import__find__load__done if module == "colorsys"'
    command = ["/usr/bin/python3", "-Sc", "import colorsys"]
    text = weir("trace", "-qq", "-enone", *events(event), *command, check=True).stderr
    assert text == '--- usdt python:import__find__load__done(module="colorsys", found=1) ---\n'


def test_they_are_listed_for_a_program_and_for_a_process():
    lines = weir("list", "usdt", values(), check=True).stdout.splitlines()
    assert lines[2].split() == "usdt:shop:sold lossless 4 arguments, in values".split()
    script = "print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with started("/usr/bin/python3", "-Sc", script, **pipes) as python:
        python.stdout.readline()
        assert "usdt:python:line " in weir("list", "usdt", "-p", python.pid, check=True).stdout


@pytest.mark.parametrize(
    "option, told",
    [
        ("--event=usdt:shop:solt", "did you mean 'shop:sold'?"),
        ("--event=usdt:shop:x*", "no static probe matches 'shop:x*'"),
        ("--event=usdt:sold", "is not like usdt:PROVIDER:NAME"),
        ("--event=usdt:shop:closed(int)", "has only 0 arguments"),
        ("--inside=usdt:shop:sold", "use --from and --to"),
    ],
)
def test_mistakes_are_explained(option, told):
    result = weir("trace", option, values(), "probes")
    assert result.returncode == 1 and told in result.stderr


def test_a_gate_shows_one_query_of_postgresql(tmp_path):
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    with tempfile.TemporaryDirectory() as data:
        shutil.chown(data, "nobody")
        run(
            programs / "initdb",
            "-N",
            data,
            user="nobody",
            group="nogroup",
            extra_groups=[],
            cwd="/",
            check=True,
            timeout=110,
        )
        (tmp_path / "queries").write_text("select 1;\nselect pg_sleep(0.01);\nselect 2;\n")
        sleeps = 'query == "select pg_sleep(0.01);\\n"'
        gate = [
            f"--from=usdt:postgresql:query__start if {sleeps}",
            "--to=usdt:postgresql:query__done",
        ]
        options = ["-u", "nobody", *gate, *events("usdt:postgresql:query__start")]
        server = [programs / "postgres", "--single", "-D", data, "postgres"]
        with open(tmp_path / "queries") as queries:
            seen = capture(tmp_path, "trace", *options, *server, stdin=queries, cwd="/")
    assert [line["args"]["arg0_value"] for line in seen.of("usdt")] == ["select pg_sleep(0.01);\n"]
    assert "epoll_wait" in {call["name"] for call in seen.of("syscall")}
    assert [edge["depth"] for edge in seen.of("gate")] == [1, 0]
