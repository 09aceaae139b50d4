"""Time the app beside the plain Streamlit way. Each `case_*.py` here has a `measure(bench)` that yields rows."""

import argparse
import sys
from importlib import import_module

from tests.benchmark.timing import HERE, Bench
from tests.support.browser import chromium
from tests.support.screens import SCREENS

CASES = sorted(file.stem.removeprefix("case_") for file in HERE.glob("case_*.py"))

parser = argparse.ArgumentParser(prog="python -m tests.benchmark", description=__doc__)
parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
parser.add_argument("--screens", nargs="+", choices=SCREENS, default=list(SCREENS), metavar="SCREEN")
arguments = parser.parse_args()

with chromium() as browser:
    bench = Bench(browser, arguments.screens)
    rows = []
    for case in arguments.cases:
        for row in import_module(f"tests.benchmark.case_{case}").measure(bench):
            print(f"{row.name}: {row.value:,.1f} {row.unit}", file=sys.stderr)
            rows.append(row)

print(f"Baseline: {bench.baseline:.0f} ms. Worst first.\n\n| | What | Measured | Limit | |\n|---|---|---|---|---|")
for row in sorted(rows, key=lambda row: -row.used):
    limit = "" if row.limit is None else f"{row.limit:,.1f}"
    print(f"| {'MISS' if row.used > 1 else ''} | {row.name} | {row.value:,.1f} {row.unit} | {limit} | {row.note} |")
raise SystemExit(any(row.used > 1 for row in rows))
