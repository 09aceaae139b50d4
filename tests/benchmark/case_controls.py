"""Every control of every screen, found by looking at the page."""

import time
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from statistics import median

from core.course.lessons import steps
from tests.benchmark.timing import Row, frames, seconds
from tests.support.browser import Server, go_to, hold, settle, show_everything, spot

DRAGGED = ".figure :is(.handle, input[type=range]):visible"
UNTIMED = ":disabled, [aria-pressed=true], :has(.when-playing, .when-idle), .views *, .st-key-tutor *"
PRESSED = f".figure button.button:not({UNTIMED}):visible"
TABS = ".figure .views button:not([aria-pressed=true]):visible"
STREAMLIT_BUTTONS = (
    ":is(.st-key-lesson, .st-key-lab) :is([data-testid=stButton], [data-testid=stButtonGroup], [data-testid=stForm]) "
    "button:enabled:visible:not(:has-text('another table'))"
)
ENTERED = ".figure .field :is(select, input, textarea):visible"
INPUTS = ["click", "input", "change"]
# Buttons that set the same settings count as one control, up to the third of them.
IDENTITY = """one => {
    const sets = button => `${button.does?.assign?.map(([name]) => name)}`;
    if (!one.does?.assign || one.closest('.views')) return one.ariaLabel ?? (one.labels?.[0] ?? one).innerText;
    const alike = [...one.closest('.figure').querySelectorAll('button')].filter(other => sets(other) === sets(one));
    const intent = `${one.does.press ?? ''}`.split('(')[0];
    return (sets(one) + intent).replace(/\\d+/g, '') + Math.min(2, alike.indexOf(one));
}"""


def name_of(control):
    return control.evaluate("one => one.ariaLabel ?? (one.labels?.[0] ?? one).innerText").strip().split("\n")[0][:44]


def moves(page, path, count, pause, watched=".figure-body"):
    laps = []
    for x, y in islice(cycle(path), count):
        time.sleep(pause)
        laps += frames(page, partial(page.mouse.move, x, y), ["pointermove"], watched, patience=150)[:1]
    return laps


def drag(bench, page, handle, name):
    """Input to first changed frame while the handle is held, then the frame rate of one long sweep.

    From rest, as the baseline is timed, the browser draws at once. In motion it waits for the screen's next refresh.
    """
    area = handle if handle.get_attribute("type") == "range" else handle.query_selector("xpath=..")
    # Each move is long enough to change a slider of few stops, or it would count as a dropped frame.
    path = [spot(area, along, along) for along in (0.1, 0.6, 0.2, 0.7, 0.3, 0.8, 0.4, 0.9)]
    hold(page, handle)
    from_rest, in_motion = moves(page, path, 8, pause=0.15), median(moves(page, path, 32, pause=0))
    sweep = frames(page, lambda: [page.mouse.move(*at) for at in path * 8], ["pointermove"], ".figure-body")
    page.mouse.up()
    settle(page)
    yield bench.against_baseline(f"{name} (drag from rest)", median(from_rest), 20, f"first use {from_rest[0]:.0f} ms")
    yield replace(bench.against_baseline(f"{name} (drag in motion)", in_motion, 20), limit=1000 / 60)
    yield Row(f"{name} (frame rate)", 1000 * (len(sweep) - 1) / (sweep[-1] - sweep[0]), 57, "a second", at_least=True)


def change(control, turn):
    kind = control.evaluate("one => one.type")
    if kind == "select-one":
        control.evaluate("one => { one.selectedIndex = (one.selectedIndex + 1) % one.length }")
        control.dispatch_event("change")
    elif kind == "number":
        low, high = (float(control.get_attribute(end)) for end in ("min", "max"))
        control.fill(f"{low + (high - low) / (7 + turn):.4g}")
        control.press("Enter")
    elif kind in ("text", "search", "textarea"):
        control.press("7")
    else:
        control.click()


def answer(bench, page, control, name, times_faster):
    """Input to the last changed frame, the text beside the figure included."""
    events, laps = ["change"] if control.get_attribute("type") == "number" else INPUTS, []

    def usable():
        return control.is_visible() and control.is_enabled() and control.get_attribute("aria-pressed") != "true"

    start = page.url
    for turn in range(4):
        if not usable() and page.url != start:
            page.go_back()  # which undoes the setting, so that a repeat can be timed
            page.wait_for_timeout(250)
        if usable():
            laps += frames(page, lambda turn=turn: change(control, turn), events, patience=400, quiet=120)[-1:]
    if laps:
        row = bench.against_baseline(name, median(laps[1:] or laps), times_faster or 1, f"first use {laps[0]:.0f} ms")
        yield row if times_faster else replace(row, limit=None)
        if times_faster and laps[0] > row.limit and laps[1:]:
            yield bench.against_baseline(f"{name} (first use)", laps[0], times_faster)


def lab_ready(page):
    settle(page)
    page.wait_for_function("!document.querySelector('.lab-text.busy, [data-testid=stProgress]')", timeout=120_000)
    settle(page)


def floor(bench):
    """No drag can beat a page with nothing else on it, because every frame waits for the screen's next refresh."""
    with bench.page() as page:
        page.goto("about:blank")
        page.set_content('<p class="figure-body" onpointermove="this.textContent = event.x" style="height: 90vh">0</p>')
        laps = moves(page, [(20, 99), (90, 99)], 96, pause=0, watched="p")
    return replace(bench.against_baseline("A bare page (drag in motion)", median(laps), 20), limit=None)


def measure(bench):
    yield floor(bench)
    with Server(bench.app) as server, bench.warm_page(server) as page:
        yield from every_control(bench, page, "home", 2)
        for slug in bench.screens:
            yield Row(f"{slug}: first visit", 1000 * seconds(lambda slug=slug: go_to(page, slug)), 2000)
            # Outside the lessons, and in the challenge, a control may fit a model.
            times_faster = 2 if slug in steps() and slug != "challenge" else None
            if slug in steps():
                in_python = show_everything(page).locator(".st-key-rest summary").element_handle()
                yield from answer(bench, page, in_python, f"{slug}: In Python", 2)
            page.locator("h1").scroll_into_view_if_needed()
            if slug == "lab":
                page.get_by_role("button", name="Penguins").click()
                lab_ready(page)
            yield from every_control(bench, page, slug, times_faster)
        for slug in bench.screens[-2::-1]:
            laps = frames(page, lambda slug=slug: go_to(page, slug), ["click"], quiet=120)
            yield bench.against_baseline(f"{slug}: coming back", laps[-1], 1)


def every_control(bench, page, slug, times_faster):
    timed = set()
    while control := next_untimed(page, timed):
        name = f"{slug}: {name_of(control)}"
        if control.evaluate("one => one.matches('.handle, [type=range]')"):
            yield from drag(bench, page, control, name)
        else:
            yield from answer(bench, page, control, name, times_faster)


def next_untimed(page, timed):
    """Using one control may show another, so look again each time."""
    for selector in (DRAGGED, PRESSED, ENTERED, TABS, STREAMLIT_BUTTONS):
        for control in page.locator(selector).element_handles():
            if (name := control.evaluate(IDENTITY)) not in timed and len(timed) < 40:
                timed.add(name)
                return control
    return None
