"""Send a figure to the browser, and put the settings that come back into the URL."""

from collections.abc import Callable, Collection, Sequence
from secrets import token_hex
from typing import Any

from pages.ui.figure.encoding import Encoded, encoded, encoded_once
from pages.ui.figure.markup import Child
from pages.ui.runtime.loader import component
from pages.ui.runtime.progress import visit
from pages.ui.runtime.session import keep, kept, recall, take
from pages.ui.runtime.settings import spelt, store

_component = component("figure")


def figure(*children: Child, key: str, then: Callable[[], None] | None = None) -> None:
    """Show a figure. Keep whatever stands above it fixed: an element appearing there would remount it.

    `then` ends the callback in which the learner's gestures are applied.
    """
    _mount(encoded(children), key, then)


def figure_once(draw: Callable[..., Sequence[Child]], *arguments: Any, key: str) -> None:
    """Show `draw(*arguments)`, which all visitors share. It must depend on nothing else, and get no typed text."""
    _mount(encoded_once(draw, arguments), key)


def _mount(drawn: Encoded, key: str, then: Callable[[], None] | None = None) -> None:
    seen_key = f"{key}_seen"
    presses = kept(f"{key}_presses", dict)  # of earlier runs too, as a press may be slow to arrive
    informed = visit().informed

    def on_edit() -> None:
        edit = recall(key).get("edit") or {"held": (), "gestures": ()}
        keep("parts_held", (edit["held"], set()))
        for gesture in edit["gestures"]:
            if not informed and gesture.get("press") not in (None, *presses):
                break  # after a restart, its button returns with the saved progress; the browser will send it again
            if gesture["stamp"] > recall(seen_key, 0):
                keep(seen_key, gesture["stamp"])
                kept("figures_used", set).add(key)
                store(gesture["shared"])
                store(gesture["private"], in_url=False)
                if press := presses.get(gesture.get("press")):
                    press()
        if then:
            then()

    presses.update(drawn.presses)
    settings = {name: {"text": spelt(one.value), "shared": one.in_url} for name, one in drawn.settings.items()}
    held = _held_for(key)  # after a gesture, often only the settings' values differ
    fresh = [(digest, None if digest in held else text) for digest, text in drawn.parts]
    session = kept("figure_session", lambda: token_hex(4))
    # A list, because Streamlit imports pandas to inspect a dict or a string.
    _component(key=key, data=[settings, recall(seen_key, 0), fresh, session], on_edit_change=on_edit)


def _held_for(key: str) -> Collection[str]:
    """The parts that the browser held at the last gesture. Each figure trusts that once, as old parts are dropped."""
    held, answered = recall("parts_held", ((), set()))
    if key in answered:
        return ()
    answered.add(key)
    return held


def figures_used() -> set[str]:
    """The keys of the figures that the learner has used since this was last asked."""
    return take("figures_used", set())
