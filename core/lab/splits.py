"""Dealing rows into a sealed test set and folds, with copies of a row kept together."""

from math import ceil

import numpy as np
import pandas as pd

TEST = -1
NEVER_SCORED = 0  # in a large table, rows that every fold trains on; the folds themselves count from 1
MAX_FOLDS = 5
MAX_SCORED = 20_000  # roughly, in the test set, and in all folds together: more would add time and little precision
KEPT_IN_FRONT = 25


def shuffled(strata: np.ndarray) -> np.ndarray:
    """A random order whose first rows, however many, are a fair sample that misses no class."""
    order = np.random.default_rng(0).permutation(len(strata))
    in_front = _rank_within(strata[order]) < KEPT_IN_FRONT
    return np.concatenate([order[in_front], order[~in_front]])


def copy_groups(features: pd.DataFrame, has_text: bool) -> np.ndarray:
    """A number for each row, shared by its copies.

    With a few coarse columns (sex, ticket class), different people match by chance. They are not copies, and
    holding out everyone of one description would test the model on a kind of row that it was never shown.
    """
    rows = len(features)
    groups = pd.factorize(pd.util.hash_pandas_object(features, index=False))[0]
    by_chance = rows - 1.0
    for name in features.columns:
        by_chance *= _share_of_pairs_alike(pd.factorize(features[name], use_na_sentinel=False)[0])
        if by_chance < 2:
            return groups
    as_chance_predicts = not has_text and (rows - 1) * _share_of_pairs_alike(groups) <= 2 * by_chance
    return np.arange(rows) if as_chance_predicts or groups.max() < 10 else groups


def deal(strata: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each shuffled row's part: TEST for a fifth of each class, else its fold or NEVER_SCORED."""
    _, first_rows, group_of_row = np.unique(groups, return_index=True, return_inverse=True)
    classes = strata[first_rows]
    every = max(5, ceil(len(strata) / MAX_SCORED))
    parts = np.where(_rank_within(classes) % every == 0, TEST, NEVER_SCORED)
    scored = np.flatnonzero(parts != TEST)
    stride = ceil(len(scored) / len(parts) * len(strata) / MAX_SCORED)
    turn = _rank_within(classes[scored])
    scored = scored[(turn % stride == 0) | (turn < MAX_FOLDS)]
    smallest_class = np.unique(classes[scored], return_counts=True)[1].min()
    by_class = scored[np.argsort(classes[scored], kind="stable")]
    parts[by_class] = 1 + np.arange(len(by_class)) % np.clip(smallest_class, 2, MAX_FOLDS)
    return parts[group_of_row]


def _rank_within(strata: np.ndarray) -> np.ndarray:
    return pd.Series(strata).groupby(strata).cumcount().to_numpy()


def _share_of_pairs_alike(codes: np.ndarray) -> float:
    counts = np.bincount(codes).astype(float)
    return float((counts * (counts - 1)).sum() / max(1, len(codes) * (len(codes) - 1)))
