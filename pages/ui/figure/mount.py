"""Send a figure to the browser, and put the settings that come back into the URL."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from pages.ui.figure.markup import Child, Lookup, Slice
from pages.ui.settings import Setting, spelt, store

# Streamlit loads a component as one module, so the files are joined and share a scope.
SCRIPT = "\n".join(file.read_text(encoding="utf-8") for file in sorted((Path(__file__).parent / "js").glob("*.js")))
_component = st.components.v2.component("figure", js=SCRIPT, isolate_styles=False)


def figure(*children: Child, key: str) -> None:
    """Show a figure. Keep whatever stands above it fixed: an element appearing there would remount it."""
    seen_key = f"{key}_seen"

    def take(edit: dict[str, Any] | None) -> bool:
        if not edit or edit["stamp"] <= st.session_state.get(seen_key, 0):
            return False
        st.session_state[seen_key] = edit["stamp"]
        store(edit["shared"])
        store(edit["private"], in_url=False)
        return True

    def on_edit() -> None:
        take(st.session_state[key].get("edit"))

    # A list, because Streamlit imports pandas to inspect a dict or a string.
    data = [encoded(children), st.session_state.get(seen_key, 0)]
    # The first run after a server restart has no callback yet, so an edit made meanwhile arrives only here.
    if take(_component(key=key, data=data, on_edit_change=on_edit).get("edit")):
        st.rerun()


def encoded(children: tuple[Child, ...]) -> str:
    """The tree as JSON, with each setting and table that it mentions given once."""
    settings: dict[str, Setting] = {}
    tables: dict[Any, int] = {}

    def plain(part: object) -> object:
        if isinstance(part, Lookup):
            return {"by": part.key, "values": part.values}
        if isinstance(part, Setting):
            return settings.setdefault(part.name, part).name
        if isinstance(part, Slice):
            return {"table": tables.setdefault(part.table, len(tables)), "keys": part.keys}
        if isinstance(part, np.generic | np.ndarray):
            return part.tolist()
        raise TypeError(f"A figure cannot hold {part!r}.")

    tree = json.dumps(children, default=plain, allow_nan=False, ensure_ascii=False, separators=(",", ":"))
    declared = {
        name: {"text": spelt(setting.value), "stops": list(map(spelt, setting.stops)), "shared": setting.in_url}
        for name, setting in settings.items()
    }
    packed = [{"shape": table.shape, "packed": table.packed} for table in tables]
    return f'{{"tree":{tree},"settings":{json.dumps(declared)},"tables":{json.dumps(packed)}}}'
