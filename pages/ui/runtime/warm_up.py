"""Import the slow libraries and run each step's experiments while the first learner is still reading."""

import threading
from functools import cache, partial

from core.course.lessons import steps, work_ahead
from pages.ui.runtime.process import work_in_background

SECONDS_OF_GRACE = 1  # for the first page to finish


@cache
def warm_up_once() -> None:
    timer = threading.Timer(SECONDS_OF_GRACE, _warm_up)
    timer.daemon = False  # killing a thread inside compiled code would abort the process on exit
    timer.start()


def _warm_up() -> None:
    for work in (work_in_background, *(partial(work_ahead, slug) for slug in steps())):
        if threading.main_thread().is_alive():
            work()
