"""From a file's bytes to a typed table."""

import io

import pandas as pd

from core.tables.limits import MAX_BYTES
from core.tables.table import Overrides, Table

AUTOMATIC = Overrides()


def read_table(data: bytes, name: str, overrides: Overrides = AUTOMATIC, max_bytes: int = MAX_BYTES) -> Table:
    """Read delimited text. Raises a ValueError that names the cause."""
    if len(data) > max_bytes:
        raise ValueError(f"{name} is larger than the limit of {max_bytes / 2**20:g} MB.")
    encoding = overrides.encoding or "utf-8"
    text = data.decode(encoding)
    separator = overrides.separator or max(",;\t", key=text.partition("\n")[0].count)
    header, decimal = overrides.header is not False, overrides.decimal or "."
    frame = pd.read_csv(
        io.StringIO(text),
        sep=separator,
        header=0 if header else None,
        decimal=decimal,
        keep_default_na=False,
        na_values=["", "?"],
    )
    return Table(frame.rename(columns=str), (), header, separator, decimal, encoding=encoding)
