"""The proxy beside mitmdump, e2guardian and Squid, on loopback: `python bench/proxy.py --corpus DIR`.

Needs Linux, and installs the peers with apt if they are missing. A parent proxy on loopback answers
for every site.
"""

import argparse
import http.client
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from proxies import peers
from proxies.origin import HUGE_BYTES, origin
from proxies.peers import Running, running

from features.address import parse_address
from model.corpus import Corpus

PAGES = 500
CONNECTIONS = 32
SOAK_REQUESTS = 200_000
MOST_REFUSED = 0.05
WARM_UP_SECONDS = 8
"""Of pages, unmeasured, in which each proxy starts its helpers and grows to its working size."""
SETTLE_SECONDS = 4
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

# One request in `every` is for a page. Its query is new each time, so that no verdict comes from a cache.
SCRIPT = """
local urls, every, n = {%(urls)s}, %(every)d, 0
request = function()
  n = n + 1
  local url, headers = "http://static.example/a.png", {["User-Agent"] = "Mozilla/5.0", Accept = "image/*"}
  if every > 0 and n %% every == 0 then
    local page = math.floor(n / every) %% #urls
    url = urls[page + 1] .. "?n=" .. (%(start)d + n)
    headers.Accept, headers["X-Want"] = "text/html", tostring(page)
  end
  headers.Host = url:match("//([^/]*)")
  return wrk.format("GET", url, headers)
end
"""
RESERVED_URLS = [f"http://site{number}.example/" for number in range(PAGES)]


@dataclass(frozen=True)
class Load:
    requests: int
    rate: float
    cpu_ms: float
    refused: int


def load(proxy: Running, urls: list[str], seconds: int, page_every: int) -> Load:
    with tempfile.NamedTemporaryFile("w", suffix=".lua") as script:
        table = ",".join(map(json.dumps, urls))
        script.write(SCRIPT % {"urls": table, "every": page_every, "start": time.time() % 1000 * 100_000})
        script.flush()
        command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout", "30s", "-s", script.name]
        before = proxy.cpu_seconds()
        report = subprocess.check_output([*command, f"http://127.0.0.1:{proxy.port}"], text=True)
    requests = int(re.findall(r"(\d+) requests in", report)[0])
    rate = float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])
    refused = sum(map(int, re.findall(r"Non-2xx or 3xx responses: (\d+)", report)))
    return Load(requests, rate, 1000 * (proxy.cpu_seconds() - before) / max(requests, 1), refused)


def real_pages(corpus: Path) -> tuple[list[str], list[bytes]]:
    pages = [row for row in Corpus(corpus).pages("test") if not row.is_malicious]
    if len(pages) < PAGES:
        raise SystemExit(f"{corpus} has fewer than {PAGES} benign test pages.")
    chosen = [pages[len(pages) * index // PAGES] for index in range(PAGES)]
    addresses = [parse_address(row.url) for row in chosen]
    urls = [f"http://{address.host}{address.path}" for address in addresses]
    return urls, [(row.html or "").encode(errors="replace") for row in chosen]


def compare(parent: int, real_urls: list[str], names: list[str], seconds: int, rounds: int) -> None:
    print("| Proxy | 1 KB requests/s | CPU ms | Pages/s | CPU ms | Refused | Ready, s | MB a worker |")
    print("|---|---|---|---|---|---|---|---|")
    small, pages = {}, {}
    for name in names:
        # Only Lurewall's work depends on a page's address, and only it is known to resolve no name.
        urls = real_urls if name.startswith("Lurewall") else RESERVED_URLS
        with running(PROXIES[name], parent) as proxy:
            load(proxy, urls, WARM_UP_SECONDS, 1)
            time.sleep(SETTLE_SECONDS)
            small[name], pages[name] = (
                sorted((load(proxy, urls, seconds, every) for _ in range(rounds)), key=lambda one: one.rate)[
                    rounds // 2
                ]
                for every in (0, 1)
            )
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
