"""Record the full run behind the verdicts: ``python -m fpnlib.claims [PART | ID ...]``."""

import argparse
import sys
from dataclasses import replace

from fpnlib.claims import PARTS, Claim, Finding, Result, check, of_part
from fpnlib.recordings.storage import load, save


def recorded(claim: Claim, finding: str, measured: str) -> dict[str, str]:
    """Return the claim's entry, with the verdict that this finding gives it."""
    claim = replace(claim, recorded=Finding(finding))
    return Result(claim, claim.recorded, measured.splitlines()).as_dict()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m fpnlib.claims", description=__doc__)
    parser.add_argument("names", nargs="*", help="parts, or claims' ids; all by default")
    names, ids = parser.parse_args().names or list(PARTS), [claim.id for claim in of_part()]
    if unknown := set(names) - {*PARTS, *ids}:
        parser.error(f"no part or claim is called {', '.join(unknown)}")
    chosen = [c for part in PARTS for c in PARTS[part] if part in names or c.id in names]

    saved = {each["id"]: (each["finding"], each["measured"]) for each in load("verdicts").data}
    results = {c.id: recorded(c, *saved[c.id]) for c in of_part() if c.recorded}
    for claim in chosen:
        (run,) = check(only=[claim.id], seed=0, full=True, progress=False)
        if run.finding is None:
            print(f"{claim.id}: the old record is kept. {run.measured[0]}")
            continue
        results[claim.id] = recorded(claim, run.finding, "\n".join(run.measured))
        print(f"{claim.id}: {results[claim.id]['verdict']} (was {claim.verdict})", flush=True)
        save("verdicts", {"seed": 0, "full": True}, [results[n] for n in ids if n in results])
    if close := [name for name in results if results[name]["finding"] == Finding.TOO_CLOSE]:
        sys.exit(f"Too close to call, so in need of more runs: {', '.join(close)}")
