"""Columns that predict the label almost perfectly on their own, which usually means that they were written after it."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from core.lab.kinds import Kind
from core.lab.scores import best_single_guess, losses

ALMOST_PERFECT = 0.985
ROWS_JUDGED = 5_000
FEWEST_ROWS = 10


def find_giveaways(features: pd.DataFrame, kinds: Mapping[str, Kind], truth: np.ndarray) -> dict[str, float]:
    """Each give-away with its score alone: accuracy for classes (integers), share of variation for values (floats)."""
    if len(truth) < FEWEST_ROWS or np.ptp(truth) == 0:
        return {}
    scores = {name: _score_alone(features[name], kind, truth) for name, kind in kinds.items()}
    return {name: score for name, score in scores.items() if score >= ALMOST_PERFECT}


def _score_alone(column: pd.Series, kind: Kind, truth: np.ndarray) -> float:
    for_classes = truth.dtype.kind == "i"
    ordered = kind in (Kind.NUMBER, Kind.DATE)
    if ordered:
        cells = column.rank(method="dense").fillna(-len(column)).to_numpy()
    else:  # values seen once are pooled, so a note that only one class ever has is noticed
        cells = pd.factorize(column.where(column.duplicated(keep=False)))[0]
    baseline = losses(truth, best_single_guess(truth)).mean()

    # Sorting by a give-away puts like labels side by side. That quick look clears nearly every column.
    in_order = truth[np.argsort(cells, kind="stable")]
    unlike_neighbours = losses(in_order[1:], in_order[:-1]).sum() - (truth.max() if for_classes else 0)
    if unlike_neighbours / len(truth) > 0.4 * baseline:
        return 0.0

    if for_classes:
        tree = DecisionTreeClassifier(max_leaf_nodes=2 * int(truth.max() + 1) if ordered else None)
    else:
        tree = DecisionTreeRegressor(max_leaf_nodes=64 if ordered else None)
    loss = losses(truth, cross_val_predict(tree, cells[:, None], truth, cv=KFold(10))).mean()
    if for_classes:  # where 99% of rows are one class, 99% right is no feat
        return float(1 - loss) if loss <= 0.2 * baseline else 0.0
    straight_line = column.corr(pd.Series(truth, column.index)) ** 2 if kind is Kind.NUMBER else 0.0
    return float(np.fmax(1 - loss / baseline, straight_line))
