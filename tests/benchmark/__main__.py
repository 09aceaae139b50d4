"""Time the app beside the plain Streamlit way. Each `case_*.py` here has a `measure(bench)` that yields rows."""

import argparse
import shutil
import sys
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmark.gate import TRIES, fails, judged, table
from tests.benchmark.timing import HERE, Bench
from tests.support.browser import ROOT, chromium
from tests.support.screens import SCREENS

CASES = sorted(file.stem.removeprefix("case_") for file in HERE.glob("case_*.py"))
QUICK = {"cases": ["controls", "maps", "points", "tutor"], "screens": ["voting", "cutoff"]}


def slowed_copy(slug, folder):
    """The app with one step's `play` held up for 150 ms, which the gate must catch."""
    for name in ("core", "data", "pages", ".streamlit"):
        shutil.copytree(ROOT / name, folder / name)
    screen = folder / "pages" / f"{slug}.py"
    slow = "lambda scene: __import__('time').sleep(0.15) or play(scene))"
    screen.write_text(screen.read_text(encoding="utf-8").replace(f'"{slug}", play)', f'"{slug}", {slow}'), "utf-8")
    return Path(shutil.copy(ROOT / "app.py", folder))


def measure(bench, case, screens):
    bench.screens = screens
    bench.time_the_baseline()
    for row in import_module(f"tests.benchmark.case_{case}").measure(bench):
        print(f"{row.name}: {row.value:,.1f} {row.unit}", "(missed)" if row.used > 1 else "", file=sys.stderr)
        yield row


parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
parser.add_argument("--quick", action="store_true", help="a few cases and screens, in under five minutes")
parser.add_argument("--cases", nargs="+", choices=CASES)
parser.add_argument("--screens", nargs="+", choices=SCREENS, metavar="SCREEN")
parser.add_argument("--tries", type=int, default=TRIES, help="how often a row may be measured before it fails")
parser.add_argument("--slow-down", choices=SCREENS, metavar="STEP", help="slow this step on purpose, to try the gate")
arguments = parser.parse_args()
usual = QUICK if arguments.quick else {"cases": CASES, "screens": list(SCREENS)}

with chromium() as browser, TemporaryDirectory() as folder:
    bench = Bench(browser, slowed_copy(arguments.slow_down, Path(folder)) if arguments.slow_down else ROOT / "app.py")
    screens = arguments.screens or usual["screens"]
    cases = arguments.cases or usual["cases"]
    rows = [row for case in cases for row in judged(partial(measure, bench, case), screens, arguments.tries)]

print(f"Baseline: {min(bench.baselines):.0f} to {max(bench.baselines):.0f} ms. Worst first.\n\n{table(rows)}")
raise SystemExit(any(map(fails, rows)))
