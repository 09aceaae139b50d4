"""A link to the picture on show, and a word about any part of a link that could not be read."""

from urllib.parse import urlencode

from core.course.links import RESERVED
from core.course.progress.study import settings_left
from pages.ui.figure import Node, div, el, span
from pages.ui.runtime.progress import progress
from pages.ui.runtime.settings import shared, unread


def copy_link() -> Node:
    query = urlencode({name: text for name, text in shared().items() if name not in (*unread(), *RESERVED)})
    return copy_button("Link", "quiet", link=f"?{query}")


def copy_button(name: str, css: str, **what: str) -> Node:
    """`what` is a `link`, which may be relative, or the `code` that stands before the button."""
    labels = span("when-idle", f"Copy {name.lower()}"), span("when-copied", f"{name} copied")
    return el("button", *labels, css=f"button {css}", type="button", does={"copy": what}, aria_live="polite")


def link_trouble(screen: str) -> Node | None:
    """The learner's own link may hold leftovers from another view, which are no news."""
    names = [name for name in unread() if shared()[name] != settings_left(progress(), screen).get(name)]
    words = f"Part of this link could not be read, and was left out: {', '.join(f'“{name}”' for name in names)}."
    return div("link-trouble", words, role="status") if names else None
