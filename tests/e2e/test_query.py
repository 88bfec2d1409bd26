"""weir query: its tables agree with the trace, and traced bytes stay values."""

import collections
import contextlib
import json
import sqlite3
import sys

import pytest
from harness import ROOT, needs_root, program, weir
from recordings import marks_program, record, report_lines

VERSION1 = ROOT / "tests" / "samples" / "version1.weir"


def query(sql, *paths):
    lines = weir("query", "--json", sql, *paths, check=True).stdout.splitlines()
    return [json.loads(line) for line in lines]


def values(sql, *paths):
    return [tuple(row.values()) for row in query(sql, *paths)]


@pytest.fixture(scope="module")
def traffic(tmp_path_factory):
    folder = tmp_path_factory.mktemp("query")
    return record(folder / "x", program("recording/traffic"), cwd=folder)


def test_syscalls_are_those_of_the_trace(traffic):
    keys = "time", "duration", "pid", "tid", "comm", "name", "ret", "errno"
    rows = query("SELECT * FROM syscalls WHERE duration NOT NULL", traffic)
    lines = report_lines(traffic, "syscall")
    assert [[row[key] for key in keys] for row in rows] == [
        [line.get(key) for key in keys] for line in lines
    ]
    assert [json.loads(row["args"]) for row in rows] == [line["args"] for line in lines]
    ends = "SELECT name, args ->> 'status' FROM syscalls WHERE duration IS NULL"
    assert values(ends, traffic) == [("exit_group", 0)] * 2


def test_paths_objects_and_bytes(traffic):
    first = str(traffic.parent.resolve() / "first")
    sql = f"SELECT name, path, fd, bytes FROM syscalls WHERE object = '{first}' LIMIT 5"
    assert values(sql, traffic) == [
        ("openat", first, 3, None),
        ("dup", None, 3, None),
        ("writev", None, 3, 30),
        ("close", None, 3, None),
        ("pread64", None, 4, 7),
    ]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT count(*) FROM syscalls a JOIN syscalls b USING (path)",
        "SELECT count(*) FROM syscalls NATURAL JOIN (SELECT id AS recording FROM recordings)",
        "SELECT count(*) FROM (SELECT DISTINCT s.* FROM syscalls s)",
        'SELECT sum("BYTES") FROM SysCalls',
    ],
)
def test_a_query_sees_all_that_the_saved_database_has(traffic, tmp_path, sql):
    weir("query", f"--save={tmp_path}/db", traffic, check=True)
    assert (tmp_path / "db").stat().st_mode & 0o777 == 0o600
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as database:
        assert values(sql, traffic) == database.execute(sql).fetchall() != [(0,)]


def test_several_recordings_and_their_processes(tmp_path):
    paths = [record(tmp_path / str(count), marks_program(), count) for count in (3, 5)]
    sql = """SELECT r.file, r.lost, r.complete, count(*) FROM syscalls JOIN recordings r
             ON recording = r.id WHERE name = 'lseek' GROUP BY r.id"""
    assert values(sql, *paths) == [(str(paths[0]), 0, 1, 3), (str(paths[1]), 0, 1, 5)]
    weir("record", "-o", paths[0], program("recording/family"), "sh", "-c", "exit 9")
    keys = "pid", "parent_pid", "comm", "status", "signal", "cpu_time"
    tree = report_lines(paths[0], "process", "--format=tree")
    rows = values(f"SELECT {', '.join(keys)} FROM processes ORDER BY time", paths[0])
    assert rows == [tuple(process.get(key) for key in keys) for process in tree]
    assert values("SELECT count(*) FROM threads", paths[0]) == [
        (sum(each["threads"] for each in tree),)
    ]


def test_calls_events_and_stacks():
    calls = report_lines(VERSION1, "call")
    sql = "SELECT function, duration, args ->> 'count', ret FROM calls"
    assert values(sql, VERSION1) == [
        (c["function"], c["duration"], c["args"]["count"], c["ret"]) for c in calls
    ]
    (watch, *_), (row, *_) = report_lines(VERSION1, "watch"), query(
        "SELECT * FROM events WHERE type = 'watch'", VERSION1
    )
    assert json.loads(row["data"]) == {key: watch[key] for key in watch if key != "stack"}
    sql = """SELECT function, count(*) FROM events e JOIN stacks s ON s.id = e.stack AND depth = 0
             JOIN frames f ON f.id = s.frame WHERE event = 'cpu-clock' GROUP BY 1"""
    samples = report_lines(VERSION1, "sample")
    assert dict(values(sql, VERSION1)) == collections.Counter(
        s["stack"][0].get("function") for s in samples
    )


def test_traced_text_stays_a_value_and_off_the_terminal(tmp_path):
    name = "'); DROP TABLE syscalls; --\033[2J"
    path = record(tmp_path / "x", "touch", name, cwd=tmp_path)
    sql = "SELECT path, 1.5 AS real, NULL AS none FROM syscalls WHERE path LIKE '%DROP%'"
    assert query(sql, path) == [{"path": f"{tmp_path.resolve()}/{name}", "real": 1.5, "none": None}]
    titles, row = weir("query", sql, path).stdout.splitlines()
    assert titles.split() == ["path", "real", "none"] and "--\\x1b[2J   1.5" in row


def test_text_cannot_turn_the_line_around():
    result = weir("query", "SELECT char(0x202e, 0x2067, 0xe9) AS text", VERSION1, check=True)
    assert result.stdout.split() == ["text", r"\xe2\x80\xae\xe2\x81\xa7é"]


@pytest.mark.parametrize("start", ["-- if a = b\n", "--json\n", "--\r\n", "\ufeff", "/* c */ "])
def test_a_query_from_a_file_may_start_with_a_comment(start):
    assert values(f"{start}SELECT count(*) FROM recordings;\r\n", VERSION1) == [(1,)]


def test_json_has_every_digit_of_a_real_number():
    assert values("SELECT 0.1 + 0.2, 1798763509.3985806, 0.1", VERSION1) == [
        (0.1 + 0.2, 1798763509.3985806, 0.1)
    ]


@needs_root
def test_a_query_on_a_lossy_recording_says_so(tmp_path):
    script = 'kill -STOP $PPID; "$0" 50000; kill -CONT $PPID; sleep 0.1'
    path = record(
        tmp_path / "x", "--overflow=drop", "--buffer=256K", "sh", "-c", script, marks_program()
    )
    lost = sum(row["lost"] for row in report_lines(path, "ledger")[0]["events"])
    result = weir("query", "SELECT lost FROM recordings", path, check=True)
    assert (
        lost
        and result.stdout.split() == ["lost", str(lost)]
        and f"has lost {lost} " in result.stderr
    )


@pytest.mark.parametrize(
    "words, message",
    [
        (["SELECT nonsense FROM syscalls", VERSION1], "no such column: nonsense"),
        (["DELETE FROM syscalls", VERSION1], "only reads"),
        (["SELECT 1; SELECT 2", VERSION1], "one statement"),
        (["ATTACH 'made' AS other", VERSION1], "not authorized"),
        (["VACUUM INTO 'made'", VERSION1], "only reads"),
        ([" ", VERSION1], "empty"),
        ([VERSION1], "give a query"),
        (["SELECT 1", "-", "-"], "only one recording can come from standard input"),
        (["SELECT 1"], "cannot open trace.weir"),
        (["--save=made", "SELECT nonsense", VERSION1], "no such column"),
        (["SELECT json('{')", VERSION1], "malformed JSON"),
    ],
)
def test_bad_input_is_named_and_makes_no_file(tmp_path, words, message):
    result = weir("query", *words, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "") and message in result.stderr
    assert not list(tmp_path.iterdir())


def test_the_database_never_overwrites_a_recording(traffic):
    assert "would overwrite" in weir("query", f"--save={traffic}", traffic).stderr
    assert values("SELECT complete FROM recordings", traffic) == [(1,)]


def test_the_schema_is_sql():
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.executescript(weir("query", "--schema", check=True).stdout)
        names = {name for name, in database.execute("SELECT name FROM sqlite_master")}
    assert names == set("recordings processes threads syscalls calls events frames stacks".split())


def test_a_process_has_not_ended_with_its_first_thread_to_end(tmp_path):
    script = """import os, threading
thread = threading.Thread(target=int); thread.start(); thread.join()
while len(os.listdir("/proc/self/task")) > 1: pass
for _ in range(200000): os.getppid()"""
    path = record(tmp_path / "x", sys.executable, "-c", script)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert values("SELECT status FROM threads ORDER BY time", path) == [(None,), (0,)]
    assert values("SELECT duration, status, cpu_time FROM processes", path) == [(None,) * 3]


def test_a_leader_ends_where_another_threads_exec_replaces_it(tmp_path):
    script = """import os, threading
threading.Thread(target=os.execv, args=("/bin/true", ["true"])).start(); threading.Event().wait()"""
    path = record(tmp_path / "x", sys.executable, "-c", script)
    sql = "SELECT comm = 'true', duration > 0, status, signal FROM threads ORDER BY time"
    assert values(sql, path) == [(0, 1, None, None), (1, 1, 0, None)]
