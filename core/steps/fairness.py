"""One filter's mistakes, counted for two groups of emails, and what each way of evening them out costs."""

from collections.abc import Callable
from dataclasses import astuple
from functools import cache
from itertools import product

import numpy as np
from scipy.special import expit

from core.course.beats import Goal
from core.course.lessons import Facts
from core.datasets.mailbox import leanings
from core.datasets.spambase import MAILBOX_WORDS, emails
from core.learn.metrics import Confusion, Ratio, baseline, confusion_at

GROUPS = INSIDERS, OUTSIDERS = "insiders", "outsiders"
EVERYONE = "everyone"
PER_MARK = 10  # emails
USUAL = 50
# Probabilities in percent. The filter is nearly sure of most emails, so the columns narrow towards each end.
_UPPER = (55, 60, 65, 70, 75, 80, 84, 88, 91, 94, 96, 97, 98, 99)
CUTOFFS = (*(100 - cutoff for cutoff in reversed(_UPPER)), USUAL, *_UPPER)
_FAR = 100 * expit(np.geomspace(5.2, 30, 14))
EDGES = np.concatenate([100 - _FAR[::-1], CUTOFFS, _FAR[:-4]])
COLUMNS = len(EDGES) + 1
FEW_BLOCKED = 100
LEVEL, NEARLY_LEVEL = 0.01, 0.03  # the widest gaps that count as closed; the second is for shares of few emails
FEW_MISSED = 0.25


@cache
def members(group: str) -> np.ndarray:
    """An insider's email holds at least one of George's four words. Spambase does not say who sent any."""
    has_a_word = np.any([emails().column(word) > 0 for word in MAILBOX_WORDS], axis=0)
    return {INSIDERS: has_a_word, OUTSIDERS: ~has_a_word, EVERYONE: np.ones_like(has_a_word)}[group]


def _percents(blind: bool) -> np.ndarray:
    return 100 * expit(leanings(MAILBOX_WORDS, MAILBOX_WORDS) if blind else leanings())


@cache
def outcomes(group: str, blind: bool) -> dict[int, Confusion]:
    """By cut-off. A `blind` filter was trained without the four words."""
    counts = confusion_at(_percents(blind)[members(group)], emails().is_spam[members(group)], np.array(CUTOFFS))
    return dict(zip(CUTOFFS, counts, strict=True))


@cache
def overall(insiders: int, outsiders: int, blind: bool) -> Confusion:
    parts = astuple(outcomes(INSIDERS, blind)[insiders]), astuple(outcomes(OUTSIDERS, blind)[outsiders])
    return Confusion(*map(sum, zip(*parts, strict=True)))


def blocked(counts: Confusion) -> Ratio:
    return counts.specificity.rest


def missed(counts: Confusion) -> Ratio:
    return counts.sensitivity.rest


def precision(counts: Confusion) -> Ratio:
    return counts.precision


def gap(measure: Callable[[Confusion], Ratio], insiders: int, outsiders: int, blind: bool) -> float:
    return abs(
        measure(outcomes(INSIDERS, blind)[insiders]).value - measure(outcomes(OUTSIDERS, blind)[outsiders]).value
    )


@cache
def marks(blind: bool) -> list[tuple[str, int, int]]:
    """The group, label and column of each mark: the middle one of every ten emails, in order of probability."""
    columns = np.searchsorted(EDGES, _percents(blind))
    return [
        (group, label, column)
        for group, label in product(GROUPS, (0, 1))
        for column in np.sort(columns[members(group) & (emails().is_spam == label)])[PER_MARK // 2 :: PER_MARK].tolist()
    ]


def first_blocked(cutoff: int) -> int:
    """The first column that lies above a cut-off."""
    return int(np.searchsorted(EDGES, cutoff)) + 1


@cache
def _cheapest(measure: Callable[[Confusion], Ratio], within: float) -> dict[str, object]:
    """Of the pairs of cut-offs that close a gap, the one with the fewest mistakes."""
    level = (pair for pair in product(CUTOFFS, CUTOFFS) if gap(measure, *pair, False) <= within)
    return _own(*max(level, key=lambda pair: overall(*pair, False).accuracy.part))


def _own(insiders: int, outsiders: int) -> dict[str, object]:
    return {"split": True, "own": True, "blind": False, INSIDERS: insiders, OUTSIDERS: outsiders}


def _shared(cutoff: int, split: bool = True, blind: bool = False) -> dict[str, object]:
    return {"split": split, "own": False, "blind": blind, "cutoff": cutoff}


GOALS = {
    "one_score": Goal(
        lambda now: now["all_blocked"] < FEW_BLOCKED,
        lambda _: _shared(min(at for at in CUTOFFS if overall(at, at, False).false_alarms < FEW_BLOCKED), split=False),
    ),
    "split": Goal(lambda now: now["split"], lambda _: _shared(USUAL)),
    "blind": Goal(lambda now: now["blind"], lambda _: _shared(USUAL, blind=True)),
    "level": Goal(lambda now: now["blocked_gap"] <= LEVEL, lambda _: _cheapest(blocked, LEVEL)),
    "yardstick": Goal(lambda now: now["precision_gap"] <= NEARLY_LEVEL, lambda _: _cheapest(precision, NEARLY_LEVEL)),
    "stakes": Goal(
        lambda now: now["insiders_missed"].value < FEW_MISSED,
        lambda _: _own(max(at for at in CUTOFFS if missed(outcomes(INSIDERS, False)[at]).value < FEW_MISSED), USUAL),
    ),
}


def work_ahead() -> None:
    for blind in (False, True):
        marks(blind)
        for pair in product(CUTOFFS, CUTOFFS):
            overall(*pair, blind)
    _cheapest(blocked, LEVEL)
    _cheapest(precision, NEARLY_LEVEL)


def _measures(prefix: str, insiders: int, outsiders: int, blind: bool) -> Facts:
    whole = overall(insiders, outsiders, blind)
    by_group = {
        f"{prefix}{group}_{measure.__name__}": measure(outcomes(group, blind)[cutoff])
        for group, cutoff in zip(GROUPS, (insiders, outsiders), strict=True)
        for measure in (blocked, missed, precision)
    }
    totals = {"all_blocked": whole.false_alarms, "all_missed": whole.missed, "mistakes": whole.accuracy.rest.part}
    return by_group | {prefix + name: count for name, count in totals.items()}


def always_good() -> Ratio:
    return baseline(emails().is_spam)


def facts(insiders: int = USUAL, outsiders: int = USUAL, blind: bool = False, split: bool = True) -> Facts:
    """Names that start with `usual_` or `blind_` are at the usual cut-off, wherever the learner has put theirs."""
    usual = _measures("usual_", USUAL, USUAL, False)
    return {
        **_measures("", insiders, outsiders, blind),
        **usual,
        **_measures("blind_", USUAL, USUAL, True),
        **{f"{group}_spam": Ratio.of(emails().is_spam[members(group)]) for group in GROUPS},
        "split": split,
        "blind": blind,
        "times": round(usual["usual_outsiders_blocked"].value / usual["usual_insiders_blocked"].value),
        "blocked_gap": gap(blocked, insiders, outsiders, blind),
        "precision_gap": gap(precision, insiders, outsiders, blind),
    }
