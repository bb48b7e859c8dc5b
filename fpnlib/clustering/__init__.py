"""Clusters as the peaks of a density: the published method, and an estimator built on it."""

from fpnlib.clustering import datasets, theory
from fpnlib.clustering.density import Density, choose_alpha, correlations
from fpnlib.clustering.estimator import FPNClustering
from fpnlib.clustering.operators import along_the_line, neighbourhood
from fpnlib.clustering.published import Clusters, evolve

__all__ = [
    "Clusters",
    "Density",
    "FPNClustering",
    "along_the_line",
    "choose_alpha",
    "correlations",
    "datasets",
    "evolve",
    "neighbourhood",
    "theory",
]
