"""Work that a process repeats in the background."""

import logging
import threading
from collections.abc import Callable

from sqlalchemy.exc import SQLAlchemyError

from addon.store.database import describe

FINISH_SECONDS = 3

logger = logging.getLogger(__name__)


class Chores:
    """Each has a thread of its own, so that one that waits on a database holds up no other."""

    def __init__(self) -> None:
        self.failures: dict[str, str] = {}
        """The chores whose last round failed, and why."""
        self.stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def every(self, seconds: float, name: str, work: Callable[[], object]) -> None:
        """Run `work` now and then again after each pause, until `stopping`. A failure is reported once."""
        thread = threading.Thread(target=self._repeat, args=(seconds, name, work), name=name, daemon=True)
        self._threads.append(thread)
        thread.start()

    def join(self) -> None:
        for thread in self._threads:
            thread.join(FINISH_SECONDS)

    def _repeat(self, seconds: float, name: str, work: Callable[[], object]) -> None:
        while True:
            try:
                work()
            except Exception as error:
                failure = describe(error) if isinstance(error, SQLAlchemyError) else str(error)
                if self.failures.get(name) != failure:
                    logger.error("Cannot keep up with %s: %s", name, failure)
                self.failures[name] = failure
            else:
                if self.failures.pop(name, None):
                    logger.info("Keeping up with %s again.", name)
            if self.stopping.wait(seconds):
                return
