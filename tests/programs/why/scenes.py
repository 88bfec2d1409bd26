"""Processes that hang on descriptors, each named for its part. The first argument is a scene."""

import ctypes
import fcntl
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Callable

HOUR = 3600
MUCH = bytes(32 << 20)
PTRACE_TRACEME = 0
libc = ctypes.CDLL(None)


def name(part: str) -> None:
    with open("/proc/thread-self/comm", "w") as comm:
        comm.write(part)


def start(part: str, play: Callable[[], object], *closed: int) -> int:
    child = os.fork()
    if not child:
        name(part)
        for fd in closed:
            os.close(fd)
        play()
        os._exit(1)
    return child


def rest() -> None:
    time.sleep(HOUR)


def lock(family: str, first: int = 0) -> int:
    fd = os.open("lock", os.O_RDWR | os.O_CREAT)
    if family == "flock":
        fcntl.flock(fd, fcntl.LOCK_EX)
    else:
        command = fcntl.F_SETLKW if family == "posix" else fcntl.F_OFD_SETLKW
        fcntl.fcntl(fd, command, struct.pack("hhqqi4x", fcntl.F_WRLCK, 0, first, 10, 0))
    return fd


def start_holder(part: str, family: str, first: int = 0) -> None:
    reader, writer = os.pipe()
    start(part, lambda: (lock(family, first), os.close(writer), rest()))
    os.close(writer)
    os.read(reader, 1)


def file_lock(family: str) -> None:
    start_holder("holder", family)
    if family != "flock":
        start_holder("elsewhere", family, 10)
    lock(family)


def inherited_flock() -> None:
    os.waitpid(start("taker", lambda: (lock("flock"), start("heir", rest))), 0)
    lock("flock")


def flock_twice() -> None:
    lock("flock")
    lock("flock")


def children() -> None:
    start("other", rest)
    os.waitpid(start("awaited", rest), 0)


def any_child() -> None:
    start("one", rest)
    start("two", rest)
    os.wait()


def own_pipe() -> None:
    os.read(os.pipe()[0], 1)


def fifo() -> None:
    os.mkfifo("fifo")
    os.open("fifo", os.O_RDONLY)


def chain(end: str) -> None:
    """main waits for a child, which reads a pipe from a third, which waits for a lock."""
    if end == "cycle":
        held = [lock("flock")]
    else:
        held = []
        start_holder("holder", "flock")
    reader, writer = os.pipe()
    start("third", lambda: lock("flock"), reader, *held)
    os.close(writer)
    os.waitpid(start("second", lambda: os.read(reader, 1), *held), 0)


def listen(family: str, backlog: int = 5) -> tuple[socket.socket, socket.socket]:
    kind = {"unix": socket.AF_UNIX, "tcp": socket.AF_INET, "tcp6": socket.AF_INET6}[family]
    listener = socket.socket(kind)
    listener.bind({"unix": "socket", "tcp": ("127.0.0.1", 80), "tcp6": ("::1", 80)}[family])
    listener.listen(backlog)
    return listener, socket.socket(kind)


def connect(family: str, serve: Callable[[socket.socket], object], backlog: int) -> socket.socket:
    listener, client = listen(family, backlog)
    start("server", lambda: serve(listener), client.fileno())
    address = listener.getsockname()
    listener.close()
    client.connect(address)
    return client


def silent_peer(family: str) -> None:
    connect(family, lambda listener: (listener.accept(), rest()), 5).recv(1)


def unaccepted(family: str) -> None:
    connect(family, lambda _: rest(), 5).recv(1)


def full_queue(family: str) -> None:
    first = connect(family, lambda _: rest(), 0)
    socket.socket(first.family).connect(first.getpeername())


def both_send(timeout: str) -> None:
    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, struct.pack("qq", int(timeout), 0))
    start("peer", lambda: theirs.sendall(MUCH), ours.fileno())
    theirs.close()
    ours.sendall(MUCH)


def remote_peer() -> None:
    """The address is behind a device of this network namespace that drops everything."""
    for command in ("link add void type veth peer name unused", "link set void up"):
        subprocess.run(["ip", *command.split()], check=True)
    for command in ("link set unused up", "address add 192.0.2.1/24 dev void"):
        subprocess.run(["ip", *command.split()], check=True)
    subprocess.run("ip neighbour add 192.0.2.2 lladdr 2:0:0:0:0:2 dev void".split(), check=True)
    socket.socket().connect(("192.0.2.2", 80))


def several(call: str) -> None:
    reader, writer = os.pipe()
    start("writer", rest, reader)
    os.close(writer)
    ours, theirs = socket.socketpair()
    start("peer", rest, ours.fileno())
    theirs.close()
    if call == "select":
        select.select([reader, ours], [], [])
    poller = select.poll() if call == "poll" else select.epoll()
    poller.register(reader, select.POLLIN)
    poller.register(ours, select.POLLIN)
    poller.poll()


def terminal() -> None:
    os.read(os.openpty()[1], 1)


def stopped() -> None:
    os.waitpid(start("child", lambda: os.kill(os.getpid(), signal.SIGSTOP)), 0)


def traced() -> None:
    start("child", lambda: (libc.ptrace(PTRACE_TRACEME, 0, 0, 0), signal.raise_signal(10)))
    rest()


def idle_server() -> None:
    """Workers wait for their master, which waits for them or for a client."""
    listener, _ = listen("tcp")
    ends = [listener]
    for _ in range(2):
        ours, theirs = socket.socketpair()
        start("worker", lambda: theirs.recv(1), ours.fileno())
        theirs.close()
        ends.append(ours)
    select.select(ends, [], [])


def idle_loop() -> None:
    reader, writer = os.pipe2(os.O_NONBLOCK)
    signal.set_wakeup_fd(writer)
    select.select([reader], [], [])


def idle_threads() -> None:
    reader, _ = os.pipe()
    threading.Thread(target=os.read, args=(reader, 1)).start()
    threading.Event().wait()


def full_pipe() -> None:
    child = subprocess.Popen(["head", "-c", "1M", "/dev/zero"], stdout=subprocess.PIPE)
    child.wait()


name("main")
globals()[sys.argv[1]](*sys.argv[2:])
