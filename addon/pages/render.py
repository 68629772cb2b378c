"""Rendering a self-contained page, with headers that let it load nothing else."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from addon.gate.visit import OWN_ORIGIN, Reply

NO_STORE = ("Cache-Control", "no-store")

_TEMPLATES = Path(__file__).with_name("templates")


def render(
    status: int,
    template: str,
    *,
    is_foreign: bool = False,
    headers: tuple[tuple[str, str], ...] = (),
    **values: object,
) -> Reply:
    """A page. One that `is_foreign` is served on a site's origin, and may be in that site's frame."""
    # The sandbox gives a foreign page an origin of its own, out of reach of the site's other windows.
    frame = (
        "form-action 'none'; sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox "
        "allow-top-navigation-by-user-activation"
        if is_foreign
        else "connect-src 'self'; frame-ancestors 'none'"
    )
    return Reply(
        status,
        (
            ("Content-Type", "text/html; charset=utf-8"),
            NO_STORE,
            ("Content-Security-Policy", f"{_sources()}; {frame}"),
            ("Referrer-Policy", "no-referrer" if is_foreign else "same-origin"),
            ("X-Content-Type-Options", "nosniff"),
            *headers,
        ),
        _environment().get_template(f"{template}.html").render(values).encode(errors="replace"),
    )


def notice(status: int, title: str, text: str, *details: str, is_foreign: bool = False) -> Reply:
    """A page that only says what happened. `details` are shown as code."""
    return render(status, "notice", is_foreign=is_foreign, title=title, text=text, details=details)


def certificate_file(path: Path) -> Reply:
    return Reply(200, (("Content-Type", "application/x-x509-ca-cert"), NO_STORE), path.read_bytes())


@cache
def _asset(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


@cache
def _sources() -> str:
    style, script = (
        base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode()
        for name in ("page.css", "back.js")
    )
    own = f"style-src 'sha256-{style}'; script-src 'sha256-{script}'"
    return f"default-src 'none'; base-uri 'none'; img-src data:; {own}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(asset=_asset, own_origin=OWN_ORIGIN)
    return environment
