"""A file as the lab keeps it: read, with the first guesses made."""

from dataclasses import dataclass, replace

import pandas as pd

from core.lab.columns import Column, guess_columns
from core.lab.label import guess_label, holds_classes
from core.lab.study import Question
from core.tables import MAX_BYTES, Overrides, Table, read_table
from core.tables.read import AUTOMATIC


@dataclass(frozen=True, eq=False)
class Upload:
    table: Table
    columns: dict[str, Column]

    def question(self, label: str | None = None) -> Question:
        """What the lab would ask about this label, or about the one that it guesses."""
        label = label or guess_label(self.table.frame, self.columns)
        return Question(label, holds_classes(self.table.frame, self.columns[label]))


def read_upload(data: bytes, name: str, overrides: Overrides = AUTOMATIC, max_bytes: int = MAX_BYTES) -> Upload:
    table = read_table(data, name, overrides, max_bytes)
    columns = guess_columns(table.frame)
    # A table of small whole numbers, such as pixels, would otherwise take four times the room of its file.
    compact = {
        name: pd.to_numeric(cells, downcast="integer") if cells.dtype == "int64" else cells
        for name, cells in table.frame.items()
    }
    return Upload(replace(table, frame=pd.DataFrame(compact, copy=False)), columns)
