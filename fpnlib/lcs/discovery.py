"""The genetic algorithm that discovers new rules (Workineh 2013, section 4.2.2.4)."""

from numpy.random import Generator

from fpnlib._compiled import step
from fpnlib._types import Vector
from fpnlib.lcs.bits import WILD, Symbols, read_symbol, write_symbol
from fpnlib.lcs.state import Books, Economy, Population, Words


@step
def roulette(strength: Vector, rng: Generator) -> int:
    """Return the index of one rule, drawn in proportion to its strength."""
    pointer = rng.random() * strength.sum()
    for i in range(len(strength)):
        pointer -= strength[i]
        if pointer < 0:
            return i
    return int(rng.random() * len(strength))  # nobody has any strength


@step
def two_weakest(strength: Vector) -> tuple[int, int]:
    weakest, next_weakest = (0, 1) if strength[0] <= strength[1] else (1, 0)
    for i in range(2, len(strength)):
        if strength[i] < strength[weakest]:
            weakest, next_weakest = i, weakest
        elif strength[i] < strength[next_weakest]:
            next_weakest = i
    return weakest, next_weakest


@step
def mutated(symbol: int, alphabet: int, rate: float, rng: Generator) -> int:
    """With probability `rate`, return one of the alphabet's other symbols."""
    if rng.random() >= rate:
        return symbol
    return (symbol + 1 + int(rng.random() * (alphabet - 1))) % alphabet


@step
def install(
    rules: Population,
    i: int,
    condition: Symbols,
    action: int,
    strength: float,
    now: int,
    economy: Economy,
) -> None:
    """Put a new rule in place i."""
    specified = 0
    for place in range(economy.length):
        write_symbol(rules, i, place, condition[place])
        specified += condition[place] != WILD
    rules.specificity[i] = specified / economy.length if specified else economy.default_specificity
    rules.action[i], rules.strength[i] = action, strength
    rules.experience[i], rules.created[i] = 0, now


@step
def genetic_algorithm(
    rules: Population,
    message: Words,
    answer: int,
    now: int,
    economy: Economy,
    books: Books,
    rng: Generator,
) -> None:
    """Every few iterations, replace the two weakest rules by the children of two strong ones.

    Examples
    --------
    >>> from fpnlib.lcs import Multiplexer, train
    >>> run = train(Multiplexer(6), discovery=genetic_algorithm, iterations=12, seed=0)
    >>> sorted(run.population.created.tolist())[-2:]  # it ran at iterations 5 and 10
    [10, 10]
    """
    if now % economy.ga_interval:
        return
    parents = roulette(rules.strength, rng), roulette(rules.strength, rng)
    strength = economy.inheritance * (rules.strength[parents[0]] + rules.strength[parents[1]])
    crossed = rng.random() < economy.crossover_rate
    cut = 1 + int(rng.random() * (economy.length - 1)) if crossed else economy.length

    children = books.children
    for child in range(2):
        for place in range(economy.length):
            symbol = read_symbol(rules, parents[child if place < cut else 1 - child], place)
            children[child, place] = mutated(symbol, 3, economy.mutation_rate, rng)
    actions = (
        mutated(rules.action[parents[0]], economy.actions, economy.mutation_rate, rng),
        mutated(rules.action[parents[1]], economy.actions, economy.mutation_rate, rng),
    )
    for child, i in enumerate(two_weakest(rules.strength)):
        install(rules, i, children[child], actions[child], strength, now, economy)
