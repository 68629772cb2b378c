"""The parts of access and reach that need no running filter."""

import asyncio
import base64
import socket
import struct
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from addon.errors import UserError
from addon.home import Home
from addon.proxy import htpasswd, reach
from addon.proxy.balancer import read_client
from addon.proxy.htpasswd import Users
from addon.proxy.mitm.http1 import read_request_head, read_response_head
from addon.settings.file import load_settings

# As `htpasswd` wrote them, for the password sécret.
HASHES = {
    "md5": "$apr1$4ZG8ijDr$Q3fq4ULLM3B8at4gerNZe1",
    "bcrypt": "$2y$05$NJmtn507KMQeesmyY9CA/.4oZ6//5lGrLnpYJwM0.MgXvNh9GsM/O",
    "sha256": "$5$ES/PlcPMMGixR3Mo$8FkpHIrzkLZRSean974VEaUVJ/E5Av0cY6kv5wczxV6",
    "sha512": "$6$qzn4j8UkBQjp7B5E$"
    "NYQ8HogPj8LVxXMgMZjpolax5YcdNQUrOuegSRL4vBJ.0olWqDQIFHbz9oxkJvpi6BGPZoFNeuwJ2J8FRNcKc/",
    "sha1": "{SHA}4NPDM/3N1xhO4z/lGdXdb9NzViA=",
    "crypt": "6bFx3boHSl1aM",
    "plain": "sécret",
}


def identify(users, *credentials):
    async def ask():
        return [
            await users.identify("Basic " + base64.b64encode(one.encode()).decode()) for one in credentials
        ]

    return asyncio.run(ask())


@pytest.mark.parametrize("kind", HASHES)
def test_every_format_of_htpasswd(tmp_path, kind):
    path = tmp_path / "users"
    path.write_text(f"\ufeff# staff\r\n\r\nzoë:{HASHES[kind]}\r\nzoë:other\r\n", encoding="utf-8")
    tries = "zoë:sécret", "zoë:other", "zoë:", "anna:sécret", f"zoë:{HASHES[kind]}x"
    assert identify(Users.read(path), *tries) == ["zoë"] + [None] * 4


@pytest.mark.parametrize("stored", ["!", "*", "$y$j9T$abc", "{SSHA}abc", HASHES["md5"]])
def test_a_hash_is_not_its_own_password(stored):
    assert identify(Users({"anna": stored}), f"anna:{stored}") == [None]


def test_a_password_is_hashed_once(monkeypatch):
    checked = []
    monkeypatch.setattr(htpasswd, "_matches", lambda password, _: checked.append(password) or True)
    assert identify(Users({"anna": "x"}), *["anna:a"] * 5) == ["anna"] * 5
    assert checked == [b"a"]


@pytest.mark.parametrize(
    ("host", "is_own"),
    [
        *(
            (host, True)
            for host in ("127.9.9.9", "[::1]", "::", "169.254.1.1", "fe80::1%lo", "::ffff:169.254.1.1")
        ),
        ("app.localhost", True),
        *((host, False) for host in ("10.0.0.1", "192.0.2.1", "2001:db8::1", "localhost.example")),
    ],
)
def test_the_gateways_own_addresses(host, is_own):
    assert reach.is_gateways_own(host) is is_own


def test_only_addresses_that_passed_the_check_are_dialled(monkeypatch):
    answers = ["127.0.0.1", "169.254.1.1", "192.0.2.1", "::1"]
    dialled = []

    async def dial(found, **_):
        dialled.extend(entry[4][0] for entry in found)
        raise OSError("not really")

    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", (ip, 80)) for ip in answers])
    monkeypatch.setattr(reach, "start_connection", dial)
    with pytest.raises(OSError, match="not really"):
        asyncio.run(reach.connect("mixed.example", 80, is_confined=True))
    assert dialled == ["192.0.2.1"]


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('listen = "0.0.0.0:8080"', "anyone who reaches"),
        ('listen = "[::]:8080"\nallowed_networks = ["::/0"]', "anyone who reaches"),
        ('balancers = ["127.0.0.1"]', "anyone who reaches"),
        ('listen = "0.0.0.0:8080"\nallowed_networks = ["10.0.0.0/8"]', None),
        ('listen = "0.0.0.0:8080"\nhtpasswd = "users"', None),
        ('upstream = "socks5://parent:1080"', "expected a proxy"),
        ('upstream = "http://a:secret@parent:port"', "expected a proxy"),
        ('upstream = "parent:3128"', None),
        ('accepted_certificates = { "router.lan" = "AB:CD" }', "SHA-256"),
    ],
)
def test_settings_that_are_refused(text, mistake):
    home = Home.find().create()
    home.settings.write_text(f"[proxy]\n{text}\n")
    if mistake is None:
        assert load_settings(home).proxy
        return
    with pytest.raises(UserError, match=mistake) as refusal:
        load_settings(home)
    assert "secret" not in str(refusal.value)


@given(st.sampled_from([b"", b"PROXY TCP4 ", b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0"]), st.binary(max_size=60))
def test_any_balancer_header_is_read_or_refused(start, rest):
    async def read():
        reader = asyncio.StreamReader()
        reader.feed_data(start + rest)
        reader.feed_eof()
        return await read_client(reader)

    try:
        client = asyncio.run(read())
    except (ValueError, asyncio.IncompleteReadError):
        return
    assert client is None or reach.client_ip(client[0])


@given(st.text("a.:@/\\?#[]1%", max_size=20))
def test_a_request_target_names_a_plain_host_or_is_refused(rest):
    try:
        request = read_request_head([f"GET http://{rest} HTTP/1.1".encode()])
    except ValueError:
        return
    assert set(request.host) <= set("a.:1") and request.path.startswith("/")


@given(
    st.lists(
        st.tuples(
            st.sampled_from([b"Content-Length", b"transfer-encoding ", b" x", b"a\rContent-Length"]),
            st.sampled_from(
                [b"", b"5", b"05", b"5,5", b"-1", b"chunked", b"gzip, Chunked", b"identity", b"x\ry"]
            ),
        )
    )
)
def test_a_response_has_one_framing(fields):
    try:
        response = read_response_head(
            [b"HTTP/1.1 200 OK", *(name + b": " + value for name, value in fields[:4])]
        )
    except ValueError as error:
        assert "differ" in str(error)
        return
    lengths, codings = (response.headers.get_all(name) for name in ("content-length", "transfer-encoding"))
    assert (lengths, codings) in (([], []), (["5"], []), ([], ["chunked"]))
    assert not any(b"\r" in value for _, value in response.headers.fields)


def test_a_quiet_connection_to_an_origin_is_probed_before_a_router_forgets_it():
    async def seconds(port):
        _, writer = await reach.connect("127.0.0.1", port, is_confined=False)
        with closing(writer):
            return writer.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE)

    with socket.create_server(("127.0.0.1", 0)) as origin:
        assert asyncio.run(seconds(origin.getsockname()[1])) < 120


def test_an_answer_is_read_although_the_origin_has_reset_the_upload():
    async def answer(origin):
        reader, writer = await reach.connect(*origin.getsockname(), is_confined=False)
        with origin.accept()[0] as connection:
            connection.sendall(b"Too large")
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        while not writer.is_closing():
            writer.write(b"more")
        return await reader.read()

    with socket.create_server(("127.0.0.1", 0)) as origin:
        assert asyncio.run(answer(origin)) == b"Too large"
