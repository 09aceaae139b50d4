"""Judge the rows. One that misses is measured again on a fresh server, and counts only if it misses every time."""

import traceback
from dataclasses import replace

from tests.benchmark.timing import Row

TRIES = 3
BROKEN = "A case broke down"
# Goals that are out of reach. Each is still reported as a miss, but fails the gate only past its guard, which is so
# many times its limit. By words in the row's name: (guard, what limits it).
OUT_OF_REACH = {
    "Add a point": (1.6, "the map waits for Python, and Streamlit's own page takes 20 ms to pass the answer on"),
    "lab: comparison, numeric": (1.25, "there is little preparation to share, and two threads keep 1.8 cores busy"),
    "Cold start to the figure": (1.2, "importing NumPy, reading the lessons and making the maps take 0.2 s"),
    "playground, boosting on penguins": (1.3, "its map asks 300 trees about every spot near a boundary"),
    "lab: Use these cells": (1.3, "its last frame waits for the first charts and scores of a server's first table"),
    "lab: coming back": (2.2, "Vega draws each of the page's charts afresh"),
    **dict.fromkeys(
        ("fairness: the tutor's slowest", "fairness: Train without", "fairness: Split by"),
        (1.5, "the browser sets 460 marks gliding in the same frame"),
    ),
}


def judged(measure, screens, tries=TRIES):
    """`measure(screens)` yields rows. A row about one screen starts with its slug, so that it is repeated alone."""
    rows = _whole(measure, screens, tries)
    for attempt in range(2, tries + 1):
        missed = {name for name, row in rows.items() if fails(row)}
        if not missed or BROKEN in rows:
            break
        again = _whole(measure, [one for one in screens if any(_about(one, name) for name in missed)], tries)
        if BROKEN in again:
            return [*rows.values(), again[BROKEN]]
        for name in missed:
            # A slow first use has a row only while it is slow.
            repeat = again.get(name, replace(rows[name], limit=None) if name.endswith("(first use)") else rows[name])
            best = min(rows[name], repeat, key=lambda row: row.used)
            rows[name] = replace(best, tries=attempt)
    return list(rows.values())


def _whole(measure, screens, tries):
    """A case that keeps breaking down, or once finds a wrong answer, fails the run. The other cases go on."""
    for _ in range(tries):
        try:
            return {row.name: row for row in measure(screens)}
        except Exception as error:
            traceback.print_exc()
            broken = Row(BROKEN, 1, 0.5, "", repr(error)[:200])
            if isinstance(error, AssertionError):
                break
    return {BROKEN: broken}


def fails(row):
    return row.used > _known(row)[0]


def table(rows):
    lines = ["| | What | Measured | Limit | |", "|---|---|---|---|---|"]
    for row in sorted(rows, key=lambda row: -row.used):
        verdict = "FAIL" if fails(row) else "MISS" if row.used > 1 else ""
        notes = row.note, f"best of {row.tries}" * (row.tries > 1), _known(row)[1] if verdict else ""
        limit = "" if row.limit is None else f"{row.limit:,.1f}"
        lines.append(
            f"| {verdict} | {row.name} | {row.value:,.1f} {row.unit} | {limit} | {'; '.join(filter(None, notes))} |"
        )
    return "\n".join(lines)


def _known(row):
    return next((known for name, known in OUT_OF_REACH.items() if name in row.name), (1, ""))


def _about(screen, name):
    return name.startswith(f"{screen}:")
