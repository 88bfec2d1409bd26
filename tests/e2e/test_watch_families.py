"""Watchpoints and signals where processes fork, exec and end."""

import os
import re
import resource
import signal
import subprocess
from pathlib import Path

import pytest
from events import Trace, capture, event_program, events
from harness import SLOWNESS, WEIR, needs_root, program, started, wait_until, weir
from restless import PIPES, read_line
from tracing import await_state, await_text, scaled, status_field, threads_of

pytestmark = [needs_root, pytest.mark.kernels]


def heirs(*arguments):
    return [event_program("heirs"), *arguments]


def changes(seen):
    return [(int(hit["old"]), int(hit["value"])) for hit in seen.of("watch")]


def guarantees(seen):
    return {row["guarantee"] for event, row in seen.rows.items() if event != "signal"}


def test_an_exec_gives_the_debug_registers_back(tmp_path):
    others = events("watch:first", "watch:second")
    seen = capture(tmp_path, "watch", "third", *others, *heirs("execs", 6))
    assert changes(seen) == [(0, number) for number in range(6, 0, -1)]
    assert guarantees(seen) == {"lossless"}


def test_processes_that_have_ended_hold_no_descriptors(tmp_path):
    def few():
        resource.setrlimit(resource.RLIMIT_NOFILE, (160, 160))

    seen = capture(tmp_path, "watch", "third", *heirs("spawns", 200), preexec_fn=few)
    assert changes(seen) == [(0, 1)] * 200 and guarantees(seen) == {"lossless"}


def test_a_child_stays_watched_after_its_parent_s_exec(tmp_path):
    seen = capture(tmp_path, "watch", "third", *heirs("outlives"))
    assert changes(seen) == [(0, 1), (0, 2)] and guarantees(seen) == {"lossless"}


def test_the_old_value_outlasts_many_other_processes(tmp_path):
    seen = capture(tmp_path, "watch", "third", *heirs("sleeps", scaled(9000)), timeout=110)
    assert changes(seen) == [(0, 1), (1, 2)]


@pytest.mark.parametrize(
    "scene, guarantee", [("parent-unloads", "counted"), ("child-reloads", "lossless")]
)
def test_a_library_that_one_of_the_family_unloads(tmp_path, scene, guarantee):
    if scene == "child-reloads" and os.environ.get("WEIR_TEST_VM"):
        pytest.skip("of two watchpoints on one address, QEMU reports only the first")
    library = program("stacks/plugin.c", "-shared", "-fPIC")
    seen = capture(tmp_path, "watch", f"{library}:plugin_calls", *heirs(scene, library))
    assert changes(seen) == [(0, 1)] and guarantees(seen) == {guarantee}
    assert ("were without it for a moment" in seen.messages) == (guarantee == "counted")


def test_each_worker_watches_its_own_object_and_its_parent_s(tmp_path):
    seen = capture(tmp_path, "watch", "*make()", *heirs("workers"))
    assert changes(seen) == [(0, 1), (0, 2)] * 4
    assert guarantees(seen) == {"lossless"} and "more objects" not in seen.messages


def test_each_thread_that_is_attached_is_watched(tmp_path):
    output = tmp_path / "trace"
    with started(*heirs("two-threads"), **PIPES) as target:
        assert target.stdout.readline() == b"ready\n"
        threads = threads_of(target.pid)
        options = ["--json", "-o", output, "--event=watch:third", "-p", ",".join(map(str, threads))]
        with started(WEIR, "trace", "-q", *options) as tracer:
            await_text(output, '"header"')
            target.stdin.close()
            assert tracer.wait(30 * SLOWNESS) == 0
    assert sorted(hit["tid"] for hit in Trace(output).of("watch")) == threads


def test_only_the_process_that_weir_names_is_stopped():
    command = [WEIR, "watch", "third", "--signal=STOP", "-o", "/dev/null", *heirs("stampede")]
    with started(*command, stderr=subprocess.PIPE, **PIPES) as tracer:
        named = int(re.search(rb"gdb -p (\d+)", tracer.stderr.readline())[1])
        parent = int(status_field(named, "PPid"))
        children = Path(f"/proc/{parent}/task/{parent}/children")
        try:
            await_state(named, "T")
            wait_until(lambda: children.read_text().split() == [str(named)], "the others to end")
        finally:
            os.killpg(os.getpgid(parent), signal.SIGKILL)


def test_a_signal_at_a_switch_does_not_bring_the_next(tmp_path):
    options = ["-e", "none", "--signal=WINCH", "--max-size=1M", *events("sched:sched_switch")]
    weir("trace", "-o", tmp_path / "trace", *options, "sleep", "0.01", check=True)
    assert "+++ exited with 0 +++\n" in (tmp_path / "trace").read_text()


def test_a_closed_pipe_leaves_no_process_stopped_for_a_watch():
    for _ in range(scaled(8)):
        command = [WEIR, "watch", "*make()", "--overflow=drop", *heirs("makes", scaled(20_000))]
        with started(*command, stderr=subprocess.PIPE, **PIPES) as tracer:
            assert tracer.stderr.read(1)
            tracer.stderr.close()
            assert read_line(tracer.stdout) == "unharmed\n"
