import base64
import socket
import struct
import subprocess
from ipaddress import ip_address

import pytest
from h2.errors import ErrorCodes

from tests.rig.client import PAGE, Client, finish
from tests.rig.filter import Filter, eventually, rewrite
from tests.rig.multiplexing import Multiplexing
from tests.rig.scripted import PAYLOAD, SCRIPTED
from tests.rig.web import Web

BODY = b"<p>Hello"
BALANCER = "127.0.0.7"
GATEWAY = f'[proxy]\nbalancers = ["{BALANCER}"]\nallowed_networks = ["192.0.2.0/24", "2001:db8::/32"]\n'


def basic(credentials):
    return "Basic " + base64.b64encode(credentials.encode()).decode()


def version_1(client):
    return f"PROXY TCP{ip_address(client).version} {client} {client} 5000 8080\r\n".encode()


def version_2(client):
    packed = ip_address(client).packed
    block = packed * 2 + struct.pack("!HH", 5000, 8080) + b"\x04\x00\x01\x00"
    return (
        b"\r\n\r\n\0\r\nQUIT\n"
        + struct.pack("!BBH", 0x21, 0x11 if len(packed) == 4 else 0x21, len(block))
        + block
    )


def remote(client="192.0.2.1", header=version_1):
    return {"source": BALANCER, "preamble": header(client)}


@pytest.fixture(scope="module")
def gateway(web, tmp_path_factory):
    home = tmp_path_factory.mktemp("gateway") / "home"
    with Filter(home, trusts=web, settings=GATEWAY, program=SCRIPTED) as running:
        yield running


def test_a_balancer_names_the_client(gateway):
    clients = {
        "192.0.2.9": version_1,
        "192.0.2.10": version_2,
        "2001:db8::1": version_1,
        "2001:db8::2": version_2,
    }
    for client, header in clients.items():
        assert gateway.fetch("https://a.test/verdict_block", **remote(client, header)).action == "block"
    assert {event["client"] for event in gateway.events()} >= set(clients)


def test_nobody_else_can_name_a_client_and_a_balancer_must(gateway):
    assert gateway.fetch("http://lurewall.internal/", preamble=version_1("192.0.2.1")).status == 400
    with pytest.raises(ConnectionError):
        gateway.fetch("http://lurewall.internal/", source=BALANCER)


@pytest.mark.parametrize("url", ["http://lurewall.internal/", "https://lurewall.internal/"])
def test_only_allowed_networks_are_served(gateway, url):
    assert gateway.fetch(url, **remote()).status == gateway.fetch(url).status == 200
    for options in (remote("198.51.100.1"), {"source": "127.0.0.2"}):
        answer = gateway.fetch(url, **options)
        assert answer.status == 403 and "does not serve your network" in answer.text


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize(
    "host", ["127.0.0.1", "localhost", "rebound.test", "2130706433", "[::ffff:7f00:1]", "0.0.0.0"]
)
def test_a_remote_client_cannot_reach_the_gateways_loopback(gateway, web, scheme, host):
    before = web.connections
    answer = gateway.fetch(f"{scheme}://{host}:{web.port}/", **remote())
    assert answer.status == 403 and "out of reach" in answer.text
    assert web.connections == before


def test_a_local_client_can(gateway, web):
    assert gateway.fetch(web.page(f"http://rebound.test:{web.port}/", BODY)).body == BODY


def test_nor_can_a_remote_client_through_a_relay(gateway, web):
    gateway.command("list", "add", "no-inspect", "relayed.test")
    url = web.page(f"https://relayed.test:{web.port}/", BODY)

    def is_relayed():
        try:
            return gateway.fetch(url, ca=web.ca).body == BODY
        except OSError:
            return False

    eventually(is_relayed)
    before = web.connections
    with pytest.raises(OSError):
        gateway.fetch(url, ca=web.ca, **remote())
    assert web.connections == before


def test_the_listener_serves_a_pac_file_and_forwards_nothing_by_host(gateway, web):
    def ask(path, host):
        with gateway.client() as client:
            client.socket.sendall(f"GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
            return finish(client.response())

    pac = ask("/proxy.pac", "gateway.example:3128")
    assert pac.headers["Content-Type"] == "application/x-ns-proxy-autoconfig"
    assert 'return "PROXY gateway.example:3128";' in pac.text
    assert f'"PROXY 127.0.0.1:{gateway.port}"' in ask("/proxy.pac", 'a";alert(1);"').text
    assert ask("/lurewall-ca.pem", "a").body == gateway.home.certificate.read_bytes()
    assert ask("/", web.authority_text).status == ask("/test", "lurewall.internal").status == 400
    assert gateway.fetch(f"{gateway.url}/").status == 400


def test_a_live_change_never_opens_the_proxy(tmp_path):
    with Filter(tmp_path / "home", settings=GATEWAY, program=SCRIPTED) as gateway:
        gateway.configure(f'[proxy]\nbalancers = ["{BALANCER}"]\n')
        gateway.printed("last good settings stay in force")
        assert gateway.fetch("http://lurewall.internal/", **remote("198.51.100.1")).status == 403
        with gateway.client(**remote()) as client:
            assert client.fetch("https://lurewall.internal/").status == 200
            gateway.configure("")
            eventually(lambda: client.fetch("https://lurewall.internal/").status == 403)


def test_sign_in_and_the_parents_own(tmp_path):
    users = tmp_path / "users"
    users.write_text("anna:{SHA}5en6G6MezRroT3XKqkdPOmY/BfQ=\n")
    anna = {"authorization": basic("anna:secret")}
    with Web() as web:
        upstream = web.url.replace("://", "://gate:p%40ss@")
        settings = f'[proxy]\nhtpasswd = "{users}"\nupstream = "{upstream}"\n'
        with Filter(tmp_path / "home", trusts=web, settings=settings, program=SCRIPTED) as proxy:
            plain, secure = (web.page(f"{scheme}://a.example/", BODY) for scheme in ("http", "https"))
            for url in (plain, secure):
                for wrong in (None, basic("anna:wrong"), basic("bert:secret"), "Basic ???"):
                    answer = proxy.fetch(url, "POST", PAGE, b"x" * 200_000, authorization=wrong)
                    assert answer.status == 407 and answer.headers["Proxy-Authenticate"].startswith("Basic")
            assert web.connections == 0
            assert proxy.fetch(plain, **anna).body == proxy.fetch(secure, **anna).body == BODY
            with proxy.client(**anna) as client:
                client.connect("a.example:80")
                assert client.fetch(plain).body == BODY
            sent = [request.headers["Proxy-Authorization"] for request in web.requests + web.tunnels]
            assert sent == [basic("gate:p@ss"), None, None, basic("gate:p@ss"), basic("gate:p@ss")]
            proxy.fetch(web.page("https://b.example/", PAYLOAD), **anna)
            assert [event["user"] for event in proxy.events()] == ["anna"]
            with proxy.client(**anna) as client:
                assert client.fetch(secure).status == 200
                rewrite(users, "bert:secret\n")
                eventually(lambda: client.fetch(secure).status == 407)
            # A browser cannot sign in inside a tunnel, and would keep one of HTTP/2 for every reload.
            with Multiplexing(proxy.client(authorization=basic("bert:secret")), secure) as browser:
                assert browser.fetch("/").status == 200
                rewrite(users, "anna:secret\n")
                eventually(lambda: proxy.fetch(secure, **anna).status == 200)
                assert browser.fetch("/").reset == ErrorCodes.REFUSED_STREAM
                browser.until(lambda: browser.is_closing)
            assert "p@ss" not in proxy.output and "p%40ss" not in proxy.output


def test_the_address_survives_haproxy(gateway, program, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (tmp_path / "haproxy.cfg").write_text(
            "listen proxy\n mode tcp\n timeout connect 30s\n timeout client 30s\n timeout server 30s\n"
            f" bind fd@{listener.fileno()}\n"
            f" server a 127.0.0.1:{gateway.port} source {BALANCER} send-proxy-v2\n"
        )
        command = [program("haproxy"), "-db", "-f", tmp_path / "haproxy.cfg"]
        with subprocess.Popen(command, pass_fds=[listener.fileno()]) as haproxy:
            try:
                with Client(listener.getsockname()[1], None, source="127.0.0.33") as client:
                    assert "127.0.0.33" in client.fetch("http://lurewall.internal/").text
            finally:
                haproxy.terminate()


def test_ssh_is_not_relayed_for_another_machine(web, tmp_path):
    with Filter(tmp_path / "home", parent=web, settings=GATEWAY, program=SCRIPTED) as gateway:
        with gateway.client(**remote()) as client:
            assert client.connect("gated.example:22").status == 200
            client.socket.sendall(b"SSH-2.0-client\r\n")
            assert client.socket.recv(99) == b""
        assert "gated.example" not in [tunnel.host for tunnel in web.tunnels]
