"""Each kernel's verifier has its own limits, and each option leaves it other code to check."""

import pytest
from cgroups import new_cgroup
from events import capture, event_program
from harness import needs_root, weir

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
