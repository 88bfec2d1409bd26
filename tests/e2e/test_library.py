"""The installed library and its examples, also under the sanitizers. unit/library_*.c has more."""

import fcntl
import functools
import os
import re

import pytest
from harness import BUILD, ROOT, needs_root, run, weir
from installing import EXAMPLES, OWN_FOLDER, PLAIN_ENVIRONMENT, STRICT, flags_of, only, staged

SANITIZED = BUILD / "sanitized"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
UNIT_TESTS = [source.stem for source in sorted((ROOT / "tests" / "unit").glob("library_*.c"))]
EXPORTED = (ROOT / "src" / "tracer" / "api" / "exported.txt").read_text().split()
BUILD_SECONDS = 900

pytestmark = pytest.mark.timeout(BUILD_SECONDS + 120)


@functools.lru_cache(maxsize=None)
def sanitized_build():
    """Only the library, and unoptimized, which is quickest. Later runs reuse it."""
    with open(BUILD / "sanitized.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (SANITIZED / "build.ninja").exists():
            options = [
                "-Doptimization=0",
                "-Db_sanitize=address,undefined",
                f"-Dc_args={SANITIZERS[1]}",
            ]
            run("meson", "setup", SANITIZED, ROOT, *options, env=PLAIN_ENVIRONMENT, check=True)
        targets = ["libweir.so.1.0.0", *(f"tests/unit-{name}" for name in UNIT_TESTS)]
        run("ninja", "-C", SANITIZED, *targets, timeout=BUILD_SECONDS, check=True)
    return SANITIZED


@functools.lru_cache(maxsize=None)
def build_example(name, way):
    target = OWN_FOLDER / way / name
    target.parent.mkdir(parents=True, exist_ok=True)
    if way == "sanitized":
        folder = sanitized_build()
        flags = [f"-I{staged()}/include", f"-L{folder}", "-lweir", f"-Wl,-rpath,{folder}"]
        flags += SANITIZERS
    elif way == "static":
        flags = [
            re.sub("^-lweir$", "-l:libweir.a", flag) for flag in flags_of(staged(), "--static")
        ]
    else:
        flags = flags_of(staged())
    source = staged() / "share" / "doc" / "weir" / "examples" / f"{name}.c"
    run("gcc", "-O2", "-g", *STRICT, source, *flags, "-o", target, check=True)
    return target


@pytest.fixture(params=["shared", "static", "sanitized"])
def example(request):
    def run_example(name, *arguments):
        result = run(build_example(name, request.param), *arguments)
        assert not re.search("Sanitizer|runtime error", result.stderr), result.stderr[-4000:]
        return result

    return run_example


def output_of(result):
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_every_example_has_a_test():
    tests = open(__file__).read()
    assert [path.stem for path in EXAMPLES if f'example("{path.stem}"' not in tests] == []


def test_small_strace_loses_nothing_behind_its_slow_reader(example):
    writes = 2000
    copy = f"dd if=/dev/zero of=/dev/null bs=1 count={writes} status=none".split()
    result = example("small-strace", *copy)
    lines = result.stderr.splitlines()
    assert result.returncode == 0
    assert lines.count('write(1, "\\0", 1)                       = 1') == writes
    calls = sum(bool(re.match(r"\w+\(", line)) and "<unfinished" not in line for line in lines)
    assert lines[-2:] == ["+++ exited with 0 +++", f"{calls} calls, 0 lost"]
    if os.geteuid() == 0:
        assert any(line.startswith("--- parked by weir") for line in lines)


def test_small_strace_passes_on_the_status_or_the_error(example):
    assert example("small-strace", "sh", "-c", "exit 5").returncode == 5
    result = example("small-strace", "no-such-command")
    assert result.returncode == 1
    assert re.fullmatch("small-strace: cannot run 'no-such-command': .*\n", result.stderr)


@needs_root
def test_profile_section_has_samples_only_inside_its_gate(example):
    output = output_of(example("profile-section"))
    counts = {name: int(count) for count, name in re.findall(r"(\d+) samples .* (\w+)", output)}
    assert counts.pop("prepare") == 0
    assert set(counts) == {"write_journal", "update_index", "gate"} and min(counts.values()) > 0


@needs_root
def test_watch_variable_traps_only_at_the_bad_value(example):
    lines = output_of(example("watch-variable")).splitlines()
    assert lines[:2] == ["1 SIGTRAP, at a balance of -4", "--- watch balance: 1 -> -4 ---"]
    assert lines[2].startswith(" > withdraw at watch-variable.c:")
    assert lines[-1] == "1000 good writes made no signal"


@needs_root
def test_conditional_breakpoint_stops_once_each_time_that_it_is_armed(example):
    assert output_of(example("conditional-breakpoint")).splitlines() == [
        "stopped in visit(4242, 1)",
        "stopped in visit(4242, 2)",
        "2 stops in all",
    ]


def test_read_recording_finds_the_failed_open_and_tells_of_damage(example, tmp_path):
    recording = tmp_path / "trace.weir"
    script = 'echo $$; exec cat "/no/such\033file"'
    pid = weir("record", "-o", recording, "sh", "-c", script).stdout.strip()
    assert f"{pid} ENOENT /no/such?file" in output_of(example("read-recording", recording))
    recording.write_bytes(recording.read_bytes()[:-10])
    assert "is unfinished" in example("read-recording", recording).stderr


@pytest.mark.parametrize("name", UNIT_TESTS)
def test_the_librarys_tests_are_clean_under_the_sanitizers(name):
    result = run(sanitized_build() / "tests" / f"unit-{name}", cwd=ROOT, timeout=300, check=True)
    assert "[  PASSED  ]" in result.stderr
    assert not re.search("Sanitizer|runtime error", result.stderr), result.stderr[-4000:]


def test_the_json_of_a_recording_is_the_commands(tmp_path):
    sample = ROOT / "tests" / "samples" / "version1.weir"
    source = ROOT / "tests" / "programs" / "library" / "dump.cc"
    flags = ["-std=c++11", "-pedantic", *STRICT, source, *flags_of(staged())]
    run("g++", *flags, "-o", tmp_path / "dump", check=True)
    expected = weir("report", "--json", sample, check=True).stdout
    assert output_of(run(tmp_path / "dump", sample)) == expected


def test_the_header_stands_alone_in_old_and_new_languages():
    for language, standard in ("c", "c89"), ("c", "c2x"), ("c++", "c++98"), ("c++", "c++20"):
        flags = ["-fsyntax-only", "-pedantic", *STRICT, f"-std={standard}", "-x", language]
        run("gcc", *flags, staged() / "include" / "weir.h", check=True)


def symbols(*options):
    lines = run("nm", *options, check=True).stdout.splitlines()
    return {line.split()[-1] for line in lines if re.match(r"[\da-f ]{16} [^A] ", line)}


def test_the_exported_symbols_are_the_committed_list_and_the_headers():
    exported = symbols("-D", "--defined-only", only(staged(), "libweir.so"))
    declared = re.findall(r"\b(weir_\w+)\(", (staged() / "include" / "weir.h").read_text())
    assert sorted(exported) == sorted(EXPORTED)
    assert sorted(name.split("@")[0] for name in exported) == sorted(declared)


def test_the_archive_has_only_names_that_start_with_weir():
    names = symbols("-g", "--defined-only", only(staged(), "libweir.a"))
    assert "weir_tracer_create" in names
    assert [name for name in names if not name.startswith("weir_")] == []


def test_the_library_cannot_print_or_exit():
    used = {name.split("@")[0] for name in symbols("-D", "-u", only(staged(), "libweir.so"))}
    forbidden = r"(__)?(v?[df]?printf|f?puts|perror|v?(err|warn)x?|exit|abort|assert_fail)(_chk)?"
    assert "ptrace" in used
    assert [name for name in used if re.fullmatch(f"{forbidden}|std(out|err)", name)] == []


def test_the_manual_lists_every_option():
    source = (ROOT / "src" / "tracer" / "api" / "tracer.c").read_text()
    section = (ROOT / "docs" / "library.md").read_text().split("## Options")[1].split("## ")[0]
    documented = re.findall(r"^\| `([\w-]+)` \|", section, re.M)
    assert sorted(documented) == re.findall(r'^\t\{ "([\w-]+)"', source, re.M)


@needs_root
def test_an_ordinary_user_can_trace_syscalls_with_stacks():
    no_capabilities = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"]
    result = run(*no_capabilities, BUILD / "tests" / "unit-library_reading", cwd=ROOT, check=True)
    assert "[       OK ] options_say_how_much_is_captured" in result.stdout
