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
    empty = median(cold_start(bench, HERE / "apps" / "empty.py", "", "h1") for _ in range(5))
    for path in ("", "voting?k=9"):
        ours = median(cold_start(bench, ROOT / "app.py", path, ".figure .mark") for _ in range(5))
        yield Row(
            f"Cold start to the figure at /{path}", ours, 1.5 * empty, note=f"{ours / empty:.2f} times an empty app"
        )
