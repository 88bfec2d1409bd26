"""Both sides of the limits in docs/limits.md. Deep stacks are in test_stacks.py."""

import re

import pytest
from events import event_program, events
from harness import REAL_TIME, ROOT, WEIR, needs_root, run, weir
from recordings import record, report
from restless import SOAKING
from tracing import assert_all_in_order, ledger_of, marks, scene, traced

MANUAL = (ROOT / "docs" / "limits.md").read_text()


def condition(text):
    return events(f"syscall:getpgid if {text}")


def breakpoints(count):
    return events(*(f"mem:{0x1000 + 8 * index:#x}/8:w" for index in range(count)))


def clocks(count):
    return ["--inside=take", *events(*(f"cpu-clock/period={9000 + n}/" for n in range(count)))]


def numbered(pattern):
    return lambda count: events(*(pattern.format(number) for number in range(count)))


def limit(name, largest, arguments, told, command="trace", root=True):
    return pytest.param(largest, arguments, told, command, id=name, marks=[needs_root] * root)


# fmt: off
LIMITS = [
    limit("buffer", 16, lambda n: ["--backend=ptrace", f"--buffer={n}G"], "16G", root=False),
    limit("small buffer", -16, lambda n: [f"--buffer={-n}K"], "16K", root=False),
    limit("string", (1 << 30) - 1, lambda n: ["-s", n], "1073741823", root=False),
    limit("repetitions", 4090, lambda n: ["-e", f"trace=/open|t{{{n}}}"], "4096", root=False),
    limit("groups", 32, lambda n: ["-e", f"trace=/{'(' * n}e{')' * n}"], "32", root=False),
    limit("steps", 26, lambda n: condition("||".join(f"arg0=={i}" for i in range(n))), "128"),
    limit("nesting", 30, lambda n: condition("(" * n + "arg0" + ")" * n), "30"),
    limit("operands", 14, lambda n: condition("arg0+(" * n + "arg0" + ")" * n), "14"),
    limit("word", 511, lambda n: condition("arg0 == " + "0" * n), "511"),
    limit("gates", 8, lambda n: [f"--from=syscall:getpgid if arg0 == {i}" for i in range(n)], "8"),
    limit("functions", 2000, numbered("call:take if arg0 == {}"), "2000"),
    limit("syscalls", 32, numbered("syscall:getpgid if arg0 == {}"), "32"),
    limit("io_uring", 32, numbered("io_uring if fd == {}"), "32"),
    limit("registers", 4, breakpoints, "4"),
    limit("clocks", 8, clocks, "8", command="stat"),
]
# fmt: on


@pytest.mark.parametrize("largest, arguments, told, command", LIMITS)
def test_the_limit_works_and_one_more_is_refused(tmp_path, largest, arguments, told, command):
    target = [event_program("hits"), "both", 3]
    weir(command, "-o", tmp_path / "trace", *arguments(largest), *target, check=True)
    result = weir(command, "-o", tmp_path / "more", *arguments(largest + 1), *target, timeout=20)
    assert result.returncode == 1
    assert re.fullmatch(rf"weir: .*\b{told}\b.*\n", result.stderr)
    assert told in MANUAL.replace(",", "")
    assert not (tmp_path / "more").exists() or "exited" not in (tmp_path / "more").read_text()


@pytest.mark.parametrize("pattern", ["((a{999}){999}){999}", "a" + "+" * 60, "(" * 99_999], ids=len)
def test_a_regular_expression_cannot_take_for_ever(pattern):
    result = weir("trace", "-e", f"trace=/{pattern}", "true", timeout=20)
    assert result.returncode == 1 and "too large" in result.stderr


@pytest.mark.parametrize("pattern", [r"(|)(\1\1)*", "(^)*{20}", "(()*|()*)" * 30, r"(\b|\B)" * 99])
def test_a_regular_expression_that_harms_the_c_library_is_refused(pattern):
    result = weir("trace", "-e", f"trace=/{pattern}", "true", timeout=20)
    assert result.returncode == 1 and "can crash or hang the C library" in result.stderr


@pytest.mark.parametrize(
    "pattern", ["^a$|^b$|^c$|^d$|^exit_group$", r"^[][:alpha:]_\1(*]+(_group)?$", "(^|_)gro{1}up"]
)
def test_an_ordinary_regular_expression_is_taken(pattern):
    assert "exit_group(0)" in weir("trace", "-e", f"trace=/{pattern}", "true", check=True).stderr


@needs_root
def test_the_largest_plans_fit_under_bpf(tmp_path):
    options = "-yy", "-Y", "-i", "-C", "-v", "-e", "read=all", "-e", "write=all"
    text, result = traced(tmp_path, "--backend=bpf", *options, "true")
    assert "exit_group(0)" in text and result.stderr == ""


@needs_root
def test_root_is_told_of_a_fall_back_to_ptrace(tmp_path):
    without_bpf = "setpriv", "--bounding-set=-bpf,-sys_admin", "--inh-caps=-all"
    result = run(*without_bpf, WEIR, "trace", "-o", tmp_path / "trace", "true", check=True)
    assert result.stderr.startswith("weir: using ptrace, which is as slow as strace: ")


@needs_root
def test_8000_threads_can_be_parked_at_once(tmp_path):
    options = ["-f", "--backend=bpf", "--buffer=256K", "--ledger", "-e", "trace=lseek"]
    text, result = traced(tmp_path, *options, *scene("numbered", "threads", 8000, 10))
    row = ledger_of(result.stderr)
    assert row["delivered"] == text.count("EBADF") == 80_000 - row["lost"]
    assert row["guarantee"] == ("counted" if row["lost"] else "lossless")
    if REAL_TIME and row["lost"]:
        pytest.skip("parks came late under PREEMPT_RT; the lost calls were counted exactly")
    assert_all_in_order(marks(text), 8000, 10)


@needs_root
@pytest.mark.skipif(not SOAKING, reason="takes half of the machine's pids: only in `make soak`")
@pytest.mark.parametrize("which", ["--trace=lseek", "--event=syscall:lseek if arg1 >= 0"])
def test_with_17000_threads_what_is_lost_is_counted(tmp_path, which):
    options = ["-f", "--backend=bpf", "--buffer=256K", "--ledger", which]
    text, result = traced(
        tmp_path, *options, *scene("numbered", "threads", 17_000, 10), timeout=300
    )
    row = ledger_of(re.sub(r"syscall:.* \(", "syscall (", result.stderr))
    assert row["delivered"] == text.count("EBADF") == 170_000 - row["lost"]
    assert row["lost"] or "if" not in which
    assert row["guarantee"] == ("counted" if row["lost"] else "lossless")


@needs_root
def test_calls_past_the_deepest_nesting_are_counted_as_truncated(tmp_path):
    target = [event_program("descent"), 131_072 + 100]
    text, result = traced(tmp_path, "-e", "none", "--event=call:descend", *target)
    assert (text.count("--> "), text.count("<-- ")) == (131_072 + 100, 131_072)
    assert "call:descend: 100 were delivered without" in result.stderr


@pytest.mark.parametrize("megabytes, whole", [(31, True), (33, False)])
def test_the_memory_of_a_call_in_a_recording(tmp_path, megabytes, whole):
    dd = ["dd", "if=/dev/zero", "of=/dev/null", f"bs={megabytes}M", "count=1", "status=none"]
    path = record(tmp_path / "trace.weir", "-s", 64 << 20, "-e", "syscall:write", *dd)
    line = next(line for line in report(path, "-s", 4, "--json").splitlines() if '"write"' in line)
    assert ('"truncated":true' not in line) == whole
    assert ("(TRUNCATED)" not in report(path, "-s", 4)) == whole
