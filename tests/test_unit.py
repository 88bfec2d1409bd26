"""Reports each case of the cmocka programs in unit/ as a test of its own."""

import functools
import re

import pytest
from harness import BUILD, ROOT, run

CASES = [
    (source.stem, case)
    for source in sorted((ROOT / "tests" / "unit").glob("*.c"))
    for case in re.findall(r"cmocka_unit_test\w*\(\s*(\w+)", source.read_text())
]


@functools.lru_cache(maxsize=None)
def output_of(name):
    result = run(BUILD / "tests" / f"unit-{name}", cwd=ROOT)
    return result.stdout + result.stderr


@pytest.mark.parametrize("name, case", CASES)
def test_unit(name, case):
    output = output_of(name)
    if f"[  SKIPPED ] {case}\n" in output:
        pytest.skip("needs root")
    assert f"[       OK ] {case}\n" in output, output[-4000:]
