"""Phrases for notes and messages."""

from collections.abc import Sequence


def quote(text: str) -> str:
    return f"“{text if len(text) <= 50 else text[:49] + '…'}”"


def quote_some(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - 4:,} more" if len(texts) > 4 else ""
    return ", ".join(map(quote, texts[:4])) + more


def quote_row(cells: Sequence[str]) -> str:
    return quote(", ".join(filter(None, map(str.strip, cells))))
