"""strace as the oracle: running it and weir alike, and masking what differs between its runs."""

import ctypes
import difflib
import functools
import re
import shutil

import pytest
from harness import BUILD, WEIR, run

ADDR_NO_RANDOMIZE = 0x40000
# A zone without daylight saving time, and not UTC.
ENVIRONMENT = {"PATH": "/usr/bin:/bin:/usr/sbin:/sbin", "TZ": "NST3:30", "LC_ALL": "C"}
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|-?\w+|.')
UNNAMED = re.compile(r"(\w+ /\* \w*\?\?\?\w* \*/|(?<=[A-Z0-9])\|0x\w+)")
NAME = re.compile(r"[a-z_][a-z_0-9]*(?=\()|SIG\w+|\+\+\+")


@functools.lru_cache(maxsize=None)
def _install_recent_strace():
    prefix = BUILD / "strace-7.2"
    if not prefix.exists() and shutil.which("micromamba"):
        run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", "strace=7.2")
    return shutil.which("strace", path=prefix / "bin")


def recent_strace():
    """strace 7.2, which knows the calls that are newer than Debian's."""
    return _install_recent_strace() or pytest.skip("needs strace 7.2, from micromamba")


def weir_trace(backend):
    """weir's counterpart of the command `strace`."""
    return WEIR, "trace", f"--backend={backend}"


def run_alike(command, directory, prepare=None, **options):
    """Runs a tracer at fixed addresses, in a directory that is emptied first."""
    shutil.rmtree(directory, ignore_errors=True)
    directory.mkdir()
    if prepare:
        prepare(directory)
    personality = ctypes.CDLL(None).personality
    before = personality(ADDR_NO_RANDOMIZE)
    try:
        return run(*command, cwd=directory, env={**ENVIRONMENT, "HOME": str(directory)}, **options)
    finally:
        personality(before)


def read_lines(path):
    """Parks are weir's own, and are not compared."""
    lines = path.read_text(errors="surrogateescape").splitlines()
    return [line for line in lines if "--- parked by weir" not in line]


def unaligned(line):
    return re.sub(r"\) +=", ") =", line)


def align(lines, others):
    """For each of `lines`, the index of its counterpart among `others`, or None."""
    names, other_names = (
        [(match := NAME.search(line)) and match[0] for line in side] for side in (lines, others)
    )
    places = [None] * len(lines)
    if names == other_names:
        return list(range(len(lines)))
    matcher = difflib.SequenceMatcher(None, names, other_names, autojunk=False)
    for start, other_start, size in matcher.get_matching_blocks():
        places[start : start + size] = range(other_start, other_start + size)
    return places


def _varying_tokens(tokens, others):
    """Indexes of tokens that differ. i + 0.5 says that something may follow the token i."""
    if len(tokens) == len(others):
        return {i for i, pair in enumerate(zip(tokens, others)) if pair[0] != pair[1]}
    varying = set()
    matcher = difflib.SequenceMatcher(None, tokens, others, autojunk=False)
    for change, start, end, _, _ in matcher.get_opcodes():
        if change != "equal":
            varying |= {*range(start, end), end - 0.5}
    return varying


def matches(line, expected, variants):
    """Whether a line is `expected`, but for the words in which its variants differ from it."""
    if line == expected or line in variants:
        return True
    tokens = TOKEN.findall(unaligned(expected))
    varying = set()
    for variant in variants:
        varying |= _varying_tokens(tokens, TOKEN.findall(unaligned(variant)))
    if not varying:
        return False
    pattern = ".*" * (-0.5 in varying)
    for i, token in enumerate(tokens):
        pattern += f"(?:{TOKEN.pattern})?" if i in varying else re.escape(token)
        pattern += ".*" * (i + 0.5 in varying)
    return bool(re.fullmatch(pattern, unaligned(line)))


def only_names_more(line, expected):
    """Whether a line is `expected`, but for names where that has numbers that it cannot name."""
    pattern = ""
    for i, part in enumerate(UNNAMED.split(expected)):
        pattern += r"\|?[\w|<]+(?: /\* [\w|<?]+ \*/)?" if i % 2 else re.escape(part)
    return bool(re.fullmatch(pattern, line))


def differences(lines, references):
    """
    Compares weir's lines with several runs of strace. Returns {place: (strace's line, weir's)},
    with None for a line that one side lacks. A line that only some runs of strace have may be
    missing.
    """
    first, *others = references
    alignments = [align(first, other) for other in others]
    places = align(first, lines)
    found = {}
    for i, (expected, place) in enumerate(zip(first, places)):
        variants = [run[at[i]] for run, at in zip(others, alignments) if at[i] is not None]
        if place is None:
            if len(variants) == len(others):
                found[i] = (expected, None)
        elif not matches(lines[place], expected, variants):
            found[i] = (expected, lines[place])
    extra = set(range(len(lines))) - set(places)
    for other in others if extra else []:
        extra -= set(align(other, lines))
    found.update({place + 0.5: (None, lines[place]) for place in extra})
    return found


def describe(found, most=40):
    pairs = [found[place] for place in sorted(found)[:most]]
    shown = "".join(
        f"\nstrace: {theirs!s:.1500}\nweir:   {ours!s:.1500}\n" for theirs, ours in pairs
    )
    return f"{len(found)} lines differ\n{shown}"
