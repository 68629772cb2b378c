"""`lurewall` with a detector that obeys marks in addresses and pages, so that only the proxy is under test.

Give `Filter` the argument `program=SCRIPTED`. Each worker imports this file again, as its main module.
"""

import socket
from pathlib import Path

SCRIPTED = (str(Path(__file__)),)
PAYLOAD = b"<script>verdict_block()</script>"
SUSPECT = b"<p>verdict_warn</p>"
FAULTY = b"<p>verdict_raise</p>"


def _script_the_detector():
    from features.reason import Group, Reason
    from model.assessment import Action, Assessment, Stage
    from model.detector import Detector

    def assess(text, stage):
        if b"verdict_raise" in text:
            raise RuntimeError("a scripted fault")
        for action in (Action.BLOCK, Action.WARN):
            if f"verdict_{action}".encode() in text:
                return Assessment(action, 0.9, stage, (Reason("scripted", Group.SOCIAL, "It says so."),))
        return Assessment(Action.ALLOW, 0.1, stage)

    Detector.assess_urls = lambda _, addresses, *__, **___: [
        assess(a.path.encode(), Stage.URL) for a in addresses
    ]
    Detector.assess_content = lambda _, __, content, *___, **____: assess(content.body, Stage.PAGE)
    Detector.is_familiar = lambda _, address: address.host == "popular.example"


def _wait_for_unhurried_bodies():
    """A body whose path says `unhurried` is judged whole, however slowly this machine moves it."""
    from addon.gate.marks import MAX_PATIENCE_SECONDS, Marks

    usual = Marks.patience
    Marks.patience = lambda marks, address: (
        MAX_PATIENCE_SECONDS if "unhurried" in address.path else usual(marks, address)
    )


def _stub_the_resolver():
    """Names under .test lead to loopback, and no other name is looked up anywhere."""
    resolve = socket.getaddrinfo

    def stub(host, port, family=0, type=0, proto=0, flags=0):
        is_ours = host.rstrip(".").endswith(".test") or host == "localhost"
        return resolve("127.0.0.1" if is_ours else host, port, family, type, proto, socket.AI_NUMERICHOST)

    socket.getaddrinfo = stub


if __name__ in ("__main__", "__mp_main__"):
    import sys

    # Run as a file, it has its own folder on the path, whose modules would hide others.
    sys.path[:] = [entry for entry in sys.path if entry != str(Path(__file__).parent)]
    _script_the_detector()
    _wait_for_unhurried_bodies()
    _stub_the_resolver()

if __name__ == "__main__":
    from addon.cli.main import main

    main()
