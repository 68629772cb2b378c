"""Putting a proxy under load with wrk."""

import json
import re
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from features.address import parse_address
from model.corpus import Corpus
from proxies.peers import Running

PAGES = 500
CONNECTIONS = 32
WARM_UP_SECONDS = 8
SETTLE_SECONDS = 4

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


def warm_up(proxy: Running, urls: list[str]) -> None:
    """Pages, unmeasured, with which a proxy starts its helpers and grows to its working size."""
    load(proxy, urls, WARM_UP_SECONDS, 1)
    time.sleep(SETTLE_SECONDS)


def median_load(proxy: Running, urls: list[str], seconds: int, page_every: int, rounds: int) -> Load:
    loads = [load(proxy, urls, seconds, page_every) for _ in range(rounds)]
    return sorted(loads, key=lambda one: one.rate)[rounds // 2]


def real_pages(corpus: Path) -> tuple[list[str], list[bytes]]:
    pages = [row for row in Corpus(corpus).pages("test") if not row.is_malicious]
    if len(pages) < PAGES:
        raise SystemExit(f"{corpus} has fewer than {PAGES} benign test pages.")
    chosen = [pages[len(pages) * index // PAGES] for index in range(PAGES)]
    addresses = [parse_address(row.url) for row in chosen]
    urls = [f"http://{address.host}{address.path}" for address in addresses]
    return urls, [(row.html or "").encode(errors="replace") for row in chosen]
