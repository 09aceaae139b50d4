"""Import the slow libraries and run each step's experiments while the first learner is still reading."""

import threading
import time
from functools import cache, partial

from core.course.lessons import steps, work_ahead
from pages.ui.runtime.page_line import PAGES
from pages.ui.runtime.process import work_in_background

SECONDS_OF_GRACE = 1  # for the first page to finish
LULL, LONGEST_WAIT_FOR_A_LULL = 0.6, 1.5  # seconds


@cache
def warm_up_once() -> None:
    timer = threading.Timer(SECONDS_OF_GRACE, _warm_up)
    timer.daemon = False  # killing a thread inside compiled code would abort the process on exit
    timer.start()


def _warm_up() -> None:
    for work in [partial(work_in_background), *(partial(work_ahead, slug) for slug in steps())]:
        _wait_for_a_lull()
        if threading.main_thread().is_alive():
            PAGES.giving_way(work)


def _wait_for_a_lull() -> None:
    """On a learner's own computer, this work would take a core from the browser while they use a figure."""
    deadline = time.monotonic() + LONGEST_WAIT_FOR_A_LULL
    while PAGES.seconds_quiet < LULL and time.monotonic() < deadline:
        time.sleep(0.05)
