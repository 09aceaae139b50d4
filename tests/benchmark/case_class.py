"""A class on one fresh server: every learner takes the whole course, and five of them also bring a table."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import psutil

from core.course.lessons import steps
from tests.benchmark.timing import Row
from tests.support.browser import Server
from tests.support.learner import learner
from tests.support.made_tables import mixed

LEARNERS, UPLOADERS = 100, 5
PAUSE = (1, 4)  # seconds between one learner's actions: far brisker than reading allows
SMALLEST_SERVER = 690  # MB


def use_step(visitor, slug, chance, pause):
    """Arrive, and at each of two beats change a setting and go on. Yields the milliseconds of each control."""
    visitor.arrivals.append(visitor.open(slug))
    for _ in range(2):
        if stops := [(name, values) for name, values in visitor.stops().items() if values]:
            name, values = chance.choice(stops)
            pause()
            yield visitor.change(**{name: chance.choice(values)})
        tutor = visitor.figures("tutor")["tutor"]
        if ways := [words for words in ("Continue", "Show me", "Skip the guess") if tutor.presses(words)]:
            pause()
            yield visitor.press(ways[0])


def add_points(visitor, number, pause):
    visitor.open("decision_boundary", "points=")
    for count in range(1, 4):
        pause()
        points = ".".join(f"1-{number}-{20 * row}" for row in range(count))
        yield visitor.change(points=points)
        if visitor.query != f"points={points}" or f"{count} point".encode() not in visitor.page():
            visitor.errors.append(f"Learner {number} was shown other points")


def bring_table(visitor, number):
    """Returns the seconds until its comparison is complete."""
    visitor.open("lab")
    table = mixed(7700).rename(columns={"followers": f"private{number}x"})
    visitor.upload("posts.csv", table.to_csv(index=False).encode())
    start = time.monotonic()
    while b"See the comparison" not in visitor.page():
        if time.monotonic() > start + 400:
            visitor.errors.append(f"Learner {number}'s comparison did not finish")
            break
        visitor.follow(9)
    return time.monotonic() - start


def take_course(url, number):
    """Each control's milliseconds, whatever went wrong, the seconds in the lab, and each arrival's milliseconds."""
    chance, laps, lab_wait = random.Random(number), [], 0

    def pause():
        time.sleep(chance.uniform(*PAUSE))

    pause()
    with learner(url) as visitor:
        visitor.open("")
        pause()
        laps += add_points(visitor, number, pause)
        for index, slug in enumerate(steps()):
            # The challenge's controls fit models, so they are load but not lesson controls.
            laps += [lap for lap in use_step(visitor, slug, chance, pause) if slug != "challenge"]
            if index == 3 and number < UPLOADERS:
                lab_wait = bring_table(visitor, number)
        visitor.open("lab")
        seen = set(re.findall(rb"private(\d+)x", visitor.page()))
        if seen != ({b"%d" % number} if number < UPLOADERS else set()):
            visitor.errors.append(f"Learner {number} sees the tables of {seen}")
        return laps, visitor.errors, lab_wait, visitor.arrivals


def measure(bench):
    with Server(bench.app) as server, ThreadPoolExecutor(LEARNERS) as room:
        process, peak = psutil.Process(server.process.pid), 0
        learners = [room.submit(take_course, server.url, number) for number in range(LEARNERS)]
        while wait(learners, 0.1).not_done:
            peak = max(peak, process.memory_info().rss / 1e6)
    laps = [lap for one in learners for lap in one.result()[0]]
    errors = [error for one in learners for error in one.result()[1]]
    middle, slow = np.percentile(laps, [50, 95])
    note = f"median {middle:.0f} ms, of {len(laps):,}"
    yield Row(f"{LEARNERS} learners: 95% of controls within", slow, bench.baseline, note=note)
    arrivals = [lap for one in learners for lap in one.result()[3]]
    yield Row(f"{LEARNERS} learners: 95% of steps open within", np.percentile(arrivals, 95), 2000)
    yield Row(
        f"{LEARNERS} learners: longest wait for a comparison", max(one.result()[2] for one in learners), None, "s"
    )
    yield Row(f"{LEARNERS} learners: peak memory", peak, SMALLEST_SERVER, "MB")
    yield Row(f"{LEARNERS} learners: errors", len(errors), 0.5, "", "; ".join(errors[:3]))
