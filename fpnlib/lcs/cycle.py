"""The learning cycle of Workineh (2013, section 4.3), a step to a function.

These are the functions that run: numba compiles them. Each loops over the whole population and
multiplies by a true-or-false mark, where one might have skipped the rules that are not concerned,
because the processor can then do several rules at once.
"""

import numpy as np

from fpnlib._compiled import step
from fpnlib.lcs.bits import mark_matches, uniform
from fpnlib.lcs.state import FPRS, NO_SHARING, Books, Economy, Population, Words

NOBODY = -1
BANKRUPT = 1e-200  # a total strength so small that dividing by it could overflow


@step
def match(rules: Population, message: Words, books: Books) -> None:
    """Form the match set."""
    mark_matches(rules, message, books.matched)
    for i in range(len(rules.strength)):
        rules.experience[i] += books.matched[i]


@step
def potential_bid(rules: Population, i: int, economy: Economy) -> float:
    return float(economy.bid_coefficient * rules.strength[i] * rules.specificity[i])  # W 4.2


@step
def auction(rules: Population, economy: Economy, luck: np.uint64, books: Books) -> int:
    """Take a bid from each rule in the match set, and return the highest bidder."""
    for i in range(len(rules.strength)):
        noise = 1 + uniform(luck, i) * economy.bid_noise
        bid = potential_bid(rules, i, economy) * noise  # W 4.3
        books.bid[i] = bid if books.matched[i] else -1.0
    winner = highest(books.bid)
    return winner if books.matched[winner] else NOBODY


@step
def highest(bids: np.ndarray) -> int:
    """Return `bids.argmax()`, for bids that are -1 or at least 0, without a branch."""
    order = bids.view(np.int64)  # such floats sort as their bits do
    top, first = order[0], len(bids)
    for i in range(len(bids)):
        top = max(top, order[i])
    for i in range(len(bids)):
        first = min(first, i if order[i] == top else len(bids))
    return first


@step
def list_advocates(rules: Population, action: int, economy: Economy, books: Books) -> None:
    """Mark the rules in the match set that propose the winner's action."""
    for i in range(len(rules.strength)):
        books.advocate[i] = books.matched[i] & (rules.action[i] == action)
    if economy.paid_bidders:
        keep_highest_bidders(economy.paid_bidders, books)


@step
def keep_highest_bidders(places: int, books: Books) -> None:
    """Strike off the advocates outside Holland's active set (W section 2.4.2)."""
    for i in range(len(books.bid)):
        if books.advocate[i]:
            outbid_by = 0
            for j in range(len(books.bid)):
                tie_lost = (books.bid[j] == books.bid[i]) & (j < i)
                outbid_by += (books.bid[j] > books.bid[i]) | tie_lost
            books.advocate[i] = outbid_by < places


@step
def share_reward(rules: Population, reward: float, economy: Economy, books: Books) -> None:
    """Divide the reward among the advocates."""
    advocates, total_strength = 0, 0.0
    for i in range(len(rules.strength)):
        advocates += books.advocate[i]
        total_strength += books.advocate[i] * rules.strength[i]

    if economy.sharing == FPRS and total_strength > BANKRUPT:
        each, per_strength = 0.0, reward / total_strength  # W 4.4
    elif economy.sharing == NO_SHARING:
        each, per_strength = reward, 0.0
    else:
        each, per_strength = reward / max(advocates, 1), 0.0

    for i in range(len(rules.strength)):
        books.earned[i] = books.advocate[i] * (each + per_strength * rules.strength[i])


@step
def clearing_house(rules: Population, right: bool, economy: Economy, books: Books) -> None:
    """Collect the taxes and the fees, and pay out what was earned (W 4.5 to 4.7)."""
    price = economy.bid_coefficient if right or economy.pay_when_wrong else 0.0
    for i in range(len(rules.strength)):
        rate = economy.existence_tax + books.matched[i] * economy.overhead_tax
        discount = rules.specificity[i] if economy.pay_specificity else 1.0
        rate += books.advocate[i] * price * discount
        rules.strength[i] = rules.strength[i] * (1 - rate) + books.earned[i]


@step
def iterate(
    rules: Population, message: Words, answer: int, economy: Economy, luck: np.uint64, books: Books
) -> tuple[bool, float]:
    """Answer one message and settle up. Return whether it was right, and the winner's bid."""
    match(rules, message, books)
    winner = auction(rules, economy, luck, books)
    action = NOBODY if winner == NOBODY else rules.action[winner]
    bid = 0.0 if winner == NOBODY else potential_bid(rules, winner, economy)
    list_advocates(rules, action, economy, books)
    right = action == answer
    share_reward(rules, economy.reward * right, economy, books)
    clearing_house(rules, right, economy, books)
    return right, bid
