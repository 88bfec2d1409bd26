"""Unpacks Debian's kernel packages, without installing them, and makes an initramfs for each."""

import lzma
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from debian_suites import CACHE, apt_options

# What it takes to mount the host's files, and what the tests use beyond that.
MODULES = ["virtio_pci", "9pnet_virtio", "9p", "overlay"]
MODULES += ["unix_diag", "tcp_diag", "udp_diag", "netlink_diag"]
MODULE_FOLDERS = re.compile(
    r"/kernel/(drivers/virtio|net/(9p|unix|ipv4|netlink)|fs/(9p|overlayfs|netfs|fscache))/"
)

INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
set -e
for module in /modules/*; do insmod "$module"; done
mkdir /host /changes /new /exchange
options=trans=virtio,version=9p2000.L,msize=512000
mount -t 9p -o ro,cache=loose,$options host /host
mount -t tmpfs tmpfs /changes
mkdir /changes/upper /changes/work
mount -t overlay -o lowerdir=/host,upperdir=/changes/upper,workdir=/changes/work overlay /new
mount -t proc proc /new/proc
mount -t sysfs sysfs /new/sys
mount -t cgroup2 cgroup2 /new/sys/fs/cgroup
mount -t devtmpfs devtmpfs /new/dev
mkdir -p /new/dev/pts /new/dev/shm
mount -t devpts devpts /new/dev/pts
mount -t tmpfs tmpfs /new/dev/shm
ln -s /proc/self/fd /new/dev/fd
ln -s /proc/self/fd/0 /new/dev/stdin
ln -s /proc/self/fd/1 /new/dev/stdout
ln -s /proc/self/fd/2 /new/dev/stderr
ip link set lo up
mount -t 9p -o $options exchange /exchange
cp /exchange/job /new/job
exec switch_root /new /bin/sh /job
"""


def dependencies(package: str, kinds: str, apt: list[str]) -> list[str]:
    found = subprocess.run(["apt-cache", *apt, "depends", package], capture_output=True, text=True)
    return re.findall(rf"Depends: (linux-(?:{kinds})-\d\S+)", found.stdout)


def read_package(package: Path) -> tuple[bytes, dict[str, bytes]]:
    """Returns the kernel, and the modules that may be needed by name."""
    kernel = b""
    modules = {}
    command = ["dpkg-deb", "--fsys-tarfile", str(package)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as unpacker:
        with tarfile.open(fileobj=unpacker.stdout, mode="r|") as archive:
            for member in archive:
                is_kernel = "/vmlinuz" in member.name
                if not member.isfile() or not (is_kernel or MODULE_FOLDERS.search(member.name)):
                    continue
                file = archive.extractfile(member)
                content = file.read() if file else b""
                if is_kernel:
                    kernel = content
                else:
                    name = Path(member.name).name.split(".")[0].replace("-", "_")
                    compressed = member.name.endswith(".xz")
                    modules[name] = lzma.decompress(content) if compressed else content
    return kernel, modules


def in_loading_order(wanted: list[str], modules: dict[str, bytes]) -> list[str]:
    """A module that the package lacks is built into the kernel."""
    order: list[str] = []
    for name in wanted:
        if name in modules:
            match = re.search(rb"\0depends=([\w,-]*)\0", modules[name])
            needs = match[1].decode().replace("-", "_").split(",") if match else []
            order += [*in_loading_order(needs, modules), name]
    return list(dict.fromkeys(order))


def build_initramfs(modules: dict[str, bytes], tree: Path) -> bytes:
    (tree / "bin").mkdir(parents=True)
    (tree / "modules").mkdir()
    shutil.copy("/bin/busybox", tree / "bin")
    for index, name in enumerate(in_loading_order(MODULES, modules)):
        (tree / "modules" / f"{index:02}-{name}.ko").write_bytes(modules[name])
    (tree / "init").write_text(INIT)
    (tree / "init").chmod(0o755)
    names = "\n".join(str(path.relative_to(tree)) for path in sorted(tree.rglob("*")))
    command = ["cpio", "--quiet", "--create", "--format=newc"]
    packed = subprocess.run(
        command, cwd=tree, input=names.encode(), capture_output=True, check=True
    )
    return packed.stdout


def unpacked(name: str) -> Path:
    """Returns a folder with the files vmlinuz and initramfs, for METAPACKAGE[/SUITE]."""
    metapackage, _, suite = name.partition("/")
    apt = apt_options(suite)
    images = dependencies(metapackage, "image", apt)
    if not images:
        raise SystemExit(f"apt does not know {name}; run apt-get update")
    folder = CACHE / images[0]
    if (folder / "init").exists() and (folder / "init").read_text() == INIT + str(MODULES):
        return folder
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        # Newer kernels come in parts.
        packages = dependencies(images[0], "binary|modules", apt) or images
        subprocess.run(["apt-get", "-qq", *apt, "download", *packages], cwd=scratch, check=True)
        modules = {}
        for package in Path(scratch).glob("*.deb"):
            kernel, its_modules = read_package(package)
            modules.update(its_modules)
            if kernel:
                (folder / "vmlinuz").write_bytes(kernel)
        (folder / "initramfs").write_bytes(build_initramfs(modules, Path(scratch) / "tree"))
    (folder / "init").write_text(INIT + str(MODULES))
    return folder
