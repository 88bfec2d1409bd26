#!/usr/bin/env python3
"""Turns each DIR/NAME.constants that is given into DIR/generated/NAME.c and NAME.h.

docs/adding-a-syscall.md describes the format. The values come from compiling the names against the
kernel's UAPI headers. Without arguments, every file is done.
"""

import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import uapi

SOURCES = uapi.ROOT / "src"
SWITCHES = {"sorted", "decimal", "export", "i386", "shifted", "spaced"}


@dataclass
class Table:
    name: str
    options: dict[str, str]
    words: list[str] = field(default_factory=list)


@dataclass
class Constant:
    name: str
    expression: str
    pattern: int = -1  # which pattern of its table found it
    value: int = 0
    value_i386: int = 0


def parse_options(words: list[str]) -> dict[str, str]:
    options = {}
    for word in words:
        key, _, value = word.partition("=")
        if "?" in word:
            options["unknown"] = word
        elif key in SWITCHES or key == "low":
            options[key] = value
        else:
            raise SystemExit(f"unknown table option {word}")
    return options


def parse(path: Path) -> list[tuple[str, list[Table]]]:
    """Groups of tables, each with the C lines that it is compiled after."""
    groups: list[tuple[str, list[Table]]] = [("", [])]
    for line in path.read_text().splitlines():
        words = line.partition("#")[0].split()
        if not words:
            continue
        prologue, tables = groups[-1]
        if line[0].isspace():
            tables[-1].words += words
        elif words[0] == "table":
            tables.append(Table(words[1], parse_options(words[2:])))
        elif words[0] == "include":
            includes = "".join(f"#include <{header}>\n" for header in words[1:])
            groups.append((includes if tables else prologue + includes, []))
        else:
            raise SystemExit(f"{path}: cannot understand '{line}'")
    return [group for group in groups if group[1]]


def compile_c(source: str, *flags: str) -> str:
    command = ["gcc", "-w", "-D_GNU_SOURCE", f"-I{uapi.headers()}", *flags, "-xc", "-"]
    result = subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True)
    if result.returncode:
        raise SystemExit(1)
    return result.stdout


def defined_names(prologue: str) -> list[str]:
    """Macros without parameters, and enumerators, in the order of the headers."""
    text = compile_c(prologue, "-E", "-dD", "-P")
    names = re.findall(r"^#define (\w+) +\S", text, re.M)
    for body in re.findall(r"\benum\b[\w\s]*\{([^}]*)\}", re.sub(r"(?m)^#.*", "", text)):
        names += re.findall(r"(?:^|,)\s*([A-Za-z_]\w*)", body)
    return list(dict.fromkeys(names))


def expand(table: Table, known: list[str]) -> list[Constant]:
    constants: dict[str, Constant] = {}
    for index, word in enumerate(table.words):
        if word.startswith("-"):
            unwanted = re.compile(word[1:].strip("/"))
            constants = {
                key: each for key, each in constants.items() if not unwanted.fullmatch(key)
            }
        elif word.startswith("/"):
            for name in filter(re.compile(word.strip("/")).fullmatch, known):
                constants.setdefault(name, Constant(name, name, index))
        else:
            name, _, expression = word.partition("=")
            constants[name] = Constant(name, expression or name)
    return list(constants.values())


def evaluate(prologue: str, constants: list[Constant], *flags: str) -> list[int]:
    """An int keeps its 32 bits, so that 1 << 31 and -1 are not extended. `| 0` refuses a string."""
    values = "".join(f"VALUE({constant.expression}),\n" for constant in constants)
    source = f"""{prologue}
        #define VALUE(x) (sizeof(x) <= 4 ? (unsigned)(x) : (unsigned long long)((x) | 0))
        int main(void) {{
            unsigned long long values[] = {{ {values} }};
            for (unsigned i = 0; i < sizeof(values) / 8; i++)
                __builtin_printf("%llu\\n", values[i]);
        }}"""
    with tempfile.TemporaryDirectory() as directory:
        compile_c(source, *flags, "-o", f"{directory}/values")
        return [int(word) for word in subprocess.check_output(f"{directory}/values").split()]


def resolve(prologue: str, tables: list[Table]) -> list[list[Constant]]:
    known = defined_names(prologue)
    expanded = [expand(table, known) for table in tables]
    constants = [constant for each in expanded for constant in each]
    values = values_i386 = evaluate(prologue, constants)
    if any("i386" in table.options for table in tables):
        values_i386 = evaluate(prologue, constants, "-m32")
    for constant, value, value_i386 in zip(constants, values, values_i386):
        constant.value, constant.value_i386 = value, value_i386
    return expanded


def entries(table: Table, constants: list[Constant]) -> list[tuple[int, str]]:
    """In the order written, but what one pattern found goes by value."""
    starts: dict[int, int] = {}
    order = {}
    for index, constant in enumerate(constants):
        start = starts.setdefault(constant.pattern, index) if constant.pattern >= 0 else index
        order[constant.name] = (start, constant.value)
    constants = sorted(constants, key=lambda constant: order[constant.name])
    rows = [(constant.value, constant.name) for constant in constants]
    if "shifted" in table.options:
        rows = [(1 << value, f"1<<{name}") for value, name in rows]
    if "spaced" in table.options:
        rows = [(1 << value, f"1 << {name}") for value, name in rows]
    if "i386" in table.options:
        rows += [
            (each.value_i386, each.name) for each in constants if each.value_i386 != each.value
        ]
    return sorted(rows, key=lambda row: row[0]) if "sorted" in table.options else rows


def initializer(rows: list[tuple[int, str]]) -> list[str]:
    """The lines that set a table's entries and count. An entry's size is a multiple of 8."""
    room = max((len(name) for _, name in rows), default=0) // 8 * 8 + 8
    listed = [f'\t\t{{ {value:#x}, "{name}" }},' for value, name in rows]
    return [f"\tWEIR_ENTRIES({room}){{", *listed, "\t},", f"\t.count = {len(rows)},"]


def definition(table: Table, constants: list[Constant]) -> str:
    lines = [f"const struct weir_constants weir_{table.name} = {{"]
    lines += initializer(entries(table, constants))
    if "unknown" in table.options:
        unknown = table.options["unknown"].replace("??-", "?\\?-")  # no trigraph
        lines.append(f'\t.unknown = "{unknown}",')
    if "low" in table.options:
        low, _, mask = table.options["low"].partition(":")
        lines += [f"\t.low = &weir_{low},", f"\t.low_mask = {mask},"]
    lines += [f"\t.{switch} = true," for switch in ("sorted", "decimal") if switch in table.options]
    return "\n".join([*lines, "};\n"])


def declaration(table: Table, constants: list[Constant]) -> str:
    lines = [f"extern const struct weir_constants weir_{table.name};"]
    for constant in constants if "export" in table.options else []:
        lines.append(f"#define UAPI_{constant.name} {constant.value:#x}")
        if "i386" in table.options and constant.value_i386 != constant.value:
            lines.append(f"#define UAPI_I386_{constant.name} {constant.value_i386:#x}")
    return "\n".join(lines)


def write_if_changed(path: Path, text: str) -> None:
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)


def generate(path: Path) -> None:
    target = path.parent / "generated" / f"{path.stem}.h"
    notice = f"/* Generated from {path.name} by scripts/generate_constants.py. */"
    header = [notice, '#pragma once\n\n#include "syscall/constants.h"\n']
    source = [notice, f'#include "{target.relative_to(SOURCES)}"\n']
    for prologue, tables in parse(path):
        for table, constants in zip(tables, resolve(prologue, tables)):
            header.append(declaration(table, constants))
            source.append(definition(table, constants))
    write_if_changed(target, "\n".join(header) + "\n")
    write_if_changed(target.with_suffix(".c"), "\n".join(source))


if __name__ == "__main__":
    for argument in [Path(each) for each in sys.argv[1:]] or sorted(SOURCES.rglob("*.constants")):
        generate(argument.resolve())
