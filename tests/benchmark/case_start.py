"""A fresh server: the wait for the first figure, beside an empty app's first text, and its first key presses."""

import time
from functools import partial
from statistics import median

from tests.benchmark.timing import HERE, Row, frames
from tests.support.browser import ROOT, Server, visit


def cold_start(bench, script, path, awaited):
    with bench.page() as page:
        start = time.perf_counter()
        with Server(script) as server:
            page.goto(f"{server.url}/{path}", wait_until="commit")
            page.wait_for_function("awaited => document.querySelector(awaited)", arg=awaited)
            return 1000 * (time.perf_counter() - start)


def first_keys(bench):
    """In the seconds after the figure appears, while the server is working ahead."""
    with Server(bench.app) as server, bench.page() as page:
        slider = visit(page, f"{server.url}/voting?k=9").get_by_role("slider", name="k")
        slider.focus()
        laps = []
        for key in ("ArrowRight", "ArrowLeft") * 10:
            time.sleep(0.3)
            laps += frames(page, partial(page.keyboard.press, key), ["keydown"], ".figure-body")[:1]
    return bench.against_baseline("An arrow key on k, on a fresh server", median(laps), 30, f"worst {max(laps):.0f} ms")


def measure(bench):
    """The apps take turns, so that a slow spell of the machine falls on all alike."""
    paths = ("", "voting?k=9")
    starts = [(HERE / "apps" / "empty.py", "", "h1"), *((ROOT / "app.py", path, ".figure .mark") for path in paths)]
    laps = [[cold_start(bench, *start) for start in starts] for _ in range(9)]
    empty, *times = map(median, zip(*laps, strict=True))
    for path, ours in zip(paths, times, strict=True):
        note = f"{ours / empty:.2f} times an empty app"
        yield Row(f"Cold start to the figure at /{path}", ours, 1.5 * empty, note=note)
    yield first_keys(bench)
