"""Chrome restyles whatever any selector picks after a `:has()` on every frame of a drag, so that must be little."""

import re
from pathlib import Path

import pytest

SHEETS = sorted((Path(__file__).parents[2] / "pages").rglob("*.css"))


def outside_brackets(text, separators):
    pieces, depth = [""], 0
    for letter in text:
        depth += (letter in "([") - (letter in ")]")
        if depth == 0 and letter in separators:
            pieces.append("")
        else:
            pieces[-1] += letter
    return [piece.strip() for piece in pieces if piece.strip()]


def selectors(sheet):
    """Those that apply on a screen, with nested ones written out in full."""
    sheet = re.sub(r"/\*.*?\*/|\"[^\"\n]*\"|'[^'\n]*'", "", sheet, flags=re.DOTALL)
    around = [[""]]
    for text, mark in re.findall(r"([^{};]*)([{};])", sheet):
        if mark == "}":
            around.pop()
        elif mark == "{" and text.strip().startswith("@"):
            around.append([] if text.split() == ["@media", "print"] else around[-1])
        elif mark == "{":
            inner = [one if "&" in one else f"& {one}" for one in outside_brackets(text, ",")]
            around.append([one.replace("&", outer).strip() for outer in around[-1] for one in inner])
            yield from around[-1]


def picks_little(selector):
    """Whether it ends in a class, an id or a tag, or in a choice of those."""
    last = outside_brackets(selector, " \n>+~")[-1]
    if re.match(r"[a-z]", last) or len(outside_brackets(f"*{last}", ".#")) > 1:
        return True
    choices = (re.fullmatch(r"(?:is|where)\((.*)\).*", part, re.DOTALL) for part in outside_brackets(last, ":"))
    return any(all(map(picks_little, outside_brackets(choice[1], ","))) for choice in choices if choice)


def slow_selectors(sheet):
    follows_has = (one for one in selectors(sheet) if ":has(" in "".join(outside_brackets(one, " \n>+~")[:-1]))
    return [one for one in follows_has if not picks_little(one)]


def test_no_sheet_makes_a_drag_restyle_the_page():
    slow = {sheet.name: slow_selectors(sheet.read_text(encoding="utf-8")) for sheet in SHEETS}
    assert slow
    assert {name: found for name, found in slow.items() if found} == {}


@pytest.mark.parametrize(
    ("sheet", "slow"),
    [
        (".a:has(.b) > * { gap: 0; }", True),
        (".a:has(.b) tr > :nth-child(3) { gap: 0; }", True),
        ('.c, .a:not(:has(.b)) [data-testid="stMain"] { gap: 0; }', True),
        (".a:has(.b) :is(.c, .d > *) { gap: 0; }", True),
        (".a:has(.b) :not(.c) { gap: 0; }", True),
        ("@media (width < 9px) { .a:has(.b) { gap: 0; > * { gap: 0; } } }", True),
        (".a:has(.b) :is(td, .c):nth-child(3) { gap: 0; }", False),
        (".a > :has(~ * .b), .a > * { gap: 0; }", False),
        ("@media print { .a:has(.b) * { gap: 0; } }", False),
    ],
)
def test_slow_selectors_are_told_from_quick_ones(sheet, slow):
    assert bool(slow_selectors(sheet)) == slow
