import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.ndimage import label

from core.course.beats import settings_at
from core.course.lessons import read_step
from core.datasets.email_map import course_draw, vote_maps
from core.learn.neighbours import grid_spots
from core.steps import decision_boundary
from core.steps.decision_boundary import AddedPoints
from tests.support.browser import PHONE, Server, go_to, painted_spam, settle, spot, the_map, walk_to
from tests.support.screens import readout
from tests.support.slow_line import slow_line

TRAINING = course_draw().training


def test_added_points_agree_with_brute_force():
    random = np.random.default_rng(0)
    added = AddedPoints.read(".".join(f"{random.integers(2)}-{x}-{y}" for x, y in random.integers(0, 33, (200, 2)) * 8))
    points, labels = np.vstack([TRAINING.positions, added.positions]), np.r_[TRAINING.is_spam, added.is_spam]
    nearest = ((grid_spots()[::7, None] - points) ** 2).sum(axis=-1).argmin(axis=1)
    assert len(added) == 200
    assert np.array_equal(added.verdicts.ravel()[::7], labels[nearest])


@pytest.mark.parametrize("text", ["", "x", "2-1-1", "1-257-0", "1-1-1.", "1--1-1", ".".join(["1-1-1"] * 201)])
def test_nonsense_is_no_points(text):
    assert len(AddedPoints.read(text)) == 0


def test_a_point_that_changes_little_is_told_from_one_that_changes_nothing():
    assert "no verdict has changed" in decision_boundary.facts(AddedPoints.read("1-255-255"))["change"]
    sliver = AddedPoints.read("1-0-108")
    assert sliver.changed.percent == "0.0%"
    assert f"changed on {sliver.changed.part} spots" in decision_boundary.facts(sliver)["change"]


def test_no_click_is_lost_and_points_outlast_another_page(open_page):
    page = open_page("decision_boundary?picture=adding")
    page.get_by_role("button", name="Add not spam").click()
    the_map(page).evaluate(
        """async area => {
            const box = area.getBoundingClientRect();
            for (let click = 0; click < 205; click++) {
                const at = {clientX: box.x + box.width * (click % 15) / 15, clientY: box.y + 2 * click, bubbles: true};
                area.dispatchEvent(new MouseEvent("click", at));
                await new Promise(done => setTimeout(done, click % 7));
            }
        }"""
    )
    expect(page.locator(".mark.hollow.kind-0")).to_have_count(200, timeout=30_000)
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Add spam").click()
    page.mouse.click(*spot(the_map(page), 0.9, 0.9))
    settle(page)
    added = AddedPoints.read(re.search(r"points=([^&]*)", page.url)[1])
    assert added.is_spam.tolist() == [False] * 199 + [True]
    assert np.array_equal(painted_spam(page), added.verdicts)
    for link, heading in (("Next: Take a vote", "Take a vote"), ("Previous", "Colour the whole map")):
        page.get_by_role("link", name=link).click()
        expect(page.locator("h1")).to_have_text(heading)
        settle(page)
    expect(page.locator("output")).to_contain_text("200 points")
    expect(open_page("decision_boundary?picture=adding").locator("output")).to_contain_text("0 points")
    page.get_by_role("button", name="Reset points").click()
    expect(page.locator(".mark.hollow")).to_have_count(0)
    the_map(page).press("Enter")
    expect(page.locator(".mark.hollow")).to_have_count(1)


def test_a_cold_link_works_and_a_restart_loses_nothing(open_page):
    with Server() as fresh:
        page = open_page("decision_boundary?points=1-20-20", on=fresh)
        expect(page.locator("output")).to_contain_text("1 point added")
        expect(the_map(page)).to_be_visible()  # once the browser has said that the step was not begun
        fresh.stop()
        expect(page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
        page.mouse.click(*spot(the_map(page), 0.8, 0.8))
        fresh.start()
        expect(page.locator("output")).to_contain_text("2 points added", timeout=60_000)
        page.go_back()
        expect(page.locator("output")).to_contain_text("1 point added")
        fresh.stop()
        fresh.start()
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-connection-state", "CONNECTED", timeout=60_000
        )
        page.get_by_role("button", name="Add not spam").click()
        settle(page)
        expect(page.locator("output")).to_contain_text("1 point added")  # what Back undid stays undone


def test_the_finest_tiles_are_the_map_and_show_me_makes_a_true_island():
    assert np.array_equal(decision_boundary.tiled(257), vote_maps(1)[0])
    island = AddedPoints.read(decision_boundary.ISLAND)
    assert label(island.verdicts)[1] == label(vote_maps(1)[0])[1] + 1


def test_ground_won_back_is_what_the_spam_alone_would_have_turned():
    both, alone = AddedPoints.read("0-62-50.1-50-50.0-230-230.1-130-40"), AddedPoints.read("1-50-50.1-130-40")
    assert both.won_back == (alone.verdicts & ~both.verdicts & (vote_maps(1)[0] == 0)).sum() > 0
    assert both.swayed.sum() == both.changed.part


def test_a_tap_makes_an_island_that_outlasts_a_reload_on_another_page(open_page):
    page = walk_to(open_page("decision_boundary", PHONE, reduced_motion="reduce"), "island")
    page.wait_for_timeout(300)  # for the scroll that brings the map into view
    page.touchscreen.tap(*spot(the_map(page), 0.5, 0.16))
    expect(page.locator(".now .beat-finding")).to_contain_text("The verdict turned to spam")
    before = painted_spam(page)
    page.set_viewport_size({"width": 1366, "height": 768})
    go_to(page, "voting")
    page.reload()
    settle(page)
    go_to(page, "decision_boundary")
    expect(page.locator("output")).to_contain_text("1 point added")
    assert np.array_equal(painted_spam(page), before)


def test_a_new_mark_shows_before_python_answers_and_where_python_puts_it(open_page, server):
    with slow_line(server, delay=0.25) as line:
        page = open_page("decision_boundary?points=1-20-20&add=not_spam", on=line)
        page.mouse.click(*spot(the_map(page), 0.8, 0.3))
        place = "marks => marks.map(mark => [mark.classList.value, mark.getBoundingClientRect().toJSON()])"
        ((css, box),) = page.locator(".awaited .mark").evaluate_all(place)
        expect(page.locator("output")).to_contain_text("2 points added")
        expect(page.locator(".awaited .mark")).to_have_count(0)
        assert page.locator(".mark.hollow").evaluate_all(place)[1] == [css, pytest.approx(box, abs=0.1)]


def test_the_tiles_can_be_reached_with_everything_on_show(open_page):
    page = open_page("decision_boundary?add=spam")
    page.get_by_role("button", name="Tiles", exact=True).click()
    page.get_by_role("slider", name="Tiles").press("Home")
    expect(page.locator("output")).to_contain_text(f"{decision_boundary.TILES[0] ** 2} verdicts")
    page.get_by_role("button", name="Add emails").click()
    expect(page.locator("output")).to_contain_text("0 points added")


def test_a_link_from_a_beat_opens_that_beats_picture():
    step = read_step("decision_boundary")
    said = [readout(step.slug, **settings_at(step, place)) for place in range(len(step.beats))]
    assert ["points added" in one for one in said] == [False] * 3 + [True] * 3
