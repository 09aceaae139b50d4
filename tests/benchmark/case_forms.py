"""Streamlit's own widgets outside the lessons: the review's forms, the lab's menus, and every download and upload."""

from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from core.course.practice.kinds import KINDS
from tests.benchmark.case_controls import INPUTS, lab_ready
from tests.benchmark.timing import Row, frames, seconds
from tests.support.browser import ROOT, Server, go_to, visit

LAPS = 3
PENGUINS = ROOT / "data" / "penguins.csv"
MAIN = '[data-testid="stMain"]'


def row(name, laps):
    """No ratio is asked of these, so the limit is the second within which a wait goes unremarked."""
    return Row(name, median(laps[1:] or laps), 1000, note=f"first use {laps[0]:.0f} ms")


def pressed(page, control, watched=MAIN):
    return frames(page, control.click, INPUTS, watched, quiet=120)[-1]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def downloaded(page, control, to):
    def download():
        with page.expect_download() as coming:
            control.click()
        coming.value.save_as(to)

    return [1000 * seconds(download) for _ in range(LAPS)]


def uploaded(page, file, shown):
    """From choosing the file until these words show."""

    def upload():
        page.locator("input[type=file]").last.set_input_files(file)
        page.wait_for_function("words => document.body.innerText.includes(words)", arg=shown)

    return [1000 * seconds(upload)]


def review(page, url):
    visit(page, f"{url}/review?part=test")
    yield row("review: Start the self-test", [pressed(page, button(page, "Start the self-test"))])
    laps = {"Check": [], "Next question": []}
    for _ in range(LAPS):
        page.get_by_test_id("stRadioOption").first.click()
        for name, its_laps in laps.items():
            its_laps.append(pressed(page, button(page, name)))
    yield from (row(f"review: {name}", its_laps) for name, its_laps in laps.items())
    for kind in KINDS:
        visit(page, f"{url}/review?part=practice&kind={kind}")
        yield row(f"review, {kind}: Now you try", [pressed(page, button(page, "Now you try"))])
        page.get_by_role("textbox").first.fill("987")
        for name in ("Check", "Show the working", "Another one"):
            yield row(f"review, {kind}: {name}", [pressed(page, page.get_by_role("button", name=name))])


def home(page, url, folder):
    visit(page, url)
    file = folder / "progress.json"
    yield row("home: Download progress", downloaded(page, button(page, "Download progress"), file))
    yield row("home: Load progress", uploaded(page, file, "Loaded."))
    for name in ("Start over", "Keep my progress", "Start over", "Erase and start over"):
        yield row(f"home: {name}", [pressed(page, button(page, name), "body")])


def chosen(page, menu):
    """Until the lab first answers. Any training that follows is timed by the `lab` case."""
    first, laps = menu.input_value(), []
    for option in (page.get_by_role("option", selected=False).last, page.get_by_role("option", name=first, exact=True)):
        menu.evaluate("one => one.scrollIntoView({block: 'center'})")
        page.wait_for_timeout(600)  # scrolling closes a menu, and so does a fold that is still opening
        menu.click()
        laps += frames(page, option.click, INPUTS, quiet=120)[-1:]
        lab_ready(page)
    return laps


def menus(page):
    """Last first, as an earlier one may take away those after it."""
    shown = page.get_by_test_id("stSelectbox").filter(visible=True).get_by_role("combobox").all()
    names = [menu.get_attribute("aria-label") for menu in shown]
    while shown:
        name, laps = names.pop(), chosen(page, shown.pop())
        if name not in names:
            yield row(f"lab: {name} (menu)", laps)
        elif laps:  # read in another way, a file to predict may give the very same page
            yield row(f"lab: {name} (second menu)", laps)


def using_a_model(page, folder):
    button(page, "Open the test set").click()
    yield row("lab: Download the script", downloaded(page, button(page, "Download the script"), folder / "model.zip"))
    page.get_by_text("Predict a file").click()
    yield row("lab: Predict a file", uploaded(page, PENGUINS, "Download the predictions"))
    download = button(page, "Download the predictions")
    yield row("lab: Download the predictions", downloaded(page, download, folder / "predictions.csv"))


def lab(page, folder):
    go_to(page, "lab")
    page.locator(f"{MAIN} summary").click()
    page.get_by_role("textbox").fill(PENGUINS.read_text())
    for name in ("Use these cells", "Use another table", "Penguins"):
        yield row(f"lab: {name}", [pressed(page, page.get_by_role("button", name=name))])
        lab_ready(page)
    yield from using_a_model(page, folder)
    page.get_by_test_id("stButtonGroup").get_by_text("Map").click()
    lab_ready(page)
    for fold in page.locator(f"{MAIN} summary").all():
        yield row(f"lab: {fold.inner_text().splitlines()[-1]}", [pressed(page, fold)])
    yield from menus(page)
    skipped = page.get_by_role("spinbutton", name="Rows above the table").first
    skipped.fill("0")
    yield row("lab: Rows above the table", frames(page, partial(skipped.press, "Enter"), ["keydown"], quiet=120)[-1:])


def measure(bench):
    with Server() as server, bench.warm_page(server) as page, TemporaryDirectory() as folder:
        yield from review(page, server.url)
        yield from home(page, server.url, Path(folder))
        yield from lab(page, Path(folder))
