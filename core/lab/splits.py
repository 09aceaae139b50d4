"""Dealing rows into a sealed test set and folds, at random or by date, with related rows kept together."""

from math import ceil

import numpy as np
import pandas as pd

TEST = -1
NEVER_SCORED = 0  # rows that every fold trains on; the folds themselves count from 1
MAX_FOLDS = 5
MAX_SCORED = 20_000  # roughly, in the test set, and in all folds together: more would add time and little precision
KEPT_IN_FRONT = 25
FEWEST_DATED_ROWS = 30
MOST_OUTSIZE = 10  # groups; more than that can be shared out among the parts
MOST_WORK = 300_000  # rows × classes × folds, beyond which fewer folds are scored


def shuffled(strata: np.ndarray) -> np.ndarray:
    """A random order whose first rows, however many, are a fair sample that misses no class."""
    order = np.random.default_rng(0).permutation(len(strata))
    in_front = _rank_within(strata[order]) < KEPT_IN_FRONT
    return np.concatenate([order[in_front], order[~in_front]])


def outsize(groups: np.ndarray) -> np.ndarray:
    """Which rows are in a group that, sealed, would weigh twice as much as the rest of the test set in its interval."""
    sizes = np.bincount(groups)
    ascending = np.sort(sizes[sizes > 0]).astype(float)
    smaller = np.cumsum(ascending**2) - ascending**2
    swamps = (ascending**2 > 2 * smaller / 5) & (ascending > 6 * np.median(ascending))
    swamping = ascending[-MOST_OUTSIZE:][swamps[-MOST_OUTSIZE:]]
    large = sizes >= swamping.min(initial=np.inf)
    return large[groups] & (large.sum() <= MOST_OUTSIZE)


def rarest_in_group(strata: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each group's rarest class, so that dealing whole groups spreads that class over all the parts."""
    commonness = np.argsort(np.argsort(np.bincount(strata), kind="stable"))
    return pd.Series(commonness[strata]).groupby(groups).transform("min").to_numpy()


def can_learn(parts: np.ndarray, strata: np.ndarray) -> bool:
    """Whether there are two folds, and each leaves two classes to learn from."""
    learned = (strata[(parts != TEST) & (parts != fold)] for fold in range(1, parts.max() + 1))
    return parts.max() >= 2 and all(np.ptp(each) > 0 or not strata.any() for each in learned)


def deal(strata: np.ndarray, groups: np.ndarray, seal: bool = True) -> np.ndarray:
    """Each shuffled row's part: TEST for a fifth of each class, else its fold or NEVER_SCORED."""
    dealt = ~outsize(groups)
    _, first_rows, group_of_row = np.unique(groups[dealt], return_index=True, return_inverse=True)
    classes, rows = strata[dealt][first_rows], int(dealt.sum())
    every = max(5, ceil(len(strata) / MAX_SCORED))
    wanted = min(len(strata), rows * every // 3)  # the others make up for outsize groups, up to a third of them
    sealed = _rank_within(classes) * wanted % (every * rows) < wanted
    parts = np.where(sealed & seal, TEST, NEVER_SCORED)
    if len(scored := np.flatnonzero(parts != TEST)):
        stride = ceil(len(scored) / len(parts) * rows / MAX_SCORED)
        turn = _rank_within(classes[scored])
        scored = scored[(turn % stride == 0) | (turn < MAX_FOLDS)]
        smallest_class = np.unique(classes[scored], return_counts=True)[1].min()
        by_class = scored[np.argsort(classes[scored], kind="stable")]
        parts[by_class] = 1 + np.arange(len(by_class)) % np.clip(smallest_class, 2, MAX_FOLDS)
    parts[parts > _folds_scored(strata)] = NEVER_SCORED
    every_row = np.full(len(strata), NEVER_SCORED)
    every_row[dealt] = parts[group_of_row]
    return every_row


def deal_by_date(dates: pd.Series, strata: np.ndarray, groups: np.ndarray) -> np.ndarray | None:
    """As `deal`, but the latest fifth is the test set, and the folds are the periods before it.

    Rows of one date stay together. Undated rows and outsize groups count as earliest. None if the dates are too few,
    or if the rows first learned from, the folds or the test set would hold only one class.
    """
    rows = len(dates)
    place = dates.mask(outsize(groups)).groupby(groups).transform("min").rank(na_option="top").to_numpy() - 0.5
    unsealed = rows - min(rows / 5, MAX_SCORED)
    edges = np.linspace(max(unsealed / 3, unsealed - MAX_SCORED), unsealed, MAX_FOLDS + 1)
    periods = np.searchsorted(edges, place, side="right")
    periods[periods <= MAX_FOLDS - _folds_scored(strata)] = NEVER_SCORED
    if for_classes := strata.any():  # learning starts once there are two classes to tell apart
        periods = periods.clip(min=pd.Series(periods).groupby(strata).min().nsmallest(2).max())
    periods = np.unique(periods, return_inverse=True)[1]
    parts = np.where(periods == periods.max(), TEST, periods)
    if rows < FEWEST_DATED_ROWS or parts.max() < 2:
        return None
    one_sided = for_classes and any(np.ptp(strata[scored]) == 0 for scored in (parts == TEST, parts > 0))
    return None if one_sided else parts


def _folds_scored(strata: np.ndarray) -> int:
    """With many rows, two folds rank the models as surely as five, unless a rare class needs every row it has."""
    sizes = np.bincount(strata)
    if len(sizes) == 2 and sizes.min() < 5_000:
        return MAX_FOLDS
    return int(np.clip(MOST_WORK // (len(strata) * max(2, len(sizes))), 2, MAX_FOLDS))


def _rank_within(strata: np.ndarray) -> np.ndarray:
    return pd.Series(strata).groupby(strata).cumcount().to_numpy()
