"""How a link asks for a step to be shown: as usual, as its figure alone, or guided from its first beat."""

from core.course.lessons import steps
from core.course.links import SHOW, WAYS
from pages.ui.runtime.session import recall
from pages.ui.runtime.settings import one_of, shared


def showing() -> str | None:
    asked = SHOW in shared() and recall("screen") in steps()
    return one_of(SHOW, (None, *WAYS), None).value if asked else None
