"""`lurewall icap`: the filter as a service for Squid."""

from addon.cli.serving import Console, Listen, Workers, serve
from addon.home import Home
from addon.listener import endpoint_of, listener_on


def icap(
    listen: Listen = None,
    console: Console = None,
    workers: Workers = None,
) -> None:
    """Run the ICAP services /reqmod and /respmod, and the console. Port 0 takes a free port."""
    from addon.serving.worker import Job
    from addon.settings.file import load_settings

    flags = {"icap.listen": listen, "icap.workers": workers, "console.listen": console}
    home = Home.find()
    settings = load_settings(home, flags)
    job = Job("addon.icap.service:Service", home, flags, settings, serves_others=True)
    with listener_on(settings.icap.listen) as listener:
        base = f"icap://{endpoint_of(listener)}"
        serve(job, listener, settings.icap.workers, f"Services: {base}/reqmod and {base}/respmod")
