"""What `scripts/fuzz` runs. Any unexpected error is a find.

An input's first byte picks the reader. Patterns and parsers in C give the fuzzer no guidance, so it starts
from generated seeds and the code's own words. For a page or a script, the second byte picks a wrapping that
is put on after mutation, since a mutated encoding seldom decodes.
"""

import ast
import json
import math
import re
import sys
import zlib
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import quote

import atheris
import brotli
import zstandard

with atheris.instrument_imports(include=["addon", "features", "model"]):
    from addon.proxy.mitm.http1 import read_request_head, read_response_head
    from addon.settings.schema import Settings
    from addon.verdict.policy import Policies
    from addon.wire.coding import Decoder
    from addon.wire.media import Doubt, label_of, sniff
    from features.address import AddressError, parse_address, refanged
    from features.content import Content, Media
    from model.detector import Detector

from model.samples.hosts import HostPool
from model.samples.pages import Side, honest_pages, hostile_pages
from tests.features.script.wrappers import ENCODINGS, atob, b64, packed
from tests.model.test_script_rules import HOSTILE

ROOT = Path(__file__).parents[1]
DETECTOR, STANCE = Detector.load(), Policies(Settings()).default.stance
SITE = parse_address("https://site.example/")
LIMIT = 100_000
COMPRESSORS = {
    "gzip": lambda data: zlib.compress(data, wbits=31),
    "deflate": zlib.compress,
    "br": brotli.compress,
    "zstd": zstandard.compress,
}
CHARSETS = [None, "utf-8", "utf-16le", "shift_jis", "iso-2022-jp", "x-user-defined", "replacement", "none"]
PAGE_WRAPPINGS = [
    lambda text: f'<iframe srcdoc="{escape(text)}"></iframe>',
    lambda text: f'<embed src="data:text/html;base64,{b64(text)}">',
    lambda text: f"<script>document.write({atob(text)})</script>",
    lambda text: f"<script>document.write(unescape('{quote(text)}'))</script>",
]
SCRIPT_WRAPPINGS = [packed, *(lambda text, hide=hide: f"eval({hide(text)})" for hide in ENCODINGS.values())]


def check(verdict):
    assert 0 <= verdict.score <= 1
    assert not any(map(math.isinf, verdict.vector.values()))
    json.dumps([reason.text for reason in verdict.reasons], ensure_ascii=False).encode()


def address(data):
    with suppress(AddressError):
        found = parse_address(refanged(data.decode(errors="replace")))
        assert parse_address(found.url).url == found.url
        check(DETECTOR.assess_urls([found], STANCE, explain=True)[0])


def heads(data):
    lines = [line for line in data.split(b"\n") if line]
    with suppress(ValueError):
        read_response_head([b"HTTP/1.1 200 OK", *lines])
    with suppress(ValueError):
        read_request_head([b"GET http://%s HTTP/1.1" % b"".join(lines[:1]), *lines[1:]])
    label_of(data.decode("latin-1"))
    for doubt in Doubt:
        sniff(doubt, data)


def codings(data):
    for name in COMPRESSORS:
        decoder = Decoder(name, LIMIT)
        for piece in (data[:9], data[9:]):
            decoder.raw += piece
            decoder.advance()
        assert len(decoder.body) < 3 * LIMIT
    decoder = Decoder("gzip", LIMIT)
    decoder.raw += COMPRESSORS["gzip"](data)
    decoder.advance(is_end=True)
    assert decoder.body == data


def content(media, wrappings=()):
    def read(data):
        way, body = int.from_bytes(data[:1]), data[1:]
        charset = CHARSETS[way % len(CHARSETS)]
        if wrappings and way >= 128:
            # Some wrappings take only so many words, or only ASCII.
            text = body[:4000].decode("ascii", "ignore")
            body, charset = wrappings[way % len(wrappings)](text).encode(), None
        check(DETECTOR.assess_content(SITE, Content(body, media, charset), STANCE, explain=True))

    return read


page, xml = content(Media.HTML, PAGE_WRAPPINGS), content(Media.XML)
script = content(Media.SCRIPT, SCRIPT_WRAPPINGS)
READERS = [address, heads, codings, page, xml, script]


def seeds():
    """Each reader, with inputs that get far into it."""
    hosts = HostPool.of(["https://site.example.org/", "https://tenant.github.io/"], ())
    for row in [*honest_pages(Side.TRAIN, hosts, 1), *hostile_pages(Side.TRAIN, hosts, 1)]:
        yield address, row.url.encode()
        yield from ((page, way + row.html.encode()) for way in (b"\x01", b"\x82"))
    codes = [code for group in HOSTILE.values() for code in group]
    codes += [wrap("location.href='https://next.test/'") for wrap in SCRIPT_WRAPPINGS]
    for number, code in enumerate(codes):
        yield from ((script, bytes([way]) + code.encode()) for way in (1, 128 + number % 128))
        yield page, f"\x01<input type=password><script>{code}</script>".encode()
    declared = '<!DOCTYPE a [<!ENTITY e "<b>&#60;i/></b>"><!ATTLIST input type CDATA "password">]>'
    yield xml, f"\x01{declared}<h:html><title/>&e;<form><input/></form></h:html>".encode()
    yield xml, f"\x01<svg onload='a()'><script><![CDATA[{codes[0]}]]><g/></script></svg>".encode()
    for url in (
        "hxxp://u:p@0x7f.1.:80/a/../%41?b#c",
        "http://[::ffff:1.2.3.4]/",
        "xn--pypal-4ve.com/ipfs/Qm",
    ):
        yield address, url.encode()
    yield heads, b"site.example/\nContent-Type: text/html; charset=utf-8\nContent-Length: 1\n folded"
    yield heads, b'text/plain, image/svg+xml;charset="utf-16"'
    yield heads, b"\xef\xbb\xbf <!DOCTYPE html><?xml"
    for compress in COMPRESSORS.values():
        yield from ((codings, compress(body)) for body in (declared.encode(), bytes(4 * LIMIT)))


def words():
    """The fixed parts of the strings and patterns in the code that reads pages and scripts."""
    for path in [*ROOT.glob("features/page/*.py"), *ROOT.glob("features/script/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and ". " not in node.value:
                yield from re.findall(r"[\w.:=<!/%-]{3,40}", node.value)
                yield node.value[:40]


def run(data):
    if data:
        READERS[data[0] % len(READERS)](data[1:])


def prepare(folder):
    (folder / "seeds").mkdir()
    for number, (reader, data) in enumerate(seeds()):
        (folder / "seeds" / str(number)).write_bytes(bytes([READERS.index(reader)]) + data)
    entries = sorted({"".join(f"\\x{byte:02x}" for byte in word.encode()[:60]) for word in words() if word})
    (folder / "words").write_text("".join(f'"{entry}"\n' for entry in entries))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--prepare"]:
        prepare(Path(sys.argv[2]))
    else:
        atheris.Setup(sys.argv, run)
        atheris.Fuzz()
