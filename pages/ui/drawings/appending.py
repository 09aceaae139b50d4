"""A button for taps that must all count, however fast they come."""

from typing import Any

from pages.ui.figure.markup import Child, Node, el
from pages.ui.settings import Setting


def append_button(
    entries: Setting[str], entry: Any, *label: Child, most: int, css: str = "", **attributes: Any
) -> Node:
    """Adds an entry to a list joined by dots. The browser holds the list, so a tap need not wait for Python."""
    does = {"collect": entries, "kind": entry, "tracks": [], "most": most}
    return el("button", *label, css=f"button {css}", type="button", does=does, **attributes)
