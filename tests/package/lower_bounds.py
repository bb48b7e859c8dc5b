"""Print pip's constraints for the oldest dependencies that the library and its notebooks allow."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))[
    "project"
]

if __name__ == "__main__":
    for requirement in project["dependencies"] + project["optional-dependencies"]["notebooks"]:
        if ">=" not in requirement:
            sys.exit(f"Give {requirement} a lower bound in pyproject.toml, with >=")
        print(requirement.replace(">=", "=="))
