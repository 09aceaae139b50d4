"""Does memory stop growing? Learners come, work through the course without a pause, and leave."""

import random
from concurrent.futures import ThreadPoolExecutor

import psutil

from core.course.lessons import steps
from tests.benchmark.case_class import use_step
from tests.benchmark.timing import Row
from tests.support.browser import Server
from tests.support.learner import learner

INTERACTIONS = 10_000
ACTIONS_A_STEP = 5


def take_course(url, number):
    chance = random.Random(number)
    with learner(url) as visitor:
        for slug in steps():
            list(use_step(visitor, slug, chance, pause=lambda: None))
        assert not visitor.errors


def measure(bench):
    learners = 1 + INTERACTIONS // 5 // (ACTIONS_A_STEP * len(steps()))
    # Streamlit keeps a closed session for two minutes, in which this many learners would never really come.
    with Server(options=["--server.disconnectedSessionTTL", "5"]) as server, ThreadPoolExecutor(2) as room:
        sizes = []
        for fifth in range(8):
            list(room.map(take_course, [server.url] * learners, range(fifth * learners, (fifth + 1) * learners)))
            sizes.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
    note = f"MB after each {INTERACTIONS // 5:,}: {', '.join(f'{size:.0f}' for size in sizes)}"
    earlier, later = max(sizes[:5]), max(sizes[5:])  # it rises and falls between collections of garbage
    name = f"Memory's growth in {INTERACTIONS // 5:,} interactions, after {INTERACTIONS:,}"
    yield Row(name, (later - earlier) / 3, 0.01 * earlier, "MB", note)
