"""What drawing adds to a fit: from a click to the last changed frame, less the same fit timed on its own.

In the playground, asking the model about the map's spots counts as drawing.
"""

from statistics import median

from core.challenge.filters import Recipe, train
from core.datasets.spambase import emails
from core.learn.model_choice import ModelChoice
from core.learn.models import MODELS
from core.playground.sources import email_points, penguin_points, toy_points
from core.playground.trial import fit
from pages.ui.runtime.jobs import TABLE_THREADS
from tests.benchmark.timing import Row, frames, seconds
from tests.support.browser import Server, settle, visit

LAPS = 5
POINTS = {
    "moons": lambda seed: toy_points("moons", 20, 210, seed),
    "emails&size=450": lambda seed: email_points("charExclamation", "capitalTotal", 450, seed),
    "penguins": lambda seed: penguin_points("bill_length_mm", "flipper_length_mm", seed),
}


def lap(page, button, work, *arguments):
    """(the click, the fit alone) in milliseconds. The fit runs on one core, as it does in the app."""
    click = frames(page, page.get_by_role("button", name=button, exact=True).click, ["click"], quiet=120)[-1]
    return click, 1000 * TABLE_THREADS.submit(seconds, lambda: work(*arguments)).result()


def row(bench, name, laps):
    added = median(click - alone for click, alone in laps)
    note = f"the fit takes {median(alone for _, alone in laps):.0f} ms"
    return Row(f"{name}: drawing adds", added, bench.baseline / 2, note=note)


def measure(bench):
    with Server() as server, bench.warm_page(server) as page:
        for model in MODELS:
            choice = ModelChoice.of(model)
            for data, points in POINTS.items():
                # A new seed redraws both panels. The second model is the cheapest, and its fit is not taken off.
                visit(page, f"{server.url}/playground?data={data}&a={model}&b=cutoff")
                laps = [lap(page, "Raise Seed", fit, points(seed), choice) for seed in range(1, LAPS + 1)]
                yield row(bench, f"playground, {model} on {data.split('&')[0]}", laps)
            visit(page, f"{server.url}/challenge?model={model}&scaling=log&view=features")
            laps = []
            for count, word in enumerate(emails().words[:3], 1):
                page.get_by_role("switch", name=word, exact=True).click()
                settle(page)
                train.cache_clear()  # or a repeat of this case would find the fit already made
                laps.append(lap(page, "Train", train, Recipe(choice, "log", emails().words[:count])))
            yield row(bench, f"challenge, {model}", laps)
