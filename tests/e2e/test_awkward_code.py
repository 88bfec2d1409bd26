"""Probes and watches on code and data that they could harm, miss or misread."""

import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from events import Trace, capture, event_program, events, trace
from harness import WEIR, needs_root, run, started, wait_until

pytestmark = needs_root


def awkward(*flags):
    return event_program("awkward", *flags)


def changes(seen):
    return [(int(hit["old"]), int(hit["value"])) for hit in seen.of("watch")]


def library(path, result):
    path.parent.mkdir(parents=True, exist_ok=True)
    source = path.with_suffix(".c")
    source.write_text(f"int fetch(void) {{ return {result}; }}")
    run("gcc", "-g", "-shared", "-fPIC", source, "-o", path, check=True)
    return path


@pytest.fixture
def fetcher(tmp_path):
    """A program that returns what libfetch.so gives it less 1, and has no path to that."""
    linked = library(tmp_path / "lib" / "libfetch.so", 1)
    (tmp_path / "main.c").write_text("int fetch(void); int main(void) { fetch(); }")
    link = [f"-L{linked.parent}", "-lfetch"]
    run("gcc", tmp_path / "main.c", *link, "-o", tmp_path / "main", check=True)
    return tmp_path / "main"


@pytest.mark.kernels
def test_data_inside_a_function_gets_no_probe(tmp_path):
    names = ["table_after_return", "table_jumped_over", "table_called_over"]
    seen = trace(tmp_path, *events(*(f"call:{name}" for name in names)), awkward(), "tables")
    assert [(call["function"], call["ret"]) for call in seen.of("call")] == [
        (name, 0xC3) for name in names
    ]


@pytest.mark.kernels
@pytest.mark.parametrize(
    "function", ["locks", "locks_an_argument", "has_no_size", "starts_with_vector"]
)
def test_a_start_that_the_kernel_cannot_probe_is_seen_all_the_same(tmp_path, function):
    if "vector" in function and " avx " not in Path("/proc/cpuinfo").read_text():
        pytest.skip("the processor has no AVX")
    seen = trace(tmp_path, *events(f"call:{function}"), awkward(), "refused")
    assert [(call["args"]["arg1"], call["ret"]) for call in seen.of("call")] == [
        (hex(number), number) for number in (1, 2, 3)
    ]


@pytest.mark.kernels
@pytest.mark.parametrize("in_place", [0, 1])
@pytest.mark.parametrize(
    "way", ["--backend=bpf", "--debug=held-tree", "--backend=ptrace", "--overflow=drop"]
)
def test_a_program_survives_a_copy_of_its_probed_code(tmp_path, way, in_place):
    seen = trace(
        tmp_path, way, *events("call:serve,call:serve_rarely"), awkward(), "copies", in_place
    )
    assert [call["ret"] for call in seen.of("call")] == ([4] if in_place else [4, 7])
    assert "has copied its code, where no probe can see serve, serve_rarely;" in seen.messages
    assert seen.rows["call:serve"]["guarantee"] == "counted"
    assert [line["signal"] for line in seen.of("signal")] == ["SIGTRAP"]


def test_a_copy_of_probed_code_is_mended_before_weir_leaves(tmp_path):
    options = "-e", "trace=mremap", "--duration=1s", "--event=call:serve"
    command = WEIR, "trace", *options, "-o", tmp_path / "trace", awkward(), "copies-for-later"
    with started(*command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as tracer:
        assert tracer.wait(30) == 0
        assert "mremap(" in (tmp_path / "trace").read_text()
        assert b"served 4" in tracer.communicate(b"x", timeout=30)[1]


def test_node_survives_moving_its_code_to_large_pages(tmp_path):
    command = ["node", "--use-largepages=on", "-e", "setTimeout(() => console.log(42), 1)"]
    seen = capture(tmp_path, "trace", "-f", "-enone", *events("call:uv_run"), *command)
    assert seen.output == "42\n"
    assert seen.of("call") or "no probe can see uv_run" in seen.messages


@pytest.mark.parametrize("kind", ["call", "entry", "break"])
def test_a_jump_to_the_start_is_no_call(tmp_path, kind):
    assert len(trace(tmp_path, *events(f"{kind}:drain"), awkward(), "loops").of(kind)) == 3


INDIRECT_LOOPS = ["by_switch", "by_table", "by_label", "by_variable", "by_distance", "behind_start"]


@pytest.mark.kernels
@pytest.mark.parametrize(
    "kind, linker", [("call", "bfd"), ("entry", "bfd"), ("break", "bfd"), ("entry", "lld")]
)
def test_an_indirect_jump_to_the_start_is_no_call(tmp_path, kind, linker):
    counts = {**dict.fromkeys(INDIRECT_LOOPS, 3), "by_functions": 30}
    if kind == "break":
        counts = {"by_switch": 3, "by_variable": 3}
    added = events(*(f"{kind}:{name}" for name in counts))
    seen = trace(tmp_path, *added, awkward(f"-fuse-ld={linker}"), "switches")
    assert Counter(hit["function"] for hit in seen.of(kind)) == counts
    assert all("ret" in call for call in seen.of("call"))


@pytest.mark.kernels
@pytest.mark.parametrize("options", [[], ["--fast-returns"]], ids=["default", "fast"])
def test_a_call_that_comes_back_by_a_tail_call_has_its_result(tmp_path, options):
    seen = trace(tmp_path, *options, *events("call:retries"), awkward(), "retries")
    assert [call.get("ret") for call in seen.of("call")] == [7, 7, 8, 8]
    assert not seen.messages


def test_stat_counts_no_indirect_jump_to_the_start():
    counted = run(WEIR, "stat", "-e", "call:by_switch", awkward(), "switches", check=True)
    assert counted.stderr.split()[:2] == ["3", "call:by_switch"]


@pytest.mark.parametrize("flags", [[], ["-static"]], ids=["vdso", "static"])
def test_an_ifunc_is_followed_to_the_code_that_runs(tmp_path, flags):
    seen = trace(tmp_path, *events("call:time", "call:gettimeofday"), awkward(*flags), "clocks")
    calls = seen.of("call")
    assert [call["function"] for call in calls] == ["time", "gettimeofday"] * 3
    assert [call["ret"] for call in calls[::2]] == [int(word) for word in seen.output.split()]


def test_an_ifunc_of_a_static_program_has_its_calls(tmp_path):
    seen = trace(
        tmp_path, "--inside=play_scene", *events("call:strcmp"), awkward("-static", "-O0"), "loops"
    )
    assert [call["ret"] & 0xFF == 0 for call in seen.of("call")] == [False, False, True]


def test_libraries_are_those_of_the_commands_environment(tmp_path, fetcher):
    def result(*settings):
        options = [word for setting in settings for word in ("-E", setting)]
        (call,) = trace(tmp_path, *options, *events("call:fetch"), fetcher).of("call")
        return call["ret"]

    path = f"LD_LIBRARY_PATH={tmp_path}/lib"
    assert result(path) == 1
    assert result(path, f"LD_PRELOAD={library(tmp_path / 'other.so', 2)}") == 2
    if "x86-64-v2 (supported" in run("/lib64/ld-linux-x86-64.so.2", "--help").stdout:
        library(tmp_path / "lib" / "glibc-hwcaps" / "x86-64-v2" / "libfetch.so", 3)
        assert result(path) == 3


@pytest.mark.parametrize("kind", ["call", "break"])
def test_a_probe_that_was_never_planted_is_named(tmp_path, fetcher, kind):
    unused = library(tmp_path / "unused.so", 2)
    setting = f"LD_LIBRARY_PATH={tmp_path}/lib"
    added = events(f"{kind}:{unused}:fetch", f"{kind}:{tmp_path}/lib/libfetch.so:fetch")
    seen = trace(tmp_path, *added, "env", setting, fetcher)
    assert len(seen.of(kind)) == 1
    assert seen.messages.count("was never planted") == 1
    assert f"{kind}:{unused}:fetch was never planted" in seen.messages


@pytest.mark.parametrize(
    "change, replaces",
    [
        ("cp $0 $0.new; mv $0.new $0", True),
        ("mv $0 $0.old; cp $0.old $0", True),
        ("chmod 700 $0", False),
    ],
    ids=["renamed-onto", "moved-away", "same-file"],
)
def test_a_probed_file_that_is_replaced_is_named(tmp_path, change, replaces):
    program = shutil.copy(awkward(), tmp_path / "service")
    script = f"$0 loops; {change}; $0 loops"
    seen = trace(tmp_path, *events(f"call:{program}:drain"), "sh", "-c", script, program)
    assert len(seen.of("call")) == (3 if replaces else 6)
    assert (f"{program} was replaced" in seen.messages) == replaces


def test_a_function_that_was_loaded_but_not_called_is_no_cause_for_a_message(tmp_path):
    seen = trace(tmp_path, *events(f"call:{awkward()}:drain"), "env", awkward(), "tables")
    assert not seen.of("call") and "planted" not in seen.messages


def test_each_attached_process_has_its_own_symbols(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    log, path = tmp_path / "log", tmp_path / "out"
    with (
        started("cat", **pipes) as stranger,
        started(awkward(), "ticks", 1, **pipes) as one,
        started(awkward("-O0", "-no-pie"), "ticks", 2, **pipes) as other,
        open(log, "w") as messages,
    ):
        targets = stranger, one, other
        assert one.stdout.readline() == other.stdout.readline() == b"ready\n"
        pids = ",".join(str(target.pid) for target in targets)
        options = ["-enone", "--json", "-o", path, *events("call:tick", "watch:count"), "-p", pids]
        with started(WEIR, "trace", *options, stderr=messages) as tracer:
            wait_until(lambda: log.read_text().count("attached") == 3, "the attach")
            for target in targets:
                target.stdin.close()
            assert tracer.wait(60) == 0
    seen = Trace(path)
    assert sorted(call["args"]["number"] for call in seen.of("call")) == [1, 2]
    assert sorted(changes(seen)) == [(0, 1), (0, 2)]


def test_a_variable_is_watched_where_a_copy_relocation_has_put_it(tmp_path):
    seen = trace(tmp_path, *events("watch:libc.so.6:optind"), awkward(), "options")
    assert changes(seen)[-1] == (1, 2)


@pytest.mark.parametrize(
    "variable, scene, expected",
    [
        ("count", ["vforks"], [(0, 1), (1, 2), (2, 3), (3, 4)]),
        ("*map_counter()", ["forks", 1], [(0, 1), (1, 2), (2, 3), (3, 4)]),
        ("*map_counter()", ["forks", 0], [(0, 1)] * 4),
    ],
)
def test_the_old_value_is_that_of_the_memory_whoever_shares_it(tmp_path, variable, scene, expected):
    assert changes(trace(tmp_path, *events(f"watch:{variable}"), awkward(), *scene)) == expected


def test_weirs_own_copy_of_a_buffer_is_no_access(tmp_path):
    target = awkward("-no-pie")
    symbols = map(str.split, run("nm", target, check=True).stdout.splitlines())
    (address,) = [symbol[0] for symbol in symbols if symbol[-1] == "count"]
    seen = capture(tmp_path, "trace", *events(f"mem:0x{address}/4:rw"), target, "writes-out")
    assert changes(seen) == [(0, 7)]


def test_a_watch_ends_when_its_object_is_freed(tmp_path):
    seen = trace(tmp_path, *events("watch:open_account()->credit"), awkward(), "frees")
    assert changes(seen) == [(0, 1), (0, 2)]
    assert seen.messages.count("is freed") == 1


@pytest.mark.parametrize("within_own_stack", [0, 1])
def test_a_switch_of_stacks_inside_a_gate_is_told(tmp_path, within_own_stack):
    seen = trace(tmp_path, "--inside=pauses", awkward(), "coroutines", within_own_stack)
    assert "as for a coroutine, and pauses was in progress" in seen.messages
    assert seen.rows["inside call:pauses"]["guarantee"] == "counted"


def test_the_stacks_of_threads_and_their_children_are_no_coroutines(tmp_path):
    seen = trace(tmp_path, *events("call:table_after_return"), awkward(), "threads")
    assert len(seen.of("call")) == 2 and "coroutine" not in seen.messages


@pytest.mark.kernels
def test_tracepoints_have_the_pids_of_weirs_namespace(tmp_path):
    added = events("sched:sched_process_fork", "sched:sched_process_exit")
    inside = [shutil.which("unshare"), "-pf", "--kill-child", "--mount-proc"]
    options = ["-f", "-enone", "--json", "-o", tmp_path / "out", *added]
    script = "/bin/true & echo $$ $!; wait"
    result = run(*inside, WEIR, "trace", *options, "sh", "-c", script, check=True)
    shell, child = map(int, result.stdout.split())
    fork, *ends = [line["fields"] for line in Trace(tmp_path / "out").of("tracepoint")]
    assert (fork["parent_pid"], fork["child_pid"]) == (shell, child)
    assert [end["pid"] for end in ends] == [child, shell]
