"""Claims of Part III, in the order of Workineh (2013), chapter 5."""

from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.optimize import linprog
from sklearn.metrics import adjusted_rand_score

from fpnlib import clustering, niching
from fpnlib.claims.claim import Claims, Lab, Verdict
from fpnlib.claims.measures import Measure, above, below, exactly, near
from fpnlib.clustering import datasets
from fpnlib.clustering.published import algorithm
from fpnlib.recordings.clustering import DATA, PUBLISHED, SET_BY_HAND, counter

CLAIMS = Claims("Workineh 2013")
CORNERS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


def right_count(lab: Lab, name: str, method: str, runs: int) -> Any:
    return lab.repeat(counter(name, method), runs)[:, -1] == PUBLISHED[name]


@CLAIMS.about(
    "sections 5.1, 5.2",
    "The density has one peak at or near each cluster's centre, and is higher at denser ones.",
    published="a one-to-one correspondence",
    verdict=Verdict.HOLDS,
    reason="It has on the uneven set, for a suitable α. Near means within the clusters' spread.",
    section="sec-density",
)
def peaks_are_centres(lab: Lab) -> list[Measure]:
    def one_set(rng: Generator) -> list[float]:
        points, classes = datasets.uneven(seed=rng)
        density, centres = clustering.Density(points, 25), np.indices((3, 3)).reshape(2, -1).T
        peaks = density.climb(points[::5])
        error = np.linalg.norm(peaks[:, None] - centres, axis=2).min(axis=0).max()
        return [len(peaks), error, np.corrcoef(density(centres), np.bincount(classes))[0, 1]]

    peaks, error, correlation = lab.repeat(one_set, 30).T
    return [
        near("peaks", peaks, 9, 0.5),
        below("farthest centre from a peak", error, 0.1),
        above("correlation of height with size", correlation, 0.9),
    ]


@CLAIMS.about(
    "eq. 5.1",
    "The clusters' centres are the set of points that maximises the total similarity.",
    published="maximise J(C)",
    verdict=Verdict.CORRECTED,
    reason="J is greatest with every centre on the highest peak. The goal is every local maximum "
    "of eq. 5.3, which is what the algorithm seeks.",
    section="sec-settling",
)
def total_similarity(lab: Lab) -> list[Measure]:
    density = clustering.Density(datasets.uneven().points, 25)
    heights = density(density.climb())
    stacked = exactly(len(heights) * heights.max() / heights.sum())
    return [above("J with nine centres on one peak, over J with one on each", stacked, 1)]


@CLAIMS.about(
    "section 5.2",
    "Correlation comparison finds the best α for the data.",
    published="the optimum value",
    verdict=Verdict.UNDECIDED,
    reason="We have not seen the method at its source. Our reading suits iris and the grid, but "
    "stops too soon on the uneven set.",
    section="sec-choosing-alpha",
)
def correlation_comparison(lab: Lab) -> list[Measure]:
    peaks = [len(clustering.Density(DATA[n]().points).climb()) for n in ("iris", "grid", "uneven")]
    return [
        near("peaks on iris and the grid", exactly(peaks[:2]), [2, 16], 0),
        below("on the uneven set", exactly(peaks[2]), 9),
    ]


@CLAIMS.about(
    "eq. 5.7",
    "The printed formula is the standard error of the count of niches.",
    published="the product of the count and its mean, squared",
    verdict=Verdict.CORRECTED,
    reason="Our copy lacks the minus sign between them. With it, this is eq. 3.24.",
    section="sec-cluster-counts",
)
def count_error(lab: Lab) -> list[Measure]:
    counts = np.full(30, 2)
    printed = np.sqrt(np.sum((counts * counts.mean()) ** 2) / (30 * 29))
    return [
        above("error of 30 equal counts, as printed", exactly(printed), 0),
        near("with the minus", exactly(niching.mean_and_error(counts)[1]), 0, 0),
    ]


@CLAIMS.about(
    "Figure 5.3",
    "Twenty individuals end evenly divided among four clusters of forty points in all.",
    published="an even division, which is 5 on each",
    verdict=Verdict.HOLDS,
    reason="They do with the repairs, even when the clusters have 4, 8, 12 and 16 points.",
    section="sec-settling",
)
def population_divides_evenly(lab: Lab) -> list[Measure]:
    def one_run(rng: Generator) -> Any:
        points = rng.normal(CORNERS.repeat([4, 8, 12, 16], axis=0), 0.1)
        last = clustering.evolve(points, alpha=5, population_size=20, seed=rng).history[-1]
        return np.bincount((last > 0.5) @ [2, 1], minlength=4)

    return [near("individuals on each cluster", lab.repeat(one_run, 120), 5, 1)]


@CLAIMS.about(
    "section 5.4",
    "The three real data sets have the stated rows, columns and classes.",
    published="iris 150 × 4 and Seeds 210 × 7, in three equal classes; Skin 245,057 × 3 in two",
    verdict=Verdict.HOLDS,
    reason="The files that we use have them.",
    section="sec-cluster-counts",
)
def data_sizes(lab: Lab) -> list[Measure]:
    iris, seeds, skin = (DATA[name]() for name in ("iris", "Seeds", "Skin"))
    shapes = [data.points.shape for data in (iris, seeds, skin)]
    classes = [np.unique(data.classes, return_counts=True)[1] for data in (iris, seeds, skin)]
    return [
        near("rows and columns", exactly(shapes), [(150, 4), (210, 7), (245_057, 3)], 0),
        near(
            "class sizes of iris and Seeds", exactly(np.hstack(classes[:2])), [50] * 3 + [70] * 3, 0
        ),
        near("classes of Skin", exactly(len(classes[2])), 2, 0),
    ]


@CLAIMS.about(
    "section 5.4",
    "A population that starts on rows of the data reaches the clusters sooner.",
    published="faster convergence",
    verdict=Verdict.HOLDS,
    reason="On our grid it is still ahead of a uniform start after five generations.",
    section="sec-settling",
)
def data_start_is_faster(lab: Lab) -> list[Measure]:
    density = clustering.Density(datasets.grid().points)
    ga = algorithm(density, "repaired", radius=0.1)

    def mean_density(start: Any, rng: Generator) -> Any:
        population = ga.start(start, rng)
        for _ in range(5):
            population = ga.step(population, rng)
        return population.fitness.mean()

    def gain(rng: Generator) -> Any:
        rows = rng.choice(density.points, 100, replace=False)
        return mean_density(rows, rng) / mean_density(100, rng)

    return [above("mean density, over that from a uniform start", lab.repeat(gain, 30), 1)]


@CLAIMS.about(
    "Figure 5.4",
    "FPN finds all of 16 well separated clusters.",
    published="16",
    verdict=Verdict.HOLDS,
    reason="It does on our grid. As printed it needs about 200 individuals; repaired, 100.",
    section="sec-cluster-counts",
    quick=False,
)
def sixteen_clusters(lab: Lab) -> list[Measure]:
    points = datasets.grid().points
    printed = partial(clustering.evolve, points, alpha=clustering.choose_alpha(points))

    def with_200(rng: Generator) -> bool:
        return len(printed(reading="printed", population_size=200, seed=rng).centres) == 16

    return [
        above("runs with 16, repaired", right_count(lab, "grid", "FPN", 60), 0.75),
        below("as printed", right_count(lab, "grid", "FPN, as printed", 80), 0.5),
        above("as printed, with 200 individuals", lab.repeat(with_200, 40), 0.5),
    ]


@CLAIMS.about(
    "Figure 5.5",
    "FPN finds all of nine clusters of very different densities, where TFS is apt to miss some.",
    published="9",
    verdict=Verdict.HOLDS,
    reason=f"It does on our uneven set, with the repairs and α = {SET_BY_HAND['uneven']:g}.",
    section="sec-cluster-counts",
)
def sparse_clusters(lab: Lab) -> list[Measure]:
    return [
        above("runs with 9, FPN", right_count(lab, "uneven", "FPN", 60), 0.75),
        below("TFS", right_count(lab, "uneven", "TFS", 80), 0.75),
    ]


@CLAIMS.about(
    "section 5.4",
    "FPN is less sensitive to outliers than TFS.",
    published="less sensitive",
    verdict=Verdict.FAILS,
    reason="At the α of correlation comparison, neither method is misled. With narrower bumps only "
    "FPN is, since a stray point's peak is as good to it as any other.",
    section="sec-outliers",
)
def outliers(lab: Lab) -> list[Measure]:
    def one_set(rng: Generator) -> list[int]:
        points = datasets.grid(outliers=0.05, seed=rng).points
        runs = (
            clustering.evolve(points, alpha=alpha, sharing=rule, seed=rng)
            for alpha in (50, clustering.choose_alpha(points))
            for rule in (niching.FPN(), niching.TFS())
        )
        return [len(run.centres) for run in runs]

    fpn, tfs, *chosen = lab.repeat(one_set, 20).T
    return [
        above("clusters in the grid with 5% outliers at α = 50, FPN", fpn, 17),
        near("TFS", tfs, 16, 1),
        near("each, at the α of correlation comparison", np.transpose(chosen), 16, 1),
    ]


@CLAIMS.about(
    "section 5.4 and Figure 5.6",
    "FPN finds two clusters in iris: one of setosa, and one of the other two species.",
    published="2",
    verdict=Verdict.HOLDS,
    reason="It does, as printed and repaired.",
    section="sec-cluster-counts",
)
def iris_has_two(lab: Lab) -> list[Measure]:
    points, species = datasets.iris()

    def agreement(rng: Generator) -> float:
        return float(adjusted_rand_score(species == 0, clustering.evolve(points, seed=rng).labels))

    return [
        above("runs with 2, as printed", right_count(lab, "iris", "FPN, as printed", 60), 0.75),
        above("agreement with setosa or not, repaired", lab.repeat(agreement, 20), 0.85),
    ]


@CLAIMS.about(
    "Figure 5.6",
    "FPN finds three clusters in Seeds.",
    published="3",
    verdict=Verdict.CORRECTED,
    reason="It does with the repairs. As printed, many runs merge two of them.",
    section="sec-cluster-counts",
    quick=False,
)
def seeds_has_three(lab: Lab) -> list[Measure]:
    return [
        above("runs with 3, repaired", right_count(lab, "Seeds", "FPN", 60), 0.75),
        below("as printed", right_count(lab, "Seeds", "FPN, as printed", 200), 0.75),
    ]


@CLAIMS.about(
    "Figure 5.6",
    "FPN finds two clusters in Skin.",
    published="2",
    verdict=Verdict.HOLDS,
    reason="Most runs do. The others add faint peaks of rare colours. But the two clusters are "
    "bright and dark, not skin and the rest.",
    section="sec-skin",
    quick=False,
)
def skin_has_two(lab: Lab) -> list[Measure]:
    points, classes = DATA["Skin"]()

    def one_run(rng: Generator) -> list[float]:
        run = clustering.evolve(points, alpha=5, max_rows=len(points), seed=rng)
        return [len(run.centres), adjusted_rand_score(classes[::50], run.labels[::50])]

    count, agreement = lab.repeat(one_run, 30).T
    return [
        above("runs with 2", count == 2, 0.5),
        near("agreement with the classes", agreement, 0, 0.1),
    ]


@CLAIMS.about(
    "section 5.4",
    "In iris a plane can part setosa from the other two species, but not those from each other.",
    published="two linearly separable classes",
    verdict=Verdict.HOLDS,
    reason="A linear program finds the first plane, and shows that there is no second.",
    section="sec-cluster-counts",
)
def iris_separates_in_two(lab: Lab) -> list[Measure]:
    points, species = datasets.iris()
    rows, others = np.column_stack([points, np.ones(len(points))]), species > 0

    def separable(rows: Any, side: Any) -> Any:
        margins = np.where(side, 1, -1)[:, None] * rows
        return exactly(
            linprog(np.zeros(5), -margins, -np.ones(len(rows)), bounds=(None, None)).success
        )

    return [
        near("a plane parts setosa from the rest", separable(rows, others), 1, 0),
        near("versicolor from virginica", separable(rows[others], species[others] == 1), 0, 0),
    ]


@CLAIMS.about(
    "Figure 5.7",
    "The count varies much more from run to run on iris than on the other sets.",
    published="a high variation",
    verdict=Verdict.UNDECIDED,
    reason="Our copy lacks the settings and the synthetic sets. With ours, iris is the steadier.",
    section="sec-cluster-counts",
    quick=False,
)
def iris_varies_most(lab: Lab) -> list[Measure]:
    iris, grid = (
        lab.repeat(counter(name, "FPN, as printed"), 40)[:, -1] for name in ("iris", "grid")
    )
    excess = abs(grid - grid.mean()) - abs(iris - iris.mean())
    return [above("mean deviation of the count as printed, on the grid less on iris", excess, 0)]
