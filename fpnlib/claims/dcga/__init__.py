"""Claims of Part IV, in the order of Sastry, Abbass and Goldberg (2004), and then this book's."""

from fpnlib.claims.dcga import linkage, ours, schemata, tracking

CLAIMS = [claim for module in (linkage, schemata, tracking, ours) for claim in module.CLAIMS]
