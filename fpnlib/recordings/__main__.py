"""Make recordings afresh: ``python -m fpnlib.recordings [NAME ...]``."""

import argparse

from joblib import parallel_config

from fpnlib.clustering.datasets import MissingDataError
from fpnlib.recordings import clustering, dcga, lcs, niching
from fpnlib.recordings.storage import save

RECIPES = niching.RECIPES | lcs.RECIPES | clustering.RECIPES | dcga.RECIPES

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m fpnlib.recordings", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(RECIPES)}; all by default")
    names = parser.parse_args().names or list(RECIPES)
    if unknown := set(names) - set(RECIPES):
        parser.error(f"no recording is called {', '.join(unknown)}; try {', '.join(RECIPES)}")
    with parallel_config(n_jobs=-1):
        for name in names:
            print(f"Recording {name}", flush=True)
            experiment, settings = RECIPES[name]
            try:
                save(name, settings, experiment(**settings))
            except MissingDataError as absent:
                print(f"The old recording is kept. {absent}")
