"""A slow network: a first visit on a poor line, what screens and gestures send, and dragging with 100 ms of delay."""

import time
from statistics import median

from tests.benchmark.case_controls import drag
from tests.benchmark.timing import HERE, Row
from tests.support.browser import LAPTOP, Server, settle, visit, way_on
from tests.support.late_progress import late_in_the_course
from tests.support.learner import learner
from tests.support.slow_line import POOR, slow_line

LESSON = "voting"


def quiet(page, line):
    """Wait until nothing has crossed the line for a second. Returns the KB so far, both ways."""
    before = None
    while before != (before := line.down.bytes + line.up.bytes):
        page.wait_for_timeout(1000)
    return before / 1000


def first_visit(bench, server, path, awaited):
    """With an empty cache, on a poor line: milliseconds until `awaited` is in the page, and KB in all."""
    with slow_line(server, **POOR) as line, bench.page() as page:
        page.clock.set_system_time("2027-03-01")  # around New Year, Streamlit also fetches 99 KB of fireworks
        start = time.perf_counter()
        page.goto(f"{line.url}/{path}", wait_until="commit")
        page.wait_for_function("awaited => document.querySelector(awaited)", arg=awaited, timeout=120_000)
        return 1000 * (time.perf_counter() - start), quiet(page, line)


def first_visits(bench, server):
    with Server(HERE / "apps" / "empty.py") as empty:
        visits = ((empty, "", "h1"), (server, LESSON, ".figure .mark"))
        laps = [[first_visit(bench, *one) for one in visits] for _ in range(3)]
    (wait, size), (our_wait, our_size) = (map(median, zip(*app, strict=True)) for app in zip(*laps, strict=True))
    yield Row(f"A first visit to /{LESSON}", our_size, 1.5 * size, "KB", f"{our_size / size:.2f} times an empty app")
    note = f"{our_wait / wait:.2f} times an empty app's first text"
    yield Row("Its figure, at 1.6 Mbit/s with 150 ms of delay", our_wait, 1.3 * wait, note=note)


def gestures(bench, server):
    with slow_line(server) as line:
        saved = late_in_the_course(line.url, leaving=LESSON)
        with bench.browser.new_context(**LAPTOP, storage_state=saved) as context:
            page = visit(context.new_page(), f"{line.url}/{LESSON}")
            acts = (
                ("Moving a handle", lambda: page.locator(".handle").first.press("ArrowUp"), 5),
                ("Pressing Show me", lambda: way_on(page), 20),
            )
            for name, act, limit in acts:
                before = quiet(page, line)
                act()
                settle(page)
                yield Row(f"{name}, late in the course: data both ways", quiet(page, line) - before, limit, "KB")


def measure(bench):
    with Server() as server:
        with learner(server.url) as visitor:
            sizes = {}
            for slug in ("", *bench.screens):
                visitor.open(slug)
                sizes[slug] = len(visitor.page()) / 1000
        yield Row(f"Most data for one screen: /{max(sizes, key=sizes.get)}", max(sizes.values()), 500, "KB")
        yield from first_visits(bench, server)
        yield from gestures(bench, server)
        with slow_line(server, delay=0.05) as line:
            for slug in ("voting", "cutoff"):
                with bench.page(f"{line.url}/{slug}") as page:
                    handle = page.locator(".handle").first.element_handle()
                    yield from drag(bench, page, handle, f"{slug}, with 100 ms of delay")
