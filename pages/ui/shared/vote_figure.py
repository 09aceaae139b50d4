"""The neighbours' vote: its tally, and the whole figure that the home page and the voting step share."""

from functools import partial

from core.datasets.email_map import MOST_NEIGHBOURS, NEW_EMAIL, tally
from core.learn.neighbours import is_majority
from core.wording import counted
from pages.ui.figure import Child, Scene, Slice, by, detail, figure_once, headline, key, readout, slider, span, tagged
from pages.ui.runtime.settings import Setting, one_of
from pages.ui.shared.email_map import Probe, email_legend, email_map, training_marks, vote_regions, vote_table


def k_setting(default: int) -> Setting[int]:
    return one_of("k", range(1, MOST_NEIGHBOURS + 1), default)


def verdict(k: Setting[int], votes: Slice) -> tuple[Child, Child]:
    """Spam or not spam, and whether it took the rule for ties."""
    kind = by(k, votes, get=lambda count, spam: int(is_majority(spam, count)))
    return tagged(kind), by(k, votes, get=lambda count, spam: " (a tie)" if 2 * spam == count else "")


def votes_in_words(k: Setting[int], votes: Slice) -> Child:
    return by(k, votes, get=lambda count, spam: tally(spam, count) if spam <= count else "")


def pips(k: Setting[int], votes: Slice) -> Child:
    return span("pips", style={"--voters": by(k, get=int), "--spam": by(votes, get=int)}, aria_hidden="true")


def _drawing(scene: Scene, k: Setting[int], probe: Probe) -> list[Child]:
    votes, voting = vote_table(MOST_NEIGHBOURS).at(k, *probe.spot), scene.has("k")
    return [
        readout(
            span("spread", headline("Verdict: ", *verdict(k, votes)), pips(k, votes) if voting else None),
            detail(
                span("", votes_in_words(k, votes), ". ") if voting else None,
                span("", "The new email has ", probe.in_words(), "."),
            ),
        ),
        email_map(
            probe.spokes(by(k, get=int)),
            training_marks(tips=False),
            under=scene.part("colours", vote_regions(k, shaded=scene.has("shading"))),
            over=[scene.pointing("email", probe.handle())],
            alt="The map coloured by the neighbours' vote. As k grows, islands vanish and the boundary gets simpler.",
        ),
        scene.part("k", slider(k, "k", partial(counted, noun="voter"))),
        email_legend(
            scene.part("colours", key("stroke", "boundary")),
            scene.part("shading", span("", "Stronger colour: a more one-sided vote")),
        ),
    ]


def vote_figure(start_k: int, name: str, scene: Scene) -> tuple[int, tuple[float, float]]:
    """Returns k and the new email's real values."""
    k, probe = k_setting(start_k), Probe.from_url(NEW_EMAIL)
    figure_once(_drawing, scene, k, probe, key=name)
    return k.value, probe.values
