import os
import socket
import subprocess
import sys

import pytest

from addon.desktop.probe import Listener, listener_at
from addon.settings.values import Endpoint
from tests.rig.filter import TIMEOUT, Filter

# In a network of its own, where 192.0.2.1 is this machine's and is not served.
GATEWAY = """
import subprocess, sys
from tests.rig.filter import Filter
for step in ("link set lo up", "address add 192.0.2.1 dev lo"):
    subprocess.run([sys.argv[2], *step.split()], check=True)
settings = '[proxy]\\nlisten = "192.0.2.1:8080"\\nallowed_networks = ["10.0.0.0/8"]\\n'
with Filter(sys.argv[1], "--listen", "192.0.2.1:8080", settings=settings) as gateway:
    print(gateway.command("doctor", "--json"))
"""


def test_doctor_knows_a_gateway_whose_own_address_is_outside_its_networks(program, tmp_path, pytestconfig):
    apart = [program("unshare"), "--net", *(["--map-root-user"] if os.getuid() else [])]
    if subprocess.run([*apart, "true"], capture_output=True).returncode:
        pytest.skip("this system allows no network namespace")
    command = [*apart, sys.executable, "-c", GATEWAY, tmp_path / "home", program("ip")]
    output = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True, timeout=3 * TIMEOUT)
    (finding,) = (line for line in output.splitlines() if '"port"' in line)
    assert '"ok"' in finding and "192.0.2.1:8080" in finding


def test_a_filter_is_found_under_a_name_that_leads_to_ipv6(tmp_path, monkeypatch):
    resolve = socket.getaddrinfo
    with Filter(tmp_path / "home", "--listen", "[::1]:0") as running:
        monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest, **more: resolve("::1", *rest, **more))
        assert listener_at(Endpoint("localhost", running.port), running.home) is Listener.THIS_FILTER
