"""The last page, the ways to it, and what a learner who had finished the shorter course is shown."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from core.course.ending import advice, takeaway
from core.course.lessons import chapters, steps
from core.course.progress.record import Choice, Progress
from core.course.progress.saved import read, written
from tests.support.browser import ROOT, go_to, press, settle, unfold
from tests.support.saved import storing
from tests.support.screens import run_screen

RELEASED = (ROOT / "tests/released/progress_v1.json").read_text(encoding="utf-8")
ADDED = [step for slug, step in steps().items() if slug not in json.loads(RELEASED)["done"]]


def test_the_sheet_links_every_takeaway_and_model_to_its_step_and_the_last_recap_leads_to_it():
    links = [(link.proto.page, link.proto.label) for link in run_screen("finish").main.get("page_link")]
    wanted = [(slug, takeaway(step)) for slug, step in steps().items()] + [(one.step, one.when) for one in advice()]
    for slug, words in wanted:
        assert any(page == slug and words in label for page, label in links), slug
    assert run_screen("recap", chapter=len(chapters())).main.get("page_link")[-1].proto.page == "finish"


def test_someone_who_finished_the_shorter_course_keeps_it_and_sees_what_is_new(open_page, server):
    page = open_page("", storage_state=storing(server, RELEASED))
    expect(page.locator(".journey")).to_contain_text(f"23 of {len(steps())} steps done")
    titles = [step.title for step in ADDED]
    expect(page.locator(".st-key-news a strong")).to_have_text(titles)
    unfold(page)
    for contents in (".st-key-steps", ".st-key-contents"):
        expect(page.locator(f"{contents} a em")).to_have_count(23)
        expect(page.locator(f"{contents} a:has(.stMarkdownBadge)")).to_contain_text(titles)
    expect(page.locator(".st-key-contents summary").last).to_contain_text(f"{len(chapters()[-1].steps)} new")
    page.get_by_role("link", name=f"Continue: {titles[0]}").click()
    press(page, "Mark as done")
    expect(unfold(page).locator(".stMarkdownBadge")).to_have_count(len(ADDED) - 1)
    go_to(page, "finish")
    expect(page.locator(".results strong")).to_have_text(
        [f"24 of {len(steps())}", "17 of 23", "799 of 842", "790 of 842"]
    )
    expect(page.locator(".verdicts")).to_contain_text("Revisit: Ask the neighbours.")


def test_a_finished_learner_is_led_to_a_sheet_that_prints_on_one_page(open_page, server):
    everything = Progress(done=dict.fromkeys(steps(), 1), first_answers={"voting.count": Choice(1, "not_spam")})
    progress = read(RELEASED).plus(everything)
    odd = {key: one._replace(chapter=f"<i>*{one.chapter[0]}*</i>") for key, one in progress.papers.items()}
    page = open_page("", storage_state=storing(server, written(replace(progress, papers=odd))), color_scheme="dark")
    page.get_by_role("link", name="See your results").click()
    expect(page.locator(".results p")).to_have_count(5)
    expect(page.locator(".verdicts")).to_contain_text("<i>*1*</i>")
    settle(page)
    page.evaluate("() => { window.print = () => (window.printed = true) }")
    press(page, "Print the sheet")
    assert page.evaluate("window.printed")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
    page.emulate_media(media="print")
    expect(page.locator(".st-key-advice a").last).to_be_visible()
    expect(page.locator(".st-key-ways_on")).to_be_hidden()
    # Nothing round the sheet may clip it, or a sheet of any length would print as one page.
    assert page.evaluate("document.body.offsetHeight >= document.querySelector('.st-key-sheet').offsetHeight")
