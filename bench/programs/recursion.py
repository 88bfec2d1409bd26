"""Computes below DEPTH distinct functions, and prints how long that took.

With a second argument, it first clears the pthread key by which weir finds its Python frames.
"""

import ctypes
import os
import sys
import time

KEYS = 16


def hide() -> None:
    own = ctypes.PyDLL(None)
    own.PyThreadState_Get.restype = own.pthread_getspecific.restype = ctypes.c_void_p
    for key in range(KEYS):
        if own.pthread_getspecific(key) == own.PyThreadState_Get():
            own.pthread_setspecific(key, None)


def level0() -> int:
    total = 0
    for number in range(20_000_000):
        total += number & 7
    return total


depth = int(sys.argv[1])
for level in range(1, depth + 1):
    exec(
        f"def level{level}():\n" + "    unused = len('padding')\n" * 20 + f"    level{level - 1}()"
    )
if sys.argv[2:]:
    hide()
start = time.perf_counter()
globals()[f"level{depth}"]()
print(f"seconds {time.perf_counter() - start}", flush=True)
os._exit(0)
