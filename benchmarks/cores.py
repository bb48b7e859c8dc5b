"""How much a second core gains on a long experiment from each part."""

from functools import partial

from benchmarks.timing import machine, race
from fpnlib import claims
from fpnlib.table import Table

LONG = ["fpn-need-is-flat", "eleven-mux", "sixteen-clusters", "ecga-learns-linkage"]


def check(name: str, jobs: int, seed: int) -> None:
    claims.check(only=[name], full=True, jobs=jobs, seed=seed, progress=False)


def main() -> None:
    rows = []
    for name in LONG:
        for jobs in (1, 2):  # starts the workers, and loads the compiled code
            claims.check(only=[name], jobs=jobs, progress=False)
        one, two = race({str(jobs): partial(check, name, jobs) for jobs in (1, 2)}, 1).values()
        rows.append([name, one, two, one / two])
    print(Table(["claim, in full", "one core, s", "two, s", "ratio"], rows, title=machine()))
