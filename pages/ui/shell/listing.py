"""Python code in colour. Streamlit's own highlighter is a download of 1.6 MB."""

import tokenize
from collections.abc import Iterator
from io import StringIO
from itertools import accumulate
from keyword import iskeyword

from pages.ui.figure import Child, Node, div, el, span
from pages.ui.shell.links import copy_button


def listing(code: str) -> Node:
    shown = el("pre", el("code", *_coloured(code)))
    return div("listing", shown, copy_button("Code", "quiet", code=code))


def _coloured(code: str) -> Iterator[Child]:
    line_starts, reached = [0, *accumulate(map(len, StringIO(code)))], 0
    for token in tokenize.generate_tokens(StringIO(code).readline):
        if kind := _kind(token):
            start, end = (line_starts[line - 1] + column for line, column in (token.start, token.end))
            yield code[reached:start]
            yield span(kind, code[start:end])
            reached = end
    yield code[reached:]


def _kind(token: tokenize.TokenInfo) -> str:
    if token.type == tokenize.NAME:
        return "keyword" if iskeyword(token.string) else ""
    return {tokenize.COMMENT: "comment", tokenize.STRING: "string", tokenize.NUMBER: "numeral"}.get(token.type, "")
