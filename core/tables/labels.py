"""Tidy a column of text, and merge spellings of one category."""

import unicodedata

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.tables.spelling import MISSING_TEXT
from core.tables.wording import quote, quote_some

UNTIDY = r"[\p{Mn}\x{1100}-\x{11ff}\xa0]"  # accents and Hangul stored in pieces, no-break spaces
MAX_CATEGORIES = 1_000
FEW_CATEGORIES = 20


def read_text(name: str, values: pa.Array, rows: np.ndarray, notes: list[str]) -> pd.api.extensions.ExtensionArray:
    """The tidied column, from its distinct values and each row's position among them."""
    counts = np.bincount(rows)
    if (marks := pc.index(values, "?").as_py()) >= 0:
        notes.append(f"In {quote(name)}, read “?” as missing ({counts[marks]:,} of {counts.sum():,} cells).")
    if not pc.all(pc.string_is_ascii(values)).as_py() and pc.any(pc.match_substring_regex(values, UNTIDY)).as_py():
        tidied = (unicodedata.normalize("NFC", value.as_py()).replace("\xa0", " ") for value in values)
        values = pa.array(tidied, pa.string(), size=len(values))
    if len(values) <= MAX_CATEGORIES:
        values = pa.array(merge_spellings(name, values.to_pylist(), counts, notes))
    missing = np.asarray(pc.is_in(values, pa.array(MISSING_TEXT)))
    return pd.array(values.take(pa.array(rows, mask=missing[rows])), dtype="str")


def merge_spellings(name: str, values: list[str], counts: np.ndarray, notes: list[str]) -> list[str]:
    """Spell each category in its commonest way. Free text and identifiers, where case may matter, are left alone."""
    keys = [category_key(value) for value in values]
    if len(set(keys)) > max(FEW_CATEGORIES, counts.sum() / 2):
        return values
    commonest: dict[str, str] = {}
    for index in sorted(range(len(values)), key=lambda index: (-counts[index], len(values[index].encode()))):
        commonest.setdefault(keys[index], values[index])
    merged = [commonest[key] for key in keys]
    if changes := [f"{old} → {new}" for old, new in zip(values, merged, strict=True) if old != new]:
        notes.append(f"In {quote(name)}, merged spellings of the same category: {quote_some(changes)}.")
    return merged


def category_key(value: str) -> str:
    if len(value) > 60:
        return value
    key = " ".join(unicodedata.normalize("NFKC", value).casefold().split())
    return key[:-1] if key[-1:] == "." and key[-2:-1].isalpha() else key
