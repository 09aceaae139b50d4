"""Embeddings against word counts: which words and messages are neighbours, and which needs fewer examples."""

from collections import Counter
from functools import cache
from typing import Any

import numpy as np

from core.course.beats import Goal
from core.course.lessons import Facts
from core.datasets import sms
from core.datasets.embeddings import CELLS, SIZE, lexicon, message_vectors
from core.datasets.text import words
from core.learn.metrics import Ratio, percent

ANCHOR = "cash"
RIVALS = ("cat", "banana", "money", "rain", "bank", "school")
NEIGHBOURS = 5
OPPOSITES = """buy-sell cheap-expensive rich-poor win-lose winner-lose early-late fast-slow quick-slow good-bad
warm-cold hot-cold hot-cool warm-cool big-small big-tiny large-small large-tiny huge-small huge-tiny love-hate laugh-cry
smile-cry happy-sad happy-unhappy glad-sad cheerful-sad cheerful-unhappy day-night morning-evening morning-night
summer-winter spring-autumn tomorrow-yesterday hello-goodbye ill-healthy sun-moon free-expensive black-white
king-queen prince-princess mother-father sister-brother aunt-uncle daughter-son teacher-student"""
FIRST_MESSAGE = 1875
SIZES = (5, 10, 20, 100, 400)  # examples of each label
DRAWS = 20
LEVEL = 0.025  # a lead smaller than this is hardly a lead
COUNTS, EMBEDDING = 0, 1


def likenesses(vectors: np.ndarray) -> np.ndarray:
    """[row, row]: the cosine of the angle between each pair."""
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units @ units.T


def nearest(likeness: np.ndarray, row: int, how_many: int) -> list[int]:
    others = (other for other in np.argsort(-likeness[row], kind="stable").tolist() if other != row)
    return [other for other in others if likeness[row, other] > 0][:how_many]


@cache
def word_likenesses() -> np.ndarray:
    return likenesses(lexicon().vectors)


def row_of(word: str) -> int:
    return lexicon().words.index(word)


def likeness_to_anchor(word: str) -> float:
    return float(word_likenesses()[row_of(ANCHOR), row_of(word)])


@cache
def neighbours(word: str) -> dict[str, float]:
    row = row_of(word)
    return {lexicon().words[one]: word_likenesses()[row, one] for one in nearest(word_likenesses(), row, NEIGHBOURS)}


@cache
def word_at() -> np.ndarray:
    """[column, row]: the word nearest to each cell of the map."""
    cells = np.argwhere(np.ones(CELLS))
    return (((cells[:, None] - lexicon().cells) / CELLS) ** 2).sum(axis=2).argmin(axis=1).reshape(CELLS)


def cell_of(word: str) -> tuple[int, int]:
    return tuple(lexicon().cells[row_of(word)].tolist())


def opposite_among_neighbours(word: str) -> str:
    pairs = [set(pair.split("-")) for pair in OPPOSITES.split()]
    return next((other for other in neighbours(word) if {word, other} in pairs), "")


@cache
def message_neighbours(line: int) -> tuple[list[int], list[int]]:
    """The lines of the two most alike on the short list, by word counts and by embedding."""
    lines, every_line = list(sms.short_list()), [message.line for message in sms.messages()]
    bags = [Counter(words(message.text)) for message in sms.short_list().values()]
    vocabulary = sorted(set().union(*bags))
    counts = np.array([[bag[word] for word in vocabulary] for bag in bags])
    vectors = message_vectors()[np.searchsorted(every_line, lines)].astype(float)
    by_counts, by_embedding = (nearest(likenesses(rows), lines.index(line), 2) for rows in (counts, vectors))
    return [lines[row] for row in by_counts], [lines[row] for row in by_embedding]


@cache
def shared_words(line: int, other: int) -> set[str]:
    return set(words(sms.short_list()[line].text)) & set(words(sms.short_list()[other].text))


def matched_without_words(line: int) -> bool:
    return not shared_words(line, message_neighbours(line)[EMBEDDING][0])


def next_match_without_words() -> int:
    return next(line for line in sms.short_list() if line > FIRST_MESSAGE and matched_without_words(line))


@cache
def labels() -> np.ndarray:
    return np.array([message.is_spam for message in sms.messages()])


@cache
def rows_by_label(held_out: bool) -> tuple[np.ndarray, ...]:
    chosen = np.array([message.line % sms.HELD_OUT_EVERY == 0 for message in sms.messages()]) == held_out
    return tuple(np.flatnonzero(chosen & (labels() == label)) for label in (False, True))


def tested_rows() -> np.ndarray:
    """Every held-out spam and as many good messages, so that neither label is a good guess."""
    good, spam = rows_by_label(held_out=True)
    return np.concatenate([good[: len(spam)], spam])


def drawn_rows(size: int, draw: int) -> np.ndarray:
    random = np.random.RandomState(draw)  # as pandas draws, so that the snippet gets the same examples
    return np.concatenate([random.permutation(rows)[:size] for rows in rows_by_label(held_out=False)])


@cache
def word_counts() -> Any:
    from sklearn.feature_extraction.text import CountVectorizer

    return CountVectorizer(token_pattern=r"\w+").fit_transform(message.text for message in sms.messages())


def marked(model: Any, features: int, size: int, draw: int) -> np.ndarray:
    """Whether each test message is labelled rightly. The vocabulary is that of the drawn examples alone."""
    taught, tested = drawn_rows(size, draw), tested_rows()
    if features == COUNTS:
        known = np.unique(word_counts()[taught].indices)
        examples, tests = (word_counts()[rows][:, known] for rows in (taught, tested))
    else:
        examples, tests = (message_vectors()[rows] / 100 for rows in (taught, tested))
    return model.fit(examples, labels()[taught]).predict(tests) == labels()[tested]


@cache
def race() -> np.ndarray:
    """[features, size, draw, test message]: whether logistic regression gets it right."""
    from core.learn.models import MODELS

    model = MODELS["logistic"].classifier(C=1)
    return np.array(
        [[[marked(model, kind, size, draw) for draw in range(DRAWS)] for size in SIZES] for kind in (COUNTS, EMBEDDING)]
    )


@cache
def naive_bayes_average() -> float:
    from sklearn.naive_bayes import MultinomialNB

    return float(np.mean([marked(MultinomialNB(), COUNTS, SIZES[0], draw) for draw in range(DRAWS)]))


def score(features: int, size: int, draw: int) -> Ratio:
    return Ratio.of(race()[features, SIZES.index(size), draw - 1])


def average(features: int, size: int) -> float:
    return float(race()[features, SIZES.index(size)].mean())


def is_level(size: int) -> bool:
    return average(EMBEDDING, size) - average(COUNTS, size) < LEVEL


def two_places(number: float) -> str:
    return f"{round(number, 2) + 0.0:.2f}".replace("-", "−")


def on_the_map(word: str) -> dict[str, object]:
    return {"view": "map", **dict(zip("xy", cell_of(word), strict=True))}


def work_ahead() -> None:
    word_at()
    for word in lexicon().words:
        neighbours(word)
    for line in sms.short_list():
        for others in message_neighbours(line):
            for other in others:
                shared_words(line, other)


GOALS = {
    "strangers": Goal(lambda now: now["word"] == "money", lambda _: {"view": "pair", "word": "money"}),
    "embedding": Goal(lambda now: now["word"] == "bank", lambda _: {"view": "pair", "word": "bank"}),
    "map": Goal(lambda now: now["opposite"], lambda _: on_the_map("fast")),
    "messages": Goal(
        lambda now: matched_without_words(now["message"]),
        lambda _: {"view": "messages", "message": next_match_without_words()},
    ),
    "race": Goal(lambda now: now["examples"] == SIZES[0], lambda _: {"view": "race", "examples": SIZES[0]}),
    "catch_up": Goal(lambda now: now["level"], lambda _: {"view": "race", "examples": next(filter(is_level, SIZES))}),
}


def facts(
    word: str = RIVALS[0],
    cell: tuple[int, int] | None = None,
    message: int = FIRST_MESSAGE,
    examples: int = SIZES[-1],
) -> Facts:
    picked, few = lexicon().words[word_at()[cell or cell_of(ANCHOR)]], SIZES[0]
    (a1, a2), (b1, b2) = (lexicon().vectors[row_of(one), :2] / 100 for one in (ANCHOR, word))
    return {
        "word": word,
        "size": SIZE,
        "likeness": two_places(likeness_to_anchor(word)),
        "cat_likeness": two_places(likeness_to_anchor("cat")),
        "products": " + ".join(f"({two_places(a)} × {two_places(b)})" for a, b in ((a1, b1), (a2, b2))),
        "picked": picked,
        "opposite": opposite_among_neighbours(picked),
        "message": message,
        "examples": examples,
        "few": few,
        "draws": DRAWS,
        "tested": len(tested_rows()),
        "level": is_level(examples),
        "counts": percent(average(COUNTS, examples)),
        "embedding": percent(average(EMBEDDING, examples)),
        "wins": sum(score(EMBEDDING, few, d).part > score(COUNTS, few, d).part for d in range(1, DRAWS + 1)),
        "counts_few": percent(average(COUNTS, few)),
        "embedding_few": percent(average(EMBEDDING, few)),
        "bayes_few": percent(naive_bayes_average()),
    }
