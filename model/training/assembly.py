"""Training a whole bundle, or one part of it."""

from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from model.bundle import PARTS, SHIPPED, copy_part, has_part
from model.corpus import Corpus
from model.training.page import train_page
from model.training.progress import Report
from model.training.url import train_url

_TRAINERS = dict(zip(PARTS, (train_url, train_page), strict=True))


def train_bundle(corpus: Corpus, folder: Path, parts: Collection[str], report: Report) -> None:
    """Train `parts` into `folder`, which is left as it was if training fails.

    A part that is not trained stays as it is in `folder`, or else is taken from the shipped bundle: a filter
    that silently stopped reading pages would be worse than one with the shipped page model.
    """
    with TemporaryDirectory() as name:
        draft = Path(name)
        for part, train in _TRAINERS.items():
            if part in parts:
                train(corpus, draft, report)
            if not has_part(draft, part):
                source = folder if has_part(folder, part) else SHIPPED
                report(f"Keeping the {part} model of {'the shipped bundle' if source is SHIPPED else source}")
                copy_part(source, draft, part)
        for part in PARTS:
            copy_part(draft, folder, part)
