"""Follows the part of docs/query.md about many hosts, against a real ClickHouse on loopback."""

import os
import re
import shutil
import socket
import subprocess

import pytest
from harness import BUILD, ROOT, WEIR, needs_root, run, started, wait_until

PAGE = (ROOT / "docs" / "query.md").read_text()
CONFIG = """<yandex>
<listen_host>127.0.0.1</listen_host><tcp_port>{port}</tcp_port>
<path>{folder}/data/</path><tmp_path>{folder}/data/tmp/</tmp_path>
<mark_cache_size>1048576</mark_cache_size><users_config>config.xml</users_config>
<logger><level>error</level><console>1</console></logger>
<profiles><default/></profiles><quotas><default/></quotas>
<users><default><password/><networks><ip>127.0.0.1</ip></networks>
<profile>default</profile><quota>default</quota></default></users>
</yandex>"""


def clickhouse():
    """Debian's packages are unpacked, since installing them would start a server."""
    tree = BUILD / "clickhouse"
    if not (tree / "usr/sbin/clickhouse-server").exists():
        tree.mkdir(exist_ok=True)
        parts = [f"clickhouse-{part}" for part in ("server", "client", "common")]
        wanted = run("apt-get", "install", "-s", "--no-install-recommends", *parts).stdout
        packages = {*parts, *re.findall(r"^Inst (\S+)", wanted, re.M)}
        if run("apt-get", "download", *packages, cwd=tree, timeout=110).returncode:
            pytest.skip("needs Debian's clickhouse packages")
        for package in tree.glob("*.deb"):
            run("dpkg-deb", "--extract", package, tree, check=True)
            package.unlink()
    libraries = {str(path.parent) for path in tree.rglob("*.so*")}
    return {
        **os.environ,
        "PATH": f"{BUILD}:{tree}/usr/bin:{tree}/usr/sbin:{os.environ['PATH']}",
        "LD_LIBRARY_PATH": ":".join(libraries),
    }


@needs_root
@pytest.mark.skipif(not shutil.which("apt-get"), reason="needs Debian's clickhouse packages")
@pytest.mark.timeout(300)
def test_the_rows_of_two_hosts_answer_across_them(tmp_path):
    environment = clickhouse()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "config.xml").write_text(CONFIG.format(port=port, folder=tmp_path))
    (tmp_path / "clickhouse-client.xml").write_text(
        f"<config><host>127.0.0.1</host><port>{port}</port></config>"
    )

    def shell(script, check=True):
        return run(
            "bash", "-eo", "pipefail", "-c", script, cwd=tmp_path, env=environment, check=check
        )

    create, insert, failing, writes = re.findall(r"^```sh\n(.*?)^```", PAGE, re.M | re.S)
    server = "clickhouse-server", "--config-file=config.xml"
    with started(*server, cwd=tmp_path, env=environment, stderr=subprocess.DEVNULL):
        wait_until(lambda: not shell("clickhouse-client -q 'SELECT 1'", False).returncode, "it", 60)
        shell(create)
        for host, size in ("good", 100), ("bad", 7):
            (tmp_path / "key").touch() if host == "good" else (tmp_path / "key").unlink()
            work = f"cat key 2>&-; head -c {size} /dev/zero > /dev/null"
            shell(f"unshare --uts sh -c 'hostname {host}; {WEIR} record sh -c \"{work}\"'")
            shell(insert)
        assert shell(failing).stdout == f"{tmp_path.resolve()}/key\t['bad']\n"
        rows = [line.split()[:2] for line in shell(writes).stdout.splitlines()]
        assert rows == [["bad", "7"], ["good", "100"]]
