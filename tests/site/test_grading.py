"""Real nbgrader hands out each chapter and grades three submissions."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from fpnbook import cells, copies
from tests.site.built import ASSIGNMENTS, CHAPTERS, source_of

# For each code exercise: a piece of its solution, a plausible slip, and the hint that it earns.
MISTAKES = {
    "ex-spin-the-wheel": (", p=fitness / fitness.sum()", "", "as wide as its fitness"),
    "ex-half-life": ("/ np.log(1 - 1 / population_size)", "* -population_size", "approximate"),
    "ex-niche-count": (".sum(axis=1)", ".sum(axis=1) - 1", "the individual itself"),
    "ex-find-winners": (
        "for j in found",
        "for j in np.flatnonzero(fitness > fitness[i])",
        "clears nobody",
    ),
    "ex-valley-test": ("* min(", "* max(", "the lower end"),
    "ex-resolvable-peaks": ("(2 * radius)", "radius", "half the diagonal"),
    "ex-how-many-runs": ("ddof=1", "", "by R - 1"),
    "ex-deviation": (" + off_peak**2 / variance.sum()", "", "one more class"),
    "ex-last-word": ("min(matching)", "max(matching)", "the fewest #"),
    "ex-time-to-starve": ("0.005 * matching", "0.005", "only when the rule matches"),
    "ex-keep-the-books": ("0.1 * advocate", "0.1 * advocate * specificity", "without specificity"),
    "ex-price-of-mistake": ("(right + wrong)", "right", "pays the bid too"),
    "ex-fill-the-bucket": ("(1 - leak) ** steps", "leak**steps", "is kept"),
    "ex-lopsided": (" + 0.006 * (1 - p)", "", "it still pays"),
    "ex-tune-the-tax": ("(1 - accuracy)", "accuracy", "the critical tax"),
    "ex-has-it-formed": (" if all(numbers)", "", "One missing rule"),
    "ex-write-density": ("** 2).sum(axis=1).mean()", "** 2).mean()", "adds up the columns"),
    "ex-mean-shift": ("weights.sum()", "len(points)", "sum of the weights"),
    "ex-score-a-valley": ("at_peak**2", "at_peak", "squares of the terms"),
    "ex-rand-index": ("range(i)]", "range(i + 1)]", "with itself"),
    "ex-measure-a-group": ("(2**places - 1)", "2**places", "counts, of"),
    "ex-is-it-deceptive": ("comb(others, u)", "2**others / (others + 1)", "by its chance"),
    "ex-time-the-recovery": ("else cycle", "else 0", "counts in full"),
    "ex-shuffle-the-blocks": (
        "rng.permutation(parents[:, group])",
        "rng.permuted(parents[:, group], axis=0)",
        "bits together",
    ),
    "ex-weigh-a-schema": ("fitness[carries].mean()", "fitness[carries].sum()", "not their sum"),
    "ex-how-many-strings": ("np.log1p(-(share**blocks))", "np.log(1 - share**blocks)", "log1p"),
    "ex-count-the-survivors": ("<= set(group)", "== set(group)", "need not fill"),
    "ex-mean-shortfall": ("traps.optimum(g)", "traps.optimum(0)", "changes too"),
    "ex-write-fpn": ("neighbours @ fitness", "neighbours @ fitness - fitness", "its own fitness"),
    "ex-dial": ("(1 - beta)", "beta", "the rule is TFS"),
    "ex-inclusion-exclusion": ("range(len(shares) + 1)", "range(2)", "Add back"),
    "ex-size-a-run": ("np.sum(heights == lowest)", "1", "Four peaks are at risk"),
}
WARNS = "    __import__('warnings').warn('harmless')\n    ### BEGIN SOLUTION"


def nbgrader(course, *arguments):
    subprocess.run([sys.executable, "-m", "nbgrader", *arguments], cwd=course, check=True)


def by_grade_id(notebook):
    return {c.metadata.nbgrader.grade_id: c for c in notebook.cells if "nbgrader" in c.metadata}


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_nbgrader_tells_right_from_blank_and_wrong(chapter, tmp_path):
    name = Path(chapter).name
    file = Path(name) / f"{name}.ipynb"
    shutil.copytree(ASSIGNMENTS / name, tmp_path / "source" / name)
    (tmp_path / "nbgrader_config.py").write_text("c.CourseDirectory.course_id = 'niching'\n")
    nbgrader(tmp_path, "generate_assignment", name)

    source = by_grade_id(cells.read(tmp_path / "source" / file))
    answers = {key: cell.source for key, cell in source.items() if key.endswith("-answer")}
    handed_out = "\n".join(cell.source for cell in cells.read(tmp_path / "release" / file).cells)
    assert not re.search(r"SOLUTION|HIDDEN|Solution to|```\{|\{(eq|eval|ref|cite:.)\}", handed_out)
    for answer in answers.values():
        assert cells.solved(cells.SOLUTION.search(answer)[0]) not in handed_out

    def mistaken(key):
        right, wrong, _ = MISTAKES[key.removesuffix("-answer")]
        assert right in answers[key]
        return answers[key].replace(right, wrong)

    submissions = {
        "right": {
            key: text.replace("    ### BEGIN SOLUTION", WARNS) for key, text in answers.items()
        },
        "blank": {},
        "wrong": {key: mistaken(key) for key in answers},
    }
    for student, written in submissions.items():
        notebook = cells.read(tmp_path / "release" / file)
        for key, text in written.items():
            by_grade_id(notebook)[key].source = text
        copies.write(notebook, tmp_path / "submitted" / student / file)
    nbgrader(tmp_path, "autograde", name)

    tagged = [cell for cell in source_of(chapter).cells if cells.points(cell)]
    automatic = sum(cells.points(cell) for cell in tagged if cell.cell_type == "code")
    with Gradebook(f"sqlite:///{tmp_path}/gradebook.db", "niching") as book:
        graded = {student: book.find_submission(name, student) for student in submissions}
        assert [marks.code_score for marks in graded.values()] == [automatic, 0, 0]
        assert graded["right"].max_score == sum(map(cells.points, tagged))

    marked = cells.read(tmp_path / "autograded/wrong" / file)
    for key in answers:
        label = key.removesuffix("-answer")
        assert MISTAKES[label][2] in by_grade_id(marked)[f"{label}-check"].outputs[0].evalue
    for cell in cells.read(tmp_path / "autograded/blank" / file).cells:
        failed = any(output.output_type == "error" for output in cell.get("outputs", []))
        assert not failed or "nbgrader" in cell.metadata, cell.source
