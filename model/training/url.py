"""Training the URL part of a bundle."""

from collections import Counter
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.assessment import Sensitivity
from model.bundle import SHIPPED, Part, Reference, write_part
from model.corpus import Corpus
from model.learning.cases import FRONT_PAGES, REFERENCE_SCORES, reference_scores
from model.popularity import Popularity
from model.training.progress import Report
from model.training.url_examples import examples_of
from model.training.url_fitting import fit_booster, fit_grams, matrix_of
from model.training.url_grams import quantise
from model.training.url_splits import reference_sample, sites_of, spare_front_pages, split_examples
from model.training.url_stand_ins import popular_sites, stand_ins
from model.training.url_thresholds import LOWEST, thresholds_for
from model.url_inputs import URL_FEATURES
from model.url_model import PART, UrlModel


def train_url(corpus: Corpus, folder: Path, report: Report) -> None:
    """Writes the URL part of the bundle in `folder`."""
    report("Finding the sites that have pages")
    # The page model learns from this model's scores, so they must be scores of sites that it never saw.
    paged = sites_of(examples_of(chain(corpus.pages("train"), corpus.pages("valid"))))
    train, valid = split_examples(corpus, paged, report)
    report("Building the popularity table")
    ranked = list(corpus.popular_hosts())
    if not ranked:
        report("The corpus has no popular-hosts file, so the shipped popularity table is used")
    popularity = Popularity.build(ranked) if ranked else UrlModel.load(SHIPPED).popularity
    report("Adding honest addresses of the kinds that lists lack")
    popular = list(popular_sites([host for host, _ in ranked], paged | sites_of(valid)))
    front_pages = spare_front_pages(popular, sites_of(train), popularity)
    reserved = sites_of(front_pages)
    train += [example for example in popular if example.site.name not in reserved]
    train += list(stand_ins(train))

    by_fold = fit_grams(train, report)
    booster = fit_booster([example for example in train if example.tree_share], by_fold, popularity, report)

    report("Choosing thresholds")
    grams = quantise(by_fold.mean(axis=0))
    tables: dict[str, NDArray[Any]] = {"grams": grams, "popularity": popularity.table}
    sources = Counter(example.source for example in train)
    part = Part(PART, URL_FEATURES, booster, dict.fromkeys(Sensitivity, LOWEST), sources, tables)
    part = replace(part, thresholds=thresholds_for(UrlModel(part), valid, report))
    model, sample = UrlModel(part), reference_sample(valid)
    addresses = [example.address for example in sample]
    for_retraining = {
        REFERENCE_SCORES: reference_scores(model, addresses),
        FRONT_PAGES: matrix_of(front_pages, grams, popularity),
    }
    part = replace(part, tables=tables | for_retraining)
    reference = Reference(model.matrix(addresses), np.array([example.malicious for example in sample]))
    write_part(folder, part, reference)
