"""Signals of how a page is built."""

from features.page.page import Page
from features.page.signals.signal import Reads, Signal
from features.page.targets import Targets
from features.reason import Group, Indicator

DEAD_LINKS = Indicator("dead_links", Group.CONTENT, "Many of its links lead nowhere: they are only for show.")
FOREIGN_ICON = Indicator(
    "foreign_identity", Group.CONTENT, "It gives another site's icon or address as its own."
)
HIDDEN_FRAME = Indicator(
    "hidden_frame", Group.SCRIPTS, "It loads another site in a frame that you cannot see."
)
FORWARDS = Indicator("forwards_elsewhere", Group.ADDRESS_BAR, "It sends you straight on to another site.")
UNLISTED = Indicator("shuns_search_engines", Group.CONTENT, "It asks search engines not to list it.")
EMBEDDED = Indicator(
    "embedded_pictures", Group.CONTENT, "It carries its pictures inside itself, as a one-file copy does."
)

_SAMPLE = 20_000


def _mean_word_length(page: Page) -> float:
    words = page.markup.text[:_SAMPLE].split()
    return sum(map(len, words)) / len(words) if words else 0


def _special_share(page: Page) -> float:
    marks = "".join(page.markup.text[:_SAMPLE].split())
    return 1 - sum(map(str.isalnum, marks)) / len(marks) if marks else 0


def _foreign_icon(page: Page) -> float:
    # A site builder serves every tenant's icon from its own store.
    head = page.markup.head
    own = [*head.canonical, head.base, head.saved_from]
    return bool((Targets(own, page.site) if page.site.hosts_user_content else page.borrowings.icons).foreign)


def _forwards(page: Page) -> float:
    return bool(page.markup.head.refresh and Targets([page.markup.head.refresh], page.site).foreign)


def _embedded_pictures(page: Page) -> float:
    pictures = (*page.markup.images[:8], *page.markup.head.icons[:4])
    # Lazy loaders put a blank GIF or SVG in each picture's place.
    return sum(
        source.startswith(("data:image/png", "data:image/jp", "data:image/x-i")) for source in pictures
    )


SIGNALS = (
    Signal("dead_links", lambda page: page.links.dead, DEAD_LINKS),
    Signal("foreign_icon", _foreign_icon, FOREIGN_ICON, reads=Reads.RESOURCES),
    Signal("hidden_frames", lambda p: Targets(p.markup.hidden_frames, p.site).foreign_count, HIDDEN_FRAME),
    Signal("meta_refresh_elsewhere", _forwards, FORWARDS, reads=Reads.RESOURCES),
    Signal(
        "script_redirect_elsewhere",
        lambda p: bool(Targets(p.document.scripts.redirects, p.site).foreign),
        FORWARDS,
        reads=Reads.SCRIPTS,
    ),
    Signal("no_index", lambda page: page.markup.head.shuns_search_engines, UNLISTED),
    Signal("embedded_pictures", _embedded_pictures, EMBEDDED, reads=Reads.RESOURCES),
    Signal("document_bytes", lambda page: len(page.document.content.body)),
    Signal("text_length", lambda page: len(page.document.letters)),
    Signal("title_length", lambda page: max(map(len, page.markup.head.titles), default=0)),
    Signal("mean_word_length", _mean_word_length),
    Signal("special_character_share", _special_share),
    Signal("links", lambda page: len(page.markup.links)),
    Signal("own_links", lambda page: page.links.own),
    Signal("own_link_share", lambda page: page.links.share(page.links.own)),
    Signal("foreign_link_share", lambda page: page.links.share(page.links.foreign_count)),
    Signal("dead_link_share", lambda page: page.links.share(page.links.dead)),
    Signal("resources", lambda page: page.resources.total),
    Signal("own_resource_share", lambda p: p.resources.share(p.resources.own), reads=Reads.RESOURCES),
    Signal(
        "foreign_resource_share",
        lambda p: p.resources.share(p.resources.foreign_count),
        reads=Reads.RESOURCES,
    ),
    Signal("dead_resource_share", lambda p: p.resources.share(p.resources.dead), reads=Reads.RESOURCES),
    Signal("frames", lambda page: len(page.markup.frames) + len(page.markup.hidden_frames)),
    Signal("hidden_elements", lambda page: page.markup.hidden_elements),
    Signal("has_icon", lambda page: bool(page.markup.head.icons)),
)
