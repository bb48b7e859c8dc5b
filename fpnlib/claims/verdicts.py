"""The one rule that turns the result of a claim's test into a verdict."""

from enum import StrEnum

from fpnlib.verify import Outcome


class Verdict(StrEnum):
    """What the book says of a claim.

    Examples
    --------
    >>> print(*Verdict, sep="; ")
    holds; holds with correction; not reproduced; does not hold; undecided
    """

    HOLDS = "holds"
    CORRECTED = "holds with correction"
    NOT_REPRODUCED = "not reproduced"
    FAILS = "does not hold"
    UNDECIDED = "undecided"


class Finding(StrEnum):
    """How one run of a claim's test stands to the statement as published.

    Examples
    --------
    >>> print(*Finding, sep="; ")
    agrees; agrees once mended; differs; too close to call
    """

    AGREES = "agrees"
    AGREES_ONCE_MENDED = "agrees once mended"
    DIFFERS = "differs"
    TOO_CLOSE = "too close to call"


def finding_of(as_published: Outcome, once_mended: Outcome | None) -> Finding:
    """Return the finding, given how the measurements compare with the statement's ranges."""
    if as_published == Outcome.CONFIRMED:
        return Finding.AGREES
    if Outcome.INCONCLUSIVE in (as_published, once_mended):
        return Finding.TOO_CLOSE
    return Finding.AGREES_ONCE_MENDED if once_mended == Outcome.CONFIRMED else Finding.DIFFERS


def verdict_of(recorded: Finding | None, *, unstated: bool, missing: bool) -> Verdict:
    """Return the verdict that follows from the full run's finding and the claim's declarations."""
    if missing or recorded in (None, Finding.TOO_CLOSE):
        return Verdict.UNDECIDED
    if recorded == Finding.AGREES:
        return Verdict.HOLDS
    if recorded == Finding.AGREES_ONCE_MENDED:
        return Verdict.CORRECTED
    return Verdict.NOT_REPRODUCED if unstated else Verdict.FAILS


def outcome_of(now: Finding, recorded: Finding | None) -> Outcome:
    """Return whether a later run bears out the recorded one, and with it the verdict."""
    if recorded is None or Finding.TOO_CLOSE in (now, recorded):
        return Outcome.INCONCLUSIVE
    return Outcome.CONFIRMED if now == recorded else Outcome.CONTRADICTED
