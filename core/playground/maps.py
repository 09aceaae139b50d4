"""A model's scores all over a map, asking it only where the picture changes."""

from collections.abc import Callable

import numpy as np
from scipy.ndimage import maximum_filter, minimum_filter

SIZE = 193
HALVINGS = 2
ALWAYS_ASKED = np.s_[:: 2**HALVINGS, :: 2**HALVINGS]  # the spots of a map that are never averages


def score_map(
    scores_at: Callable[[np.ndarray], np.ndarray], points: np.ndarray, halvings: int = HALVINGS
) -> np.ndarray:
    """(SIZE, SIZE, classes), indexed [up, across]. `scores_at` takes (spots, 2) positions in the unit square.

    A coarse grid is asked first, then its gaps are halved. A new spot is asked if its verdict is in doubt, or if one
    of `points` is near, as an island may form there. Any other takes the average of the spots round it.
    """
    size = (SIZE - 1) // 2**halvings + 1
    scores = scores_at(_positions(np.ones((size, size), dtype=bool))).reshape(size, size, -1)
    for _ in range(halvings):
        doubtful = _doubled(_doubtful(scores)[..., None].astype(np.float32))[..., 0] > 0
        scores = _doubled(scores)
        asked = doubtful | maximum_filter(_holding(points, len(scores)), 3)
        asked[::2, ::2] = False
        if asked.any():
            scores[asked] = scores_at(_positions(asked))
    return scores


def strengths(scores: np.ndarray) -> np.ndarray:
    """From 0, where every class scores the same, to 1, where one class has it all."""
    even = 1 / scores.shape[-1]
    return ((scores.max(axis=-1) - even) / (1 - even)).clip(0, 1)


def _doubtful(scores: np.ndarray) -> np.ndarray:
    """Where a neighbouring spot has another verdict, or the winner's lead is less than it varies nearby."""
    second, first = np.moveaxis(np.sort(scores, axis=-1)[..., -2:], -1, 0)
    return (_variation(scores.argmax(axis=-1)) > 0) | (first - second < _variation(first - second))


def _variation(grid: np.ndarray) -> np.ndarray:
    return maximum_filter(grid, 3) - minimum_filter(grid, 3)


def _positions(asked: np.ndarray) -> np.ndarray:
    return np.argwhere(asked)[:, ::-1] / (len(asked) - 1)


def _holding(points: np.ndarray, size: int) -> np.ndarray:
    held = np.zeros((size, size), dtype=bool)
    columns, rows = np.rint(points * (size - 1)).astype(int).T
    held[rows, columns] = True
    return held


def _doubled(grid: np.ndarray) -> np.ndarray:
    """With the average of its neighbours put in every gap."""
    fine = np.empty((2 * len(grid) - 1, 2 * len(grid) - 1, grid.shape[-1]), dtype=grid.dtype)
    fine[::2, ::2] = grid
    fine[1::2, ::2] = (grid[:-1] + grid[1:]) / 2
    fine[:, 1::2] = (fine[:, :-1:2] + fine[:, 2::2]) / 2
    return fine
