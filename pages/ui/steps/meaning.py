"""Two words as rows of numbers, the map of words, the nearest messages, and the race."""

import re
from functools import cache

import numpy as np

from core.datasets import sms
from core.datasets.embeddings import CELLS, SIZE, lexicon
from core.learn.metrics import percent
from core.learn.scales import Scale
from core.steps import meaning
from core.steps.meaning import ANCHOR, COUNTS, DRAWS, EMBEDDING, two_places
from core.wording import counted
from pages.ui.figure.controls import button, pills, row, slider
from pages.ui.figure.handles import Track, point_handle
from pages.ui.figure.markup import Child, Node, NumberTable, by, div, el, listed, restyled, span, strong
from pages.ui.figure.panels import caption, detail, halves, headline, readout, score, tagged
from pages.ui.figure.plot import Axis, curve, note, plot, ring, route
from pages.ui.figure.scene import Scene
from pages.ui.runtime.settings import Setting

FEATURES = {COUNTS: "Word counts", EMBEDDING: "Embedding"}
COLOURS = {COUNTS: "faint", EMBEDDING: "accent"}
ACROSS, UP = ((np.arange(count) + 0.7) / (count + 0.4) for count in CELLS)
LABEL_ROOM = (2, 2)  # cells across and up that a word needs on a phone
COLUMNS = sorted((ANCHOR, *meaning.RIVALS))
TRACK = Scale(0.45, 1)


def pair_view(word: Setting[str], scene: Scene) -> list[Child]:
    likeness = by(word, get=lambda one: two_places(meaning.likeness_to_anchor(one)))
    embedded = scene.has("embedding")
    said = ("Likeness by embedding: ", strong(likeness), ". By word counts: ", strong("0"), ".")
    head = el("tr", el("td"), *(el("th", one, scope="col") for one in COLUMNS), el("td", "…"))
    rows = [
        caption(strong("As word counts."), " A few of the many columns."),
        el("table", el("tbody", head, _count_row(ANCHOR), by(word, get=_count_row)), css="count-table"),
    ]
    if embedded:
        rows += [
            caption(strong("As an embedding."), " A bar is coloured where both words go the same way."),
            by(word, get=lambda one: _embedding_row(ANCHOR, one)),
            by(word, get=lambda one: _embedding_row(one, ANCHOR)),
        ]
    return [
        readout(
            headline(f"“{ANCHOR}” and “", by(word, get=str), "”"),
            detail(*said if embedded else ["Columns in common: 0"]),
        ),
        scene.pointing("word", pills(word, "Second word")),
        scene.pointing("word", div(f"number-rows {'' if embedded else 'alone'}", *rows)),
    ]


def _count_row(word: str) -> Node:
    cells = (el("td", "1", css="one") if column == word else el("td", "0", css="zero") for column in COLUMNS)
    return el("tr", el("th", word, scope="row"), *cells, el("td", "…"))


def _embedding_row(word: str, other: str) -> Node:
    own, theirs = (lexicon().vectors[meaning.row_of(one)] for one in (word, other))
    paths = (
        el("path", d="".join(f"M{at + 0.5} 0v{-own[at]}" for at in np.flatnonzero(chosen)), css=css)
        for chosen, css in ((own * theirs > 0, "accent"), (own * theirs <= 0, "faint"))
    )
    shape = {"viewBox": f"0 -56 {SIZE} 112", "preserveAspectRatio": "none"}
    bars = el("svg", *paths, css="embedding-bars", role="img", aria_label=f"The {SIZE} numbers of {word}", **shape)
    return div("number-row", strong(word), bars)


@cache
def _spot(word: str) -> tuple[float, float]:
    column, row = meaning.cell_of(word)
    return float(ACROSS[column]), float(UP[row])


@cache
def _map_tables() -> tuple[NumberTable, NumberTable]:
    """For each cell: its word, and which of all the words are that word's neighbours."""
    near = np.array([np.isin(lexicon().words, list(meaning.neighbours(word))) for word in lexicon().words])
    return NumberTable(meaning.word_at()), NumberTable(near[meaning.word_at()])


@cache
def _labels() -> Node:
    """A phone has room to spell out only the landmarks, and shows the other words as dots."""
    landmarks, crowded = set(), np.zeros(len(lexicon().words), bool)
    for at, word in enumerate(lexicon().words):
        if not crowded[at]:
            landmarks.add(word)
            crowded |= (abs(lexicon().cells - lexicon().cells[at]) < LABEL_ROOM).all(axis=1)
    notes = (note(*_spot(word), word, css="" if word in landmarks else "minor") for word in lexicon().words)
    return div("map-words", *notes, aria_hidden="true")


@cache
def _about_each_word() -> tuple[list[str], list[Node]]:
    """Lines to its neighbours, and their list."""
    spokes, lists = [], []
    for word in lexicon().words:
        near = meaning.neighbours(word)
        spokes.append("".join(route(*np.transpose([_spot(word), _spot(other)])) for other in near))
        bars = (span("", f"{other} ", strong(two_places(value)), " ") for other, value in near.items())
        lists.append(span("near-words", *bars))
    return spokes, lists


def word_map(x: Setting[int], y: Setting[int], scene: Scene) -> list[Child]:
    picked, near = (table.at(x, y) for table in _map_tables())
    spokes, lists = (listed(picked, values) for values in _about_each_word())
    word = listed(picked, lexicon().words)
    the_map = plot(
        None,
        None,
        curve(spokes, "stroke accent"),
        over=[
            restyled(_labels(), near, ["far", "near"]),
            point_handle("Word picker", Track(x, ACROSS), Track(y, UP), word, hint="Drag me"),
        ],
        name="Map of words",
        alt="Words that are used alike gather in groups: money, animals, food, family, weather.",
    )
    nearest = readout(headline("Nearest to “", word, "”, by likeness"), lists)
    return [scene.pointing("map", div("stack word-map", nearest, the_map))]


def message_view(message: Setting[int], scene: Scene) -> list[Child]:
    lines = list(message.stops)
    following = listed(message, [*lines[1:], lines[0]])

    def chosen(line: int) -> Node:
        return span("message chosen", sms.short_list()[line].text)

    def column(features: int, line: int) -> Node:
        found = (_neighbour(message, line, other) for other in meaning.message_neighbours(line)[features])
        return div(
            f"near-messages {COLOURS[features]}", caption(strong(f"Nearest by {FEATURES[features].lower()}")), *found
        )

    columns = by(message, get=lambda line: halves(*(column(features, line) for features in FEATURES)))
    another = button("Next message", sets={message: following}, css="primary")
    return [scene.pointing("messages", div("stack", div("spread", readout(by(message, get=chosen)), another), columns))]


def _neighbour(message: Setting[int], line: int, other: int) -> Node:
    shared, found = meaning.shared_words(line, other), sms.short_list()[other]
    pieces = re.split(r"(<[a-z]+>|[A-Za-z0-9]+)", found.text)
    text = (el("mark", piece) if piece.lower() in shared else piece for piece in pieces if piece)
    tally = span("shared", tagged(found.is_spam), f" · shares {counted(len(shared), 'word') if shared else 'no word'}")
    return button(span("", *text), tally, sets={message: other}, css="message")


@cache
def _mistake_table(features: int) -> NumberTable:
    return NumberTable(~meaning.race()[features])


def race_view(examples: Setting[int], draw: Setting[int], scene: Scene) -> list[Child]:
    def lane(features: int) -> Node:
        crowd = div(
            "test-crowd", *(span(f"kind-{spam:d}") for spam in meaning.labels()[meaning.tested_rows()].tolist())
        )
        ratio = by(examples, draw, get=lambda size, number: meaning.score(features, size, number))
        marks = restyled(crowd, _mistake_table(features).at(examples, draw), ["dim", "wrong"])
        return div("lane", score(FEATURES[features], ratio, COLOURS[features]), marks)

    counts, embedding = (
        by(examples, get=lambda size, kind=kind: percent(meaning.average(kind, size))) for kind in FEATURES
    )
    averages = f"Average of {DRAWS} draws: word counts ", strong(counts), ", embedding ", strong(embedding), ". "
    again = button("Draw again", sets={draw: by(draw, get=lambda number: number % DRAWS + 1)})
    parts = (
        row(slider(examples, "Examples of each label"), scene.part("draws", again)),
        halves(*map(lane, FEATURES)),
        scene.part("draws", _track(examples, draw)),
        readout(detail(*averages if scene.has("draws") else (), "The baseline, always giving one label, gets 50%.")),
    )
    return [scene.pointing("race", div("stack race", *parts))]


def _track(examples: Setting[int], draw: Setting[int]) -> Node:
    def place(features: int, size: int, number: int) -> float:
        return float(TRACK.place(meaning.score(features, size, number).value))

    dots: list[Child] = []
    for features, height in ((COUNTS, 0.72), (EMBEDDING, 0.28)):
        for number in draw.stops:
            at = listed(examples, [place(features, size, number) for size in examples.stops])
            css = f"ring dot glides {COLOURS[features]}"
            sized = listed(draw, [f"{css} yours" if now == number else css for now in draw.stops])
            dots.append(_classed(ring(at, height + (number % 5 - 2) / 20), sized))
    return plot(
        Axis(TRACK, "Right on test messages", (0.5, 0.6, 0.7, 0.8, 0.9, 1), "{:.0%}".format),
        None,
        *dots,
        over=[note(0, 0.92, FEATURES[COUNTS], css="start"), note(0, 0.42, FEATURES[EMBEDDING], css="start")],
        name="Every draw's score",
        alt="With few examples the embedding's scores lie to the right of the counts'. With many they are level.",
        height=120,
    )


def _classed(node: Node, css: Child) -> Node:
    tag, attributes, children = node
    return tag, attributes | {"class": css}, children
