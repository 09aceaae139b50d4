"""A table's own words: taken apart, cut short, or quoted in notes and messages."""

import re
from collections.abc import Sequence


def words_in(name: str) -> list[str]:
    """The words of a column name, in lower case: PassengerId and passenger_id both give passenger, id."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def short(text: str, most: int = 40) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quote(text: str) -> str:
    return f"“{short(text, 50)}”"


def quote_some(texts: Sequence[str], most: int = 4) -> str:
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quote, texts[:most])) + more


def quote_row(cells: Sequence[str]) -> str:
    return quote(", ".join(filter(None, map(str.strip, cells))))
