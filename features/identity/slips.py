"""The ways in which one name imitates another."""

from enum import StrEnum


class Kind(StrEnum):
    DOUBLED = "letter_doubled"
    ADDED = "letter_added"
    DROPPED = "letter_dropped"
    SWAPPED = "letters_swapped"
    REPLACED = "letter_replaced"
    HOMOGRAPH = "homograph"
    SWAPPED_WORDS = "swapped_words"
    BAIT = "brand_plus_bait"
    SUBDOMAIN = "brand_as_subdomain"
    OTHER_SUFFIX = "other_suffix"
    EMBEDDED = "brand_embedded"


def slip_between(written: str, real: str) -> Kind | None:
    """The one slip of the finger that turns `real` into `written`, if there is one."""
    at, shorter = 0, min(len(written), len(real))
    while at < shorter and written[at] == real[at]:
        at += 1
    ours, theirs = written[at:], real[at:]
    if ours == theirs:
        return None
    if ours[1:] == theirs:
        return Kind.DOUBLED if at and written[at - 1] == ours[0] else Kind.ADDED
    if ours == theirs[1:]:
        return Kind.DROPPED
    if ours[1:] == theirs[1:]:
        return Kind.REPLACED
    return Kind.SWAPPED if ours[1::-1] + ours[2:] == theirs else None
