"""A published assertion, the book's verdict on it, and the experiment behind the verdict."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fpnlib import verify
from fpnlib.claims.measures import Measure
from fpnlib.clustering.datasets import MissingDataError
from fpnlib.verify import Outcome
from fpnlib.verify.replicates import Experiment

FULL_RUNS = 5  # times as many runs as a quick check makes


class Verdict(StrEnum):
    """What the book says of a claim.

    Examples
    --------
    >>> print(*Verdict, sep="; ")
    holds; holds with correction; does not hold; undecided
    """

    HOLDS = "holds"
    CORRECTED = "holds with correction"
    FAILS = "does not hold"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Lab:
    """Where a claim's experiment gets its independent runs."""

    rng: np.random.Generator
    full: bool
    jobs: int

    def repeat(self, experiment: Experiment, runs: int) -> NDArray[Any]:
        runs *= FULL_RUNS if self.full else 1
        return verify.replicate(
            experiment, runs=runs, seed=self.rng, jobs=self.jobs, progress=False
        )


@dataclass(frozen=True)
class Claim:
    """One checkable assertion of a published work.

    Attributes
    ----------
    id
        Its name on the command line.
    source
        The work, and the place in it.
    statement
        The assertion, in our words.
    published
        The published value.
    verdict
        What the book says of it.
    reason
        Why, or what the correction is.
    section
        The label of the book's section that explains it.
    experiment
        Returns the measurements on which the verdict rests.
    quick
        False if only a full run has time for it.

    Examples
    --------
    >>> from fpnlib import claims
    >>> next(claim.source for claim in claims.of_part() if claim.id == "fpn-shares")[:13]
    'Workineh 2013'
    """

    id: str
    source: str
    statement: str
    published: str
    verdict: Verdict
    reason: str
    section: str
    experiment: Callable[[Lab], list[Measure]]
    quick: bool = True

    def check(self, *, seed: int, full: bool, jobs: int, risk: float) -> "Result":
        """Run the experiment. `risk` is the chance of a false alarm that this claim may take."""
        # Its own stream, so that its numbers do not depend on which other claims run.
        rng = np.random.default_rng([seed, zlib.crc32(self.id.encode())])
        try:
            measures = self.experiment(Lab(rng, full, jobs))
        except MissingDataError as absent:
            return Result(self, Outcome.SKIPPED, [str(absent)])
        confidence = 1 - risk / max(1, sum(measure.intervals for measure in measures))
        judged = [measure.judged(confidence) for measure in measures]
        lines = [
            measure.described(found.measured)
            + ("" if found.outcome == Outcome.CONFIRMED else f" [{found.outcome}]")
            for measure, found in zip(measures, judged, strict=True)
        ]
        best_to_worst = list(Outcome)
        return Result(self, max((j.outcome for j in judged), key=best_to_worst.index), lines)


@dataclass(frozen=True)
class Result:
    """What one run says of a verdict. `confirmed` backs the verdict, whichever that is.

    Examples
    --------
    >>> from fpnlib import claims
    >>> (result,) = claims.check(only=["fa-peaks"])
    >>> print(result.claim.verdict, result.outcome, sep=": ")
    holds: confirmed
    """

    claim: Claim
    outcome: Outcome
    measured: list[str]

    def as_dict(self) -> dict[str, str]:
        """Return the object that ``fpnlib verify --json`` prints."""
        names = ("id", "source", "statement", "published", "verdict", "reason", "section")
        described = {name: str(getattr(self.claim, name)) for name in names}
        return {**described, "measured": "\n".join(self.measured), "outcome": str(self.outcome)}


class Claims(list[Claim]):
    """The claims about one work, collected by decorating their experiments."""

    def __init__(self, work: str) -> None:
        super().__init__()
        self.work = work

    def about(
        self, place: str, statement: str, *, quick: bool = True, **said: Any
    ) -> Callable[[Callable[[Lab], list[Measure]]], None]:
        def register(experiment: Callable[[Lab], list[Measure]]) -> None:
            name, source = experiment.__name__.replace("_", "-"), f"{self.work}, {place}"
            self.append(Claim(name, source, statement, experiment=experiment, quick=quick, **said))

        return register
