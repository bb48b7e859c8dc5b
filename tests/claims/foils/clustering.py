"""The foils that break FPN or DNINE are with Part I's."""

from fpnlib import clustering, niching
from fpnlib.clustering import experiments, theory
from tests.claims.foils.registry import foil


@foil("peaks-are-centres")
def the_bumps_are_too_wide(patch):
    honest = clustering.Density
    patch.setattr(clustering, "Density", lambda points, alpha: honest(points, alpha / 5))


@foil("population-divides-evenly", full=True)
@foil("sixteen-clusters seeds-has-three")
def the_method_is_repaired(patch):
    return {"reading": "repaired"}


@foil("outliers")
def the_two_rules_are_swapped(patch):
    fpn, tfs = niching.FPN, niching.TFS
    patch.setattr(niching, "FPN", tfs)
    patch.setattr(niching, "TFS", fpn)
    return {"reading": "repaired"}


@foil("iris-varies-most", full=True)
def iris_alone_has_narrow_bumps(patch):
    patch.setitem(experiments.SET_BY_HAND, "iris", 120.0)
    return {"reading": "repaired"}


@foil("critical-alpha-parts-clusters")
def the_datas_variance_leaves_out_the_spread(patch):
    patch.setattr(theory, "critical_alpha", lambda d, spread: d**2 / (2 * (d**2 - 4 * spread**2)))


@foil("density-varies-by-chance")
def the_density_varies_as_a_plain_count(patch):
    patch.setattr(theory, "relative_variance", lambda height, dimensions: 1 / height)
