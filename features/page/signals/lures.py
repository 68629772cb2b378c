"""Signals of the stories that deceptive pages tell."""

from features.page.page import Page
from features.page.signals.signal import Signal
from features.page.wording.lures import Lure
from features.reason import Group, Indicator

PRESSURE = Indicator("pressure", Group.SOCIAL, "It uses phrases that scams use to make people act.")

_SENTENCES = {
    Lure.THREAT: "It says that your account is locked or at risk, to hurry you.",
    Lure.VERIFY: "It tells you to verify or update your details.",
    Lure.RETRY: "It has a “wrong password” message ready before you have typed anything.",
    Lure.DOCUMENT: "It offers a shared document or message that you must sign in to see.",
    Lure.MAILBOX: "It presents itself as the way into your mailbox.",
    Lure.APPEAL: "It speaks of a violation to appeal against, or of a badge to apply for.",
    Lure.PARCEL: "It speaks of a held parcel, an unpaid fee or a refund.",
    Lure.PRIZE: "It promises a prize or a gift.",
    Lure.WALLET: "It offers to open, repair or fill a cryptocurrency wallet.",
    Lure.SCARE: "It claims that your computer is infected or locked.",
    Lure.SIGN_IN: "It is worded as a sign-in page.",
}


def _signal(lure: Lure, sentence: str) -> Signal:
    indicator = Indicator(f"lure_{lure}", Group.SOCIAL, sentence)
    return Signal(
        indicator.code,
        lambda page: 0 if page.words_are_innocent else page.document.lures.get(lure, 0),
        indicator,
    )


def _pressure(page: Page) -> float:
    """Each lure is too rare for the booster to learn much of it alone."""
    if page.words_are_innocent:
        return 0
    return sum(min(page.document.lures.get(lure, 0), 3) for lure in _SENTENCES if lure is not Lure.SIGN_IN)


SIGNALS = (
    *(_signal(lure, sentence) for lure, sentence in _SENTENCES.items()),
    Signal("lure_phrases", _pressure, PRESSURE),
    Signal("warns_of_fraud", lambda page: page.warns_of_fraud, assures=True),
)
