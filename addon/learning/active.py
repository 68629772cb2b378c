"""Loading the model that is to judge."""

import logging
from pathlib import Path

from addon.home import Home
from model.bundle import SHIPPED, BundleError
from model.detector import Detector

logger = logging.getLogger(__name__)


def load_or_shipped(folder: Path | None) -> tuple[Detector, str | None]:
    """The detector, and why it is the shipped one instead: a promoted bundle may not survive an upgrade."""
    try:
        return Detector.load(folder), None
    except BundleError as error:
        if folder is None:
            raise
        logger.error(
            "%s\nThe shipped model stands in. `lurewall model promote shipped` settles on it.", error
        )
        return Detector.load(), str(error)


def active_bundle(home: Home) -> tuple[Path, Detector]:
    """The bundle that judges on this machine."""
    folder = home.active_model()
    detector, failure = load_or_shipped(folder)
    return SHIPPED if failure or folder is None else folder, detector
