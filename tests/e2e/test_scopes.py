"""Targets other than a tree: running children, a cgroup, a unit and a container."""

import os
import re
import signal
import subprocess
import sys
import time

import pytest
from cgroups import in_background, new_cgroup
from events import Trace, capture
from harness import SLOWNESS, WEIR, needs_root, run, started, wait_until, weir
from recordings import report, report_lines
from restless import PIPES, await_ready
from tracing import (
    assert_all_in_order,
    assert_left_alone,
    await_long_stop,
    await_text,
    by_thread,
    children_of,
    ledger_of,
    marks,
    scaled,
    scene,
    status_field,
    traced,
)

pytestmark = pytest.mark.kernels
ONLY_MARKS = ["--ledger", "-e", "trace=lseek"]
# No other run of the tests has these. The first two start alike.
UNIQUE = f"{os.getpid():08x}"
IDS = [f"c{UNIQUE}" + "1" * 55, f"c{UNIQUE}" + "2" * 55, f"b{UNIQUE}" + "3" * 55]


@pytest.fixture
def own():
    if os.geteuid():
        pytest.skip("needs root, for BPF and cgroups")
    with new_cgroup() as cgroup:
        yield cgroup


def stops_in(text):
    """How many calls of each stop the trace has, which must be in order."""
    stops = by_thread(marks(text))
    assert all(seen == list(range(len(seen))) for seen in stops.values())
    return {stop: len(seen) for stop, seen in stops.items()}


def step(process):
    process.stdin.write(b"x")
    await_ready(process)


def test_a_thread_is_traced_from_the_call_that_joins_to_the_one_that_leaves(tmp_path, own, way):
    inside, outside = own.child("in"), own.child("out")
    route = [outside, inside, inside.child("below"), outside, inside]
    tour = scene("mover", "tour", 50, *(each.folder for each in route))
    options = [*way, inside.option, "--ledger", "-e", "trace=lseek,write"]
    text, result = traced(tmp_path, *options, *tour)
    assert stops_in(text) == {1: 50, 2: 50, 4: 50}
    assert len(re.findall(r'write\(\d+, "0", 1\) += 1', text)) == 4
    assert text.count("+++ exited with 0 +++") == 1
    assert ledger_of(result.stderr)["delivered"] == 154
    assert f"found 0 processes in cgroup {inside.path}; waiting" in result.stderr


def test_a_thread_is_traced_at_any_depth_below_the_cgroup_and_at_none_beside_it(tmp_path, own):
    chains = [[own.child(name)] for name in ("in", "out")]
    for chain in chains * 5:
        chain.append(chain[-1].child("below"))
    route = [cgroup.folder for pair in zip(*chains) for cgroup in pair]
    with in_background("trace", chains[0][0].option, *ONLY_MARKS, "-o", tmp_path / "t") as tracer:
        run(*scene("mover", "tour", 2, *route), check=True)
        tracer.end()
    assert stops_in((tmp_path / "t").read_text()) == {stop: 2 for stop in range(0, 12, 2)}


def test_a_child_can_be_born_into_the_cgroup_or_out_of_it(tmp_path, own, way):
    inside, outside = own.child("in"), own.child("out")
    births = scene("mover", "births", 20, inside.folder, outside.folder)
    for parent in inside, outside:
        text, _ = traced(tmp_path, *way, inside.option, *ONLY_MARKS, *parent.entering(*births))
        assert stops_in(text) == {0: 20}


def test_a_process_that_others_move_is_traced_while_it_is_there(tmp_path, own, way):
    inside, outside = own.child("in"), own.child("out")
    with started(*inside.entering(*scene("mover", "on-demand", 3, 10)), **PIPES) as target:
        await_ready(target)
        options = [*way, inside.option, *ONLY_MARKS, "-o", tmp_path / "trace"]
        with in_background("trace", *options) as tracer:
            assert f"found 1 process in cgroup {inside.path}\n" in tracer.said
            for place in inside, outside, inside, outside:
                place.add(target.pid)
                step(target)
            wait_until(lambda: status_field(target.pid, "TracerPid") == "0", "weir to let go")
            tracer.end()
        assert_left_alone(target.pid)
    assert stops_in((tmp_path / "trace").read_text()) == {0: 10, 2: 10}


def test_a_sleeper_that_is_moved_in_shows_its_call(tmp_path, own):
    with started(*scene("mover", "on-demand", 2, 0), **PIPES) as target:
        await_ready(target)
        with in_background("trace", own.option, "-o", tmp_path / "trace") as tracer:
            own.add(target.pid)
            await_text(tmp_path / "trace", "read(0, ")
            tracer.end()
    assert (tmp_path / "trace").read_text().count("pause(") == 2


def test_a_stalled_reader_loses_nothing_of_a_cgroup(own, way):
    threads, calls = 50, scaled(2000)
    command = ["sh", "-c", 'echo ready $$; read x; exec "$@"', "sh"]
    command += scene("numbered", "threads", threads, calls)
    with in_background("trace", *way, own.option, "--buffer=128K", *ONLY_MARKS) as tracer:
        with started(*own.entering(*command), **PIPES) as target:
            await_ready(target)
            if "--debug=held-tree" in way:
                wait_until(lambda: status_field(target.pid, "TracerPid") != "0", "the hold")
            target.stdin.write(b"\n")
            time.sleep(1)
            text = ""
            while text.count("+++ exited") <= threads:
                text += tracer.process.stderr.read(1 << 20).decode()
        text += tracer.end()
    assert_all_in_order(marks(text), threads, calls)
    assert ledger_of(text)["guarantee"] == "lossless" and ledger_of(text)["parks"]


def test_a_thread_that_floods_as_it_joins_loses_nothing_with_catchers(own):
    calls = scaled(50_000)
    with in_background("trace", own.option, "--buffer=32K", *ONLY_MARKS) as tracer:
        with started(*scene("mover", "tour", calls, own.folder)) as target:
            await_long_stop(target.pid)
            text = ""
            while "+++ exited" not in text[-200:]:
                text += tracer.process.stderr.read(1 << 20).decode()
        assert stops_in(text + tracer.end()) == {0: calls}


def test_the_trace_ends_when_its_cgroup_is_removed(tmp_path, own, way):
    doomed = own.child("doomed")
    with in_background("trace", *way, doomed.option, *ONLY_MARKS, "-o", tmp_path / "t") as tracer:
        run(*scene("mover", "tour", 5, doomed.child("below").folder), check=True)
        doomed.remove()
        assert f"cgroup {doomed.path} has been removed" in tracer.wait()
    assert stops_in((tmp_path / "t").read_text()) == {0: 5}


def test_a_cgroup_is_named_as_people_find_it(tmp_path, own):
    inside = own.child("a b")
    spellings = [inside.path, f"0::{inside.path}\n", inside.path[1:], f"{inside.folder}/", "a b"]
    for spelling in spellings:
        tour = scene("mover", "tour", 1, inside.folder)
        text, _ = traced(tmp_path, f"--cgroup={spelling}", *ONLY_MARKS, *tour, cwd=own.folder)
        assert marks(text) == [0], spelling


def test_a_wrong_cgroup_is_refused_with_its_neighbours_before_any_file_is_made(tmp_path, own):
    own.child("web"), own.child("db\x1b")
    result = weir("record", f"--cgroup={own.path}/wbe", "-o", tmp_path / "x")
    assert result.returncode == 1 and not list(tmp_path.iterdir())
    assert f"there is no cgroup '{own.path}/wbe'" in result.stderr
    assert f"{own.path} has db?, web\n" in result.stderr


def test_weir_leaves_out_itself_and_whoever_reads_it(own):
    script = f'"$0" trace {own.option} --duration=0.5 2>&1 | cat | cat'
    result = run(*own.entering("sh", "-c", script, WEIR), check=True)
    assert result.stdout.count("reads this trace, so it is left out") >= 2
    assert len(set(re.findall(r"^\[pid +(\d+)\]", result.stdout, re.M))) <= 1


def test_thread_lines_say_where_a_thread_lives(tmp_path, own):
    below = own.child("below")
    command = below.entering("unshare", "--pid", "--fork", "sh", "-c", "/bin/true; exit")
    threads = capture(tmp_path, "trace", own.option, *command).of("thread")
    assert [(line["cgroup"], line.get("container_pid")) for line in threads] == [
        (below.path, None),
        (below.path, 1),
        (below.path, 2),
    ]


def test_probes_stacks_and_paths_go_through_each_mount_namespace(tmp_path, own):
    """The program exists only in the mounts of the processes, and the second joins later."""
    hidden = tmp_path / "hidden"
    hidden.mkdir()
    mover = scene("mover")[0]
    script = 'mount --bind "$0" "$1"; cd "$1"; shift; exec ./mover "$@"'
    private = ["unshare", "--mount", "sh", "-ec", script, mover.parent, hidden]
    with started(*own.entering(*private, "on-demand", 0, 3), **PIPES) as first:
        await_ready(first)
        options = ["--json", "-y", "-k", "--inside=visit", "--event=call:visit", "-e", "lseek"]
        with in_background("trace", own.option, *options, "-o", tmp_path / "json") as tracer:
            step(first)
            run(*private, "tour", 4, own.folder, check=True)
            run(*private, "births", 5, own.folder, check=True)
            tracer.end()
    seen = Trace(tmp_path / "json")
    assert [line["ret"] for line in seen.of("call")] == [1, 2, 3, 1, 2, 3, 4, 1, 2, 3, 4, 5]
    assert len(seen.of("syscall")) == 12
    for line in seen.of("syscall"):
        frame = next(frame for frame in line["stack"] if frame.get("function") == "visit")
        assert frame["library"] == f"{hidden}/mover"


def test_a_file_is_probed_before_anything_runs_in_the_scope(tmp_path, own):
    assert "name the file" in weir("trace", own.option, "--event=call:visit").stderr
    options = ["--json", "-e", "none", f"--event=call:{scene('mover')[0]}:visit"]
    with in_background("trace", own.option, *options, "-o", tmp_path / "json") as tracer:
        run(*own.entering(*scene("mover", "tour", 2, own.folder)), check=True)
        tracer.end()
    assert [line["ret"] for line in Trace(tmp_path / "json").of("call")] == [1, 2]


def test_stat_and_record_count_only_the_cgroup(tmp_path, own):
    inside, outside = own.child("in"), own.child("out")
    tour = scene("mover", "tour", 30, outside.folder, inside.folder, outside.folder)
    counts = capture(tmp_path, "stat", inside.option, "-e", "syscall:lseek", *tour).counts()
    assert counts["syscall:lseek"] == 30
    busy = "i=0; while [ $i -lt 50000 ]; do i=$((i+1)); done"
    script = f"echo $$; {busy}; sh -c 'echo $$ >{inside.folder}/cgroup.procs; {busy}'; exit"
    options = [inside.option, "-e", "cpu-clock/freq=499/", "-o", tmp_path / "r"]
    result = weir("record", *options, "sh", "-c", script, check=True)
    pids = {line["pid"] for line in report_lines(tmp_path / "r", "sample")}
    assert len(pids) == 1 and int(result.stdout) not in pids


def test_a_path_is_found_by_any_name_in_a_cgroup(tmp_path, own):
    (tmp_path / "etc").mkdir()
    script = "cd etc; echo a >new; mv new resolv.conf; echo b >>../etc/resolv.conf; echo c >other"
    for path in tmp_path / "etc/resolv.conf", "*/resolv.con[a-f]":
        (tmp_path / "etc/resolv.conf").unlink(missing_ok=True)
        options = [own.option, "--ledger", "-P", path, "-e", "trace=openat,write,/^rename"]
        text, result = traced(tmp_path, *options, *own.entering("sh", "-c", script), cwd=tmp_path)
        calls = re.findall(r"^\d+ +(rename|openat|write|\S+)", text, re.M)
        assert calls == ["rename", "openat", "write"], text
        assert 'write(1, "b\\n", 2)' in text
        assert ledger_of(result.stderr)["delivered"] == len(text.splitlines())


def test_a_unit_is_followed_across_its_restarts(tmp_path, own):
    name = f"{own.folder.name}.service"
    unit = own.child(name)
    options = [f"--unit={name.removesuffix('.service')}", *ONLY_MARKS, "-o", tmp_path / "trace"]
    with in_background("trace", *options) as tracer:
        for _ in range(3):
            unit.remove()
            decoy = own.child("decoy").child(name)
            unit = own.child(name)
            run(*scene("mover", "tour", 2, unit.folder, decoy.folder), check=True)
            decoy.remove(), (own.folder / "decoy").rmdir()
        tracer.end()
    assert marks((tmp_path / "trace").read_text()) == [0, 1] * 3


def fake_program(folder, name, script):
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    return {**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"}


def test_systemd_says_where_a_unit_will_be(tmp_path, own):
    """A slice's name has the names of those above it."""
    parent = own.folder.with_name(own.folder.name.replace("-", "") + ".slice")
    stem = parent.name.removesuffix(".slice")
    answer = f"Slice={stem}-web.slice\nControlGroup=\nId=real.service\nLoadState=loaded"
    environment = fake_program(tmp_path, "systemctl", f"echo '{answer}'")
    options = ["--unit=alias", *ONLY_MARKS, "-o", tmp_path / "trace"]
    with in_background("trace", *options, env=environment) as tracer:
        (parent / f"{stem}-web.slice/real.service").mkdir(parents=True)
        try:
            run(*scene("mover", "tour", 2, parent / f"{stem}-web.slice/real.service"), check=True)
        finally:
            type(own)(parent).remove()
        tracer.end()
    assert marks((tmp_path / "trace").read_text()) == [0, 1]


def test_an_unknown_or_ambiguous_unit_is_refused_with_the_candidates(tmp_path, own):
    environment = fake_program(tmp_path, "systemctl", "echo LoadState=not-found")
    name = f"{own.folder.name}.service"
    first = own.child("user@1.service").child(name)
    assert f"did you mean {name}?" in weir("trace", f"--unit=x{name}", env=environment).stderr
    second = own.child("user@2.service").child(name)
    result = weir("trace", f"--unit={name}", env=environment)
    assert result.returncode == 1 and f"{first.path}, {second.path}" in result.stderr


@pytest.fixture
def containers(own, tmp_path):
    own.child(f"libpod-conmon-{IDS[2]}.scope")
    names = [f"docker-{IDS[0]}.scope", IDS[1], f"libpod-{IDS[2]}.scope"]
    for runtime in "docker", "nerdctl", "crictl":
        fake_program(tmp_path, runtime, "exit 1")
    script = f'for name; do :; done; echo "$name" >{tmp_path}/asked; [ "$name" = "web; true" ]'
    environment = fake_program(tmp_path, "podman", f"{script} && echo {IDS[2]}")
    return [own.child(name) for name in names], environment


@pytest.mark.parametrize("stop, length", [(0, 64), (1, 12), (2, 9), (2, None)])
def test_a_container_is_found_by_its_id_or_its_name(tmp_path, containers, stop, length):
    name = IDS[stop][:length] if length else "web; true"
    cgroups, environment = containers
    tour = scene("mover", "tour", 3, *(cgroup.folder for cgroup in cgroups))
    text, _ = traced(tmp_path, f"--container={name}", *ONLY_MARKS, *tour, env=environment)
    assert stops_in(text) == {stop: 3}


def test_an_unknown_or_ambiguous_container_is_refused_with_the_candidates(tmp_path, containers):
    environment = containers[1]
    result = weir("trace", f"--container=c{UNIQUE}", env=environment)
    assert result.returncode == 1 and IDS[0] in result.stderr and IDS[1] in result.stderr
    result = weir("trace", "--container=$(nothing)", env=environment)
    assert "there is no container '$(nothing)'" in result.stderr and IDS[2][:12] in result.stderr
    assert (tmp_path / "asked").read_text() == "$(nothing)\n"


def test_children_that_run_already_are_traced_or_mentioned(tmp_path, backend):
    script = 'exec 3<&0; ("$0" on-demand 1 2 <&3; "$0" tour 0; exit) & wait'
    with started("sh", "-c", script, *scene("mover"), **PIPES) as target:
        grandchild = await_ready(target)
        options = [backend, *ONLY_MARKS, "-o", tmp_path / "trace", "-p", target.pid]
        said = weir("trace", "-f", "--duration=0.1", *options, check=True).stderr
        assert said.count("children that run already are left out (2); --children") == 1
        with in_background("trace", "--children", *options) as tracer:
            assert "found 3 processes" in tracer.said
            step(target)
            target.stdin.close()
            tracer.wait()
    text = (tmp_path / "trace").read_text()
    assert re.findall(r"^(\d+) +lseek\(-1", text, re.M) == [str(grandchild)] * 2
    assert text.count("+++ exited with 0 +++") == 5


@pytest.mark.parametrize(
    "command",
    [
        ["trace", "--backend=ptrace"],
        pytest.param(["record"], marks=needs_root),
        pytest.param(["stat", "-e", "task-clock"], marks=needs_root),
    ],
)
def test_a_duration_ends_the_trace_and_not_the_program(tmp_path, command):
    words = [*command, "--duration=200ms", "-o", tmp_path / "out", "cat"]
    with started(WEIR, *words, stderr=subprocess.PIPE, **PIPES) as process:
        assert process.wait(20 * SLOWNESS) == 0
        assert b"the time is up" in process.stderr.readline()
        process.stdin.write(b"alive\n")
        assert process.stdout.readline() == b"alive\n"


@pytest.mark.parametrize(
    "option, name",
    [
        pytest.param("--backend=bpf", "KILL", marks=needs_root),
        pytest.param("--backend=bpf", "QUIT", marks=needs_root),
        pytest.param("--debug=held-tree", "KILL", marks=needs_root),
        ("--backend=ptrace", "TERM"),
    ],
)
def test_a_death_names_its_sender(tmp_path, option, name):
    words = [option, "-Y", "-o", tmp_path / "text", "--record", tmp_path / "r", "cat"]
    with started(WEIR, "trace", *words, **PIPES) as tracer:
        victim = wait_until(lambda: children_of(tracer.pid).get("cat"), "the command")
        await_text(tmp_path / "text", "read(0, ")
        with started("sh", "-c", f"kill -{name} {victim}; read x", **PIPES) as killer:
            assert tracer.wait(20 * SLOWNESS) == -signal.Signals[f"SIG{name}"]
    assert f"killed by SIG{name} from {killer.pid}<sh> +++" in (tmp_path / "text").read_text()
    for line in (
        *report_lines(tmp_path / "r", "exit"),
        *report_lines(tmp_path / "r", "process", "--format=tree"),
    ):
        assert (line["sender_pid"], line["sender_comm"]) == (killer.pid, "sh")
    assert f"cat  (killed by sh, pid {killer.pid})" in report(tmp_path / "r", "--format=tree")


@needs_root
@pytest.mark.parametrize("option", ["--backend=ptrace", "--backend=bpf", "--debug=held-tree"])
def test_a_signal_that_is_raised_again_keeps_its_sender(tmp_path, option):
    victim = "trap 'trap - TERM; kill -URG $$; kill $$' TERM; sh -c 'echo $$; kill $PPID'; exit 1"
    result = weir("record", option, "-e", "syscall:kill", "-o", tmp_path / "r", "sh", "-c", victim)
    (end,) = (line for line in report_lines(tmp_path / "r", "exit") if "signal" in line)
    assert (end["signal"], end["sender_pid"]) == ("SIGTERM", int(result.stdout))


def test_a_sender_that_is_gone_keeps_its_pid(tmp_path, backend):
    code = """if True:
        import os, signal
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
        os.system("echo $$; kill $PPID")
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])"""
    options = [backend, "-e", "syscall:kill", "-o", tmp_path / "r"]
    result = weir("record", *options, sys.executable, "-Sc", code)
    (end,) = (line for line in report_lines(tmp_path / "r", "exit") if "signal" in line)
    assert end["sender_pid"] == int(result.stdout)


def test_a_fault_has_no_sender(tmp_path, backend):
    code = "import ctypes, os, signal; os.kill(os.getpid(), signal.SIGURG); ctypes.string_at(1)"
    weir("record", backend, "-e", "syscall:kill", "-o", tmp_path / "r", sys.executable, "-Sc", code)
    (end,) = report_lines(tmp_path / "r", "exit")
    assert end["signal"] == "SIGSEGV" and "sender_pid" not in end
