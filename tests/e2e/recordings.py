"""What the tests of recordings share."""

import json
import re

from harness import program, weir


def marks_program():
    return program("recording/marks")


def marks_in(text):
    return [int(number) for number in re.findall(r"lseek\(-1, (\d+),", text)]


def record(path, *arguments, **options):
    weir("record", "-o", path, *arguments, check=True, **options)
    return path


def report(path, *arguments):
    return weir("report", path, *arguments, check=True).stdout


def report_lines(path, kind, *arguments):
    """The JSON lines of one type."""
    lines = map(json.loads, report(path, "--json", *arguments).splitlines())
    return [line for line in lines if line["type"] == kind]
