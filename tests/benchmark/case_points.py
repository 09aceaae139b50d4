"""Adding points: the time to the mark and to the redrawn map, and what a visitor who has added them costs."""

import random
from contextlib import ExitStack
from statistics import median

import psutil

from tests.benchmark.timing import Row, frames
from tests.support.browser import Server, settle, spot

VISITORS = 10


def add_points(page, count, watched=".regions, .readout"):
    """Milliseconds until what is watched has changed, for each point. The map comes with its readout."""
    area, laps = page.locator("[data-collects]"), []
    for _ in range(count):
        at = spot(area, random.uniform(0.02, 0.98), random.uniform(0.02, 0.98))
        laps.append(frames(page, lambda at=at: page.mouse.click(*at), ["click"], watched, quiet=40)[0])
    return laps


def measure(bench):
    random.seed(0)
    with Server() as server, ExitStack() as visitors:
        page = visitors.enter_context(bench.warm_page(server, "decision_boundary?add=spam"))
        laps = add_points(page, 105)
        yield bench.against_baseline("Add a point: 1st to 10th", median(laps[:10]), 6, f"first {laps[0]:.0f} ms")
        yield bench.against_baseline("Add a point: 96th to 105th", median(laps[95:]), 6)
        mark = median(add_points(page, 5, ".awaited"))
        yield Row("A new point's mark", mark, 1000 / 60)
        memory = psutil.Process(server.process.pid).memory_info
        before = memory().rss
        for _ in range(VISITORS):
            other = visitors.enter_context(bench.page(page.url))
            add_points(other, 5)
            settle(other)
        yield Row("A visitor with 115 points", (memory().rss - before) / VISITORS / 1e6, 3, "MB")
