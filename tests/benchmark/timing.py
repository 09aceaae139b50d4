"""What the benchmark's cases share."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import median

import psutil

from tests.support.browser import LAPTOP, Server, visit

HERE = Path(__file__).parent
_phases = (turn * 0.618034 % 1 for turn in count())  # the golden ratio spreads them evenly over a frame


@dataclass(frozen=True)
class Row:
    """A measurement, and the most (or with `at_least`, the least) that it should be."""

    name: str
    value: float
    limit: float | None
    unit: str = "ms"
    note: str = ""
    at_least: bool = False
    tries: int = 1

    @property
    def used(self):
        """The share of its allowance that it takes; over 1 is a miss."""
        if self.limit is None:
            return 0
        return self.limit / self.value if self.at_least else self.value / self.limit


class Bench:
    def __init__(self, browser, app):
        self.browser, self.app, self.screens = browser, app, []
        self.baselines = []

    @property
    def baseline(self):
        return self.baselines[-1]

    @contextmanager
    def page(self, url=None, **options):
        context = self.browser.new_context(**LAPTOP, **options)
        context.add_init_script(path=HERE / "stopwatch.js")
        page = context.new_page()
        yield visit(page, url) if url else page
        context.close()

    @contextmanager
    def warm_page(self, server, path=""):
        """A first page, once the server has finished working ahead."""
        with self.page(f"{server.url}/{path}") as page:
            page.wait_for_timeout(1500)
            while psutil.Process(server.process.pid).cpu_percent(0.5) > 10:
                pass
            yield page

    def against_baseline(self, name, milliseconds, times_faster, note=""):
        ratio = f"{self.baseline / milliseconds:.1f} times the baseline's speed"
        return Row(name, milliseconds, self.baseline / times_faster, note=f"{ratio}; {note}" if note else ratio)

    def time_the_baseline(self):
        """Before each case and each repeat of one, as a shared machine's speed drifts."""
        with Server(HERE / "apps" / "baseline.py") as server, self.page(server.url) as page:
            thumb, laps = page.get_by_test_id("stSlider").get_by_test_id("stSliderThumbValue"), []
            page.locator("img").wait_for()
            for shift in (90, 60, -45, 150, -90, 200, -120, 30, -150, 75, -45, 110):
                box = thumb.bounding_box()
                x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] + 6
                page.mouse.move(x, y)
                page.mouse.down()
                page.mouse.move(x + shift, y)
                laps += frames(page, page.mouse.up, ["pointerup"], "img", patience=9000, quiet=200)[:1]
            self.baselines.append(median(laps[1:]))


def frames(page, act, events, watched='[data-testid="stMain"]', patience=3000, quiet=0):
    """Milliseconds from the first of these events to the end of each frame that changes what is watched."""
    page.evaluate("([events, watched]) => stopwatch.arm(events, watched)", [events, watched])
    time.sleep(next(_phases) / 60)  # a hand is not in step with the screen
    act()
    return page.evaluate("([patience, quiet]) => stopwatch.frames(patience, quiet)", [patience, quiet])


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
