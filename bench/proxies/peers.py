"""Starting each proxy on loopback, behind the same parent."""

import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from addon.listener import free_endpoints

PACKAGES = {"wrk": "wrk", "squid": "squid-openssl", "e2guardian": "e2guardian"}
PATH = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"])
START_SECONDS = 120

type Command = Callable[[Path, int, int], list[str]]
"""From a scratch folder, a port and the parent's port."""


@dataclass(frozen=True)
class Running:
    port: int
    session: int
    ready_seconds: float

    def processes(self) -> dict[int, list[str]]:
        """The fields of /proc/PID/stat that follow the name, by process id."""
        found = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                if int((stat := path.read_text().rpartition(")")[2].split())[3]) == self.session:
                    found[int(path.parent.name)] = stat
        return found

    def cpu_seconds(self) -> float:
        return sum(int(stat[11]) + int(stat[12]) for stat in self.processes().values()) / os.sysconf(
            "SC_CLK_TCK"
        )

    def worker_megabytes(self) -> float:
        pages = (int(stat[21]) for stat in self.processes().values() if int(stat[1]) == self.session)
        return max(pages) * os.sysconf("SC_PAGE_SIZE") / 2**20


def install() -> None:
    if missing := [package for name, package in PACKAGES.items() if not shutil.which(name, path=PATH)]:
        subprocess.run([*["sudo"] * bool(os.geteuid()), "apt-get", "install", "-y", *missing], check=True)


def lurewall(workers: int) -> Command:
    return lambda _, port, parent: [
        *("lurewall", "run", "--listen", f"127.0.0.1:{port}", "--console", "127.0.0.1:0"),
        *("--workers", str(workers), "--upstream", f"http://127.0.0.1:{parent}"),
    ]


def mitmdump(folder: Path, port: int, parent: int) -> list[str]:
    return [
        *("mitmdump", "-q", "--listen-host", "127.0.0.1", "-p", str(port), "--set", f"confdir={folder}"),
        *("--mode", f"upstream:http://127.0.0.1:{parent}"),
    ]


def squid(folder: Path, port: int, parent: int) -> list[str]:
    lines = [
        f"http_port 127.0.0.1:{port}",
        f"cache_peer 127.0.0.1 parent {parent} 0 no-query no-digest no-netdb-exchange",
        "never_direct allow all",
        "http_access allow localhost",
        "cache deny all",
        "udp_incoming_address 127.0.0.1",
        "dns_nameservers 127.0.0.1",
        "pinger_enable off",
        "access_log none",
        "visible_hostname bench",
        f"cache_log {folder}/cache.log",
        f"pid_filename {folder}/squid.pid",
    ]
    (folder / "squid.conf").write_text("\n".join(lines) + "\n")
    return ["squid", "-N", "-n", f"bench{port}", "-f", str(folder / "squid.conf")]


def e2guardian(folder: Path, port: int, parent: int) -> list[str]:
    """Debian's configuration, with its stock phrase lists."""
    changes = {
        "filterip": "127.0.0.1",
        "filterports": port,
        "proxyip": "127.0.0.1",
        "proxyport": parent,
        "loglocation": f"'{folder}/access.log'",
        "pidfilename": f"'{folder}/e2guardian.pid'",
        "filecachedir": f"'{folder}'",
    }
    shutil.copy("/etc/e2guardian/e2guardianf1.conf", folder)
    stock = Path("/etc/e2guardian/e2guardian.conf").read_text()
    kept = re.sub(rf"(?m)^(transparenthttpsport|{'|'.join(changes)})\b.*", "", stock)
    (folder / "e2guardian.conf").write_text(
        kept + "".join(f"\n{key} = {value}" for key, value in changes.items())
    )
    return ["e2guardian", "-N", "-c", str(folder / "e2guardian.conf")]


@contextmanager
def running(command: Command, parent: int) -> Iterator[Running]:
    """Ready means that a request has been answered. The state folder is new, so every cache is cold."""
    port = free_endpoints()[0].port
    with tempfile.TemporaryDirectory() as name, Path(name, "output").open("w") as output:
        Path(name).chmod(0o777)
        environment = {**os.environ, "PATH": PATH, "LUREWALL_HOME": f"{name}/home"}
        arguments, start = command(Path(name), port, parent), time.monotonic()
        process = subprocess.Popen(
            arguments, env=environment, stdout=output, stderr=output, start_new_session=True
        )
        try:
            while not _answers(port):
                if process.poll() is not None or time.monotonic() > start + START_SECONDS:
                    raise SystemExit(f"{arguments[0]} did not start:\n{Path(output.name).read_text()}")
                time.sleep(0.01)
            yield Running(port, process.pid, time.monotonic() - start)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _answers(port: int) -> bool:
    with suppress(OSError), socket.create_connection(("127.0.0.1", port), START_SECONDS) as connection:
        connection.sendall(b"GET http://bench.example/a.png HTTP/1.1\r\nHost: bench.example\r\n\r\n")
        return b" 200 " in connection.recv(20)
    return False
