"""A full page verdict, from bytes to action, beside BeautifulSoup plus esprima on every inline script.

Run as `python bench/verdict.py --corpus DIR [--split valid] [--every N] [--no-floods]`. Times are CPU
times. Each page is judged once, so no cache holds its hosts. The peer only parses and tokenises: it reaches
no verdict.
"""

import argparse
import gc
import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import batched, count, islice
from operator import itemgetter
from pathlib import Path

import esprima
from bs4 import BeautifulSoup

from features.address import parse_address
from features.content import MAX_DOCUMENT_BYTES, Content, Media
from model.assessment import Stance
from model.corpus import Corpus
from model.detector import Detector

type Page = tuple[str, bytes]

_WARM_UP = 20
_TURN = 50
"""The two sides take turns of so many pages, so that a change in the machine's pace slows both alike."""
_LOGIN = "<title>Sign in</title><form><input name=user><input type=password></form>"
# Flagged, and with a script to decode, so that the tables which are built on first use are there.
_KIT = f"<title>PayPal</title>{_LOGIN}<script>eval(String.fromCharCode({'97,' * 16}))</script>"
_SCRIPT = f"{_LOGIN}<script>eval(atob(a), String.fromCharCode(a.charCodeAt(i % key.length)));"
# A beginning, and what is repeated after it. Each `@` becomes a number of its own.
_FLOODS = {
    "comments": (_LOGIN, "<!-- padding -->"),
    "text": (_LOGIN, "<p>Plain words, one after another.</p>"),
    "text in other alphabets": (_LOGIN, "Пароль 𝐏𝐚𝐬𝐬 密码 é "),
    "character references": (_LOGIN, "&amp;&#@;"),
    "links": (_LOGIN, '<a href="https://@.example/">link</a>'),
    "fields": (_LOGIN, "<input name=a>"),
    "attributes": (f"{_LOGIN}<p", " on@=a"),
    "handlers": (_LOGIN, "<p onclick=eval(@)>"),
    "hidden nested elements": (_LOGIN, "<div hidden>"),
    "nested tables": (_LOGIN, "<table><td>"),
    "elements in an inline frame": (f'{_LOGIN}<iframe srcdoc="', "<p>a"),
    "small scripts": (_LOGIN, "<script>eval(atob('@'))</script>"),
    "marks in a script": (_SCRIPT, "`${a/@}`"),
    "escapes in a script": (f'{_SCRIPT}"', r"\x61%41"),
    "encoded strings": (_SCRIPT, 'a="QUJDQUJDQUJDQUJD@";'),
    "packed scripts": (_SCRIPT, "}('0 0',62,1,'a@|b'.split('|'))"),
    "XML elements": ("<svg>", "<g/>"),
}


def peer(page: Page) -> None:
    for script in BeautifulSoup(page[1], "html.parser", from_encoding="utf-8").find_all("script"):
        if script.string and "json" not in script.get("type", ""):
            with suppress(esprima.Error):
                esprima.tokenize(script.string)


def flood(beginning: str, unit: str, size: int) -> Content:
    body = bytearray(beginning.encode())
    for number in count(100_000):
        if len(body) + 100 > size:
            break
        body += unit.replace("@", str(number)).encode()
    # The end closes the attribute or the tag that some floods are in.
    return Content(bytes(body) + b'">', Media.XML if beginning == "<svg>" else Media.HTML, "utf-8")


def milliseconds[Input](work: Callable[[Input], object], given: Input) -> float:
    start = time.process_time()
    work(given)
    return (time.process_time() - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--split", default="valid")
    parser.add_argument("--every", type=int, default=1, help="take every Nth page")
    parser.add_argument("--floods", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    rows = islice(Corpus(options.corpus).pages(options.split), 0, None, options.every)
    pages = [(row.url, row.html.encode(errors="replace")) for row in rows if row.html]
    detector, stance = Detector.load(), Stance()

    def request(page: Page) -> object:
        return detector.assess_urls([parse_address(page[0])], stance)

    def verdict(page: Page) -> tuple[float, float]:
        """The time for the address, as at the request, and then from the bytes to the action."""
        at_request = milliseconds(request, page)
        judge = partial(detector.assess_content, parse_address(page[0]), stance=stance)
        return at_request, milliseconds(judge, Content(page[1], charset="utf-8"))

    for page in [("https://unknown-site.example/", _KIT.encode()), *pages[:_WARM_UP]]:
        verdict(page)
        peer(page)
    pages = pages[_WARM_UP:]
    ours, theirs = [], []
    for turn in batched(pages, _TURN):
        ours += map(verdict, turn)
        theirs += [milliseconds(peer, page) for page in turn]
        # The peer's trees are cyclic garbage, which would otherwise be collected in the other's time.
        gc.collect()
    print(f"{len(pages):,} pages, mean {statistics.mean(len(body) for _, body in pages) / 1000:.0f} KB\n")
    print("| Work | Mean | Median | 99th percentile | Times as fast |\n|---|---|---|---|---|")
    for name, times in (
        ("BeautifulSoup and esprima", theirs),
        ("Lurewall, from the bytes to the action", [*map(itemgetter(1), ours)]),
        ("The same, with the address's verdict at the request", [*map(sum, ours)]),
    ):
        figures = (statistics.mean(times), statistics.median(times), statistics.quantiles(times, n=100)[98])
        cells = " | ".join(f"{figure:.2f} ms" for figure in figures)
        print(f"| {name} | {cells} | {sum(theirs) / sum(times):.1f} |")
    print()
    if options.floods:
        judge = partial(detector.assess_content, parse_address("https://example.net/"), stance=stance)
        print("| A page flooded with | 1 MiB | 4 MiB | 16 MiB |\n|---|---|---|---|")
        for name, parts in _FLOODS.items():
            times = [milliseconds(judge, flood(*parts, MAX_DOCUMENT_BYTES // share)) for share in (16, 4, 1)]
            print(f"| {name} | {' | '.join(f'{figure:,.0f} ms' for figure in times)} |", flush=True)


if __name__ == "__main__":
    main()
