from core.course.lessons import Facts
from core.datasets import gpt2
from core.steps import next_word
from core.steps.next_word import MEMORIES, OPENING, TAKES, TEMPERATURES
from pages.ui.figure import Scene, div, figure, view_tabs
from pages.ui.runtime.settings import free_text, note_reading, one_of
from pages.ui.shell.lesson import lesson
from pages.ui.steps.next_word import game_view, large_view, memory_view, truth_view, vote_view, write_view

VIEWS = {"game": "Guess", "vote": "Vote", "write": "Write", "memory": "Memory", "large": "GPT-2", "truth": "Truth"}


def play(scene: Scene) -> Facts:
    view, picks, written = one_of("view", VIEWS, "game"), free_text("picks"), free_text("written")
    temperature, take = one_of("temperature", TEMPERATURES, 1), one_of("take", range(1, TAKES + 1), 1)
    memory = one_of("memory", MEMORIES, MEMORIES[0])
    need, country = one_of("need", gpt2.NEEDS, gpt2.NEEDS[0]), one_of("country", gpt2.CAPITALS, "Japan")
    picked, text = next_word.read_picks(picks.value), next_word.read_written(written.value)
    note_reading("picks", bool(picked))
    note_reading("written", text != OPENING)
    drawings = {
        "game": lambda: game_view(picks, picked),
        "vote": lambda: vote_view(written, text),
        "write": lambda: write_view(temperature, take),
        "memory": lambda: memory_view(memory),
        "large": lambda: large_view(need),
        "truth": lambda: truth_view(country),
    }
    tabs = view_tabs(scene, view, VIEWS)
    figure(tabs, scene.pointing(view.value, div("stack next-word", *drawings[view.value]())), key="next_word")
    return next_word.facts(tuple(picked), text, temperature.value, take.value, memory.value, need.value, country.value)


lesson("next_word", play)
