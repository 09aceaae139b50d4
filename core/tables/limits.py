"""How large a table may be."""

MEGABYTE = 2**20
MAX_BYTES = 50 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 5_000
MAX_ROW_CHARACTERS = 1_000_000


def check_bytes(what: str, size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise ValueError(f"{what} more than the limit of {max_bytes / MEGABYTE:g} MB. Keep fewer rows or columns.")


def check_shape(rows: int, columns: int, max_bytes: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(f"The table has more than the limit of {MAX_ROWS:,} rows. Keep a sample of them.")
    if columns > MAX_COLUMNS:
        raise ValueError(f"The table has more than the limit of {MAX_COLUMNS:,} columns. Keep fewer of them.")
    # A filled cell takes two bytes at least, so only a table of gaps can hold more cells than this.
    if rows * columns > max_bytes // 2:
        raise ValueError(f"The table has more than the limit of {max_bytes // 2:,} cells. Keep fewer rows or columns.")
