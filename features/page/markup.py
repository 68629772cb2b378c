"""The parts of a document that are judged, read out of its tree."""

import re
from itertools import islice
from typing import NamedTuple, cast

from turbohtml import Element

from features.page.fields import Field
from features.page.text import ends, spaced
from features.page.window import drawn_address
from features.script.smuggling import PROGRAMS

LEAD_LENGTH = 400
_LEAD_LINES = 150

_MAYBE_HIDDEN = (
    '[hidden],template:not([shadowrootmode]),[style]:is([style*=none i],[style*=hidden i],[style*="-9"],'
    '[style*="-10"],[style*=":0"],[style*=": 0"])'
)
_HIDING_STYLE = re.compile(
    r":(?:(?<=display:)none|(?<=visibility:)hidden|(?:(?<=left:)|(?<=top:)|(?<=indent:))-\d{4}"
    r"|(?=0(?:px|em|%)?(?:[;!]|$))(?:"
    + "|".join(
        rf"(?<=(?<![-\w]){name}:)" for name in ("opacity", "font-size", "height", "max-height", "width")
    )
    + "))"
)
"""For a style without its white space. It begins with the colon, which is quick to search for."""
_SITE_NAMES = frozenset({"og:site_name", "application-name", "apple-mobile-web-app-title"})
_REFRESH = re.compile(r"\s*[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.I)
_SAVED_FROM = re.compile(r"(?:saved from url=\(\d+\)|Mirrored from |SingleFile\s+url: )(?:https?://)?(\S+)")
_YEARS = re.compile(r"Copyright|[\W\d]+")
_HOME = re.compile(r"(?:(?:https?:)?//[^/]*)?[^/]*/?(?:\w\w/)?(?:(?:home|index)[^/]*)?(?:#.*)?")
_PROGRAM = re.compile(rf"\.(?:{PROGRAMS})$", re.I)
_TINY = ("0", "1", "0px", "1px")


class Head(NamedTuple):
    titles: tuple[str, ...]
    """That of the document, and of each layer inside it."""
    site_names: tuple[str, ...]
    canonical: tuple[str, ...]
    icons: tuple[str, ...]
    styles: tuple[str, ...]
    base: str
    refresh: str
    saved_from: str
    shuns_search_engines: bool


class Markup(NamedTuple):
    head: Head
    headings: tuple[str, ...]
    logos: tuple[str, ...]
    """The captions and file names of the images that may be the page's emblem."""
    emblem: str
    """The address of the first of those images."""
    notices: tuple[str, ...]
    """Copyright lines."""
    text: str
    """What is on show, a line for each text node."""
    lead: str
    """Its first words."""
    hidden_text: str
    fields: tuple[Field, ...]
    hidden_fields: tuple[str, ...]
    forms: int
    links: tuple[str, ...]
    """Only those on show."""
    images: tuple[str, ...]
    script_files: tuple[str, ...]
    frames: tuple[str, ...]
    hidden_frames: tuple[str, ...]
    hidden_elements: int
    drawn_address: str
    """The host in the address bar of a browser window that the page itself draws."""
    embeds_program: bool
    """A link saves a program whose bytes are in the link itself."""


def read_markup(root: Element, fields: tuple[Field, ...]) -> Markup:
    """Takes the tree apart as it goes."""
    found = _by_tag(root, "html", "meta", "link", "base", "script", "iframe", "frame")
    head = _read_head(root, found)
    script_files = _values(found["script"], "src")
    frames = list(root.iter_elements(("iframe", "frame"))) if found["frame"] else found["iframe"]
    # The text inside frames is a fallback that no browser shows.
    for frame in frames:
        frame.clear()
    root.remove("script,style,noscript,noembed,noframes,title")
    found = _by_tag(root, "input", "form", "img", "h1")
    inputs = [((field.attr("type") or "").lower(), field) for field in found["input"]]
    hidden_fields = tuple([(field.attr("name") or "")[:60] for kind, field in inputs if kind == "hidden"])
    images = found["img"]
    headings = [*found["h1"][:3], *islice(root.iter_elements(("h2", "h3")), 2)]
    heading_texts = [spaced(" ".join(islice(heading.stripped_strings, 60)), 120) for heading in headings]
    masked = [field for kind, field in inputs if kind == "password"]
    address = drawn_address(ends(frames, 4) + ends(masked, 2))
    logos = _logos(images)
    saved = [link.attr("download") or "" for link in root.select('a[download][href^="data:" i]')]
    hidden = _hidden_elements(root)
    unseen = {*hidden, *(frame for frame in frames if _is_tiny(frame))}
    # Inner ones go first, so that no text is read twice.
    hidden_text = "\n".join([element.extract().text for element in reversed(hidden)][::-1])
    # Read again as one run, since tags and hidden letters may be put inside a name.
    heading_texts += [spaced(heading.text, 120) for heading in headings if len(heading) > 1]
    text = "\n".join(root.stripped_strings)
    return Markup(
        head=head,
        headings=tuple(dict.fromkeys(heading_texts)),
        logos=tuple(caption for _, caption in logos),
        emblem=logos[0][0] if logos else "",
        notices=_notices(text),
        text=text,
        lead=_lead(text),
        hidden_text=hidden_text,
        fields=fields,
        hidden_fields=hidden_fields,
        forms=len(found["form"]),
        links=tuple(cast(list[str], root.xpath("descendant::a/@href"))),
        images=tuple([source[:300] for image in images if (source := image.attr("src"))]),
        script_files=script_files,
        frames=tuple(frame.attr("src") or "" for frame in frames if frame not in unseen),
        hidden_frames=tuple(frame.attr("src") or "" for frame in frames if frame in unseen),
        hidden_elements=len(hidden),
        drawn_address=address,
        embeds_program=any(map(_PROGRAM.search, saved)),
    )


def _by_tag(root: Element, *tags: str) -> dict[str, list[Element]]:
    """A walk over the tree costs the same for several tags as for one."""
    found: dict[str, list[Element]] = {tag: [] for tag in tags}
    for element in root.iter_elements(tags, include_self=True):
        found[element.tag].append(element)
    return found


def _values(elements: list[Element], name: str) -> tuple[str, ...]:
    return tuple([value for element in elements if (value := element.attr(name)) is not None])


def _read_head(root: Element, found: dict[str, list[Element]]) -> Head:
    names, canonical, icons, styles = [], [], [], []
    refresh = ""
    shuns = False
    for meta in found["meta"]:
        key = (meta.attr("name") or meta.attr("property") or meta.attr("http-equiv") or "").lower()
        if key in _SITE_NAMES:
            names.append(spaced(meta.attr("content") or "", 80))
        elif key == "og:url":
            canonical.append(meta.attr("content") or "")
        elif key == "robots":
            shuns |= "noindex" in (meta.attr("content") or "").lower()
        elif key == "refresh" and (target := _REFRESH.match(spaced(meta.attr("content") or "", 2000))):
            refresh = target[1]
    for link in found["link"]:
        relation, address = (link.attr("rel") or "").lower(), link.attr("href") or ""
        if "stylesheet" in relation:
            styles.append(address)
        elif "icon" in relation:
            icons.append(address)
        elif relation == "canonical":
            canonical.append(address)
    titles = [layer.select_one("title:not(svg *)") for layer in ends(found["html"], 8)]
    return Head(
        titles=tuple(dict.fromkeys(spaced(title.text, 200) for title in titles if title is not None)),
        site_names=tuple(dict.fromkeys(ends(names, 4))),
        canonical=tuple(canonical),
        icons=tuple(icons),
        styles=tuple(styles),
        base=next(iter(_values(found["base"], "href")), ""),
        refresh=refresh,
        saved_from=_saved_from(root),
        shuns_search_engines=shuns,
    )


def _saved_from(root: Element) -> str:
    """The address in the note that browsers and site copiers leave at the top of a saved page."""
    for comment in root.xpath_iter("/comment() | /html/comment()"):
        if note := _SAVED_FROM.search(getattr(comment, "data", "")[:400]):
            return f"//{note[1]}"
    return ""


def _logos(images: list[Element]) -> list[tuple[str, str]]:
    """The address and caption of the first two images, and of a few called a logo. No button or badge."""
    captions = []
    for place, image in enumerate(images[:12]):
        source = (image.attr("src") or "")[:500]
        name = "" if source.startswith("data:") else source.partition("?")[0].rpartition("/")[2]
        caption = f"{(image.attr('alt') or '')[:60]} | {name.rpartition('.')[0][-60:]}"
        if place < 2 or "logo" in f"{caption}{image.attr('class')}{image.attr('id')}".lower():
            holder = image.closest("a,button,footer")
            if holder is None or (holder.tag == "a" and _HOME.fullmatch((holder.attr("href") or "")[:200])):
                captions.append((source, caption.replace("_", " ")))
    return captions[:4]


def _lead(text: str) -> str:
    # A line with a brace is a template's placeholder, or code that a crawler left in the text.
    lines = text[: LEAD_LENGTH * 20].split("\n", _LEAD_LINES)[:_LEAD_LINES]
    return spaced(" ".join([line for line in lines if "{" not in line]), LEAD_LENGTH)


def _notices(text: str) -> tuple[str, ...]:
    last = max(text.rfind("©"), text.rfind("Copyright"))
    if last < 0:
        return ()
    start = text.rfind("\n", 0, last) + 1
    notice = spaced(text[max(start, last - 40) : last + 400].replace("\n", " \0 ", 3), 100)
    # The owner's name may be in a text node of its own. The links that follow it are other people's.
    first, *rest = notice.split("\0")
    return (first if len(_YEARS.sub("", first)) > 3 else first + "".join(rest[:1]),)


def _hidden_elements(root: Element) -> list[Element]:
    """A page that hides its whole body shows it once its script has run."""
    styled = [(element, element.attr("style") or "") for element in root.select(_MAYBE_HIDDEN)]
    hiding = {style for style in {style for _, style in styled} if _hides(style)}
    return [
        element
        for element, style in styled
        if (style in hiding or element.attr("hidden") is not None or element.tag == "template")
        and element.tag not in ("html", "body")
    ]


def _hides(style: str) -> bool:
    return _HIDING_STYLE.search("".join(style.lower().split())) is not None


def _is_tiny(frame: Element) -> bool:
    return frame.attr("width") in _TINY or frame.attr("height") in _TINY
