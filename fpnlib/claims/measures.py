"""What a claim's experiment returns: measurements, each with the range expected of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fpnlib import verify

DECIMALS = 12  # beyond these, a mean of runs shows only the rounding of its sum


def listed(values: Any, spec: str = "z.3g") -> str:
    """Write numbers in a row, and a long row as its range."""
    values = np.ravel(values)
    if len(values) > 6:
        return f"{values.min():{spec}} to {values.max():{spec}} ({len(values)} values)"
    return ", ".join(format(value, ",.0f" if abs(value) >= 1000 else spec) for value in values)


def exactly(values: ArrayLike) -> verify.Estimate:
    """Mark values as computed, not sampled: they have no interval."""
    array = np.asarray(values, dtype=float)
    return verify.Estimate(array, array, array)


@dataclass(frozen=True, eq=False)
class Measure:
    """Samples, a row a run, whose mean is expected between `low` and `high`."""

    label: str
    samples: Any
    low: Any
    high: Any
    expected: str

    @property
    def intervals(self) -> int:
        """How many chances it has of a false alarm."""
        return 0 if isinstance(self.samples, verify.Estimate) else int(np.size(self.samples[0]))

    def judged(self, confidence: float) -> verify.Comparison:
        if not self.intervals:
            return verify.Comparison(self.samples, self.low, self.high)
        measured = verify.estimate(self.samples, confidence=confidence)
        return verify.Comparison(measured, self.low, self.high)

    def described(self, measured: verify.Estimate) -> str:
        if self.intervals:
            margin = np.max([measured.high - measured.value, measured.value - measured.low])
            text = listed(np.round(measured.value, DECIMALS))
            text += f" (±{listed(margin.round(DECIMALS), '.2g')}, {len(self.samples):,} runs)"
        else:
            text = listed(measured.value)
        return f"{self.label}: {text}; expected {self.expected}"


def near(label: str, samples: Any, predicted: ArrayLike, tolerance: float) -> Measure:
    centre = np.asarray(predicted, dtype=float)
    shown = listed(centre.flat[0] if np.ptp(centre) == 0 else centre)
    expected = f"{shown} ± {tolerance:g}" if tolerance else shown
    return Measure(label, samples, centre - tolerance, centre + tolerance, expected)


def above(label: str, samples: Any, low: float) -> Measure:
    return Measure(label, samples, np.nextafter(low, np.inf), np.inf, f"above {low:g}")


def below(label: str, samples: Any, high: float) -> Measure:
    return Measure(label, samples, -np.inf, np.nextafter(high, -np.inf), f"below {high:g}")
