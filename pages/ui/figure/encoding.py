"""A figure as JSON. One that is the same wherever its handles stand is built and encoded once for all visitors."""

import json
import pickle
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Any

import numpy as np

from pages.ui.figure.markup import Child, Lookup, NumberTable, Part, Slice
from pages.ui.runtime.settings import Setting, spelt

MOST_KEPT = 256  # entries; a figure takes one or two, and about 60 KB


@dataclass(frozen=True)
class Encoded:
    parts: list[Part]  # the tree, the stops of its settings, then its tables
    settings: dict[str, Setting]
    presses: dict[str, partial]  # by the names that are sent in their place


def encoded(children: Sequence[Child]) -> Encoded:
    settings: dict[str, Setting] = {}
    tables: dict[NumberTable, int] = {}
    presses: dict[str, partial] = {}

    def plain(part: object) -> object:
        if isinstance(part, Lookup):
            return {"by": part.key, "values": part.values}
        if isinstance(part, Setting):
            return settings.setdefault(part.name, part).name
        if isinstance(part, Slice):
            return {"table": tables.setdefault(part.table, len(tables)), "keys": part.keys}
        if isinstance(part, partial):
            presses[name := f"{part.func.__name__}{part.args}"] = part
            return name
        if isinstance(part, np.generic | np.ndarray):
            return part.tolist()
        raise TypeError(f"A figure cannot hold {part!r}.")

    tree = json.dumps(children, default=plain, allow_nan=False, separators=(",", ":"))
    stops = json.dumps({name: list(map(spelt, setting.stops)) for name, setting in settings.items()})
    return Encoded([Part.of(tree), Part.of(stops), *(table.packed for table in tables)], settings, presses)


_kept: OrderedDict[object, Any] = OrderedDict()  # figures, and the names of the settings whose values they depend on


def encoded_once(draw: Callable[..., Sequence[Child]], arguments: Sequence[Any]) -> Encoded:
    """Kept under its arguments. Of a setting among them, the value counts only if `draw` has been seen to read it."""
    writer = _SettingsWriter(written := BytesIO())
    writer.dump(arguments)
    call, settings = (draw.__code__, written.getvalue()), writer.settings  # a screen's functions are new on each run

    def key(read: set[str]) -> object:
        return call, tuple((name, settings[name].value) for name in sorted(read))

    read = set(_kept.get(call, ()))
    if not (found := _kept.get(key(read))):
        found = encoded(draw(*_SettingsWatcher(call[1], settings, read).load()))
    for name, value in ((key(read), found), (call, read)):
        _kept.pop(name, None)
        _kept[name] = value
    while len(_kept) > MOST_KEPT:
        _kept.popitem(last=False)
    return replace(found, settings={name: settings[name] for name in found.settings})


class _SettingsWriter(pickle.Pickler):
    """Leaves out each setting's value, however deep in the arguments it lies."""

    def __init__(self, file: BytesIO) -> None:
        super().__init__(file)
        self.settings: dict[str, Setting] = {}

    def persistent_id(self, part: object) -> object:
        if not isinstance(part, Setting):
            return None
        self.settings[part.name] = part
        return part.name, pickle.dumps(part.stops)


class _SettingsWatcher(pickle.Unpickler):
    """Puts the values back, and adds to `read` the name of each one that is used."""

    def __init__(self, written: bytes, settings: dict[str, Setting], read: set[str]) -> None:
        super().__init__(BytesIO(written))
        self.settings, self.read = settings, read

    def persistent_load(self, pid: Any) -> Setting:
        return _WatchedSetting(self.settings[pid[0]], self.read)


class _WatchedSetting(Setting):
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __init__(self, setting: Setting, read: set[str]) -> None:
        vars(self).update(vars(setting), read=read)

    @property
    def value(self) -> Any:
        vars(self)["read"].add(self.name)
        return vars(self)["value"]
