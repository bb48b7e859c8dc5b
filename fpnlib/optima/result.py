"""What `find_optima` returns."""

from dataclasses import dataclass

from fpnlib._types import Matrix, Vector
from fpnlib.table import Shown, Table, point_text

ROWS_SHOWN = 12


@dataclass(frozen=True, eq=False, repr=False)
class Optima(Shown):
    """Distinct local optima, the best first. ``len`` counts them.

    Attributes
    ----------
    x
        One optimum a row. It has no rows if none was confirmed.
    fitness
        The function's value at each.
    evaluations
        How many points the function was asked about.
    interrupted
        Whether Ctrl-C ended the search early.
    bounds
        The box that was searched.

    Examples
    --------
    >>> from fpnlib import find_optima
    >>> found = find_optima(lambda x: x[0] ** 2, [(-1, 2)], budget=500, seed=0)
    >>> len(found), found.x.ravel(), found.fitness
    (2, array([ 2., -1.]), array([4., 1.]))
    """

    x: Matrix
    fitness: Vector
    evaluations: int
    interrupted: bool
    bounds: Matrix

    def __len__(self) -> int:
        return len(self.x)

    def _table(self) -> Table:
        widths = self.bounds[:, 1] - self.bounds[:, 0]
        shown = zip(self.x[:ROWS_SHOWN], self.fitness, strict=False)
        title = f"{len(self):,} {'optimum' if len(self) == 1 else 'optima'}"
        title += f" from {self.evaluations:,} evaluations" + " (interrupted)" * self.interrupted
        title += f"; the best {ROWS_SHOWN}" * (len(self) > ROWS_SHOWN)
        title += "; raise the budget, or narrow the bounds" * (not len(self))
        rows = [[point_text(x, widths), f"{value:z.6g}"] for x, value in shown]
        return Table(["x", "f(x)"], rows, title=title)
