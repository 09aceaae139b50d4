"""From a file's bytes to a typed table."""

from dataclasses import replace

import pandas as pd
import pyarrow as pa

from core.tables.arff import is_arff, split_arff
from core.tables.columns import type_columns
from core.tables.conventions import Conventions
from core.tables.delimited import read_lines, split_text
from core.tables.grid import Grid, gather
from core.tables.limits import MAX_BYTES, MAX_ROW_CHARACTERS, check_bytes
from core.tables.table import ENCODINGS, SEPARATORS, Declared, Overrides, Table
from core.tables.text import open_text, unknown_encoding
from core.tables.wording import quote
from core.tables.workbook import split_workbook

AUTOMATIC = Overrides()
MAX_COLUMN_NOTES = 20
NAMES = {value: label for label, value in (ENCODINGS | SEPARATORS).items()}


def read_table(
    data: bytes, name: str, overrides: Overrides = AUTOMATIC, max_bytes: int = MAX_BYTES, compact: bool = False
) -> Table:
    """Read delimited text, xlsx or ARFF, told apart by content. Raises a ValueError that names the cause.

    `compact` stores whole numbers in as few bytes as they need. Convert them before doing arithmetic on them.
    """
    grid, layout = read_cells(data, name, overrides, max_bytes)
    conventions = conventions_of(layout, overrides)
    remarks: list[str] = []
    frame, notations = type_columns(grid.columns, grid.declared, conventions, remarks, compact)
    pa.default_memory_pool().release_unused()
    return replace(
        layout,
        frame=frame,
        notes=(*layout.notes, *at_most(remarks)),
        decimal=conventions.decimal.used,
        day_first=conventions.day_first.used,
        notations=notations,
    )


def at_most(remarks: list[str]) -> list[str]:
    more = len(remarks) - MAX_COLUMN_NOTES
    return [*remarks[:MAX_COLUMN_NOTES], f"Made {more:,} more such changes to other columns."] if more > 0 else remarks


def read_cells(
    data: bytes, name: str, overrides: Overrides, max_bytes: int, trim: bool = True, usual_encoding: str | None = None
) -> tuple[Grid, Table]:
    """The cells as text, and a table without rows that says how they were found."""
    check_bytes(f"{name} is", len(data), max_bytes)
    if not data:
        raise ValueError(f"{name} is empty.")
    notes: list[str] = []
    declared: list[Declared] = []
    separator = encoding = sheet = None
    sheets: tuple[str, ...] = ()
    try:
        if data.startswith(b"PK\x03\x04"):
            rows, sheet, sheets = split_workbook(data, name, overrides.sheet, max_bytes)
            if len(sheets) > 1:
                notes.append(f"Read the sheet {quote(sheet)}, one of {len(sheets):,}.")
        else:
            stream, encoding = open_text(data, name, overrides.encoding, usual_encoding)
            if encoding != "utf-8":
                notes.append(
                    f"Read the text as {NAMES.get(encoding, encoding)}. If letters look wrong, choose another."
                )
            arff = is_arff(stream.read(MAX_ROW_CHARACTERS))
            stream.seek(0)
            if arff:
                rows = split_arff(read_lines(stream), max_bytes, declared, notes)
                overrides = replace(overrides, header=True, skip_rows=0, decimal=".")
                notes.append("Read the file as Weka's ARFF.")
            else:
                rows, separator = split_text(read_lines(stream), overrides.separator, notes)
                if separator is None:
                    notes.append("Found no separator, so read each line as one cell.")
                elif separator != ",":
                    mark = NAMES.get(separator, quote(separator)).lower().removesuffix("s")
                    notes.append(f"Split the cells at {mark}s.")
        # Between spaces a gap leaves no trace, so the cells of a short row cannot be placed.
        grid = gather(rows, overrides, declared, separator != " ", max_bytes, notes, trim)
    except UnicodeError:
        raise unknown_encoding(name, NAMES.get(str(encoding), str(encoding))) from None

    return grid, Table(
        pd.DataFrame(),
        tuple(notes),
        header=grid.header,
        separator=separator,
        decimal=overrides.decimal,
        sheet=sheet,
        sheets=sheets,
        encoding=encoding,
        skip_rows=grid.skip_rows,
        declared=grid.declared,
    )


def conventions_of(layout: Table, overrides: Overrides) -> Conventions:
    return Conventions(replace(overrides, decimal=layout.decimal), layout.separator == ",", bool(layout.sheets))
