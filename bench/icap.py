"""Squid with the ICAP service beside Lurewall's own proxy: `python bench/icap.py --corpus DIR`.

The load is one real page, never seen before, to 50 small requests.
"""

import argparse
import shlex
from pathlib import Path

from proxies import peers
from proxies.load import median_load, real_pages, warm_up
from proxies.origin import origin

from addon.listener import free_endpoints

SHIPPED = Path(__file__).parents[1] / "deploy" / "squid-lurewall.conf"
PAGE_EVERY = 51


def squid_with_icap(workers: int) -> peers.Command:
    def command(folder: Path, port: int, parent: int) -> list[str]:
        listen = str(free_endpoints()[0])
        squid = peers.squid(folder, port, parent)
        with (folder / "squid.conf").open("a") as configuration:
            configuration.write(SHIPPED.read_text().replace("127.0.0.1:1344", listen))
        icap = f"lurewall icap --listen {listen} --console 127.0.0.1:0 --workers {workers}"
        # Squid starts once the service has printed that it is ready.
        return ["sh", "-c", f"{icap} | (read ready; exec {shlex.join(squid)})"]

    return command


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--seconds", type=int, default=5)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    peers.install()
    setups = {
        "Own proxy, 1 worker": peers.lurewall(1),
        "Own proxy, 2 workers": peers.lurewall(2),
        "Squid and ICAP, 1 worker": squid_with_icap(1),
        "Squid and ICAP, 2 workers": squid_with_icap(2),
        "Squid alone": peers.squid,
    }
    rates = []
    print("| Set-up | Requests/s | CPU ms each | Refused |\n|---|---|---|---|")
    urls, pages = real_pages(options.corpus)
    with origin(pages) as parent:
        for name, command in setups.items():
            with peers.running(command, parent) as proxy:
                warm_up(proxy, urls)
                median = median_load(proxy, urls, options.seconds, PAGE_EVERY, options.rounds)
            rates.append(median.rate)
            print(f"| {name} | {median.rate:,.0f} | {median.cpu_ms:.2f} | {median.refused} |", flush=True)
    alone, best = rates[2] / rates[0], max(rates[2:4]) / max(rates[:2])
    print(f"One worker each: {alone:.1f} times. Each at its best: {best:.1f} times. (Target 3.)")


if __name__ == "__main__":
    main()
