#!/usr/bin/env python3
"""expand_manual.py PAGE SOURCE...: fills in a manual page, so that each fact is written once.

"; include NAME" in the page stands for the SOURCE of that name, as scdoc: the options that the
command lists, the functions of a header, or a page of the docs.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path


def escape(text: str) -> str:
    return re.sub(r"[\\*_]", r"\\\g<0>", text)


def prose(text: str) -> str:
    """One line of scdoc, which does not start with a character that has a meaning there."""
    line = " ".join(text.split())
    return "\\" + line if line[:1] in set("#-.[]|:;`") else line


def from_help(weir: Path) -> Iterator[str]:
    def help_of(*words: str) -> str:
        return subprocess.check_output([weir.resolve(), *words, "--help"], text=True)

    shown: dict[str, str] = {}
    for command in re.findall(r"^  (\w+)  ", help_of(), re.M):
        head, *groups = help_of(command).strip().split("\n\n")
        usage, summary = head.removeprefix(f"Usage: weir {command}").split("\n")
        yield f"## weir {command}"
        yield f"*weir {command}*{escape(usage.rstrip())}\n\t{prose(escape(summary))}"
        for group in groups:
            title = group.split("\n")[0].removesuffix(":")
            rows = re.findall(r"^ +(-\S*(?: \S+)?)\s+(\S.*)", group, re.M)
            if rows and shown.setdefault(group, command) != command:
                yield f"_{escape(title)}_: as for *weir {shown[group]}*."
            elif rows:
                yield f"_{escape(title)}_:"
                yield from (f"*{escape(name)}*\n\t{prose(escape(text))}" for name, text in rows)


def from_header(header: Path) -> Iterator[str]:
    def paragraphs(comment: str) -> list[str]:
        text = re.sub(r"^ \*", "", comment, flags=re.M)
        return [inline(each) for each in text.split("\n\n")]

    opening, body = header.read_text(encoding="utf-8").removeprefix("/*").split("*/", 1)
    yield from paragraphs(opening)[1:]
    for comment, code in re.findall(r"^/\*(.*?)\*/\n(.*?)(?=^$)", body, re.M | re.S):
        if section := re.fullmatch(r" --- (.*) --- ", comment):
            yield f"## {section[1]}"
            continue
        declarations = re.findall(r"[^;]+;?", code.strip())
        names = "++\n".join(f"*{escape(' '.join(each.split()))}*" for each in declarations)
        yield names + "\n\t" + "\n\n\t".join(paragraphs(comment))


def inline(markdown: str) -> str:
    text = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", markdown).replace("**", "")
    parts = escape(text).split("`")
    return prose("".join(f"*{part}*" if i % 2 else part for i, part in enumerate(parts)))


def from_table(lines: list[str]) -> Iterator[str]:
    """Long cells do not fit a terminal, so each row becomes a paragraph under its short ones."""
    titles, _, *rows = ([cell.strip() for cell in line[1:-1].split("|")] for line in lines)
    for row in rows:
        tags = [f"{title} {cell}" for title, cell in zip(titles, row[:-1]) if cell]
        yield f"{inline(row[0] if len(row) == 2 else ', '.join(tags))}\n\t{inline(row[-1])}"


def from_markdown(page: Path) -> Iterator[str]:
    blocks = re.findall(
        r"^```.*?^```$|^(?:[^\n]+\n)+", page.read_text(encoding="utf-8"), re.M | re.S
    )
    for block in blocks[1:]:
        lines = block.splitlines()
        if heading := re.match(r"#(#+) (.*)", block):
            yield f"{heading[1]} {heading[2].upper() if heading[1] == '#' else heading[2]}"
        elif block.startswith("```"):
            yield "\n".join(["```", *lines[1:]]).replace("\\", "\\\\").replace("\t", "    ")
        elif block.startswith("|"):
            yield from from_table(lines)
        elif block.startswith("- "):
            yield "\n".join(f"- {inline(item)}" for item in re.split(r"^- ", block, flags=re.M)[1:])
        else:
            yield inline(block)


def main() -> None:
    page, *paths = map(Path, sys.argv[1:])
    sources = {path.name: path for path in paths}
    readers = {"": from_help, ".h": from_header, ".md": from_markdown}

    def include(match: re.Match[str]) -> str:
        source = sources[match[1]]
        return "\n\n".join(readers[source.suffix](source))

    text = re.sub(r"^; include (\S+)$", include, page.read_text(encoding="utf-8"), flags=re.M)
    sys.stdout.buffer.write(text.encode())


if __name__ == "__main__":
    main()
