"""Rules mined from most of the pages, and how they fare on the rest."""

import numpy as np

from model.evaluation.measures import Confusion, Rate
from model.evaluation.table import Cell, Figure, Table
from model.study.caca import Limits
from model.study.pages import Fold, split
from model.study.rulebook import Kind, Rulebook
from model.training.page import FOLDS as WORDING_FOLDS
from model.training.page_table import PageTable

PAGES_OF_A_SITE = 2
"""More are near copies: they take long to read, and would let one site give a rule its support."""


def rule_tables(pages: PageTable, limits: Limits) -> list[Table]:
    # One of the wording's own folds, so that the weights that score these pages saw none of them.
    fold = next(split(pages, WORDING_FOLDS))
    book = Rulebook.mined(fold.fitted, limits)
    return [_rules(book, fold), _levels(book), *_results(book, fold)]


def _rules(book: Rulebook, fold: Fold) -> Table:
    places, mined = book.places(fold.held.matrix), len(fold.fitted.malicious)
    stated: list[tuple[str, Cell, Cell]] = [
        (" and ".join(map(book.words, rule.items)), Figure(rule.hits / mined), Figure(rule.confidence))
        for rule in book.rules
    ]
    stated.append(("no rule matches", "", ""))
    rows: list[tuple[Cell, ...]] = []
    for place, (kind, (condition, *figures)) in enumerate(zip(book.kinds, stated, strict=True)):
        malicious = fold.held.malicious[places == place]
        right = Rate.of(~malicious if kind is Kind.LEGITIMATE else malicious)
        rows.append((str(place + 1), condition, str(kind), *figures, Figure.gain(right)))
    return Table("Rules", ("Rule", "If", "Then", "Support", "Confidence", "Right when held out"), rows)


def _levels(book: Rulebook) -> Table:
    rows: list[tuple[Cell, ...]] = [
        (attribute.name, *(f"{cut:.3g}" for cut in attribute.cuts))
        for attribute in book.attributes
        if len(attribute.cuts) > 1
    ]
    return Table("Levels", ("Indicator", "Medium above", "High above"), rows)


def _results(book: Rulebook, fold: Fold) -> list[Table]:
    kinds, malicious = np.array(book.kinds)[book.places(fold.held.matrix)], fold.held.malicious
    classes: list[tuple[Cell, ...]] = [
        (str(kind), *(Figure.gain(Rate.of(kinds[side] == kind)) for side in (malicious, ~malicious)))
        for kind in reversed(Kind)
    ]
    measures: list[tuple[Cell, ...]] = []
    for name, least in (("phishing", Kind.PHISHING), ("phishing or suspicious", Kind.SUSPICIOUS)):
        matrix = Confusion.of(malicious, kinds >= least)
        gains = map(Figure.gain, (matrix.accuracy, matrix.precision, matrix.recall))
        measures.append((name, *gains, Figure.cost(matrix.false_positive_rate)))
    return [
        Table("Held-out pages by class", ("Class", "Malicious", "Benign"), classes),
        Table("Held-out accuracy", ("Flagged", "Accuracy", "Precision", "Recall", "False alarms"), measures),
    ]
