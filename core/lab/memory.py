"""What the lab's work costs in memory, estimated before it starts."""

import ctypes
import os
import pickle
import platform
from collections.abc import Mapping

import pandas as pd
import pyarrow as pa

from core.lab.kinds import Kind

MB = 2**20
# What a 690 MB server has left beside Python, the libraries and a class of learners in the lessons.
BUDGET = int(os.environ.get("FIRST_CLASSIFIER_LAB_MB", "360")) * MB
FOR_ROWS = BUDGET * 2 // 9  # leaves room for the largest upload, its table and the models
FOR_MODELS = 100 * MB  # two at a time, at the row limits of `contenders`
FOR_A_MAP = 30 * MB
MAX_CATEGORIES = 50

# Peak bytes, with the copies that preparation and fitting make.
PER_ROW = 100
PER_CLASS = 30
PER_FEATURE = 48
PER_CHARACTER = {Kind.TEXT: 20, Kind.NAME: 150}

# Arrow's own allocator keeps a table's worth of freed memory for each thread.
pa.set_memory_pool(pa.system_memory_pool())


def return_freed_memory() -> None:
    """glibc would keep it, and the server's host would count it."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def bytes_per_row(frame: pd.DataFrame, kinds: Mapping[str, Kind], classes: int) -> int:
    total = PER_ROW + PER_CLASS * classes
    for name, kind in kinds.items():
        if kind in PER_CHARACTER:
            total += PER_ROW + int(PER_CHARACTER[kind] * frame[name].astype("str").str.len().fillna(1).mean())
        elif kind is Kind.CATEGORY:
            total += PER_FEATURE * min(MAX_CATEGORIES, frame[name].nunique() + 1)
        else:
            total += PER_FEATURE * (4 if kind is Kind.DATE else 1)
    return total


def rows_that_fit(frame: pd.DataFrame, kinds: Mapping[str, Kind], classes: int) -> int:
    return FOR_ROWS // bytes_per_row(frame, kinds, min(classes, MAX_CATEGORIES))


def to_train(features: pd.DataFrame, kinds: Mapping[str, Kind], classes: int) -> int:
    rows = len(features)
    return rows * bytes_per_row(features, kinds, classes) + min(FOR_MODELS, 2 * MB + rows * (15_000 + 1_000 * classes))


def to_read(data: bytes) -> int:
    if data.startswith(b"PK"):  # a workbook is packed, and is unpacked in a process of its own
        return min(250 * MB, 30 * MB + 40 * len(data))
    cells = sum(data.count(mark) for mark in (b",", b";", b"\t", b"|", b"\n"))
    return MB + int(4.3 * len(data)) + 4 * cells


def to_plan(frame: pd.DataFrame) -> int:
    return MB + min(FOR_ROWS, 3 * int(frame.memory_usage().sum()) + 24 * frame.size)


def to_predict(data: bytes) -> int:
    return to_read(data) + 2 * len(data) + 30 * MB


def size_of(result: object) -> int:
    """The bytes that a table, study or fitted model holds, counted by pickling it into nothing."""

    class Counter:
        total = 0

        def write(self, chunk: bytes) -> None:
            self.total += memoryview(chunk).nbytes

    counter = Counter()
    pickle.dump(result, counter, protocol=5)
    return counter.total
