"""One serving process: it takes connections from the shared listener until it is told to stop."""

import asyncio
import gc
import logging
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pkgutil import resolve_name
from typing import Protocol

from addon.errors import UserError
from addon.home import Home
from addon.settings.file import Flags
from addon.settings.schema import Settings

WORKER_NAME = "lurewall-worker"
DRAIN_SECONDS = 10.0
POLL_SECONDS = 0.05
SWITCH_SECONDS = 0.0005
"""While a thread judges a page, the event loop waits this long after each system call."""

logger = logging.getLogger(__name__)


class Server(Protocol):
    """Made from a Runtime, which it starts, on the worker's event loop. May raise UserError."""

    def wind_down(self) -> bool:
        """Called again and again once the worker is to stop, until it says that no work is left."""

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None: ...


@dataclass(frozen=True, slots=True)
class Job:
    server: str
    """The `Server` class, as `module:name`."""
    home: Home
    flags: Flags
    settings: Settings
    """The last good ones, for a process that starts while the file is bad."""
    serves_others: bool = False


def report_to_terminal() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("addon").setLevel(logging.INFO)


def work(job: Job, listener: socket.socket, line: Connection) -> None:
    """Sends None on `line` when ready, or why it cannot start. Stops when the other end of `line` closes."""
    # Ctrl-C reaches every process of the terminal. The supervisor answers it for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    report_to_terminal()
    # The supervisor follows the same settings and model, and reports on them for all.
    logging.getLogger("addon.runtime").disabled = True
    sys.setswitchinterval(SWITCH_SECONDS)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    asyncio.run(_run(job, listener, line))


@contextmanager
def lasting() -> Iterator[None]:
    """What is made here is no garbage, and each full collection of it would stall every client."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


async def _run(job: Job, listener: socket.socket, line: Connection) -> None:
    from addon.runtime import Runtime
    from model.bundle import BundleError

    with ExitStack() as stack:
        try:
            with lasting():
                runtime = stack.enter_context(
                    closing(Runtime(job.home, job.flags, job.serves_others, job.settings))
                )
                runtime.warm_up()
                server = resolve_name(job.server)(runtime)
        except (UserError, BundleError) as error:
            line.send(str(error))
        else:
            await _serve(server, listener, line)


async def _serve(server: Server, listener: socket.socket, line: Connection) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()
    loop.set_task_factory(asyncio.eager_task_factory)

    def stop(*_: object) -> None:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(stopping.set)

    def watch() -> None:
        with suppress(EOFError, OSError):
            line.recv()
        stop()

    signal.signal(signal.SIGTERM, stop)
    accepting = asyncio.create_task(_accept(server, listener))
    with suppress(OSError):
        line.send(None)
    threading.Thread(target=watch, name="supervisor", daemon=True).start()
    await stopping.wait()
    accepting.cancel()
    await asyncio.wait([accepting])
    listener.close()
    with suppress(TimeoutError):
        async with asyncio.timeout(DRAIN_SECONDS):
            await asyncio.sleep(POLL_SECONDS)
            while not server.wind_down():
                await asyncio.sleep(POLL_SECONDS)


async def _accept(server: Server, listener: socket.socket) -> None:
    """One at a time, so that a burst is spread over the workers, and a busy one takes less of it."""
    tasks = set()
    listener.setblocking(False)
    while True:
        try:
            connection, _ = listener.accept()
        except BlockingIOError:
            await _readable(listener)
            continue
        except ConnectionError:
            continue
        except OSError as error:
            logger.error("Cannot take a connection: %s", error.strerror)
            await asyncio.sleep(1)
            continue
        tasks.add(task := asyncio.create_task(_carry(server, connection)))
        task.add_done_callback(tasks.discard)
        await asyncio.sleep(0)


async def _readable(listener: socket.socket) -> None:
    """Not `sock_accept`, which loses a connection, with a traceback, if it is cancelled as one comes."""
    loop, is_readable = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(listener, is_readable.set)
    try:
        await is_readable.wait()
    finally:
        loop.remove_reader(listener)


async def _carry(server: Server, connection: socket.socket) -> None:
    with suppress(OSError):
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        reader, writer = await asyncio.open_connection(sock=connection)
        with closing(writer):
            await server.serve(reader, writer)
