"""`lurewall run`: the filter."""

from pathlib import Path
from typing import Annotated

import typer

from addon.cli.serving import Console, Listen, Workers, serve
from addon.gate.visit import OWN_ORIGIN
from addon.home import Home
from addon.listener import endpoint_of, listener_on

_NEXT_STEPS = f"""Proxy: http://{{proxy}}

  To try it, in a browser profile of its own:   lurewall browser
  For your own browser, set that proxy and run: lurewall cert trust
  To see there that it is on, open:             {OWN_ORIGIN}/
  Other programs must trust:                    {{certificate}}

Ctrl-C stops it."""


def run(
    listen: Listen = None,
    console: Console = None,
    workers: Workers = None,
    upstream: Annotated[
        str | None, typer.Option(metavar="URL", help="A parent proxy, which then does all name resolution.")
    ] = None,
    upstream_ca: Annotated[
        Path | None, typer.Option(metavar="FILE", help="More certificates to trust for origins, in PEM.")
    ] = None,
) -> None:
    """Run the filter, and its console. Port 0 takes a free port."""
    from addon.proxy.authority import open_authority
    from addon.serving.worker import Job
    from addon.settings.file import load_settings

    flags = {
        "proxy.listen": listen,
        "proxy.workers": workers,
        "proxy.upstream": upstream,
        "proxy.upstream_ca": upstream_ca and upstream_ca.absolute(),
        "console.listen": console,
    }
    home = Home.find()
    settings = load_settings(home, flags)
    # The listener outlives any change to the file, so later settings are checked against its real address.
    flags["proxy.listen"] = str(settings.proxy.listen)
    job = Job("addon.proxy.server:ProxyServer", home, flags, settings)
    with listener_on(settings.proxy.listen) as listener:
        open_authority(home, settings)
        greeting = _NEXT_STEPS.format(proxy=endpoint_of(listener), certificate=home.certificate)
        serve(job, listener, settings.proxy.workers, greeting)
