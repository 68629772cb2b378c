"""The demo's web, and the real filter in front of it, in a state folder that is deleted afterwards."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from addon.demo.tour import SETTINGS
from addon.demo.web import DemoWeb
from addon.desktop.probe import Listener, listener_at
from addon.desktop.service import LUREWALL
from addon.errors import UserError
from addon.home import Home
from addon.listener import free_endpoints
from addon.settings.values import Endpoint

START_SECONDS = 120


@dataclass(frozen=True, slots=True)
class Stage:
    home: Home
    proxy: Endpoint
    process: subprocess.Popen[bytes]


@contextmanager
def staged() -> Iterator[Stage]:
    with ExitStack() as stack:
        folder = tempfile.TemporaryDirectory(prefix="lurewall-demo-", ignore_cleanup_errors=True)
        home = Home(Path(stack.enter_context(folder)))
        web = stack.enter_context(DemoWeb(home.root))
        threading.Thread(target=web.serve_forever, daemon=True).start()
        stack.callback(web.shutdown)
        # In the file, not as flags, so that every other command works on the demo too.
        proxy, console = free_endpoints(2)
        home.settings.write_text(
            f'[proxy]\nlisten = "{proxy}"\nupstream = "{web.url}"\nupstream_ca = "{web.certificate.name}"\n\n'
            f'[console]\nlisten = "{console}"\n\n{SETTINGS}'
        )
        output = home.root / "filter.log"
        with output.open("wb") as stream:
            environment = {**os.environ, "LUREWALL_HOME": str(home.root)}
            process = subprocess.Popen([*LUREWALL, "run"], env=environment, stdout=stream, stderr=stream)
        # As a context, Popen does not wait after Ctrl-C, and the folder would be deleted too soon.
        stack.callback(process.wait)
        stack.callback(process.terminate)
        deadline = time.monotonic() + START_SECONDS
        while listener_at(proxy, home) is not Listener.THIS_FILTER:
            if process.poll() is not None or time.monotonic() > deadline:
                raise UserError(f"The demo's filter did not start.\n{output.read_text(errors='replace')}")
            time.sleep(0.05)
        yield Stage(home, proxy, process)
