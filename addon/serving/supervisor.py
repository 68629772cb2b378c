"""The process that holds the port, keeps the workers alive, and stops them gently."""

import logging
import multiprocessing
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from multiprocessing.connection import wait
from multiprocessing.util import register_after_fork
from pkgutil import resolve_name

from addon.errors import UserError
from addon.serving.worker import DRAIN_SECONDS, WORKER_NAME, Job, lasting, report_to_terminal, work
from addon.settings.file import load_settings

OPEN_FILES = 65_536
TICK_SECONDS = 0.1
RESPAWN_SECONDS = 2.0
"""The least time between two starts of a worker, so that one that cannot start does not spin."""
CLOSE_SECONDS = 10.0

logger = logging.getLogger(__name__)


class _Worker:
    def __init__(self, job: Job, listener: socket.socket, *, may_fork: bool) -> None:
        self.line, theirs = multiprocessing.Pipe()
        # A forked worker must not keep this end open, its own or a sibling's: its closing means stop.
        register_after_fork(self.line, type(self.line).close)
        kind = (
            multiprocessing.get_context("fork").Process
            if may_fork
            else multiprocessing.get_context("spawn").Process
        )
        self.process = kind(target=work, args=(job, listener, theirs), name=WORKER_NAME)
        self.process.start()
        self.born = time.monotonic()
        theirs.close()

    def outcome(self) -> str | None:
        """None once it is ready, or why it could not start."""
        try:
            failure: str | None = self.line.recv()
        except (EOFError, OSError):
            return "A worker died while starting."
        return failure


def supervise(job: Job, listener: socket.socket, count: int, on_ready: Callable[[], object]) -> None:
    """Serve until SIGINT or SIGTERM. `on_ready` is called once every worker serves."""
    report_to_terminal()
    _allow_many_files()
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: signals.append(number))
    if may_fork := sys.platform == "linux":
        # Forked, the first workers share one import of the code. By their successors' time there are threads.
        with lasting():
            resolve_name(job.server)
    workers = [_Worker(job, listener, may_fork=may_fork) for _ in range(count)]
    try:
        for worker in workers:
            while not (signals or worker.line.poll(TICK_SECONDS)):
                pass
            if not signals and (failure := worker.outcome()):
                raise UserError(failure)
        if not signals:
            on_ready()
        changed = 0
        while not signals:
            time.sleep(TICK_SECONDS)
            with suppress(OSError, UserError):
                if changed != (changed := job.home.settings.stat().st_mtime_ns):
                    job = replace(job, settings=load_settings(job.home, job.flags))
            workers = [worker if signals else _tended(worker, job, listener) for worker in workers]
    finally:
        listener.close()
        _stop(workers, is_urgent=lambda: len(signals) > 1)


def _tended(worker: _Worker, job: Job, listener: socket.socket) -> _Worker:
    """Connections that arrive meanwhile wait in the listener's queue."""
    if worker.process.is_alive() or time.monotonic() < worker.born + RESPAWN_SECONDS:
        return worker
    with suppress(EOFError, OSError):
        while True:
            if failure := worker.line.recv():
                logger.error("%s", failure)
    logger.error("A worker ended with status %s, and is being replaced.", worker.process.exitcode)
    worker.line.close()
    return _Worker(job, listener, may_fork=False)


def _stop(workers: list[_Worker], is_urgent: Callable[[], bool]) -> None:
    for worker in workers:
        worker.line.close()
    deadline = time.monotonic() + DRAIN_SECONDS + CLOSE_SECONDS
    for worker in workers:
        while worker.process.is_alive() and time.monotonic() < deadline and not is_urgent():
            wait([worker.process.sentinel], TICK_SECONDS)
        worker.process.kill()
        worker.process.join()


def _allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
