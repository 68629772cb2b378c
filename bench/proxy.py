"""The proxy beside mitmdump, e2guardian and Squid, on loopback: `python bench/proxy.py --corpus DIR`.

Needs Linux, and installs the peers with apt if they are missing. A parent proxy on loopback answers
for every site.
"""

import argparse
import http.client
import os
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from proxies import peers
from proxies.load import PAGES, SETTLE_SECONDS, load, median_load, real_pages, warm_up
from proxies.origin import HUGE_BYTES, origin
from proxies.peers import running

SOAK_REQUESTS = 200_000
MOST_REFUSED = 0.05
IMAGE = {"Accept": "image/*", "User-Agent": "Mozilla/5.0"}
PAGE = {"Accept": "text/html", "User-Agent": "Mozilla/5.0"}

PROXIES = {
    "Lurewall, 1 worker": peers.lurewall(1),
    "Lurewall, 2 workers": peers.lurewall(2),
    "mitmdump": peers.mitmdump,
    "e2guardian": peers.e2guardian,
    "Squid": peers.squid,
}
HEAVY_UNITS = {
    "text": b"<p>Some plain words, and <a href='/next'>a link</a>.</p>\n",
    "nesting": b"<div>",
    "forms": b"<form action=//a.example><input type=password name=p></form>",
    "scripts": b"<script>eval(unescape(atob('YWJj')+String.fromCharCode(1,2)))</script>",
}
HEAVY_SIZES = (30_000, 60_000, 250_000, 1_000_000, 15_000_000)

RESERVED_URLS = [f"http://site{number}.example/" for number in range(PAGES)]


def compare(parent: int, real_urls: list[str], names: list[str], seconds: int, rounds: int) -> None:
    print("| Proxy | 1 KB requests/s | CPU ms | Pages/s | CPU ms | Refused | Ready, s | MB a worker |")
    print("|---|---|---|---|---|---|---|---|")
    small, pages = {}, {}
    for name in names:
        # Only Lurewall's work depends on a page's address, and only it is known to resolve no name.
        urls = real_urls if name.startswith("Lurewall") else RESERVED_URLS
        with running(PROXIES[name], parent) as proxy:
            warm_up(proxy, urls)
            small[name], pages[name] = (median_load(proxy, urls, seconds, every, rounds) for every in (0, 1))
            memory = f"{proxy.worker_megabytes():.0f}" if name.startswith("Lurewall") else ""
        figures = [f"{one.rate:,.0f} | {one.cpu_ms:.2f}" for one in (small[name], pages[name])]
        refused = pages[name].refused / max(pages[name].requests, 1)
        if refused > MOST_REFUSED:
            raise SystemExit(f"{name} refused {refused:.0%} of the honest pages, so its rate means nothing.")
        print(
            f"| {name} | {' | '.join(figures)} | {refused:.1%} | {proxy.ready_seconds:.2f} | {memory} |",
            flush=True,
        )
    for work, loads, ours, theirs, target in (
        ("Small requests", small, "Lurewall, 1 worker", "mitmdump", 1),
        ("Small requests", small, "Lurewall, 2 workers", "mitmdump", 1.8),
        ("Pages", pages, "Lurewall, 2 workers", "e2guardian", 4),
    ):
        if ours in loads and theirs in loads:
            print(
                f"{work}: {ours} / {theirs} = {loads[ours].rate / loads[theirs].rate:.2f} (target {target})"
            )


def ask(connection: http.client.HTTPConnection, wanted: object, headers: dict[str, str]) -> float:
    start = time.perf_counter()
    connection.request("GET", f"http://bench.example/?{start}", headers={**headers, "X-Want": str(wanted)})
    response = connection.getresponse()
    while response.read(1 << 20):
        pass
    return time.perf_counter() - start


def heavy(parent: int) -> None:
    print("Another client's longest wait while one heavy page is judged (and that page's own), in ms:")
    print("| Page |", *(f"{size:,} bytes |" for size in HEAVY_SIZES))
    print("|---" * (len(HEAVY_SIZES) + 1) + "|")
    with running(peers.lurewall(1), parent) as proxy, ThreadPoolExecutor(1) as pool:
        time.sleep(SETTLE_SECONDS)
        other, own = (http.client.HTTPConnection("127.0.0.1", proxy.port) for _ in range(2))
        for row, name in enumerate(HEAVY_UNITS):
            cells = []
            for column in range(len(HEAVY_SIZES)):
                longest, took = [], []
                for _ in range(3):
                    page = pool.submit(ask, own, PAGES + row * len(HEAVY_SIZES) + column, PAGE)
                    waits = [ask(other, "image", IMAGE)]
                    while not page.done():
                        time.sleep(0.002)
                        waits.append(ask(other, "image", IMAGE))
                    longest.append(max(waits))
                    took.append(page.result())
                cells.append(
                    f"{1000 * statistics.median(longest):.0f} ({1000 * statistics.median(took):,.0f})"
                )
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def soak(parent: int, urls: list[str]) -> None:
    with running(peers.lurewall(1), parent) as proxy:
        done = 0
        while done < SOAK_REQUESTS:
            done += load(proxy, urls, 10, page_every=20).requests
            print(f"{done:>9,} requests, one in 20 a page: {proxy.worker_megabytes():.1f} MB", flush=True)
        before = proxy.worker_megabytes()
        connection = http.client.HTTPConnection("127.0.0.1", proxy.port)
        connection.request("GET", "http://bench.example/", headers={"X-Want": "huge"})
        response = connection.getresponse()
        time.sleep(5)
        growth, start = proxy.worker_megabytes() - before, time.perf_counter()
        while response.read(1 << 20):
            pass
        rate = HUGE_BYTES / 1e6 / (time.perf_counter() - start)
        print(f"A 1 GiB download adds {growth:.1f} MB while paused, and then runs at {rate:.0f} MB/s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="of compare, heavy and soak; all by default")
    parser.add_argument("--corpus", type=Path, default=os.environ.get("LUREWALL_CORPUS"))
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="a pattern for the proxies to compare")
    options = parser.parse_args()
    parts = set(options.parts or ("compare", "heavy", "soak"))
    if options.corpus is None or parts - {"compare", "heavy", "soak"}:
        parser.error("give --corpus DIR, and no parts but compare, heavy and soak")
    peers.install()
    urls, pages = real_pages(options.corpus)
    print(f"{len(pages)} pages, of {statistics.mean(map(len, pages)) / 1000:.0f} KB on average.")
    pages += [unit * (size // len(unit)) for unit in HEAVY_UNITS.values() for size in HEAVY_SIZES]
    with origin(pages) as parent:
        if "compare" in parts:
            compare(
                parent,
                urls,
                [name for name in PROXIES if re.search(options.only, name)],
                options.seconds,
                options.rounds,
            )
        if "heavy" in parts:
            heavy(parent)
        if "soak" in parts:
            soak(parent, urls)


if __name__ == "__main__":
    main()
