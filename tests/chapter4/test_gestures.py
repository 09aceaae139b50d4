import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, hold, settle, spot, visit

# Python hears the typing and the first tap, but the page is too busy to read its answer before the other two.
TYPE_AND_TAP = """async ([he, lor], box) => {
    box.value = "Hello";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    he.click();
    await new Promise((sent) => setTimeout(sent, 5));
    for (const until = Date.now() + 300; Date.now() < until; );
    lor.click();
    box.value += "!";
    box.dispatchEvent(new Event("input", { bubbles: true }));
    he.click();
}"""


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def test_the_areas_are_the_posterior_while_the_prior_is_held(open_page):
    page = open_page("bayes_rule?term=posterior")
    hold(page, page.get_by_role("slider", name="Prior"))
    page.mouse.move(*spot(page.get_by_role("group", name="Inbox"), 0.1, 0.5))
    expect(page.locator("output")).to_contain_text("P(spam | money) = 68.3%")  # 681/1813 against 9 × 54/2788
    spam, good = (block.bounding_box() for block in page.locator(".mentions").all())
    areas = [box["width"] * box["height"] for box in (spam, good)]
    assert areas[0] / sum(areas) == pytest.approx(0.683, abs=0.005)


def test_a_link_chooses_the_day_and_a_fraction_lights_its_rows_through_edits(open_page):
    page = open_page("naive_bayes?days=14&outlook=sunny&temperature=cool&humidity=high&wind=strong&smoothing=1")
    expect(page.locator("output")).to_contain_text("no 72.0%")
    tap(page, "P(strong | yes) = 4/11")
    counted, among = page.locator("[data-light=counted]"), page.locator("[data-light=among]")
    assert (counted.count(), among.count()) == (3, 6)
    names = ("Remove day 4", "Day 3, wind: weak", "Add a day", "Day 5, play: yes", "Day 5, play: yes")
    buttons = [page.get_by_role("button", name=name, exact=True).element_handle() for name in names]
    page.evaluate("buttons => buttons.forEach(one => one.click())", buttons)  # all before Python can answer
    settle(page)
    tap(page, "4 days")
    tap(page, "14 days")
    visit(page, page.url)
    assert (counted.count(), among.count()) == (5, 4)
    tap(page, "Reset")
    expect(page.locator("output")).to_contain_text("no 72.0%")


def test_a_post_becomes_a_row_as_it_is_typed_and_stays_out_of_the_link(open_page):
    page = open_page("text_features", PHONE)
    text = page.get_by_role("textbox", name="Text")
    text.fill("")
    text.press_sequentially("rain rain <b>", delay=15)
    expect(page.locator(".cells").first.locator(".column-cell")).to_have_text(["b1", "rain2"])
    tap(page, "How many blog views?")
    page.get_by_label("Date", exact=True).fill("2025-12-25")
    expect(page.locator(".cells").last.locator("strong")).to_have_text(["4", "12", "2025"])
    expect(text).to_have_value("rain rain <b>")
    assert page.url.endswith("?question=views")


def test_a_message_is_weighed_word_by_word_and_kept_when_too_long(open_page):
    page = open_page("text_filter")
    message, readout = page.get_by_role("textbox"), page.locator("output")
    message.fill("Claim приз on 07700900123 later")
    expect(page.locator(".falls .name")).to_have_text(["prior", "claim", "приз", "on", "<phone>", "later", ""])
    expect(page.locator(".unknown .name")).to_have_text("приз")
    expect(readout).to_contain_text("Verdict: spam")
    tap(page, "later")
    page.get_by_role("slider", name="Repeat “later”").fill("9")
    expect(readout).to_contain_text("Verdict: not spam")
    page.locator(".telling.kind-0 button").evaluate_all(TYPE_AND_TAP, message.element_handle())
    expect(message).to_have_value("Hello he lor! he")
    message.fill("win " * 100)
    expect(readout).to_contain_text("400 characters, and the limit is 320")
    expect(message).to_have_value("win " * 100)
    assert page.url.endswith("?copies=9")
