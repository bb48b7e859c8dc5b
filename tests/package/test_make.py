"""Every target of the Makefile runs in an awkward folder, on stand-ins for the tools."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

MAKEFILE = Path(__file__).parents[2] / "Makefile"
TARGETS = re.findall(r"^([\w-]+):.*##", MAKEFILE.read_text(encoding="utf-8"), re.M)
TOOLS = ["python", "pip", "pytest", "ruff", "mypy", "jupyter", "jupyter-book"]
STAND_INS = [
    *(f"{venv}/bin/{tool}" for venv in (".venv", ".venv/oldest") for tool in TOOLS),
    "tests/site/install-chromium.sh",
    "tests/package/install-and-run.sh",
]
SOURCES = ["pyproject.toml", "requirements.txt", "tests/package/lower_bounds.py"]


@pytest.mark.parametrize("name", ["my book", "Ann's book (2) & $more"])
@pytest.mark.parametrize("target", TARGETS)
def test_a_target_runs_in_a_folder_with_spaces(target, name, tmp_path):
    folder = tmp_path / name
    for file in [*STAND_INS, *SOURCES, ".venv/node_modules/axe-core"]:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text("#!/bin/sh\n")
        (folder / file).chmod(0o755)
    shutil.copy(MAKEFILE, folder)
    python = shutil.copy(folder / ".venv/bin/python", tmp_path / "my python")
    subprocess.run(["make", target, f"PYTHON={python}"], cwd=folder, check=True)
