"""A lookup over settings that have too many stops to combine."""

from collections.abc import Callable, Sequence
from typing import Any

from pages.ui.figure.markup import Lookup
from pages.ui.settings import Setting


def by_one_change(settings: Sequence[Setting], get: Callable[..., Any]) -> Any:
    """Like `by`, but only for one setting moving while the others stay as they are, which is all that a drag needs.

    Its size is the sum of their stops rather than the product. Python reruns before a second one is dragged.
    """
    now = [setting.value for setting in settings]
    found = get(*now)
    for place, setting in enumerate(settings):
        moved = (get(*now[:place], stop, *now[place + 1 :]) if stop != now[place] else found for stop in setting.stops)
        found = Lookup(setting, list(moved))
    return found
