"""The tree that describes a figure. Any child, attribute or style in it may be a lookup.

The browser builds elements and text nodes from the tree and never parses it as HTML, so text stays text.
"""

import zlib
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha1
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from pages.ui.runtime.settings import Setting

Node: TypeAlias = tuple[str, dict[str, Any], Sequence[Any]]
Child: TypeAlias = "Node | Lookup | str | None"


class Part(NamedTuple):
    """A piece of JSON, which is not sent to a browser that holds its digest."""

    digest: str
    text: str

    @classmethod
    def of(cls, text: str) -> "Part":
        return cls(sha1(text.encode(), usedforsecurity=False).hexdigest()[:16], text)


class NumberTable:
    """Whole numbers from 0 to 255, too many to spell out: a stack of maps, say. Packing takes time, so cache it."""

    def __init__(self, numbers: np.ndarray) -> None:
        if numbers.size and not 0 <= numbers.min() <= numbers.max() <= 255:
            raise ValueError(f"A table holds 0 to 255, not {numbers.min()} to {numbers.max()}.")
        self.shape = numbers.shape
        self.stops = range(int(numbers.max(initial=0)) + 1)
        packed = b64encode(zlib.compress(numbers.astype(np.uint8).tobytes())).decode()
        self.packed = Part.of(f'{{"shape":{list(self.shape)},"packed":"{packed}"}}')

    def at(self, *keys: Setting) -> "Slice":
        """What is left when these settings index the leading axes."""
        if tuple(len(key.stops) for key in keys) != self.shape[: len(keys)]:
            raise ValueError(f"The stops of {[key.name for key in keys]} do not fit a table of shape {self.shape}.")
        return Slice(self, keys)


@dataclass(frozen=True)
class Slice:
    table: NumberTable
    keys: tuple[Setting, ...]

    @cached_property
    def stops(self) -> range:
        return self.table.stops


@dataclass(frozen=True)
class Lookup:
    """One value for each stop of a setting, or for each number that a cell of a table may hold."""

    key: Setting | Slice
    values: list[Any]

    def map(self, change: Callable[[Any], Any]) -> "Lookup":
        return Lookup(self.key, [mapped(value, change) for value in self.values])


def by(*keys: Setting | Slice, get: Callable[..., Any]) -> Any:
    """`by(k, x, get=f)` stands for `f(k, x)`, worked out now for every combination of stops."""
    if not keys:
        return get()
    key, *others = keys
    return Lookup(key, [by(*others, get=partial(get, stop)) if others else get(stop) for stop in key.stops])


def listed(key: Setting | Slice, values: Sequence[Any] | np.ndarray) -> Lookup:
    """A lookup whose values are already worked out, one for each stop."""
    if len(values) != len(key.stops):
        raise ValueError(f"Got {len(values)} values for {len(key.stops)} stops.")
    return Lookup(key, values.tolist() if isinstance(values, np.ndarray) else list(values))


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """Apply `change` to a plain value, or to every value of a lookup."""
    return value.map(change) if isinstance(value, Lookup) else change(value)


def el(tag: str, *children: Child, css: Any = None, **attributes: Any) -> Node:
    """An HTML or SVG element. `css` is its class; `aria_label` becomes `aria-label`; `style` is a dict."""
    named = {name.replace("_", "-"): value for name, value in attributes.items() if value is not None}
    return tag, named | {"class": css} if css else named, children


def div(css: Any, *children: Child, **attributes: Any) -> Node:
    return el("div", *children, css=css, **attributes)


def span(css: Any, *children: Child, **attributes: Any) -> Node:
    return el("span", *children, css=css, **attributes)


def strong(*children: Child) -> Node:
    return el("strong", *children)


def restyled(group: Node, states: Slice, names: Sequence[str]) -> Node:
    """Give the group's i-th child `data-state=names[states[i]]`. "hidden" and "dim" are styled already."""
    tag, attributes, children = group
    return tag, attributes | {"paint": {"kind": "states", "states": states, "names": names}}, children
