"""The buttons that need the repository's address: edit, Binder and Colab."""

import re
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from fpnbook import copies

BRANCH, PUBLISHED_BRANCH = "main", "gh-pages"


def repository(config: Config) -> str:
    """Return OWNER/NAME, or nothing if no address is set."""
    address = config.repository_address or ""
    found = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+?)(\.git)?/?", address)
    if address and not found:
        raise ConfigError(f"repository_address must be https://github.com/OWNER/NAME: {address}")
    return found[1] if found else ""


def add_edit_buttons(app: Sphinx, config: Config) -> None:
    if name := repository(config):
        config.html_theme_options |= {
            "repository_url": f"https://github.com/{name}",
            "repository_branch": BRANCH,
            "use_repository_button": True,
            "use_edit_page_button": True,
        }


def offer(app: Sphinx, readers: NotebookNode, file: str) -> dict[str, str]:
    """Write Colab's copy of a chapter, and return the links that launch it.

    The theme's own buttons would open the source, with its answers and raw directives.
    """
    if not (name := repository(app.config)):
        return {}
    install = f'%pip install --quiet "fpnlib[notebooks] @ git+https://github.com/{name}@{BRANCH}"'
    cells = [new_code_cell(install, id="install"), *readers.cells]
    colab = new_notebook(cells=cells, metadata=readers.metadata)
    copies.write(colab, Path(app.outdir) / "colab" / file)
    return {
        "Launch on Binder": f"https://mybinder.org/v2/gh/{name}/{BRANCH}?labpath=lab/{file}",
        "Open in Colab": (
            f"https://colab.research.google.com/github/{name}/blob/{PUBLISHED_BRANCH}/colab/{file}"
        ),
    }
