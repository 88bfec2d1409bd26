"""What tracing costs a busy server on loopback. Its clients are not traced."""

import csv
import functools
import socket
import subprocess
from collections.abc import Callable
from pathlib import Path

from frame import WEIR, Bench, Command, Comparison, floor, program, run, started
from workloads import OURS, OUTPUT, TRACERS, UNTRACED

CONNECTIONS = 8
MILLISECONDS = 1000
PAGE, PAGE_SIZE = Path("page"), 1024
REDIS_REQUESTS = 100_000
FLOOR = "floor (two empty probes)"
RECORD = "weir record"
RIVALS: dict[str, Command] = {
    UNTRACED: [],
    FLOOR: [],
    RECORD: [WEIR, "record", "-o", OUTPUT],
    **TRACERS,
}

# Thousands of requests a second, and the 99th percentile of their times in microseconds.
Service = tuple[float, float]


def await_end(serving: "subprocess.Popen[bytes]") -> None:
    _, messages = serving.communicate()
    if serving.returncode:
        raise RuntimeError(
            f"{serving.args!r} ended with {serving.returncode}: {messages[-2000:]!r}"
        )


def serve(tracer: Command, server: Path) -> Service:
    OUTPUT.unlink(missing_ok=True)
    with started([*tracer, server, "serve", CONNECTIONS, PAGE], subprocess.PIPE) as serving:
        assert serving.stdout
        port = int(serving.stdout.readline())
        rate, slow = run([server, "ask", CONNECTIONS, port, MILLISECONDS]).output.split()
        await_end(serving)
    return float(rate) / 1e3, float(slow) / 1e3


def serve_redis(tracer: Command) -> Service:
    OUTPUT.unlink(missing_ok=True)
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    server: Command = ["./redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with started([*tracer, *server], subprocess.PIPE) as serving:
        assert serving.stdout
        next(line for line in serving.stdout if b"Ready to accept" in line)
        # strace is given fewer, or it would take most of the time.
        count = REDIS_REQUESTS // (10 if "strace" in tracer else 1)
        load: Command = ["-p", port, "-c", CONNECTIONS, "-n", count, "-t", "get", "--csv"]
        result = next(csv.DictReader(run(["redis-benchmark", *load]).output.splitlines()))
        run(["redis-cli", "-p", port, "shutdown"])
        await_end(serving)
    return float(result["rps"]) / 1e3, float(result["p99_latency_ms"]) * 1e3


def compare(bench: Bench, title: str, once: Callable[[Command], Service]) -> None:
    def under(name: str) -> Service:
        if name != FLOOR:
            return once(RIVALS[name])
        with floor():
            return once([])

    rounds = [{name: under(name) for name in RIVALS} for _ in range(3 * bench.rounds)]
    rate, slow = (
        Comparison({name: [each[name][column] for each in rounds] for name in RIVALS})
        for column in range(2)
    )
    bench.table(f"{title} with {CONNECTIONS} busy connections: requests", rate, "k/s")
    bench.at_least("weir record against the floor", rate.ratio(RECORD, FLOOR), 0.9)
    bench.table("  and the 99th percentile of their times", slow, "us")
    for name in RECORD, OURS:
        bench.at_most(f"{name} against untraced", slow.ratio(name, UNTRACED), 1.4)


def measure(bench: Bench) -> None:
    PAGE.write_bytes(b"x" * PAGE_SIZE)
    compare(bench, "A threaded server", functools.partial(serve, server=program("server")))
    # Debian's redis-tools has the server too, and starts no service. Its name says what it does.
    Path("redis-server").symlink_to("/usr/bin/redis-check-rdb")
    compare(bench, "redis", serve_redis)
