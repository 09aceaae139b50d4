"""A post to edit, and the row of numbers that it becomes."""

from collections.abc import Iterator

from core.posts import LIMITS, Block, Post, UnreadablePost, harassment_row, size_of, views_row
from pages.ui.figure.controls import row, text_box
from pages.ui.figure.markup import Child, Node, div, el, span, strong
from pages.ui.figure.panels import caption, detail, headline, readout
from pages.ui.figure.plot import along
from pages.ui.settings import free_text

TONES = ("accent", "kind-2", "faint")


def post_view(about_views: bool) -> list[Child]:
    fields = {name: free_text(f"post_{name}", first, in_url=False) for name, first in Post()._asdict().items()}
    post = Post(*(field.value for field in fields.values()))

    def box(name: str, label: str, lines: int = 1, **attributes: str) -> Node:
        limit = f" ({len(fields[name].value):,} of {LIMITS[name]})" if name in LIMITS else ""
        return text_box(fields[name], label + limit, lines, spellcheck="false", autocomplete="off", **attributes)

    counts = box("followers", "Followers", inputmode="numeric"), box("following", "Following", inputmode="numeric")
    account = box("date", "Date", type="date") if about_views else div("account", *counts)
    author = None if about_views else row(box("name", "Display name"), box("handle", "@handle"))
    card = div(
        "post",
        span("avatar", post.name.strip()[:1].upper(), aria_hidden="true"),
        author,
        box("text", "Text", 2),
        account,
    )
    try:
        blocks = views_row(post) if about_views else harassment_row(post)
    except UnreadablePost as problem:
        return [card, readout(headline("No row yet"), detail(str(problem)))]
    width, filled = size_of(blocks)
    return [
        card,
        readout(headline(f"One row of {width:,} numbers. All but {filled} are 0.")),
        div("whole-row", *map(_barcode, blocks, TONES), role="img", aria_label="The whole row: nearly all of it is 0."),
        div("blocks", *map(_close_up, blocks, TONES), tabindex=0, role="group", aria_label="The row, close up"),
        caption("Text columns are borrowed from real text messages. A dashed piece has no column, so it is lost."),
    ]


def _barcode(block: Block, tone: str) -> Node:
    places = [
        along((cell.column + 0.5) / block.width) for cell in block.cells if cell.column is not None and cell.value
    ]
    ticks = (el("line", x1=place, x2=place, y2="100%") for place in places)
    return el("svg", *ticks, css=tone, style={"flex-grow": block.width})


def _close_up(block: Block, tone: str) -> Node:
    title = div("block-title", strong(block.title), f" · {block.width:,} columns")
    return div(tone, title, div("cells", *_cells(block)))


def _cells(block: Block) -> Iterator[Node]:
    """Each cell, with the runs of zeros between them drawn short."""
    following = 0
    for name, value, column in block.cells:
        if column is not None:
            yield from _zeros(column - following)
            following = column + 1
        shown = name.replace(" ", "␣") if len(name) == 3 else name
        number = "–" if column is None else f"{value}"
        yield span(f"column-cell {'lost' if column is None else ''}", el("bdi", shown), strong(number))
    yield from _zeros(block.width - following)


def _zeros(count: int) -> list[Node]:
    return [span("zeros", "0…0" if count > 1 else "0", data_tip=f"{count:,} × 0")] if count else []
