"""`lurewall run`, as a child process with a state folder of its own."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from addon.home import Home
from tests.rig.client import Proxy

TIMEOUT = 90


def eventually(condition, seconds=TIMEOUT):
    """Wait until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def reserved_port():
    """A port that Linux gives to nobody else, though a server that sets SO_REUSEADDR may listen on it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def rewrite(path, text):
    """For a file that is being watched, and must never be seen empty."""
    (draft := path.with_suffix(".draft")).write_text(text)
    draft.replace(path)


class Filter(Proxy):
    """`parent` is a Web that it takes as its parent proxy, and `trusts` one whose CA it trusts."""

    def __init__(
        self, folder, *arguments, parent=None, trusts=None, settings="", program=("-m", "addon"), verb="run"
    ):
        self.home = Home(Path(folder)).create()
        self.ca = self.home.certificate
        # Gateways must share this key, and it decides which sites share a slot of the sample.
        (self.home.root / "secret.key").write_bytes(bytes(32))
        self.configure(settings)
        self._environment = {**os.environ, "LUREWALL_HOME": str(self.home.root)}
        self._output = self.home.root.with_name(f"{self.home.root.name}.out")
        command = [sys.executable, *program, verb, "--listen", "127.0.0.1:0", "--console", "127.0.0.1:0"]
        command += ["--upstream", parent.url] if parent else []
        command += ["--upstream-ca", str(web.ca)] if (web := trusts or parent) else []
        with self._output.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, *arguments],
                stdout=output,
                stderr=output,
                env=self._environment,
                start_new_session=True,
            )
        self.port = int(self.printed(r"(?:Proxy: http|Services: icap)://\S+:(\d+)")[1])
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        assert self.output.count("Traceback") == self.output.count("RuntimeError: a scripted fault"), (
            self.output
        )

    @property
    def output(self):
        return self._output.read_text()

    @property
    def console_link(self):
        return self.printed(r"Console: (\S+)\n")[1]

    @property
    def workers(self):
        """Their process ids."""
        command = ["pgrep", "--list-full", "--parent", str(self.process.pid)]
        lines = subprocess.run(command, capture_output=True, text=True).stdout.splitlines()
        return [int(line.split()[0]) for line in lines if " run " in line or "spawn_main" in line]

    def printed(self, pattern):
        eventually(lambda: re.search(pattern, self.output) or self.process.poll() is not None)
        found = re.search(pattern, self.output)
        assert found, self.output
        return found

    def configure(self, settings):
        rewrite(self.home.settings, settings)

    def command(self, *arguments):
        """Run another `lurewall` command on the same state folder, and return its output."""
        command = [sys.executable, "-m", "addon", *arguments]
        done = subprocess.run(command, env=self._environment, capture_output=True, text=True, check=False)
        assert done.returncode < 2, done.stderr
        return done.stdout

    def events(self):
        return [json.loads(line) for line in self.command("log", "export", "--format", "jsonl").splitlines()]

    def stop(self):
        self.process.terminate()
        return self.process.wait(TIMEOUT)


def resident_megabytes(pid, field="VmRSS"):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024


class Growth:
    """How far a worker's memory has risen above where it stood, at its highest."""

    def __init__(self, proxy):
        (self._pid,) = proxy.workers
        Path(f"/proc/{self._pid}/clear_refs").write_text("5")
        self._start = resident_megabytes(self._pid)

    @property
    def megabytes(self):
        return resident_megabytes(self._pid, "VmHWM") - self._start


def settles(count):
    """Wait until `count()` has stood still for a moment."""
    history = []
    eventually(lambda: history.append(count()) or (len(history) > 10 and history[-10] == history[-1]))
    return history[-1]
