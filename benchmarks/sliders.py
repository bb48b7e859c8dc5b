"""How long each chapter takes to run, and how long its explorers take to redraw."""

import io
import time
from contextlib import redirect_stdout
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import nbformat
from IPython.core.interactiveshell import InteractiveShell

from benchmarks.timing import machine
from fpnlib.figures import Explorer
from fpnlib.table import Table


def run_chapter(path: Path) -> tuple[float, list[Explorer]]:
    shell, began, shown = InteractiveShell.instance(), time.perf_counter(), []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            with redirect_stdout(io.StringIO()):
                outcome = shell.run_cell(cell.source)
            outcome.raise_error()
            shown.append(outcome.result)
    return time.perf_counter() - began, [item for item in shown if isinstance(item, Explorer)]


def redraw_seconds(explorer: Explorer, setting: tuple[int, ...]) -> float:
    began = time.perf_counter()
    explorer.frame(setting)
    return time.perf_counter() - began


def measure(path: Path) -> list[object]:
    seconds, explorers = run_chapter(path)
    redraws = [redraw_seconds(each, at) for each in explorers for at in each.settings()]
    return [path.stem, seconds, median(redraws), max(redraws)]


def main() -> None:
    chapters = sorted(Path(__file__).parents[1].glob("book/*/[0-9]*.ipynb"), key=lambda p: p.name)
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:  # a fresh process each
        rows = pool.map(measure, chapters, chunksize=1)
    header = ["chapter", "whole, s", "median redraw, s", "slowest redraw, s"]
    print(Table(header, rows, title=machine("matplotlib")))
