"""Labelled point sets of our own making: rings, chains, unequal densities, many dimensions."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator
from sklearn import datasets
from sklearn.preprocessing import scale

from fpnlib._types import Indices, Matrix


class Pen:
    """Draws the parts from which the sets are made."""

    def __init__(self, rng: Generator) -> None:
        self.rng = rng

    def blob(self, n: int, centre: Any, spread: Any) -> Matrix:
        return self.rng.normal(centre, spread, (n, len(centre)))

    def box(self, n: int, low: Any, high: Any) -> Matrix:
        return self.rng.uniform(low, high, (n, len(low)))

    def arc(self, n: int, radius: Any, noise: float, turns: Any = (0, 1), at: Any = 0) -> Matrix:
        along = self.rng.random(n)
        angle = 2 * np.pi * np.interp(along, [0, 1], turns)
        radii = np.interp(along, [0, 1], np.broadcast_to(radius, 2))
        return self.rng.normal(at + (radii * [np.cos(angle), np.sin(angle)]).T, noise)

    def path(self, n: int, corners: Any, noise: float) -> Matrix:
        lengths = np.cumsum([0] + [np.hypot(*np.subtract(*ends)) for ends in pairwise(corners)])
        along = self.rng.uniform(0, lengths[-1], n)
        line = [np.interp(along, lengths, axis) for axis in np.transpose(corners)]
        return self.rng.normal(np.transpose(line), noise)

    def shell(self, n: int, dimensions: int, radius: float, noise: float) -> Matrix:
        points = self.rng.normal(size=(n, dimensions))
        return self.rng.normal(radius * points / np.linalg.norm(points, axis=1)[:, None], noise)

    def scattered(self, count: int, dimensions: int, apart: float, side: float) -> list[Matrix]:
        centres: list[Matrix] = []
        while len(centres) < count:
            new = self.rng.uniform(0, side, dimensions)
            centres += [new] * all(np.linalg.norm(new - old) > apart for old in centres)
        return centres

    def lifted(self, parts: list[Matrix], dimensions: int, noise: float) -> list[Matrix]:
        turn = np.linalg.qr(self.rng.normal(size=(dimensions, parts[0].shape[1])))[0].T
        return [self.rng.normal(part @ turn, noise) for part in parts]


def rings_and_chains(p: Pen) -> dict[str, list[Matrix]]:
    def moons(n: int, noise: float) -> list[Matrix]:
        return [p.arc(n, 1, noise, (0, 0.5)), p.arc(n, 1, noise, (0.5, 1), (1, 0.5))]

    flat, upright = p.arc(500, 1, 0.05), p.arc(500, 1, 0.05, at=(1, 0))
    depth = p.blob(500, [0], 0.05)
    zigzag = np.array([(0, 0), (1, 2), (2, 0), (3, 2), (4, 0)])
    face = [p.arc(500, 5, 0.05), p.arc(200, 3, 0.1, (0.58, 0.92))]
    bars = [p.path(500, [(x, 0), (x, 9)], 0.15) for x in (0, 1.5, 3)]
    walls = [p.box(200, (0, 0), (4, 1)), p.box(100, (0, 1.8), (1, 5))]
    return {
        "two rings": [p.arc(500, 1, 0.06), p.arc(500, 2, 0.06)],
        "small rings": [p.arc(150, 0.5, 0.05), p.arc(150, 1, 0.05)],
        "four thin rings": [p.arc(800, radius, 0.01) for radius in (1, 2, 3, 4)],
        "target": [p.blob(400, [0, 0], 0.2), p.arc(360, 1.6, 0.1)],
        "ring round two blobs": [p.arc(110, 13, 0.8, (-0.1, 0.6))]
        + [p.blob(95, [x, 0], 1.8) for x in (-4.5, 4.5)],
        "moons": moons(500, 0.07),
        "small moons": moons(100, 0.06),
        "noisy moons": moons(500, 0.14),
        "linked rings": [np.c_[flat, depth], np.c_[upright[:, :1], depth, upright[:, 1:]]],
        "spirals": [p.arc(500, (1, 6), 0.1, (start, start + 1.5)) for start in (0, 0.5)],
        "zigzags": [p.path(250, np.add(zigzag, (0, y)), 0.05) for y in (0, 1.8, 3.6)],
        "stripes": [p.box(1500, (0, y), (10, y + 1)) for y in (0, 1.5)],
        "bars": [*bars, p.path(800, [(5, 0), (9, 0), (5, 4), (9, 9)], 0.2)],
        "face": face + [p.blob(100, [x, 1.5], 0.3) for x in (-2, 2)],
        "line and blob": [p.path(200, [(0, 0), (10, 0)], 0.1), p.blob(50, [5, 2.5], 0.4)],
        "blocks": [*walls, p.blob(100, [3, 3], 0.35)],
        "close slabs": [p.box(500, (0, 0), (2, 3)), p.box(500, (2.3, 0), (4.3, 3))],
    }


def unequal_densities(p: Pen) -> dict[str, list[Matrix]]:
    sizes = [(1000, 1.0), (300, 0.3), (100, 1.5), (50, 0.2), (40, 0.8)]
    slant = np.array([[0.6, -0.6], [-0.4, 0.8]])
    return {
        "core and shell": [p.blob(400, [0, 0, 0], 4), p.shell(400, 3, 50, 1)],
        "tight and loose": [p.blob(100, [0, 0], 0.3), p.blob(100, [6, 0], 1.8)],
        "five sizes": [
            p.blob(n, c, s) for (n, s), c in zip(sizes, p.scattered(5, 2, 7, 20), strict=True)
        ],
        "three spreads": [
            p.blob(300, c, s) for c, s in [((-9, -5), 1), ((-4, 0), 2.5), ((2, 0.5), 0.5)]
        ],
        "nested scales": [p.blob(150, c, 0.05) for c in [(0, 0), (0.3, 0), (0, 0.3)]]
        + [p.blob(150, c, 1) for c in [(10, 0), (10, 6)]],
        "slanted": [p.blob(300, c, 1) @ slant for c in [(-9, -5), (-4, 0), (2, 0.5)]],
        "tiny blobs": [p.blob(n, c, 1) for n, c in [(50, (0, 0)), (40, (7, 0)), (20, (3, 7))]],
        "fifty blobs": [p.blob(150, c, 1) for c in p.scattered(50, 2, 4.5, 50)],
        "overlapping": [p.blob(330, c, 1) for c in p.scattered(15, 2, 3.3, 16)],
        "four touching": [p.blob(200, c, 1) for c in [(0, 0), (4, 0), (0, 4), (4, 4)]],
        "heavy tails": [c + p.rng.standard_t(3, (300, 2)) for c in p.scattered(4, 2, 8, 20)],
    }


def many_dimensions(p: Pen) -> dict[str, list[Matrix]]:
    def blobs(count: int, n: int, d: int, apart: float) -> list[Matrix]:
        return [p.blob(n, c, 1) for c in np.eye(d)[:count] * apart / np.sqrt(2)]

    return {
        "5-D blobs": blobs(5, 200, 5, 5),
        "10-D blobs": blobs(6, 100, 10, 6),
        "16-D pair": blobs(2, 1000, 16, 4.5),
        "30-D blobs": blobs(8, 100, 30, 8),
        "30-D unequal": [p.blob(n, p.rng.normal(0, 3, 30), n**0.5 / 10) for n in (50, 100, 400)],
        "20-D rings": p.lifted([p.arc(400, 1, 0.03), p.arc(400, 2, 0.03)], 20, 0.04),
        "5-D shells": [p.shell(500, 5, 1, 0.05), p.shell(1000, 5, 3, 0.05)],
    }


def generated(seed: int) -> Iterator[tuple[str, Matrix, Indices]]:
    """Yield each set's name, points and labels."""
    pen = Pen(np.random.default_rng(seed))
    for family in (rings_and_chains, unequal_densities, many_dimensions):
        for name, parts in family(pen).items():
            labels = np.repeat(range(len(parts)), [len(part) for part in parts])
            yield name, np.vstack(parts), labels


def measured() -> Iterator[tuple[str, Matrix, Indices]]:
    """Yield the real tables that come with scikit-learn, scaled where their units differ."""
    for name, standardise in dict(iris=0, wine=1, breast_cancer=1, digits=0).items():
        points, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
        yield name.replace("_", " "), scale(points) if standardise else points, labels
