"""The lab's charts, its test and its report, for a usual table and for ten times its rows or its columns."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmark.case_controls import lab_ready
from tests.benchmark.case_lab import csv_of, upload
from tests.benchmark.timing import Row, seconds
from tests.support import made_tables
from tests.support.browser import Server, visit

# A usual table, and the same kind at ten times its size.
TABLES = {
    "mixed": {"5,000 rows": partial(made_tables.mixed, 5_000), "50,000 rows": partial(made_tables.mixed, 50_000)},
    "values": {"5,000 rows": partial(made_tables.values, 5_000), "50,000 rows": partial(made_tables.values, 50_000)},
    "numeric": {
        "10 columns": partial(made_tables.numeric, 5_000),
        "100 columns": partial(made_tables.numeric, 5_000, 100),
    },
}
CHARTS = ("Two columns", "Over time", "Each column", "Worst mistakes", "Right and wrong")
FITS = ("What matters", "Map", "Open the test set", "Write the report")
UNREMARKED = 1000  # milliseconds


def choose(page, control):
    """Until the page has run, and nothing in it is still being worked out or drawn."""
    page.evaluate("stopwatch.arm(['click'], '.st-key-lab')")
    control.click()
    page.evaluate("stopwatch.frames(9000, 0)")
    lab_ready(page)
    return page.evaluate("stopwatch.frames(0, 200)")[-1]


def laps(page, file):
    upload(page, file)
    yield "the comparison", 1000 * seconds(lambda: page.get_by_text("See the comparison").wait_for(timeout=120_000))
    lab_ready(page)
    for name in (*CHARTS, *FITS):
        if (control := page.locator(".st-key-lab button").filter(has_text=name)).count():
            yield name, choose(page, control)


def measure(bench):
    """A chart may take a second at either size. What trains a model may grow in step with the table."""
    with Server(bench.app) as server, bench.warm_page(server) as page, TemporaryDirectory() as folder:
        for kind, sizes in TABLES.items():
            usual = {}
            for size, make in sizes.items():
                (file := Path(folder, "table.csv")).write_bytes(csv_of(make()))
                for name, lap in laps(visit(page, f"{server.url}/lab"), file):
                    limit = UNREMARKED if name in CHARTS else 10 * usual[name] if name in usual else None
                    usual[name] = lap
                    yield Row(f"lab, {kind}, {size}: {name}", lap, limit)
