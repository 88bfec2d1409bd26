"""One program, built in many ways: calls, gates, watches and stacks match what it prints."""

import pytest
from events import events, trace
from harness import PROGRAMS, needs_root, run

pytestmark = needs_root

BUILDS = [
    "gcc -O0",
    "gcc -O2",
    "gcc -O2 -no-pie",
    "gcc -O2 -static",
    "gcc -O2 -flto",
    "gcc -Os -fcf-protection=full",
    "gcc -O2 stripped",
    "clang -O0",
    "clang -O2",
    "clang -O2 -fno-pic -no-pie",
    "clang -O2 -fuse-ld=lld",
    "clang -O2 -fuse-ld=lld -flto",
    "musl-gcc -O2",
    "musl-gcc -O0 -static",
]


def build(folder, recipe):
    target, debug_file = folder / "built", folder / "built.debug"
    words = [word for word in recipe.split() if word != "stripped"]
    run(*words, "-g", PROGRAMS / "events" / "built.c", "-o", target, check=True)
    if "stripped" in recipe:
        run("objcopy", "--only-keep-debug", target, debug_file, check=True)
        run("objcopy", "--strip-all", f"--add-gnu-debuglink={debug_file}", target, check=True)
    return target


def printed(seen, word):
    lines = map(str.split, seen.output.splitlines())
    return [[int(number) for number in line[1:]] for line in lines if line[0] == word]


def calls_of(seen, function):
    return [call for call in seen.of("call") if call["function"] == function]


@pytest.mark.parametrize("stacks", [[], ["-k"]], ids=["plain", "stacks"])
@pytest.mark.parametrize("recipe", BUILDS)
def test_what_weir_shows_is_what_the_program_did(tmp_path, recipe, stacks):
    added = events("call:scale", "call:add", "call:malloc if arg0 == 1234", "watch:total")
    gate = ["--inside=deposit", "--guard=syscall"]
    seen = trace(tmp_path, *stacks, *added, *gate, build(tmp_path, recipe))

    for function, names in ("scale", ["unused", "factor", "amount"]), ("add", ["left", "right"]):
        expected, calls = printed(seen, function), calls_of(seen, function)
        assert len(calls) == len(expected) == 3
        for call, (*values, result) in zip(calls, expected):
            assert call["args"].items() <= dict(zip(names, values)).items()
            assert names[-1] in call["args"] and call["ret"] == result
    assert len(calls_of(seen, "malloc")) == 3

    writes = printed(seen, "total")
    assert [[int(hit["old"]), int(hit["value"])] for hit in seen.of("watch")] == writes
    assert seen.marks() == [new - old for old, new in writes]
    for call in calls_of(seen, "scale") + calls_of(seen, "add") if stacks else []:
        assert [frame["function"] for frame in call["stack"][:2]] == [call["function"], "main"]
    for line in seen.of("watch", "syscall" if stacks else None):
        names = [frame.get("function") for frame in line["stack"]]
        # musl has no unwind tables, and the syscall is made in its code.
        is_marked = "musl" in recipe and line["type"] == "syscall" and names[1] == "[truncated]"
        assert is_marked or names[names.index("deposit") + 1] == "main"
