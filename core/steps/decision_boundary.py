"""The nearest-neighbour verdict at every spot, with points that the learner has added."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.course.beats import Goal
from core.course.lessons import Facts
from core.datasets.email_map import course_draw, vote_maps
from core.learn.metrics import Ratio
from core.learn.neighbours import GRID, STEPS, nearest_rows, nearest_rows_on_grid
from core.wording import counted

MOST_POINTS = 200
TILES = (4, 8, 16, 32, 64, GRID)  # along each side
LARGE = 3000  # spots
ENTRY = re.compile(r"([01])-([0-9]{1,3})-([0-9]{1,3})")


@dataclass(frozen=True, eq=False)
class AddedPoints:
    is_spam: np.ndarray
    positions: np.ndarray

    @classmethod
    def read(cls, text: str) -> "AddedPoints":
        """From "label-column-row" entries joined by dots. Anything else, or too many, is no points."""
        entries = [ENTRY.fullmatch(entry) for entry in text.split(".", MOST_POINTS)]
        table = np.array([entry.groups() for entry in entries if entry], dtype=int).reshape(-1, 3)
        if not all(entries) or len(table) > MOST_POINTS or (table >= GRID).any():
            table = table[:0]
        return cls(table[:, 0] == 1, table[:, 1:] / (GRID - 1))

    def __len__(self) -> int:
        return len(self.is_spam)

    @cached_property
    def owners(self) -> np.ndarray:
        """(GRID, GRID): the nearest added point, or a negative number where a real email is at least as near."""
        real = course_draw().training.positions
        return nearest_rows_on_grid(np.concatenate([real, self.positions]), 1)[..., 0] - len(real)

    @cached_property
    def verdicts(self) -> np.ndarray:
        """(GRID, GRID). The real emails come last, where a negative number finds them."""
        return np.concatenate([self.is_spam, course_draw().training.is_spam]).take(self.owners)

    @property
    def swayed(self) -> np.ndarray:
        """For each added point, the spots whose verdict it has changed."""
        return np.bincount(self.owners[self.verdicts != vote_maps(1)[0]], minlength=len(self))

    @property
    def won_back(self) -> int:
        """Spots that the added spam would have turned, but for the added points that are not spam."""
        held = np.argwhere((self.owners >= 0) & ~self.verdicts & (vote_maps(1)[0] == 0))
        if not (len(held) and self.is_spam.any()):
            return 0
        real = course_draw().training.positions
        rivals = np.concatenate([real, self.positions[self.is_spam]])
        return int((nearest_rows(rivals, STEPS[held[:, ::-1]], 1) >= len(real)).sum())

    @property
    def changed(self) -> Ratio:
        return Ratio.of(self.verdicts != vote_maps(1)[0])


NO_POINTS = AddedPoints.read("")


def tiled(side: int) -> np.ndarray:
    """(GRID, GRID): the real emails' verdict at the middle of each of side x side tiles."""
    middles = ((np.arange(GRID) * side // GRID + 0.5) * GRID / side).astype(int)
    return vote_maps(1)[0][np.ix_(middles, middles)]


def _change(added: AddedPoints) -> str:
    if not len(added):
        return "You have added no points yet."
    points = counted(len(added), "point")
    if not added.changed.part:
        return f"With {points} added, no verdict has changed. Try a spot well inside a region of the other colour."
    return f"With {points} added, the verdict has changed on {counted(added.changed.part, 'spot')}."


ISLAND, BESIDE_IT, IN_THE_OPEN = "1-130-40", "0-118-40", "0-230-230"


def _adding(points: str, kind: str) -> dict[str, object]:
    return {"picture": "adding", "points": points, "add": kind}


GOALS = {
    "tiles": Goal(lambda now: now["tiles"] == GRID, lambda _: {"picture": "tiles", "tiles": GRID}),
    "island": Goal(lambda now: now["has_island"], lambda _: _adding(ISLAND, "spam")),
    "shrink": Goal(lambda now: now["has_shrunk"], lambda _: _adding(f"{ISLAND}.{BESIDE_IT}", "not_spam")),
    "sway": Goal(lambda now: now["has_swayed"], lambda _: _adding(IN_THE_OPEN, "not_spam")),
}


def facts(added: AddedPoints = NO_POINTS, tiles: int = GRID) -> Facts:
    swayed, won_back, called_spam = added.swayed, added.won_back, Ratio.of(added.verdicts)
    gained, most = int(swayed[added.is_spam].sum()), int(swayed.max(initial=0))
    return {
        "tiles": tiles,
        "spots": f"{GRID * GRID:,}",
        "called_spam": called_spam,
        "has_island": gained > 0,
        "gained": counted(gained, "spot"),
        "has_shrunk": won_back > 0,
        "won_back": counted(won_back, "spot"),
        "has_swayed": most >= LARGE,
        "most_swayed": f"{most:,}",
        "large": f"{LARGE:,}",
        "headline": called_spam.percent,
        "change": _change(added),
    }
