"""Detect a change by evaluating old strings, the sentinels, again. The paper leaves this open."""

import math
from collections import deque
from copy import deepcopy
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fpnlib._types import Bits, Vector
from fpnlib.dcga.environment import Environment

FEWEST = 44  # so many random strings show a change to a tenth of all strings, 99 times in 100
SHARE = 0.02  # of the population, if that is more
MEMBERS = 3  # join the best as sentinels, for a change that touches only good strings
EXACT_BATCHES = 3  # take turns, so that such a change escapes them all once in a million times
NOISY_BATCHES = 10  # hold about 44 altered strings, where the test needs 17 or more
SUSPICIOUS = 1.2  # times the mean noise: smaller moves are not worth the cost of a test
CRITICAL_Z = 4  # a steady fitness passes this less than once in 10,000 tests
BEYOND_NOISE = 1000  # times the largest noise: one such move is a change, even under heavy tails


class Batch(NamedTuple):
    """Sentinels and their fitness. They stay together, since rounding can depend on the batch."""

    strings: Bits
    fitness: Vector


def significant(moves: Vector, noise: Vector) -> bool:
    """Test whether sentinels differ more between generations than within one.

    With no change, each difference is as likely to be negative as positive, whatever the noise's
    distribution. So this is a paired randomisation test, in its normal approximation.
    """
    excess = moves - noise
    return bool(excess.sum() > CRITICAL_Z * math.hypot(*excess))


class Detector:
    """Ask it `has_changed` as a generation starts, and let it `remember` as one ends."""

    def __init__(self, environment: Environment, size: int, rng: Generator) -> None:
        self.environment, self.batch_size = environment, max(FEWEST, int(SHARE * size))
        # A stream of its own, so that detecting the changes gives the run that knowing them does.
        self.rng = np.random.default_rng(deepcopy(rng).integers(2**63))
        self.random: deque[Batch] = deque()
        self.members: deque[Batch] = deque(maxlen=NOISY_BATCHES)
        self.mean_noise = self.largest_noise = 0.0

    def remember(self, population: Bits, fitness: Vector, generation: int) -> None:
        """Post sentinels from this population, and random ones if there are too few."""
        members = np.vstack([population[fitness.argmax()], population[:MEMBERS]])
        self.members.appendleft(Batch(members, self.environment(members, generation)))
        shape = self.batch_size, population.shape[1]
        while len(self.random) < (NOISY_BATCHES if self.largest_noise else EXACT_BATCHES):
            strings = self.rng.integers(2, size=shape, dtype=np.uint8)
            self.random.append(Batch(strings, self.environment(strings, generation)))
        self.random.rotate()

    def has_changed(self, generation: int) -> bool:
        changed = self.have_moved(generation)
        if changed:
            self.random.clear()
            self.members.clear()
        return changed

    def have_moved(self, generation: int) -> bool:
        """Evaluate batch after batch, until the moves are plainly noise or plainly not."""
        moves = noise = np.empty(0)
        for pair in zip_longest(self.random, self.members):
            before = [batch for batch in pair if batch is not None]
            now = [Batch(strings, self.environment(strings, generation)) for strings, _ in before]
            for old, new in zip(before, now, strict=True):
                moves = np.append(moves, self.environment.gaps(old.fitness, new.fitness))
            if moves.mean() <= SUSPICIOUS * self.mean_noise:
                # Noise that has died down must not go on hiding changes.
                self.mean_noise = min(self.mean_noise, 2 * moves.mean())
                return False
            noise = np.concatenate([noise, *(self.noise(batch, generation) for batch in now)])
            self.mean_noise = noise.mean()
            self.largest_noise = max(self.largest_noise, noise.max())
            if significant(moves, noise):
                return True
        return bool(moves.max(initial=0) > BEYOND_NOISE * self.largest_noise)

    def noise(self, batch: Batch, generation: int) -> Vector:
        """Return how far a second evaluation in one generation falls from the first."""
        # In another order, or noise that is seeded by the generation would repeat itself.
        again = self.environment(batch.strings[::-1], generation)[::-1]
        return self.environment.gaps(batch.fitness, again)
