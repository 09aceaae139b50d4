"""Work in the background: the lab's, the playground's and the challenge's."""

import logging
import threading
import weakref
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from pages.ui.runtime.budget import Spare
from pages.ui.runtime.page_line import PAGES
from pages.ui.runtime.process import work_in_background


class BackgroundThreads(ThreadPoolExecutor):
    def __init__(self, count: int, name: str) -> None:
        super().__init__(count, name, initializer=work_in_background)

    def submit(self, work: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future:
        return super().submit(PAGES.giving_way, partial(work, *arguments, **named))


# Two pools, so that a click never waits behind somebody's whole table.
CLICK_THREADS, TABLE_THREADS = BackgroundThreads(2, "click"), BackgroundThreads(2, "table")
# A lab page outlasts its turn in the line of pages, and holds a table in memory while it is drawn.
DRAWING = threading.Semaphore(2)
_SHARING = threading.Lock()
Work = Callable[[], Any]  # returns its result, or yields ever fuller ones


@dataclass(eq=False)
class JobStatus:
    latest: Any = None
    error: Exception | None = None
    started: bool = False
    cancelled: bool = False
    finished: threading.Event = field(default_factory=threading.Event)

    @property
    def running(self) -> bool:
        return self.started and not self.finished.is_set()


class Job:
    """A claim on work in the background. Dropping it stops the work and frees its result."""

    def __init__(self) -> None:
        self.status = JobStatus()
        weakref.finalize(self, setattr, self.status, "cancelled", True)

    def so_far(self) -> Any:
        latest = self.status.latest
        return latest.get() if isinstance(latest, Spare) else latest

    def result(self) -> Any:
        """Wait for it."""
        self.status.finished.wait()
        if self.status.error:
            raise self.status.error
        return self.so_far()


def start_click(work: Work) -> Job:
    """Short work, which queues only with the other clicks."""
    job = Job()
    status = job.status
    CLICK_THREADS.submit(carry_out, work, status).add_done_callback(lambda _: status.finished.set())
    return job


def shared_job(jobs: dict[Any, Job], name: object, start: Callable[[], Job]) -> Job:
    """One job for all the visitors who ask for it, even at the same moment. One that failed is started again."""
    with _SHARING:
        if name not in jobs or jobs[name].status.error:
            jobs[name] = start()
        return jobs[name]


def started_once(work: Callable[..., Any], keep: int) -> Callable[..., Job]:
    """`work` as a job that no rerun repeats. The last `keep` are remembered, those still running included."""
    return lru_cache(keep)(lambda *arguments: start_click(partial(work, *arguments)))


def carry_out(work: Work, status: JobStatus, between_yields: Callable[[], None] = lambda: None) -> None:
    """Put each of the work's results, or its error, in `status`."""
    if status.cancelled:
        return
    status.started = True
    try:
        results = work()
        if not isinstance(results, Generator):
            status.latest = results
            return
        for status.latest in results:
            between_yields()
            if status.cancelled:
                results.close()
    except Exception as error:
        if not isinstance(error, ValueError):  # those are messages for the learner
            logging.getLogger(__name__).exception("A job failed")
        error.__cause__ = error.__context__ = None
        status.error = error.with_traceback(None)  # a traceback would keep the job's data alive
