"""Predictions as a CSV file that a spreadsheet opens without running any of it."""

import io

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_float_dtype, is_numeric_dtype

from core.lab.kinds import is_whole

FORMULA = r"\s*[=+\-@]|[\t\r]"
PLAIN_NUMBER = r"[+\-]?\d+(\.\d+)?"


def predictions_csv(frame: pd.DataFrame, predictions: pd.DataFrame) -> bytes:
    """The predictions, then every column of the table they were made for."""
    columns = [column for table in (predictions, frame) for _, column in table.items()]
    safe = pd.concat([_as_text(column) for column in columns], axis="columns", ignore_index=True)
    header = _as_text(pd.Series([column.name for column in columns]))
    file = io.BytesIO()
    safe.to_csv(file, header=list(header), index=False, encoding="utf-8-sig", lineterminator="\r\n")
    return file.getvalue()


def _as_text(column: pd.Series) -> pd.Series:
    """A leading apostrophe is how spreadsheets mark text that looks like a formula."""
    if is_float_dtype(column) and is_whole(column) and column.abs().max() < 2**53:
        return column.astype("Int64")  # a gap in the column must not turn 38 into 38.0
    if is_numeric_dtype(column) or is_datetime64_any_dtype(column):
        return column
    cells = column.astype("str")
    risky = cells.str.match(f"(?:{FORMULA})") & ~cells.str.fullmatch(PLAIN_NUMBER)
    return cells.mask(risky, "'" + cells) if risky.any() else cells
