"""Turn a table into a few exceptions and a default, with Part II's classifier system."""

from fpnlib.rulelists.datasets import monk, multiplexer_table
from fpnlib.rulelists.estimator import FPRSClassifier
from fpnlib.rulelists.rules import Condition, ListedRule, RuleList

__all__ = ["Condition", "FPRSClassifier", "ListedRule", "RuleList", "monk", "multiplexer_table"]
