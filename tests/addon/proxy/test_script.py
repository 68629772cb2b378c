"""The same addon in plain mitmdump."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from mitmproxy.io import FlowReader

import addon.proxy
from addon.home import Home
from tests.addon.proxy.test_chromium import DECEPTIVE, HONEST
from tests.rig.client import Client, finish
from tests.rig.filter import eventually
from tests.rig.multiplexing import Multiplexing


def test_mitmdump_loads_the_addon(web, site, tmp_path):
    home, output, saved = Home.find().create(), tmp_path / "output", tmp_path / "flows"
    home.settings.write_text(f'[proxy]\nupstream = "{web.url}"\nupstream_ca = "{web.ca}"\n')
    command = [
        Path(sys.executable).with_name("mitmdump"),
        "-s",
        Path(addon.proxy.__file__).with_name("script.py"),
    ]
    command += ["--listen-host", "127.0.0.1", "-p", "0", "--set", f"confdir={tmp_path}", "-w", saved]
    with output.open("w") as file:
        process = subprocess.Popen(
            command, stdout=file, stderr=file, env=os.environ | {"PYTHONUNBUFFERED": "1"}
        )
    try:
        eventually(lambda: "listening at" in output.read_text() or process.poll() is not None)
        port = int(re.findall(r"listening at \S+:(\d+)", output.read_text())[0])
        with Client(port, home.certificate) as client:
            assert client.fetch(web.page(f"{site}/", HONEST)).text == HONEST
            assert client.fetch(web.page(f"{site}/signin", DECEPTIVE)).action == "block"
            assert client.fetch(f"{site}/").text == HONEST
        with Client(port, home.certificate) as client:
            client.connect(f"{site.removeprefix('https://')}:80")
            client.socket.sendall(b"G")
            time.sleep(0.2)
            client.socket.sendall(b"ET /signin HTTP/1.1\r\n\r\n")
            assert finish(client.response()).action == "block"
        with Multiplexing(Client(port, home.certificate), site) as browser:
            streams = [browser.ask(path) for path in ("/", "/signin") * 5]
            assert [browser.answer(stream).status for stream in streams] == [200, 403] * 5
    finally:
        process.terminate()
        process.wait()
    assert not re.search("Traceback|Addon error", output.read_text()), output.read_text()
    with saved.open("rb") as file:
        statuses = [flow.response.status_code for flow in FlowReader(file).stream()]
    assert statuses[:4] == [200, 403, 200, 403] and sorted(statuses[4:]) == [200] * 5 + [403] * 5
