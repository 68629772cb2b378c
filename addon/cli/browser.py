"""`lurewall browser`: a browser that is protected, with nothing else on the computer changed."""

import subprocess
from typing import Annotated

import typer

from addon.desktop.browser import Browser
from addon.desktop.probe import Listener, listener_at
from addon.errors import UserError
from addon.gate.visit import OWN_ORIGIN
from addon.home import Home
from addon.settings.file import load_settings


def browser(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[URL]...", help="After --, also the browser's own options.", show_default=False
        ),
    ] = None,
    program: Annotated[
        str | None,
        typer.Option("--browser", metavar="NAME", help="chrome, chromium, edge, firefox, or a path."),
    ] = None,
    proxy: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="If `lurewall run` was given --listen.")
    ] = None,
) -> None:
    """Open a browser in a profile of its own, which uses the running filter and trusts its CA."""
    home, chosen = Home.find(), Browser.find(program)
    address = load_settings(home, {"proxy.listen": proxy}).proxy.listen.reachable
    match listener_at(address, home, is_here=proxy is None):
        case Listener.NOBODY:
            raise UserError(f"No filter runs on {address}. Start `lurewall run` in another terminal first.")
        case Listener.ANOTHER_FILTER | Listener.ANOTHER_PROGRAM:
            raise UserError(
                f"What listens on {address} is not the filter of {home.root}. See `lurewall doctor`."
            )
    command = [*chosen.command(home, address), *(arguments or [f"{OWN_ORIGIN}/"])]
    raise typer.Exit(subprocess.call(command))
