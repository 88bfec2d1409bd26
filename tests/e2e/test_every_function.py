"""Every function that the C library and SQLite export, probed in batches under real programs."""

import collections
import json
import re
import string

import pytest
from harness import needs_root, run, weir
from restless import SOAKING

pytestmark = needs_root

SQL = """create table t(a, b); with recursive n(i) as (select 1 union select i + 1 from n limit 20)
insert into t select i, printf('%x', i * i) from n; create index x on t(b);
select b, count(*), sum(a) from t group by b order by 3 desc limit 3; select json_array(1, 'a');"""
SCRIPT = """import json, os, re, threading, time
t = threading.Thread(target=lambda: print(sorted(os.listdir("/proc/sys/fs"))[:3]))
t.start(); t.join()
print(json.dumps(re.findall('[a-c]+', 'abcdab')), time.strftime('%Y', time.gmtime(0)))"""
SQLITE = ["sqlite3", "-init", "/dev/null", ":memory:", SQL]
PROGRAMS = {
    "sqlite3": SQLITE,
    "python": ["/usr/bin/python3", "-S", "-c", SCRIPT],
    "bash": ["bash", "-c", "for i in 3 1 2; do echo $((i * i)); done | sort -n | sed s/1/x/"],
}
# Each is a pattern, and together they cover all names.
BATCHES = ["_*", *(f"[{string.ascii_letters[start::2]}]*" for start in range(2))]
COUNT = """
import gdb, json
gdb.execute("catch syscall set_tid_address")
gdb.execute("run")
maps = open(f"/proc/{{gdb.selected_inferior().pid}}/maps")
base = next(int(line.partition("-")[0], 16) for line in maps if "/{library}" in line)
points = {{name: gdb.Breakpoint(f"*{{base + address}}") for name, address in {addresses}.items()}}
for point in points.values():
    point.ignore_count = 1 << 30
gdb.execute("delete 1")
gdb.execute("continue")
json.dump({{name: point.hit_count for name, point in points.items()}}, open("{path}", "w"))
"""


def exported(library):
    """The names of each function, by its address and whether it is an IFUNC."""
    (path,) = re.findall(rf"{library} => (\S+)", run("ldd", "/usr/bin/sqlite3").stdout)
    functions = {}
    for line in run("nm", "-D", "--defined-only", path, check=True).stdout.splitlines():
        address, kind, name = line.split()
        if kind in "TWi":
            functions.setdefault((int(address, 16), kind == "i"), set()).add(name.partition("@")[0])
    return functions


def probe(folder, pattern, command):
    """Returns the ledger's row for each function, and what weir said."""
    path = folder / "trace.weir"
    result = weir("record", "-o", path, "-e", f"call:{pattern}", *command, timeout=800, check=True)
    assert result.stdout == run(*command, check=True).stdout
    last = weir("report", path, "--format=json", "-enone", timeout=800, check=True)
    rows = json.loads(last.stdout.splitlines()[-1])["events"]
    assert not any(row["lost"] for row in rows)
    return {row["event"].rpartition(":")[2]: row for row in rows}, result.stderr


def compare_with_gdb(folder, library, rows, messages):
    """gdb counts a jump to the start of a function as a hit, and the ledger as produced."""
    functions = exported(library)
    uses = collections.Counter(name for names in functions.values() for name in names)
    sample = [
        (name, address)
        for (address, is_ifunc), names in functions.items()
        for name in names & rows.keys()
        if not is_ifunc and uses[name] == 1 and f":{name} is left out" not in messages
        if rows[name]["produced"] < 1000
    ]
    addresses = dict(sample[:: 1 if SOAKING else 10])
    script, path = folder / "count.py", folder / "counts.json"
    script.write_text(COUNT.format(library=library, addresses=addresses, path=path))
    run("gdb", "-batch", "-nx", "-x", script, "--args", *SQLITE, timeout=600, check=True)
    assert json.loads(path.read_text()) == {name: rows[name]["produced"] for name in addresses}
    return f"{len(functions)} functions; gdb counts alike for {len(addresses)} names"


def test_every_function_of_sqlite(tmp_path, record_property):
    rows, messages = probe(tmp_path, "libsqlite3.so.0:*", SQLITE)
    assert all(names & rows.keys() for names in exported("libsqlite3.so.0").values())
    record_property("SQLite", compare_with_gdb(tmp_path, "libsqlite3.so.0", rows, messages))


@pytest.mark.skipif(not SOAKING, reason="takes minutes: only in `make soak`")
@pytest.mark.parametrize("program", PROGRAMS)
def test_every_function_of_the_c_library(tmp_path, program, record_property):
    rows, messages = {}, ""
    for batch in BATCHES:
        more_rows, more_messages = probe(tmp_path, f"libc.so.6:{batch}", PROGRAMS[program])
        rows, messages = rows | more_rows, messages + more_messages
    functions = exported("libc.so.6")
    assert [names for names in functions.values() if not names & rows.keys()] == []
    left_out = re.findall(r":(\S+) is left out: ", messages)
    record_property(f"libc under {program}", f"left out: {left_out}")
    if program == "sqlite3":
        record_property("libc", compare_with_gdb(tmp_path, "libc.so.6", rows, messages))
