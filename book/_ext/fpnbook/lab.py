"""Put the chapters in a reader's folder."""

import hashlib
from pathlib import Path

from nbformat import NotebookNode

from fpnbook import cells, copies

STAMP = "fpnlib_fingerprint"


def fingerprint(notebook: NotebookNode) -> str:
    return hashlib.sha256(repr([cell.source for cell in notebook.cells]).encode()).hexdigest()[:12]


def hand_out(chapter: Path, folder: Path) -> None:
    """Copy a chapter. Nothing is overwritten: a revised chapter arrives beside the old copy."""
    notebook = cells.read(chapter)
    edition = notebook.metadata[STAMP] = fingerprint(notebook)
    target = folder / chapter.name
    if target.exists():
        if edition.encode() in target.read_bytes():
            return
        target = target.with_stem(f"{target.stem}-revised-{edition[:6]}")
        if target.exists():
            return
        print(f"{chapter.name} has been revised. Your copy is kept; the new one is {target}")
    copies.write(notebook, target)


def generate(notebooks: Path, folder: Path) -> None:
    for chapter in sorted(notebooks.glob("*.ipynb")):
        hand_out(chapter, folder)
    print(f"Your copies are in {folder.resolve()}")
