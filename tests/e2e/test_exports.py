"""Each export is read by the program that it is for, and must agree with the recording."""

import collections
import os
import re
import shutil
import subprocess

import exporting
import perfetto
import pytest
import trace_processor
from harness import BUILD, PROGRAMS, WEIR, needs_root, program, run, started, weir

FLAMEGRAPH = "/usr/share/perl5/Devel/NYTProf/flamegraph.pl"
FORMATS = ["html", "perfetto", "pprof", "folded", "perf"]
ROUNDS = 20
OWN_FUNCTIONS = {"main", "ask", "serve", "answer", "burn", "inlined_spin"}
ESCAPED_NAME = r"</script><b>;\x0a\xff"


@pytest.fixture(scope="module")
def sampled(tmp_path_factory):
    recording = exporting.record_samples(tmp_path_factory.mktemp("sampled"))
    assert recording.samples_in("answer") and recording.samples_in("inlined_spin")
    return recording


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    return exporting.record_hostile_calls(tmp_path_factory.mktemp("hostile"))


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    return exporting.record_everything(tmp_path_factory.mktemp("everything"))


def own_part(stacks, functions=OWN_FUNCTIONS):
    """Leaves out the frames of libraries and the kernel, which readers name in their own ways."""
    result = collections.Counter()
    for (thread, names), count in stacks.items():
        result[thread, tuple(name for name in names if name in functions)] += count
    return result


def read_folded(path):
    stacks = collections.Counter()
    for line in path.read_text().splitlines():
        stack, count = line.rsplit(" ", 1)
        comm, *names = stack.split(";")
        stacks[comm, tuple(names)] += int(count)
    return stacks


@needs_root
def test_folded_stacks_are_right_after_the_binary_is_deleted(tmp_path):
    executable = shutil.copy(program("relay"), tmp_path)
    recording = exporting.record_samples(tmp_path, executable)
    (tmp_path / "relay").unlink()
    stacks = own_part(read_folded(recording.export("folded")))
    assert stacks == own_part(recording.stacks())
    assert stacks["server", ("serve", "answer", "burn", "inlined_spin")]
    assert stacks["relay", ("main", "ask", "burn", "inlined_spin")]


@needs_root
def test_flamegraph_pl_counts_what_jq_counts(sampled):
    picture = run("perl", FLAMEGRAPH, "--minwidth=0", sampled.export("folded"), check=True)
    assert not picture.stderr
    for function, condition in ("all", "true"), ("serve", 'any(.stack[]; .function == "serve")'):
        query = f'map(select(.type == "sample" and {condition})) | length'
        count = int(run("jq", "-s", query, sampled.export("json"), check=True).stdout)
        # A sample from before the thread has named itself gets a box of its own.
        boxes = re.findall(rf"<title>{function} \(([\d,]+) samples", picture.stdout)
        assert sum(int(box.replace(",", "")) for box in boxes) == count


def test_folded_stacks_count_syscalls_when_there_are_no_samples(hostile):
    stacks = read_folded(hostile.export("folded"))
    assert stacks[ESCAPED_NAME.replace(";", ":"), ("syscall:write",)] == ROUNDS
    assert stacks.total() == hostile.syscalls().total()


def pprof(path, *options):
    return run("go", "tool", "pprof", *options, path, check=True, timeout=120).stdout


def pprof_top(path, index):
    """Each function's count, with its callees."""
    text = pprof(path, "-top", "-nodefraction=0", "-unit=count", f"-sample_index={index}")
    rows = re.findall(r"^ *\d+ +\S+% +\S+% +(\d+) +\S+% +(.*?)(?: \(inline\))?$", text, re.M)
    return {name: int(count) for count, name in rows}


@needs_root
def test_pprof_has_the_samples_of_each_function(sampled):
    path = sampled.export("pprof")
    top = pprof_top(path, "samples")
    assert {name: top[name] for name in OWN_FUNCTIONS} == {
        name: sampled.samples_in(name) for name in OWN_FUNCTIONS
    }
    text = pprof(path, "-top", "-lines")
    assert "File: relay\n" in text and "Type: cpu\n" in text
    assert re.search(r"inlined_spin \S*relay\.c:\d+ \(inline\)", text)


@needs_root
def test_pprof_keeps_events_apart(everything):
    path = everything.export("pprof")
    assert pprof_top(path, "call:burn")["burn"] == 2 * ROUNDS
    assert pprof_top(path, "watch:served")["answer"] == ROUNDS
    assert pprof_top(path, "syscall")["syscall:write"] == 2 * ROUNDS
    assert pprof_top(path, "samples")["burn"] == everything.samples_in("burn")


def test_pprof_counts_syscalls_without_stacks(hostile):
    path = hostile.export("pprof")
    assert pprof_top(path, "syscall") == {f"syscall:{k}": n for k, n in hostile.syscalls().items()}
    assert ESCAPED_NAME in pprof(path, "-tags")


def perf(*arguments, **options):
    result = run("perf", "--no-pager", *arguments, check=True, **options)
    assert not result.stderr
    return result.stdout


def count_events(text):
    return collections.Counter(re.findall(r"^ *-?\d+ +(\S+):(?: |$)", text, re.M))


def read_perf_stacks(text):
    stacks = collections.Counter()
    for sample in text.strip().split("\n\n"):
        comm, *frames = sample.splitlines()
        stacks[comm.strip(), tuple(frame.split()[1] for frame in reversed(frames))] += 1
    return stacks


@needs_root
def test_perf_script_has_the_same_stacks(sampled):
    text = perf("script", "-i", sampled.export("perf"), "-F", "comm,ip,sym", "--no-inline")
    expected = own_part(sampled.stacks(), OWN_FUNCTIONS - {"inlined_spin"})
    assert own_part(read_perf_stacks(text)) == expected


@needs_root
def test_perf_report_names_the_hottest_function(sampled):
    options = ["--stdio", "--header", "--no-children", "-g", "none", "-n", "--sort=sym"]
    text = perf("report", "-i", sampled.export("perf"), *options)
    assert "of event 'cpu-clock'" in text
    assert f"# os release : {sampled.lines('header')[0]['kernel']}\n" in text
    # What the kernel takes, as for a cold page, depends on the machine.
    count, name = re.search(r"^ +\S+% +(\d+) +\[\.\] (\S+)", text, re.M).groups()
    assert name == "burn"
    innermost = [
        next(frame for frame in sample["stack"] if not frame.get("inlined")).get("function")
        for sample in sampled.lines("sample")
    ]
    assert int(count) == innermost.count("burn")


@pytest.mark.parametrize(
    "options",
    [
        pytest.param([], id="syscalls"),
        pytest.param(["-g"], id="stacks"),
        pytest.param(["-e", "syscall:reboot"], id="nothing"),
        pytest.param(["-e", "call:burn"], id="calls", marks=needs_root),
        pytest.param(["-e", "page-faults"], id="faults", marks=needs_root),
        pytest.param(["-e", "sched:sched_waking"], id="tracepoint", marks=needs_root),
        pytest.param(["-e", "sched:sched_waking", "-g"], id="kernel-stacks", marks=needs_root),
    ],
)
def test_perf_report_has_no_word_about_the_kernel_s_addresses(tmp_path, options):
    recording = exporting.Recording(tmp_path, *options, program("relay"))
    from_file = run("perf", "report", "--stdio", "-i", recording.export("perf"), check=True)
    report = [WEIR, "report", recording.path, "--format=perf"]
    with started(*report, stdout=subprocess.PIPE) as piped:
        from_pipe = run("perf", "report", "--stdio", "-i", "-", stdin=piped.stdout, check=True)
    for result in from_file, from_pipe:
        if "syscall:reboot" in options:
            assert re.fullmatch(r"Error:\nThe \S+ data has no samples!\n", result.stderr)
        else:
            assert not result.stderr and re.search(r"^ +[\d.]+% ", result.stdout, re.M)


@needs_root
def test_perf_script_reads_every_kind_of_event_from_a_file_and_a_pipe(everything):
    options = ["-F", "trace:tid,event,trace", "-F", "sw:tid,event"]
    text = perf("script", "-i", everything.export("perf"), *options)
    assert count_events(text) == {
        "raw_syscalls:sys_enter": everything.syscalls().total(),
        "raw_syscalls:sys_exit": sum("ret" in line for line in everything.lines("syscall")),
        "weir:park": len(everything.lines("park")),
        "cpu-clock": len(everything.lines("sample")),
        "sched:sched_waking": len(everything.lines("tracepoint")),
        "call:ask": ROUNDS,
        "call:ask__return": ROUNDS,
        "call:burn": 2 * ROUNDS,
        "call:burn__return": 2 * ROUNDS,
        "watch:served": ROUNDS,
    }
    assert "comm=server pid=" in text and "value=0x14 old=0x13" in text

    report = [WEIR, "report", everything.path, "--format=perf"]
    with started(*report, stdout=subprocess.PIPE) as piped:
        piped_text = perf("script", "-i", "-", *options, stdin=piped.stdout)
    assert count_events(piped_text) == count_events(text)


def test_perf_script_has_the_arguments_and_results_of_syscalls(hostile):
    text = perf("script", "-i", hostile.export("perf"))
    assert len(re.findall(r"sys_enter: NR 1 \(\w+, \w+, 1, ", text)) == 2 * ROUNDS
    assert text.count("sys_exit: NR 1 = 1\n") == 2 * ROUNDS
    assert "sys_exit: NR 257 = -2\n" in text


def test_perfetto_has_each_syscall_with_its_text_and_duration(hostile):
    trace = perfetto.Trace(hostile.export("perfetto"))
    calls = [each for each in trace.slices if each.category == "syscall"]
    assert collections.Counter(call.name for call in calls) == hostile.syscalls()
    assert sorted(call.end - call.start for call in calls if call.name == "read") == sorted(
        line["duration"] for line in hostile.lines("syscall") if line["name"] == "read"
    )
    assert {
        "text": r'openat(AT_FDCWD, "</script><b>;\n\377", O_RDONLY)'
        " = -1 ENOENT (No such file or directory)",
        "failed": True,
    } in [call.annotations for call in calls]
    names = {each.thread_name for track in trace.tracks.values() for each in track["thread"]}
    assert names == {"relay", ESCAPED_NAME}


@needs_root
def test_perfetto_has_the_same_stacks(sampled):
    trace = perfetto.Trace(sampled.export("perfetto"))
    assert own_part(collections.Counter(trace.samples)) == own_part(sampled.stacks("tid"))


@needs_root
def test_perfetto_nests_calls_and_has_parks(everything):
    slices = perfetto.Trace(everything.export("perfetto")).slices
    asks, burns = ([each for each in slices if each.name == name] for name in ("ask", "burn"))
    assert (len(asks), len(burns)) == (ROUNDS, 2 * ROUNDS)
    for ask in asks:
        inside = [
            each.name
            for each in slices
            if each.track is ask.track and each.end and ask.start < each.start < each.end < ask.end
        ]
        assert [name for name in inside if name != "clock_gettime"] == ["burn", "write", "read"]
    parks = [each for each in slices if each.category == "park"]
    assert len(parks) == len(everything.lines("park")) > 0
    assert {park.track.name for park in parks} == {"parked by weir"}


@needs_root
def test_perfetto_joins_the_waker_and_the_woken(tmp_path):
    events = ["-e", "syscall", "-e", "sched:sched_waking"]
    recording = exporting.Recording(tmp_path, *events, program("relay"))
    slices = perfetto.Trace(recording.export("perfetto")).slices
    wakers = {flow: each for each in slices for flow in each.event["flow_ids"]}
    ends = [(wakers[flow], each) for each in slices for flow in each.event["terminating_flow_ids"]]
    assert ends
    for waker, woken in ends:
        assert waker.start <= woken.start
        assert f"pid={woken.track.thread.tid}" in waker.annotations["text"]


@needs_root
def test_perfetto_has_a_slice_for_each_opening_of_a_gate(tmp_path):
    slices = perfetto.Trace(exporting.record_gates(tmp_path).export("perfetto")).slices
    gates = [each for each in slices if each.category == "gate"]
    assert len(gates) == ROUNDS and "ask" in gates[0].track.name
    for call in (each for each in slices if each.category == "syscall"):
        assert any(gate.start <= call.start and call.end <= gate.end for gate in gates)


PROBLEMS = "SELECT name FROM stats WHERE severity != 'info' AND value > 0"


@needs_root
def test_perfetto_s_own_importer_has_every_slice_and_sample(everything):
    problems, calls, samples, depths = trace_processor.ask(
        everything.export("perfetto"),
        PROBLEMS,
        "SELECT name FROM slice WHERE category = 'syscall'",
        "SELECT 'sample' FROM perf_sample WHERE callsite_id IS NOT NULL",
        "SELECT p.name FROM slice s JOIN slice p ON s.parent_id = p.id WHERE s.name = 'burn'",
    )
    # This is version 47, and stacks on slices came with 53.
    assert problems == ["unknown_extension_fields"]
    assert collections.Counter(calls) == everything.syscalls()
    assert len(samples) == len(everything.lines("sample"))
    assert depths == ["ask"] * ROUNDS


@needs_root
def test_calls_of_goroutines_keep_their_count_and_time(tmp_path):
    binary, source = tmp_path / "goroutines", PROGRAMS / "events" / "goroutines.go"
    environment = {**os.environ, "GOCACHE": str(BUILD / "go-cache"), "HOME": str(tmp_path)}
    run("go", "build", "-o", binary, source, env=environment, check=True, timeout=110)
    recording = exporting.Recording(tmp_path, "-e", "call:main.gated", binary)
    durations = sorted(line["duration"] for line in recording.lines("call"))
    assert len(durations) == 8 * 21
    problems, slices = trace_processor.ask(
        recording.export("perfetto"),
        PROBLEMS,
        "SELECT CAST(dur AS TEXT) FROM slice WHERE name = 'main.gated' ORDER BY dur",
    )
    assert problems == [] and list(map(int, slices)) == durations
    profile = recording.export("pprof")
    assert f"of {len(durations)} total" in pprof(profile, "-top", "-sample_index=0")
    assert f"of {sum(durations)}ns total" in pprof(profile, "-top", "-unit=ns", "-sample_index=1")


def test_readers_accept_a_report_without_events(hostile):
    nothing = "--since=1000"
    assert hostile.export("folded", nothing).read_text() == ""
    assert "of 0 total" in pprof(hostile.export("pprof", nothing), "-top")
    assert perf("script", "-i", hostile.export("perf", nothing)) == ""
    assert not perfetto.Trace(hostile.export("perfetto", nothing)).slices


@pytest.mark.parametrize("format", FORMATS)
def test_a_full_disk_is_reported(hostile, format):
    with open("/dev/full", "wb") as full:
        result = weir("report", hostile.path, "--format", format, stdout=full)
    assert result.returncode == 1 and "No space left on device" in result.stderr
