import gc
import itertools
import threading
import weakref
from dataclasses import dataclass

import pytest

from pages.ui.runtime.budget import Budget, Spare
from pages.ui.runtime.jobs import start_click
from pages.ui.runtime.turns import Length, Request, TableQueue

PATIENCE = 20  # seconds; only ever reached by a failing test
QUICK, ONE_FIT, MANY_FITS = Length
A, B, C, D, E = range(1, 6)  # visitors, as they arrived


@dataclass(eq=False)
class Cells:
    content: bytes


class Gate:
    """Work that goes on until it is let through."""

    def __init__(self):
        self.begun, self.opened = threading.Event(), threading.Event()

    def __call__(self):
        self.begun.set()
        self.opened.wait(PATIENCE)


@pytest.fixture
def queue():
    return TableQueue(Budget(10_000))


@pytest.fixture
def gate():
    yield (made := Gate())
    made.opened.set()


def outcome(job):
    assert job.status.finished.wait(PATIENCE)
    return job.status


def test_shorter_work_goes_first_and_then_whoever_came_first(queue, gate):
    order, first = [], queue.join(Request(gate, 6000), 0)
    asked = [(B, MANY_FITS), (A, MANY_FITS), (C, QUICK), (D, ONE_FIT), (E, QUICK), (C, QUICK)]
    jobs = [queue.join(Request(lambda who=who: order.append(who), 6000, length), who) for who, length in asked]
    assert [queue.place(job) for job in (first, *jobs)] == [0, 4, 5, 1, 3, 2, 1]
    gate.opened.set()
    assert not any(outcome(job).error for job in jobs)
    assert order == [C, C, E, D, B, A]
    assert queue.budget.working == queue.visitors_waiting() == 0


def test_a_large_job_is_not_overtaken_but_one_who_leaves_gives_up_their_place(queue, gate):
    running = queue.join(Request(gate, 6000), A)
    large, small = queue.join(Request(int, 9000), B), queue.join(Request(int, 100), C)
    assert (queue.place(running), queue.place(large), queue.place(small)) == (0, 1, 2)
    del large
    assert queue.place(small) == 1


def test_long_work_stands_still_for_quick_work(queue, gate):
    steps, quick = [], Gate()

    def fits():
        yield gate()
        steps.append("second fit")
        yield

    long = queue.join(Request(fits, 100, MANY_FITS), A)
    assert gate.begun.wait(PATIENCE)
    short = queue.join(Request(lambda: (quick(), steps.append("quick")), 100), B)
    later = queue.join(Request(int, 100, MANY_FITS), C)
    assert queue.place(later) == 1
    gate.opened.set()
    assert not long.status.finished.wait(0.05)
    quick.opened.set()
    assert not any(outcome(job).error for job in (long, short, later))
    assert steps == ["quick", "second fit"]


def test_only_a_lone_visitor_with_room_gets_the_faster_way(queue, gate):
    def way(cost):
        return queue.join(Request(lambda: "lean", cost, MANY_FITS, faster=lambda: "fast"), A).result()

    assert (way(4000), way(6000)) == ("fast", "lean")
    other = queue.join(Request(gate, 1, MANY_FITS), B)
    assert way(4000) == "lean"
    assert not other.status.finished.is_set()


def test_a_result_counts_until_it_is_dropped_and_a_refusal_collects_no_garbage(queue, monkeypatch):
    monkeypatch.setattr(gc, "collect", pytest.fail)
    holder = queue.join(Request(lambda: bytes(8000), 9000), A)
    freed = threading.Event()
    weakref.finalize(outcome(holder), freed.set)
    assert "when other learners have finished" in str(outcome(queue.join(Request(int, 5000), B)).error)
    del holder
    assert freed.wait(PATIENCE)
    while queue.budget.held:
        freed.wait(0.001)
    assert queue.join(Request(int, 5000), B).result() == 0


def test_more_tables_than_fit_are_all_served_by_reading_the_oldest_again(queue):
    read = []

    def reading(number):
        return Request(lambda: read.append(number) or Cells(bytes([number]) * 900), 1000, repeatable=True)

    jobs = []
    for number in range(30):
        jobs.append(queue.join(reading(number), number))
        assert outcome(jobs[-1]).error is None
        assert queue.budget.spare <= queue.budget.total
    assert [jobs[number].result().content[0] for number in (29, 0, 0)] == [29, 0, 0]
    assert read == [*range(30), 0]


def test_dropping_a_job_stops_it(queue, gate):
    stopped = threading.Event()

    def endless():
        try:
            gate.begun.set()
            yield from itertools.count()
        finally:
            stopped.set()

    job = queue.join(Request(endless, 1), A)
    assert gate.begun.wait(PATIENCE)
    del job
    assert stopped.wait(PATIENCE)


def test_a_failure_is_kept_and_frees_its_memory(queue):
    assert isinstance(outcome(queue.join(Request(lambda: 1 / 0, 900), A)).error, ZeroDivisionError)
    assert queue.budget.working == 0


def test_a_click_does_not_queue_behind_tables(queue, gate):
    tables = [queue.join(Request(gate, 1), visitor) for visitor in range(5)]
    assert start_click(lambda: any(table.status.finished.is_set() for table in tables)).result() is False


def test_in_a_full_budget_a_table_and_its_study_do_not_evict_each_other():
    budget, made = Budget(1000), []
    budget.adjust(working=1000)
    pair = [Spare(Cells(b""), lambda name=name: made.append(name) or Cells(b""), budget) for name in ("table", "study")]
    budget.make_room(0)
    for spare in pair * 3:
        spare.get()
    assert made == ["table", "study"]
