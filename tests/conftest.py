"""Ends every run with the figures that tests have recorded, and one plain line of counts."""

import signal

import pytest

pytest.register_assert_rewrite("harness")

from harness import BACKENDS, WAYS  # noqa: E402


def pytest_configure():
    """A shell ignores these two in a background job, and the tests' programs would inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)


@pytest.fixture(params=BACKENDS)
def backend(request):
    return f"--backend={request.param}"


@pytest.fixture(params=WAYS)
def way(request):
    """The options for each way of parking with BPF."""
    return WAYS[request.param]


def pytest_terminal_summary(terminalreporter):
    for outcome in ("passed", "failed"):
        for report in terminalreporter.stats.get(outcome, []):
            for name, value in report.user_properties:
                terminalreporter.write_line(f"{name}: {value}")


def pytest_unconfigure(config):
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or hasattr(config, "workerinput") or config.option.collectonly:
        return

    def count(*outcomes):
        return sum(len(reporter.stats.get(outcome, [])) for outcome in outcomes)

    passed, failed, skipped = count("passed"), count("failed", "error"), count("skipped")
    reporter.write_line(f"{passed} passed, {failed} failed, {skipped} skipped")
