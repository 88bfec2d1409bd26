"""Each kernel's verifier has its own limits, and each option leaves it other code to check."""

import json
import re
from subprocess import PIPE

import pytest
from cgroups import new_cgroup
from events import capture, event_program
from harness import KERNEL, WEIR, needs_root, run, started, weir

pytestmark = [needs_root, pytest.mark.kernels]
ON_CALLS = [
    '--event=syscall:execve if path ~ "*hits" && uid == 0 && ret == 0',
    "--event=io_uring",
    "--event=sched:sched_switch",
    "--event=sched:sched_process_fork",
    "--event=cpu-clock",
]
ON_FUNCTIONS = [
    "--from=syscall:execve",
    "--event=call:strcmp if arg0 != 0",
    "--event=break:main",
    "--event=watch:environ",
]
MODES = {
    "plain": [],
    "detailed": ["-f", "-k", "-yy", "-Y", "-i"],
    "held": ["-f", "-k", "-yy", "--debug=held-tree", "--debug=preemptible"],
}


def assert_runs(tmp_path, *options, before=()):
    command = *before, event_program("hits"), "both", 1
    seen = capture(tmp_path, "trace", "--backend=bpf", *options, *command)
    assert "execve" in [call["name"] for call in seen.of("syscall")]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("events", [[], ON_CALLS + ON_FUNCTIONS], ids=["calls", "events"])
def test_the_programs_load(tmp_path, mode, events):
    assert_runs(tmp_path, *MODES[mode], *events)


def test_the_programs_of_waits_load(tmp_path):
    weir("record", "--waits", "-g", "-o", tmp_path / "r", "sleep", "0.01", check=True)
    assert "clock_nanosleep" in weir("report", "--format=waits", tmp_path / "r", check=True).stdout


@pytest.mark.parametrize("paths", [[], ["-P", "*/hits"]], ids=["calls", "paths"])
def test_the_programs_of_a_scope_load(tmp_path, paths):
    with new_cgroup() as own:
        assert_runs(tmp_path, own.option, *MODES["detailed"], *paths, before=own.entering())


@pytest.mark.skipif(KERNEL < (7, 3), reason="older verifiers have no passes")
@pytest.mark.parametrize("event", ["call:strcmp", "cpu-clock", "sched:sched_switch"])
def test_the_verifier_needs_one_pass_for_each_program(tmp_path, event):
    """A second one would make the start a third slower."""
    command = "trace", "-o", tmp_path / "t", f"--event={event}", "sh", "-c", "echo; read x"
    work = {}
    with started(WEIR, *command, stdin=PIPE, stdout=PIPE) as tracer:
        assert tracer.stdout.readline()
        held = run("sh", "-c", f"cat /proc/{tracer.pid}/fdinfo/*").stdout
        for number, verified in re.findall(
            r"prog_id:\s(\d+)\n(?:r.*\n)+verified_insns:\s(\d+)", held
        ):
            shown = json.loads(run("/usr/sbin/bpftool", "-j", "prog", "show", "id", number).stdout)
            work[shown["name"]] = int(verified) / (shown["bytes_xlated"] / 8)
        tracer.communicate(b"\n", timeout=60)
    assert "on_new_program" in work
    assert [name for name in work if work[name] > 1.6] == []
