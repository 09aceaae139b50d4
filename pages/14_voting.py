from core.course import Facts
from core.steps import voting
from pages.ui.drawings.vote_figure import vote_figure
from pages.ui.lesson import lesson


def play() -> Facts:
    return voting.facts(*vote_figure(voting.START_K, "voting"))


lesson("voting", play)
