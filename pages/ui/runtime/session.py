"""What one visitor's session remembers. A widget's value is remembered under its key."""

import threading
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.state import SafeSessionState, SessionState

_guard_for_one_run = SafeSessionState.__init__
_locks: WeakValueDictionary[int, Any] = WeakValueDictionary()


def _guard_for_all_runs(guard: SafeSessionState, state: SessionState, yield_callback: Callable[[], None]) -> None:
    """Streamlit starts a run while the last is still ending, and gives each a lock of its own for the same state."""
    _guard_for_one_run(guard, state, yield_callback)
    object.__setattr__(guard, "_lock", _locks.setdefault(id(state), threading.RLock()))


SafeSessionState.__init__ = _guard_for_all_runs  # type: ignore[method-assign, assignment]


def kept(name: str, make: Callable[[], Any]) -> Any:
    """This visitor's own object, made on first use."""
    try:
        return st.session_state[name]
    except KeyError:
        st.session_state[name] = made = make()
        return made


def keep(name: str, value: object) -> None:
    st.session_state[name] = value


def recall(name: str, default: Any = None) -> Any:
    return st.session_state.get(name, default)


def take(name: str, default: Any = None) -> Any:
    """Recall it, and forget it."""
    return st.session_state.pop(name, default)
