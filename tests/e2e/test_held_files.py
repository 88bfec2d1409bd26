"""Stacks need the files of traced programs, and yet weir lets go of them."""

import pytest
from harness import WEIR, needs_root, run
from test_stacks import scenes

pytestmark = needs_root
# These run in a mount namespace of their own, which weir shares.
MOUNT = "mount -t tmpfs -o size=$1 none $0; shift; exec $@"
RETRY = "retry() { for try in $(seq 200); do $@ && return; sleep .05; done 2>&-; exit 1; }"


def traced_on_tmpfs(tmp_path, size, options, script):
    (tmp_path / "mount").mkdir()
    (tmp_path / "script").write_text(f"{RETRY}\n{script}")
    command = [WEIR, *options, "-o", "out", "sh", "-e", "script"]
    run("unshare", "-m", "sh", "-ec", MOUNT, "mount", size, *command, cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    "options",
    [
        ["trace", "-fk", "-egetppid"],
        ["trace", "-fk", "-econnect"],
        ["trace", "-fk", "-egetppid", "--backend=ptrace"],
        ["record", "-e", "cpu-clock"],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("is_large", [False, True], ids=["copied", "too large to copy"])
def test_a_mount_is_free_once_its_program_has_ended(tmp_path, options, is_large):
    binary = scenes()
    if is_large:
        binary, padding = tmp_path / "large", tmp_path / "padding"
        run("truncate", "-s", "65M", padding, check=True)
        run("objcopy", f"--add-section=.padding={padding}", scenes(), binary, check=True)
    script = f"cp {binary} mount/program; mount/program plain; retry umount mount"
    traced_on_tmpfs(tmp_path, "80M", options, script)
    if "-egetppid" in options:
        assert "program(leaf+" in (tmp_path / "out").read_text()


def test_programs_that_are_deleted_free_their_space_and_keep_their_names(tmp_path, backend):
    builds = [scenes(), scenes("-O0", "-Dleaf=renamed")]
    steps = [f"cp {builds[i % 2]} mount/{i}; mount/{i} plain; rm mount/{i}" for i in range(60)]
    size = 8 * max(build.stat().st_size for build in builds)
    traced_on_tmpfs(tmp_path, size, ["trace", backend, "-fk", "-egetppid"], "\n".join(steps))
    text = (tmp_path / "out").read_text()
    for i in range(60):
        assert f"mount/{i}({['leaf', 'renamed'][i % 2]}+" in text
