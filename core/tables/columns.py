"""Type each column as numbers, dates or text."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.tables.conventions import Conventions, describe
from core.tables.dates import DATE, PIVOT, parse_dates
from core.tables.labels import read_text
from core.tables.numbers import are_codes, parse_numbers, undress
from core.tables.spelling import MISSING, is_typed
from core.tables.table import AmbiguousError
from core.tables.wording import count, quote, quote_some

MISSING_VALUES = pa.array(sorted(MISSING))
MAX_STRAY_SHARE = 0.05
MIN_DISTINCT = 10  # with fewer, a word among numbers is one more category: 0, 1, 2, 3+
IS_DATE = re.compile(DATE, re.IGNORECASE).fullmatch
SURE_POINT = re.compile(r"-?(?:\d+\.(?:\d\d?|\d{4,})|0?\.\d+)").fullmatch


def type_columns(columns: dict[str, pa.ChunkedArray], conventions: Conventions, notes: list[str]) -> pd.DataFrame:
    """Empties `columns` as it goes, so that the text and the result are never both held whole."""
    typed: dict[str, Any] = dict.fromkeys(columns)
    for name in typed:
        with suppress(AmbiguousError):
            typed[name] = type_column(name, columns[name], conventions, notes)
            del columns[name]
    # Columns that prove nothing follow the rest of the file.
    conventions.decimal.follow_file()
    conventions.day_first.follow_file()
    for name, column in columns.items():
        typed[name] = type_column(name, column, conventions, notes)
    return pd.DataFrame(typed, copy=False)


def type_column(name: str, column: pa.ChunkedArray, conventions: Conventions, notes: list[str]) -> Any:
    encoded = column.combine_chunks().dictionary_encode()
    values, rows = encoded.dictionary, np.asarray(encoded.indices)
    counts = np.bincount(rows)
    present = ~np.asarray(pc.is_in(pc.ascii_lower(values), MISSING_VALUES))
    candidates = values.filter(present)
    sample = candidates[:: len(candidates) // 12 + 1].to_pylist()

    if 2 * sum(map(is_typed, sample)) >= len(sample) > 0:
        if are_codes(candidates):
            notes.append(f"Kept {quote(name)} as text: its digits look like codes, with leading zeros or very long.")
            return read_text(name, values, counts, notes).take(rows)
        read = read_dates if any(map(IS_DATE, sample)) else read_numbers
        parsed, remarks = read(name, candidates, sample, conventions)
        strays = pd.isna(parsed)
        share = counts[present][strays].sum() / counts[present].sum()
        examples = quote_some(candidates.filter(strays)[:4].to_pylist()) if share else ""
        kind = "dates" if read is read_dates else "numbers"
        if share == 0 or (share <= MAX_STRAY_SHARE and (~strays).sum() >= MIN_DISTINCT):
            result = parsed if present.all() else pd.api.extensions.take(parsed, places(present), allow_fill=True)
            gaps = pd.isna(result)
            if gaps.any():
                spellings = [value or "blank" for value in values.filter(gaps)[:20].to_pylist()]
                cells = count(counts[gaps].sum(), "cell")
                remarks.append(
                    f"In {quote(name)}, a column of {kind}, read {cells} as missing: {quote_some(spellings)}."
                )
            elif read is read_numbers and (result == result.round()).all() and np.abs(result).max() < 2**53:
                result = result.astype(np.int64)
            notes += remarks
            return result[rows]
        if share <= 0.5:
            notes.append(f"Kept {quote(name)} as text, because among its {kind} it has {examples}.")
    return read_text(name, values, counts, notes).take(rows)


def places(present: np.ndarray) -> np.ndarray:
    """Each value's position among those present, or -1."""
    return np.where(present, present.cumsum() - 1, -1)


def read_numbers(
    name: str, values: pa.Array, sample: list[str], conventions: Conventions
) -> tuple[np.ndarray, list[str]]:
    # Most columns are plain, and one cast reads them.
    sure_point = conventions.decimal.chosen != "," and any(map(SURE_POINT, sample))
    if sure_point or not pc.any(pc.match_substring(values, ".")).as_py():
        with suppress(pa.ArrowInvalid):
            numbers = np.asarray(values.cast(pa.float64()))
            conventions.decimal.proven.update("." * sure_point)
            return np.where(np.isfinite(numbers), numbers, np.nan), []

    bare, unit = undress(values)
    has_comma = pc.any(pc.match_substring(bare, ",")).as_py()
    readings = {mark: parse_numbers(bare, mark) for mark in ".,"}
    usual = "." if conventions.comma_separated and not has_comma else None
    numbers = conventions.decimal.settle(name, values, readings, usual)
    remarks = [f"Read {quote(name)} as numbers without the unit {quote(unit)}."] if unit else []
    unusual = ~np.isnan(numbers) & ((numbers != readings["."]) | np.asarray(pc.match_substring(bare, ",")))
    if unusual.any():
        first = int(unusual.argmax())
        remarks.append(f"Read {quote(name)} as numbers: {quote(values[first].as_py())} is {describe(numbers[first])}.")
    return numbers, remarks


def read_dates(
    name: str, values: pa.Array, sample: list[str], conventions: Conventions
) -> tuple[np.ndarray, list[str]]:
    readings = parse_dates(values)
    # No country writes the month first with dots.
    dotted = all(re.match(r"\d\d?\.\d", value) for value in sample)
    dates = conventions.day_first.settle(name, values, readings, usual=True if dotted else None)
    first = int(np.argmin(np.isnat(dates)))
    if np.isnat(dates[first]):
        return dates, []
    example = values[first].as_py()
    remark = f"Read {quote(name)} as dates: {quote(example)} is {describe(dates[first])}."
    if not re.search(r"\d{4}", example):
        remark += f" Two-digit years run from {1900 + PIVOT} to {1999 + PIVOT}."
    if re.search(r":\d\d.*[-+]\d\d", example):
        remark += " Times were converted to UTC."
    return dates, [remark]
