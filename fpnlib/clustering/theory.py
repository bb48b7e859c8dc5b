"""What eq. 5.3 does to normal clusters, in closed form. The formulas take numbers or symbols."""

from fpnlib._algebra import Quantity

__all__ = ["apparent_variance", "critical_alpha", "relative_variance"]


def apparent_variance(spread: Quantity, alpha: Quantity, beta: Quantity) -> Quantity:
    """Return the variance, along each axis, of the hill that a normal cluster makes on average.

    Examples
    --------
    >>> apparent_variance(spread=1, alpha=5, beta=10)
    2.0
    """
    return spread**2 + beta / (2 * alpha)


def critical_alpha(distance: Quantity, spread: Quantity) -> Quantity:
    """Return the α above which two equal normal clusters on a line make two peaks, on average.

    `distance`, between their centres, must be more than twice `spread`, or there is no such α.

    Examples
    --------
    >>> critical_alpha(distance=6, spread=1)
    0.625
    """
    return (distance**2 + 4 * spread**2) / (2 * (distance**2 - 4 * spread**2))


def relative_variance(height: Quantity, dimensions: Quantity) -> Quantity:
    """Return the density's variance over its squared mean `height`, amid evenly scattered rows.

    Examples
    --------
    >>> relative_variance(height=50, dimensions=2)
    0.01
    """
    return 1 / (2 ** (dimensions / 2) * height)
