"""Weka's ARFF, dense and sparse, as rows of cells under a header."""

import re
from collections.abc import Iterator

from core.tables.limits import check_shape
from core.tables.wording import quote

QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
VALUE = re.compile(rf"{QUOTED}|%.*|[^\s,]+")
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


def is_arff(opening: str) -> bool:
    return re.match(r"(?:\s++|%.*+)*+@relation\s", opening, re.IGNORECASE) is not None


def split_arff(lines: Iterator[str], max_bytes: int) -> Iterator[list[str]]:
    content = ((number, line) for number, line in enumerate(map(str.strip, lines), 1) if line and line[0] != "%")
    names, defaults = [], []
    for number, line in content:
        if line.lower().startswith("@data"):
            break
        if attribute := ATTRIBUTE.match(line):
            name, kind = attribute.groups()
            if kind.lower().startswith("relational"):
                raise ValueError(f"The ARFF attribute {quote(name)} is a table within the table, which cannot be read.")
            names.append(unescape(name))
            # A sparse row leaves out zeros, and a category's zero is its first value.
            defaults.append([*values(kind.strip("{}")), ""][0] if kind[0] == "{" else "0")
            check_shape(0, len(names), max_bytes)
        elif not line.lower().startswith("@relation"):
            raise ValueError(f"Line {number:,} should be an ARFF @attribute or @data line: {quote(line)}.")
    yield names
    for number, line in content:
        row = fill_sparse(line, defaults) if line[0] == "{" else values(line)
        if len(row) != len(names):
            raise ValueError(f"Line {number:,} does not fit the {len(names):,} ARFF attributes: {quote(line)}.")
        yield row


def fill_sparse(line: str, defaults: list[str]) -> list[str]:
    """The full row for `{1 x, 3 y}`, or an empty one if it is malformed."""
    row, pairs = defaults.copy(), values(line[1:].rpartition("}")[0])
    if len(pairs) % 2 or "}" not in line:
        return []
    for index, value in zip(pairs[::2], pairs[1::2], strict=True):
        if not index.isdecimal() or len(index) > 9 or int(index) >= len(row):
            return []
        row[int(index)] = value
    return row


def values(line: str) -> list[str]:
    if "," in line and not re.search(r"""['"%{\s]""", line):
        return line.removesuffix(",").split(",")
    return [unescape(value) for value in VALUE.findall(line) if value[0] != "%"]


def unescape(value: str) -> str:
    if value[0] not in "'\"" or value[-1] != value[0]:
        return value
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), value[1:-1])
