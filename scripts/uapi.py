"""The kernel's UAPI headers for the generators, from Debian's packages and not from this host."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SERIES = "6.12"
KERNEL_ONLY = re.compile(
    r"\b__(user|force|iomem|attribute_const__)\b|^#include <linux/compiler(_types)?\.h>", re.M
)


def _output(*command: str, cwd: Path = ROOT) -> str:
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def _export(source: Path, target: Path) -> None:
    """What the kernel's headers_install does, as far as constants need it."""
    for header in source.rglob("*.h"):
        text = KERNEL_ONLY.sub("", header.read_text(errors="replace"))
        text = re.sub(r"\b__packed\b", "__attribute__((packed))", text)
        text = re.sub(r"\b_UAPI(?=_|[A-Z])", "", text)
        copy = target / header.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(text)


def headers() -> Path:
    """The include directory, which is downloaded and unpacked on first use."""
    target = ROOT / "build" / f"uapi-{SERIES}"
    if target.exists():
        return target
    found = _output("apt-cache", "search", "-n", f"^linux-headers-{SERIES}.*-common$").split()
    if not found:
        raise SystemExit(f"apt knows no linux-headers-{SERIES} package; run apt-get update")
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        _output("apt-get", "-qq", "download", found[0], found[0][:-6] + "amd64", cwd=work)
        for package in work.glob("*.deb"):
            _output("dpkg-deb", "-x", str(package), str(work))
        for pattern in ("include", "include/generated", "arch/x86/include{}"):
            for suffix in ("", "/generated"):
                for source in work.glob(f"usr/src/*/{pattern.format(suffix)}/uapi"):
                    _export(source, work / "exported")
        target.parent.mkdir(exist_ok=True)
        shutil.move(work / "exported", target)
    return target
