"""The lab's queue: whose work starts next, and in how much memory."""

import threading
from bisect import insort
from dataclasses import dataclass
from enum import IntEnum

from core.lab.memory import MB, size_of
from pages.ui.runtime.budget import Budget, Spare
from pages.ui.runtime.jobs import BackgroundThreads, Job, JobStatus, Work, carry_out
from pages.ui.runtime.process import return_freed_memory

AT_ONCE = 2  # quick jobs, and as many of the others
CHEAP_TO_REMAKE = 1 / 8  # of the budget


class NoRoomError(ValueError):
    """The work may succeed later, when other visitors have left."""


class Length(IntEnum):
    """Shorter work goes first."""

    QUICK = 0
    ONE_FIT = 1
    MANY_FITS = 2


@dataclass(frozen=True)
class Request:
    work: Work
    cost: int  # bytes, at its peak
    length: Length = Length.QUICK
    faster: Work | None = None  # the same in twice the memory, for when nobody else needs it
    repeatable: bool = False  # its result may be dropped for room, and made again when it is next used


@dataclass(frozen=True, eq=False)
class Turn:
    request: Request
    status: JobStatus
    visitor: int  # numbered as they brought their tables

    @property
    def quick(self) -> bool:
        return self.request.length is Length.QUICK

    @property
    def order(self) -> tuple[Length, int]:
        """A visitor keeps one place through all their quick jobs, which then find the table still in memory."""
        return self.request.length, self.visitor if self.quick else 0


class TableQueue:
    """Shortest first, then first come. A job that waits for memory holds up those behind, so a large one gets it."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._waiting: list[Turn] = []
        self._running: list[Turn] = []
        self._changed = threading.Condition()
        self._threads = BackgroundThreads(2 * AT_ONCE, "turn")

    def join(self, request: Request, visitor: int) -> Job:
        job = Job()
        with self._changed:
            insort(self._waiting, Turn(request, job.status, visitor), key=lambda turn: turn.order)
            self._start_next()
        return job

    def place(self, job: Job) -> int:
        """1 for the visitor who is next, and 0 once the job has left the queue."""
        ahead = set()
        for turn in self._in_line():
            ahead.add(turn.visitor)
            if turn.status is job.status:
                return len(ahead)
        return 0

    def visitors_waiting(self) -> int:
        return len({turn.visitor for turn in self._in_line()})

    def _in_line(self) -> list[Turn]:
        with self._changed:
            return [turn for turn in self._waiting if not turn.status.cancelled]

    def _start_next(self) -> None:
        self._waiting = self._in_line()
        while self._waiting:
            turn = self._waiting[0]
            work, cost = turn.request.work, turn.request.cost
            if self.budget.held + cost > self.budget.total:
                self._refuse(self._waiting.pop(0))
                continue
            if not self._may_start(turn):
                return
            alone = all(other.visitor == turn.visitor for other in self._waiting + self._running)
            if turn.request.faster and alone and self.budget.free >= 2 * cost:
                work, cost = turn.request.faster, 2 * cost
            self.budget.adjust(working=cost)
            self._running.append(self._waiting.pop(0))
            self._threads.submit(self._run, turn, work, cost)

    def _may_start(self, turn: Turn) -> bool:
        budget, cost = self.budget, turn.request.cost
        if sum(other.quick == turn.quick for other in self._running) >= AT_ONCE:
            return False
        if turn.request.length is Length.MANY_FITS and any(other.quick for other in self._running):
            return False
        if not self._running or (turn.quick and budget.free + budget.spare >= cost):
            budget.make_room(cost)
        return budget.free >= cost or not self._running  # then only a page being drawn can still hold a spare

    def _refuse(self, turn: Turn) -> None:
        """Files and results alone leave no room, so waiting for other jobs cannot help."""
        total, free = self.budget.total, max(0, self.budget.total - self.budget.held)
        turn.status.error = NoRoomError(
            f"This needs about {turn.request.cost / MB:,.0f} MB of memory, and the lab has {free / MB:,.0f} MB free "
            f"of its {total / MB:,.0f}. Try fewer rows, or try again when other learners have finished."
        )
        turn.status.finished.set()

    def _run(self, turn: Turn, work: Work, cost: int) -> None:
        try:
            return_freed_memory()
            carry_out(work, turn.status, lambda: self._between_fits(turn))
            self._count_result(turn)
            return_freed_memory()
        finally:
            with self._changed:
                self._running.remove(turn)
                self.budget.adjust(working=-cost)
                turn.status.finished.set()
                self._changed.notify_all()
                self._start_next()

    def _between_fits(self, turn: Turn) -> None:
        """Hand back the last fit's memory, and make long work stand still for anyone's quick work."""
        return_freed_memory()
        with self._changed:
            self._changed.wait_for(lambda: turn.quick or not any(other.quick for other in self._running))

    def _count_result(self, turn: Turn) -> None:
        status, request = turn.status, turn.request
        if request.repeatable and status.latest and request.cost <= CHEAP_TO_REMAKE * self.budget.total:
            status.latest = Spare(status.latest, request.work, self.budget)
        else:
            self.budget.hold(status, size_of(status.latest))
