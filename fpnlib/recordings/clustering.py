"""The long experiments of Part III. With smaller settings, the same functions run live."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.metrics import adjusted_rand_score

from fpnlib import _checks, clustering, niching, verify
from fpnlib._types import Indices, Seed
from fpnlib.clustering import datasets

DATA: dict[str, Callable[[], datasets.Data]] = {
    "grid": datasets.grid,
    "uneven": datasets.uneven,
    "iris": datasets.iris,
    "Seeds": partial(datasets.seeds, download=False),
    "Skin": partial(datasets.skin, download=False),
}
PUBLISHED = {"grid": 16, "uneven": 9, "iris": 2, "Seeds": 3, "Skin": 2}
SET_BY_HAND = {"uneven": 25.0}  # correlation comparison stops at 5, where it has five peaks
METHODS: dict[str, dict[str, Any]] = {
    "FPN": {},
    "FPN, as printed": {"reading": "printed"},
    "TFS": {"sharing": niching.TFS()},
}


def counter(name: str, method: str) -> Callable[[np.random.Generator], Indices]:
    """Return the experiment that counts the niches of every generation on one data set."""
    _checks.choice("name", name, DATA)
    _checks.choice("method", method, METHODS)
    points = DATA[name]().points
    settings = {
        "alpha": SET_BY_HAND.get(name) or clustering.choose_alpha(points),
        **METHODS[method],
    }
    return lambda rng: clustering.evolve(points, seed=rng, progress=False, **settings).counts


def cluster_counts(*, names: Sequence[str], runs: int, seed: Seed) -> dict[str, dict[str, Any]]:
    """Return the counts of niches, a row a run, for each data set and method."""
    rng = _checks.generator(seed)
    return {
        name: {m: verify.replicate(counter(name, m), runs=runs, seed=rng) for m in METHODS}
        for name in names
    }


def skin_colours(*, seed: Seed) -> dict[str, Any]:
    """Compare the pixels nearest to Skin's two highest centres with its two classes."""
    points, classes = DATA["Skin"]()
    centres = clustering.evolve(points, seed=seed).centres[:2]
    nearest = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
    brightness, edges = points.mean(axis=1), np.linspace(0, 256, 33)
    return {
        "centres": centres.round(),
        "table": np.bincount(2 * nearest + classes).reshape(2, 2),
        "agreement": adjusted_rand_score(classes, nearest),
        "brightness": (edges[1:] + edges[:-1]) / 2,
        "pixels": [np.histogram(brightness[classes == kind], edges)[0] for kind in (0, 1)],
    }


RECIPES: dict[str, tuple[Any, dict[str, Any]]] = {
    "cluster-counts": (cluster_counts, dict(names=list(DATA), runs=30, seed=0)),
    "skin-colours": (skin_colours, dict(seed=0)),
}
