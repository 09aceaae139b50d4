"""Which labels, cells and classes can be learned from and tested, with a note of whatever is set aside."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from core.lab.kinds import Kind, as_strings, convert, convert_all, unreadable
from core.lab.label import MAX_CLASSES
from core.tables.wording import quote, quote_some
from core.wording import counted

ENOUGH_OF_A_CLASS = (5, 3)  # different rows; the second applies only if the first leaves nothing to tell apart
FEWEST_ROWS = 6
SMALL = 100
LOOKED_FOR = 0.25  # of the rows: the cut-off looks for a class smaller than this


def usable_labels(column: pd.Series, for_classes: bool, notes: list[str]) -> pd.Series:
    name = quote(str(column.name))
    labels = (as_strings(column) if for_classes else convert(column, Kind.NUMBER)).dropna()
    if len(labels) < len(column):
        lacking = "label" if for_classes else "number"
        notes.append(f"Set aside {counted(len(column) - len(labels), 'row')} with no {lacking} in {name}.")
    if labels.nunique() < 2:
        raise ValueError(f"{name} needs at least two different values, or there is nothing to predict.")
    if for_classes and (labels.value_counts() >= min(ENOUGH_OF_A_CLASS)).sum() > MAX_CLASSES:
        raise ValueError(
            f"{name} has {labels.nunique():,} different values, and the lab tells up to {MAX_CLASSES} "
            "classes apart. Choose another column or, if these are amounts, predict a value."
        )
    return labels


def usable_features(cells: pd.DataFrame, kinds: Mapping[str, Kind], notes: list[str]) -> pd.DataFrame:
    features = convert_all(cells, kinds)
    for name in features.columns[features.isna().any()]:
        if len(lost := unreadable(cells[name], features[name])):
            notes.append(
                f"In {counted(len(lost), 'row')}, {quote(name)} is not a {kinds[name]} (such as {quote(lost.iloc[0])}) "
                "and counts as blank."
            )
    return features


def testable(labels: pd.Series, groups: np.ndarray, notes: list[str]) -> np.ndarray:
    """Which rows belong to a class with enough different rows to both learn from and test on."""
    counts = labels.iloc[np.unique(groups, return_index=True)[1]].value_counts()
    for enough in ENOUGH_OF_A_CLASS:
        if (counts >= enough).sum() >= 2:
            kept = labels.isin(counts.index[counts >= enough]).to_numpy()
            if len(rare := labels[~kept]):
                notes.append(
                    f"Set aside {counted(len(rare), 'row')} labelled {quote_some(list(rare.unique()), MAX_CLASSES)}: "
                    f"a class with fewer than {enough} different rows is too rare to test."
                )
            return kept
    raise ValueError(
        f"Testing needs two classes with at least {enough} different rows each, and {quote(str(labels.name))} "
        "does not have them. Add rows, or choose another column to predict."
    )


def ordered_classes(labels: pd.Series, numeric: bool) -> tuple[str, ...]:
    """Of two classes the second is the one looked for, so a rare one goes there."""
    classes = tuple(sorted(labels.unique(), key=float if numeric else str))
    return classes[::-1] if len(classes) == 2 and (labels == classes[0]).mean() < LOOKED_FOR else classes


def size_notes(groups: np.ndarray) -> list[str]:
    different = len(np.unique(groups))
    if different < FEWEST_ROWS:
        raise ValueError(f"Testing needs at least {FEWEST_ROWS} different rows, and this table has {different}.")
    notes = []
    if different < len(groups):
        notes.append(
            f"Found {counted(len(groups) - different, 'row')} repeating an earlier one. Copies stay on the same side "
            "of every split, so no model is tested on a row it has seen, and they count once in an interval."
        )
    if different < SMALL:
        notes.append(f"With only {different} different rows, any score means little: a few more could change it a lot.")
    return notes
