"""How often drift is reported, rightly and wrongly, and what retraining gains, as tables for the docs.

Run as `python bench/learning.py --corpus DIR [--split valid] [--model DIR] [--only drift|retraining]`.
Times are CPU times. Nothing is fetched from any address.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from pathlib import Path
from random import Random
from timeit import Timer

import numpy as np
import orjson

from addon.home import Home
from addon.learning.sample import Sample
from addon.settings.schema import Settings
from addon.store.database import Store
from features.address import Address, parse_address
from features.content import Content
from features.identity.site import site_of
from model.assessment import Action, Assessment, Stage, Stance
from model.bundle import SHIPPED, Part
from model.corpus import Corpus, Label, Row
from model.detector import Detector
from model.evaluation.measures import Curve
from model.learning.cases import Cases, address_cases, reference_cases
from model.learning.drift import Baseline
from model.learning.lessons import Lesson, PageReader, by_page, lessons_of
from model.samples.disguises import DISGUISES
from model.samples.hosts import HostPool

WINDOWS = 1000
SIZES = {"url": (20, 100, 1000), "page": (10, 30, 100)}
CUTS = {"url": 10, "page": 25}
EDITS = 4
"""The attacker tries this many altered forms, and keeps the one that scores lowest."""


def lurewall(home: Path, *arguments: str | Path) -> tuple[str, float]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    environment = os.environ | {"LUREWALL_HOME": str(home), "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "addon", *arguments], env=environment, stdout=subprocess.PIPE, text=True
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done.stdout, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |".replace("|  |", "| |"), flush=True)


class Watch:
    """Counts the windows that show drift against one reference, by size and by sign."""

    def __init__(self, part: Part, reference: Cases) -> None:
        self.part, self.reference, self._random = part, reference, np.random.default_rng(0)
        self._baselines = [Baseline(part, reference, is_malicious) for is_malicious in (False, True)]
        self._attacks, self._threshold = self._baselines[True], cache(Baseline.threshold)

    def alarms(self, pool: Cases, windows: int = WINDOWS) -> Counter[tuple[int, str]]:
        """Each class that `pool` has makes half of a window."""
        classes, found = [], Counter()
        for is_malicious in np.unique(pool.malicious).tolist():
            baseline, cases = self._baselines[is_malicious], pool.take(pool.malicious == is_malicious)
            classes.append((baseline, baseline.gaps(cases), baseline.scores(cases)))
        for size in SIZES[self.part.name]:
            for _ in range(windows if size // 2 <= min(len(gaps) for _, gaps, _ in classes) else 0):
                far = fallen = False
                for baseline, gaps, scores in classes:
                    rows = self._random.choice(len(gaps), size // 2, replace=False)
                    far |= baseline.distance(gaps[rows]) > self._threshold(baseline, size // 2)
                    fallen |= baseline.have_fallen(scores[rows])
                found.update(
                    {(size, "windows"): 1, (size, "far"): int(far), (size, "drift"): int(far or fallen)}
                )
        return found

    def row(self, title: str, pool: Cases, found: Counter[tuple[int, str]] | None = None) -> list[str]:
        found, cells = found or self.alarms(pool), []
        for size in SIZES[self.part.name]:
            total = found[size, "windows"]
            drift, far = (
                f"{found[size, sign] / max(1, total):.1%}".replace(".0", "") for sign in ("drift", "far")
            )
            cells.append("too few" if not total else drift if far == drift else f"{drift} ({far})")
        flagged = self._attacks.flagged(self._attacks.scores(pool.take(pool.malicious)))
        return [title, f"{flagged:.0%}", *cells]

    def like_the_reference(self) -> list[str]:
        """Windows of sites that were taken out of the reference, over several such cuts."""
        found, cuts = Counter(), CUTS[self.part.name]
        for _ in range(cuts):
            out = self._random.random(len(self.reference)) < 0.3
            watch = Watch(self.part, self.reference.take(~out))
            found += watch.alarms(self.reference.take(out), WINDOWS // cuts)
        return self.row("Taken out of the reference", self.reference, found)

    def lowest(self, forms: Cases) -> Cases:
        """Of each EDITS in a row."""
        places = self._attacks.scores(forms).reshape(-1, EDITS).argmin(axis=1)
        return forms.take(places + EDITS * np.arange(len(places)))

    def print(self, title: str, rows: Iterable[Sequence[str]]) -> None:
        print_table([title, "Attacks flagged", *(f"{size:,} sites" for size in SIZES[self.part.name])], rows)


def with_honest_path(address: Address, honest: Address) -> str:
    return f"https://{address.host}{honest.path}?{honest.query}".rstrip("?")


def under_honest_name(address: Address, honest: Address) -> str:
    prefix = "" if address.is_ip else f"{honest.host}."
    return f"https://{prefix}{address.host}{honest.path.rstrip('/')}{address.path}"


def on_hacked_site(address: Address, honest: Address) -> str:
    return f"https://{honest.host}{address.path}?{address.query}".rstrip("?")


def as_plain_new_site(address: Address, honest: Address) -> str:
    return f"https://{site_of(honest).label}online.com/"


ADDRESS_EDITS = {
    "Attacks given an honest path": with_honest_path,
    "Attacks under an honest name and path": under_honest_name,
    "Attacks moved to honest hosts": on_hacked_site,
    "Attacks at the root of a plain new name": as_plain_new_site,
}


def address_drift(corpus: Corpus, folder: Path, detector: Detector) -> None:
    watch, random = Watch(detector.url.part, reference_cases(folder, detector.url.part)), Random(0)
    valid = lessons_of(shuffled(corpus.urls("valid"))[:20_000], detector)
    honest, attacks = ([each for each in valid if each.is_malicious is label] for label in (False, True))
    models = [each.address for each in honest if not site_of(each.address).hosts_user_content]
    rows = [watch.like_the_reference()]
    for title, edit in ADDRESS_EDITS.items():
        chosen = [attack.address for attack in random.sample(attacks, 3000) for _ in range(EDITS)]
        forms = [parse_address(edit(address, random.choice(models))) for address in chosen]
        rows.append(watch.row(title, watch.lowest(address_cases(detector.url, forms, True))))
    watch.print("Addresses", rows)


def page_drift(corpus: Corpus, split: str, folder: Path, detector: Detector) -> None:
    part, reader, random = detector.page.part, PageReader(detector), Random(0)
    watch, pages = Watch(part, reference_cases(folder, part)), list(corpus.pages(split))
    attacks = list({row.site: row for row in pages if row.is_malicious}.values())
    hacked = [parse_address(row.url).host for row in pages if not row.is_malicious]
    little_known = HostPool.from_corpus(corpus, "valid")
    disguises = [disguise for name, disguise in DISGUISES.items() if name != "padding"]

    def altered(home: Callable[[Row], str]) -> Cases:
        forms = []
        for row in (row for row in attacks for _ in range(EDITS)):
            form = Row(home(row), row.label, html=random.choice(disguises)(row.html, random))
            forms.append(Lesson("", True, address := parse_address(form.url), reader.read(form, address)))
        return by_page(forms, part)

    on_hacked = altered(lambda row: f"https://{random.choice(hacked)}{parse_address(row.url).path}")
    on_plain = altered(lambda _: f"https://{little_known.any(random).host}/")
    pools = {
        f"`pages/{split}`": by_page(lessons_of(pages, detector), part),
        "Attacks disguised, on honest hosts": watch.lowest(on_hacked),
        "Attacks disguised, at the root of a little-known name": watch.lowest(on_plain),
        "On honest hosts, one blind try": on_hacked.take(slice(None, None, EDITS)),
    }
    watch.print("Pages", [watch.like_the_reference(), *(watch.row(*pool) for pool in pools.items())])


def shuffled(rows: Iterable[Row]) -> list[Row]:
    Random(0).shuffle(rows := list(rows))
    return rows


def through_the_command(corpus: Corpus, split: str, scratch: Path) -> None:
    def check(rows: Iterable[Row]) -> tuple[list[dict], float]:
        lines = (orjson.dumps({"url": row.url, "label": row.label}) for row in rows)
        (window := scratch / "window.jsonl").write_bytes(b"\n".join(lines))
        output, seconds = lurewall(scratch / "home", "model", "drift", "--json", "--window", window)
        return orjson.loads(output)["classes"], seconds

    later, table = list(corpus.urls("later")), []
    windows = {
        "`urls/later`": later,
        "Its phishing alone": [row for row in later if row.label is Label.PHISHING],
        f"`urls/{split}`": corpus.urls(split),
    }
    for title, rows in windows.items():
        for each in (classes := check(rows)[0]):
            signs = {"too far": each["distance"] > each["threshold"], "scores fell": each["scores_fell"]}
            figures = "{sites:,} {distance:.3f} {threshold:.3f} {flagged:.1%} {usually_flagged:.1%}"
            found = ", ".join(sign for sign, holds in signs.items() if holds).capitalize() or "No"
            name = f"{title}, {each['label']}" if len(classes) > 1 else title
            table.append([name, *figures.format(**each).split(), found])
    print_table(["Whole window", "Sites", "Distance", "Threshold", "Flagged", "Usually", "Drift"], table)
    by_site = {(row.site, row.label): row for row in corpus.urls("valid")}
    seconds = check(shuffled(by_site.values())[:10_000])[1]
    print(f"\nChecking 10,000 sites takes {seconds:.1f} s, start-up included.")


def sampling(corpus: Corpus, detector: Detector, scratch: Path) -> None:
    home = Home(scratch / "home")
    sample, rows = Sample(home, Store(home, Settings())), list(corpus.pages("valid"))
    pages = [(parse_address(row.url), content_of(row)) for row in Random(0).sample(rows, 300)]
    by_url, by_page = (Assessment(Action.ALLOW, 0, stage) for stage in (Stage.URL, Stage.PAGE))
    noting = keeping = 0.0
    for address, content in pages:
        noting += Timer(partial(sample.offer, by_url, address), timer=time.process_time).timeit(1000) / 1000
        sample.offer(by_page, address, content)
        keeping += Timer(partial(sample.keep, detector), timer=time.process_time).timeit(1)
    noting, keeping = noting / len(pages), keeping / len(pages)
    print(f"The sample costs {1e6 * noting:.1f} µs a request, and", end=" ")
    print(f"{1e3 * keeping:.0f} ms in the background for a page and its address.")


def retraining(corpus: Corpus, split: str, folder: Path, scratch: Path) -> None:
    (later,) = (corpus.folder / "urls").glob("later*")
    output, seconds = lurewall(scratch / "home", "model", "retrain", "--json", later)
    record = orjson.loads(output)
    print(f"\nRetraining on `urls/later` takes {seconds:.0f} s. {record['message']}")
    if record["candidate"]:
        rows, pages = list(corpus.urls(split)), list(corpus.pages(split))
        before, after = (
            outcomes(Detector.load(bundle), rows, pages)
            for bundle in (folder, scratch / "home" / "models" / record["candidate"])
        )
        table = ([name, before[name], after[name]] for name in before)
        print_table([f"On the {split} split", "Shipped", "Retrained"], table)


def outcomes(detector: Detector, rows: Sequence[Row], pages: Sequence[Row]) -> dict[str, str]:
    verdicts = detector.assess_urls([parse_address(row.url) for row in rows], Stance())
    actions, scores = (
        np.array([each.action for each in verdicts]),
        np.array([each.score for each in verdicts]),
    )
    labels, flagged = np.array([row.label for row in rows]), actions != Action.ALLOW
    phishing, malware, benign = (labels == label for label in (Label.PHISHING, Label.MALWARE, Label.BENIGN))
    curve = Curve.of(phishing[~malware], scores[~malware])
    found = {
        f"{phishing.sum():,} phishing addresses flagged": f"{flagged[phishing].mean():.1%}",
        "The same, at 0.1% false alarms": f"{curve.recall_at(0.001).value:.1%}",
        f"{malware.sum():,} malware addresses flagged": f"{flagged[malware].mean():.1%}",
        f"{benign.sum():,} benign addresses flagged": f"{flagged[benign].sum():,}",
        "The same, blocked": f"{np.sum(actions[benign] == Action.BLOCK):,}",
    }
    for is_malicious, name in ((True, "phishing"), (False, "benign")):
        own = [row for row in pages if row.is_malicious is is_malicious]
        judged = (detector.assess_content(parse_address(row.url), content_of(row), Stance()) for row in own)
        found[f"{len(own):,} {name} pages flagged"] = (
            f"{sum(each.action is not Action.ALLOW for each in judged):,}"
        )
    return found


def content_of(row: Row) -> Content:
    return Content(row.html.encode(errors="replace"), charset="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--split", default="test")
    parser.add_argument("--only", choices=("drift", "retraining"))
    parser.add_argument("--model", type=Path, default=SHIPPED, help="A bundle from `lurewall model train`.")
    options = parser.parse_args()
    corpus, detector = Corpus(options.corpus), Detector.load(options.model)
    with tempfile.TemporaryDirectory() as name:
        lurewall((scratch := Path(name)) / "home", "model", "promote", options.model)
        print(f"Model {detector.version}. Of {WINDOWS:,} windows a size, those with drift (by distance).")
        if options.only != "retraining":
            address_drift(corpus, options.model, detector)
            page_drift(corpus, options.split, options.model, detector)
            through_the_command(corpus, options.split, scratch)
            sampling(corpus, detector, scratch)
        if options.only != "drift":
            retraining(corpus, options.split, options.model, scratch)


if __name__ == "__main__":
    main()
