"""Each scene calls getppid, and prints the traceback that Python itself has at that call."""

import asyncio
import json
import os
import sys
import threading
import time
import traceback


def own_stack():
    return [[at.name, at.filename, at.lineno] for at in traceback.extract_stack()[-2::-1]]


def leaf(*_):
    print(json.dumps((own_stack(), os.getppid())[0]), flush=True)
    return 0


def plain():
    for _ in range(1):
        leaf(
            "a call of",
            "several lines",
        )


class Größe:
    def __init__(self, is_last):
        self.size = is_last and 測定()


def 測定():
    return sorted([1], key=leaf)


def through_c():
    for turn in range(100):  # until the interpreter has specialized the call
        Größe(turn == 99)


def threaded():
    thread = threading.Thread(target=plain)
    thread.start()
    thread.join()


def inner():
    yield 1
    yield leaf()


def generated():
    def outer():
        yield from inner()

    return sum(number for number in outer())


def asynchronous():
    async def step():
        await asyncio.sleep(0)
        leaf()

    async def main():
        await asyncio.gather(step(), step())

    asyncio.run(main())


def forked():
    if not os.fork():
        os._exit(leaf())
    os.wait()


def recompiled():
    """Code objects that follow each other at one address."""
    for turn in range(20):
        exec(compile("\n" * turn + "leaf()", f"<turn {turn}>", "exec"))


def deep(depth=500):
    return deep(depth - 1) if depth else leaf()


def too_deep():
    sys.setrecursionlimit(10000)
    deep(5000)


def waiting():
    print(json.dumps(own_stack()), flush=True), sys.stdin.read()


def busy():
    while time.process_time() < 0.5:
        sum(number for number in range(10000))


globals()[sys.argv[1]]()
