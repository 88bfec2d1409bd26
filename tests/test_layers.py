"""A folder includes only from those that the table in docs/architecture.md allows it."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ROWS = re.findall(
    r"^\| `([a-z]+)` \|.*\|(.*)\|$", (ROOT / "docs/architecture.md").read_text(), re.M
)
ALLOWED = {folder: set(re.findall(r"\w+", others)) for folder, others in ROWS}
COMMON = {"base", "record"}


def included_by(folder):
    """The other folders that it includes from, each with a file that does so."""
    return {
        other: str(source.relative_to(ROOT))
        for source in (ROOT / "src" / folder).rglob("*.[ch]")
        for other in re.findall(r'^#include "(\w+)/', source.read_text(), re.M)
        if other != folder
    }


def test_every_folder_is_in_the_table():
    assert sorted(ALLOWED) == sorted(path.name for path in ROOT.glob("src/*") if path.is_dir())


def test_the_table_points_only_upwards():
    above = set()
    for folder, others in ALLOWED.items():
        assert others <= above, folder
        above.add(folder)


def test_each_include_is_allowed():
    forbidden = [
        f"{source} includes from {other}"
        for folder, others in ALLOWED.items()
        for other, source in included_by(folder).items()
        if other not in others | COMMON or folder == "base"
    ]
    assert forbidden == []


def test_the_folders_of_capture_include_only_from_earlier_ones():
    capture = ROOT / "src" / "capture"
    order = re.findall(r"subdir\('(\w+)'\)", (capture / "meson.build").read_text())
    assert sorted(order) == sorted(path.name for path in capture.iterdir() if path.is_dir())
    forbidden = [
        f"{source.relative_to(ROOT)} includes from {other}"
        for index, folder in enumerate(order)
        for source in (capture / folder).glob("*.[ch]")
        for other in re.findall(r'^#include "capture/(\w+)/', source.read_text(), re.M)
        if order.index(other) > index
    ]
    assert forbidden == []


def test_code_goes_by_the_traits_of_a_kind_of_event_and_not_by_its_name():
    table = (ROOT / "src/event/kinds.h").read_text()
    kinds = "|".join(re.findall(r"\bX\((\w+)\)", table))
    naming = {
        str(source.relative_to(ROOT / "src"))
        for source in (ROOT / "src").rglob("*.[ch]")
        if re.search(rf"WEIR_EVENT_KIND_|\bweir_({kinds})_kind\b", source.read_text())
        and source.parent != ROOT / "src/event/kinds"
    }
    assert naming == {
        "record/event.h",  # the numbers, which recordings hold
        "bpf/hits/call.bpf.h",  # the kernel's half of a call
        "bpf/hits/perf.bpf.h",  # and of a watch
        "event/kinds.c",  # the table
        # These make events that the user has not named: plain syscalls, and the calls of a watch.
        "capture/opening.c",
        "capture/probes/rules.c",
        "filter/rules.c",
    }
