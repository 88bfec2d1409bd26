"""Computes below DEPTH distinct functions, and prints how long that took.

Unless the second argument is "shown", it clears the pthread key by which weir finds its frames.
"""

import ctypes
import os
import sys
import time

KEYS = 16


def set_visible(is_visible: bool) -> None:
    """Does the same either way, since what was allocated before changes the speed by 5%."""
    own = ctypes.PyDLL(None)
    own.PyThreadState_Get.restype = own.pthread_getspecific.restype = ctypes.c_void_p
    for key in range(KEYS):
        if own.pthread_getspecific(key) == own.PyThreadState_Get():
            own.pthread_setspecific(key, ctypes.c_void_p(own.PyThreadState_Get() * is_visible))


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
set_visible(sys.argv[2] == "shown")
start = time.perf_counter()
globals()[f"level{depth}"]()
print(f"seconds {time.perf_counter() - start}", flush=True)
os._exit(0)
