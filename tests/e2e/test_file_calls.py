"""What the comparison in test_calls.py cannot show about ioctl and the calls on files."""

import re

import oracle
import pytest
from harness import BACKENDS, ROOT, json_lines, needs_root, program, run, weir

REQUESTS = ROOT / "src/syscall/ioctl/generated/requests.c"
# strace's tables lack these, or have a later name for them.
NOT_IN_STRACE = re.compile(
    r"(IOCTL_GNTALLOC|NTSYNC_IOC|DRM_IOCTL_PANTHOR|SCSI_IOCTL_TAGGED|SOUND_MIXER_WRITE)_\w+"
    r"|BC_REQUEST_FREEZE_NOTIFICATION"
)


def request_names(tracer, command, output):
    """For each ioctl, the set of names that the tracer has for its request."""
    run(*tracer, "-e", "trace=ioctl", "-o", output, *command, check=True)
    found = re.findall(r"^ioctl\(-1, ((?:\w+(?:\(.*?\))?(?: or )?)+)", output.read_text(), re.M)
    return [set(names.split(" or ")) for names in found]


@pytest.mark.parametrize("flag, other_table", [("-m64", "i386"), ("-m32", "x86_64")])
def test_every_ioctl_request_has_a_name_that_strace_gives_it(tmp_path, flag, other_table):
    text = re.sub(rf"requests_{other_table} = .*?\n}};", "", REQUESTS.read_text(), flags=re.S)
    numbers = re.findall(r"\{ (0x\w+),", text)
    command = program("ioctl_requests", flag), *numbers
    ours, old, new = (
        request_names(tracer, command, tmp_path / "trace")
        for tracer in (oracle.weir_trace("ptrace"), ["strace"], [oracle.recent_strace()])
    )
    assert len(ours) == len(old) == len(new) == len(numbers) > 3000
    unconfirmed = [
        name
        for names, a, b in zip(ours, old, new)
        # For a 32-bit program, strace has the kernel's own names of some requests.
        if not names & (a | b | {re.sub("(_TIME)?32$", "", theirs) for theirs in a})
        for name in names
    ]
    assert [name for name in unconfirmed if not NOT_IN_STRACE.fullmatch(name)] == []


def hot_path_lines(tmp_path, backend, rounds):
    output = tmp_path / "trace"
    command = program("file_hot_paths"), rounds
    weir("trace", f"--backend={backend}", "--json", "-o", output, *command, check=True)
    return json_lines(output)


@pytest.mark.parametrize("backend", BACKENDS)
def test_json_has_the_bytes_that_an_unknown_request_announces(tmp_path, backend):
    calls = [line for line in hot_path_lines(tmp_path, backend, 1) if line.get("name") == "ioctl"]
    arguments = calls[-1]["args"]
    assert arguments["request"] == "_IOC(_IOC_READ|_IOC_WRITE, 0xee, 0x1, 0x8)"
    assert arguments["input"] == "8 bytes."
    assert "output" not in arguments, "the call failed, so the kernel wrote nothing"


@needs_root
def test_frequent_calls_do_not_stop_the_thread(tmp_path):
    rounds = 100
    lines = hot_path_lines(tmp_path, "bpf", rounds)
    submitted = [
        block.get("aio_buf") or block["iov"][0]["iov_base"]
        for line in lines
        if line["type"] == "syscall" and line["name"] == "io_submit"
        for block in line["args"]["iocbpp"]
    ]
    assert submitted == ["written"] * (rounds // 4 * (1 + 2 + 3 + 4))
    # Starting a program may take a few parks, for pages that are not resident yet.
    assert lines[-1]["parks"] < rounds // 4
