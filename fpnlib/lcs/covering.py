"""A discovery step for tables, whose columns come in any order and number. It is not Workineh's."""

from numpy.random import Generator

from fpnlib._compiled import step
from fpnlib.lcs.bits import WILD, read_bit, read_symbol
from fpnlib.lcs.discovery import install, mutated, roulette, two_weakest
from fpnlib.lcs.state import Books, Economy, Population, Words

BITS_SPECIFIED = 6  # on average, in a rule that is made from a row


def specified_share(length: int) -> float:
    return min(BITS_SPECIFIED / length, 0.75)


compiled_specified_share = step(specified_share)


@step
def cover_and_breed(
    rules: Population,
    message: Words,
    answer: int,
    now: int,
    economy: Economy,
    books: Books,
    rng: Generator,
) -> None:
    """Make a rule for a row that none matched. Breed as the GA does, but often within a niche."""
    children = books.children
    if not books.matched.any():
        for place in range(economy.length):
            kept = rng.random() < compiled_specified_share(economy.length)
            children[0, place] = read_bit(message, place) if kept else WILD
        weakest = two_weakest(rules.strength)[0]
        install(rules, weakest, children[0], answer, rules.strength.mean(), now, economy)
    if now % economy.ga_interval:
        return

    # Earnings go by strength (W 4.4), so a wheel of earnings is a wheel of this row's advocates.
    within_niche = rng.random() < 0.5 and books.earned.any()
    wheel = books.earned if within_niche else rules.strength
    parents = roulette(wheel, rng), roulette(wheel, rng)
    strength = economy.inheritance * (rules.strength[parents[0]] + rules.strength[parents[1]])
    crossed = rng.random() < economy.crossover_rate
    for place in range(economy.length):
        swap = int(crossed and rng.random() < 0.5)  # uniform, since neighbours are not linked
        for child in range(2):
            symbol = read_symbol(rules, parents[child ^ swap], place)
            children[child, place] = mutated(symbol, 3, economy.mutation_rate, rng)
    actions = rules.action[parents[0]], rules.action[parents[1]]
    for child, i in enumerate(two_weakest(rules.strength)):
        action = mutated(actions[child], economy.actions, economy.mutation_rate, rng)
        install(rules, i, children[child], action, strength, now, economy)
