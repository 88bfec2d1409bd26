"""Whatever a program passes, every call gets its line, in bounds and in time."""

import re

import pytest
import schema
from harness import BACKENDS, program
from tracing import ledger_of, traced

ROUNDS = 2


def garbage(abi, *mode):
    return program("garbage", abi), 1, ROUNDS, *mode


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("abi", ["-m64", "-m32"])
@pytest.mark.parametrize("options", ["", "-v -yy -Y -e read=all -e write=3"])
def test_each_call_is_one_line_of_text_while_memory_changes(tmp_path, options, abi, backend):
    arguments = f"--backend={backend}", "--ledger", *options.split(), *garbage(abi, "changing")
    text, result = traced(tmp_path, *arguments)
    ledger = ledger_of(result.stderr)
    assert not re.search(r"[^ -~\n]", text)
    assert ledger["lost"] == 0
    assert len(re.findall(r"^\w+\(.*\) += ", text, re.M)) == ledger["produced"] > 470 * ROUNDS


@pytest.mark.parametrize("backend", BACKENDS)
@pytest.mark.parametrize("abi", ["-m64", "-m32"])
def test_json_follows_the_schema(tmp_path, abi, backend):
    traced(tmp_path, f"--backend={backend}", "--json", *garbage(abi))
    assert len(schema.validated(tmp_path / "trace")) > 470 * ROUNDS
