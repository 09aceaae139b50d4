"""What the lab's work costs in memory, estimated before it starts."""

import os
import pickle
from collections.abc import Mapping

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer

from core.lab.kinds import BLANK, MAX_CATEGORIES, PIECES, Kind

MB = 2**20
FOR_MODELS = 100 * MB  # two at a time, at the row limits of `contenders`
FOR_A_MAP = 30 * MB
FOR_A_REPORT = 150 * MB  # most of it for the process that draws its charts

# Peak bytes, with the copies that preparation and fitting make.
PER_ROW = 160
PER_FURTHER_CLASS = 80
PER_COLUMN = 6_000
PER_FEATURE = 48
PER_TICK = 28  # a category's feature, which is not filled, logged or scaled
PER_PIECE = 40  # a word, or a run of letters
PER_NEW_PIECE = 450  # the whole vocabulary is gathered before its commonest pieces are kept
CHARACTERS_SAMPLED = 100_000
MOST_DENSE_CATEGORIES = 500


def budget() -> int:
    """The default is what a 690 MB server has left beside Python, the libraries and a class in the lessons."""
    return int(os.environ.get("FIRST_CLASSIFIER_LAB_MB", "360")) * MB


def is_sparse(frame: pd.DataFrame, kinds: Mapping[str, Kind]) -> bool:
    """Whether the prepared features will be so many, and so often zero, that the zeros are best not stored."""
    categories = sum(_width(frame[name]) for name, kind in kinds.items() if kind is Kind.CATEGORY)
    return categories > MOST_DENSE_CATEGORIES or any(kind in PIECES for kind in kinds.values())


def bytes_per_row(frame: pd.DataFrame, kinds: Mapping[str, Kind], classes: int) -> int:
    sparse, written = is_sparse(frame, kinds), sum(kind in PIECES for kind in kinds.values())
    total = PER_ROW + PER_FURTHER_CLASS * max(0, classes - 2)
    for name, kind in kinds.items():
        if kind in PIECES:
            total += PER_ROW + _bytes_per_text(frame[name], kind, CHARACTERS_SAMPLED // written)
        elif kind is Kind.CATEGORY:
            total += 5 * PER_FEATURE if sparse else PER_TICK * _width(frame[name])
        else:
            total += PER_FEATURE * (4 if kind is Kind.DATE else 1) * (2 if sparse else 1)
    return total


def _width(categories: pd.Series) -> int:
    return min(MAX_CATEGORIES, categories.nunique(dropna=False))


def _bytes_per_text(column: pd.Series, kind: Kind, characters: int) -> int:
    """From the mean length of a cell, and from how many pieces a sample has and how many of those are new."""
    texts = column.astype("str")
    length = texts.str.len().fillna(1).mean()
    sample = " ".join(texts.iloc[:: 1 + int(len(texts) * length // characters)].fillna(BLANK))[:characters]
    pieces = CountVectorizer(**PIECES[kind]).build_analyzer()(sample)
    return int(length * (4 + (PER_PIECE * len(pieces) + PER_NEW_PIECE * len(set(pieces))) / max(1, len(sample))))


def _room_for_rows(frame: pd.DataFrame) -> int:
    """What a smaller table and its file leave free goes to its rows."""
    least = budget() * 2 // 9  # leaves room for the largest upload, its table and the models
    return max(least, 2 * least - 2 * int(frame.memory_usage().sum()))


def rows_that_fit(frame: pd.DataFrame, kinds: Mapping[str, Kind], classes: int) -> int:
    return _room_for_rows(frame) // bytes_per_row(frame, kinds, min(classes, MAX_CATEGORIES))


def to_train(features: pd.DataFrame, kinds: Mapping[str, Kind], classes: int) -> int:
    """Two folds and two models at a time. One of each takes half."""
    models = 2 * MB + PER_COLUMN * len(kinds) + len(features) * (15_000 + 1_000 * classes)
    return len(features) * bytes_per_row(features, kinds, classes) + min(FOR_MODELS, models)


def to_score_first(to_compare: int, share: float) -> int:
    """One fold of this share of the rows, and none of the large models."""
    return int(max(to_compare // 4, (to_compare - FOR_MODELS) // 2) * share**0.5)  # vocabulary grows like a root


def to_fit_one(to_compare: int) -> int:
    """One model, on up to a quarter more rows than a fold has."""
    return to_compare * 5 // 8


def to_read(data: bytes) -> int:
    if data.startswith(b"PK"):  # a workbook is packed, and is unpacked in a process of its own
        return min(250 * MB, 30 * MB + 40 * len(data))
    return MB + int(4.3 * len(data)) + 4 * _cells_in(data)


def _cells_in(data: bytes) -> int:
    return sum(data.count(mark) for mark in (b",", b";", b"\t", b"|", b"\n"))


def to_plan(frame: pd.DataFrame) -> int:
    return MB + min(_room_for_rows(frame), 3 * int(frame.memory_usage().sum()) + 24 * frame.size)


def to_look(rows: int) -> int:
    return MB + min(15 * MB, 4_000 * rows) + 100 * rows


def to_predict(data: bytes) -> int:
    """Less than `to_read`, as only the model's columns are typed and its text is never counted."""
    if data.startswith(b"PK"):
        return to_read(data)
    return 30 * MB + int(2.2 * len(data)) + 4 * _cells_in(data)


def size_of(result: object) -> int:
    """The bytes that a table, study or fitted model holds, counted by pickling it into nothing."""

    class Counter:
        total = 0

        def write(self, chunk: bytes) -> None:
            self.total += memoryview(chunk).nbytes

    counter = Counter()
    pickle.dump(result, counter, protocol=5)
    return counter.total
