"""What --waits adds to a recording of the loopback server, which sleeps once for each request."""

from bench_server import CONNECTIONS, PAGE, PAGE_SIZE, serve
from frame import WEIR, Bench, Command, Comparison, program
from workloads import OUTPUT

PLAIN, WAITS = "weir record", "weir record --waits"
RECORDERS: dict[str, Command] = {
    PLAIN: [WEIR, "record", "-o", OUTPUT],
    WAITS: [WEIR, "record", "--waits", "-o", OUTPUT],
}


def measure(bench: Bench) -> None:
    server = program("server")
    PAGE.write_bytes(b"x" * PAGE_SIZE)
    rounds = [
        {name: 1e3 / serve(recorder, server)[0] for name, recorder in RECORDERS.items()}
        for _ in range(bench.rounds)
    ]
    times = Comparison({name: [each[name] for each in rounds] for name in RECORDERS})
    bench.table(f"A server with {CONNECTIONS} busy connections: time for a request", times, "us")
    bench.at_most("--waits against a plain recording", times.ratio(WAITS, PLAIN), 1.15)
