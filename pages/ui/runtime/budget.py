"""The memory that all visitors' tables, results and running jobs share."""

import threading
import time
import weakref
from collections.abc import Callable
from typing import Any

from core.lab.memory import size_of
from pages.ui.runtime.process import on_one_core, return_freed_memory

HEADROOM = 1 / 4  # of the budget, which spares leave free: memory in small pieces takes more room than it counts for
_remaking = threading.RLock()  # one at a time, as its memory is not borrowed


class Budget:
    """Bytes `held` by files and results, `spare` in what can be made again, and `working` in running jobs."""

    def __init__(self, total: int) -> None:
        self.total, self.held, self.spare, self.working = total, 0, 0, 0
        self._lock = threading.RLock()  # an owner may be freed on a thread that has it already
        self._spares: weakref.WeakSet[Spare] = weakref.WeakSet()

    @property
    def free(self) -> int:
        return self.total - self.held - self.spare - self.working

    def hold(self, owner: object, size: int) -> None:
        """Count these bytes until their owner is freed."""
        self.adjust(held=size)
        weakref.finalize(owner, self.adjust, held=-size)

    def hold_spare(self, spare: "Spare", value: object) -> None:
        size = size_of(value)
        with self._lock:
            self._spares.add(spare)
            self.spare += size
        weakref.finalize(value, self.adjust, spare=-size)

    def adjust(self, held: int = 0, spare: int = 0, working: int = 0) -> None:
        with self._lock:
            self.held += held
            self.spare += spare
            self.working += working

    def make_room(self, size: int, keep: int = 0) -> None:
        """Let go of all but the last `keep` spares, longest unused first, until this much and the headroom are free."""
        with self._lock:
            for spare in sorted(self._spares, key=lambda each: each.used)[: -keep or None]:
                if self.free < size + HEADROOM * self.total:
                    spare.let_go()


class Spare:
    """A result that the budget may take back, as `make` gives the same one again."""

    def __init__(self, value: object, make: Callable[[], Any], budget: Budget) -> None:
        self._make, self._budget = make, budget
        self._alive: Callable[[], Any]
        self._keep(value)

    def get(self) -> Any:
        if (value := self._alive()) is None:
            with _remaking:
                if (value := self._alive()) is None:
                    with on_one_core():
                        self._keep(value := self._make())
                    self._budget.make_room(0, keep=2)  # or a page's table and study would keep evicting each other
                    return_freed_memory()
        self._kept, self.used = value, time.monotonic()
        return value

    def let_go(self) -> None:
        """It is freed as soon as no page or job is using it."""
        self._kept = None

    def _keep(self, value: object) -> None:
        self._kept, self._alive, self.used = value, weakref.ref(value), time.monotonic()
        self._budget.hold_spare(self, value)
