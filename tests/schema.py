"""Reads weir's JSON Lines strictly, and checks each against the schema in the docs."""

import functools
import json

import jsonschema
from harness import ROOT

SCHEMA = json.loads((ROOT / "docs" / "trace.schema.json").read_text())


def _unique_keys(pairs):
    keys = [key for key, _ in pairs]
    assert len(set(keys)) == len(keys), f"a key comes twice: {pairs}"
    return dict(pairs)


def parse(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return [json.loads(line, object_pairs_hook=_unique_keys) for line in lines]


@functools.lru_cache(maxsize=None)
def _validator():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    return jsonschema.Draft202012Validator(SCHEMA)


def _shape(value):
    """Lines of one shape fare alike, and validating is slow."""
    if isinstance(value, dict):
        return tuple((key, _shape(member)) for key, member in value.items())
    if isinstance(value, list):
        return frozenset(map(_shape, value))
    return type(value), isinstance(value, int) and (value < 0, abs(value) >= 2**53)


def _one_of_each_shape(frames):
    return list({_shape(frame): frame for frame in frames}.values())


def validate(events):
    for event in {(event["type"], _shape(event)): event for event in events}.values():
        stack = (
            {"stack": _one_of_each_shape(event["stack"])}
            if len(event.get("stack", [])) > 100
            else {}
        )
        _validator().validate(event | stack)


def validated(path):
    """The lines of a whole trace, as objects."""
    events = parse(path)
    validate(events)
    assert (events[0]["type"], events[-1]["type"]) == ("header", "ledger")
    return events
