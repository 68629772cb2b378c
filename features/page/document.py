"""What can be read from a document's bytes alone."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain

from features.content import Content
from features.page.fields import Ask, Field, fields_in
from features.page.markup import Markup, read_markup
from features.page.phrases import Lexicon
from features.page.text import squeeze
from features.page.tree import open_document
from features.page.wording.lures import PHRASES, Lure

_LURES = Lexicon(PHRASES)
_PASSAGE = 300
_PHRASE_WORDS = 12
# "Your email" above "Password" is any sign-in form, and does not ask for "your email password".
_BETWEEN_LABELS = re.compile(r"\n(?:(?<=mail\n)(?=[Pp]assword)|(?<=邮箱\n)(?=登录))")
_PHRASE_NAME = re.compile(r"mnemonic|seed|(?<!pass)phrase", re.I)


class Document:
    """Parsed at once. The rest is read when it is first asked for, since a well-known site needs little."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self._root, self.scripts = open_document(content)
        self.fields: tuple[Field, ...] = fields_in(self._root)

    @cached_property
    def markup(self) -> Markup:
        return read_markup(self._root, self.fields)

    @cached_property
    def letters(self) -> bytes:
        """The squeezed text that is on show."""
        text = self.markup.text
        return b" ".join(map(squeeze, _BETWEEN_LABELS.split(text))) if self.fields else squeeze(text)

    @cached_property
    def lures(self) -> Mapping[Lure, int]:
        """Hidden text counts, since kits keep their later steps in it."""
        rest = [" ".join(self.markup.head.titles), self.markup.hidden_text, *[f.caption for f in self.fields]]
        return _LURES.find(b" ".join([self.letters, *map(squeeze, rest)]))

    @cached_property
    def headline_lures(self) -> Mapping[Lure, int]:
        return _LURES.find(b" ".join(map(squeeze, [*self.markup.head.titles, *self.markup.headings])))

    @cached_property
    def title_lures(self) -> Mapping[Lure, int]:
        return _LURES.find(squeeze("".join(self.markup.head.titles[:1])))

    def passages_with(self, *lures: Lure) -> Iterator[Mapping[Lure, int]]:
        """Where they all stand close together, and are not just scattered over a long article.

        Each passage is given as the place in it of every lure that it holds.
        """
        if not self.lures.keys() >= {*lures}:
            return
        text = self.letters + b" " + squeeze(self.markup.hidden_text)
        # What is hidden was cut out of what is on show, so the two beginnings are one passage too.
        passages = chain(
            [self.letters[:_PASSAGE] + b" " + text[len(self.letters) :][:_PASSAGE]],
            (text[start : start + 2 * _PASSAGE] for start in range(0, len(text), _PASSAGE)),
        )
        yield from (places for places in map(_LURES.places, passages) if places.keys() >= {*lures})

    @cached_property
    def asks(self) -> frozenset[Ask]:
        asks = frozenset(field.ask for field in self.fields)
        return asks | {Ask.PHRASE} if self._takes_phrase() else asks

    def _takes_phrase(self) -> bool:
        """Whether fields that do not say so themselves are there for a wallet's recovery phrase."""
        blank = [field for field in self.fields if field.ask in (Ask.OTHER, Ask.PASSWORD)]
        if any(_PHRASE_NAME.search(f"{f.name} {f.caption}") for f in blank) and Lure.WALLET in self.lures:
            return True
        if len(blank) >= _PHRASE_WORDS:
            return Lure.PHRASE in self.lures or Lure.PHRASE_NAMED in self.lures
        return any(field.kind == "textarea" for field in blank) and Lure.PHRASE in self.lures
