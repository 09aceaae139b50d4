"""Choosing how a study is split: at random, in time order, or by who the rows are about."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from core.lab.copies import joined_by
from core.lab.kinds import Kind, convert, holds_numbers
from core.lab.order import ROW_ORDER
from core.lab.people import People
from core.lab.splits import NEVER_SCORED, TEST, can_learn, deal, deal_by_date, outsize, rarest_in_group
from core.tables.conventions import describe
from core.tables.wording import quote
from core.wording import counted

MOSTLY_LATER = 0.9  # of the test rows, for whole people to count as being in time order


@dataclass(frozen=True, eq=False)
class Split:
    groups: np.ndarray  # rows of one group are always in one part
    parts: np.ndarray
    ordered_by: str | None = None
    for_new: bool = False  # nobody is in two parts


@dataclass(frozen=True, eq=False)
class Dealer:
    """Deals the rows of `frame` at the positions `rows`, and adds to `notes` what it did."""

    frame: pd.DataFrame
    rows: pd.Index
    strata: np.ndarray
    copies: np.ndarray
    order_by: str | None
    notes: list[str]

    def splits(self, people: People | None, for_new: bool) -> tuple[Split, Split | None]:
        """The split asked for and, where there are people, the same training rows dealt the other way."""
        groups = joined_by(self.frame[people.column].iloc[self.rows], self.copies) if people else self.copies
        new = self._for_new(groups) if people else None
        if people and not new:
            self.notes.append(
                f"There are too few {people.noun} of each kind to test on new ones. Each is on both sides of the "
                "split, so the scores say nothing about new ones."
            )
        if people and new and for_new:
            self._note_people(people, new)
            split, other = new, self._dealt_again(new, self.copies, for_new=False)
        else:
            split = self._for_known()
            other = self._dealt_again(split, groups, for_new=True) if new else None
        if large := int(outsize(split.groups).sum()):
            self.notes.append(
                f"{counted(large, 'row')} are in groups so large that one would swamp a score. Models always learn "
                "from them, and are tested on the others."
            )
        return split, other

    def _times(self) -> pd.Series | None:
        if self.order_by is None:
            return None
        if self.order_by == ROW_ORDER:
            return pd.Series(self.rows + 1)
        cells = self.frame[self.order_by].iloc[self.rows].reset_index(drop=True)
        return cells if holds_numbers(cells) else convert(cells, Kind.DATE)

    def _for_known(self) -> Split:
        times = self._times()
        parts = None if times is None else deal_by_date(times, self.strata, self.copies)
        if times is not None and parts is not None:
            self._note_order(times[parts == TEST].min())
            return Split(self.copies, parts, self.order_by)
        if self.order_by:
            self.notes.append(
                f"The rows are split at random, as {order_name(self.order_by)} does not give enough periods"
                f"{', each with two classes,' if self.strata.any() else ''} to test on the latest. "
                "If things change over time, the scores will flatter."
            )
        return Split(self.copies, deal(self.strata, self.copies))

    def _for_new(self, groups: np.ndarray) -> Split | None:
        """In time order too, if people come and go. If they recur throughout, no late period has only new ones."""
        times = self._times()
        if times is not None and (parts := deal_by_date(times, self.strata, groups)) is not None:
            place = times.rank(na_option="top").to_numpy()
            if (place[parts == TEST] > np.quantile(place[parts != TEST], MOSTLY_LATER)).mean() >= MOSTLY_LATER:
                return Split(groups, parts, self.order_by, for_new=True)
        parts = deal(rarest_in_group(self.strata, groups), groups)
        return Split(groups, parts, for_new=True) if (parts == TEST).any() and can_learn(parts, self.strata) else None

    def _dealt_again(self, split: Split, groups: np.ndarray, for_new: bool) -> Split | None:
        """The test set stays sealed, so only the folds change."""
        rows, times = split.parts != TEST, None if for_new else self._times()
        strata = rarest_in_group(self.strata, groups)[rows]
        in_order = None if times is None else deal_by_date(times[rows], self.strata[rows], groups[rows])
        folds = deal(strata, groups[rows], seal=False) if in_order is None else in_order
        parts = split.parts.copy()
        parts[rows] = np.where(folds == TEST, max(folds.max(), NEVER_SCORED) + 1, folds)
        ordered_by = None if in_order is None else self.order_by
        return Split(groups, parts, ordered_by, for_new) if ordered_by or can_learn(parts, self.strata) else None

    def _note_order(self, first: object) -> None:
        since = describe(first) if isinstance(first, pd.Timestamp) else f"{first:.15g}"
        latest = "last rows of the table, from row" if self.order_by == ROW_ORDER else None
        latest = latest or f"latest rows by {order_name(self.order_by or '')}, from"
        self.notes.append(
            f"The test set is the {latest} {since}. A model in use knows only the past, so it is tested that way."
        )

    def _note_people(self, people: People, split: Split) -> None:
        if (times := self._times()) is not None and split.ordered_by:
            self._note_order(times[split.parts == TEST].min())
        elif self.order_by:
            self.notes.append(
                f"The same {people.noun} come up early and late, so the test is on new ones and not on the latest rows."
            )
        self.notes.append(
            f"Rows with the same {quote(people.column)} stay on the same side of every split, so no model can "
            "score by recognising one that it has met."
        )


def order_name(order_by: str) -> str:
    return "the order of the rows" if order_by == ROW_ORDER else quote(order_by)
