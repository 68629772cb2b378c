"""Which of the corpus's addresses are fitted on, and which are held out for what."""

from collections.abc import Iterable, Sequence

from model.corpus import Corpus, CorpusError
from model.popularity import Popularity
from model.training.progress import Report
from model.training.url_examples import Example, balanced, examples_of, share_of

_HELD_OUT_SHARE = 0.15
_FEWEST_OF_A_CLASS = 20
_FRONT_PAGES = 8000
_REFERENCE_SIZES = {False: 24_000, True: 8000}


def sites_of(examples: Iterable[Example]) -> set[str]:
    return {example.site.name for example in examples}


def split_examples(corpus: Corpus, paged: set[str], report: Report) -> tuple[list[Example], list[Example]]:
    report("Reading the addresses")
    train, valid = list(examples_of(corpus.urls("train"))), list(examples_of(corpus.urls("valid")))
    if not valid:
        report(f"The corpus has no urls/valid, so {_HELD_OUT_SHARE:.0%} of the sites are held out")
        valid = [example for example in train if share_of(example.site.name) < _HELD_OUT_SHARE]
        train = [example for example in train if share_of(example.site.name) >= _HELD_OUT_SHARE]
    if _smaller_class(train) < _FEWEST_OF_A_CLASS or not _smaller_class(valid):
        raise CorpusError(
            f"{corpus.folder} has too few addresses: urls/train needs {_FEWEST_OF_A_CLASS} benign and "
            f"{_FEWEST_OF_A_CLASS} malicious ones, and some of each must be held out, as in urls/valid"
        )
    report(f"Weighing {len(train):,} addresses, with {len(valid):,} more held out")
    unpaged = [example for example in train if example.site.name not in paged]
    if _smaller_class(unpaged) < max(_smaller_class(train) / 2, _FEWEST_OF_A_CLASS):
        report("Most sites also have pages, so the page model will trust the address more than it should")
        return balanced(train), valid
    return balanced(unpaged), valid


def _smaller_class(examples: Sequence[Example]) -> int:
    malicious = sum(example.malicious for example in examples)
    return min(malicious, len(examples) - malicious)


def spare_front_pages(popular: Sequence[Example], listed: set[str], popularity: Popularity) -> list[Example]:
    """Little-known honest sites that nothing is fitted on. Retraining must not come to flag them."""
    spare = (one for one in popular if not one.tree_share and one.site.name not in listed)
    minor = [one for one in spare if not popularity.standing(one.address, one.site).is_popular]
    return sorted(minor, key=lambda one: share_of(one.address.url))[: min(_FRONT_PAGES, len(minor) // 10)]


def reference_sample(valid: Sequence[Example]) -> list[Example]:
    # One address a site, since near copies would make every fresh sample look far from the reference.
    shuffled = sorted(valid, key=lambda example: share_of(example.address.url))
    sample: list[Example] = []
    for label, most in _REFERENCE_SIZES.items():
        by_site = {example.site.name: example for example in shuffled if example.malicious is label}
        sample += sorted(by_site.values(), key=lambda example: share_of(example.site.name))[:most]
    return sorted(sample, key=lambda example: share_of(example.address.url))
