"""Rows that repeat one another, and what to do where they are filed under different people."""

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

COARSE = 2  # other rows that each row would match by chance
WIDELY_SHARED = 10  # other people with the same row. The next person will bring it too, as with a visit's number.
SAME_LABELS = 0.2  # copies differ in their labels at most this often, as a share of how often any two rows do


def copy_groups(features: pd.DataFrame, has_text: bool) -> np.ndarray:
    """A number for each row, shared by its copies.

    With a few coarse columns (sex, ticket class), different people match by chance. They are not copies, and
    holding out everyone of one description would test the model on a kind of row that it was never shown.
    """
    groups = pd.factorize(pd.util.hash_pandas_object(features, index=False))[0]
    by_chance = _matches_by_chance(features, down_to=COARSE)
    if by_chance < COARSE:
        return groups
    as_chance_predicts = not has_text and _matches(groups) <= 2 * by_chance
    return np.arange(len(groups)) if as_chance_predicts or groups.max() < 10 else groups


def joined_by(identifiers: pd.Series, copies: np.ndarray) -> np.ndarray:
    """A number for each row, shared by rows with one identifier, and by copies."""
    codes = pd.factorize(identifiers)[0]
    codes = np.where(codes >= 0, codes, codes.max() + 1 + copies)
    first_code = copies.max() + 1
    nodes = first_code + codes.max() + 1
    links = coo_array((np.ones(len(codes)), (copies, first_code + codes)), (nodes, nodes))
    return connected_components(links, directed=False)[1][copies]


def untangled(
    identifiers: pd.Series, copies: np.ndarray, features: pd.DataFrame, has_text: bool, truth: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which rows to keep, and each row's copy group, so that whole people can be dealt without parting copies.

    Copies under different people can chain most of the table together. Then each stays with one person only,
    unless they are no copies at all, but different people who fit one description.
    """
    people = pd.factorize(identifiers)[0]
    _, firsts, group_of_row = np.unique(copies, return_index=True, return_inverse=True)
    first, every_row = firsts[group_of_row], np.ones(len(copies), bool)
    kept = people == people[first]
    if kept.all():
        return every_row, copies
    chained = np.bincount(joined_by(identifiers, copies)).max() > len(copies) / 2
    if not has_text:
        if chained and _fit_one_description(copies, features, (truth != truth[first])[~kept].mean(), truth):
            return every_row, np.arange(len(copies))
        own = pd.factorize(group_of_row * (people.max() + 2) + people)[0]  # copies under one person
        if _matches(group_of_row[np.unique(own, return_index=True)[1]]) >= WIDELY_SHARED:
            return every_row, own
    return kept if chained else every_row, copies


def _fit_one_description(copies: np.ndarray, features: pd.DataFrame, differing: float, truth: np.ndarray) -> bool:
    """Whether chance explains the matches, or the columns are coarse and this share of them differ in their labels."""
    matches = _matches(copies)
    by_chance = _matches_by_chance(features, down_to=min(COARSE, matches / 2))
    any_two_differ = 1 - _share_of_pairs_alike(pd.factorize(truth)[0])
    return matches <= 2 * by_chance or (by_chance >= COARSE and differing > SAME_LABELS * any_two_differ)


def _matches(groups: np.ndarray) -> float:
    """How many other rows a row is equal to, on average."""
    return (len(groups) - 1) * _share_of_pairs_alike(groups)


def _matches_by_chance(features: pd.DataFrame, down_to: float) -> float:
    """The same if the columns were unrelated. Once it is below `down_to`, the other columns are not looked at."""
    matches = len(features) - 1.0
    for name in features.columns:
        matches *= _share_of_pairs_alike(pd.factorize(features[name], use_na_sentinel=False)[0])
        if matches < down_to:
            break
    return matches


def _share_of_pairs_alike(codes: np.ndarray) -> float:
    counts = np.bincount(codes).astype(float)
    return float((counts * (counts - 1)).sum() / max(1, len(codes) * (len(codes) - 1)))
