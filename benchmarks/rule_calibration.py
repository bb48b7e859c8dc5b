"""How sure FPRSClassifier says that it is, beside how often it is right on new rows."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from joblib import Parallel, delayed
from scipy.special import expit
from sklearn import datasets

from benchmarks.rule_lists import folds
from benchmarks.timing import machine
from fpnlib import FPRSClassifier
from fpnlib.rulelists.datasets import Split
from fpnlib.table import Table

RUNS = 10
TEST_ROWS = 5000


def simulated(rows: int, columns: int, chance: Callable[..., np.ndarray]) -> Iterator[Split]:
    for rng in np.random.default_rng(0).spawn(RUNS):
        X = rng.normal(size=(rows + TEST_ROWS, columns))
        y = rng.random(len(X)) < chance(*X.T[:2])
        yield Split(X[:rows], y[:rows], X[rows:], y[rows:])


def three_classes(rows: int) -> Iterator[Split]:
    for seed in range(RUNS):
        X, y = datasets.make_classification(
            rows + TEST_ROWS, 12, n_informative=4, n_classes=3, flip_y=0.1, random_state=seed
        )
        yield Split(X[:rows], y[:rows], X[rows:], y[rows:])


def measure(split: Split, seed: int) -> list[float]:
    model = FPRSClassifier(random_state=seed).fit(*split[:2])
    return [model.predict_proba(split.test).max(axis=1).mean(), model.score(*split[2:])]


def main() -> None:
    cases = {
        "logistic, 300 × 8": simulated(300, 8, lambda a, b: expit(a + b)),
        "steeper, 100 × 4": simulated(100, 4, lambda a, b: expit(3 * (a + b))),
        "rare, 1,000 × 5": simulated(1000, 5, lambda a, b: expit(2 * a - 3)),
        "noisy box, 500 × 6": simulated(500, 6, lambda a, b: 0.2 + 0.6 * (a > 0) * (b > 0)),
        "coin tosses, 200 × 8": simulated(200, 8, lambda a, b: 0.5),
        "three classes, 300 × 12": three_classes(300),
    }
    for name in ("iris", "wine", "breast_cancer"):
        cases[name] = islice(folds(getattr(datasets, f"load_{name}")), RUNS)
    rows = []
    for name, splits in cases.items():
        runs = Parallel(-1)(delayed(measure)(split, seed) for seed, split in enumerate(splits))
        rows.append([name, *100 * np.mean(runs, axis=0)])
    print(Table(["", "says, %", "right, %"], rows, title=machine("scikit-learn"), decimals=1))
