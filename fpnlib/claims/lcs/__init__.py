"""Claims of Part II, in the order of Workineh (2013), and then this book's."""

from fpnlib.claims.lcs import controls, hierarchies, ours, results, strengths

CLAIMS = [
    claim for module in (hierarchies, strengths, results, controls, ours) for claim in module.CLAIMS
]
