"""Controls inside a figure. Each repaints at once from the lookups, then tells Python, which reruns the step."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pages.ui.figure.markup import Child, Lookup, Node, by, div, el, mapped, span
from pages.ui.figure.scene import Scene
from pages.ui.runtime.settings import Setting, spelt


def row(*controls: Child) -> Node:
    return div("controls", *controls)


def slider(setting: Setting, name: str, shown: Callable[[Any], str] = spelt) -> Node:
    """Everything that depends on its setting must be a lookup, so that it moves while the slider is held."""
    first, count = setting.stops[0], len(setting.stops)
    low = first if isinstance(first, int) and setting.stops == tuple(range(first, first + count)) else 0
    text = by(setting, get=shown)
    track = el(
        "input",
        type="range",
        min=low,
        max=low + count - 1,
        value=Lookup(setting, list(range(low, low + count))),
        aria_label=name,
        aria_valuetext=text,
        does={"slide": setting},
    )
    return div("slider", span("control-name", name), track, span("control-value", text))


def button(
    *label: Child, sets: Mapping[Setting, object] = {}, press: partial | None = None, css: str = "", **attributes: Any
) -> Node:
    """`sets` gives each setting a value, which may be a lookup. `css="primary"` marks the main action.

    Where the outcome depends on the state, use `press`: Python calls it once for each press, in order with the other
    gestures. It must read the settings afresh, and its arguments must be short and plain, as they make its name.
    """
    does: dict[str, object] = {"assign": [(setting, mapped(value, spelt)) for setting, value in sets.items()]}
    does |= {"press": press} if press else {}
    return el("button", *label, css=f"button {css}", type="button", does=does, **attributes)


def option(setting: Setting, stop: object, *label: Child, css: str = "", **attributes: Any) -> Node:
    """A button that stays pressed while the setting has this value."""
    return button(*label, sets={setting: stop}, css=css, aria_pressed=_holds(setting, stop), **attributes)


def toggle(setting: Setting, stop: object, *label: Child, css: str = "") -> Node:
    """An `option` that a second press lets go, which sets the setting to None."""
    target = by(setting, get=lambda value: None if value == stop else stop)
    return button(*label, sets={setting: target}, css=css, aria_pressed=_holds(setting, stop))


def pills(setting: Setting, name: str, shown: Callable[[Any], Child] = spelt) -> Node:
    return div("pills", *(option(setting, stop, shown(stop)) for stop in setting.stops), role="group", aria_label=name)


def view_tabs(scene: Scene, view: Setting[str], names: Mapping[str, str], name: str = "View") -> Node | None:
    """The choice among a figure's pictures. Until everything is on show, the beats make it."""
    return div("views", pills(view, name, names.__getitem__)) if scene.everything else None


def switch(setting: Setting, *label: Child, on: object = True, off: object = False) -> Node:
    checked = by(setting, get=lambda value: "false" if value == off else "true")
    flipped = by(setting, get=lambda value: on if value == off else off)
    text = span("", *label)
    return button(span("knob"), text, sets={setting: flipped}, css="switch", role="switch", aria_checked=checked)


def menu(setting: Setting, name: str, shown: Callable[[Any], str] = spelt, press: partial | None = None) -> Node:
    """Python calls `press` after each choice, as it does for a `button`."""
    options = (el("option", shown(stop), value=spelt(stop)) for stop in setting.stops)
    does = {"enter": setting, "press": press} if press else {"enter": setting}
    return _field(name, el("select", *options, value=by(setting, get=spelt), aria_label=name, does=does))


def number_box(setting: Setting[float], name: str) -> Node:
    """For an `any_number` setting. A number out of range is refused with the reason, and the old one returns."""
    limits = {"min": spelt(setting.stops[0]), "max": spelt(setting.stops[-1]), "step": "any", "required": True}
    return _field(name, el("input", type="number", value=by(setting, get=spelt), does={"enter": setting}, **limits))


def text_box(setting: Setting[str], name: str, lines: int = 1, **attributes: Any) -> Node:
    """For a `free_text` setting; Python hears of each pause in typing."""
    tag, size = ("textarea", lines) if lines > 1 else ("input", None)
    box = el(tag, rows=size, value={"text": setting}, aria_label=name, does={"type": setting}, **attributes)
    return _field(name, box, css="field wide")


def play_button(setting: Setting, seconds: float) -> Node:
    """Runs through a setting's stops in so many seconds, and pauses when pressed again."""
    labels = span("when-still", "Play"), span("when-playing", "Pause")
    return el("button", *labels, css="button primary", type="button", does={"play": setting, "seconds": seconds})


def word_button(text: Setting[str], word: str, *label: Child, **attributes: Any) -> Node:
    """Adds a word to what has been typed. The browser joins it on, as Python may not have heard the last keys yet."""
    return el("button", *label, css="button", type="button", does={"append": text, "word": word}, **attributes)


def entry_button(entries: Setting[str], entry: Any, *label: Child, most: int, css: str = "", **attributes: Any) -> Node:
    """Adds an entry to a list joined by dots. The browser holds the list, so a tap need not wait for Python."""
    does = {"collect": entries, "kind": entry, "tracks": [], "most": most}
    return el("button", *label, css=f"button {css}", type="button", does=does, **attributes)


def undo_button(collected: Setting[str], **attributes: Any) -> Node:
    """Takes the last entry off a list that a plot `collects`."""
    return el("button", "Undo", css="button", type="button", does={"undo": collected}, **attributes)


def _holds(setting: Setting, stop: object) -> Lookup:
    return by(setting, get=lambda value: "true" if value == stop else "false")


def _field(name: str, control: Node, css: str = "field") -> Node:
    return el("label", span("control-name", name), control, css=css)
