"""Single trials that the chapters, the claims and the recordings all repeat."""

from typing import Any

from fpnlib import _checks
from fpnlib._types import Seed
from fpnlib.lcs.problems import Multiplexer
from fpnlib.lcs.rules import Rule, Rules
from fpnlib.lcs.run import Run
from fpnlib.lcs.training import train

__all__ = ["formed", "frozen", "hierarchy_alone", "outcome", "with_opposite_default"]

DOMINANT = 0.8  # a hierarchy has formed once it is complete and has this share of the population
ATTEMPTS = 20


def frozen(mux: Multiplexer, seed: Seed, *, strength: float = 5000, **settings: Any) -> Run:
    """Run one copy of each rule of the hierarchy whose default is 1, with the GA off.

    From much less than 5,000 each, the default outbids the exceptions before they are established.

    Examples
    --------
    >>> print(frozen(Multiplexer(6), seed=0).accuracy.min())
    1.0
    """
    rules = mux.hierarchy(default=1).each(strength=strength)
    return train(mux, rules=rules, discovery=None, seed=seed, **settings)


def with_opposite_default(mux: Multiplexer, seed: Seed, **settings: Any) -> Run:
    """Run 20 copies of each rule of that hierarchy and one default for 0, with the GA off.

    Examples
    --------
    >>> run = with_opposite_default(Multiplexer(6), seed=0)
    >>> sorted((str(rule), rule.numerosity) for rule in run.rules if rule.is_default)
    [('######:0', 1), ('######:1', 20)]
    """
    rules = [*mux.hierarchy(default=1).each(numerosity=20, strength=250), mux.default(0)]
    return train(mux, rules=rules, discovery=None, seed=seed, **settings)


def formed(mux: Multiplexer, seed: Seed, **settings: Any) -> Run:
    """Train from random rules, again if need be, until a run ends with a hierarchy formed.

    Examples
    --------
    >>> bool(formed(Multiplexer(6), seed=0).hierarchy_share[-1] >= 0.8)
    True
    """
    rng = _checks.generator(seed)
    for _ in range(ATTEMPTS):
        if (run := train(mux, seed=rng, **settings)).hierarchy_share[-1] >= DOMINANT:
            return run
    raise ValueError(f"no hierarchy formed in {ATTEMPTS} runs with {settings}; try other settings")


def hierarchy_alone(run: Run) -> Rules:
    """Return the final copies of the run's leading hierarchy, without any other rule.

    Examples
    --------
    >>> len(hierarchy_alone(formed(Multiplexer(6), seed=0)))
    5
    """

    def members(default: int) -> list[Rule]:
        names = set(map(str, run.problem.hierarchy(default)))
        return [rule for rule in run.rules if str(rule) in names]

    sides = map(members, range(run.problem.actions))
    return Rules(max(sides, key=lambda rules: sum(rule.numerosity for rule in rules)))


def outcome(run: Run) -> dict[str, float]:
    """Sum up a run: its hierarchy at the end, and its means over the second half.

    Examples
    --------
    >>> outcome(frozen(Multiplexer(6), seed=0))["accuracy"]
    1.0
    """
    late, share = slice(len(run.ends) // 2, None), run.hierarchy_share
    return {
        "formed": bool(share[-1] >= DOMINANT),
        "settled": bool(share[late].min() >= DOMINANT),
        "share": float(share[-1]),
        "accuracy": float(run.accuracy[late].mean()),
        "default": float(run.group("default").strength[late].mean()),
        "exceptions": float(run.group("exceptions").strength[late].mean()),
    }
