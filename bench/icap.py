"""Squid with the ICAP service beside Lurewall's own proxy: `python bench/icap.py --corpus DIR`.

The load is one real page, never seen before, to 50 small requests.
"""

import argparse
import shlex
import time
from pathlib import Path

from proxies import peers
from proxies.origin import origin
from proxy import SETTLE_SECONDS, load, real_pages

from addon.listener import free_endpoints

SHIPPED = Path(__file__).parents[1] / "deploy" / "squid-lurewall.conf"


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
                time.sleep(SETTLE_SECONDS)
                _, median, _ = sorted(
                    (load(proxy, urls, options.seconds, 51) for _ in range(3)), key=lambda one: one.rate
                )
            rates.append(median.rate)
            print(f"| {name} | {median.rate:,.0f} | {median.cpu_ms:.2f} | {median.refused} |", flush=True)
    print(f"One worker: {rates[2] / rates[0]:.1f} times. Two: {rates[3] / rates[1]:.1f} times. (Target 3.)")


if __name__ == "__main__":
    main()
