"""The claims page: a picture of the verdicts, and then each claim."""

import re
from collections import Counter
from html import escape

from fpnlib import claims, recordings

TITLES = {
    "niching": "I. Niching",
    "lcs": "II. Classifier systems",
    "clustering": "III. Clustering",
    "dcga": "IV. Changing environments",
}
MARKS = dict(zip(claims.Verdict, "✓~✗?", strict=True))  # so that colour is not the only sign


def cell(text: str) -> str:
    return re.sub(r"([\\`*_|<\[$])", r"\\\1", text)


def with_subscripts(text: str) -> str:
    return re.sub(r"\\_(min|[a-zA-Z0-9])\b", r"<sub>\1</sub>", cell(text))


def claims_page() -> str:
    recorded = {result["id"]: result for result in recordings.load("verdicts").data}
    lines = []
    for part, members in claims.PARTS.items():
        tally = Counter(claim.verdict for claim in members)
        counts = "; ".join(f"{verdict}: {tally[verdict]}" for verdict in claims.Verdict)
        lines += [f"## {TITLES[part]}", "", f"{len(members)} claims ({counts}).", ""]
        for claim in members:
            result = recorded[claim.id]
            lines += [
                f"(claim-{claim.id})=",
                f"````{{admonition}} {with_subscripts(claim.statement)}",
                f":class: claim {claim.verdict.name.lower()}",
                f"**{claim.verdict.capitalize()}.** {with_subscripts(claim.reason)}",
                f"(See: {{ref}}`{claim.section}`)",
                "",
                f"- **Published** ({claim.source}): {with_subscripts(claim.published)}",
                f"- **Measured** (`{claim.id}`, verdict {result['outcome']})",
                *(f"  - {with_subscripts(line)}" for line in result["measured"].splitlines()),
                "````",
                "",
            ]
    return "\n".join(lines)


def picture() -> str:
    """Draw a square for each claim, which links to it."""

    def square(claim: claims.Claim) -> str:
        says = escape(f"{claim.verdict.capitalize()}: {claim.statement}")
        about = f'class="{claim.verdict.name.lower()}" title="{says}" aria-label="{says}"'
        return f'<a href="#claim-{claim.id}" {about}>{MARKS[claim.verdict]}</a>'

    tally = Counter(claim.verdict for claim in claims.of_part())
    key = "".join(
        f'<span><i class="{verdict.name.lower()}">{mark}</i> {verdict} ({tally[verdict]})</span>'
        for verdict, mark in MARKS.items()
    )
    rows = [f'<p class="key">{key}</p>']
    for part, members in claims.PARTS.items():
        in_order = sorted(members, key=lambda claim: list(MARKS).index(claim.verdict))
        rows.append(f"<p><b>{TITLES[part]}</b><span>{''.join(map(square, in_order))}</span></p>")
    return f'<div class="verdicts">{"".join(rows)}</div>'
