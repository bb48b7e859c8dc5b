import os

import pytest

from tests.site.built import HTML, PAGES, ROOT

AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
ONE_OF_EACH_KIND = ("preface", "10-multiplexers", "teaching", "optima", "bibliography")
CHECKED = [
    name for name in PAGES if os.environ.get("AXE") == "all" or name.endswith(ONE_OF_EACH_KIND)
]
SERIOUS = """async () => {
    await window.MathJax?.startup?.promise;
    document.querySelectorAll(".toggle-hidden .toggle-button").forEach(button => button.click());
    await new Promise(done => setTimeout(done, 500));  // the theme marks scrolling boxes late
    const found = await axe.run("article.bd-article", {resultTypes: ["violations"]});
    return found.violations
        .filter(rule => ["serious", "critical"].includes(rule.impact))
        .flatMap(rule => rule.nodes.map(node => `${node.html} ${node.failureSummary}`));
}"""


@pytest.mark.parametrize(("theme", "width"), [("light", 1300), ("dark", 375)])
@pytest.mark.parametrize("name", CHECKED)
def test_axe_finds_nothing_serious(name, theme, width, page):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto((HTML / f"{name}.html").as_uri())
    page.add_script_tag(path=AXE)
    assert page.evaluate(SERIOUS) == []
