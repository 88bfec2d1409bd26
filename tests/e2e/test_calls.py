"""Every syscall, with good, bad and edge arguments, against strace. See programs/calls/calls.h."""

import collections
import functools
import re

import oracle
import pytest
import schema
from calls import ABI_FLAGS, BUILDS, SIGNS, case, compared_lines, lines_of_strace, stated, trace
from harness import BACKENDS, PROGRAMS, ROOT, needs_root, program
from tracing import traced

# A value such as a tick count can be the same in two runs of strace by chance.
ATTEMPTS = 4
DRIVERS = PROGRAMS / "calls/sweeps/drivers.c", "x86-64"
CASES = [
    case(source, abi, options)
    for source, abi in BUILDS
    for options in ["", "-v", *stated(source, "Also with")]
]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("calls")


def run_strace(scratch, source, abi, options):
    strace = oracle.recent_strace() if source.stem.endswith("_recent") else "strace"
    return lines_of_strace(scratch, strace, source, abi, options)


@functools.lru_cache(maxsize=1)
def references_for(*run):
    return [run_strace(*run), run_strace(*run)]


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("source, abi, options", CASES)
def test_lines_are_those_of_strace(scratch, source, abi, options, backend):
    references = references_for(scratch, source, abi, options)
    for _ in range(ATTEMPTS):
        output = trace(scratch, oracle.weir_trace(backend), source, abi, options)
        lines, expected = compared_lines(*output)
        if not oracle.differences(lines, references):
            break
        references.append(run_strace(scratch, source, abi, options))
    assert len(lines) + len(expected) > 2, "the trace holds none of the program's calls"
    found = oracle.differences(lines, references)
    if found:
        pytest.fail(oracle.describe(found), pytrace=False)
    for line, wanted in expected:
        expectation = wanted.get(options, wanted[""])
        pattern = ".*".join(map(re.escape, expectation.split("*")))
        assert re.fullmatch(pattern, oracle.unaligned(line)), f"{line}\nis not\n{expectation}"


@functools.lru_cache(maxsize=None)
def json_calls(scratch, source, abi):
    output, _ = trace(scratch, oracle.weir_trace("ptrace"), source, abi, "--json -v -y")
    events = schema.validated(output)
    calls = [event for event in events if event["type"].startswith("syscall")]
    start = next(i for i, call in enumerate(calls) if call["args"].get("fd") in SIGNS)
    return calls[start:]


def note_types(types, path, value):
    types[path].add(type(value).__name__)
    if isinstance(value, dict):
        for key, member in value.items():
            note_types(types, f"{path}.{key}", member)
    elif isinstance(value, list):
        for element in filter(lambda element: isinstance(element, dict), value):
            note_types(types, f"{path}[]", element)


@pytest.mark.parametrize("source, abi", [case(*build) for build in [*BUILDS, DRIVERS]])
def test_each_json_key_of_a_call_has_one_type(scratch, source, abi):
    types = collections.defaultdict(set)
    for call in json_calls(scratch, source, abi):
        note_types(types, call["name"], call)
    assert {path: names for path, names in types.items() if len(names) > 1} == {}


@needs_root
def test_every_call_has_a_test(scratch, record_property):
    table = (ROOT / "src/syscall/generated/numbers.h").read_text()
    known = {
        (name, abi)
        for name, *numbers in re.findall(r"X\((\w+), (-?\d+), (-?\d+)\)", table)
        for abi, number in zip(ABI_FLAGS, numbers)
        if number != "-1"
    }
    made = [(call, build[1]) for build in BUILDS for call in json_calls(scratch, *build)]
    tested = known & {(call["name"], abi) for call, abi in made}
    raw = [f"arg{i}" for i in range(6)]
    decoded = tested & {(call["name"], abi) for call, abi in made if list(call["args"]) != raw}
    for abi in ABI_FLAGS:
        counts = (sum(key[1] == abi for key in keys) for keys in (known, tested, decoded))
        record_property(abi, "{} calls, {} tested, {} fully decoded".format(*counts))
    untested = " ".join(f"{name}@{abi}" for name, abi in sorted(known - tested))
    assert not untested, f"no program in tests/programs/calls makes: {untested}"


@pytest.mark.parametrize("backend", BACKENDS)
def test_large_input_is_shown_as_it_was_before_the_call(tmp_path, backend):
    options = f"--backend={backend}", "-e", "trace=select,recvmmsg"
    text, _ = traced(tmp_path, *options, program("overwritten"), 2)
    assert "select(1048576, [100], [], [100], {tv_sec=0, tv_usec=1000}) = 0 (Timeout)\n" in text
    assert text.count("msg_namelen=100 => 0") == 2
    assert "1024, MSG_DONTWAIT, {tv_sec=5, tv_nsec=0}) = 2 (left {" in text
    assert "TRUNCATED" not in text


@needs_root
def test_input_that_the_probe_has_missed_is_marked(tmp_path):
    options = "--backend=bpf", "-v", "-e", "trace=recvmmsg"
    text, _ = traced(tmp_path, *options, program("overwritten"), 600)
    assert re.search(r"\{tv_sec=5, tv_nsec=0\}\) = 600 .*\(TRUNCATED\)", text)
