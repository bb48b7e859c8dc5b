"""FPRSClassifier with its default settings, beside its unevolved self and decision trees."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import numpy as np
from joblib import Parallel, delayed
from sklearn import datasets
from sklearn.model_selection import RepeatedStratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from benchmarks.timing import machine
from fpnlib import FPRSClassifier
from fpnlib.rulelists import monk, multiplexer_table
from fpnlib.rulelists.datasets import Split
from fpnlib.table import Table


def drawn(make: Callable[..., Split], runs: int = 10) -> Iterator[Split]:
    return (make(seed=seed) for seed in range(runs))


def one_hot(split: Split) -> Split:
    train, test = ((x[:, :, None] == range(1, 5)).reshape(len(x), -1) for x in split[::2])
    return Split(train, split.train_labels, test, split.test_labels)


def folds(load: Callable[..., tuple[np.ndarray, np.ndarray]]) -> Iterator[Split]:
    X, y = load(return_X_y=True)
    for train, test in RepeatedStratifiedKFold(n_repeats=4, random_state=0).split(X, y):
        yield Split(X[train], y[train], X[test], y[test])


def measure(split: Split, seed: int, categories: bool) -> list[float]:
    settings = {"random_state": seed, "categorical_features": range(6 * categories)}
    began = time.process_time()
    model = FPRSClassifier(**settings).fit(*split[:2])
    seconds = time.process_time() - began
    unevolved = FPRSClassifier(effort=0, **settings).fit(*split[:2])
    row = [model.score(*split[2:]), len(model.rules_), seconds]
    row += [unevolved.score(*split[2:]), len(unevolved.rules_)]
    split = one_hot(split) if categories else split
    tree, small = (
        DecisionTreeClassifier(max_leaf_nodes=leaves, random_state=seed).fit(*split[:2])
        for leaves in (None, max(2, len(model.rules_)))
    )
    return [*row, tree.score(*split[2:]), tree.get_n_leaves(), small.score(*split[2:])]


def main() -> None:
    cases = {"11-mux, 10% noise": drawn(partial(multiplexer_table, 11, noise=0.1))}
    cases |= {f"{n}-mux": drawn(partial(multiplexer_table, n)) for n in (20, 37)}
    cases["70-mux"] = drawn(partial(multiplexer_table, 70), runs=2)
    for name in ("iris", "wine", "breast_cancer"):
        cases[name] = folds(getattr(datasets, f"load_{name}"))
    for kind in ("categories", "numbers"):
        cases |= {f"MONK-{n} as {kind}": drawn(partial(monk, n), runs=20) for n in (1, 2, 3)}
    rows = []
    for name, splits in cases.items():
        jobs = (delayed(measure)(s, seed, "categories" in name) for seed, s in enumerate(splits))
        runs = np.array(Parallel(-1)(jobs))
        mean, rules = runs.mean(axis=0), runs[:, 1].astype(int)
        ours = [100 * mean[0], f"{np.sum(runs[:, 0] == 1)}/{len(runs)}", mean[1], rules.max()]
        others = [100 * mean[3], mean[4], 100 * mean[5], mean[6], 100 * mean[7]]
        rows.append([name, *ours, median(runs[:, 2]), *others])
    header = ["", "right, %", "perfect", "rules", "most", "s", "unevolved, %", "rules"]
    header += ["tree, %", "leaves", "as small, %"]
    print(Table(header, rows, title=machine("scikit-learn"), decimals=1))
