"""Columns that only say which row this is. A model would memorise them, or read the file's order from them."""

import pandas as pd

from core.lab.kinds import is_whole
from core.tables.wording import words_in

NEARLY_UNIQUE = 0.85
ENOUGH_TO_JUDGE = 30  # in fewer rows, ordinary measurements are often all different too
ID_WORDS = {"id", "uuid", "guid"}
ID_WORDS_IF_UNIQUE = {"index", "idx", "key", "no", "nr", "row", "rownames", "ref", "reference", "serial", "code"}
AMOUNT_WORDS = {
    *("price", "cost", "income", "salary", "revenue", "sales", "profit", "budget", "gross", "balance", "amount"),
    *("value", "total", "count", "population", "views", "followers", "score", "points", "age", "year", "area"),
    *("size", "weight", "height", "length", "distance", "mileage", "volume", "duration"),
}
UNNAMED = {"", "column", "unnamed", "x", "v"}


def is_named_as_id(name: str) -> bool:
    words = words_in(name)
    return bool(ID_WORDS.intersection(words[:1] + words[-1:]))


def numbers_identify(name: str, numbers: pd.Series, first: bool) -> bool:
    """Whether these numbers (no blanks) count or tag the rows instead of measuring them."""
    if not is_whole(numbers) or numbers.min() < 0 or not _nearly_unique(numbers):
        return False
    if AMOUNT_WORDS.intersection(words_in(name)) and not _hints_at_id(name):
        return False
    numbers = numbers.astype(float)  # small integer types would overflow
    steps = numbers.diff().iloc[1:]
    if _hints_at_id(name) or ((steps == 1).all() and (first or len(numbers) >= 10)):
        return True
    if len(numbers) < ENOUGH_TO_JUDGE or (numbers % 10 == 0).mean() > 0.5:  # round numbers are amounts
        return False
    packed = numbers.max() - numbers.min() < 2 * len(numbers)
    leads = first and ((steps > 0).mean() > 0.9 or " ".join(words_in(name)) in UNNAMED)
    digits = len(str(int(numbers.min())))
    fixed_width = digits >= 7 and digits == len(str(int(numbers.max())))
    return bool(packed or leads or fixed_width)


def strings_identify(name: str, strings: pd.Series) -> bool:
    """Whether these cells (no blanks) are codes such as C-1042 or 9f86d081, not names or sentences."""
    if not _nearly_unique(strings):
        return False
    one_word = ~strings.str.contains(" ", regex=False)
    numbered = strings.str.replace(r"\d+", "0", regex=True).nunique() <= min(3, len(strings) / 3)
    mostly_digits = strings.str.count(r"\d").sum() > 0.4 * strings.str.len().sum()
    return bool(numbered or (one_word.mean() > 0.9 and (mostly_digits or _hints_at_id(name))))


def _nearly_unique(cells: pd.Series) -> bool:
    return cells.nunique() >= NEARLY_UNIQUE * len(cells)


def _hints_at_id(name: str) -> bool:
    return is_named_as_id(name) or bool(ID_WORDS_IF_UNIQUE.intersection(words_in(name)[-1:]))
