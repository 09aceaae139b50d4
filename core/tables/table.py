"""What goes into the reader and what comes out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

ONE_COLUMN = "\x1f"  # a separator that no text holds

# The choices for each setting, as {name to show: value}.
SEPARATORS = {"Tab": "\t", "Semicolon": ";", "Comma": ",", "Vertical bar": "|", "Spaces": " ", "None": ONE_COLUMN}
DECIMALS = {"Point (1.5)": ".", "Comma (1,5)": ","}
DATE_ORDERS = {"Day first (31/01/2024)": True, "Month first (01/31/2024)": False}
ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "UTF-16 without a byte-order mark": "utf-16-le",
    "Western European (Windows-1252)": "cp1252",
    "Central European (Windows-1250)": "cp1250",
    "Cyrillic (Windows-1251)": "cp1251",
    "Greek (Windows-1253)": "cp1253",
    "Turkish (Windows-1254)": "cp1254",
    "Hebrew (Windows-1255)": "cp1255",
    "Arabic (Windows-1256)": "cp1256",
    "Japanese (Shift JIS)": "cp932",
    "Simplified Chinese (GB 18030)": "gb18030",
    "Traditional Chinese (Big5)": "cp950",
    "Korean (EUC-KR)": "cp949",
}


@dataclass(frozen=True)
class Overrides:
    """The learner's choices. None leaves a setting to the reader."""

    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    day_first: bool | None = None
    skip_rows: int | None = None  # rows above the table, empty ones not counted


@dataclass(frozen=True)
class Declared:
    """What an ARFF or Orange header says of a column."""

    kind: str = ""  # "category" or "text", even if its cells are digits
    role: str = ""  # "label", "remark" or "unused"
    date_format: str = ""  # for strptime


@dataclass(frozen=True)
class Notation:
    """How a column is written. Where its own cells do not show something, this is what the rest of the file does."""

    decimal: str | None = None
    day_first: bool | None = None
    unit: str = ""
    clock: bool | None = None  # whether its numbers are times of day; None in a column of text
    date_format: str = ""
    blanks: frozenset[str] = frozenset()  # in lower case, what stands in for a missing value: "not given"


@dataclass(frozen=True, eq=False)
class Table:
    """A typed table, what was done to get it, and the settings used (None where one played no part).

    Notes quote the file's own text: show them as plain text, not as Markdown.
    """

    frame: pd.DataFrame
    notes: tuple[str, ...]
    header: bool
    separator: str | None = None
    decimal: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    encoding: str | None = None
    day_first: bool | None = None
    skip_rows: int = 0
    declared: Mapping[str, Declared] = field(default_factory=dict)
    notations: Mapping[str, Notation] = field(default_factory=dict)


class AmbiguousError(ValueError):
    """The file can be read in several ways. Read it again with the override `setting` at one of `choices`' values."""

    def __init__(self, message: str, setting: str, choices: Mapping[str, object]) -> None:
        super().__init__(message)
        self.setting = setting
        self.choices = choices
