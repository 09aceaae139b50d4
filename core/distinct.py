"""Spambase with each repeated email once, so that no score hangs on an email that was sent dozens of times."""

import numpy as np

from core.repeats import first_copies
from core.spambase import SEED, shuffled_rows


def without_copies(seed: int = SEED) -> np.ndarray:
    """The rows that pandas keeps if it shuffles with this seed and then drops duplicates."""
    rows = shuffled_rows(seed)
    return rows[np.sort(np.unique(first_copies()[rows], return_index=True)[1])]
