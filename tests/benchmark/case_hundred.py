"""The `class` case with a hundred learners. It stands apart so that a miss repeats only itself."""

from tests.benchmark.case_class import hold_class


def measure(bench):
    yield from hold_class(bench, 100)
