"""Figures: Python describes every state of a drawing, and the browser paints the one asked for.

Import these names from here or, when they would not fit on one line, from their modules.
"""

from pages.ui.figure.controls import (
    button,
    entry_button,
    menu,
    number_box,
    option,
    pills,
    play_button,
    row,
    slider,
    switch,
    text_box,
    toggle,
    undo_button,
    view_tabs,
    word_button,
)
from pages.ui.figure.handles import Track, awaited_marks, collects, cursor, line_handle, point_handle
from pages.ui.figure.long_numbers import LongNumbers
from pages.ui.figure.lookups import blur_if_any_moves, blur_if_two_move, by_one_change
from pages.ui.figure.markup import (
    Child,
    Lookup,
    Node,
    NumberTable,
    Slice,
    by,
    div,
    el,
    listed,
    mapped,
    restyled,
    span,
    strong,
)
from pages.ui.figure.mount import figure, figure_once
from pages.ui.figure.panels import (
    beside,
    caption,
    confusion_table,
    detail,
    halves,
    headline,
    key,
    legend,
    readout,
    score,
    tagged,
)
from pages.ui.figure.plot import (
    SHAPES,
    Axis,
    along,
    box,
    curve,
    dust,
    line,
    mark,
    marks,
    note,
    placed,
    plot,
    ring,
    rings,
    route,
    stamps,
)
from pages.ui.figure.regions import regions, shaded_regions, shaded_table, spokes
from pages.ui.figure.scene import Scene

__all__ = ["button", "entry_button", "menu", "number_box", "option", "pills", "play_button"]
__all__ += ["row", "slider", "switch", "text_box", "toggle", "undo_button", "view_tabs", "word_button"]
__all__ += ["Track", "awaited_marks", "collects", "cursor", "line_handle", "point_handle"]
__all__ += ["LongNumbers"]
__all__ += ["blur_if_any_moves", "blur_if_two_move", "by_one_change"]
__all__ += ["Child", "Lookup", "Node", "NumberTable", "Slice", "by", "div"]
__all__ += ["el", "listed", "mapped", "restyled", "span", "strong"]
__all__ += ["Scene", "figure", "figure_once"]
__all__ += ["beside", "caption", "confusion_table", "detail", "halves", "headline"]
__all__ += ["key", "legend", "readout", "score", "tagged"]
__all__ += ["SHAPES", "Axis", "along", "box", "curve", "dust", "line", "mark"]
__all__ += ["marks", "note", "placed", "plot", "ring", "rings", "route", "stamps"]
__all__ += ["regions", "shaded_regions", "shaded_table", "spokes"]
