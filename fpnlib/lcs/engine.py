"""The compiled loop: the cycle and discovery for a batch of inputs, with a census each epoch."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numba
from numpy.random import Generator

from fpnlib._compiled import OPTIONS, entry, step
from fpnlib._types import Indices
from fpnlib.lcs.covering import cover_and_breed
from fpnlib.lcs.cycle import iterate, potential_bid
from fpnlib.lcs.discovery import genetic_algorithm
from fpnlib.lcs.state import Books, Economy, Population, Record, Words

Discovery = Callable[[Population, Words, int, int, Economy, Books, Generator], None]


class Batch(NamedTuple):
    """Some iterations' inputs, a row each."""

    messages: Words
    answers: Indices
    luck: Words  # the key to each auction's noise
    epochs: Indices  # the epoch that each belongs to, and then that of the one after
    done: int  # iterations before the first


@step
def take_census(
    rules: Population, watched: Population, economy: Economy, record: Record, epoch: int
) -> None:
    """Add up the copies, strength and potential bids of each watched rule, and of the rest."""
    for i in range(len(rules.strength)):
        column = len(watched.action)
        for k in range(len(watched.action)):
            same = rules.action[i] == watched.action[k]
            for word in range(len(rules.wanted)):
                same &= rules.specified[word, i] == watched.specified[word, k]
                same &= rules.wanted[word, i] == watched.wanted[word, k]
            column = k if same else column
        record.copies[epoch, column] += 1
        record.strength[epoch, column] += rules.strength[i]
        record.bids[epoch, column] += potential_bid(rules, i, economy)


@step
def learn(
    discover: Discovery,
    rules: Population,
    batch: Batch,
    economy: Economy,
    books: Books,
    watched: Population,
    record: Record,
    rng: Generator,
) -> None:
    for t in range(len(batch.answers)):
        message, answer, epoch = batch.messages[t], batch.answers[t], batch.epochs[t]
        right, bid = iterate(rules, message, answer, economy, batch.luck[t], books)
        if economy.ga_interval:
            discover(rules, message, answer, batch.done + t + 1, economy, books, rng)
        record.right[epoch] += right
        record.winning_bids[epoch] += bid
        if batch.epochs[t + 1] != epoch:
            take_census(rules, watched, economy, record, epoch)


@entry(allocates=False)
def learn_with_the_ga(*arguments: Any) -> None:
    rules, batch, economy, books, watched, record, rng = arguments
    learn(genetic_algorithm, rules, batch, economy, books, watched, record, rng)


@entry(allocates=False)
def learn_with_covering(*arguments: Any) -> None:
    rules, batch, economy, books, watched, record, rng = arguments
    learn(cover_and_breed, rules, batch, economy, books, watched, record, rng)


@cache
def learner(discovery: Discovery | None) -> Callable[..., None]:
    """Return the loop for a discovery step. Any but ours is compiled afresh in each process."""
    if discovery is None or discovery is genetic_algorithm:
        return learn_with_the_ga
    if discovery is cover_and_breed:
        return learn_with_covering
    discover = discovery if numba.extending.is_jitted(discovery) else step(discovery)

    def learn_with_it(*arguments: Any) -> None:
        rules, batch, economy, books, watched, record, rng = arguments
        learn(discover, rules, batch, economy, books, watched, record, rng)

    compiled: Callable[..., None] = numba.njit(**OPTIONS)(learn_with_it)
    return compiled
