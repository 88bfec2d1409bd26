"""weir report: the same bytes as the live trace, narrowing, and files that are not right."""

import os
import pty
import re
import shutil
import signal
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

import pytest
from harness import BACKENDS, WEIR, json_lines, needs_root, program, run, started, wait_until, weir
from recordings import marks_in, marks_program, record, report, report_lines
from tracing import await_state

FILE_HEADER_SIZE = 16
CHUNK_HEADER = struct.Struct("<4sIIIQQI")
CHUNK_HEADER_SIZE = CHUNK_HEADER.size + 4
SCRIPT = "ls -l / | wc; sleep 0.05 & wait; cat /absent; exit 0"


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize(
    "options", ["", "-ttt -T -yy -Y -s 100", "-v -r -x -e trace=%file -Z", "--json -y", "-C", "-c"]
)
def test_a_report_has_the_bytes_of_the_live_trace(tmp_path, backend, options):
    live, kept, later = (tmp_path / name for name in ("live", "kept", "later"))
    capture = ["-f", f"--backend={backend}", f"--record={kept}", "-o", live]
    weir("trace", *capture, *options.split(), program("recording/family"), "sh", "-c", SCRIPT)
    assert weir("report", kept, "-o", later, *options.split(), check=True).stderr == ""
    assert '"/absent"' in report(kept) and live.stat().st_size > 1000
    assert later.read_bytes() == live.read_bytes()


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    """Marks 0 to 9, a second of sleep and marks 10 to 19; then a second process with 0 to 2."""
    script = '"$0" 10 sleep 10; ("$0" 3; true)'
    return record(tmp_path_factory.mktemp("report") / "x", "sh", "-c", script, marks_program())


@needs_root
def test_a_report_has_the_bytes_of_a_live_watch(tmp_path):
    live, kept = tmp_path / "live", tmp_path / "kept"
    events = ["stock", "--event=call:sell", "--event=cpu-clock", "--inside=open_shop"]
    shop = program("../samples/shop")
    weir("watch", f"--record={kept}", "-o", live, "--json", *events, shop, cwd=tmp_path, check=True)
    assert '"type":"watch"' in live.read_text()
    assert report(kept, "--json") == live.read_text()


def test_strings_are_as_long_as_they_were_recorded(tmp_path):
    path = record(tmp_path / "x", "-s", 40, "echo", "x" * 50)
    assert f'write(1, "{"x" * 40}"..., 51)' in report(path)
    assert 'write(1, "xxx"..., 51)' in report(path, "-s", 3)
    result = weir("report", path, "-s", 99, "-y")
    assert f'"{"x" * 40}"..., 51)' in result.stdout
    assert "only 40 bytes" in result.stderr and "record with -y" in result.stderr


def test_narrowing_by_event_and_condition(recording):
    text = report(recording, "--event=syscall:lseek if arg1 % 10 == 2", "-e", "signal=none", "-qq")
    assert marks_in(text) == [2, 12, 2] and len(text.splitlines()) == 3
    slow = report_lines(recording, "syscall", '--if=duration >= 1s && comm == "marks"')
    assert [line["name"] for line in slow] == ["clock_nanosleep"]


def test_the_ledger_counts_what_was_left_out_as_filtered(recording):
    whole, _signals = report_lines(recording, "ledger")[0]["events"]
    row, _signals = report_lines(recording, "ledger", "--event=syscall:lseek")[0]["events"]
    assert row == {**whole, "delivered": 23, "filtered": whole["produced"] - 23}


@pytest.mark.parametrize("options", ["-e trace=openat", "-Z", "-z", "-P /etc/ld.so.cache"])
def test_every_option_that_hides_calls_counts_them_in_the_ledger(recording, options):
    whole, _signals = report_lines(recording, "ledger")[0]["events"]
    row, _signals = report_lines(recording, "ledger", *options.split())[0]["events"]
    shown = len(report_lines(recording, "syscall", *options.split()))
    assert shown and row == {**whole, "delivered": shown, "filtered": whole["produced"] - shown}
    assert (
        f"filtered {row['filtered']} "
        in weir("report", recording, "--ledger", *options.split()).stderr
    )


def test_json_has_the_details_that_were_recorded(tmp_path):
    script = "import socket; a, b = socket.socketpair(); a.send(b'x')"
    path = record(tmp_path / "x", "-yy", "-e", "syscall:sendto", sys.executable, "-Sc", script)
    (call,) = report_lines(path, "syscall")
    assert call["args"]["fd_path"].startswith("socket:[")
    assert call["args"]["fd_socket"]["protocol"] == "UNIX-STREAM"
    assert "UNIX" not in report(path)


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Australia/Lord_Howe", "EST5EDT,M3.2.0,M11.1.0"])
def test_dates_follow_daylight_saving_time_wherever_they_are_read(tmp_path, zone):
    """Summer, winter, the seconds around a change, and a year that is far off."""
    times = [1594000000, 1610000000, 1616893199, 1616893200, 86400, 4_000_000_000, 4_015_000_000]
    environment = {**os.environ, "TZ": zone}
    script = f"import os\nfor time in {times}: os.utime('f', (time, time))"
    (tmp_path / "f").touch()
    path = record(tmp_path / "x", sys.executable, "-Sc", script, cwd=tmp_path, env=environment)
    dates = [
        run("date", f"-d@{time}", "+%FT%T%z", env=environment).stdout.strip() for time in times
    ]
    assert re.findall(r"/\* (\S+) \*/\], 0\)", report(path, "-e", "utimensat")) == dates


def test_a_path_is_found_at_any_place_of_a_long_poll(tmp_path):
    script = """import os, select
poll = select.poll()
for name in ["/dev/null"] * 50 + ["/dev/zero"]: poll.register(os.open(name, 0))
poll.poll(0)"""
    live, kept = tmp_path / "live", tmp_path / "kept"
    options = ["-e", "poll", "-P", "/dev/zero"]
    weir(
        "trace", "-o", live, f"--record={kept}", *options, sys.executable, "-Sc", script, check=True
    )
    assert "...], 51, 0) = 51" in live.read_text() and "...], 51, 0) = 51" in report(kept, *options)


@pytest.mark.parametrize("backend", BACKENDS)
def test_earlier_system_time_is_not_billed_to_the_call_in_progress(tmp_path, backend):
    script = """import os, time
zeros = os.open("/dev/zero", 0)
while os.times().system < 0.2: os.read(zeros, 1 << 24)
print(flush=True)
os.read(0, 1)"""
    output = tmp_path / "counts"
    with started(
        sys.executable, "-Sc", script, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as target:
        target.stdout.readline()
        await_state(target.pid, "S")
        options = [f"--backend={backend}", "-c", "--json", "-o", output, "-p", target.pid]
        with started(WEIR, "trace", *options, stderr=subprocess.PIPE) as tracer:
            assert b"attached" in tracer.stderr.readline()
            target.communicate(b"x", timeout=20)
            tracer.wait(20)
    (read,) = (line for line in json_lines(output) if line.get("name") == "read")
    assert read["total_ns"] < 100e6


def test_narrowing_by_process(recording):
    _, first, subshell, _ = (
        line["pid"] for line in report_lines(recording, "process", "--format=tree")
    )
    assert marks_in(report(recording, "-p", first)) == list(range(20))
    assert marks_in(report(recording, "-p", subshell)) == []
    assert marks_in(report(recording, "-p", subshell, "-f")) == [0, 1, 2]


def test_narrowing_by_time(recording):
    (sleep,) = report_lines(recording, "syscall", "--event=syscall:clock_nanosleep")
    middle = f"{sleep['time'] + sleep['duration'] // 2}ns"
    assert marks_in(report(recording, "--until", middle)) == list(range(10))
    later = report(recording, "--since", middle)
    assert marks_in(later) == [*range(10, 20), 0, 1, 2]
    assert "clock_nanosleep(CLOCK_REALTIME, 0, {tv_sec=1" in later


@pytest.mark.parametrize(
    "options, message",
    [
        (["--format=yaml"], "there is no format 'yaml'; choose one of text, json, summary"),
        (["--event=cycles"], "fits none of the recorded events: syscall"),
        (["--if=nonsense > 1"], "nonsense"),
        (["--since=2", "--until=1"], "--until is earlier than --since"),
        (["-p", "1073741824"], "no such process"),
        (["--format=folded", "--json"], "--json does not go with"),
        (["another"], "give one recording"),
        (["-o", "/dev/full"], "No space left on device"),
    ],
)
def test_bad_options(recording, options, message):
    result = weir("report", recording, *options)
    assert (result.returncode, result.stdout) == (1, "")
    assert message in result.stderr


def test_help_names_every_format(recording):
    names = weir("report", "--format=x").stderr.split("choose one of ")[1].strip()
    assert names in weir("report", "--help").stdout


def test_a_report_never_overwrites_its_recording(recording):
    assert "would overwrite" in weir("report", recording, "-o", recording).stderr
    assert len(marks_in(report(recording))) == 23


def test_a_closed_pipe_ends_it_quietly(recording):
    read_end, write_end = os.pipe()
    os.close(read_end)
    result = weir("report", recording, stdout=write_end)
    os.close(write_end)
    assert (result.returncode, result.stderr) == (-signal.SIGPIPE, "")


@needs_root
def test_it_needs_no_privileges(recording):
    with tempfile.TemporaryDirectory() as folder, open(recording, "rb") as file:
        Path(folder).chmod(0o755)
        result = run(shutil.copy(WEIR, folder), "report", "-", stdin=file, user=65534, check=True)
    assert result.stdout == report(recording)


def test_a_long_report_shows_progress_on_a_terminal(tmp_path):
    content = record(tmp_path / "x", marks_program(), 10_000).read_bytes()
    keyboard, screen = pty.openpty()
    os.set_blocking(keyboard, False)
    command = [WEIR, "report", "-", "-o", tmp_path / "text"]
    with started(*command, stdin=subprocess.PIPE, stderr=screen) as process:
        process.stdin.write(content[: chunk_offsets(content)[1]])
        process.stdin.flush()
        wait_until((tmp_path / "text").exists, "the start of the report")
        run("sleep", 1.5)
        process.communicate(content[chunk_offsets(content)[1] :], timeout=20)
    shown = os.read(keyboard, 4096)
    os.close(keyboard)
    os.close(screen)
    assert b"weir: reading standard input: " in shown and shown.endswith(b"\r\033[K")


def chunk_offsets(content):
    offsets = [FILE_HEADER_SIZE]
    while offsets[-1] < len(content):
        stored_size = CHUNK_HEADER.unpack_from(content, offsets[-1])[2]
        offsets.append(offsets[-1] + CHUNK_HEADER_SIZE + stored_size)
    return offsets


@pytest.mark.parametrize(
    "content, message",
    [
        (b"", "is empty"),
        (b"PERFILE2" + bytes(100), "perf.data"),
        (b"\x89WEIR\r\n\x1a\x03" + bytes(7), "version 3"),
        (b"\x89WEIR\r\n\x1a\x02\0\0\0\xb7\0\0\0", "another architecture (ELF machine 183)"),
        (b"\x89WEIR\r\n\x1a\x01" + bytes(7), "holds no records"),
        (b"any other text, of some length\n", "not a weir recording"),
    ],
)
def test_other_files_are_named(tmp_path, content, message):
    (tmp_path / "x").write_bytes(content)
    result = weir("report", tmp_path / "x", "-o", tmp_path / "text")
    assert result.returncode == 1 and message in result.stderr
    assert not (tmp_path / "text").exists()


@pytest.mark.parametrize(
    "field, value, message",
    [
        (2, 0xFFFFFFFF, "claims an absurd length"),
        (3, 0xFFFFFFFF, "past the limit"),
        (3, 10, "inflates past its stated limit"),
        (6, 0, "has a wrong checksum"),
    ],
)
def test_a_bad_chunk_is_skipped_and_told(tmp_path, recording, field, value, message):
    content = bytearray(recording.read_bytes())
    offset = chunk_offsets(content)[1]
    fields = list(CHUNK_HEADER.unpack_from(content, offset))
    fields[field] = value
    header = CHUNK_HEADER.pack(*fields)
    content[offset : offset + CHUNK_HEADER_SIZE] = header + struct.pack("<I", zlib.crc32(header))
    (tmp_path / "x").write_bytes(content)
    result = weir("report", tmp_path / "x")
    assert result.returncode == 3
    assert message in result.stderr and "are missing" in result.stderr
    assert marks_in(result.stdout)[-13:] == [*range(10, 20), 0, 1, 2]
