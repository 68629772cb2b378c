"""Honest addresses of the kinds that public lists lack, put together from those that they have."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from model.training.url_examples import Example, honest_examples, share_of
from model.training.url_flows import honest_flow, honest_sign_in

_POPULAR_WEIGHT = 0.3
_POPULAR_SHARE_FOR_TREES = 0.13
_FLOWS_PER_SITE = 0.15
# The honest rows that a platform, or a suffix, must have for each unit of its malicious weight.
_LEAST_ON_PLATFORM, _LEAST_ON_SUFFIX = 0.3, 0.1
_WEIGHT = 0.5
# Moved tenants teach the n-grams what honest names look like. In full, they would also teach the trees that
# an abused platform has more honest tenants than it does.
_TENANT_SHARE_FOR_TREES = 0.25
_MOVED = "honest names, moved"
_PLAIN_NAME = re.compile(r"(?!xn--)[a-z][a-z0-9-]{3,39}")
_PLAIN_WORDS = re.compile(r"(?<=/)[a-z]{2,12}(?:-[a-z]{2,12}){1,2}(?=/|$)")
_ACCENTS = str.maketrans("aeou", "äéøü")


def popular_sites(hosts: Iterable[str], held_out: set[str]) -> Iterator[Example]:
    """Today's honest names from every country, which the lists of links are too old and too English for.

    The trees get only a few, or they would learn that a front page is always honest.
    """
    pages = honest_examples((f"https://{host}/" for host in hosts), "popular hosts", _POPULAR_WEIGHT)
    for name, example in {example.site.name: example for example in pages}.items():
        if name not in held_out:
            for_trees = share_of(name) < _POPULAR_SHARE_FOR_TREES or "xn--" in name
            yield example._replace(tree_share=float(for_trees))


def stand_ins(examples: Sequence[Example]) -> Iterator[Example]:
    random = Random(0)
    honest = {
        example.site.name: example
        for example in examples
        if not (example.malicious or example.site.is_path_tenant)
        and _PLAIN_NAME.fullmatch(example.site.label)
    }
    owners = [example for example in honest.values() if not example.site.hosts_user_content]
    if not owners:
        return
    hosts = random.sample(owners, int(len(owners) * _FLOWS_PER_SITE))
    flows = [honest_flow(owner.site.domain, random) for owner in hosts]
    servers = [example.address.url.split("/")[2] for example in examples if example.address.is_ip]
    flows += [
        honest_sign_in(server, random)
        for server in random.sample(servers, int(len(servers) * _FLOWS_PER_SITE))
    ]
    yield from honest_examples(flows, "model-written flows", _WEIGHT)
    yield from honest_examples(_international(examples, owners, random), _MOVED, 1.0)
    donors = _Donors(list(honest.values()), owners, random)
    for example in honest_examples(_neighbours(examples, donors), _MOVED, _WEIGHT):
        yield example._replace(tree_share=_TENANT_SHARE_FOR_TREES) if example.site.platform else example


class _Donors:
    """Draws what an honest person might have published where an attacker did."""

    def __init__(self, honest: Sequence[Example], owners: Sequence[Example], random: Random) -> None:
        self._random, self._owners = random, owners
        self._tenants = [example for example in honest if example.site.platform] or owners
        # People name a hosted site as they name a project or a section of a site: `recipe-finder`.
        self._projects = [name for one in self._tenants for name in _PLAIN_WORDS.findall(one.address.path)]
        self._sections = sorted({name for one in owners for name in _PLAIN_WORDS.findall(one.address.path)})

    def beside(self, attackers: Sequence[Example]) -> str:
        random = self._random
        address, site, *_ = random.choice(attackers)
        donor = random.choice(self._tenants if site.platform and random.random() < 0.6 else self._owners)
        label = donor.site.label
        if site.platform and random.random() < 0.35:
            label = random.choice(random.choice((self._projects, self._sections)) or [label])
        if site.is_path_tenant:
            return address.url.replace(site.name, f"{site.name[: -len(site.label)]}{label}")
        # Platforms make a name unique with a few random characters.
        if site.platform and random.random() < 0.1:
            label += f"-{random.randbytes(3).hex()[: random.randint(3, 6)]}"
        path = random.choices(("/", donor.address.path, "/login", "/index.html"), (60, 34, 4, 2))[0]
        return f"https://{label}.{site.suffix}{path}"


def _neighbours(examples: Sequence[Example], donors: _Donors) -> Iterator[str]:
    """Honest names moved to where the lists know only attackers, so that no place is guilty as a whole."""
    attackers: defaultdict[tuple[str, bool], list[Example]] = defaultdict(list)
    honest: Counter[tuple[str, bool]] = Counter()
    for example in examples:
        place = (example.site.platform or example.site.suffix, bool(example.site.platform))
        if not example.malicious:
            honest[place] += example.tree_share > 0
        elif example.site.label:
            attackers[place].append(example)
    for (name, is_platform), found in attackers.items():
        least = _LEAST_ON_PLATFORM if is_platform else _LEAST_ON_SUFFIX
        for _ in range(round(least * sum(example.weight for example in found)) - honest[name, is_platform]):
            yield donors.beside(found)


def _international(examples: Sequence[Example], owners: Sequence[Example], random: Random) -> Iterator[str]:
    """An honest name with accents for each malicious one, so that accents alone are no offence."""
    for example in examples:
        if example.malicious and "xn--" in example.site.label:
            site = random.choice(owners).site
            yield f"https://{site.label.translate(_ACCENTS)}.{site.suffix}/"
