"""Comparisons of a recording with fresh runs, each of which first asserts that it could fail.

With too few runs, no result at all is significant. So each comparison is also made with the most
extreme results that the fresh runs could have had, and it must reject one of them.
"""

from itertools import count

import numpy as np
from scipy import stats

ALARM = 1e-4  # the chance that one comparison rejects a true recording
POWERLESS = "no result of so few runs could fail this comparison"


def rates_differ(successes, runs, successes_now, runs_now):
    table = [[successes, runs - successes], [successes_now, runs_now - successes_now]]
    return stats.fisher_exact(table).pvalue <= ALARM


def rate_could_differ(successes, runs, runs_now):
    return any(rates_differ(successes, runs, end, runs_now) for end in (0, runs_now))


def runs_for_rate(successes, runs):
    """Return the fewest fresh runs that could contradict this rate."""
    return next(n for n in count(1) if rate_could_differ(successes, runs, n))


def assert_same_rate(successes, runs, successes_now, runs_now, *, about):
    """Fisher's exact test."""
    assert rate_could_differ(successes, runs, runs_now), f"{POWERLESS}: {about}"
    assert not rates_differ(successes, runs, successes_now, runs_now), (
        f"{successes} of {runs} then, and {successes_now} of {runs_now} now: {about}"
    )


def ranks_differ(then, now):
    return stats.mannwhitneyu(then, now, method="exact").pvalue <= ALARM


def ranks_could_differ(then, runs_now, possible):
    return any(ranks_differ(then, [end] * runs_now) for end in possible)


def runs_for_ranks(then, possible):
    """Return the fewest fresh runs that could contradict these values."""
    return next(n for n in count(1) if ranks_could_differ(then, n, possible))


def assert_same_ranks(then, now, *, possible, about):
    """Mann and Whitney's test, for one value a run. `possible` is the least and the greatest."""
    assert ranks_could_differ(then, len(now), possible), f"{POWERLESS}: {about}"
    assert not ranks_differ(then, now), f"a median of {np.median(then)} then, {now} now: {about}"


def assert_same_mean(mean, spread, runs, mean_now, runs_now, *, possible, about):
    """Student's test, with the recorded runs' `spread`. An array's entries share one `ALARM`."""
    mean, (low, high) = np.asarray(mean), possible
    assert mean.size and np.shape(mean_now) == mean.shape, about
    errors = stats.t.isf(ALARM / 2 / mean.size, runs - 1)
    margin = errors * np.asarray(spread) * np.sqrt(1 / runs + 1 / runs_now)
    assert np.all(margin < np.maximum(mean - low, high - mean)), f"{POWERLESS}: {about}"
    assert np.all(abs(mean_now - mean) <= margin), (
        f"{mean} ± {margin} then, and {mean_now} now: {about}"
    )
