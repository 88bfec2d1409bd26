"""Finds a QEMU that can run the tests.

Debian 12's hangs when one CPU patches code that another runs, as each attach of a probe does. The
one in its backports needs the same libraries, so it is unpacked into the cache and run from there.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from debian_suites import CACHE, apt_options

NAME = "qemu-system-x86_64"
OLDEST_SOUND_VERSION = 9
SUITE = "bookworm-backports"


def unpack(folder: Path) -> None:
    packages = [f"qemu-system-{part}/{SUITE}" for part in ("x86", "data")]
    download = ["apt-get", "-qq", *apt_options(SUITE), "download", *packages]
    with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
        subprocess.run(download, cwd=scratch, check=True)
        for package in Path(scratch).glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, f"{scratch}/tree"], check=True)
        Path(scratch, "tree").rename(folder)


def command() -> list[str]:
    said = subprocess.run([NAME, "--version"], capture_output=True, text=True, check=True)
    major = re.search(r"version (\d+)", said.stdout)
    if major and int(major[1]) >= OLDEST_SOUND_VERSION:
        return [NAME]
    folder = CACHE / "qemu"
    if not folder.exists():
        unpack(folder)
    return [
        f"{folder}/usr/bin/{NAME}",
        "-L",
        f"{folder}/usr/share/qemu",
        "-L",
        "/usr/share/seabios",
    ]
