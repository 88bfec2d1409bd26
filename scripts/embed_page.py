#!/usr/bin/env python3
"""Joins the HTML report's template, style and modules, and writes them as a C string.

Usage: embed_page.py TEMPLATE OUTPUT DEPFILE
"""

import base64
import hashlib
import re
import sys
from pathlib import Path

IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export ", re.MULTILINE)


def bundle(module: Path, seen: list[Path]) -> str:
    """The module after those that it imports. All share one scope, so names must not repeat."""
    if module in seen:
        return ""
    seen.append(module)
    source = module.read_text(encoding="utf-8")
    imported = "".join(bundle(module.with_name(name), seen) for name in IMPORT.findall(source))
    return imported + EXPORT.sub("", IMPORT.sub("", source))


def allow(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def c_string(line: bytes) -> str:
    plain = set(range(ord(" "), ord("~") + 1)) - set(b'"\\?')
    return '"' + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in line) + '"'


def main() -> None:
    template, output, depfile = map(Path, sys.argv[1:])
    inputs = [template.with_suffix(".css")]
    style = inputs[0].read_text(encoding="utf-8")
    script = bundle(template.with_name("main.js"), inputs)
    # Nothing else may run or load, whatever text the recording brings into the page.
    policy = f"default-src 'none'; script-src {allow(script)}; style-src {allow(style)}"
    parts = {"POLICY": policy, "STYLE": style, "SCRIPT": script}
    page = re.sub(r"@([A-Z]+)@", lambda name: parts[name[1]], template.read_text(encoding="utf-8"))

    lines = "\n".join(map(c_string, page.encode().splitlines(keepends=True)))
    output.write_text(f'#include "output/html/page.h"\n\nconst char weir_html_page[] =\n{lines};\n')
    paths = " ".join(str(path).replace(" ", "\\ ") for path in inputs)
    depfile.write_text(f"{output}: {paths}\n")


if __name__ == "__main__":
    main()
