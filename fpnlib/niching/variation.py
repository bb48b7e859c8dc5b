"""Crossover and mutation, on bits and on real genes between 0 and 1."""

import math
from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.random import Generator

from fpnlib import _checks
from fpnlib._types import Genomes

Crossover: TypeAlias = Callable[[Genomes, Genomes, Generator], tuple[Genomes, Genomes]]
Mutation: TypeAlias = Callable[[Genomes, float, Generator], Genomes]

HITS_AT_ONCE = 2**16  # drawn together, since a hit takes 16 times the memory of a bit


def one_point(mothers: Genomes, fathers: Genomes, rng: Generator) -> tuple[Genomes, Genomes]:
    """Cut each pair of genomes at one random place and swap their tails.

    Examples
    --------
    >>> one_point(np.array([[0, 0]]), np.array([[1, 1]]), np.random.default_rng(0))
    (array([[0, 1]]), array([[1, 0]]))
    """
    pairs, length = np.shape(mothers)
    head = np.arange(float(length)) <= rng.random((pairs, 1)) * (length - 1)
    return np.where(head, mothers, fathers), np.where(head, fathers, mothers)


def bit_flip(genomes: Genomes, rate: float, rng: Generator) -> Genomes:
    """Flip each bit with probability `rate`.

    Examples
    --------
    >>> bit_flip(np.array([[True, False]]), 1.0, np.random.default_rng(0))
    array([[False,  True]])
    """
    bits = np.asarray(genomes, dtype=bool)
    if _checks.probability("rate", rate) == 1:
        return ~bits
    # Cheaper than a draw for every bit: scatter a Poisson number of hits, so many that each bit
    # escapes with chance 1 - rate. A bit that is hit twice still flips once.
    hits, hit = rng.poisson(-bits.size * math.log1p(-rate)), np.zeros(bits.shape, bool)
    for left in range(hits, 0, -HITS_AT_ONCE):
        hit.ravel()[(rng.random(min(left, HITS_AT_ONCE)) * bits.size).astype(np.intp)] = True
    hit ^= bits
    return hit


def simulated_binary(
    mothers: Genomes, fathers: Genomes, rng: Generator, *, closeness: float = 20.0
) -> tuple[Genomes, Genomes]:
    """Move each pair a little together or apart, keeping its midpoint (SBX).

    Children stay near their parents, the more so the larger `closeness` is, so parents on two
    peaks do not fill the valley between them.

    Examples
    --------
    >>> daughter, son = simulated_binary([[0.4]], [[0.5]], np.random.default_rng(0))
    >>> (daughter + son) / 2
    array([[0.45]])
    """
    mothers, fathers = _checks.floats("mothers", mothers), _checks.floats("fathers", fathers)
    draw = rng.random(mothers.shape)
    exponent = 1 / (_checks.number("closeness", closeness, low=0) + 1)
    spread = np.where(draw < 0.5, 2 * draw, 0.5 / (1 - draw)) ** exponent
    middle, half = (mothers + fathers) / 2, spread * (mothers - fathers) / 2
    return (middle + half).clip(0, 1), (middle - half).clip(0, 1)


def gaussian(genomes: Genomes, rate: float, rng: Generator, *, spread: float = 0.01) -> Genomes:
    """Add normal noise of standard deviation `spread` to each gene with probability `rate`.

    Examples
    --------
    >>> before = np.full((10_000, 1), 0.5)
    >>> moves = gaussian(before, 0.3, np.random.default_rng(0)) - before
    >>> print(np.mean(moves != 0).round(1), moves[moves != 0].std().round(2))  # how many, how far
    0.3 0.01
    """
    genomes = _checks.floats("genomes", genomes)
    moved = rng.random(genomes.shape) < _checks.probability("rate", rate)
    genomes[moved] += rng.normal(0, _checks.positive("spread", spread), moved.sum())
    return genomes.clip(0, 1)
