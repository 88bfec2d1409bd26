"""Boots Debian's kernels in QEMU, and runs the tests there.

The guest sees the host's files through an overlay, so it runs the same build and changes nothing.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import debian_kernels
import debian_qemu

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("WEIR_BUILD", ROOT / "build"))
# The package of each kernel, and its command line.
KERNELS = {
    "6.1": ("linux-image-amd64", ""),
    "6.12": ("linux-image-6.12-amd64", ""),
    "6.12-preempt": ("linux-image-6.12-amd64", "preempt=full"),
    "rt": ("linux-image-rt-amd64", ""),
    "newest-preempt": ("linux-image-amd64/trixie-backports", "preempt=full"),
    "newest-none": ("linux-image-amd64/trixie-backports", "preempt=none"),
    "lockdown": ("linux-image-amd64", "lockdown=confidentiality"),
}
USUAL_KERNELS = ["6.1", "6.12"]
USUAL_TESTS = " ".join(
    f"tests/e2e/test_{name}.py" for name in ("verifier", "lossless", "parking", "promises")
)
EMULATED_SLOWNESS = 8
TEST_SECONDS = 120
MOST_OUTPUT = 8 << 20
STATUS_LINE = re.compile(r"guest ended with (\d+)")

JOB = """export PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8 TERM=dumb
export WEIR_BUILD={build} WEIR_TEST_SLOWNESS={slowness} WEIR_TEST_VM=1 COLUMNS=100
export WEIR_TEST_SOAK={soak}
cd {root}
uname -rv
{command} </dev/null 2>&1 | cat
echo "guest ended with $(cat /status)"
/bin/busybox poweroff -f
"""


def clock_options() -> str:
    """The guest reads the host's counter, and on a crowded host would misjudge its rate."""
    rates = re.findall(r"^cpu MHz\s*: (\d+)", Path("/proc/cpuinfo").read_text(), re.M)
    return f"tsc=reliable tsc_early_khz={max(map(int, rates))}000"


def qemu_command(name: str, exchange: str, cpus: int, has_own_cpus: bool) -> list[str]:
    """A guest's CPUs wait for each other by spinning, so on a crowded host they take turns."""
    package, options = KERNELS[name]
    folder = debian_kernels.unpacked(package)
    share = "local,security_model=none,readonly=on,multidevs=remap"
    return [
        *debian_qemu.command(),
        *("-nodefaults", "-no-reboot", "-display", "none"),
        *("-accel", f"tcg,thread={'multi' if has_own_cpus else 'single'}"),
        *("-cpu", "qemu64", "-smp", str(cpus), "-m", "3G"),
        *("-serial", "stdio", "-kernel", f"{folder}/vmlinuz", "-initrd", f"{folder}/initramfs"),
        *(
            "-append",
            f"console=ttyS0 loglevel=3 panic=-1 mitigations=off {clock_options()} {options}",
        ),
        *("-virtfs", f"{share},path=/,mount_tag=host"),
        *("-virtfs", f"{share},path={exchange},mount_tag=exchange"),
    ]


def run_in_guest(name: str, command: str, seconds: float, cpus: int, has_own_cpus: bool) -> bool:
    status = None
    printed = 0
    job = JOB.format(
        build=shlex.quote(str(BUILD)),
        root=shlex.quote(str(ROOT)),
        slowness=EMULATED_SLOWNESS,
        soak=shlex.quote(os.environ.get("WEIR_TEST_SOAK", "")),
        command=f"(sh -c {shlex.quote(command)}; echo $? >/status)",
    )
    with tempfile.TemporaryDirectory() as exchange:
        (Path(exchange) / "job").write_text(job)
        words = qemu_command(name, exchange, cpus, has_own_cpus)
        with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as guest:
            timer = threading.Timer(seconds, guest.kill)
            timer.start()
            try:
                for raw in guest.stdout or []:
                    line = raw.decode(errors="replace").rstrip()
                    printed += len(line)
                    if match := STATUS_LINE.search(line):
                        status = int(match[1])
                    elif printed < MOST_OUTPUT:
                        print(f"{name}: {line}", flush=True)
            finally:
                timer.cancel()
                guest.kill()
    if status is None:
        print(f"{name}: the guest crashed, or did not finish in {seconds:.0f} s")
    return status == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    choices = f"of {', '.join(KERNELS)}; default: {' '.join(USUAL_KERNELS)}"
    parser.add_argument("kernels", nargs="*", help=choices)
    parser.add_argument(
        "--tests", default=USUAL_TESTS, help="pytest's arguments; '-m kernels' picks more tests"
    )
    parser.add_argument("--shell", metavar="COMMAND", help="run this in place of the tests")
    parser.add_argument(
        "--compiled", action="store_true", help="the tests have run here, so their programs exist"
    )
    parser.add_argument("--minutes", type=float, default=45, help="the limit for each kernel")
    parser.add_argument("--cpus", type=int, default=2, help="of each guest")
    options = parser.parse_args()
    for name in set(options.kernels) - set(KERNELS):
        parser.error(f"unknown kernel '{name}'")

    pytest = f"{sys.executable} -m pytest -q {options.tests}"
    if not options.shell and not options.compiled:
        print("On this kernel first, which compiles the tests' programs:", flush=True)
        subprocess.run(f"{pytest} --no-header -rN --tb=line", shell=True, cwd=ROOT)
    command = options.shell or f"{pytest} --timeout={TEST_SECONDS * EMULATED_SLOWNESS}"
    names = options.kernels or USUAL_KERNELS
    debian_qemu.command()
    for name in names:
        debian_kernels.unpacked(KERNELS[name][0])
    cpus = len(os.sched_getaffinity(0))
    has_own_cpus = cpus >= options.cpus * len(names)
    with ThreadPoolExecutor(cpus) as guests:
        passed = guests.map(
            lambda name: run_in_guest(
                name, command, options.minutes * 60, options.cpus, has_own_cpus
            ),
            names,
        )
        failed = [name for name, has_passed in zip(names, passed) if not has_passed]
    print(f"Failed on {', '.join(failed)}" if failed else f"Passed on {', '.join(names)}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
