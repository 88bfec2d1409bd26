"""Stacks and names of programs in Go and Rust."""

import os

import pytest
from harness import BUILD, PROGRAMS, needs_root, run, weir
from schema import validated


def traced(tmp_path, command, *arguments, kind):
    weir(command, "--json", "-o", tmp_path / "out", *arguments, check=True)
    return [line for line in validated(tmp_path / "out") if line["type"] == kind]


def stack_of(tmp_path, binary):
    (call,) = traced(tmp_path, "trace", "-fk", "-egetppid", binary, kind="syscall")
    return call["stack"]


def build_go(binary, *flags, **variables):
    environment = {**os.environ, "GOCACHE": str(BUILD / "go-cache"), "GOPROXY": "off", **variables}
    source = PROGRAMS / "stacks/shop.go"
    run("go", "build", *flags, "-o", binary, source, env=environment, check=True, timeout=110)
    return binary


@pytest.fixture(scope="module")
def go_shop(tmp_path_factory):
    return build_go(tmp_path_factory.mktemp("go") / "shop")


@pytest.mark.parametrize(
    "flags, variables",
    [((), {}), (("-buildmode=pie",), {}), ((), {"GOARCH": "386"})],
    ids=["plain", "pie", "386"],
)
def test_a_stripped_go_program_has_names_lines_and_all_its_frames(tmp_path, flags, variables):
    binary = build_go(tmp_path / "shop", "-ldflags=-s -w", *flags, **variables)
    stack = stack_of(tmp_path, binary)
    own = [frame for frame in stack if frame["function"].startswith("main.")]
    functions = ["leaf", "inlined", "recurse", "recurse", "recurse", "main"]
    assert [frame["function"] for frame in own] == [f"main.{name}" for name in functions]
    assert [frame.get("inlined", False) for frame in own[:3]] == [False, True, False]
    source = (PROGRAMS / "stacks/shop.go").read_text().splitlines()
    for frame in (*own[:3], own[-1]):
        assert frame["file"] == str(PROGRAMS / "stacks/shop.go")
        assert source[frame["line"] - 1].endswith(f"line of {frame['function'][5:]}")
    assert [frame["function"] for frame in stack[-2:]] == ["runtime.main", "runtime.goexit"]


@needs_root
@pytest.mark.parametrize(
    "variable, value",
    [("main.total", "3"), ("main.config.high", "6"), ("runtime.MemProfileRate/4", "7")],
)
def test_a_variable_of_a_go_package_is_watched(go_shop, tmp_path, variable, value):
    hits = traced(tmp_path, "watch", variable, go_shop, kind="watch")
    assert hits[-1]["value"] == value
    assert hits[-1]["stack"][0]["function"].startswith("main.")


@pytest.mark.parametrize(
    "flags, method",
    [
        ((), "shop::shop::Basket<T>::pay"),
        (("-Csymbol-mangling-version=v0",), "<shop::shop::Basket<u8>>::pay"),
    ],
)
def test_rust_names_are_demangled(tmp_path, flags, method):
    binary = tmp_path / "shop"
    run("rustc", "-g", *flags, PROGRAMS / "stacks/shop.rs", "-o", binary, check=True)
    stack = [frame.get("function") for frame in stack_of(tmp_path, binary)]
    start = stack.index("shop::shop::buy")
    assert stack[start:][1:3] in (
        [method, "shop::main"],
        ["<shop::shop::Basket<u8>>::pay", "shop::main"],  # where v0 is the default
    )


@needs_root
def test_text_of_rust_and_the_arguments_after_one_that_cannot_be_shown(tmp_path):
    binary = tmp_path / "greet"
    run("rustc", "-g", PROGRAMS / "stacks/greet.rs", "-o", binary, check=True)
    told = weir("trace", "-enone", "--event=call:greet if last == -7", binary, check=True).stderr
    assert '--> greet(name_data_ptr="hello", name_length=5, last=-7, ...)' in told
    told = weir("trace", '--event=call:greet if name == "hello"', binary).stderr
    assert "'name' is passed in parts; name one, such as 'name_data_ptr'" in told


@needs_root
def test_a_method_of_go_is_suggested_in_full(go_shop):
    told = weir("trace", "--event=call:allocSpan", go_shop).stderr
    assert "did you mean 'runtime.(*mheap).allocSpan'?" in told
