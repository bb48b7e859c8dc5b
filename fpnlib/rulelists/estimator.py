"""A scikit-learn classifier whose model is a short list of rules."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from fpnlib import _checks
from fpnlib._types import Indices, Matrix
from fpnlib.lcs.problems import ACTION_LIMIT
from fpnlib.rulelists.columns import is_text, read_column, refuse_gaps
from fpnlib.rulelists.evolution import evolve_rules
from fpnlib.rulelists.questions import Questionnaire
from fpnlib.rulelists.rules import Column, Condition, ListedRule, RuleList, first_match
from fpnlib.rulelists.selection import Editor

ROWS_SEARCHED = 50_000


def reading(X: Any) -> dict[str, Any]:
    """Keep a table's kinds of column apart, and leave gaps for an error that names them."""
    mixed = hasattr(X, "dtypes") or isinstance(X, list | tuple)
    return {
        "X": X.astype(object) if hasattr(X, "iloc") else X,  # or long codes are rounded to floats
        "dtype": object if mixed else None,
        "ensure_all_finite": False,
    }


class FPRSClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Learn a few exceptions and one default, as a list that a person can read.

    Each column becomes yes-or-no questions. The learning cycle of Workineh (2013), with a discovery
    step of our own, evolves rules on their answers, and reward sharing keeps a niche for each. From
    those rules, with small edits, comes the list that describes the labels in the fewest bits.

    Columns of text, and pandas' categoricals, are categories; the rest are numbers, whose scale
    does not matter. No value may be missing. The time is linear in the rows up to 50,000. Beyond
    that the rules come from a sample, and are counted on all rows.

    Rules can name a column's 40 commonest categories. True is written 1, and a column of only 0
    and 1 is tested for equality. A value that `fit` never saw fails every = and passes every ≠.
    Every error costs the same, so a class of a few rows may get no rule unless `price` is lowered.

    Parameters
    ----------
    price
        What a bit spent on a rule costs, beside a bit spent on an error. Raise it for fewer rules.
    max_rules
        The most in the list, the default included.
    effort
        Multiplies the iterations of evolution. 0 reads the list off unevolved rules.
    categorical_features
        The names or positions of columns whose numbers are only codes for categories.
    random_state
        An integer or a NumPy generator, for repeatable results.

    Attributes
    ----------
    rules_
        A `RuleList`. The first rule that matches a row answers it, and the last matches all.
    classes_
        The labels, as they were given.

    Examples
    --------
    >>> table = [["rain", 20], ["rain", 30], ["sun", 10], ["sun", 20], ["sun", 30]] * 10
    >>> picnic = ["no", "no", "no", "yes", "yes"] * 10
    >>> FPRSClassifier(random_state=0).fit(table, picnic).rules_
                      if  then  rows  right
    x0 = sun and x1 > 15   yes    20   100%
               otherwise    no    30   100%
    """

    def __init__(
        self,
        *,
        price: float = 0.33,
        max_rules: int = 100,
        effort: float = 1.0,
        categorical_features: Sequence[int | str] = (),
        random_state: Any = None,
    ) -> None:
        self.price, self.max_rules, self.effort = price, max_rules, effort
        self.categorical_features, self.random_state = categorical_features, random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Find the rules for a table `X`, one row an example, and its labels `y`."""
        _checks.positive("price", self.price)
        _checks.whole("max_rules", self.max_rules, low=1)
        _checks.number("effort", self.effort, low=0)
        rng = _checks.generator(self.random_state, "random_state")
        if y is not None:
            refuse_gaps("y", np.asarray(y, object if isinstance(y, list) else None))
            y = np.asarray(y)  # or scikit-learn makes floats of pandas' nullable labels
        table, labels = validate_data(self, y=y, **reading(X))
        check_classification_targets(labels)
        self.classes_, classes = np.unique(labels, return_inverse=True)
        _checks.whole("the number of classes", len(self.classes_), 1, ACTION_LIMIT)
        self._name_columns(table, kinds=[*map(str, getattr(X, "dtypes", []))])
        columns = self._columns(table)

        tests = [*self._exceptions(columns, classes, rng), ()]
        self._counts = np.zeros((len(tests), len(self.classes_)), np.intp)
        np.add.at(self._counts, (first_match(tests, columns), classes), 1)
        answers = self.classes_[self._counts.argmax(axis=1)].tolist()
        tallies = self._counts.sum(axis=1).tolist(), self._counts.max(axis=1).tolist()
        self.rules_ = RuleList(map(ListedRule, tests, answers, *tallies))
        return self

    def apply(self, X: ArrayLike) -> Indices:
        """Return the place in `rules_` of the rule that answers each row."""
        check_is_fitted(self)
        columns = self._columns(validate_data(self, reset=False, **reading(X)))
        return first_match([rule.conditions for rule in self.rules_], columns)

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Return each class's share of the answering rule's training rows, with one row added."""
        answering = self.apply(X)
        counts = self._counts + 1 / len(self.classes_)
        return np.asarray(counts / counts.sum(axis=1, keepdims=True))[answering]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the label of the first rule that each row matches."""
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def _name_columns(self, table: NDArray[Any], kinds: list[str]) -> None:
        places = range(table.shape[1])
        self._names = list(getattr(self, "feature_names_in_", [f"x{i}" for i in places]))
        coded = {i for i, kind in enumerate(kinds) if kind == "category"}
        for column in np.atleast_1d(np.array(self.categorical_features, object)):
            if isinstance(column, str):
                _checks.choice("each of categorical_features", column, self._names)
                column = self._names.index(column)
            coded.add(_checks.whole("each of categorical_features", column, 0, places[-1]))
        self._categorical = [i in coded or is_text(self._names[i], table[:, i]) for i in places]

    def _columns(self, table: NDArray[Any]) -> list[Column]:
        return list(map(read_column, self._names, table.T, self._categorical))

    def _exceptions(
        self, columns: list[Column], classes: Indices, rng: Generator
    ) -> list[tuple[Condition, ...]]:
        if len(classes) > ROWS_SEARCHED:
            rows = rng.choice(len(classes), ROWS_SEARCHED, replace=False)
            columns, classes = [column[rows] for column in columns], classes[rows]
        form = Questionnaire.about(self._names, columns)
        if not form.questions or not np.ptp(classes):
            return []
        bits = form.answers(columns)
        editor = Editor(form, bits, classes, self.price, longest=int(self.max_rules) - 1)
        evolved = evolve_rules(bits[:, form.coarse], classes, self.effort, rng)
        return [form.conditions(rule.tests) for rule in editor.best_list(editor.pool(*evolved))]
