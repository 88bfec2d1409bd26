"""What weir writes is as private as what it traced."""

import os
import stat

import pytest
from harness import needs_root, weir
from recordings import record

SUDO = {**os.environ, "SUDO_UID": "1234", "SUDO_GID": "5678"}
COMMANDS = [
    "trace -o out true",
    "trace -A -o out true",
    "trace -ff -o out true",
    "trace -o /dev/null --record=out true",
    "record -o out true",
    "report ../kept -o out",
    "report ../kept --format=html -o out",
]


@pytest.fixture
def folder(tmp_path):
    record(tmp_path / "kept", "true")
    (tmp_path / "folder").mkdir()
    return tmp_path / "folder"


def access_to(path):
    status = path.stat()
    return stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid


@pytest.mark.parametrize("command", COMMANDS)
def test_a_new_file_is_private_and_goes_to_the_user_of_sudo(folder, command):
    weir(*command.split(), cwd=folder, umask=0, env=SUDO, check=True)
    (path,) = folder.iterdir()
    owner = (os.geteuid(), os.getegid()) if os.geteuid() else (1234, 5678)
    assert access_to(path) == (0o600, *owner)


@pytest.mark.parametrize("command", ["trace -o out true", "record -o out true"])
def test_a_file_that_exists_keeps_its_mode_and_owner(folder, command):
    (folder / "out").touch()
    (folder / "out").chmod(0o664)
    weir(*command.split(), cwd=folder, env=SUDO, check=True)
    assert (folder / "out").stat().st_size
    assert access_to(folder / "out") == (0o664, os.geteuid(), os.getegid())


@needs_root
@pytest.mark.parametrize("command, before", [("trace", None), ("trace", "x"), ("record", "x")])
def test_nothing_is_given_away_through_a_link(folder, command, before):
    if before:
        (folder / "target").write_text(before)
        (folder / "target").chmod(0o600)
    (folder / "out").symlink_to("target")
    weir(command, "-o", "out", "true", cwd=folder, umask=0, env=SUDO, check=True)
    assert (folder / "target").stat().st_size > 1
    assert access_to(folder / "target") == (0o600, 0, os.getegid())


@pytest.mark.parametrize("other", ["out", "./out", "link"])
@pytest.mark.parametrize("before", [None, "precious"])
def test_two_outputs_that_are_one_file_are_refused(folder, other, before):
    if before:
        (folder / "out").write_text(before)
    (folder / "link").symlink_to("out")
    result = weir("trace", "-o", "out", f"--record={other}", "touch", "ran", cwd=folder)
    assert result.returncode == 1 and "are one file" in result.stderr
    assert not (folder / "ran").exists()
    assert (folder / "out").read_text() == (before or "")
