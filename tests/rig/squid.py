"""Debian's Squid on loopback, with the configuration that is shipped in deploy/."""

import os
import re
import shutil
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from cryptography.hazmat.primitives.serialization import Encoding

from certs.authority import KEY_FILE, Authority
from tests.rig.client import Proxy
from tests.rig.filter import eventually, is_listening, reserved_port

DEPLOY = Path(__file__).parents[2] / "deploy"
SIGN_IN = """
auth_param basic program /usr/lib/squid/basic_fake_auth
acl signed_in proxy_auth REQUIRED
http_access deny !signed_in
"""
# Everything goes to the parent, a port on loopback, and no name is looked up.
_CONFINED = """
cache_peer 127.0.0.1 parent {parent} 0 no-query no-digest no-netdb-exchange
never_direct allow all
hosts_file none
dns_nameservers 127.0.0.1
udp_incoming_address 127.0.0.1
pinger_enable off
visible_hostname gateway.test
pid_filename none
access_log none
cache_log {folder}/cache.log
coredump_dir {folder}
netdb_filename none
shutdown_lifetime 0 seconds
sslcrtd_children 1
"""


class Squid(Proxy):
    def __init__(self, program, icap_port, parent_port, trusted=None, more=""):
        # Squid drops root, and must still read its files.
        self._folder = folder = Path(tempfile.mkdtemp())
        self._held = ExitStack()
        self.port = self._held.enter_context(reserved_port())
        self.url = f"http://127.0.0.1:{self.port}"
        authority = Authority.make()
        self.ca = folder / "ca.crt"
        self.ca.write_bytes(authority.chain[0].public_bytes(Encoding.PEM))
        (folder / KEY_FILE).write_bytes(authority.to_pem())
        if trusted:
            more += f"\ntls_outgoing_options cafile={shutil.copy(trusted, folder / 'origins.crt')}\n"
        include = (DEPLOY / "squid-lurewall.conf").read_text().replace(":1344/", f":{icap_port}/")
        (folder / "squid-lurewall.conf").write_text(include if icap_port else "cache deny all\n")
        shipped = (DEPLOY / "squid.conf").read_text().replace("/etc/squid", str(folder))
        shipped = shipped.replace("192.0.2.10:3128", f"127.0.0.1:{self.port}").replace(
            "10.0.0.0/8", "127.0.0.0/8"
        )
        shipped = re.sub("http_access deny gateway_itself", "", shipped)
        (folder / "squid.conf").write_text(
            _CONFINED.format(parent=parent_port, folder=folder) + more + shipped
        )
        if os.getuid() == 0:
            shutil.chown(folder, "proxy")
        command = [program, "-N", "-n", f"test{self.port}", "-f", folder / "squid.conf"]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        eventually(self._listens)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)
        self._held.close()
        shutil.rmtree(self._folder)

    def _listens(self):
        assert self.process.poll() is None, self.process.stderr.read()
        return is_listening(self.port)
