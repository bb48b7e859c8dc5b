"""Every public function and class has an example, which ``pytest --doctest-modules`` runs."""

import doctest
import inspect
import re
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

PAGES = Path(__file__).parents[1] / "book" / "reference" / "api"
MODULES = {
    page.stem: re.findall(r"^<!-- api: (\S+) -->$", page.read_text(encoding="utf-8"), re.M)
    for page in sorted(PAGES.glob("*.md"))
}
LISTED = [name for names in MODULES.values() for name in names]


def public_members():
    for module in map(import_module, ["fpnlib", *LISTED]):
        for name in module.__all__:
            member = getattr(module, name)
            # Unwrapped, so that a compiled function counts as a function.
            if inspect.isclass(member) or inspect.isroutine(inspect.unwrap(member)):
                yield pytest.param(member, id=f"{module.__name__}.{name}")


@cache
def doctests_in(module):
    return {test.name: test for test in doctest.DocTestFinder().find(import_module(module))}


def shows_a_result(examples):
    return any(each.want and not each.options.get(doctest.SKIP) for each in examples)


def test_every_reference_page_lists_a_module():
    assert MODULES and [page for page, names in MODULES.items() if not names] == []


@pytest.mark.parametrize("member", list(public_members()))
def test_it_has_an_example_that_is_run(member):
    found = doctests_in(member.__module__).get(f"{member.__module__}.{member.__qualname__}")
    assert found, "doctest finds no docstring"
    assert "\nExamples\n--------\n" in inspect.cleandoc(found.docstring), "add an Examples section"
    assert shows_a_result(found.examples), "add an example that is not skipped, with its result"


@pytest.mark.parametrize(
    ("text", "enough"),
    [
        (">>> 1 + 1\n2", True),
        ("Only words.", False),
        (">>> two = 1 + 1", False),
        (">>> 1 + 1  # doctest: +SKIP\n2", False),
    ],
)
def test_a_skipped_or_silent_example_is_not_enough(text, enough):
    assert shows_a_result(doctest.DocTestParser().get_examples(text)) == enough
