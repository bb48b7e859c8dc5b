"""Record a full check for the book's claims page: ``python -m fpnlib.claims [PART ...]``."""

import sys

from fpnlib.claims import PARTS, check, of_part
from fpnlib.claims.checkpoints import USUAL_FOLDER
from fpnlib.recordings.storage import load, save

if __name__ == "__main__":
    parts, passed = sys.argv[1:] or list(PARTS), True
    results = {result["id"]: result for result in load("verdicts").data}
    for part in parts:
        report = check(part, seed=0, full=True, checkpoints=USUAL_FOLDER)
        print(report)
        ran = [result for result in report if result.outcome != "skipped"]  # keep what was recorded
        results |= {result.claim.id: result.as_dict() for result in ran}
        passed &= report.passed
        current = [results[claim.id] for claim in of_part() if claim.id in results]
        save("verdicts", {"seed": 0, "full": True}, current)
    sys.exit(not passed)
