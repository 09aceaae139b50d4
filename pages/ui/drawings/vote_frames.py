"""Maps of the typical vote, for `shaded_regions`."""

import numpy as np

from core.email_map import TYPICAL_K
from core.neighbours import calls_spam
from pages.ui.figure.markup import Table
from pages.ui.figure.regions import shaded_table


def vote_frames(spam_votes: np.ndarray) -> Table:
    return shaded_table(calls_spam(spam_votes, TYPICAL_K), np.abs(spam_votes / TYPICAL_K * 2 - 1))
