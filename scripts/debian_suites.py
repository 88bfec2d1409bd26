"""Downloads from a Debian suite without adding it to the machine's sources."""

import os
import subprocess
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "weir" / "kernels"


def apt_options(suite: str) -> list[str]:
    """Makes apt see that suite alone, with lists of its own. With none, it sees the machine's."""
    options = ["APT::Sandbox::User=root"]
    if suite:
        folder = CACHE / suite
        (folder / "partial").mkdir(parents=True, exist_ok=True)
        sources = CACHE / f"{suite}.list"
        sources.write_text(f"deb {debian_mirror()} {suite} main\n")
        options += [f"Dir::Etc::SourceList={sources}", "Dir::Etc::SourceParts=-"]
        options += [f"Dir::State::Lists={folder}", f"Dir::Cache={folder}"]
    words = [word for option in options for word in ("-o", option)]
    if suite:
        subprocess.run(["apt-get", "-qq", *words, "update"], check=True)
    return words


def debian_mirror() -> str:
    command = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = subprocess.run(command, capture_output=True, text=True).stdout.split()
    if not mirrors:
        raise SystemExit("apt knows no Debian mirror; run apt-get update")
    return mirrors[0]
