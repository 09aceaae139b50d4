"""Of many conditions on a row, the one under which the label differs most from everywhere else."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import rel_entr

from core.lab.look.bands import Bands
from core.lab.scores import amount
from core.learn.metrics import Ratio
from core.tables.wording import quote

SIMPLER = 1.15  # a condition with one limit beats one with two, unless that is this much stronger


@dataclass(frozen=True)
class Contrast:
    strength: float  # 0 if luck could explain it
    clause: str

    @property
    def sentence(self) -> str:
        return f"{self.clause[0].upper()}{self.clause[1:]}."


@dataclass(frozen=True, eq=False)
class Labels:
    name: str
    classes: tuple[str, ...]
    truth: np.ndarray
    groups: np.ndarray  # copies of a row, or rows about one person

    @cached_property
    def marks(self) -> sparse.csr_array:
        """[row, outcome]: 1 under a row's class, or the rank of its value from 0 to 1, which no outlier can sway."""
        rows = len(self.truth)
        if not self.classes:
            return sparse.csr_array((pd.Series(self.truth).rank().to_numpy()[:, None] - 0.5) / rows)
        marks = sparse.csr_array((np.ones(rows), (np.arange(rows), self.truth)), (rows, len(self.classes)))
        return marks[:, 1:] if len(self.classes) == 2 else marks

    @cached_property
    def repeats(self) -> float:
        """How many rows are worth one separate row, given how far a group shares its label: the design effect."""
        codes = np.unique(self.groups, return_inverse=True)[1]
        held = sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))))
        sums, sizes, mean = held @ self.marks, np.bincount(codes), self.marks.mean(axis=0)
        between = (sums**2).sum() - 2 * sizes @ sums @ mean + (sizes @ sizes) * (mean @ mean)
        alone = (self.marks**2).sum() - len(codes) * mean @ mean
        return max(1.0, between / alone) if alone > 1e-9 else 1.0

    def sums(self, codes: np.ndarray, bands: int) -> np.ndarray:
        """[band, 1 + outcome]: how many rows a band has, and then their marks."""
        held = sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))), (bands, len(codes)))
        return np.column_stack([np.bincount(codes, minlength=bands), (held @ self.marks).toarray()])

    def evidence(self, sums: np.ndarray) -> np.ndarray:
        """[condition, outcome]: the G statistic of the rows that meet a condition against all the others."""
        rows, totals = len(self.truth), self.marks.sum(axis=0)
        count, inside, share = sums[:, :1], sums[:, 1:], totals / rows

        def side(marked: np.ndarray, size: np.ndarray) -> np.ndarray:
            marked = marked.clip(0, size)
            return rel_entr(marked, size * share) + rel_entr(size - marked, size * (1 - share))

        found = 2 * (side(inside, count) + side(totals - inside, rows - count)) / self.repeats
        found *= 1 if self.classes else 3  # ranks vary a third as much as a coin does
        found *= np.where(inside > count * share, 1.05, 1)  # say where there is more, rather than where there is less
        return np.where((count > 0) & (count < rows), found, -1)

    def contrast(self, condition: str, holds: np.ndarray, evidence: np.ndarray, tried: int) -> Contrast:
        """`evidence` is for each outcome. The best of many conditions has had as many tries at being lucky."""
        here, elsewhere = self.truth[holds], self.truth[~holds]
        if self.classes:
            sought = int(evidence.argmax()) + (len(self.classes) == 2)
            inside, outside = Ratio.of(here == sought), Ratio.of(elsewhere == sought)
            rows = "row" if inside.whole == 1 else "rows"
            said = (
                f"the label is {quote(self.classes[sought])} in {inside.counts} {rows} ({inside.percent}), "
                f"against {outside.percent} elsewhere"
            )
        else:
            said = f"{quote(self.name)} averages {amount(here.mean())}, against {amount(elsewhere.mean())} elsewhere"
        if evidence.max() < by_luck(tried * len(evidence)):
            return Contrast(0, f"there is no clear link with the label: where {condition}, {said}, which could be luck")
        return Contrast(evidence.max(), f"where {condition}, {said}")


def by_luck(tries: int) -> float:
    """About the most evidence that the best of so many tries finds where there is nothing."""
    return 4 + 2 * np.log(tries)


def strongest(labels: Labels, bands: Bands) -> Contrast:
    phrases, masks = _conditions(bands, between=True)
    sums = masks @ labels.sums(bands.codes, masks.shape[1])
    evidence = labels.evidence(sums)
    if evidence.max() < 0:
        return Contrast(0, f"{quote(bands.column)} hardly varies in these rows, so it says nothing about the label")
    simple = np.isin(phrases, list(bands.conditions(between=False)))

    def best(weights: np.ndarray) -> Contrast:
        place = int((evidence.max(axis=1) * weights).argmax())
        return labels.contrast(phrases[place], masks[place, bands.codes] > 0, evidence[place], len(phrases))

    found = best(np.where(simple, SIMPLER, 1))
    broad = np.abs(sums[:, 0] / len(bands.codes) - 0.5) <= 0.4  # luck is better shown by many rows than by a few
    return found if found.strength else best(np.where(simple & broad, 1, 1e-9))


def strongest_together(labels: Labels, first: Bands, second: Bands) -> tuple[Contrast, str | None]:
    """A condition on both columns, if that is clearly stronger than any on one. If not, one column is named."""
    (phrases, masks), (other_phrases, other_masks) = (_conditions(each, between=False) for each in (first, second))
    shape = masks.shape[1], other_masks.shape[1]
    cells = labels.sums(first.codes * shape[1] + second.codes, shape[0] * shape[1]).reshape(*shape, -1)
    sums = np.einsum("ai,bj,ijk->abk", masks, other_masks, cells, optimize=True)
    evidence = labels.evidence(sums.reshape(-1, sums.shape[2]))
    each = {bands.column: strongest(labels, bands) for bands in (first, second)}
    column, alone = max(each.items(), key=lambda found: found[1].strength)
    best = int(evidence.max(axis=1).argmax())
    if evidence.max() > SIMPLER * alone.strength + 4:
        one, other = divmod(best, len(other_phrases))
        holds = masks[one, first.codes] * other_masks[other, second.codes] > 0
        together = labels.contrast(f"{phrases[one]} and {other_phrases[other]}", holds, evidence[best], len(evidence))
        if together.strength > alone.strength:
            return together, None
    return alone, column if alone.strength else None


def _conditions(bands: Bands, between: bool) -> tuple[list[str], np.ndarray]:
    """Each condition in words, and [condition, band]: 1 where it holds."""
    said = bands.conditions(between)
    return list(said), np.array(
        [[band in held for band in range(len(bands.names) + 1)] for held in said.values()], float
    )
