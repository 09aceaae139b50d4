from core.course.lessons import Facts
from core.datasets.email_map import ACROSS, UP, course_draw, described
from core.steps import nearest_neighbour
from pages.ui.figure import Child, Scene, by, detail, figure_once, headline, key, readout, strong, tagged
from pages.ui.shared.email_map import Probe, email_legend, email_map, training_marks
from pages.ui.shell.lesson import lesson
from pages.ui.steps.nearest_neighbour import copied_table


def drawing(scene: Scene, probe: Probe) -> list[Child]:
    training = course_draw().training
    is_spam, across, up = training.is_spam.tolist(), training.column(ACROSS), training.column(UP)
    copied = copied_table().at(*probe.spot)
    runner_up = scene.has("runner_up") and not scene.everything
    return [
        scene.pointing(
            "verdict",
            readout(
                headline("Verdict: ", tagged(by(copied, get=is_spam.__getitem__))),
                detail(
                    "The new email has ",
                    strong(probe.in_words()),
                    ".\nIt copies one with ",
                    by(copied, get=lambda row: described(across[row], up[row])),
                    ".",
                ),
            ),
        ),
        email_map(
            probe.spokes(2 if runner_up else 1),
            training_marks(tips=False),
            over=[scene.pointing("email", probe.handle())],
        ),
        email_legend(None if runner_up else key("stroke dashed", "the email it copies")),
    ]


def play(scene: Scene) -> Facts:
    probe = Probe.from_url(nearest_neighbour.START)
    figure_once(drawing, scene, probe, key="nearest_neighbour")
    return nearest_neighbour.facts(probe.values)


lesson("nearest_neighbour", play)
