"""Builds weir with Debian 13's compilers and libraries, and runs the quick tests there.

capture/loading/verifier.c replaces descriptors that libbpf holds, so it has to be tried with more
than one version of libbpf. The system is unpacked into the cache once. It needs root.
"""

import hashlib
import shlex
import subprocess
import sys
from pathlib import Path

from debian_suites import CACHE, debian_mirror

ROOT = Path(__file__).resolve().parent.parent
SUITE = "trixie"
TEST_PACKAGES = """g++ gcc-multilib libcmocka-dev make procps python3-jsonschema python3-pytest
python3-pytest-timeout python3-pytest-xdist tzdata""".split()

# The mounts are in a namespace of their own. The oracle is Debian 12's strace, so it is left out.
JOB = """set -e
mkdir -p {system}/weir
mount --bind -o ro {root} {system}/weir
for folder in dev proc sys; do mount --rbind /$folder {system}/$folder; done
exec chroot {system} sh -ec '
cd /weir
test -f /build/build.ninja || meson setup /build --werror
ninja -C /build -k0 all unit-tests
dpkg-query -W libbpf-dev gcc clang
WEIR_BUILD=/build python3 -B -m pytest -q -n auto --maxprocesses=4 --dist=loadfile \\
    $(grep -v -e "^#" -e test_calls.py tests/quick)'
"""


def unpacked() -> Path:
    packages = ",".join((ROOT / "scripts/packages/build").read_text().split() + TEST_PACKAGES)
    system = CACHE.parent / f"{SUITE}-{hashlib.sha256(packages.encode()).hexdigest()[:8]}"
    if not system.exists():
        partial = system.with_suffix(".partial")
        system.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run(["rm", "-rf", "--one-file-system", partial], check=True)
        options = ["--variant=apt", f"--include={packages}", "--quiet"]
        bootstrap = ["mmdebstrap", *options, SUITE, str(partial), debian_mirror()]
        subprocess.run(["unshare", "--mount", *bootstrap], check=True)
        partial.rename(system)
    return system


def main() -> int:
    job = JOB.format(system=shlex.quote(str(unpacked())), root=shlex.quote(str(ROOT)))
    return subprocess.run(["unshare", "--mount", "sh", "-c", job]).returncode


if __name__ == "__main__":
    sys.exit(main())
