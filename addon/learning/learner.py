"""Checking for drift and retraining. Both take seconds of CPU time, so no process that serves does either."""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from addon.data.tally import Tally
from addon.errors import UserError
from addon.home import Home
from addon.learning.active import active_bundle
from addon.learning.catalogue import Catalogue
from addon.learning.records import Retraining, remember
from addon.learning.sample import KEEP_DAYS, Sample
from addon.learning.sources import all_lessons, reviewed_lessons, rows_in
from addon.lock import locked
from addon.settings.schema import Promotion, Settings
from addon.store.audit import Deed, add_audit_line
from addon.store.database import Store
from model.bundle import version_of
from model.learning.drift import measure_drift
from model.learning.findings import Drift, Trial
from model.learning.lessons import lessons_of, window_of


class BusyError(UserError):
    """Another process has the turn."""


@contextmanager
def turn(home: Home) -> Iterator[int]:
    """One check or retraining at a time on a machine."""
    with locked(home, "learning", wait=False) as lock:
        if lock is None:
            raise BusyError("A check for drift or a retraining is under way. Try again when it has ended.")
        yield lock


@dataclass(frozen=True, slots=True)
class Learner:
    home: Home
    settings: Settings

    def check(self) -> Drift:
        """The filter's own sample. The result is kept for the console, the metrics and the schedule."""
        (folder, detector), level = active_bundle(self.home), self.settings.policy.sensitivity
        with closing(Store(self.home, self.settings)) as store:
            reviewed = reviewed_lessons(store.shared, detector, level, since=time.time() - KEEP_DAYS * 86_400)
            drift = measure_drift(folder, detector, Sample(self.home, store).window(detector, reviewed))
            remember(store, drift)
        return drift

    def check_file(self, path: Path, tally: Tally) -> Drift:
        folder, detector = active_bundle(self.home)
        return measure_drift(
            folder, detector, window_of(lessons_of(rows_in(path, tally), detector), detector)
        )

    def retrain(self, actor: str, paths: Sequence[Path] = (), tally: Tally | None = None) -> Retraining:
        """A candidate that qualifies joins the catalogue, and is promoted if that is set to be automatic."""
        from model.learning.retraining import retrain
        from model.learning.sheets import TooFewLessonsError

        with closing(Store(self.home, self.settings)) as store, TemporaryDirectory() as scratch:
            catalogue, bundle = Catalogue(self.home, store), Path(scratch)
            catalogue.follow()
            folder, active = active_bundle(self.home)
            foundation = catalogue.foundation_of(active.version)
            lessons = all_lessons(self.home, self.settings, store.shared, active, paths, tally or Tally())
            try:
                trial = retrain(foundation, folder, lessons, self.settings.policy.sensitivity, bundle)
            except TooFewLessonsError as error:
                record = Retraining(time.time(), str(error))
            else:
                record = self._conclude(catalogue, bundle, version_of(foundation), trial)
                with store.shared.begin() as connection:
                    add_audit_line(
                        connection, actor, Deed.RETRAINED, f"model {active.version}", record.message
                    )
            remember(store, record)
        return record

    def _conclude(self, catalogue: Catalogue, bundle: Path, foundation: str, trial: Trial) -> Retraining:
        if trial.faults:
            return Retraining(
                time.time(), " ".join(["The candidate does not qualify.", *trial.faults]), trial
            )
        version, is_new = version_of(bundle), catalogue.add(bundle, foundation, trial)
        message = f"Model {version} qualifies."
        is_automatic = self.settings.learning.promotion is Promotion.AUTOMATIC
        # One that is not new was rolled back, or passed over. And another may have been promoted meanwhile.
        if is_automatic and is_new and active_bundle(self.home)[1].version == trial.rival:
            catalogue.promote(version, "automatic promotion")
            message = f"Model {version} qualifies, and is now active."
        return Retraining(time.time(), message, trial, version)
