import numpy as np

from core.course.lessons import Facts
from core.steps import decision_boundary
from core.steps.decision_boundary import MOST_POINTS, TILES, AddedPoints
from core.wording import counted
from pages.ui.figure import Scene
from pages.ui.figure.controls import button, option, slider, undo_button, view_tabs
from pages.ui.figure.handles import awaited_marks, collects, cursor
from pages.ui.figure.markup import Child, by, div
from pages.ui.figure.mount import figure
from pages.ui.figure.panels import detail, headline, key, readout, tagged
from pages.ui.figure.plot import curve, marks, note, route
from pages.ui.figure.regions import shaded_regions, shaded_table
from pages.ui.runtime.settings import Setting, free_text, one_of
from pages.ui.shared.email_map import Probe, email_legend, email_map, training_marks
from pages.ui.shell.lesson import lesson

KINDS = ("not_spam", "spam")
VIEWS = {"tiles": "Tiles", "adding": "Add emails"}


def tile_edges(side: int) -> str:
    """The finest tiles would be all edge."""
    cuts = range(1, side) if side < TILES[-1] else ()
    return "".join(route([at, at], [0, 1]) + route([0, 1], [at, at]) for at in (cut / side for cut in cuts))


def tile_picture(tiles: Setting[int], scene: Scene) -> list[Child]:
    """The real emails' map, a tile at a time while the slider is on show."""
    sliding = scene.has("tiles")
    frames = shaded_table(np.array([decision_boundary.tiled(side if sliding else TILES[-1]) for side in TILES]), 0.7)
    asked = by(tiles, get=lambda side: f"{(side if sliding else TILES[-1]) ** 2:,} verdicts")
    alt = "Each tile has the colour of its nearest email. Small tiles show two regions, with islands."
    edges = curve(by(tiles, get=tile_edges), "stroke thin faint", opacity=0.45) if sliding else None
    picture = email_map(edges, training_marks(tips=False), under=shaded_regions(frames.at(tiles)), alt=alt)
    return [
        readout(headline(asked)),
        scene.part("tiles", slider(tiles, "Tiles", "{0} × {0}".format)),
        scene.pointing("map", picture),
        email_legend(scene.part("boundary", key("stroke", "boundary"))),
    ]


def adding_picture(points: Setting[str], added: AddedPoints, scene: Scene) -> list[Child]:
    kind = one_of("add", KINDS, "spam")
    aim = Probe.from_url((0.03, 10))
    full = " That is the most it takes: undo one to add another." if len(added) == MOST_POINTS else ""
    kinds = option(kind, "spam", tagged(1, "Add spam")), option(kind, "not_spam", tagged(0, "Add not spam"))
    picture = email_map(
        training_marks(tips=False),
        marks(added.positions, added.is_spam, "hollow"),
        awaited_marks(points, (0, 1), aim.across, aim.up, "hollow"),
        under=shaded_regions(shaded_table(added.verdicts, 0.7).at()),
        over=[
            cursor(aim.across, aim.up),
            note(0.5, 0.92, "Click or tap to add an email", css="prompt", hidden=bool(len(added))),
        ],
        alt="Coloured by the nearest email, lone emails make islands. Arrow keys aim, and Enter adds a point.",
        room=266 if scene.everything else 226,
        **collects(points, by(kind, get=KINDS.index), aim.across, aim.up, MOST_POINTS),
    )
    return [
        readout(
            headline(f"{counted(len(added), 'point')} added"),
            detail(f"Verdict changed on {added.changed.counts} spots.{full}"),
        ),
        div(
            "controls snug",
            *(scene.part("kinds", one) for one in kinds),
            undo_button(points, disabled=not len(added)),
            button("Reset", sets={points: ""}, aria_label="Reset points", disabled=not len(added)),
        ),
        scene.pointing("map", picture),
        email_legend(key("hollow", "added by you"), key("stroke", "boundary")),
    ]


def play(scene: Scene) -> Facts:
    asked, tiles = free_text("points").value, one_of("tiles", TILES, TILES[-1])
    added = AddedPoints.read(asked)
    points = Setting("points", asked if len(added) else "")
    view = one_of("picture", VIEWS, "adding")
    # A link may bring points to a learner who has not yet reached the beat for adding them.
    reached = scene.has("adding") or (len(added) and not scene.has("tiles"))
    adding = view.value == "adding" if scene.everything else reached
    picture = adding_picture(points, added, scene) if adding else tile_picture(tiles, scene)
    figure(view_tabs(scene, view, VIEWS), *picture, key="decision_boundary")
    return decision_boundary.facts(added, tiles.value)


lesson("decision_boundary", play)
