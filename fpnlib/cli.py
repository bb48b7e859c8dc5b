"""The ``fpnlib`` command."""

import argparse
import json
import sys
from collections.abc import Sequence

from fpnlib import __version__


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="fpnlib", description="Niching in evolutionary algorithms.")
    top.add_argument("--version", action="version", version=f"fpnlib {__version__}")
    about = "check the book's verdicts on the published claims by experiment"
    verify = top.add_subparsers(dest="command", required=True).add_parser(
        "verify",
        help=about,
        description=about,
        epilog="The exit status is 1 if a verdict is contradicted or, with --full, inconclusive.",
    )
    add = verify.add_argument
    add("part", nargs="?", metavar="PART", help="niching, lcs, clustering or dcga; all by default")
    add("--only", action="extend", nargs="+", default=[], metavar="ID", help="just these claims")
    add("--list", action="store_true", help="list the claims and their ids, and run nothing")
    add("--seed", type=int, default=0, metavar="N", help="the random seed (default 0)")
    add("--jobs", type=int, default=-1, metavar="N", help="processes (default: one a core)")
    add("--full", action="store_true", help="more runs, published sizes, and the slow claims")
    add("--checkpoints", metavar="DIR", help="where --full keeps its place (default: your cache)")
    add("--json", action="store_true", help="print a list of objects in place of the table")
    return top


def main(argv: Sequence[str] | None = None) -> int:
    command = parser()
    args = command.parse_args(argv)
    from fpnlib import claims  # after parsing, so that --help does not wait for SciPy
    from fpnlib.claims.checkpoints import USUAL_FOLDER

    folder = args.checkpoints or (USUAL_FOLDER if args.full else None)
    try:
        if args.list:
            for claim in claims.of_part(args.part):
                print(f"{claim.id}: {claim.statement} [{claim.verdict}]")
            return 0
        settings = {name: getattr(args, name) for name in ("only", "seed", "jobs", "full")}
        report = claims.check(args.part, **settings, checkpoints=folder)
    except ValueError as error:
        command.error(str(error))
    except OSError as error:
        command.error(f"{error}" + "; --checkpoints names another folder" * bool(folder))
    except KeyboardInterrupt:
        print("Interrupted." + " The same command resumes." * bool(folder), file=sys.stderr)
        return 130
    print(json.dumps([result.as_dict() for result in report], indent=2) if args.json else report)
    return 0 if report.passed else 1
