"""Runs the commands of docs/recipes.md, which must print what the page shows."""

import os
import re
import shutil

import pytest
from harness import BUILD, ROOT, needs_root, run

DOCS = ROOT / "docs"
PREAMBLE, *SECTIONS = re.split(r"^## ", (DOCS / "recipes.md").read_text(), flags=re.M)
# What differs from run to run: addresses, times and pids.
VARYING = r"0x[0-9a-f]+|\d+\.\d+|(?<=pid ) *\d+|\d+(?= +orders)"
NEEDS_ROOT = r"--event|--inside|--all|--waits|watch|KILL"


def steps_of(text):
    """Each command, with the lines that the page shows under it."""
    for block in re.findall(r"^```\n(.*?)^```", text, re.M | re.S):
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            yield step.split("\n", 1)


def masked(text):
    return re.sub(" +", " ", re.sub(VARYING, "N", text))


def pattern_of(shown):
    lines = [
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + "\n"
        for line in masked(shown).splitlines()
    ]
    return "".join(lines)


def follow(text, folder):
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    servers = ""
    for command, shown in steps_of(text):
        # What runs in the background ends with the shell of the next command.
        if command.endswith("&"):
            servers += command
            continue
        command, servers = servers + command, ""
        result = run("sh", "-c", command, check=True, cwd=folder, env=environment)
        printed = result.stderr + result.stdout
        assert re.fullmatch(pattern_of(shown), masked(printed)), f"{command} printed:\n{printed}"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """With the program, and the recording that the recipes share."""
    path = tmp_path_factory.mktemp("recipes")
    shutil.copy(DOCS / "orders.c", path)
    follow(PREAMBLE, path)
    run(BUILD / "weir", "record", "./orders", cwd=path, check=True)
    return path


def marks_of(section):
    commands = " ".join(command for command, _ in steps_of(section))
    is_wide = "--all" in commands and not os.environ.get("WEIR_TEST_VM")
    in_guest = pytest.mark.skipif(is_wide, reason="the whole machine: only in QEMU")
    return [in_guest] + [needs_root] * bool(re.search(NEEDS_ROOT, commands))


@pytest.mark.parametrize(
    "section",
    [pytest.param(text, id=text.partition("\n")[0], marks=marks_of(text)) for text in SECTIONS],
)
def test_a_recipe_prints_what_the_page_shows(folder, section):
    assert list(steps_of(section))
    follow(section, folder)
