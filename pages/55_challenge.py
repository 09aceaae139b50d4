from core.course import Facts
from core.steps import challenge
from pages.ui.challenge_state import current_challenge
from pages.ui.drawings.challenge_results import final_view, scoreboard
from pages.ui.drawings.challenge_workshop import workshop_view
from pages.ui.figure.controls import pills
from pages.ui.figure.markup import by, div
from pages.ui.figure.mount import figure
from pages.ui.lesson import lesson
from pages.ui.settings import one_of


def play() -> Facts:
    now = current_challenge()
    names = {"build": "Build a filter", "test": "Final test: opened" if now.opened else "Final test: sealed"}
    view = one_of("view", names, "build")
    figure(
        div(
            "challenge",
            div("views", pills(view, "Stage", names.__getitem__)),
            div("stack stage-view", *workshop_view(now), hidden=by(view, get=lambda shown: shown != "build")),
            div("stack stage-view", *final_view(now), hidden=by(view, get=lambda shown: shown != "test")),
            scoreboard(now),
        ),
        key="challenge",
    )
    return challenge.facts(now.board, now.tested)


lesson("challenge", play)
