"""Dates that arrive as plain numbers: a spreadsheet's count of days, Unix time, or 20240131."""

import numpy as np
import pandas as pd

from core.tables.wording import words_in

DATE_WORDS = {
    *("date", "datetime", "timestamp", "datum", "fecha", "dob", "birthdate", "birthday", "born"),
    *("created", "updated", "posted", "published", "joined"),
}
# The lowest and highest number, what it counts, and from when. The ranges are narrow, to keep amounts out.
COUNTS = (
    (10_000, 60_000, "D", "1899-12-30"),
    (5e8, 3e9, "s", "1970-01-01"),
    (5e11, 3e12, "ms", "1970-01-01"),
)


def is_named_as_date(name: str) -> bool:
    """Order date, date_of_birth and created_at are; "sales to date" and "words posted" are not."""
    words = words_in(name)
    if words[-2:] == ["to", "date"]:
        return False
    rest = [word for word in words if word not in ("at", "on", "utc")]
    return bool({"date", "timestamp"}.intersection(words[:1] + words[-1:])) or "".join(rest) in DATE_WORDS


def numbers_as_dates(numbers: np.ndarray) -> np.ndarray | None:
    """The dates, with NaT for NaN, or None unless one way of counting fits every number."""
    known = numbers[~np.isnan(numbers)]
    if not len(known):
        return None
    for low, high, unit, origin in COUNTS:
        if low <= known.min() and known.max() <= high:
            dates = pd.Timestamp(origin) + pd.to_timedelta(numbers, unit)
            return dates.round("s").to_numpy("datetime64[us]")
    if known.min() >= 1900_01_01 and known.max() <= 2100_12_31:
        dates = pd.to_datetime(pd.Index(numbers).astype("str").str.removesuffix(".0"), format="%Y%m%d", errors="coerce")
        if dates.notna().sum() == len(known):
            return dates.to_numpy("datetime64[us]")
    return None
