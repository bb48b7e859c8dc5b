"""Record the full run behind the verdicts: ``python -m fpnlib.claims [PART | ID ...]``."""

import argparse
import sys
from dataclasses import replace

from fpnlib.claims import PARTS, Claim, Finding, Result, check, of_part
from fpnlib.recordings.storage import load, save


def entry(claim: Claim, finding: str, measured: str) -> dict[str, str]:
    """Return the claim's record, with the verdict that this finding gives it."""
    claim = replace(claim, recorded=Finding(finding))
    return Result(claim, claim.recorded, measured.splitlines()).as_dict()


def record(run: Result) -> str:
    """Put this run in its claim's place among the records, and return the verdict."""
    saved = {(each["id"], each["statement"]): each for each in load("verdicts").data}
    saved[run.claim.id, run.claim.statement] = run.as_dict()
    entries = {
        claim.id: entry(claim, old["finding"], old["measured"])
        for claim in of_part()
        if (old := saved.get((claim.id, claim.statement)))
    }
    save("verdicts", {"seed": 0, "full": True}, list(entries.values()))
    return entries[run.claim.id]["verdict"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m fpnlib.claims", description=__doc__)
    parser.add_argument("names", nargs="*", help="parts, or claims' ids; all by default")
    names = parser.parse_args().names or list(PARTS)
    if unknown := set(names) - {*PARTS, *(claim.id for claim in of_part())}:
        parser.error(f"no part or claim is called {', '.join(unknown)}")

    too_close = []
    for claim in (c for part in PARTS for c in PARTS[part] if part in names or c.id in names):
        (run,) = check(only=[claim.id], seed=0, full=True, progress=False)
        if run.finding is None:
            print(f"{claim.id}: the old record is kept. {run.measured[0]}")
        else:
            print(f"{claim.id}: {record(run)} (was {claim.verdict})", flush=True)
        if run.finding == Finding.TOO_CLOSE:
            too_close.append(claim.id)
    if too_close:
        sys.exit(f"Too close to call, so in need of more runs: {', '.join(too_close)}")
