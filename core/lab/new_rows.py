"""Rows to predict: a form for typing one, or a second file."""

from dataclasses import dataclass

import pandas as pd

from core.lab.kinds import Kind, as_strings
from core.lab.memory import MAX_CATEGORIES
from core.lab.spreadsheet import predictions_csv
from core.lab.study import Study
from core.lab.trained import Trained
from core.tables import Overrides, read_table

ROWS_CONSULTED = 2_000


@dataclass(frozen=True)
class Field:
    name: str
    usual: str
    options: tuple[str, ...] = ()  # of a category, commonest first


@dataclass(frozen=True, eq=False)
class Predicted:
    rows: int
    preview: pd.DataFrame
    notes: tuple[str, ...]
    csv: bytes


def typed_fields(study: Study, frame: pd.DataFrame) -> list[Field]:
    """A field for each column in use, filled with its middle or commonest value. Text starts empty."""
    rows = study.features.iloc[study.training[:ROWS_CONSULTED]]
    fields = []
    for name, kind in study.kinds.items():
        if kind is Kind.CATEGORY:
            options = tuple(as_strings(frame[name].iloc[rows.index]).fillna("").value_counts().index[:MAX_CATEGORIES])
            fields.append(Field(name, options[0], options))
        elif kind in (Kind.NUMBER, Kind.DATE) and pd.notna(middle := rows[name].median()):
            fields.append(Field(name, f"{middle:.8g}" if kind is Kind.NUMBER else middle.isoformat()[:10]))
        else:
            fields.append(Field(name, ""))
    return fields


def predict_file(trained: Trained, data: bytes, name: str, overrides: Overrides, max_bytes: int) -> Predicted:
    table = read_table(data, name, overrides, max_bytes, compact=True)
    predictions = trained.predict(table.frame)
    preview = pd.concat([predictions.head(), table.frame.head()], axis="columns")
    return Predicted(len(predictions), preview, table.notes, predictions_csv(table.frame, predictions))
