"""A recording of each format version, which every later weir must read. Never remake one.

version1.weir is of samples/shop.c, whose binary is gone:
    weir record -g -y -F 2000 -e syscall -e cpu-clock -e call:sell -e watch:stock \\
        -e sched:sched_process_fork --inside=main --guard=cpu-clock ./shop
version2.weir is of the same program, run twice, and of one line of Python:
    weir record -g -e syscall:write,getppid sh -c './shop; ./shop; python3 -Sc "..."'
"""

import pytest
from harness import ROOT, weir
from recordings import report, report_lines
from schema import validated

VERSION1 = ROOT / "tests" / "samples" / "version1.weir"


@pytest.mark.parametrize("answer", ["summary", "tree", "files"])
def test_version_1_gives_the_same_answers(answer):
    result = weir("report", VERSION1, f"--format={answer}", check=True)
    assert (result.stdout, result.stderr) == (
        VERSION1.with_suffix(f".{answer}.txt").read_text(),
        "",
    )


def test_version_1_has_its_calls_and_stacks():
    text = report(VERSION1, "-y")
    assert 'write(3</tmp/shop/sales.new>, "7 left\\n", 7) = 7\n' in text
    assert "--- SIGCHLD {si_signo=SIGCHLD, si_code=CLD_EXITED, si_pid=9," in text
    assert " > sell at shop.c:18\n > open_shop at shop.c:26\n > main at shop.c:37\n" in text


@pytest.mark.parametrize(
    "event, kind, key, value",
    [
        ("call:sell if count < 0", "call", "duration", 2813967),
        ("call:* if ret == 7", "call", "args", {"count": 3}),
        ("watch:stock if value > old", "watch", "value", "8"),
        ('sched:* if child_comm == "shop"', "tracepoint", "time", 813947565),
    ],
)
def test_version_1_can_be_narrowed_to_one_hit(event, kind, key, value):
    assert [line[key] for line in report_lines(VERSION1, kind, f"--event={event}")] == [value]
    (ledger,) = report_lines(VERSION1, "ledger", f"--event={event}")
    rows = [row for row in ledger["events"] if not row["event"].startswith("inside")]
    assert sum(row["delivered"] for row in rows) == 1


def test_a_summary_of_every_kind_follows_the_schema(tmp_path):
    report(VERSION1, "--format=summary", "--json", "-o", tmp_path / "json")
    kinds = {line["type"] for line in validated(tmp_path / "json")[1:-1]}
    assert kinds == {f"{kind}_summary" for kind in ("syscall", "call", "event", "function")}


def test_version_2_has_stacks_that_processes_share_and_python_frames():
    calls = report_lines(VERSION1.with_name("version2.weir"), "syscall")
    frames = [at for call in calls for at in call["stack"] if at.get("function") == "main"]
    assert len({at["address"] for at in frames}) == 2 * len({at["library_offset"] for at in frames})
    python = {"function": "<module>", "file": "<string>", "line": 1, "language": "python"}
    assert python in calls[-1]["stack"]
