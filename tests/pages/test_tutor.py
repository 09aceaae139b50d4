"""The tutor in a real browser: gestures, reloads, links and the phone."""

import itertools

import pytest
from playwright.sync_api import expect

from core.course.lessons import chapters, one_hour_route, steps
from tests.support.browser import PHONE, go_to, hold, settle, show_everything, spot, swipe, visit, walk_to, way_on
from tests.support.screens import figures, page_text, run_screen
from tests.support.slow_line import slow_line

ISLAND = (0.42, 0.43)
TOGETHER = """() => {
    const beat = document.querySelector('.beat.now').getBoundingClientRect();
    const asked = [...document.querySelectorAll('[data-pointed]')].map(one => one.getBoundingClientRect());
    const clear = box => !box.height || (box.top > 38 && box.bottom <= beat.top + 1);
    return beat.bottom <= innerHeight + 1 && asked.every(clear);
}"""


def beat_of(page):
    return page.locator(".beat.now").get_attribute("data-news").split()[0]


def test_goals_are_met_by_mouse_and_keyboard_and_survive_a_reload(open_page):
    page = open_page("voting")
    expect(page.get_by_role("slider")).to_have_count(0)
    hold(page, page.get_by_role("button", name="New email"))
    page.mouse.move(*spot(page.locator(".plot-area"), *ISLAND))
    expect(page.locator(".beat-finding")).to_have_count(0)
    page.mouse.up()
    expect(page.locator(".beat-finding")).to_contain_text("One email makes this spot not spam")
    expect(page.get_by_role("button", name="New email")).to_be_focused()
    way_on(page)
    page.get_by_role("slider", name="k", exact=True).press("End")
    expect(page.locator(".now .beat-finding")).to_contain_text("With k = 25")
    page.get_by_role("button", name="Continue").press("Enter")
    page.get_by_role("radio").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Space")
    expect(page.locator(".earlier")).to_contain_text("Your guess: It stays put")
    expect(page.locator(".feedback")).to_have_count(0)
    page.wait_for_timeout(3200)
    expect(page.get_by_text("Still waiting")).to_have_count(0, timeout=1)
    findings = page.locator(".beat-finding").all_inner_texts()
    page.wait_for_function("localStorage['first-classifier.progress'].includes('voting.sink')")

    visit(page, page.url)
    assert (beat_of(page), page.locator(".beat-finding").all_inner_texts()) == ("sink", findings)
    visit(page, page.url.partition("?")[0] + "?k=7")
    assert beat_of(page) == "sink"
    expect(page.locator(".spoke")).to_have_count(7)
    way_on(page)
    expect(page.locator(".feedback")).to_contain_text("Not quite")


def test_a_goal_is_met_by_touch_and_the_figure_holds_still(open_page):
    page = open_page("voting", PHONE)
    page.wait_for_timeout(500)
    area = page.locator(".plot-area")
    before = area.bounding_box()
    swipe(page, spot(page.get_by_role("button", name="New email"), 0.5, 0.5), spot(area, *ISLAND))
    expect(page.locator(".beat-finding")).to_be_in_viewport(ratio=1)
    page.wait_for_timeout(300)
    assert area.bounding_box() == before


def test_a_reload_before_the_first_goal_does_not_open_everything(open_page):
    page = open_page("voting")
    page.get_by_role("button", name="New email").press("ArrowRight")
    page.wait_for_function("localStorage['first-classifier.progress']?.includes('voting.island')")
    assert "exclamations=" in page.url
    assert beat_of(visit(page, page.url)) == "island"


def test_only_a_steps_own_settings_open_everything(open_page):
    assert beat_of(open_page("voting?utm_source=x")) == "island"
    expect(open_page("voting?k=9").locator(".takeaway")).to_be_visible()


def test_arrowing_through_a_checks_options_records_nothing(open_page):
    page = show_everything(open_page("voting"))
    page.locator(".check").get_by_role("radio").first.focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".check .feedback")).to_contain_text("Right.")
    page.wait_for_function("localStorage['first-classifier.progress'].includes('voting.count')")
    assert page.evaluate("JSON.parse(localStorage['first-classifier.progress']).cards") == {}


def test_on_a_slow_line_a_second_press_does_not_skip_a_beat_and_no_setting_is_lost(open_page, server):
    with slow_line(server) as line:
        page = walk_to(open_page("voting", on=line), "vote")
        line.delay = 0.4
        page.get_by_role("button", name="Show me").click()
        page.wait_for_timeout(500)  # Python has moved k, and the browser does not know yet
        page.get_by_role("button", name="New email").press("ArrowUp")
        for _ in range(2):
            page.get_by_role("button", name="Continue").click()
        settle(page)
        assert beat_of(page) == "guess"
        assert int(page.get_by_role("slider", name="k", exact=True).input_value()) > 1


@pytest.fixture(scope="module")
def phone(browser, server):
    with browser.new_context(**PHONE, reduced_motion="reduce") as context:
        yield visit(context.new_page(), server.url)


@pytest.mark.parametrize("slug", steps())
def test_on_a_phone_each_beat_is_in_view_with_what_it_asks_for(phone, slug):
    go_to(phone, slug)
    for beat in steps()[slug].beats:
        if beat.goal:
            walk_to(phone, beat.id).wait_for_function(TOGETHER, timeout=5000)
            assert phone.evaluate(
                "() => { const all = document.querySelector('.stMain'); return all.scrollWidth <= 390 }"
            )


def test_on_a_laptop_each_new_beat_glides_wholly_into_view(open_page):
    page = open_page("boosting")
    for beat in steps()["boosting"].beats:
        expect(walk_to(page, beat.id).locator(".beat.now")).to_be_in_viewport(ratio=0.99, timeout=4000)


def test_copy_link_gives_the_picture_on_show(open_page):
    page = open_page("voting", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_text("Link copied")).to_be_visible()
    other = open_page(page.evaluate("navigator.clipboard.readText()").split("/", 3)[3])
    expect(other.locator("output")).to_contain_text("120 capitals")


@pytest.mark.parametrize(
    ("link", "shown", "trouble"),
    [
        ({"data": "paint", "points": "0-5-5.1-50-50."}, "2 of 100 dabs", None),
        ({"a": "tree", "data": "paint)."}, "0 of 100 dabs", None),
        ({"data": "paint", "points": "0-5-5.1-50-50.1-5"}, "2 of 100 dabs", "“points”"),
        ({"data": "paint", "a": "oak", "seed": "<b>"}, "0 of 100 dabs", "“seed”, “a”"),
    ],
)
def test_a_damaged_link_is_read_as_far_as_it_can_be(link, shown, trouble):
    (figure,) = figures(run_screen("playground", **link))
    assert shown in figure.text()
    assert [text.partition(": ")[2] for text in figure.styled("link-trouble")] == [f"{trouble}."] * bool(trouble)


@pytest.mark.parametrize("chapter", chapters(), ids=lambda chapter: chapter.title)
def test_a_chapter_ends_in_a_recap_whose_suggestion_opens(chapter):
    onward = run_screen(chapter.steps[-1]).main.get("page_link")
    assert ("recap", f"chapter={chapter.number}") in [(link.proto.page, link.proto.query_string) for link in onward]
    recap = page_text(run_screen("recap", chapter=chapter.number))
    assert all(step.takeaway[:20].partition("[")[0] in recap for step in chapter.lessons)
    tried = run_screen(chapter.try_this.screen, **chapter.try_this.settings)
    assert "could not be read" not in page_text(tried)


def test_the_one_hour_route_fits_an_hour_and_its_steps_lead_on():
    route = one_hour_route()
    assert 35 <= sum(step.minutes for step in route) <= 60
    for step, following in itertools.pairwise(route):
        assert following.slug in [link.proto.page for link in run_screen(step.slug).main.get("page_link")]


def test_a_chapter_in_the_contents_opens_without_disturbing_the_step(open_page):
    page, last = open_page("voting?k=9"), chapters()[-1]
    expect(page.get_by_role("link", name=last.lessons[0].title)).to_have_count(0)
    page.get_by_role("slider", name="k").press("ArrowRight")
    page.locator(".st-key-contents summary").last.click()
    expect(page.get_by_role("link", name=last.lessons[0].title)).to_be_visible()
    settle(page)
    assert page.url.endswith("k=10")
    page.get_by_role("link", name=last.lessons[0].title).click()
    expect(page.locator("h1")).to_have_text(last.lessons[0].title)
    expect(page.locator(".st-key-contents details[open] a[disabled]")).to_have_text(last.lessons[0].title)
