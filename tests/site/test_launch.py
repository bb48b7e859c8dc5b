"""The launch and edit buttons appear once the repository's address is set."""

import shutil
import subprocess
import sys
from pathlib import Path

from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from fpnbook import cells, copies
from tests.site.built import CHAPTERS, ROOT, source_of


def test_one_address_brings_every_button(tmp_path):
    shutil.copytree(ROOT / "book/_ext", tmp_path / "book/_ext")
    shutil.copy(ROOT / "book/references.bib", tmp_path / "book")
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/01-trial\n")
    chapter = [new_markdown_cell("# Trial"), new_code_cell("1 + 1")]
    notebook = new_notebook(cells=chapter, metadata=source_of(CHAPTERS[0]).metadata)
    copies.write(notebook, tmp_path / "book/01-trial.ipynb")

    def links(address):
        lines = (ROOT / "_config.yml").read_text().splitlines()
        setting = f'    repository_address: "{address}"'
        config = [setting if "repository_address:" in line else line for line in lines]
        (tmp_path / "_config.yml").write_text("\n".join(config))
        subprocess.run([Path(sys.executable).with_name("jupyter-book"), "build", tmp_path])
        page = BeautifulSoup(
            (tmp_path / "_build/html/book/01-trial.html").read_bytes(), "html.parser"
        )
        return {a["href"] for a in page.select("a[href^=http]")}

    assert links("") == set()
    assert links("https://github.com/owner/name.git") == {
        "https://github.com/owner/name",
        "https://github.com/owner/name/edit/main/book/01-trial.ipynb",
        "https://mybinder.org/v2/gh/owner/name/main?labpath=lab/01-trial.ipynb",
        "https://colab.research.google.com/github/owner/name/blob/gh-pages/colab/01-trial.ipynb",
    }
    colab = cells.read(tmp_path / "_build/html/colab/01-trial.ipynb")
    assert "git+https://github.com/owner/name@main" in colab.cells[0].source
