"""--all, and real units and containers. They touch the whole machine, so they run only in QEMU."""

import os
import re
import shutil
import signal
import sys
from pathlib import Path

import pytest
from cgroups import in_background, new_cgroup, unified_root
from events import Trace, capture
from harness import ROOT, SLOWNESS, WEIR, run, started, wait_until, weir
from recordings import report_lines
from restless import PIPES, await_ready
from tracing import by_thread, ledger_of, marks, scene, status_field

pytestmark = [
    pytest.mark.kernels,
    pytest.mark.skipif(
        not os.environ.get("WEIR_TEST_VM"), reason="the whole machine: only in QEMU"
    ),
]


def test_all_sees_old_and_new_processes_and_never_holds_one(tmp_path):
    with started(*scene("mover", "on-demand", 0, 5), **PIPES) as old:
        await_ready(old)
        options = ["--all", "--ledger", "-e", "trace=lseek", "-o", tmp_path / "trace"]
        with in_background("trace", *options) as tracer:
            old.stdin.write(b"x")
            await_ready(old)
            run(*scene("numbered", "threads", 2, 3), check=True)
            ledger = ledger_of(tracer.end())
    assert by_thread(marks((tmp_path / "trace").read_text())) == {
        0: [0, 1, 2, 3, 4, 0, 1, 2],
        1: [0, 1, 2],
    }
    assert (ledger["guarantee"], ledger["parks"]) == ("counted", 0)


def test_all_leaves_out_weir_and_its_readers_and_other_pid_namespaces():
    script = '"$0" trace --all -Y sleep 1 2>&1 | cat | cat'
    with started("sh", "-c", "while :; do sleep 0.1; done"):
        inner = ["unshare", "--pid", "--fork", "--mount-proc"]
        result = run(*inner, "sh", "-c", script, WEIR, check=True)
    assert set(re.findall(r"^\[pid +\d+<(\w+)>\] ", result.stdout, re.M)) - {"weir"} == {
        "sh",
        "sleep",
    }
    assert result.stdout.count("execve(") == 1


def test_record_a_has_the_syscalls_of_all(tmp_path):
    with started("sh", "-c", 'while "$0" threads 1 1; do :; done', *scene("numbered")):
        weir("record", "-a", "-e", "syscall:lseek", "-o", tmp_path / "r", "sleep", 2, check=True)
    assert "numbered" in {line["comm"] for line in report_lines(tmp_path / "r", "syscall")}


def test_all_says_who_changes_a_file(tmp_path):
    file = tmp_path / "resolv.conf"
    with in_background("trace", "--all", "-Y", "-P", file, "-o", tmp_path / "trace") as tracer:
        run("sh", "-c", "echo a >new; mv new resolv.conf; echo b >other", cwd=tmp_path, check=True)
        tracer.end()
    lines = (tmp_path / "trace").read_text().splitlines()
    assert lines and all(re.match(r'\d+<mv> +rename.*"resolv.conf"', line) for line in lines)


def test_the_oom_killer_is_named(tmp_path):
    (unified_root() / "cgroup.subtree_control").write_text("+memory")
    with new_cgroup() as own:
        (own.folder / "memory.max").write_text("20M")
        greedy = own.entering(
            "sh", "-c", '"$@"; exit 0', "sh", sys.executable, "-Sc", "b'x' * 10**8"
        )
        ends = capture(tmp_path, "trace", own.option, "-e", "trace=none", *greedy).of("exit")
    assert [end.get("sender_comm") for end in ends] == ["oom-killer", None]


def test_a_flight_recorder_stays_flat_under_churn(tmp_path):
    def churn(count):
        run(*scene("numbered", "processes", count, 1), check=True, timeout=300)
        return int(status_field(recorder.process.pid, "RssAnon"))

    options = ["--all", "-e", "syscall", "--keep-size=64K", "-o", tmp_path / "r"]
    with in_background("record", *options) as recorder:
        early = [churn(100) for _ in range(5)][-1]
        late = [churn(100) for _ in range(20)][-1]
        recorder.end()
    assert late - early < 256
    assert report_lines(tmp_path / "r", "exit")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}")


@needs("podman")
def test_a_container_of_podman(tmp_path):
    (tmp_path / "root/bin").mkdir(parents=True)
    shutil.copy("/bin/busybox", tmp_path / "root/bin")
    (tmp_path / "storage.conf").write_text(
        f'[storage]\ndriver="vfs"\nrunroot="{tmp_path}/run"\ngraphroot="{tmp_path}/store"\n'
    )
    (tmp_path / "containers.conf").write_text(
        '[engine]\ncgroup_manager="cgroupfs"\nevents_logger="none"\nno_pivot_root=true\n'
        "[containers]\ndefault_ulimits=[]\n"
    )
    files = {"CONTAINERS_STORAGE_CONF": "storage.conf", "CONTAINERS_CONF": "containers.conf"}
    env = {**os.environ, **{name: str(tmp_path / file) for name, file in files.items()}}
    start = ["run", "-d", "--name=shop", "--network=none", "--rootfs", tmp_path / "root"]
    run("podman", *start, "/bin/busybox", "sleep", 9999, env=env, check=True)
    options = ["--container=shop", "--json", "-y", "-o", tmp_path / "json"]
    with in_background("trace", *options, env=env) as tracer:
        run("podman", "exec", "shop", "/bin/busybox", "cat", "/proc/1/comm", env=env, check=True)
        run("podman", "rm", "--force", "--time=0", "shop", env=env, check=True)
        assert "has been removed" in tracer.wait()
    seen = Trace(tmp_path / "json")
    assert (
        seen.of("thread")[0]["container_pid"] == 1 and "libpod-" in seen.of("thread")[0]["cgroup"]
    )
    assert any(line.get("ret_path") == "/proc/1/comm" for line in seen.of("syscall"))
    assert seen.of("exit")[-1]["signal"] == "SIGKILL" and seen.of("exit")[-1]["sender_pid"]


@needs("systemctl")
def test_a_crash_loop_of_systemd_is_caught_from_its_first_call(tmp_path):
    units = tmp_path / "units"
    units.mkdir()
    plain = "[Unit]\nDefaultDependencies=no\n"
    (units / "empty.target").write_text(plain)
    command = " ".join(map(str, scene("numbered", "threads", 1, 3)))
    (units / "shop.service").write_text(
        f"{plain}StartLimitIntervalSec=0\n[Service]\nExecStart={command}\nRestart=always\n"
        "StandardOutput=null\n"
    )
    boot = ["unshare", "--pid", "--fork", "--mount-proc", "--kill-child", "/lib/systemd/systemd"]
    env = {**os.environ, "container": "test", "SYSTEMD_GENERATOR_PATH": "/nonexistent"}
    env["SYSTEMD_UNIT_PATH"] = str(units)
    quiet = ["--log-target=null", "--show-status=no"]
    with started(*boot, "--system", "--unit=empty.target", *quiet, env=env) as outer:
        children = Path(f"/proc/{outer.pid}/task/{outer.pid}/children")
        inside = ["nsenter", "--all", "--target", wait_until(children.read_text, "systemd").strip()]
        wait_until(
            lambda: not run(*inside, "systemctl", "is-active", "empty.target").returncode, "boot"
        )
        trace = tmp_path / "trace"
        words = [WEIR, "trace", "--unit=shop", "-e", "trace=lseek,execve", "-o", trace]
        with started(
            *inside, "sh", "-c", 'echo $$; exec "$@" 2>&1', "sh", *words, **PIPES
        ) as tracer:
            pid = tracer.stdout.readline().decode().strip()
            assert (
                b"found 0 processes in cgroup /system.slice/shop.service"
                in tracer.stdout.readline()
            )
            run(*inside, "systemctl", "start", "shop", check=True)
            wait_until(lambda: trace.read_text().count("lseek(-1, 2,") >= 3, "three runs", 60)
            run(*inside, "systemctl", "stop", "shop", check=True)
            run(*inside, "kill", "-INT", pid, check=True)
            assert tracer.wait(20 * SLOWNESS) in (-signal.SIGINT, 128 + signal.SIGINT)
    assert marks(trace.read_text())[:9] == [0, 1, 2] * 3
    assert trace.read_text().count("execve(") >= 3


@needs("systemd-analyze")
def test_the_example_unit_is_sound(tmp_path):
    text = (
        (ROOT / "docs/weir-flight@.service").read_text().replace("/usr/local/bin/weir", str(WEIR))
    )
    (tmp_path / "weir-flight@.service").write_text(text)
    result = run("systemd-analyze", "verify", "--man=no", tmp_path / "weir-flight@shop.service")
    assert (result.returncode, result.stderr) == (0, "")
