import subprocess
import sys

import numpy as np
from playwright.sync_api import expect

from core.learn.model_choice import ModelChoice
from core.playground.sources import penguin_points
from core.playground.trial import fit, try_out
from tests.support.browser import settle, spot
from tests.support.slow_line import slow_line


def test_settings_reach_the_link_the_tips_and_the_downloaded_script(open_page, tmp_path):
    page = open_page("playground?data=moons")
    page.get_by_role("button", name="Penguins").click()
    for _ in range(2):
        page.get_by_role("button", name="Raise k").click()
    page.get_by_role("button", name="Raise Seed").click()
    settle(page)
    assert {"data=penguins", "a_k=11", "seed=1"} == set(page.url.split("?")[1].split("&"))
    points = penguin_points("bill_length_mm", "flipper_length_mm", 1)
    trial, panel = try_out(points, ModelChoice.of("knn", k=11)), page.get_by_label("Panel A")
    expect(panel.locator(".with-interval")).to_contain_text(trial.held_out.counts)
    page.mouse.move(*spot(page.get_by_label("Map A"), *points.positions[points.values[:, 0].argmax()]))
    expect(page.locator(".tip")).to_contain_text("Gentoo at 59.6, 230")
    bare = points.values_at(np.array([[40, 18]]) / 48)
    chances = fit(points, ModelChoice.of("logistic")).predict_proba(bare)[0]
    page.mouse.move(*spot(page.get_by_label("Map B"), 40 / 48, 18 / 48))
    called = f"Called {points.classes[chances.argmax()]}, with a score of {chances.max():.3f}"
    expect(page.locator(".tip")).to_have_text(f"At {bare[0, 0]:.4g}, {bare[0, 1]:.4g} {called}")
    with page.expect_download() as download:
        panel.get_by_role("link", name="Script").click()
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    printed = subprocess.run([sys.executable, file], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert f"Held out: {trial.held_out}" in printed


def test_painting_on_either_map_trains_both(open_page):
    page = open_page("playground?data=paint&a=tree")
    expect(page.get_by_label("Map A")).to_contain_text("no points yet")
    page.mouse.click(*spot(page.get_by_label("Map A"), 0.2, 0.2))
    expect(page.get_by_label("Map B")).to_contain_text("Every point is a circle")
    page.get_by_label("Paint triangles").click()
    page.mouse.click(*spot(page.get_by_label("Map B"), 0.8, 0.8))
    expect(page.locator(".regions canvas")).to_have_count(2)
    drawn = page.get_by_label("Map A").locator(".stamps").evaluate_all("all => all.map(one => one.getAttribute('d'))")
    assert "".join(drawn).count("M") == 10
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".regions canvas")).to_have_count(0)


def test_a_dab_shows_on_both_maps_before_python_answers(open_page, server):
    with slow_line(server, delay=0.25) as line:
        page = open_page("playground?data=paint&brush=triangle", on=line)
        page.mouse.click(*spot(page.get_by_label("Map A"), 0.3, 0.6))
        assert page.locator(".awaited .mark.kind-1").count() == 2
        expect(page.get_by_text("1 of")).to_be_visible()
        expect(page.locator(".awaited .mark")).to_have_count(0)
