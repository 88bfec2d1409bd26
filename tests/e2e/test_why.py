"""weir why: each kind of wait is staged, and the answer checked against what was built."""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from cgroups import new_cgroup
from hanging import SCENES, Answer, new_stage
from harness import BUILD, PROGRAMS, ROOT, WEIR, needs_root, program, run, wait_until, weir

HOUR = 3600 * 10**9
# Root without its capabilities may ptrace only processes that have none either.
POWERLESS = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]


@pytest.fixture
def stage(tmp_path):
    with new_stage(tmp_path) as made:
        yield made


def locks(*flags):
    return program("why/locks", *flags)


@pytest.fixture(scope="module", params=["", "-static"])
def musl_locks(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("musl") / "locks"
    flags = ["-g", "-D_GNU_SOURCE", f"-I{PROGRAMS}", *request.param.split()]
    run("musl-gcc", *flags, PROGRAMS / "why" / "locks.c", "-o", path, check=True)
    return path


def assert_cycle(answer):
    assert answer.deadlocks == [["audit", "transfer"]]
    assert answer.wait_of("transfer") == ("mutex", "audit")
    assert answer.wait_of("audit") == ("mutex", "transfer")
    assert answer.wait_of("main") == ("join", "transfer")


def test_the_readmes_deadlock_is_what_weir_prints(stage, tmp_path):
    (shown,) = re.findall(r"^\$ .*weir why .*\n([^`]*)```", (ROOT / "README.md").read_text(), re.M)
    run("cc", "-g", "-o", tmp_path / "bank", ROOT / "docs" / "bank.c", check=True)
    result = stage.hang("./bank", until="bank").run()
    renumbered = re.sub(r"\b208([345])\b", lambda m: str(stage.pid + int(m[1]) - 3), shown)
    assert (result.returncode, result.stdout, result.stderr) == (3, renumbered, "")


@pytest.mark.parametrize("kind", ["plain", "recursive", "checked", "robust", "inheriting"])
def test_two_mutexes_in_opposite_orders_are_a_deadlock(stage, kind):
    answer = stage.hang(locks(), "cycle", kind).why()
    assert_cycle(answer)
    assert (answer["transfer"]["object"], answer["audit"]["object"]) == ("second", "first")
    assert answer["audit"]["syscall"] == "futex"


@pytest.mark.parametrize("flags", ["-O0", "-O2 -fno-omit-frame-pointer", "-static", "-m32"])
def test_the_whole_stack_is_found_in_any_build(stage, flags):
    answer = stage.hang(locks("-fno-optimize-sibling-calls", *flags.split()), "cycle").why()
    assert_cycle(answer)
    assert {"audit", "play_part"} <= set(answer.functions("audit"))
    assert {"cycle", "main"} <= set(answer.functions("main"))
    assert re.search(r"\d+ audit \(locks.c:\d+\) waits for mutex first", stage.run().stdout)


@pytest.mark.parametrize("flags", ["-s", "-static -s"])
def test_a_stripped_program_has_its_deadlock_found(stage, flags):
    assert_cycle(stage.hang(locks(*flags.split()), "cycle").why())


def test_a_cycle_with_a_timeout_is_no_deadlock(stage):
    answer = stage.hang(locks(), "cycle", "timed").why()
    assert answer.wait_of("transfer") == ("mutex", "audit")
    assert HOUR / 2 < answer["transfer"]["left"] <= HOUR
    assert answer.deadlocks == []


def test_looking_wakes_no_thread(stage):
    before = stage.hang(locks(), "cycle").threads()
    assert stage.why().deadlocks
    assert stage.threads() == before


@pytest.mark.parametrize("kind", ["plain", "inheriting"])
def test_the_root_cause_comes_first_and_its_victims_are_one_entry(stage, kind):
    answer = stage.hang(locks(), "held", kind, 20).why()
    assert answer.wait_of("waiter") == ("mutex", "main")
    assert (len(answer.waits), answer.causes, answer.wait_of("main")) == (21, ["main"], ("sleep",))
    assert HOUR / 2 < answer["main"]["left"] <= HOUR
    main = stage.pid
    assert re.fullmatch(
        rf"root cause:\n  {main} held \(locks.c:\d+\) sleeps;.* left\n"
        rf"{main + 1}-{main + 20} lock_one \(locks.c:\d+\) waits for mutex first, "
        rf"held by {main} \(20 threads\)\n",
        stage.run().stdout,
    )
    assert "  > play_part at locks.c:" in stage.run("-k", "-p", main).stdout


@pytest.mark.parametrize("kind", ["plain", "inheriting"])
def test_a_thread_that_locks_twice_is_a_deadlock(stage, kind):
    assert stage.hang(locks(), "twice", kind).why().deadlocks == [["main"]]


def test_a_semaphore_on_the_stack_is_not_taken_for_a_mutex_that_is_held(stage):
    assert stage.hang(locks(), "posted", "inheriting").why().wait_of("main") == ("futex",)


@pytest.mark.parametrize("kind", ["plain", "inheriting"])
def test_an_owner_that_has_died_is_named(stage, kind):
    answer = stage.hang(locks(), "dead", kind).why()
    assert answer["main"]["holders"] == [{"pid": stage.pid, "tid": stage.pid + 1, "ended": True}]
    assert "has died" in answer["main"]["text"] and answer.causes == ["main"]


def test_a_mutex_that_was_held_at_a_fork_is_not_the_parents(stage):
    answer = stage.hang(locks(), "forked").why()
    assert "after a fork" in answer["child"]["text"]
    assert answer.deadlocks == []


@pytest.mark.parametrize("kind", ["shared", "robust", "inheriting"])
@pytest.mark.parametrize("prefix", [[], ["unshare", "-pf"]], ids=["", "pid-namespace"])
def test_a_shared_mutex_leads_into_the_other_process(stage, kind, prefix):
    answer = stage.hang(*prefix, locks(), "forked", kind).why()
    assert answer.wait_of("child") == ("mutex", "main")
    assert answer.deadlocks == [["child", "main"]]


def test_ids_in_a_pid_namespace_are_translated(stage):
    assert_cycle(stage.hang("unshare", "-pf", locks(), "cycle").why())


def test_a_write_lock_has_an_owner(stage):
    answer = stage.hang(locks(), "written").why()
    for waiter in ("reader", "writer"):
        assert (*answer.wait_of(waiter), answer[waiter]["object"]) == ("rwlock", "main", "table")


def test_a_read_lock_has_none(stage):
    answer = stage.hang(locks(), "read").why()
    assert answer.wait_of("writer") == ("rwlock",)
    assert "1 reader; a read lock records no owner" in answer["writer"]["text"]


def test_the_lock_of_a_stream_has_an_owner(stage):
    assert stage.hang(locks(), "stream").why().wait_of("printer") == ("mutex", "main")


def test_a_futex_that_only_looks_like_a_mutex_has_no_owner(stage):
    assert stage.hang(locks(), "lookalike").why().wait_of("main") == ("futex",)


def test_a_plain_mutex_of_musl_has_no_owner(stage, musl_locks):
    answer = stage.hang(musl_locks, "cycle").why()
    assert (answer.wait_of("audit"), answer.deadlocks) == (("mutex",), [])
    assert answer["audit"]["text"] == "waits for mutex first, which records no owner"
    assert answer.wait_of("main") == ("join", "transfer")


def test_a_recursive_mutex_of_musl_has_one(stage, musl_locks):
    assert_cycle(stage.hang(musl_locks, "cycle", "recursive").why())


def test_a_read_lock_of_musl_is_no_mutex(stage, musl_locks):
    assert stage.hang(musl_locks, "read").why().wait_of("writer") == ("rwlock",)


@pytest.mark.parametrize(
    "source, compiler, place",
    [("twice.rs", ["rustc", "-g"], "twice::main"), ("twice.go", ["go", "build"], "")],
)
def test_a_lock_of_rust_or_go_has_no_owner(stage, tmp_path, source, compiler, place):
    if not shutil.which(compiler[0]):
        pytest.skip(f"needs {compiler[0]}")
    environment = {**os.environ, "GOCACHE": str(BUILD / "go-cache")}
    command = [*compiler, "-o", tmp_path / "twice", PROGRAMS / "why" / source]
    run(*command, check=True, env=environment, timeout=300)
    answer = stage.hang("./twice", until="twice").why()
    waits = [wait for wait in answer.waits if wait["syscall"] == "futex"]
    assert {(wait["kind"], *wait["holders"]) for wait in waits} == {("futex",)}
    assert re.search(rf"{place}.* records no owner", stage.run().stdout)


def test_idle_workers_are_no_deadlock(stage):
    answer = stage.hang(locks(), "idle").why()
    assert (answer.deadlocks, answer.wait_of("worker")) == ([], ("futex",))
    assert answer["worker"]["text"] == "waits on condition variable work, which records no owner"
    assert (answer.wait_of("reaper"), answer["reaper"]["object"]) == (("futex",), "done")


@pytest.mark.parametrize("scene", ["idle_server", "idle_loop", "idle_threads"])
def test_an_idle_program_is_no_deadlock(stage, scene):
    assert stage.hang(*SCENES, scene).why().deadlocks == []


def test_locks_that_change_hands_are_no_deadlock(stage):
    stage.start(locks(), "busy")
    stage.output.readline()
    for _ in range(5):
        answer = stage.why()
        assert answer.deadlocks == [] and "died" not in str(answer.lines)


@needs_root
def test_an_owner_that_spins_is_shown_where_it_does(stage):
    stage.start(locks(), "spinning")
    wait_until(lambda: stage.has_thread("waiter"), "the waiter")
    answer = wait_until(lambda: (a := stage.why())["main"]["stack"] and a.causes and a, "a sample")
    assert (answer.wait_of("main"), answer.causes) == (("running",), ["main"])
    assert answer.functions("main")[:2] == ["spin", "spinning"]


def test_a_wait_for_children_names_those_that_count(stage):
    assert stage.hang(*SCENES, "children").why().wait_of("main") == ("child", "awaited")
    other = stage.start(*SCENES, "any_child")
    wait_until(lambda: stage.has_thread("two") and stage.is_still(), "the children")
    assert stage.why("-p", other).wait_of("main") == ("child", "one", "two")


def test_vfork_waits_for_its_child(stage):
    (parent,) = [w for w in stage.hang(locks(), "vforked").why().waits if w["pid"] == stage.pid]
    assert (parent["kind"], parent["holders"][0]["pid"]) == ("child", stage.pid + 1)


@pytest.mark.parametrize("family", ["flock", "posix", "ofd"])
def test_a_file_lock_names_its_path_and_the_holder_of_that_range(stage, family, tmp_path):
    answer = stage.hang(*SCENES, "file_lock", family).why()
    assert answer.wait_of("main") == ("file_lock", "holder")
    assert (answer["main"]["object"], answer.causes) == (str(tmp_path / "lock"), ["holder"])


def test_an_inherited_flock_is_held_by_the_heir(stage):
    assert stage.hang(*SCENES, "inherited_flock").why().wait_of("main") == ("file_lock", "heir")


@pytest.mark.parametrize("scene, kind", [("flock_twice", "file_lock"), ("own_pipe", "pipe")])
def test_a_process_that_waits_for_itself_is_a_deadlock(stage, scene, kind):
    answer = stage.hang(*SCENES, scene).why()
    assert (answer.wait_of("main"), answer.deadlocks) == ((kind, "main"), [["main"]])


def test_opening_a_fifo_waits_for_anybody(stage):
    answer = stage.hang(*SCENES, "fifo").why()
    assert answer["main"]["text"] == "waits for somebody to open FIFO fifo for writing"


@pytest.mark.parametrize("end", ["holder", "cycle"])
def test_a_chain_is_followed_through_processes(stage, end):
    answer = stage.hang(*SCENES, "chain", end).why()
    assert answer.wait_of("main") == ("child", "second")
    assert answer.wait_of("second") == ("pipe", "third")
    if end == "cycle":
        assert answer.deadlocks == [["main", "second", "third"]]
    else:
        assert [wait["comm"] for wait in answer.waits] == ["holder", "third", "second", "main"]
        assert (answer.deadlocks, answer.causes) == ([], ["holder"])


@pytest.mark.parametrize("family", ["unix", "tcp", "tcp6"])
@pytest.mark.parametrize("scene", ["silent_peer", "unaccepted", "full_queue"])
def test_a_socket_leads_to_its_peer_or_its_listener(stage, scene, family):
    answer = stage.hang(*SCENES, scene, family).why()
    assert (answer.wait_of("main"), answer.causes) == (("socket", "server"), ["server"])
    assert ("has not accepted" in answer["main"]["text"]) == (scene != "silent_peer")
    name = {"unix": " socket", "tcp": "->127.0.0.1:80", "tcp6": "->[::1]:80"}[family]
    assert answer["main"]["object"].endswith(name)


def test_a_socket_in_another_network_namespace_leads_to_its_peer(stage):
    answer = stage.hang("unshare", "-n", *SCENES, "silent_peer", "unix").why()
    assert answer.wait_of("main") == ("socket", "server")


@pytest.mark.parametrize("timeout, deadlocks", [(0, [["main", "peer"]]), (3600, [])])
def test_two_senders_are_a_deadlock_unless_one_will_give_up(stage, timeout, deadlocks):
    answer = stage.hang(*SCENES, "both_send", timeout).why()
    assert (answer.wait_of("main"), answer.deadlocks) == (("socket", "peer"), deadlocks)


@pytest.mark.parametrize("cgroup, is_borrowed", [("cpu:/net_cls", True), ("net_cls:/a", False)])
@pytest.mark.parametrize("family", ["AF_INET", "AF_UNIX"])
def test_a_socket_keeps_its_traffic_class(stage, tmp_path, cgroup, is_borrowed, family):
    """A real net_cls hierarchy would show on the whole machine, so weir's file is replaced."""
    (tmp_path / "cgroup").write_text(f"1:{cgroup}\n")
    moved = ["sh", "-c", 'mount --bind cgroup /proc/$$/cgroup && exec "$@"', "sh"]
    if run(*stage.enter, *moved, "true").returncode:
        pytest.skip("needs to mount over a file in /proc")
    trace = [WEIR, "trace", "--backend=ptrace", "-yy", "-e", "trace=listen"]
    script = f"import socket as s; a = s.socket(s.{family}); a.bind(ADDRESS); a.listen()"
    address, shown = ("('127.0.0.1', 4711)", ":4711") if family == "AF_INET" else ("'ear'", "ear")
    python = ["/usr/bin/python3", "-c", script.replace("ADDRESS", address)]
    result = run(*stage.enter, *moved, *trace, *python)
    assert result.returncode == 0 and "listen(" in result.stderr
    assert (shown in result.stderr) == (is_borrowed or family == "AF_UNIX")


@pytest.mark.parametrize("options, deadlocks", [([], [["flock", "flock"]]), (["-w", "3600"], [])])
def test_a_file_lock_with_an_alarm_is_no_deadlock(stage, options, deadlocks):
    stage.start("flock", "lock", "flock", *options, "lock", "true")
    wait_until(lambda: any(w["kind"] == "file_lock" for w in stage.why().waits), "the waiter")
    assert stage.why().deadlocks == deadlocks


def test_a_parallel_make_leads_to_its_jobs(stage, tmp_path):
    (tmp_path / "Makefile").write_text("all: a b c\na b c:\n\tsleep 600\n")
    stage.hang("env", "-u", "MAKEFLAGS", "make", "-s", "-j2", until="sleep")
    wait_until(lambda: stage.why().causes == ["sleep", "sleep"], "both jobs to be the cause")
    assert "one of the children" in stage.why()["make"]["text"]


def test_a_parent_whose_life_a_worker_watches_is_not_the_cause(stage):
    script = """if True:
        import os, select, signal
        lifeline, kept = os.pipe()
        if os.fork():
            signal.pause()
        os.close(kept)
        open("/proc/self/comm", "w").write("worker")
        select.select([lifeline, os.eventfd(0)], [], [])"""
    stage.hang("/usr/bin/python3", "-Sc", script, until="worker")
    answer = stage.why("--children", "-p", stage.pid)
    assert answer.wait_of("worker") == ("poll", "python3")
    assert answer.causes == []


def test_a_remote_peer_has_its_address_and_queues(stage):
    if run(*stage.enter, "ip", "link", "add", "trial", "type", "veth").returncode:
        pytest.skip("needs veth devices")
    answer = stage.hang(*SCENES, "remote_peer").why()
    assert answer.wait_of("main") == ("socket",)
    assert re.search(r"->192.0.2.2:80, .* remote: .* \d+ retransmissions", answer["main"]["text"])


@pytest.mark.parametrize("call", ["poll", "select", "epoll"])
def test_a_poll_has_each_of_its_descriptors(stage, call):
    answer = stage.hang(*SCENES, "several", call).why()
    assert answer.wait_of("main") == ("poll", "peer", "writer")
    parts = [(part["kind"], answer.holders(part)) for part in answer["main"]["descriptors"]]
    assert parts == [("pipe", ["writer"]), ("socket", ["peer"])]


def test_a_terminal_is_named(stage):
    if not os.path.exists("/dev/pts/ptmx"):
        pytest.skip("needs /dev/pts")
    wait = stage.hang(*SCENES, "terminal").why()["main"]
    assert wait["kind"] == "terminal" and wait["object"].startswith("/dev/pts/")


@needs_root
def test_an_uninterruptible_wait_has_its_file_and_the_kernels_stack(stage):
    wait = stage.hang(program("why/disk")).why()["main"]
    assert (wait["kind"], wait["syscall"]) == ("disk", "pwrite64")
    assert "journal" in wait["object"]
    assert any("vfs_write" in frame["function"] for frame in wait["stack"] if "kernel" in frame)


def test_a_stopped_child_is_the_cause(stage):
    answer = stage.hang(*SCENES, "stopped").why()
    assert (answer.wait_of("child"), answer.causes) == (("stopped",), ["child"])


def test_a_tracer_holds_what_it_has_stopped(stage):
    answer = stage.hang(*SCENES, "traced").why("--children", "-p", stage.pid)
    assert answer.wait_of("child") == ("stopped", "main")


def test_a_call_that_goes_on_after_a_stop_is_still_known(stage):
    stage.hang(locks(), "cycle", "timed")
    for number in (signal.SIGSTOP, signal.SIGCONT):
        run(*stage.enter, "kill", f"-{number}", stage.pid, check=True)
        wait_until(stage.is_still, "the signal")
    assert stage.why().wait_of("transfer") == ("mutex", "audit")


def test_a_frozen_cgroup_is_named(stage):
    with new_cgroup() as cgroup:
        stage.hang(*cgroup.entering(locks(), "cycle"))
        assert_cycle(stage.why(cgroup.option))
        (cgroup.folder / "cgroup.freeze").write_text("1")
        wait_until(lambda: "frozen 1" in (cgroup.folder / "cgroup.events").read_text(), "frost")
        answer = stage.why(cgroup.option)
    assert {(wait["kind"], wait["object"]) for wait in answer.waits} == {("stopped", cgroup.path)}


@pytest.fixture
def quota():
    """A cgroup that may run for a tenth of the time."""
    for root, name, text in [
        ("/sys/fs/cgroup/cpu", "cpu.cfs_quota_us", "1000"),
        ("/sys/fs/cgroup", "cpu.max", "1000 10000"),
    ]:
        folder = Path(root) / f"weir-test-{os.getpid()}"
        if not os.access(Path(root) / "cgroup.procs", os.W_OK):
            continue
        folder.mkdir()
        try:
            if (folder / name).exists():
                if name != "cpu.max":
                    (folder / "cpu.cfs_period_us").write_text("10000")
                (folder / name).write_text(text)
                yield folder
                return
        finally:
            wait_until(lambda: not (folder / "cgroup.procs").read_text(), "the cgroup to be empty")
            folder.rmdir()
    pytest.skip("needs a cgroup with the CPU controller that it may write to")


def test_a_cgroups_quota_is_named(quota, stage):
    stage.start("sh", "-c", f'echo $$ >{quota}/cgroup.procs && exec "$0" spinning', locks())
    wait_until(lambda: stage.has_thread("waiter"), "the waiter")
    wait = wait_until(lambda: (w := stage.why()["main"])["kind"] != "running" and w, "throttling")
    assert (wait["kind"], wait["object"]) == ("throttled", f"/{quota.name}")
    assert wait["text"].endswith("may run for 1 ms in every 10")


def test_without_privileges_a_deadlock_is_found_with_its_stacks(stage):
    answer = stage.hang(*POWERLESS, locks("-O0"), "cycle").why(prefix=POWERLESS)
    assert_cycle(answer)
    assert "main" in answer.functions("main")


def test_without_privileges_it_says_what_it_could_not_see(stage):
    result = stage.hang(locks(), "cycle").run(prefix=POWERLESS)
    assert result.returncode == 1 and "cannot be seen" in result.stdout
    assert "ptrace is not permitted" in result.stderr


def test_a_holder_that_cannot_be_seen_is_still_named(stage):
    stage.hang("flock", "-F", "lock", "sleep", "600", until="sleep")
    waiter = stage.start(*POWERLESS, "flock", "lock", "true")
    wait_until(lambda: stage.has_thread("flock") and stage.is_still(), "the waiter")
    answer = stage.why("-p", waiter, prefix=POWERLESS)
    assert answer.wait_of("flock") == ("file_lock", "sleep")
    assert answer.wait_of("sleep") == ("unknown",) and "could not be seen" in answer.said


@pytest.mark.skipif(not os.environ.get("WEIR_TEST_VM"), reason="looks at a whole machine")
def test_all_finds_the_one_deadlock_of_a_machine(stage):
    stage.hang(locks(), "cycle")
    assert Answer(weir("why", "--all", "--json")).deadlocks == [["audit", "transfer"]]


def test_names_from_the_program_stay_text(stage, tmp_path):
    shutil.copy("/bin/sleep", tmp_path / "a\x1b[2J\nb")
    stage.start("sh", "-c", './a*b 600 & flock -F "$0" flock "$0" true', "\x1b[2J\nlock")
    wait_until(lambda: stage.has_thread("flock") and stage.is_still(), "the lock")
    text = stage.run("--children", "-p", stage.pid).stdout
    assert "\x1b" not in text and "\\x1b[2J\\x0alock" in text and "[a\\x1b[2J\\x0ab]" in text


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "say what hangs"),
        (["4711"], "with -p PID"),
        (["-p", "999999999"], "there is no process 999999999"),
        (["-p", "999999999", "--unit=x"], "but not both"),
    ],
)
def test_a_bad_question_is_refused(arguments, message):
    result = weir("why", *arguments)
    assert result.returncode == 1 and message in result.stderr


def test_a_python_subprocess_with_a_full_pipe(stage):
    answer = stage.hang(*SCENES, "full_pipe", until="head").why()
    assert answer.deadlocks == [["head", "main"]]
    assert (answer.wait_of("main"), answer.wait_of("head")) == (("child", "head"), ("pipe", "main"))
    assert re.search(
        r"full_pipe \(scenes.py:\d+\) waits for child \d+ \(head\)", stage.run().stdout
    )


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_two_sqlite_writers(stage, tmp_path, journal):
    begin = [f"PRAGMA journal_mode={journal}", "CREATE TABLE t(x)", "BEGIN IMMEDIATE"]
    holder = stage.hang("sqlite3", "shop.db", *begin, ".shell sleep 600", until="sh").pid
    waiter = stage.start("sqlite3", "shop.db", ".timeout 600000", "INSERT INTO t VALUES(1)")

    def blocked():
        answer = stage.why("-p", waiter)
        return answer.waits[-1]["kind"] == "file_lock" and answer

    answer = wait_until(blocked, "the second writer")
    assert answer.waits[-1]["holders"] == [{"pid": holder, "tid": holder}]
    assert answer.waits[-1]["object"].startswith(str(tmp_path / "shop.db"))
    assert (answer.causes, answer.deadlocks) == (["sleep"], [])


NGINX = """
daemon off; pid nginx.pid; user root; events {}
http {
    access_log off; client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t;
    uwsgi_temp_path t; scgi_temp_path t;
    server { listen 127.0.0.1:80; location / { proxy_pass http://127.0.0.1:81; } }
}
"""
UPSTREAM = """
import socket, time
connection = socket.create_server(("127.0.0.1", 81))
open("/proc/self/comm", "w").write("upstream")
connection = connection.accept()
print(flush=True)
time.sleep(600)
"""


@needs_root
def test_nginx_with_a_silent_upstream(stage, tmp_path):
    (tmp_path / "nginx.conf").write_text(NGINX)
    stage.hang("/usr/sbin/nginx", "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf", until="nginx")
    accepted = stage.hang("/usr/bin/python3", "-c", UPSTREAM, until="upstream").output
    client = stage.start("curl", "-s", "--noproxy", "*", "http://127.0.0.1/")
    accepted.readline()
    wait_until(stage.is_still, "the request to arrive")
    for target in (stage.pid, client):
        answer = stage.why("-p", target)
        parts = [part for wait in answer.waits for part in wait.get("descriptors", [])]
        (part,) = [part for part in parts if part["object"].endswith("->127.0.0.1:81")]
        assert answer.holders(part) == ["upstream"]
        assert "upstream" in answer.causes and answer.deadlocks == []
