"""Includes point one way: the way of the table in docs/architecture.md."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = re.findall(r"^\| `([a-z]+)` \|", (ROOT / "docs/architecture.md").read_text(), re.M)


def test_every_folder_is_in_the_table():
    assert sorted(LAYERS) == sorted(path.name for path in ROOT.glob("src/*") if path.is_dir())


def test_no_include_points_backwards():
    backwards = [
        f"{source.relative_to(ROOT)} includes from {folder}"
        for index, layer in enumerate(LAYERS)
        for source in (ROOT / "src" / layer).rglob("*.[ch]")
        for folder in re.findall(r'^#include "(\w+)/', source.read_text(), re.M)
        if folder not in LAYERS[: index + 1]
    ]
    assert backwards == []
