"""The source notebooks follow the format in book/reference/contributing.md."""

import re
from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from fpnbook import cells, copies, lab

NOTEBOOKS = sorted(Path(__file__).parents[2].glob("book/*/*.ipynb"))
NOTEBOOKS.append(Path(__file__).parents[2] / "book/preface.ipynb")
CHAPTERS = [path for path in NOTEBOOKS if cells.chapter_number(path.name)]


def exercises(path):
    found = []
    for cell in cells.read(path).cells:
        if cells.exercise_label(cell):
            found.append([])
        elif found and re.search(r"^## ", cell.source, re.M):
            break  # the last chapter goes on to projects
        if found:
            found[-1].append(cell)
    return found


def test_every_chapter_is_checked():
    assert sorted(cells.chapter_number(path.name) for path in CHAPTERS) == list(range(1, 19))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_are_committed_without_outputs(path):
    assert not any(cell.get("outputs") for cell in cells.read(path).cells)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_exercises_are_complete(path):
    found = exercises(path)
    assert len(found) >= 4 and sum(any(map(cells.is_answer, group)) for group in found) >= 2
    for statement, *rest in found:
        stated = re.search(r"\((?:easy|medium|hard|open), (\d) points\)\n", statement.source)
        assert stated and int(stated[1]) == sum(map(cells.points, rest)), statement.source
        assert cells.tagged(rest[-1], "solution")
        assert (
            f"{{solution}} {cells.exercise_label(statement)}\n:class: dropdown" in rest[-1].source
        )
        checks = [cell for cell in rest if cells.tagged(cell, "check")]
        assert len(checks) == sum(map(cells.is_answer, rest))
        assert all(cells.HIDDEN.search(check.source) for check in checks)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_chapters_have_an_explorer_and_do_not_lean_on_the_claims(path):
    code = "\n".join(cell.source for cell in cells.read(path).cells if cell.cell_type == "code")
    assert "Explorer(" in code and "claims" not in code


def test_lab_never_overwrites_a_readers_copy(tmp_path):
    chapter, folder = tmp_path / "01-trial.ipynb", tmp_path / "lab"
    copies.write(new_notebook(cells=[new_code_cell("first edition")]), chapter)
    lab.hand_out(chapter, folder)
    mine = cells.read(folder / chapter.name)
    mine.cells[0].source = "my work"
    copies.write(mine, folder / chapter.name)

    def sources():
        return sorted(cells.read(path).cells[0].source for path in folder.iterdir())

    lab.hand_out(chapter, folder)
    assert sources() == ["my work"]
    copies.write(new_notebook(cells=[new_code_cell("second edition")]), chapter)
    for _ in range(2):
        lab.hand_out(chapter, folder)
        assert sources() == ["my work", "second edition"]
