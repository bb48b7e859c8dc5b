"""Find every optimum of a function, with no radius, population size or number of peaks."""

from fpnlib.optima.result import Optima
from fpnlib.optima.search import find_optima

__all__ = ["Optima", "find_optima"]
