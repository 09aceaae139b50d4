"""A first guess at the question: the label, whether it holds classes, and the date that orders the rows."""

from collections.abc import Mapping

import pandas as pd

from core.lab.columns import FEW, Column
from core.lab.kinds import Kind, holds_numbers, is_whole
from core.tables.wording import words_in

MAX_CLASSES = 50
# Most telling first: the Titanic table has both "survived" and a ticket "class".
LABEL_WORDS = ("label", "target", "outcome", "survived", "diagnosis", "churn", "species", "class")
CLASS_WORDS = ("spam", "fraud", "churned", "exited", "attrition", "default", "sentiment", "harassment", "approved")
LIKELY_WORDS = ("result", "response", "quality", "price", "views", "sales", "rating", "grade", "category", "type")
# Such dates describe a row, and do not say when it was recorded.
DESCRIBING_DATES = {"birth", "birthdate", "birthday", "born", "dob", "last", "end", "due", "expiry", "expiration"}
MOST_UNDATED = 0.05


def guess_label(frame: pd.DataFrame, columns: Mapping[str, Column]) -> str:
    """By its name if that tells, or else by where labels usually stand: last, then first."""
    usable = [column for column in columns.values() if column.kind in (Kind.NUMBER, Kind.CATEGORY)]
    usable = [column for column in usable if column.distinct > 1]
    if not usable:
        return frame.columns[-1]
    classes = [column for column in usable if column.distinct <= MAX_CLASSES and holds_classes(frame, column)]
    lone_y = "x" not in map(str.lower, columns)  # beside an x, y is a coordinate
    candidates = (
        [column for column in usable if column.name.lower() == "y" and lone_y],
        _named(usable, LABEL_WORDS),
        _named(classes, CLASS_WORDS),
        [column for column in usable[-1:] if column in classes],
        _named(usable, LIKELY_WORDS),
        [column for column in usable[:1] if column in classes],
        usable[-1:] if usable[-1].kind is Kind.NUMBER else classes[-1:],
        usable[-1:],
    )
    return next(found[0].name for found in candidates if found)


def holds_classes(frame: pd.DataFrame, column: Column) -> bool:
    """Words are classes, and so are a few whole numbers that each come up again and again."""
    cells = frame[column.name]
    if not holds_numbers(cells) or column.distinct <= 2:
        return True
    most = MAX_CLASSES if {"class", "label"}.intersection(words_in(column.name)) else FEW
    return column.distinct <= min(most, len(cells) / 4) and is_whole(cells)


def guess_order(frame: pd.DataFrame, columns: Mapping[str, Column], label: str) -> str | None:
    """The first column that seems to say when each row was recorded."""
    dates = (name for name, column in columns.items() if column.kind is Kind.DATE and name != label)
    recorded = (name for name in dates if DESCRIBING_DATES.isdisjoint(words_in(name)))
    return next((name for name in recorded if frame[name].isna().mean() <= MOST_UNDATED), None)


def _named(columns: list[Column], words: tuple[str, ...]) -> list[Column]:
    endings = [(words_in(column.name)[-1:], column) for column in reversed(columns)]
    return [column for word in words for ending, column in endings if ending == [word]]
