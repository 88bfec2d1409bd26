"""What -Y, --decode-pids and -y say about other processes."""

import re

import oracle
import pytest
from harness import BACKENDS, needs_root, program, run

PID = re.compile(r"(?<![\\\d])\d\d+")
CALLS = (
    "trace=getpid,getpgid,setpgid,getpriority,kill,kcmp,pidfd_getfd,waitid,prctl,"
    "fcntl,ioctl,getsockopt,bind,sendto,recvfrom,sendmsg,recvmsg"
)


def lines_of(folder, tracer, *arguments):
    """Those of the process that names the others. A pid becomes its rank of appearance."""
    folder.mkdir()
    run(*tracer, "-o", folder / "trace", "-e", CALLS, *arguments, check=True)
    (lines,) = [oracle.read_lines(path) for path in folder.iterdir() if "kcmp(" in path.read_text()]
    text = re.sub(r"si_[us]time=[^,}]*", "", oracle.unaligned("\n".join(lines)))
    pids = list(dict.fromkeys(PID.findall(text)))
    return PID.sub(lambda match: f"PID{pids.index(match[0])}", text).splitlines()


@pytest.mark.kernels
@pytest.mark.parametrize("backend", BACKENDS)
def test_a_process_that_is_not_traced_has_its_name_and_its_descriptors(tmp_path, backend):
    lines = lines_of(tmp_path / "ours", oracle.weir_trace(backend), "-Y", "-y", program("pids"))
    child = r"<a \74child\76>"
    assert f"getpgid(PID0{child}) = PID0" in lines
    assert "kill(-PID0, 0) = 0" in lines
    assert any(f"PID0{child}, KCMP_FILE, 0</dev/null>, 5</dev/null>)" in line for line in lines)
    assert any(re.match(r"pidfd_getfd\(.*, 0</dev/zero>, 0\)", line) for line in lines)
    assert any(f"si_pid=PID0{child}," in line for line in lines)


@pytest.mark.kernels
@needs_root
@pytest.mark.parametrize("backend", BACKENDS)
def test_a_pid_of_another_namespace_is_translated(tmp_path, backend):
    options = "-ff", "--decode-pids=pidns", "unshare", "--pid", "--fork", program("pids")
    lines = lines_of(tmp_path / "ours", oracle.weir_trace(backend), *options)
    assert "kill(-2 /* PID0 in strace's PID NS */, 0) = 0" in lines
    own = re.search(r"^getpid\(\) = 1 /\* (PID[1-9]) in strace's PID NS", "\n".join(lines), re.M)[1]
    for start in "waitid(P_PGID, 2", "PR_SET_PTRACER, 2", "nlmsg_pid=2", "si_pid=2":
        assert any(f"{start} /* PID0 in" in line for line in lines), start
    for start in "SO_PEERCRED, {pid=1", "nl_pid=1", "nlmsg_pid=1":
        assert any(f"{start} /* {own} in" in line for line in lines), start


@needs_root
@pytest.mark.parametrize("backend", BACKENDS)
def test_weir_looks_past_an_outer_proc_and_leaves_it_to_the_command(tmp_path, backend):
    outer = "unshare", "--pid", "--fork"
    tracer = [*outer, *oracle.weir_trace(backend)]
    lines = lines_of(tmp_path / "ours", tracer, "-ff", "--decode-pids=all", *outer, program("pids"))
    assert any(re.match(r"getpid\(\) = 1<pids> /\* \w+ in strace's PID NS", line) for line in lines)
    look = "sh", "-c", "pwd -P; readlink /proc/self/ns/mnt; grep -c . /proc/self/mounts"
    assert run(*tracer, *look, cwd=tmp_path).stdout == run(*look, cwd=tmp_path).stdout


@needs_root
@pytest.mark.parametrize("options", ["-Y", "-YT"])
def test_the_parks_for_look_ups_have_no_lines(options):
    result = run(*oracle.weir_trace("bpf"), options, "-e", CALLS, program("pids"), check=True)
    assert "kill(" in result.stderr and "--- parked by weir" not in result.stderr


@needs_root
@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "options",
    [
        "-Y -y",
        "-ff --pidns-translation unshare --pid --fork",
        "-ff --decode-pids=all -y unshare --pid --fork",
    ],
)
def test_pids_are_shown_as_in_strace(tmp_path, options, backend):
    arguments = *options.split(), program("pids")
    expected = lines_of(tmp_path / "theirs", ["strace"], *arguments)
    assert lines_of(tmp_path / "ours", oracle.weir_trace(backend), *arguments) == expected


@needs_root
def test_pids_keep_their_names_while_a_thread_is_left_to_the_tracer_that_it_names():
    script = "import ctypes, os; ctypes.CDLL(None).prctl(0x59616D61, 1, 0, 0, 0); os.getppid()"
    command = "-Y", "-e", "trace=prctl,getppid", "/usr/bin/python3", "-S", "-c", script
    text = run(*oracle.weir_trace("bpf"), *command, check=True).stderr
    assert re.search(r"PR_SET_PTRACER, 1<.*\ngetppid\(\) += \d+<weir>\n", text), text
