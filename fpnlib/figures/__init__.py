"""Plots of runs and predictions in one style, and the explorer. Needs ``fpnlib[notebooks]``."""

from fpnlib.figures.arms import arm_poses
from fpnlib.figures.charts import bars, curve_grid, curves
from fpnlib.figures.classifiers import auction, learning_cycle, rule_maps
from fpnlib.figures.clusters import Scene, cluster_maps, density_profile
from fpnlib.figures.diagrams import niche_rounds, valley_tests, wheels
from fpnlib.figures.dynamics import cliff, two_niche_map
from fpnlib.figures.explorer import Choice, Explorer, Slider
from fpnlib.figures.linkage import linkage_map, trap_shapes
from fpnlib.figures.regions import rule_regions
from fpnlib.figures.runs import landscapes, occupancy, populations, takeover
from fpnlib.figures.style import panels
from fpnlib.table import Table

__all__ = [
    "Choice",
    "Explorer",
    "Scene",
    "Slider",
    "Table",
    "arm_poses",
    "auction",
    "bars",
    "cliff",
    "cluster_maps",
    "curve_grid",
    "curves",
    "density_profile",
    "landscapes",
    "learning_cycle",
    "linkage_map",
    "niche_rounds",
    "occupancy",
    "panels",
    "populations",
    "rule_maps",
    "rule_regions",
    "takeover",
    "trap_shapes",
    "two_niche_map",
    "valley_tests",
    "wheels",
]
