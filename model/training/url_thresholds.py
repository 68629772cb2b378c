"""Choosing the URL model's thresholds from the false alarms that each sensitivity may raise."""

from collections.abc import Sequence

import numpy as np

from model.assessment import Sensitivity
from model.booster import probability
from model.bundle import Thresholds
from model.training.progress import Report
from model.training.url_examples import Example
from model.url_model import UrlModel

_FALSE_ALARMS = {
    Sensitivity.LOW: (0.001, 0.00003),
    Sensitivity.NORMAL: (0.003, 0.0001),
    Sensitivity.HIGH: (0.01, 0.0002),
}
"""The share of held-out benign addresses that may be warned of, and blocked."""

_ENOUGH_BENIGN = 3000
# However few the held-out rows, nothing is flagged at odds lower than these.
LOWEST = Thresholds(warn=0.5, block=0.99)


def thresholds_for(
    model: UrlModel, valid: Sequence[Example], report: Report
) -> dict[Sensitivity, Thresholds]:
    scores = probability(model.margins([example.address for example in valid]))
    malicious = np.array([example.malicious for example in valid])
    if (benign := int(np.sum(~malicious))) < _ENOUGH_BENIGN:
        report(
            f"Only {benign:,} benign addresses are held out, where the thresholds need {_ENOUGH_BENIGN:,}. "
            "This model may raise many false alarms or catch little: `model retrain` suits small data better"
        )
    chosen = {}
    for level, rates in _FALSE_ALARMS.items():
        warn, block = np.nextafter(np.quantile(scores[~malicious], 1 - np.array(rates), method="higher"), 1)
        chosen[level] = Thresholds(max(float(warn), LOWEST.warn), max(float(block), LOWEST.block))
        caught = np.mean(scores[malicious] >= chosen[level].warn)
        report(f"Sensitivity {level}: {caught:.1%} of held-out malicious addresses score a warning or more")
    return chosen
