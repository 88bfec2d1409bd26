"""The programs of tests/programs/calls, and the signs that they put into a trace."""

import re
import shlex

import oracle
import pytest
from harness import PROGRAMS, ROOT, needs_root, program

SOURCES = sorted((PROGRAMS / "calls").glob("*.c"))
ABI_FLAGS = {"x86-64": "-m64", "i386": "-m32"}
SIGN = re.compile(r"\bclose\((-100[123]|0xf+c1[567])\)")
SIGNS = {-1001: "compare", -1002: "ignore", -1003: "expect"}


def stated(source, label):
    return re.findall(rf"^ \* {label}: (.*)$", source.read_text(), re.MULTILINE)


def builds(source):
    return [(source, abi) for abi in stated(source, "Only on") or ABI_FLAGS]


def case(source, *rest):
    marks = [needs_root] if stated(source, "Needs") else []
    name = "-".join([source.stem, *filter(None, rest)]).replace(" ", "")
    return pytest.param(source, *rest, marks=marks, id=name)


BUILDS = [build for source in SOURCES for build in builds(source)]


def trace(scratch, tracer, source, abi, options, *flags):
    """Returns the trace's file and the program's output."""
    executable = program(source, ABI_FLAGS[abi], f"-I{ROOT / 'src'}", "-no-pie", *flags)
    output = scratch / "trace"
    command = *tracer, "-o", output, *shlex.split(options), executable
    return output, oracle.run_alike(command, scratch / "work", check=True).stdout


def sign_of(line):
    match = SIGN.search(line)
    return match and SIGNS[int(match[1], 0) % 2**32 - 2**32]


def without_scheduling(line):
    """
    Chance decides how often a child is switched out, whether a tick finds it in a call, and how
    many microseconds of its timeout a call uses up.
    """
    line = re.sub(r"(left \{tv_sec=99, tv_[un]sec=999)\d+", r"\1N", line)
    return re.sub(r"(ru_[us]time=\{tv_sec=0, tv_usec=|ru_ni?vcsw=)\d+", r"\1N", line)


def without_load_date(line):
    """The time of the boot is computed from two clocks, and can round either way."""
    return re.sub(r"(load_time=\d+ /\* )\S+", r"\1DATE", line) if "load_time=" in line else line


def compared_lines(output, written):
    """The lines that are left to strace, and pairs of a line and its text by options."""
    expectations = iter(written.split("\0"))
    lines = iter(oracle.read_lines(output))
    compared, expected = [], []
    comparing, wanted = False, {}
    for line in lines:
        sign = sign_of(line)
        if sign == "expect":
            next(lines)  # The write of the expectation.
            options, _, wanted[options] = next(expectations).partition("\n")
        elif sign:
            comparing = sign == "compare"
        elif comparing and wanted:
            expected.append((line, wanted))
            wanted = {}
        elif comparing:
            compared.append(without_load_date(without_scheduling(line)))
    return compared, expected


def lines_of_strace(scratch, strace, source, abi, *rest):
    """strace takes the padding of an i386 timespec64 for the upper half of tv_nsec."""
    lines = compared_lines(*trace(scratch, [strace], source, abi, *rest))[0]
    if abi != "i386":
        return lines
    return [re.sub(r"(?<=tv_nsec=)\d+", lambda n: str(int(n[0]) % 2**32), line) for line in lines]
