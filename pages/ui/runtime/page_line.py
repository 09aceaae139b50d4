"""Pages are drawn one after another. Threads that share the interpreter all finish late, and waste time switching."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from time import monotonic, sleep
from typing import Any

SECONDS_ALONE = 0.06  # a slower page, such as one that is waiting for a fit, then carries on beside the next
SECONDS_CROWDED = 3  # from the last time that a page had to wait behind two others
SECONDS_OF_BACKGROUND = 0.002  # between waits, while it is crowded
SECONDS_OF_REST = 0.006  # after each wait, for the web server to send answers and take in requests
LONGEST_PAUSE = 0.5  # seconds; the paused work may hold a lock that the page at the front needs


@dataclass
class PageTurn:
    thread: int = 0
    begun: float = 0
    done: threading.Event = field(default_factory=threading.Event)


class PageLine:
    def __init__(self) -> None:
        self._front, self._arrivals = threading.Lock(), threading.Lock()
        self._last = PageTurn()
        self._crowded_until = 0.0

    @property
    def crowded(self) -> bool:
        return monotonic() < self._crowded_until

    @property
    def seconds_quiet(self) -> float:
        """Since the last page was begun."""
        return monotonic() - self._last.begun

    @contextmanager
    def turn(self, arriving: bool = False) -> Iterator[None]:
        """Wait for the pages that came earlier. Within a turn, this does nothing.

        Those `arriving` at a screen join the line one at a time, as a wait is felt more in a control than in a link.
        """
        if self._last.thread == threading.get_ident() and not self._last.done.is_set():
            yield
            return
        if self._front.locked():
            self._crowded_until = monotonic() + SECONDS_CROWDED
        with self._arrivals if arriving else nullcontext(), self._front:
            self._wait_for_last()
            self._last = mine = PageTurn(threading.get_ident(), monotonic())
        try:
            yield
        finally:
            mine.done.set()

    def giving_way(self, work: Callable[[], Any]) -> Any:
        """Do background work. If the line is crowded, the work keeps stopping to let the waiting pages pass.

        The interpreter ignores a thread's priority, and a trace function is the only way to pause a library's code.
        Tracing slows that code, so it is used only when needed.
        """
        next_wait = 0.0

        def on_each_call(*_: object) -> None:
            nonlocal next_wait
            if monotonic() > next_wait:
                if self._front.acquire(timeout=LONGEST_PAUSE):
                    self._wait_for_last()
                    self._front.release()
                sleep(SECONDS_OF_REST * self.crowded)
                next_wait = monotonic() + SECONDS_OF_BACKGROUND

        before = sys.gettrace()
        sys.settrace(on_each_call if self.crowded else before)
        try:
            return work()
        finally:
            sys.settrace(before)

    def _wait_for_last(self) -> None:
        self._last.done.wait(SECONDS_ALONE - self.seconds_quiet)


PAGES = PageLine()
