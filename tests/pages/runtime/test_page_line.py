import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from pages.ui.runtime import page_line
from pages.ui.runtime.page_line import PageLine

PATIENCE = 20  # seconds; only ever reached by a failing test


@pytest.fixture
def other():
    with ThreadPoolExecutor(1) as thread:
        yield thread


def test_a_page_waits_for_the_one_before_but_not_for_itself(other, monkeypatch):
    monkeypatch.setattr(page_line, "SECONDS_ALONE", 2 * PATIENCE)
    line, passed = PageLine(), threading.Event()
    with line.turn():
        other.submit(line.turn()(passed.set))
        with line.turn():
            pass
        assert not passed.wait(0.05)
    assert passed.wait(PATIENCE)


def test_a_page_that_fails_gives_up_its_turn(other, monkeypatch):
    monkeypatch.setattr(page_line, "SECONDS_ALONE", 2 * PATIENCE)
    line = PageLine()
    with pytest.raises(KeyError), line.turn():
        raise KeyError
    other.submit(line.turn()(int)).result(PATIENCE)


def test_a_page_that_is_stuck_holds_nobody_up(other):
    line = PageLine()
    with line.turn():
        other.submit(line.turn()(int)).result(PATIENCE)


@pytest.mark.parametrize("crowded", [False, True])
def test_background_work_stops_for_a_page_only_when_pages_have_had_to_queue(other, monkeypatch, crowded):
    monkeypatch.setattr(page_line, "SECONDS_ALONE", 2 * PATIENCE)
    monkeypatch.setattr(page_line, "SECONDS_CROWDED", 2 * PATIENCE)
    monkeypatch.setattr(page_line, "LONGEST_PAUSE", 2 * PATIENCE)
    line, worked = PageLine(), threading.Event()
    with ThreadPoolExecutor(2) as learners, line.turn():
        for _ in range(2 * crowded):
            learners.submit(line.turn()(int))
        while line.crowded != crowded:
            time.sleep(0.001)
        other.submit(line.giving_way, worked.set)
        assert worked.wait(0.05 if crowded else PATIENCE) != crowded
    assert worked.wait(PATIENCE)
    assert other.submit(sys.gettrace).result() is None


def test_paused_work_goes_on_in_the_end_even_if_the_line_is_stuck(other, monkeypatch):
    monkeypatch.setattr(page_line, "LONGEST_PAUSE", 0.01)
    monkeypatch.setattr(PageLine, "crowded", True)
    line = PageLine()
    with line._front:
        assert other.submit(line.giving_way, lambda: "done").result(PATIENCE) == "done"
