"""A picture with controls: live in Jupyter, and frames drawn in advance in the built book."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

import ipywidgets
from IPython.display import display
from matplotlib.figure import Figure

from fpnlib import _checks
from fpnlib.figures.style import as_png


@dataclass(frozen=True)
class Slider:
    """A control that steps through `values`, beginning at `start` or else at the first.

    Examples
    --------
    >>> ratio = Slider("height ratio", [1, 3, 10], start=3)
    >>> ratio.texts, ratio.index
    (['1', '3', '10'], 1)
    """

    label: str
    values: Iterable[Any]
    start: Any = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "values", tuple(self.values))
        if len(self.texts) < 2:
            raise ValueError(f"{self.label!r} needs two or more values, not {self.values}")
        if self.start is not None and self.start not in list(self.values):
            raise ValueError(f"start must be one of {self.values}, not {self.start!r}")

    @property
    def index(self) -> int:
        """Where the control begins."""
        return 0 if self.start is None else list(self.values).index(self.start)

    @property
    def texts(self) -> list[str]:
        """The values as the reader sees them."""
        return [f"{value:g}" if isinstance(value, float) else str(value) for value in self.values]

    def _widget(self) -> Any:
        return ipywidgets.SelectionSlider(continuous_update=False, **self._settings())

    def _settings(self) -> dict[str, Any]:
        return {
            "options": [(text, index) for index, text in enumerate(self.texts)],
            "value": self.index,
            "description": self.label,
            "style": {"description_width": "12em"},
            "layout": {"width": "100%", "max_width": "540px"},
        }


class Choice(Slider):
    """A control for values that have no order, shown as buttons.

    Examples
    --------
    >>> Choice("method", ["TFS", "FPN"]).texts
    ['TFS', 'FPN']
    """

    def _widget(self) -> Any:
        buttons = ipywidgets.ToggleButtons(**self._settings())
        buttons.style.button_width = "auto"
        return buttons


class Explorer:
    """A drawing function and its controls. Make it a cell's last line to show it.

    Parameters
    ----------
    draw
        Takes one keyword for each control, and returns a matplotlib figure.
    **controls
        A `Slider` or a `Choice` for each keyword. The book draws every combination, so keep
        to about 30.

    Examples
    --------
    >>> from fpnlib import figures, niching
    >>> def draw(ratio):
    ...     return figures.landscapes(niching.sine_peaks([ratio, 1]))
    >>> explorer = Explorer(draw, ratio=Slider("height ratio", [1, 3, 10]))
    >>> explorer.settings()  # the book draws a frame for each
    [(0,), (1,), (2,)]
    """

    def __init__(self, draw: Callable[..., Figure], **controls: Slider) -> None:
        _checks.function("draw", draw, "a function that returns a figure")
        if not controls or not all(isinstance(control, Slider) for control in controls.values()):
            raise TypeError(f"give each argument of draw a Slider or a Choice, not {controls}")
        self.draw, self.controls = draw, controls

    def settings(self) -> list[tuple[int, ...]]:
        """Return every combination of the controls' positions, the last control moving fastest."""
        return list(product(*(range(len(control.texts)) for control in self.controls.values())))

    def frame(self, setting: Iterable[int]) -> bytes:
        """Return the PNG picture for one position of each control."""
        pairs = zip(self.controls.items(), setting, strict=True)
        picture = self.draw(**{name: list(control.values)[at] for (name, control), at in pairs})
        if not isinstance(picture, Figure):
            raise TypeError(f"draw must return a matplotlib figure, not {picture!r}")
        return as_png(picture)

    def widget(self) -> Any:
        """Return the live ipywidgets form."""
        inputs = [control._widget() for control in self.controls.values()]
        first = self.frame(control.value for control in inputs)
        image = ipywidgets.Image(value=first, layout={"width": "100%", "max_width": "600px"})
        errors = ipywidgets.Output()  # or an exception in the callback would go unseen

        def redraw(change: object) -> None:
            errors.clear_output()
            with errors:
                image.value = self.frame(control.value for control in inputs)

        for control in inputs:
            control.observe(redraw, names="value")
        return ipywidgets.VBox([*inputs, image, errors])

    def _ipython_display_(self) -> None:
        display(self.widget())
