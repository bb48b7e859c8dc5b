"""What the two works and this book assert, the tests of it, and the verdicts that follow."""

from fpnlib.claims.checking import PARTS, check, of_part
from fpnlib.claims.claim import Claim, Origin, Result
from fpnlib.claims.report import Report
from fpnlib.claims.verdicts import Finding, Verdict

__all__ = [
    "PARTS",
    "Claim",
    "Finding",
    "Origin",
    "Report",
    "Result",
    "Verdict",
    "check",
    "of_part",
]
