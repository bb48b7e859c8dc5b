"""Claims of Part I, in the order of Workineh (2013), and then this book's."""

from fpnlib.claims.niching import (
    background,
    bounds,
    criteria,
    equilibria,
    landscapes,
    ours,
    radius,
    results,
)

CLAIMS = [
    claim
    for module in (background, landscapes, equilibria, bounds, radius, criteria, results, ours)
    for claim in module.CLAIMS
]
