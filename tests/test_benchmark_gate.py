"""The benchmark's verdicts, on made-up rows."""

from tests.benchmark.gate import BROKEN, fails, judged
from tests.benchmark.timing import Row


def run(*laps):
    """The verdict on a control of /cutoff that takes these times in turn, and the screens of each try."""
    times, tried = iter(laps), []

    def measure(screens):
        tried.append(screens)
        return [Row("voting: k", 10, 100), Row("cutoff: Find", next(times), 100)]

    return [fails(row) for row in judged(measure, ["voting", "cutoff"])], tried


def test_a_lone_slow_lap_is_measured_again_and_forgiven():
    assert run(180, 60) == ([False, False], [["voting", "cutoff"], ["cutoff"]])


def test_a_row_that_is_slow_every_time_fails():
    assert run(180, 150, 101) == ([False, True], [["voting", "cutoff"], ["cutoff"], ["cutoff"]])


def test_a_case_that_breaks_down_is_tried_again_and_fails_if_it_never_ends():
    def lap(screens):
        if (time := next(times)) is None:
            raise TimeoutError
        assert time
        yield Row("cutoff: Find", time, 100)

    times = iter([None, 60])
    assert [(row.value, fails(row)) for row in judged(lap, [])] == [(60, False)]
    times = iter([0, 60])
    assert [row.name for row in judged(lap, []) if fails(row)] == [BROKEN]
    times = iter([180, None, None, None])
    assert [row.name for row in judged(lap, []) if fails(row)] == ["cutoff: Find", BROKEN]
