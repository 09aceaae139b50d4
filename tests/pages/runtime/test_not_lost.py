"""Progress in a real browser: reloads, restarts, tabs, damaged or blocked storage, and files."""

import json

import pytest
from playwright.sync_api import expect

from core.course.lessons import steps
from core.course.progress.saved import FORMAT, read
from tests.support.browser import LAPTOP, ROOT, Server, go_to, settle, show_everything, unfold, visit, walk_to
from tests.support.saved import storing

SAVED = ROOT / "tests/support/progress_v1.json"
STORED = f"localStorage.getItem('{FORMAT}')"
TICKS = ".st-key-contents a em"
# Hides other tabs' writes, as when a tab is asleep.
DEAF = "addEventListener('storage', event => event.stopImmediatePropagation())"


def stored_soon(page, *words):
    page.wait_for_function(f"words => words.every(word => {STORED}?.includes(word))", arg=list(words))
    settle(page)
    return read(page.evaluate(STORED))


def click(page, name):
    page.bring_to_front()
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, text):
    page.get_by_role("radio", name=text, exact=True).click()
    expect(page.get_by_role("radio", name=text, exact=True)).to_be_checked()


def mark_as_done(page):
    click(page, "Mark as done")
    expect(page.get_by_text("Marked as done", exact=True)).to_be_visible()
    settle(page)


def go_home(page):
    page.bring_to_front()
    page.get_by_role("link", name="First Classifier").click()
    expect(page.locator("h1")).to_have_text("First Classifier")
    settle(page)


@pytest.fixture(autouse=True)
def patient():
    expect.set_options(timeout=20_000)
    yield
    expect.set_options(timeout=None)


def test_answers_survive_a_reload_and_a_restart_and_never_remount_the_figure(open_page):
    with Server() as own:
        page = open_page("voting", on=own)
        page.evaluate("""() => {
            window.figure = document.querySelector('.st-key-stage .figure');
            window.fullRuns = 0;
            new MutationObserver(() => window.fullRuns++).observe(
                document.querySelector('h1').closest('[data-stale]'), { attributeFilter: ['data-stale'] });
        }""")
        show_everything(page)
        for check in steps()["voting"].checks:
            choose(page, check.options[check.right].text)
            settle(page)
        expect(page.locator(TICKS)).to_have_text("✓ done")
        assert list(stored_soon(page, '"done":{"voting"').done) == ["voting"]
        assert page.evaluate("[figure.isConnected, fullRuns]") == [True, 0]
        go_to(page, "decision_boundary")
        show_everything(page)
        stored_soon(page, "decision_boundary.end")

        own.stop()
        page.locator(".check").get_by_role("radio").first.click(force=True)  # to nobody, for now
        expect(page.get_by_text("Still waiting for the server")).to_be_visible()
        own.start()
        stored_soon(page, f'"decision_boundary.{steps()["decision_boundary"].checks[0].id}"')
        expect(page.get_by_text("Still waiting for the server")).to_have_count(0)
        mark_as_done(page)
        expect(page.locator(TICKS)).to_have_text(["✓ marked as done", "✓ done"])
        stored_soon(page, '"marked":{"decision_boundary"', "voting.count")

        visit(page, f"{own.url}/voting")
        expect(page.get_by_role("radio", checked=True)).to_have_count(len(steps()["voting"].checks))
        go_home(page)
        expect(page.get_by_text(f"2 of {len(steps())} steps done")).to_be_visible()
        expect(page.get_by_role("link", name="Continue: Test on new emails")).to_be_visible()


def test_tabs_merge_and_a_sleeping_one_cannot_undo_starting_over(open_page, server):
    page = open_page("voting")
    other = page.context.new_page()
    other.add_init_script(DEAF)
    visit(other, f"{server.url}/examples")
    mark_as_done(page)
    mark_as_done(other)
    for tab in (page, other):
        expect(tab.locator(TICKS)).to_have_count(2)
    go_home(page)
    click(page, "Start over")
    click(page, "Keep my progress")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert len(stored_soon(page).marked) == 2
    click(page, "Start over")
    click(page, "Erase and start over")
    stored_soon(page, '"marked":{}')
    other.bring_to_front()
    other.get_by_role("radio").first.click()
    expect(other.locator(TICKS)).to_have_count(0)
    assert not stored_soon(other).finished
    mark_as_done(other)
    expect(page.get_by_text(f"1 of {len(steps())} steps done")).to_be_visible()


def test_a_save_that_beats_the_first_load_loses_nothing(browser, server):
    with browser.new_context(**LAPTOP, storage_state=storing(server, SAVED.read_text())) as context:
        page = context.new_page()
        # Holds back the storage component's script, and so its first report.
        page.add_init_script("""{
            const loaded = new Promise(resolve => window.load = resolve);
            let scripts;
            Object.defineProperty(window, 'firstClassifier', {
                get: () => scripts,
                set: real => scripts = { ...real, storage: component => loaded.then(() => real.storage(component)) },
            });
        }""")
        page.goto(f"{server.url}/test_set")
        mark_as_done(page)
        assert page.evaluate(STORED) == SAVED.read_text()
        page.evaluate("load()")
        unfold(page)
        expect(page.locator(TICKS)).to_have_count(4)
        assert stored_soon(page, '"test_set":').answers == read(SAVED.read_text()).answers


def test_unreadable_storage_is_left_alone_until_the_learner_starts_over(open_page, server):
    newer = json.dumps({"format": FORMAT, "version": 3})
    page = open_page("voting", storage_state=storing(server, newer))
    expect(page.locator(".notice")).to_contain_text("newer version")
    mark_as_done(page)
    assert page.evaluate(STORED) == newer
    damaged = SAVED.read_text()[:200]
    page.evaluate(f"text => localStorage.setItem('{FORMAT}', text)", damaged)
    go_home(page)
    expect(page.locator(".notice")).to_contain_text("cut short")
    with page.expect_download() as download:
        click(page, "Download the unreadable copy")
    assert download.value.path().read_text() == damaged == page.evaluate(STORED)
    click(page, "Start over")
    click(page, "Erase and start over")
    assert not stored_soon(page, '"marked":{}').finished
    expect(page.locator(".notice")).to_have_count(0)


@pytest.mark.parametrize(
    "blocking",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })",
        "Storage.prototype.setItem = name => { if (name.endsWith('progress')) throw new DOMException('', 'Quota') }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_the_course_works_and_says_so(browser, server, blocking):
    with browser.new_context(**LAPTOP) as context:
        context.add_init_script(blocking)
        page = visit(context.new_page(), f"{server.url}/voting")
        expect(page.locator(".notice")).to_contain_text("cannot remember")
        mark_as_done(page)
        go_home(page)
        expect(page.get_by_text(f"1 of {len(steps())} steps done")).to_be_visible()


def test_a_file_merges_and_a_wrong_one_changes_nothing(open_page):
    page = open_page("test_set")
    mark_as_done(page)
    go_home(page)
    before = stored_soon(page, '"test_set":')
    for contents, cause in ((b"a,b\n1,2", "not a progress file"), (b" " * 3_000_000, "2.0MB or smaller")):
        page.locator("input[type=file]").set_input_files(
            {"name": "a.json", "mimeType": "text/plain", "buffer": contents}
        )
        expect(page.locator(".st-key-take_away")).to_contain_text(cause)
        assert stored_soon(page) == before
    page.locator("input[type=file]").set_input_files(SAVED)
    expect(page.get_by_text(f"You have 4 of {len(steps())} steps done")).to_be_visible()
    with page.expect_download() as download:
        click(page, "Download progress")
    assert (
        read(download.value.path().read_bytes()) == stored_soon(page, "forest") == before.plus(read(SAVED.read_text()))
    )


def test_review_and_practice_are_saved_and_work_by_keyboard(open_page, server):
    page = open_page("review", storage_state=storing(server, SAVED.read_text()))
    page.get_by_role("radio").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Next question")).to_be_focused()
    page.wait_for_function(f"JSON.parse({STORED}).cards['voting.everyone'].at > 1767225870000")  # the missed one
    click(page, "Practice")
    expect(page.get_by_role("textbox")).to_have_count(2)
    for box in page.get_by_role("textbox").all():
        box.fill("0")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Not quite.")).to_have_count(2)
    page.wait_for_function(f"JSON.parse({STORED}).cards['practice.vote'].level === 1")
    go_to(page, "glossary")
    page.get_by_role("searchbox").fill("hyper")
    expect(page.locator("dt").first).to_have_text("hyperparameter")
    page.locator(".st-key-entries a").first.click()
    expect(page.locator("h1")).to_have_text(steps()["voting"].title)


def test_following_a_glossary_link_leaves_continue_alone(open_page, server):
    page = open_page("glossary?search=leak", storage_state=storing(server, SAVED.read_text()))
    page.locator(".st-key-entries a").first.click()
    expect(page.locator(".beat.now")).to_be_visible()
    go_home(page)
    expect(page.get_by_role("link", name="Continue: Take a vote")).to_be_visible()


def test_a_backup_loaded_over_damaged_storage_survives_a_reload(open_page, server):
    page = open_page("", storage_state=storing(server, SAVED.read_text()[:200]))
    page.locator("input[type=file]").set_input_files(SAVED)
    expect(page.get_by_role("button", name="Download the unreadable copy")).to_be_visible()
    stored_soon(page, "forest")
    expect(visit(page, server.url).get_by_text(f"3 of {len(steps())} steps done")).to_be_visible()


@pytest.mark.parametrize("granted", [True, False])
def test_a_recap_offers_the_file_unless_the_browser_promises_to_keep_its_storage(open_page, granted):
    page = open_page("voting")
    page.evaluate("granted => { navigator.storage.persist = async () => granted }", granted)
    mark_as_done(page)
    go_to(page, "recap")
    expect(page.get_by_role("button", name="Save my progress")).to_have_count(int(not granted))
    if not granted:
        with page.expect_download() as download:
            click(page, "Save my progress")
        assert list(read(download.value.path().read_bytes()).marked) == ["voting"]


def test_a_restart_keeps_the_place_in_a_guided_walk(open_page):
    with Server() as own:
        page = walk_to(open_page("voting?show=guided", on=own), "guess")
        stored_soon(page, "voting.guess")
        own.stop()
        page.get_by_role("button", name="New email").press("ArrowUp")
        own.start()
        expect(page.locator("[data-waiting]")).to_have_count(0, timeout=60_000)
        settle(page)
        expect(page.locator(".beat-finding")).to_have_count(2)
        expect(page.get_by_role("button", name="Skip the guess")).to_be_visible()
