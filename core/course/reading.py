"""Read a TOML file into dataclasses. Their annotations are the schema, and a fault names the file and the key."""

import tomllib
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

T = TypeVar("T")
KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "a table"}
_hints = cache(get_type_hints)


class LessonError(ValueError):
    """Says which key is wrong, and how. Each table on the way out puts its own name in front."""


def read_as(kind: type[T], file: Path, **given: object) -> T:
    """`given` fills fields of those names at any depth. Things with an `id` are written as tables of that name."""
    try:
        return _built(kind, tomllib.loads(file.read_text(encoding="utf-8")), "", given)
    except (OSError, ValueError) as fault:
        raise LessonError(f"{file.name}: {fault}") from None


def _built(kind: Any, value: Any, path: str, given: dict[str, object]) -> Any:
    container, item = get_origin(kind), [None, *filter(lambda one: one is not ..., get_args(kind))][-1]
    named = container is tuple and "id" in getattr(item, "__annotations__", ())
    written: Any = dict if named or is_dataclass(kind) else list if container is tuple else container or kind
    if not isinstance(value, written):
        raise LessonError(f"{path} must be {KINDS[written]}, not {value!r:.40}")
    if named or container is dict:
        parts = {key: _built(item, one, f"{path}.{key}", given | {"id": key}) for key, one in value.items()}
        return tuple(parts.values()) if named else parts
    if container is tuple:
        return tuple(_built(item, one, f"{path}[{place}]", given) for place, one in enumerate(value, 1))
    return _filled(kind, value, f"{path}." if path else "", given) if is_dataclass(kind) else value


def _filled(kind: Any, table: dict[str, Any], prefix: str, given: dict[str, object]) -> Any:
    hints = _hints(kind)
    parts = {key: value for key, value in given.items() if key in hints}
    for key, value in table.items():
        if key not in hints or key in given:
            raise LessonError(f"{prefix}{key} is not one of {', '.join(one for one in hints if one not in given)}")
        parts[key] = _built(hints[key], value, prefix + key, given | {"id": key})
    for field in fields(kind):
        if field.name not in parts and field.default is field.default_factory is MISSING:
            raise LessonError(f"{prefix}{field.name} is missing")
    try:
        return kind(**parts)
    except LessonError as fault:
        raise LessonError(f"{prefix}{fault}") from None
