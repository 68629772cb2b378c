"""Lurewall beside fraudurl on the same addresses: what each catches, and how fast, by their own commands.

Run as `python bench/urls.py --corpus DIR [--split valid] [--rows N]`. fraudurl is installed into a
temporary folder. Times are CPU times with start-up, the median of three turns each.
Nothing is fetched from any address.
"""

import argparse
import csv
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from features.address import parse_address
from model.assessment import Stance
from model.corpus import Corpus, Label, Row
from model.detector import Detector
from model.evaluation.measures import Curve

PEER = "fraudurl==1.0.1"
ROUNDS = 3
FALSE_ALARMS = (0.001, 0.01)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def run(command: Sequence[str | Path], output: Path, **environment: str) -> Cost:
    # A child's peak memory starts from its parent's, so a small process in between does the measuring.
    meter = (
        "import resource, subprocess, sys; status = subprocess.call(sys.argv[1:]);"
        "use = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(use.ru_utime + use.ru_stime, use.ru_maxrss / 1024, file=sys.stderr); sys.exit(status > 1)"
    )
    with output.open("wb") as sink:
        done = subprocess.run(
            [sys.executable, "-c", meter, *command],
            stdout=sink,
            stderr=subprocess.PIPE,
            env=os.environ | environment,
        )
    if done.returncode:
        sys.exit(done.stderr.decode())
    return Cost(*map(float, done.stderr.split()[-2:]))


def lurewall(urls: Sequence[str], folder: Path) -> tuple[list[float], Cost]:
    source, output = folder / "urls.txt", folder / "lurewall.jsonl"
    source.write_text("\n".join(urls), encoding="utf-8")
    command = [Path(sys.executable).with_name("lurewall"), "check", "--json", "--input", source]
    cost = run(command, output, LUREWALL_HOME=str(folder / "home"))
    with output.open("rb") as lines:
        return [orjson.loads(line)["score"] for line in lines], cost


def fraudurl(urls: Sequence[str], folder: Path) -> tuple[list[float], Cost]:
    uv = shutil.which("uv") or Path(__file__).parents[1] / ".tools/bin/uv"
    subprocess.run(
        [uv, "pip", "install", "-q", "--python", sys.executable, "--target", folder, PEER], check=True
    )
    source, output = folder / "urls.csv", folder / "fraudurl.csv"
    with source.open("w", encoding="utf-8", newline="") as sink:
        csv.writer(sink).writerows([url] for url in ("url", *urls))
    command = [sys.executable, "-m", "fraudurl", source, "-o", output, "--workers", "1", "--quiet"]
    cost = run(command, folder / "fraudurl.log", PYTHONPATH=str(folder))
    with output.open(encoding="utf-8-sig", newline="") as rows:
        return [float(row["fraud_probability"] or 0) for row in csv.DictReader(rows)], cost


def print_accuracy(name: str, rows: Sequence[Row], scores: Sequence[float]) -> None:
    labels, values = np.array([row.label for row in rows]), np.array(scores)
    for label in (Label.PHISHING, Label.MALWARE):
        kept = (labels == label) | (labels == Label.BENIGN)
        curve = Curve.of(labels[kept] == label, values[kept])
        caught = " / ".join(f"{curve.recall_at(rate).value:.1%}" for rate in FALSE_ALARMS)
        print(f"  {name}, {label}: {caught}")


def print_latency(urls: Sequence[str]) -> None:
    started = time.process_time()
    detector, stance = Detector.load(), Stance()
    print(f"Loading the model: {time.process_time() - started:.2f} s")
    times = []
    for address in map(parse_address, urls):
        started = time.thread_time()
        detector.assess_urls([address], stance)
        times.append(1000 * (time.thread_time() - started))
    median, slowest = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"One address at a time: median {median:.2f} ms, 99% within {slowest:.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--split", choices=("valid", "test"), default="test")
    parser.add_argument("--rows", type=int, default=1_000_000, help="lines for the run that checks memory")
    options = parser.parse_args()
    rows = list(Corpus(options.corpus).urls(options.split))
    random.Random(0).shuffle(rows)
    # The scheme tells which list a row came from, so neither tool may see it.
    urls = [f"https://{row.url.partition('://')[2]}" for row in rows]
    print_latency(urls[:5000])
    with tempfile.TemporaryDirectory() as name:
        rounds = [[tool(urls, Path(name)) for tool in (lurewall, fraudurl)] for _ in range(ROUNDS)]
        results = {
            tool: sorted(runs, key=lambda run: run[1].seconds)[ROUNDS // 2]
            for tool, runs in zip(("lurewall", "fraudurl"), zip(*rounds, strict=True), strict=True)
        }
        _, long_run = lurewall(list(islice(cycle(urls), options.rows)), Path(name))
    print(f"Caught at {' / '.join(f'{rate:.1%}' for rate in FALSE_ALARMS)} false alarms:")
    for tool, (scores, _) in results.items():
        print_accuracy(tool, rows, scores)
    print(f"Speed on {len(urls):,} addresses:")
    for tool, (_, cost) in results.items():
        print(f"  {tool}: {len(urls) / cost.seconds:,.0f} a second, {cost.megabytes:.0f} MB")
    print(f"  ratio: {results['fraudurl'][1].seconds / results['lurewall'][1].seconds:.1f}")
    print(
        f"lurewall on {options.rows:,} lines: {options.rows / long_run.seconds:,.0f} a second, "
        f"{long_run.megabytes:.0f} MB"
    )


if __name__ == "__main__":
    main()
