"""The tutor: every beat's way on, the checks, and the wait for a goal that a drag has met."""

from statistics import median

from core.course.lessons import steps
from tests.benchmark.timing import frames
from tests.support.browser import Server, go_to, hold, settle, spot
from tests.support.late_progress import late_in_the_course

ISLAND = (0.42, 0.43)


def pressed(page, control):
    lap = frames(page, control.click, ["click"], quiet=80)[-1]
    settle(page)
    return lap


def walk(bench, page, slug):
    go_to(page, slug)
    laps, onward = {}, page.locator(".beat-actions button")
    while onward.count():
        beat = page.locator(".beat.now").get_attribute("data-news").split()[0]
        name = f"{onward.inner_text()} at {beat}"
        laps[name] = pressed(page, onward)
    laps["a check"] = median(pressed(page, option) for option in page.locator(".check .answer").all()[:3])
    worst = max(laps, key=laps.get)
    if slug != "challenge":  # whose Show me fits models
        yield bench.against_baseline(f"{slug}: the tutor's slowest press", laps[worst], 2, worst)
    yield bench.against_baseline(f"{slug}: the tutor's usual press", median(laps.values()), 2)


def goal_met(bench, url, name, **options):
    laps = []
    for _ in range(5):
        with bench.page(f"{url}/voting", **options) as page:
            page.wait_for_timeout(1000)
            hold(page, page.get_by_role("button", name="New email"))
            page.mouse.move(*spot(page.locator(".plot-area"), *ISLAND))
            laps.append(frames(page, page.mouse.up, ["pointerup"], ".beat.now", quiet=80)[0])
    return bench.against_baseline(name, median(laps), 2)


def measure(bench):
    with Server(bench.app) as server, bench.warm_page(server) as page:
        yield goal_met(bench, server.url, "From letting go to a met goal")
        late = late_in_the_course(server.url, leaving="voting")
        yield goal_met(
            bench, server.url, "From letting go to a met goal, with every other step done", storage_state=late
        )
        for slug in bench.screens:
            if slug in steps():
                yield from walk(bench, page, slug)
