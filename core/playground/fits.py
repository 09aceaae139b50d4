"""The playground's memory of its fits."""

from concurrent.futures import Future
from functools import lru_cache

from core.fitting import Choice, started_once
from core.playground.points import Points
from core.playground.sources import painted_points
from core.playground.trial import Trial, obstacle, try_out

_shared_trial = started_once(try_out, keep=128)


class Easel:
    """One visitor's paintings and the fits to them, kept out of the cache that visitors share."""

    def __init__(self) -> None:
        self.points = lru_cache(4)(painted_points)
        self.trial = started_once(try_out, keep=8)


def start_trial(points: Points, choice: Choice, easel: Easel | None = None) -> Future[Trial] | None:
    """None where there is an `obstacle`. Pass the easel that painted points came from."""
    if obstacle(points, choice):
        return None
    return (easel.trial if easel else _shared_trial)(points, choice)
