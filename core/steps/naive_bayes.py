"""Naive Bayes on a table of days that the learner may edit."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from core import bayes
from core.course import Facts
from core.metrics import percent
from core.prose import counted
from core.tennis import ANSWERS, WEATHER, Day, days

FIRST_DAY = ("rain", "mild", "high", "strong")
SMOOTHINGS = (0, 1, 2, 3)


@dataclass(frozen=True)
class Forecast:
    table: tuple[Day, ...]
    day: Day = FIRST_DAY
    smoothing: int = 0
    twice: str | None = None  # a column that is multiplied in a second time

    @cached_property
    def factors(self) -> dict[str, dict[str, bayes.Factor]]:
        """[answer][column]. The prior comes first, under "play"."""
        found = {answer: bayes.factors(self.table, self.day, answer, self.smoothing) for answer in ANSWERS}
        return {answer: dict(zip(("play", *WEATHER), found[answer], strict=True)) for answer in ANSWERS}

    @cached_property
    def scores(self) -> dict[str, Fraction]:
        return {
            answer: bayes.score([*factors.values(), *([factors[self.twice]] if self.twice else [])])
            for answer, factors in self.factors.items()
        }

    @cached_property
    def shares(self) -> dict[str, Fraction]:
        """Empty when both scores are zero."""
        return dict(zip(ANSWERS, bayes.posteriors(list(self.scores.values())) or (), strict=False))

    @property
    def verdict(self) -> str:
        if not self.shares:
            return "no verdict"
        if self.shares["no"] == self.shares["yes"]:
            return f"a tie at {percent(0.5)} each"
        winner = max(ANSWERS, key=self.shares.__getitem__)
        return f"{percent(float(self.shares[winner]))} {winner}"

    def asked(self, column: str) -> str:
        return self.day[list(WEATHER).index(column)]

    def why_zero(self, answer: str) -> str:
        column = next(column for column, factor in self.factors[answer].items() if not factor.value)
        if column == "play":
            return f"the table has no “{answer}” days"
        return f"none of the “{answer}” days has {column} “{self.asked(column)}”"

    @property
    def explanation(self) -> str:
        if not self.table:
            return "The table is empty, so there is nothing to count. Add a day, or reset the table."
        zeros = [answer for answer in ANSWERS if not self.scores[answer]]
        reasons = ", and ".join(map(self.why_zero, zeros))
        if not self.shares:
            return f"Both scores are 0, so there is nothing to share out: {reasons}. Try smoothing."
        if zeros:
            return f"One zero wipes out the whole score for “{zeros[0]}”: {reasons}."
        no, yes = self.scores.values()
        return f"The share for “no” is {no} ÷ ({no} + {yes}) = {percent(float(self.shares['no']))}."

    def meaning(self, answer: str, column: str) -> str:
        """One fraction, in words."""
        factor = self.factors[answer][column]
        if column == "play":
            return f"P({answer}), the prior: {factor.top} of {counted(factor.bottom, 'day')} said “{answer}”."
        among = counted(len(factor.among), f"“{answer}” day")
        found = f"P({self.asked(column)} | {answer}): {len(factor.matching)} of {among}"
        if not self.smoothing:
            return f"{found} had this {column}."
        added = f"{self.smoothing} on top, and below {self.smoothing} for each of {counted(factor.kinds, 'value')}"
        return f"{found}. Smoothing adds {added}."


def facts(forecast: Forecast | None = None) -> Facts:
    first = Forecast(days(4))
    forecast, smoothed = forecast or first, replace(first, smoothing=1)
    doubled = forecast if forecast.twice else replace(smoothed, twice="wind")
    return {
        "no": forecast.scores["no"],
        "yes": forecast.scores["yes"],
        "verdict": forecast.verdict,
        "explanation": forecast.explanation,
        "first": f"{first.scores['no']} against {first.scores['yes']}",
        "smoothed": f"{smoothed.scores['no']} against {smoothed.scores['yes']}",
        "smoothed_verdict": smoothed.verdict,
        "doubled_where": "your table," if forecast.twice else "the four days, with smoothing of 1,",
        "doubled_column": doubled.twice,
        "doubled": doubled.verdict,
        "undoubled": replace(doubled, twice=None).verdict,
    }
