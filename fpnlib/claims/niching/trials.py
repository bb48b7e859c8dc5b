"""What the claims of Part I share."""

from typing import Any

from numpy.random import Generator

from fpnlib.claims.claim import Lab
from fpnlib.niching import Landscape
from fpnlib.niching.experiments import last_generation, shared_run

THE_GA = "the GA's operators and rates"
IDEAL_SAMPLING = {"with ordered universal sampling alone": {"sampler": "ordered"}}


def peaks_kept(lab: Lab, land: Landscape, method: str, size: int, runs: int, **more: Any) -> Any:
    """Return how many peaks each run ends with."""
    return lab.repeat(
        lambda rng: last_generation(land, method, size, rng, **more).found().sum(), runs
    )


def final_counts(lab: Lab, land: Landscape, method: str, size: int, runs: int, **more: Any) -> Any:
    """Return how many individuals each run ends with on each peak."""
    return lab.repeat(lambda rng: last_generation(land, method, size, rng, **more).counts(), runs)


def settled_counts(lab: Lab, land: Landscape, method: str, size: int, runs: int) -> Any:
    """Return the number on each peak, averaged over the second half of each run."""

    def one_run(rng: Generator) -> Any:
        return shared_run(land, method, size, rng).counts(slice(50, None)).mean(axis=0)

    return lab.repeat(one_run, runs)
