"""weir report --format=io, against what the traced program has counted itself."""

import collections
import fnmatch
import json
import re
import sys

import pytest
from harness import BACKENDS, needs_root, program, weir
from recordings import record, report, report_lines
from schema import validated


def io_rows(path, *options):
    return report_lines(path, "io", "--format=io", *options)


def totals(rows):
    keys = "read_bytes", "written_bytes", "calls"
    return [sum(row[key] for row in rows) for key in keys]


@pytest.mark.kernels
@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "options, flags", [([], []), (["-yy"], []), ([], ["-m32"])], ids=["plain", "yy", "i386"]
)
def test_each_object_has_what_the_program_has_counted(tmp_path, backend, options, flags):
    path, command = tmp_path / "x", program("recording/traffic", *flags)
    printed = weir(
        "record", "-o", path, f"--backend={backend}", *options, command, cwd=tmp_path, check=True
    ).stdout
    counted = collections.defaultdict(lambda: [0, 0, 0])
    for name, read, written in map(str.split, printed.splitlines()):
        counted[name] = [sum(pair) for pair in zip(counted[name], (int(read), int(written), 1))]
    rows = io_rows(path)
    assert len(counted) == 11
    assert counted == {
        name: totals([row for row in rows if fnmatch.fnmatchcase(row["object"], name)])
        for name in counted
    }
    kinds = {(row["object"].partition(":")[0], row["kind"]) for row in rows if ":" in row["object"]}
    assert kinds == {("pipe", "pipe"), ("tcp", "socket"), ("udp", "socket"), ("unix", "socket")}
    assert [row["object"] for row in rows if row["errors"]] == ["[descriptor 51]"]
    assert sum(row["written_bytes"] for row in rows) == len(printed) + sum(
        row[1] for row in counted.values()
    )


def test_rows_by_process_add_up_and_a_filter_keeps_the_names(tmp_path):
    script = "head -c 1000 /dev/zero | cat > out; head -c 24 /dev/zero >> out"
    path = record(tmp_path / "x", "sh", "-c", script, cwd=tmp_path)
    out = str(tmp_path.resolve() / "out")
    rows = io_rows(path, "--by-process")
    assert totals(rows) == totals(io_rows(path))
    written = {row["comm"]: row["written_bytes"] for row in rows if row["object"] == out}
    assert written == {"cat": 1000, "head": 24}
    narrowed = {row["object"]: row for row in io_rows(path, "-e", "write")}
    assert narrowed[out]["written_bytes"] == 1024 and not totals(narrowed.values())[0]
    calls = report_lines(path, "syscall", "-e", "write")
    assert sum(row["duration"] for row in narrowed.values()) == sum(
        call["duration"] for call in calls
    )
    report(path, "--format=io", "--by-process", "--json", "-o", tmp_path / "json")
    assert len(validated(tmp_path / "json")) == len(rows) + 2


def test_a_name_cannot_reach_the_terminal(tmp_path):
    path = record(tmp_path / "x", "sh", "-c", 'echo > "$0"', "\033[2J\n", cwd=tmp_path)
    assert "/\\33[2J\\n\n" in report(path, "--format=io")


@needs_root
def test_io_uring_counts_or_is_said_to_be_missing(tmp_path):
    path = tmp_path / "x"
    if weir("record", "-o", path, program("events/ring")).returncode == 77:
        pytest.skip("this kernel has no io_uring")
    assert "-e io_uring" in weir("report", path, "--format=io").stderr
    record(path, "-e", "syscall", "-e", "io_uring", program("events/ring"))
    assert totals([row for row in io_rows(path) if row["object"] == "/dev/zero"]) == [10, 0, 1]
    assert weir("report", path, "--format=io").stderr == ""


def test_a_recording_of_only_some_calls_says_that_names_may_be_stale(tmp_path):
    path = record(
        tmp_path / "x", "-e", "syscall:openat", "-e", "syscall:read", "cat", "/etc/passwd"
    )
    assert "not all calls were recorded" in weir("report", path, "--format=io").stderr


@needs_root
@pytest.mark.parametrize("event, is_said", [("syscall", False), ("syscall if ret != 0", True)])
def test_the_syscalls_of_probes_are_not_said_to_be_missing(tmp_path, event, is_said):
    probe = "--fast-returns", "-e", "call:getpid"
    path = record(tmp_path / "x", "-e", event, *probe, "bash", "-c", ":")
    assert ("not all calls" in weir("report", path, "--format=io").stderr) == is_said


def test_no_descriptor_keeps_its_name_across_a_damaged_chunk(tmp_path):
    script = """import os
fd = os.open("first", os.O_WRONLY | os.O_CREAT)
for _ in range(150000): os.getppid()
os.close(fd); os.open("second", os.O_WRONLY | os.O_CREAT)
for _ in range(150000): os.getppid()
os.write(fd, b"1234567")"""
    path = record(tmp_path / "x", sys.executable, "-Ic", script, cwd=tmp_path)
    whole = path.read_bytes()
    # Cuts out one chunk after another, and so at some point the one with the second open.
    marker = whole[16:20]
    starts = [found.start() for found in re.finditer(re.escape(marker), whole)]
    names = set()
    for start, end in zip(starts[1:], starts[2:]):
        path.write_bytes(whole[:start] + whole[end:])
        lines = weir("report", path, "--format=io", "--json").stdout.splitlines()
        names |= {row["object"] for row in map(json.loads, lines) if row.get("written_bytes") == 7}
    assert "[descriptor 3]" in names and not any(name.endswith("/first") for name in names)


def test_the_ledger_counts_the_calls_of_a_damaged_chunk_as_lost(tmp_path):
    script = "import os\nfor _ in range(150000): os.getppid()"
    path = record(tmp_path / "x", sys.executable, "-Ic", script)
    whole = path.read_bytes()
    starts = [found.start() for found in re.finditer(re.escape(whole[16:20]), whole)]
    path.write_bytes(whole[: starts[1]] + whole[starts[2] :])
    result = weir("report", path, "--format=summary", "--json", "--ledger")
    rows = map(json.loads, result.stdout.splitlines())
    count = sum(row["count"] for row in rows if row["type"] == "syscall_summary")
    found = re.search(r"produced (\d+) = delivered (\d+) .* lost (\d+)\n", result.stderr)
    produced, delivered, lost = map(int, found.groups())
    assert delivered == count and lost == produced - count > 0
