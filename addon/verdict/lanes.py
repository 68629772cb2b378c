"""Where content is judged, so that a heavy page holds up nobody else."""

import asyncio
import multiprocessing
import resource
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from addon.home import Home
from addon.verdict.cache import VerdictCache
from addon.verdict.judge import Judge
from addon.verdict.policy import Policy
from features.address import Address
from features.content import Content, Media
from model.assessment import Assessment
from model.detector import Detector

INLINE_BYTES = 32 * 1024
"""Smaller content is judged on the event loop: a thread would cost more than it does."""
# A thread is not enough for more than this: the parser keeps the interpreter until it is done.
THREAD_BYTES = 1536 * 1024
THREAD_TAGS = 10_000
HELPER_SECONDS = 60
HELPER_BYTES = 2 * 1024**3
"""Unclosed tags can make a tree some hundred times the size of its page."""
RETIRE_BYTES = 4 * 1024 * 1024
"""After a larger page the helper is replaced, which returns its memory to the system."""

type _Task = tuple[Address, Content, Policy, bool]


class Lanes:
    """Each lane takes one page at a time, and the others queue."""

    def __init__(self, home: Home) -> None:
        self._thread = ThreadPoolExecutor(1, "judge")
        self._courier = ThreadPoolExecutor(1, "courier")
        self._helper = _Helper(home)

    async def of_content(
        self,
        judge: Judge,
        model: Path | None,
        address: Address,
        content: Content,
        policy: Policy,
        is_whole: bool,
    ) -> Assessment:
        """As `judge.of_content`, whose detector came from `model`. Only a whole body is cached."""
        task, body, loop = (address, content, policy, is_whole), content.body, asyncio.get_running_loop()
        if len(body) <= INLINE_BYTES:
            return _judged(judge, task)
        if len(body) <= THREAD_BYTES and (content.media is Media.SCRIPT or body.count(b"<") <= THREAD_TAGS):
            return await loop.run_in_executor(self._thread, _judged, judge, task)
        return await loop.run_in_executor(self._courier, self._helper.judge, model, task)

    def close(self) -> None:
        for pool in (self._thread, self._courier):
            pool.shutdown(wait=False, cancel_futures=True)
        self._helper.stop()


class _Helper:
    """A process that is started when first needed, and ends when its line closes."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._running: tuple[BaseProcess, Connection, Path | None] | None = None

    def judge(self, model: Path | None, task: _Task) -> Assessment:
        line = self._line(model)
        try:
            line.send(task)
            if not line.poll(HELPER_SECONDS):
                raise TimeoutError(f"no verdict in {HELPER_SECONDS} seconds")
            verdict: Assessment = line.recv()
        except (EOFError, OSError):
            self.stop()
            raise
        if len(task[1].body) > RETIRE_BYTES:
            self.stop()
        return verdict

    def stop(self) -> None:
        if running := self._running:
            self._running = None
            running[0].kill()
            running[0].join()

    def _line(self, model: Path | None) -> Connection:
        if not (self._running and self._running[0].is_alive() and self._running[2] == model):
            self.stop()
            ours, theirs = multiprocessing.Pipe()
            process = multiprocessing.get_context("spawn").Process(
                target=_help,
                args=(self._home, model, theirs, HELPER_BYTES),
                name="lurewall-helper",
                daemon=True,
            )
            process.start()
            theirs.close()
            self._running = process, ours, model
        return self._running[1]


def _help(home: Home, model: Path | None, line: Connection, most_bytes: int) -> None:
    # A signal to the whole group must not end it while its worker still drains.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    judge = Judge(Detector.load(model), cache=VerdictCache.of(home))
    # It is refused where a lower limit stands already.
    with suppress(ValueError):
        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    with suppress(EOFError, ConnectionError, MemoryError):
        while True:
            line.send(_judged(judge, line.recv()))


def _judged(judge: Judge, task: _Task) -> Assessment:
    address, content, policy, is_whole = task
    return (judge if is_whole else replace(judge, cache=None)).of_content(address, content, policy)
