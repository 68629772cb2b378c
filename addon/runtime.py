"""The live state of one serving process, and keeping it current."""

import logging
import threading
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from addon.chores import Chores
from addon.errors import UserError
from addon.evidence.collector import Collector
from addon.home import Home
from addon.hostfacts.inquiry import Inquirer
from addon.learning.active import load_or_shipped
from addon.learning.sample import ROUND_SECONDS, Sample
from addon.lists.compiler import compile_recent
from addon.lists.index import Lists
from addon.lists.job import Jobs
from addon.lists.upkeep import Upkeep
from addon.settings.file import Flags, load_settings
from addon.settings.schema import Settings, needing_restart
from addon.store.database import Store
from addon.store.passes import Passes
from addon.store.recorder import Recorder
from addon.store.retention import RETENTION_SECONDS, prune
from addon.store.state import PAUSED_UNTIL, read_state
from addon.verdict.cache import VerdictCache
from addon.verdict.judge import Judge
from addon.verdict.lanes import Lanes
from addon.verdict.policy import Policies
from features.address import parse_address
from features.content import Content
from model.bundle import BundleError
from model.detector import Detector

REFRESH_SECONDS = 0.4
INDEX_SECONDS = 1.0
FEED_SECONDS = 2.0
MAX_LEARNING_SECONDS = 3600

logger = logging.getLogger(__name__)


class Runtime:
    """Each attribute is built whole and then swapped in, so a request never sees half a change."""

    def __init__(
        self,
        home: Home,
        flags: Flags | None = None,
        serves_others: bool = False,
        last_good: Settings | None = None,
    ) -> None:
        self.home = home.create()
        self._chores = Chores()
        self.every, self.failures = self._chores.every, self._chores.failures
        self.paused_until = 0.0
        self._flags = flags
        self._serves_others = serves_others
        self._settings_text = self._read_settings()
        self.lists = Lists(home)
        self._upkeep = Upkeep(home)
        self.hosts = Inquirer(home)
        self._first_settings = last_good or load_settings(home, flags)
        self.store = Store(home, self._first_settings)
        self._apply(self._first_settings)
        if last_good:
            self._reload_settings()
        self.recorder = Recorder(self.store, home.gateway)
        self.passes = Passes(self.store)
        self.evidence = Collector(self.store)
        self.sample = Sample(home, self.store)
        self.learning_jobs = Jobs(MAX_LEARNING_SECONDS)
        self._model: Path | None = home.active_model()
        self._cache = VerdictCache.of(home)
        detector, failure = load_or_shipped(self._model)
        self.model = None if failure else self._model
        """The folder of the model in force, or None for the shipped one."""
        self.lanes = Lanes(home)
        if failure:
            self.failures["model"] = failure
        self.judge = Judge(detector, self.lists, self._cache)

    def warm_up(self) -> None:
        """Do what the first clients would otherwise wait for. The detector builds its tables meanwhile."""
        with suppress(SQLAlchemyError):
            self.store.local.connect().close()
        page = Content(b"<title>Sign in</title><form><input type=password></form><script>eval(a)</script>")
        task = parse_address("unknown-site.example"), page, self.policies.default.stance, True
        threading.Thread(target=self.judge.detector.assess_content, args=task, name="warm-up").start()

    def start(self) -> None:
        """Follow changes until `close`."""
        self.every(REFRESH_SECONDS, "settings, lists and model", self._refresh_files)
        self.every(REFRESH_SECONDS, "network files", self.hosts.refresh)
        self.every(REFRESH_SECONDS, "log", self.recorder.flush)
        self.every(REFRESH_SECONDS, "passes and pause", self._refresh_decisions)
        self.every(ROUND_SECONDS, "sample", lambda: self.sample.keep(self.judge.detector))

    def start_upkeep(self) -> None:
        """Look after the state folder. One process on a machine is enough, and more do no harm."""
        self.every(REFRESH_SECONDS, "list entries", lambda: compile_recent(self.home, self.store))
        self.every(INDEX_SECONDS, "list index", lambda: self._upkeep.tend_index(self.store))
        self.every(FEED_SECONDS, "feeds", lambda: self._upkeep.tend_feeds(self.settings))
        self.every(RETENTION_SECONDS, "retention", lambda: prune(self.store, self.settings))

    def close(self) -> None:
        self._chores.stopping.set()
        self._upkeep.close()
        self.learning_jobs.close()
        self._chores.join()
        self.evidence.close()
        self.recorder.close()
        self.lanes.close()
        self._cache.close()
        self.hosts.close()
        self.store.close()

    def _apply(self, settings: Settings) -> None:
        self.policies = Policies(settings, self._serves_others or not settings.proxy.listen.is_loopback)
        self.lists.apply(settings)
        self.hosts.apply(settings)
        self.store.apply(settings)
        self.settings = settings

    def _refresh_files(self) -> None:
        self.lists.refresh()
        if (text := self._read_settings()) != self._settings_text:
            # An editor that saves in place leaves the file empty for a moment, and empty is valid.
            self._chores.stopping.wait(0.1)
            if text == self._read_settings():
                self._settings_text = text
                self._reload_settings()
        if (model := self.home.active_model()) != self._model:
            self._model = model
            self._reload_model()

    def _read_settings(self) -> bytes | None:
        try:
            return self.home.settings.read_bytes()
        except OSError:
            return None

    def _reload_settings(self) -> None:
        before = self.settings
        try:
            settings = load_settings(self.home, self._flags)
            # The defaults would drop every group, and the sign-in.
            if settings != before and not self.home.settings.exists():
                raise UserError(f"{self.home.settings} is gone. For the defaults, make an empty one.")
            self._apply(settings)
        except UserError as error:
            self.failures["settings"] = str(error)
            logger.error("%s\nThe last good settings stay in force.", error)
        else:
            self.failures.pop("settings", None)
            if self.settings != before:
                late = ", ".join(needing_restart(self._first_settings, settings))
                logger.info("New settings are in force%s.", late and f", but for {late}: restart for that")

    def _reload_model(self) -> None:
        try:
            self.judge = replace(self.judge, detector=Detector.load(self._model))
        except BundleError as error:
            self.failures["model"] = str(error)
            logger.error("%s\nThe last good model stays in force.", error)
        else:
            self.model = self._model
            self.failures.pop("model", None)
            logger.info("Model %s is in force.", self.judge.detector.version)

    def _refresh_decisions(self) -> None:
        self.passes.refresh()
        with self.store.shared.connect() as connection:
            self.paused_until = read_state(connection, PAUSED_UNTIL, 0.0)
