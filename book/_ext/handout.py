"""Hand out the chapters of the built book, as a reader's notebooks or as an nbgrader course."""

import argparse
from pathlib import Path

from fpnbook import course, lab

ROOT = Path(__file__).resolve().parents[2]
KINDS = {
    "lab": (lab.generate, "_build/html/notebooks", "lab"),
    "course": (course.generate, "_build/assignments", "_build/course"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("folder", nargs="?", help="where; by default lab, or _build/course")
    arguments = parser.parse_args()
    generate, built, usual = KINDS[arguments.kind]
    if not (ROOT / built).is_dir():
        parser.error("build the book first: jupyter-book build .")
    generate(ROOT / built, Path(arguments.folder or ROOT / usual).expanduser())
