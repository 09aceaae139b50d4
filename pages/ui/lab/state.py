"""One visitor's table, choices and jobs. What they bring or choose is never on disk or in a shared cache."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import pyarrow as pa

from core.lab import memory
from core.lab.examples import Example
from core.lab.study import Study, Task
from core.lab.upload import Upload
from core.tables import MAX_BYTES, Overrides
from pages.ui.runtime.budget import Budget
from pages.ui.runtime.jobs import Job, shared_job
from pages.ui.runtime.session import kept
from pages.ui.runtime.turns import Length, Request, TableQueue
from pages.ui.runtime.uploads import UPLOAD_LIMIT, after_leaving, take_upload

FIRST_SIGHT = ("balance", "telling", "charts", "first_scores", "comparison")
BUILT_ON = {
    "table": ("study",),
    "study": (*FIRST_SIGHT, "errors", "other_way", "influence", "map", "trained"),
    "trained": ("predictions", "report"),
}
_serials = count()
_public_jobs: dict[tuple[Example, str], Job] = {}
LENT = 11 / 12  # of the lab's memory. The rest is for files on their way, and a table being read again.
QUEUE = TableQueue(Budget(int(LENT * memory.budget() * max(1, UPLOAD_LIMIT / MAX_BYTES))))


class Source:
    """A file, kept compressed, as it is needed only to be read again."""

    def __init__(self, name: str, data: bytes, example: Example | None = None) -> None:
        self.name, self.size, self.example, self.serial = name, len(data), example, next(_serials)
        self.readable = example.readable() if example else None  # the only texts that may be shown
        self._packed = pa.compress(data, "zstd", asbytes=True)
        QUEUE.budget.hold(self, len(self._packed))

    def data(self) -> bytes:
        return pa.decompress(self._packed, self.size, "zstd", asbytes=True)


@dataclass(eq=False)
class LabState:
    source: Source | None = None
    overrides: Overrides = field(default_factory=Overrides)
    choosing: bool = False  # whether to offer the ways of bringing another table
    offered: Source | None = None  # another table, which takes over only once it has been read
    offered_overrides: Overrides = field(default_factory=Overrides)
    closed: bool = False  # the table was put away on purpose
    refusal: str = ""  # why the last file was not kept
    question: Task | None = None
    openings: Counter[tuple[str | None, str]] = field(default_factory=Counter)  # of each `test_set`
    tested: tuple[str, float] | None = None  # the model and cut-off that it was last opened for
    second: Source | None = None  # a table to predict
    second_overrides: Overrides = field(default_factory=Overrides)
    drawn: tuple[object, dict[str, Any]] = (None, {})  # the standings so far, and their chart
    jobs: dict[str, Job] = field(default_factory=dict)
    asked: dict[str, object] = field(default_factory=dict)
    serials: dict[str, int] = field(default_factory=dict)

    def clear(self, source: Source | None = None) -> None:
        vars(self).update(vars(LabState(source)))

    def offer(self, source: Source | None) -> None:
        """Take a table. One that has been read stays until this one has been too."""
        self.drop("offered")
        self.offered, self.offered_overrides = source, Overrides()
        if source and not ("table" in self.jobs and self.upload):
            self.clear(source)

    def adopt(self) -> None:
        """Replace the table with the offered one, and keep the reading of it if there is one."""
        job, overrides = self.jobs["offered"], self.offered_overrides
        self.clear(self.offered)
        self.overrides = overrides
        if not job.status.error:
            self.jobs["table"], self.asked["table"], self.serials["table"] = job, overrides, next(_serials)

    def close(self, refusal: str = "") -> None:
        self.clear()
        self.closed, self.refusal = True, refusal

    def start(self, name: str, asked: object, request: Callable[[], Request], usual: bool = False) -> None:
        """Start a job, unless it has already been asked for just this.

        A `usual` one owes nothing to the learner's choices, so for a built-in example all visitors share it.
        """
        if name not in self.jobs or self.asked[name] != asked:
            self.drop(name)
            self.asked[name], self.serials[name] = asked, next(_serials)
            visitor = self.source.serial if self.source else next(_serials)
            if usual and (public := self._public_name(name)):
                self.jobs[name] = shared_job(_public_jobs, public, lambda: QUEUE.join(request(), visitor))
            else:
                self.jobs[name] = QUEUE.join(request(), visitor)

    def _public_name(self, name: str) -> tuple[Example, str] | None:
        """None unless the table is built in, and whatever this job builds on is public too."""
        source = self.offered if name == "offered" else self.source
        if not (source and source.example):
            return None
        bases = [base for base, built in BUILT_ON.items() if name in built]
        if any(self.jobs[base] is not _public_jobs.get((source.example, base)) for base in bases):
            return None
        return source.example, "table" if name == "offered" else name

    def drop(self, name: str) -> None:
        self.jobs.pop(name, None)
        for dependent in BUILT_ON.get(name, ()):
            self.drop(dependent)

    def result(self, name: str) -> Any:
        return self.jobs[name].so_far()

    def later(self, name: str) -> Callable[[], Any]:
        """A job's result for work that may have to queue, which must not keep a table in memory meanwhile."""
        return self.jobs[name].so_far

    def key(self, name: str, job: str) -> str:
        """A key for a control, which starts afresh whenever that job does."""
        return f"lab_{name}_{self.serials[job]}"

    def start_fit(self, name: str, asked: object, fit: Callable[[Study], Any], cost: int = 0) -> None:
        """Start a job that trains one model."""
        study = self.later("study")

        def request() -> Request:
            return Request(lambda: fit(study()), cost or memory.to_fit_one(study().memory_to_train), Length.ONE_FIT)

        self.start(name, asked, request)

    @property
    def upload(self) -> Upload:
        return self.result("table")

    @property
    def study(self) -> Study:
        return self.result("study")

    @property
    def test_set(self) -> tuple[str | None, str]:
        """Each label of each sheet has its own. Reading the same cells differently does not make a fresh one."""
        return self.upload.table.sheet, self.study.label


def lab_state() -> LabState:
    lab = kept("lab_state", LabState)
    after_leaving(lab.clear)
    return lab


def uploaded(key: str) -> Source | None:
    return Source(*file) if (file := take_upload(key)) else None
