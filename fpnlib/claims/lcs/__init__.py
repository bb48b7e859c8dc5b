"""Claims of Part II, in the order of Workineh (2013)."""

from fpnlib.claims.lcs import bids, controls, hierarchies, results, strengths, tables

CLAIMS = [
    claim
    for module in (hierarchies, strengths, results, bids, tables, controls)
    for claim in module.CLAIMS
]
