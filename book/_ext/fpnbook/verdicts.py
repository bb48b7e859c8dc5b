"""The claims page: the count of verdicts, a picture of them, and then each claim."""

import re
from collections import Counter
from html import escape
from itertools import groupby

from fpnlib import claims, recordings
from fpnlib.claims import Origin, Verdict

TITLES = {
    "niching": "I. Niching",
    "lcs": "II. Classifier systems",
    "clustering": "III. Clustering",
    "dcga": "IV. Changing environments",
}
ORIGINS = {
    Origin.OWN: "The two works' own results",
    Origin.REVIEWED: "What they review",
    Origin.BOOK: "This book's theory",
}
MARKS = dict(zip(Verdict, "✓~≠✗?", strict=True))  # so that colour is not the only sign
HEADINGS = {"": "Measured", "mended": "Measured once mended", "ours": "Ours, not in the verdict"}


def cell(text: str) -> str:
    return re.sub(r"([\\`*_|<\[$])", r"\\\1", text)


def with_subscripts(text: str) -> str:
    return re.sub(r"\\_(min|[a-zA-Z0-9])\b", r"<sub>\1</sub>", cell(text))


def style(verdict: Verdict) -> str:
    return verdict.name.lower().replace("_", "-")


def counts() -> str:
    tally = Counter((claim.verdict, claim.origin) for claim in claims.of_part())
    rows = [["Verdict", *ORIGINS.values()], ["---", "--:", "--:", "--:"]]
    rows += [[verdict, *(tally[verdict, origin] for origin in Origin)] for verdict in Verdict]
    rows += [["all", *(sum(tally[verdict, origin] for verdict in Verdict) for origin in Origin)]]
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in rows)


def measurements(recorded: str) -> list[str]:
    """List the recorded lines, which may start like ``[ours, with an offset]``, under headings."""
    parts = re.findall(r"^(?:\[(\w+), (.*?)\] )?(.*)$", recorded, flags=re.M)
    lines = []
    for (kind, variant), group in groupby(parts, key=lambda part: part[:2]):
        lines.append(f"- **{HEADINGS[kind]}**" + f" ({with_subscripts(variant)})" * bool(kind))
        lines += [f"  - {with_subscripts(line)}" for *_, line in group]
    return lines


def card(claim: claims.Claim, recorded: str) -> list[str]:
    facts = {
        "Published": claim.published,
        "Hangs on": claim.unstated,
        "Our copy lacks": claim.missing,
    }
    reviewed = ", reviewing earlier work" * (claim.origin == Origin.REVIEWED)
    return [
        f"(claim-{claim.id})=",
        f"````{{admonition}} {with_subscripts(claim.statement)}",
        f":class: claim {style(claim.verdict)}",
        f"**{claim.verdict.capitalize()}.** {with_subscripts(claim.reason)}",
        f"(See: {{ref}}`{claim.section}`)",
        "",
        f"- **Source:** {claim.source}{reviewed}. Its id is `{claim.id}`.",
        *(f"- **{name}:** {with_subscripts(text)}" for name, text in facts.items() if text),
        *measurements(recorded),
        "````",
        "",
    ]


def claims_page() -> str:
    recorded = {result["id"]: result["measured"] for result in recordings.load("verdicts").data}
    lines = []
    for part, members in claims.PARTS.items():
        lines += [f"### {TITLES[part]}", ""]
        lines += [line for claim in members for line in card(claim, recorded[claim.id])]
    return "\n".join(lines)


def picture() -> str:
    """Draw a square for each claim, which links to it, under a key that filters the page."""

    def choice(value: str, label: str) -> str:
        button = f'<input type="radio" name="verdict" value="{value}"{" checked" * (not value)}>'
        return f"<label>{button} {label}</label>"

    def square(claim: claims.Claim) -> str:
        says = escape(f"{claim.verdict.capitalize()}: {claim.statement}")
        about = f'class="{style(claim.verdict)}" title="{says}" aria-label="{says}"'
        return f'<a href="#claim-{claim.id}" {about}>{MARKS[claim.verdict]}</a>'

    key = choice("", "all") + "".join(
        choice(style(verdict), f'<i class="{style(verdict)}">{mark}</i> {verdict}')
        for verdict, mark in MARKS.items()
    )
    rows = [f'<fieldset class="key"><legend>Show</legend>{key}</fieldset>']
    in_order = sorted(claims.of_part(), key=lambda claim: list(Verdict).index(claim.verdict))
    for origin, title in ORIGINS.items():
        squares = "".join(square(claim) for claim in in_order if claim.origin == origin)
        rows.append(f"<p><b>{title}</b><span>{squares}</span></p>")
    return f'<div class="verdicts">{"".join(rows)}</div>'
