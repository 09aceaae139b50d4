"""From starting the server to the first figure, beside an empty app's first text."""

import time
from statistics import median

from tests.benchmark.timing import HERE, Row
from tests.support.browser import ROOT, Server


def cold_start(bench, script, path, awaited):
    with bench.page() as page:
        start = time.perf_counter()
        with Server(script) as server:
            page.goto(f"{server.url}/{path}", wait_until="commit")
            page.wait_for_function("awaited => document.querySelector(awaited)", arg=awaited)
            return 1000 * (time.perf_counter() - start)


def measure(bench):
    """The apps take turns, so that a slow spell of the machine falls on all alike."""
    paths = ("", "voting?k=9")
    starts = [(HERE / "apps" / "empty.py", "", "h1"), *((ROOT / "app.py", path, ".figure .mark") for path in paths)]
    laps = [[cold_start(bench, *start) for start in starts] for _ in range(9)]
    empty, *times = map(median, zip(*laps, strict=True))
    for path, ours in zip(paths, times, strict=True):
        note = f"{ours / empty:.2f} times an empty app"
        yield Row(f"Cold start to the figure at /{path}", ours, 1.5 * empty, note=note)
