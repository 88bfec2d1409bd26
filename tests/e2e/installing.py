"""What the tests of the library and of the install share."""

import functools
import os
import shlex
import shutil

from harness import BUILD, ROOT, run

EXAMPLES = sorted((ROOT / "examples").glob("*.c"))
# Several processes may run tests at once.
OWN_FOLDER = BUILD / "test-installs" / os.environ.get("PYTEST_XDIST_WORKER", "only")
STRICT = ["-Wall", "-Wextra", "-Werror"]
# A build of the test's own must not pick up the settings of the make that runs the tests.
PLAIN_ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("MAKE", "MFLAGS", "MESON", "WEIR_BUILD", "DESTDIR"))
}


@functools.lru_cache(maxsize=None)
def staged():
    """The prefix of an install of the build under test."""
    stage = OWN_FOLDER / "stage"
    shutil.rmtree(stage, ignore_errors=True)
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--destdir", stage, check=True)
    return only(stage, "bin/weir").parent.parent


def only(folder, pattern):
    (path,) = folder.rglob(pattern)
    return path


def flags_of(prefix, *options):
    """What pkg-config says when it can see no other package."""
    folder = only(prefix, "weir.pc").parent
    command = ["pkg-config", f"--define-variable=prefix={prefix}", "--cflags", "--libs", *options]
    environment = {**os.environ, "PKG_CONFIG_LIBDIR": str(folder), "PKG_CONFIG_PATH": ""}
    flags = shlex.split(run(*command, "weir", env=environment, check=True).stdout)
    return [*flags, f"-Wl,-rpath,{folder.parent}"]
