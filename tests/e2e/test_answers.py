"""The summary, the tree of processes and the list of files."""

import collections
import os
import re
import sys

import pytest
from harness import BACKENDS, SLOWNESS, needs_root, program, started, weir
from recordings import marks_program, record, report, report_lines
from schema import validated


def test_the_summary_agrees_with_the_trace(tmp_path):
    path = record(tmp_path / "x", marks_program(), 200, "fsync")
    calls = collections.defaultdict(list)
    for line in report_lines(path, "syscall"):
        calls[line["name"]].append(line)
    rows = {row["name"]: row for row in report_lines(path, "syscall_summary", "--format=summary")}
    assert rows.pop("exit_group")["count"] == 1
    assert rows.keys() == calls.keys() and rows["lseek"]["errors"] == 200
    for name, row in rows.items():
        times = sorted(line["duration"] for line in calls[name])
        assert (row["count"], row["total"], row["max"]) == (len(times), sum(times), times[-1])
        assert row["errors"] == sum("errno" in line for line in calls[name])
        assert row["p50"] == pytest.approx(times[(len(times) - 1) // 2], rel=0.01)


@pytest.mark.kernels
@pytest.mark.parametrize("backend", BACKENDS)
def test_the_tree_has_commands_statuses_and_times(tmp_path, backend):
    path, family = tmp_path / "x", str(program("recording/family"))
    words = ["sh", "-c", "exit 9", "long word " * 20, *map(str, range(50))]
    assert weir("record", f"--backend={backend}", "-o", path, family, *words).returncode == 3
    processes = report_lines(path, "process", "--format=tree")
    parent, killed, outlived, replaced = processes
    assert (parent["command"], parent["status"]) == ([family, *words], 3)
    assert [process.get("parent_pid") for process in processes] == [None] + 3 * [parent["pid"]]
    assert killed["signal"] == "SIGKILL"
    assert (outlived["status"], outlived["threads"]) == (5, 2)
    assert parent["duration"] > outlived["duration"] >= 50e6 <= outlived["cpu_time"]
    assert (replaced["command"], replaced["comm"], replaced["status"]) == (words, "sh", 9)
    assert report_lines(path, "process", "--format=tree", "--event=syscall:wait4") == processes
    assert report_lines(path, "process", "--format=tree", "-e", "wait4") == processes
    (alone,) = report_lines(path, "process", "--format=tree", "-p", replaced["pid"])
    assert alone == {**replaced, "depth": 0}
    assert '    sh -c "exit 9" "long word ' in report(path, "--format=tree")


@pytest.mark.kernels
@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("micros, after", [(1000, []), (30_000, ["true"])], ids=["short", "exec"])
def test_a_process_has_all_of_its_cpu_time(tmp_path, backend, micros, after):
    """The kernel counts at its ticks, and gives no end to a leader that an exec replaces."""
    path, command = tmp_path / "x", [program("recording/cpu_time"), micros, *after]
    run = weir("record", f"--backend={backend}", "-o", path, *command, check=True)
    billed = dict(map(int, line.split()) for line in run.stdout.splitlines())
    times = {row["pid"]: row["cpu_time"] for row in report_lines(path, "process", "--format=tree")}
    longest_tick = 10e6
    assert len(billed) == 8
    for pid, total in billed.items():
        assert micros * 1000 / 2 <= times[pid] <= total + 2 * longest_tick


@needs_root
def test_the_tree_leaves_out_a_process_that_only_woke_a_traced_one(tmp_path):
    os.mkfifo(fifo := tmp_path / "fifo")
    with started("sh", "-c", f"exec 3>{fifo}; sleep {0.3 * SLOWNESS}"):
        script = f"read x <{fifo}; sleep 0.01; exit"
        path = record(tmp_path / "x", "-e", "sched:sched_waking", "sh", "-c", script)
    processes = report_lines(path, "process", "--format=tree")
    assert [process["comm"] for process in processes] == ["sh", "sleep"]
    wakers = {line["pid"] for line in report_lines(path, "tracepoint")}
    assert wakers - {process["pid"] for process in processes}


@pytest.mark.kernels
@pytest.mark.parametrize("backend", BACKENDS)
def test_files_are_absolute_and_sorted_by_use(tmp_path, backend):
    folder, executable = tmp_path.resolve() / "work", program("recording/files")
    (folder / "dir/deep").mkdir(parents=True)
    (folder / "link").symlink_to("dir/deep")
    for name in ("old", "dir/deep/input", "dir/behind"):
        (folder / name).touch()
    # A file that is only a clock tick old looks new to the ptrace back end.
    path = record(
        tmp_path / "x",
        f"--backend={backend}",
        "sh",
        "-c",
        'sleep 0.1; "$0"',
        executable,
        cwd=folder,
    )
    lines = [
        line for line in report_lines(path, "file", "--format=files") if line["comm"] == "files"
    ]
    uses = [(line["use"], line["path"].removeprefix(f"{folder}/")) for line in lines]
    assert [(use, name) for use, name in uses if not name.startswith("/")] == [
        ("read", "dir/behind"),
        ("read", "dir/deep/input"),
        ("read", "dir/new\n\033"),
        ("written", "dir/new\n\033"),
        ("written", "late/draft"),
        ("written", "old"),
        ("created", "dir/new\n\033"),
        ("created", "late"),
        ("created", "late/draft"),
        ("renamed", "dir/final"),
        ("deleted", "old"),
        ("missing", "never"),
    ]
    assert uses[0] == ("executed", str(executable))
    text = report(path, "--format=files")
    assert f"{folder}/dir/final <- {folder}/late/draft\n" in text
    assert f"{folder}/dir/new\\n\\33\n" in text


def uses_below(folder, path, *options):
    lines = report_lines(path, "file", "--format=files", *options)
    return [
        (line["use"], line["path"].removeprefix(f"{folder}/"))
        for line in lines
        if line["path"].startswith(f"{folder}/")
    ]


def test_files_has_changes_and_denials_and_a_path_finds_relative_names(tmp_path):
    folder = tmp_path.resolve()
    for name in "mode", "owner", "times", "text":
        (folder / name).touch()
    script = """import os
os.chmod("mode", 0o600); os.chown("owner", -1, -1); os.utime("times"); open("text")
os.execv("text", ["text"])"""
    weir("record", "-o", folder / "x", sys.executable, "-ISc", script, cwd=folder)
    assert uses_below(folder, folder / "x") == [
        ("read", "text"),
        *(("changed", name) for name in ("mode", "owner", "times")),
        ("denied", "text"),
    ]
    assert uses_below(folder, folder / "x", "-P", folder / "mode") == [("changed", "mode")]


@needs_root
def test_files_has_what_was_opened_through_io_uring(tmp_path):
    command = "-e", "syscall", "-e", "io_uring", program("events/ring")
    if weir("record", "-o", tmp_path / "x", *command).returncode == 77:
        pytest.skip("this kernel has no io_uring")
    assert uses_below("/dev", tmp_path / "x") == [("read", "zero")]
    assert uses_below("/no", tmp_path / "x") == [("missing", "such/file")]


@needs_root
def test_the_paths_of_io_uring_are_absolute_and_filters_apply_to_them(tmp_path):
    folder, path = tmp_path.resolve() / "work", tmp_path / "x"
    command = program("events/ring"), "files"
    folder.mkdir()
    recorded = weir("record", "-o", path, "-e", "syscall", "-e", "io_uring", *command, cwd=folder)
    if recorded.returncode == 77:
        pytest.skip("this kernel has no io_uring")
    missing = [("missing", "absent"), ("missing", "folder/after-fchdir"), ("missing", "unset")]
    assert uses_below(folder, path) == [
        ("read", "folder"),
        ("written", "folder/new"),
        ("created", "folder"),
        ("created", "folder/new"),
        *missing,
    ]
    assert uses_below("/dev", path) == [("read", "zero")]
    assert uses_below(folder, path, "-Z") == missing
    assert uses_below(folder, path, "-P", folder / "absent") == missing[:1]
    rows = report_lines(path, "io", "--format=io", "-P", folder / "folder/new")
    assert [(row["object"], row["written_bytes"]) for row in rows] == [(f"{folder}/folder/new", 5)]
    for choice, names in [
        (f"-P{folder}/folder/new", ["OPENAT", "WRITE"]),
        ("-Punset", ["SETXATTR"]),
        ("--trace-fds=99", []),
    ]:
        assert re.findall(r'op="(\w+)"', report(path, choice)) == names
    assert weir("report", path, "--format=files").stderr == ""
    for event, caveat in ("syscall", "-e io_uring"), ("io_uring", "stay relative"):
        (folder / event).mkdir()
        record(path, "-e", event, *command, cwd=folder / event)
        assert caveat in weir("report", path, "--format=files").stderr


@pytest.mark.parametrize("backend", BACKENDS)
def test_files_has_changes_through_descriptors_and_a_path_finds_them(tmp_path, backend):
    folder, path = tmp_path.resolve(), tmp_path / "x"
    for name in "mode", "owner", "times", "size":
        (folder / name).write_text("text")
    script = """import os
opened = lambda name: os.open(name, os.O_RDONLY)
os.fchmod(os.dup(opened("mode")), 0o600); os.fchown(opened("owner"), -1, -1)
os.utime(opened("times")); os.read(opened("size"), 9)"""
    record(path, f"--backend={backend}", sys.executable, "-Ic", script, cwd=folder)
    changed = [name for use, name in uses_below(folder, path) if use == "changed"]
    assert changed == ["mode", "owner", "times"]
    assert uses_below(folder, path, "-P", folder / "mode") == [
        ("read", "mode"),
        ("changed", "mode"),
    ]
    rows = report_lines(path, "io", "--format=io", "-P", folder / "size")
    assert [(row["object"], row["read_bytes"]) for row in rows] == [(f"{folder}/size", 4)]


@pytest.mark.parametrize("answer", ["summary", "tree", "files"])
def test_the_json_of_an_answer_follows_the_schema(tmp_path, answer):
    script = 'touch "$(printf "\\377")"; mv * b; sh -c "kill \\$\\$"; true'
    (tmp_path / "work").mkdir()
    path = record(tmp_path / "x", "sh", "-c", script, cwd=tmp_path / "work")
    report(path, f"--format={answer}", "--json", "-o", tmp_path / "json")
    assert len(validated(tmp_path / "json")) > 5
