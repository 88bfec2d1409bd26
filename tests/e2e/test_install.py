"""Installing from a clone and from the package, the manual pages, and the strace link."""

import os
import re
import shutil

import pytest
from harness import BUILD, ROOT, needs_root, run, weir
from installing import PLAIN_ENVIRONMENT, only, staged

BUILD_SECONDS = 900
NOBODY = 65534
# In a mount namespace: changes to the system go into memory, and end with the namespace.
PRIVATE_SYSTEM = """
mount -t tmpfs none layers
for folder in usr etc var; do
    mkdir layers/$folder layers/$folder.work
    mount -t overlay -o lowerdir=/$folder,upperdir=layers/$folder,workdir=layers/$folder.work \
        none /$folder
done
"""
MAIN_JOB = """
cc -g "$prefix"/share/doc/weir/examples/watch-variable.c $(pkg-config --cflags --libs weir) -o watch
for folder in "$checkout" "$build" /usr/include /usr/src /usr/lib/llvm-*; do
    [ ! -d "$folder" ] || mount -t tmpfs none "$folder"
done
rm -f /usr/bin/clang* /usr/sbin/bpftool /usr/bin/gcc* /usr/bin/cc
if command -v clang bpftool || [ -e "$checkout"/meson.build ]; then exit 1; fi
[ "$(command -v weir)" = "$prefix"/bin/weir ]
weir trace --backend=bpf -e openat -o trace.txt cat /etc/passwd >/dev/null
weir record -g cat /etc/passwd >/dev/null
weir report --format=html -o report.html
./watch >watch.txt
man -w weir libweir weir-recording >pages.txt
"""


def run_privately(scratch, script, **variables):
    (scratch / "layers").mkdir()
    environment = {"PATH": "/usr/sbin:/usr/bin", "checkout": ROOT, "build": BUILD, **variables}
    unshare = ["unshare", "--mount", "--propagation", "private", "bash", "-euc"]
    run(*unshare, PRIVATE_SYSTEM + script, cwd=scratch, env=environment, check=True)


def assert_main_job_was_done(scratch, prefix):
    assert 'openat(AT_FDCWD, "/etc/passwd", O_RDONLY) = 3' in (scratch / "trace.txt").read_text()
    assert (scratch / "report.html").read_text().lower().startswith("<!doctype html>")
    assert (scratch / "watch.txt").read_text().startswith("1 SIGTRAP, at a balance of -4\n")
    pages = (scratch / "pages.txt").read_text().split()
    assert len(pages) == 3 and all(page.startswith(f"{prefix}/share/man/") for page in pages)


@needs_root
@pytest.mark.timeout(BUILD_SECONDS + 120)
def test_an_install_from_a_clone_works_without_the_checkout(tmp_path):
    origin, clone, prefix = tmp_path / "origin.git", tmp_path / "clone", tmp_path / "prefix"
    # The origin has the files as they are now, so that changes are tested before their commit.
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@localhost", f"--git-dir={origin}"]
    run("git", "init", "--quiet", "--bare", origin, check=True)
    run(*git, f"--work-tree={ROOT}", "add", "--all", cwd=ROOT, check=True)
    run(*git, f"--work-tree={ROOT}", "commit", "--quiet", "--message=test", cwd=ROOT, check=True)
    run("git", "clone", "--quiet", f"file://{origin}", clone, check=True)

    environment = {**PLAIN_ENVIRONMENT, "HOME": str(tmp_path)}

    def make(*words, check=True):
        return run("make", *words, cwd=clone, env=environment, timeout=BUILD_SECONDS, check=check)

    os.chown(clone, NOBODY, NOBODY)
    # Unoptimized, the build takes a third of the time. The package's test has the usual build.
    make("install", "PREFIX=~/prefix", "MESON_FLAGS=--buildtype=plain")
    assert {path.lstat().st_uid for path in (clone / "build").rglob("*")} == {NOBODY}
    assert not os.path.lexists(prefix / "bin" / "strace")
    make("install-strace-link", f"PREFIX={prefix}")
    kept = shutil.move(prefix, tmp_path / "kept")
    shutil.copytree(kept, prefix, symlinks=True)
    make("install", "PREFIX=/opt/a b", "DESTDIR=../later")
    make("uninstall", f"PREFIX={prefix}")
    assert (tmp_path / "later" / "opt" / "a b" / "bin" / "weir").is_file()
    again = make("uninstall", f"PREFIX={prefix}", check=False)
    assert again.returncode != 0 and "give the PREFIX of the install" in again.stderr
    assert [path for path in prefix.rglob("*") if not path.is_dir()] == []
    for folder in clone, origin, prefix:
        shutil.rmtree(folder)
    shutil.move(kept, prefix)

    libraries = only(prefix, "libweir.a").parent
    run_privately(
        tmp_path,
        MAIN_JOB + "strace --version >version.txt",
        prefix=prefix,
        PATH=f"{prefix}/bin:/usr/sbin:/usr/bin",
        LD_LIBRARY_PATH=libraries,
        PKG_CONFIG_PATH=libraries / "pkgconfig",
    )
    assert_main_job_was_done(tmp_path, prefix)
    assert (tmp_path / "version.txt").read_text() == weir("--version").stdout


@needs_root
def test_the_readmes_trace_is_what_its_commands_print(tmp_path):
    (block,) = re.findall(r"^```\n(\$ .*orders[^`]*)```", (ROOT / "README.md").read_text(), re.M)
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    (tmp_path / "build").mkdir()
    (tmp_path / "build" / "weir").symlink_to(BUILD / "weir")
    commands = re.findall(r"^\$ (?:sudo )?(.*)", block, re.M)
    result = run("sh", "-ec", "\n".join(commands), cwd=tmp_path, check=True)
    shown = re.sub(r"^\$ .*\n", "", block, flags=re.M)
    duration = re.compile(r"<\d+\.\d+>")
    assert duration.sub("<>", result.stdout + result.stderr) == duration.sub("<>", shown)


def test_the_build_installs_what_meson_needs_to_find_the_folder_for_libraries():
    """Without it Meson takes lib64, where neither pkg-config nor the dynamic linker looks."""
    owner = run("dpkg", "--search", "/usr/bin/dpkg-architecture", check=True).stdout.split(":")[0]
    assert owner in (ROOT / "scripts" / "packages" / "build").read_text().split()
    assert only(staged(), "libweir.a").parent == staged() / "lib" / "x86_64-linux-gnu"


def test_an_install_without_permission_says_what_to_do(tmp_path):
    (tmp_path / "closed").mkdir(mode=0o555)
    command = [ROOT / "packaging" / "install", "add", BUILD, tmp_path / "closed" / "prefix"]
    if os.geteuid() == 0:
        command = ["setpriv", "--bounding-set=-dac_override", *command]
    result = run(*command)
    assert result.returncode == 1
    assert result.stderr.startswith(f"weir: cannot write to {tmp_path}/closed: run this as root")


@pytest.mark.parametrize("reason", ["there is no sudo", "sudo refused"])
def test_a_user_who_cannot_install_packages_is_told_what_to_ask_for(tmp_path, reason):
    script = shutil.copy(ROOT / "scripts" / "install-packages", tmp_path)
    (tmp_path / "packages").mkdir()
    (tmp_path / "packages" / "group").write_text("dpkg\nnot-installed\n")
    for name in "dirname", "dpkg-query", "grep", "sed", "sort", "tr":
        (tmp_path / name).symlink_to(shutil.which(name))
    (tmp_path / "id").write_text("#!/bin/sh\necho 1000\n")
    (tmp_path / "id").chmod(0o755)
    if reason == "sudo refused":
        (tmp_path / "sudo").symlink_to(shutil.which("false"))
    result = run(script, "group", env={"PATH": str(tmp_path)})
    assert result.returncode == 1 and reason in result.stderr
    assert result.stderr.split()[-3:] == ["install", "--no-install-recommends", "not-installed"]


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    run(ROOT / "packaging" / "build-deb", BUILD, folder, check=True)
    return only(folder, "weir_*_amd64.deb")


@needs_root
def test_the_package_works_without_the_checkout_and_can_be_removed(package, tmp_path):
    script = f"""
        cp /usr/bin/strace strace.before
        dpkg --no-triggers --install {package}
        dpkg --verify weir >changed.txt
        {MAIN_JOB}
        cmp /usr/bin/strace strace.before
        umount /usr/include
        dpkg --no-triggers --purge weir
        find layers/usr -type f -path '*weir*' >left.txt
    """
    run_privately(tmp_path, script, prefix="/usr")
    assert_main_job_was_done(tmp_path, "/usr")
    assert (tmp_path / "changed.txt").read_text() + (tmp_path / "left.txt").read_text() == ""


def test_the_package_depends_on_exactly_the_libraries_that_it_loads(package, tmp_path):
    run("dpkg-deb", "--extract", package, tmp_path, check=True)
    binaries = tmp_path / "usr" / "bin" / "weir", only(tmp_path, "libweir.so")
    needed = set(re.findall(r"NEEDED +(\S+)", run("objdump", "-p", *binaries, check=True).stdout))
    probing = run(
        binaries[0], "trace", "--event=call:libc:getppid", "true", env={"LD_DEBUG": "files"}
    )
    needed |= set(re.findall(r"file=(libcapstone\S+) .*dynamically loaded", probing.stderr))
    assert any("capstone" in name for name in needed)
    # This one is loaded only to download, so its name is taken from the binary.
    needed.add(re.search(rb"libdebuginfod\.so\.\d+", binaries[0].read_bytes())[0].decode())
    owners = run("dpkg", "--search", *(f"*/x86_64-linux-gnu/{name}" for name in needed)).stdout
    depends = run("dpkg-deb", "--field", package, "Depends", check=True).stdout
    assert {each.split()[0] for each in depends.split(",")} == set(
        re.findall(r"(\S+):amd64", owners)
    )
    assert "libbpf1 (>= " in depends
    assert list(tmp_path.rglob("strace")) == []
    for name in "completions/weir", "vendor-completions/_weir", "vendor_completions.d/weir.fish":
        assert only(tmp_path, name).is_file()


def test_the_strace_link_replaces_nothing(tmp_path):
    def link(*words):
        return run(ROOT / "packaging" / "link-strace", *words)

    assert "run make install" in link(tmp_path).stderr
    (tmp_path / "weir").symlink_to(BUILD / "weir")
    (tmp_path / "strace").write_text("the system's")
    result = link(tmp_path)
    assert result.returncode == 1 and "is there already" in result.stderr
    assert link("--remove", tmp_path).returncode == 0
    assert (tmp_path / "strace").read_text() == "the system's"
    (tmp_path / "strace").unlink()
    assert link(tmp_path).returncode == link(tmp_path).returncode == 0
    assert run(tmp_path / "strace", "-e", "none", "true").stderr == "+++ exited with 0 +++\n"


@needs_root
def test_the_strace_link_keeps_out_of_the_systems_folder(tmp_path):
    script = """
        rm -f /usr/bin/strace
        cp "$build"/weir /usr/bin
        if "$checkout"/packaging/link-strace /usr/bin 2>refusal.txt; then exit 1; fi
        [ ! -L /usr/bin/strace ]
    """
    run_privately(tmp_path, script)
    assert "belongs to the system" in (tmp_path / "refusal.txt").read_text()


def manual(name):
    environment = {**os.environ, "MANWIDTH": "1000", "LC_ALL": "C.UTF-8"}
    result = run("man", "--warnings", "-l", only(staged(), name), env=environment, check=True)
    assert result.stderr == ""
    return " ".join(result.stdout.replace("\u2010", "-").replace("\u2212", "-").split())


def test_the_commands_manual_has_every_option():
    page = manual("weir.1")
    for command in re.findall(r"^  (\w+)  ", weir("--help").stdout, re.M):
        for line in weir(command, "--help").stdout.splitlines()[1:]:
            assert " ".join(line.split()) in page or line == "It takes no options:"


def test_the_librarys_manual_has_every_function():
    page = manual("libweir.3")
    header = (ROOT / "include" / "weir.h").read_text()
    declarations = re.findall(r"^\w[^;{\n]*\([^;]*;", header, re.M)
    assert len(declarations) > 20
    assert [each for each in declarations if " ".join(each.split()) not in page] == []


def test_the_formats_manual_has_the_layout():
    assert r"89 57 45 49 52 0d 0a 1a (\x89WEIR\r\n\x1a)" in manual("weir-recording.5")
