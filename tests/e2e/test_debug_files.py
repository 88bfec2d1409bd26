"""Debug files that are not beside weir: in a container, in debuginfod's cache, or on its server."""

import contextlib
import http.server
import os
import re
import shutil
import socket
import subprocess
import threading

import pytest
from harness import WEIR, needs_root, run, started, wait_until, weir
from schema import validated
from test_stacks import line_of, names, scenes


def split(binary, stripped, debug, *options):
    run("objcopy", "--only-keep-debug", binary, debug, check=True)
    run("objcopy", "--strip-all", *options, binary, stripped, check=True)


def stack_of(tmp_path, *command, **options):
    out = tmp_path / "out"
    result = weir("trace", "-fk", "-egetppid", "--json", "-o", out, *command, **options)
    return [line["stack"] for line in validated(out) if "stack" in line and "args" in line][
        -1
    ], result.stderr


def assert_has_debug_information(stack):
    assert names(stack)[1:5] == ["leaf", "inlined", "plain", "main"]
    assert stack[1]["line"] == line_of("leaf")


@needs_root
def test_a_debug_file_is_found_in_the_mount_namespace_of_the_target(tmp_path):
    image, app = tmp_path / "image", tmp_path / "app"
    (image / ".debug").mkdir(parents=True)
    app.mkdir()
    debug = image / ".debug/scenes.debug"
    split(scenes(), image / "scenes", debug, f"--add-gnu-debuglink={debug}")
    script = f"mount --bind {image} {app}; exec {app}/scenes plain"
    assert_has_debug_information(stack_of(tmp_path, "unshare", "-m", "sh", "-ec", script)[0])


def client(tmp_path, port=None):
    urls = {"DEBUGINFOD_URLS": f"http://127.0.0.1:{port}"} if port else {}
    return {"PATH": os.environ["PATH"], "DEBUGINFOD_CACHE_PATH": str(tmp_path / "cache"), **urls}


def build_id(binary):
    return re.search(r"Build ID: (\w+)", run("readelf", "-n", binary).stdout)[1]


@pytest.fixture
def published(tmp_path):
    """A stripped program. Its debug file, and dwz's that goes with it, are in `served`."""
    served = tmp_path / "served"
    served.mkdir()
    split(scenes(), tmp_path / "scenes", served / "scenes.debug")
    shutil.copy(served / "scenes.debug", tmp_path / "twin.debug")
    files = [served / "scenes.debug", tmp_path / "twin.debug"]
    run("dwz", "-m", served / "shared.debug", "-M", "/nowhere/shared.debug", *files, check=True)
    return tmp_path / "scenes"


def fetch_from_debuginfod(tmp_path, published):
    """Runs in a network namespace that has only loopback, as debuginfod listens everywhere."""
    script = f"""ip link set lo up
        env -u DEBUGINFOD_URLS debuginfod -d index.sqlite -p 8002 -F served 2>/dev/null &
        for file in {build_id(published)} {build_id(tmp_path / "served/shared.debug")}; do
            until curl -sf -o /dev/null $DEBUGINFOD_URLS/buildid/$file/debuginfo; do sleep .05; done
        done
        {WEIR} trace -k -egetppid --json -o out {published} plain"""
    run("unshare", "-n", "sh", "-ec", script, env=client(tmp_path, 8002), cwd=tmp_path, check=True)
    return next(line["stack"] for line in validated(tmp_path / "out") if "stack" in line)


@needs_root
def test_debug_files_are_downloaded_from_debuginfod_and_then_found_in_its_cache(
    tmp_path, published
):
    assert names(stack_of(tmp_path, published, "plain", env=client(tmp_path))[0])[1] is None
    assert_has_debug_information(fetch_from_debuginfod(tmp_path, published))
    assert_has_debug_information(stack_of(tmp_path, published, "plain", env=client(tmp_path))[0])


@contextlib.contextmanager
def stalled_server(binary, debug):
    """Sends half of one debug file, and the rest once the event that it yields is set."""
    content, wanted, go_on = debug.read_bytes(), build_id(binary), threading.Event()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            if wanted not in self.path:
                return self.send_error(404)
            self.send_response(200)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content[: len(content) // 2])
            go_on.wait(60)
            with contextlib.suppress(OSError):
                self.wfile.write(content[len(content) // 2 :])

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.server_port, go_on
        finally:
            go_on.set()
            server.shutdown()


@pytest.mark.parametrize("ending", ["the rest arrives", "weir is interrupted"])
def test_a_slow_download_tells_its_progress_and_holds_no_program(tmp_path, backend, ending):
    stripped, debug, log = tmp_path / "scenes", tmp_path / "debug", tmp_path / "log"
    split(scenes(), stripped, debug)
    script = f"{stripped} plain; dd if=/dev/zero of=/dev/null bs=1 count=300 2>&-; echo done"
    command = [WEIR, "trace", backend, "--buffer=64K", "-fk", "sh", "-c", script]
    with stalled_server(stripped, debug) as (port, go_on), open(log, "w") as errors:
        options = {"env": client(tmp_path, port), "stdout": subprocess.PIPE, "stderr": errors}
        with started(*command, **options) as process:
            assert process.stdout.readline() == b"done\n"
            progress = f"downloading the debug file of {stripped}"
            wait_until(lambda: progress in log.read_text(), "the progress")
            go_on.set() if ending == "the rest arrives" else process.terminate()
            process.wait(30)
    assert log.read_text().count('write(1, "\\0", 1') == 300
    assert ("(leaf+" in log.read_text()) == (ending == "the rest arrives")


@needs_root
def test_a_probe_waits_for_the_debug_file_that_has_its_function(tmp_path):
    stripped, debug, log = tmp_path / "scenes", tmp_path / "debug", tmp_path / "log"
    split(scenes(), stripped, debug)
    command = [WEIR, "trace", "-enone", "--event=call:leaf", stripped, "plain"]
    with stalled_server(stripped, debug) as (port, go_on), open(log, "w") as errors:
        with started(*command, env=client(tmp_path, port), stderr=errors) as process:
            wait_until(lambda: "downloading the debug file" in log.read_text(), "the progress")
            go_on.set()
            assert process.wait(30) == 0
    assert "--> leaf(" in log.read_text()


def test_a_server_that_is_down_is_named_as_the_cause(tmp_path):
    split(scenes(), tmp_path / "scenes", tmp_path / "debug")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        environment = client(tmp_path, closed.getsockname()[1])
        stack, errors = stack_of(tmp_path, tmp_path / "scenes", "plain", env=environment)
    assert "DEBUGINFOD_URLS: Connection refused" in errors
    assert stack[1]["library"] == str(tmp_path / "scenes") and not stack[-1].get("truncated")
