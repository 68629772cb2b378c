"""Plain reasons for a URL's score, from the features that raised it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from features.reason import Indicator, Reason
from features.url import indicators
from features.url.name import name_of
from features.url.words import BAIT
from model.assessment import Action, Assessment
from model.booster import Matrix, Scores, margin_of
from model.url_inputs import URL_FEATURES, Subject

_MAX_REASONS = 4
_LEAST_WEIGHT = 0.15


@dataclass(frozen=True, slots=True)
class _Cause:
    """An indicator may be given only where `feature` is within its bounds, so that its words are true."""

    indicator: Indicator
    feature: str
    at_least: float = 1
    at_most: float = np.inf
    also: tuple[str, ...] = ()
    """Other features whose effect it accounts for."""
    unless: tuple[str, ...] = ()
    """Features that make the words untrue when they are set."""


_NAME_FEATURES = ("host_risk", "host_peak", "label_risk", "label_peak", "skeleton_risk", "skeleton_peak")
_CAUSES = (
    _Cause(indicators.LOOKALIKE, "lookalike"),
    _Cause(indicators.UNKNOWN_SITE, "site_tier", 0, 0, also=("host_tier", "site_breadth")),
    _Cause(indicators.SCAM_LIKE_NAME, "host_risk", 0, also=_NAME_FEATURES, unless=("is_ip",)),
    _Cause(indicators.ABUSED_SUFFIX, "suffix_risk", 0.5, unless=("is_ip", "hosts_user_content")),
    _Cause(
        indicators.SHARED_HOSTING,
        "hosts_user_content",
        also=("is_tenant", "suffix_risk"),
        unless=("is_shortener",),
    ),
    _Cause(indicators.IP_HOST, "is_ip", also=("suffix_risk", *_NAME_FEATURES)),
    _Cause(indicators.DIGITS_IN_NAME, "label_digits", 2, unless=("is_punycode",)),
    _Cause(indicators.HYPHENS_IN_NAME, "label_hyphens", 2, unless=("is_punycode",)),
    _Cause(indicators.BAIT_IN_HOST, "host_bait_words"),
    _Cause(indicators.BAIT_IN_PATH, "path_bait_words"),
    _Cause(indicators.ODD_PORT, "has_port"),
    _Cause(indicators.RUNNABLE_FILE, "is_runnable"),
    _Cause(indicators.SYSTEM_FOLDER, "in_system_folder"),
    _Cause(indicators.SCAM_LIKE_PATH, "path_length", 2, also=("path_risk", "path_peak")),
    _Cause(indicators.FALSE_ENDING, "suffix_inside_host"),
    _Cause(indicators.MANY_SUBDOMAINS, "subdomain_length", 16, also=("subdomains", "subdomain_hyphens")),
    _Cause(indicators.PUNYCODE, "is_punycode"),
    _Cause(indicators.SHORTENER, "is_shortener"),
    _Cause(indicators.AT_SIGN, "has_at_sign"),
    _Cause(indicators.EMBEDDED_URL, "has_embedded_url"),
    _Cause(indicators.LONG_URL, "url_length", 120, also=("query_length",)),
    _Cause(indicators.SCAM_LIKE_FORM, "shape_risk", 0, also=("shape_peak",)),
)

_LOOKALIKE, _FORM = (
    [cause.indicator for cause in _CAUSES].index(indicator)
    for indicator in (indicators.LOOKALIKE, indicators.SCAM_LIKE_FORM)
)
_WHOLE = [URL_FEATURES.index(name) for name in ("whole_risk", "whole_peak")]
_PARTS = [URL_FEATURES.index(name) for name in ("host_risk", "suffix_risk", "path_risk")]
_PATH_LENGTH = URL_FEATURES.index("path_length")
_COLUMNS = [URL_FEATURES.index(cause.feature) for cause in _CAUSES]
_AT_LEAST, _AT_MOST = np.array([(cause.at_least, cause.at_most) for cause in _CAUSES]).T
_ACCOUNTS_FOR = np.array([[name in (c.feature, *c.also) for c in _CAUSES] for name in URL_FEATURES], float)
_RULED_OUT_BY = np.array([[name in cause.unless for cause in _CAUSES] for name in URL_FEATURES], float)


def explained(
    cases: Sequence[tuple[Assessment, Subject, float]], matrix: Matrix, contributions: Scores
) -> Iterator[Assessment]:
    """Each verdict with its reasons and vector. A case also has the subject and the booster's own score."""
    values = matrix[:, _COLUMNS]
    # einsum, since a matrix product would wake BLAS's threads for a few thousand multiplications.
    holds = (
        (values >= _AT_LEAST) & (values <= _AT_MOST) & (np.einsum("rf,fc->rc", matrix, _RULED_OUT_BY) == 0)
    )
    weights = np.einsum("rf,fc->rc", _apportioned(matrix, contributions), _ACCOUNTS_FOR) * holds
    strongest = np.argsort(-weights, axis=1)[:, :_MAX_REASONS]
    for (verdict, subject, score), order, weight, inputs in zip(
        cases, strongest.tolist(), weights.tolist(), matrix.tolist(), strict=True
    ):
        chosen = [place for place in order if weight[place] >= _LEAST_WEIGHT and not subject.site.is_private]
        if subject.is_imitation:
            weight[_LOOKALIKE] += margin_of(verdict.score) - margin_of(score) if verdict.score > score else 0
            chosen = [_LOOKALIKE, *(place for place in chosen if place != _LOOKALIKE)]
        elif not chosen and verdict.action is not Action.ALLOW:
            chosen = [_FORM]
        named = subject.lookalike if _LOOKALIKE in chosen else None
        yield Assessment(
            verdict.action,
            verdict.score,
            verdict.stage,
            tuple([_word(_CAUSES[place].indicator, weight[place], subject) for place in chosen]),
            dict(zip(URL_FEATURES, inputs, strict=True)),
            named.name if named else None,
            named.real_host if named else None,
        )


def _apportioned(matrix: Matrix, contributions: Scores) -> Scores:
    """The whole address's n-grams name no part, so their credit is shared by how bad each part looks."""
    shares = matrix[:, _PARTS].clip(0)
    shares[:, -1] *= matrix[:, _PATH_LENGTH] > 1
    shares /= shares.sum(axis=1, keepdims=True) + 1e-6
    credits = contributions.copy()
    credits[:, _PARTS] += shares * contributions[:, _WHOLE].sum(axis=1, keepdims=True)
    return credits


def _word(indicator: Indicator, weight: float, subject: Subject) -> Reason:
    address, site, _, lookalike = subject
    if indicator is indicators.LOOKALIKE and lookalike:
        return indicator.reason(weight, name=lookalike.name, real_host=lookalike.real_host)
    if indicator is indicators.BAIT_IN_HOST:
        name = name_of(address, site)
        return indicator.reason(weight, word=BAIT.findall(f"{name.subdomain}.{name.label}")[0])
    if indicator is indicators.BAIT_IN_PATH:
        return indicator.reason(weight, word=BAIT.findall(address.path.lower())[0])
    return indicator.reason(
        weight,
        host=site.name if site.is_path_tenant else address.host,
        site=site.name,
        suffix=site.suffix,
        platform=site.platform or site.domain,
        port=address.port,
    )
