import io
import subprocess
import sys
import threading
import weakref
import zipfile

import pandas as pd
import pytest
from playwright.sync_api import expect

from core.datasets.sms import messages
from core.lab.examples import EXAMPLES
from pages.ui.lab import state
from pages.ui.runtime.budget import Budget
from tests.support import made_tables
from tests.support.browser import go_to, hold, settle, spot
from tests.support.screens import figures, page_text, run_screen

PATIENCE = 60_000
# pytest drops the filters that pages.ui.runtime.process sets for the server.
pytestmark = pytest.mark.filterwarnings("ignore:::sklearn.feature_selection._univariate_selection")


def worked(app):
    """Rerun, as the page's timer would, until every job has finished."""
    while running := [job for job in app.session_state.lab_state.jobs.values() if not job.status.finished.is_set()]:
        assert running[0].status.finished.wait(60)
        app.run()
    assert not app.run().exception
    return (
        app if all(job.status.finished.is_set() for job in app.session_state.lab_state.jobs.values()) else worked(app)
    )


def control(controls, label):
    return next(each for each in controls if each.label.startswith(label))


def pasted(cells):
    app = run_screen("lab")
    app.text_area[0].set_value(cells)
    return worked(control(app.button, "Use these cells").click().run())


def words(app):
    return page_text(app) + "".join(part.proto.body for part in app.get("html"))


def test_a_giveaway_is_asked_about_and_a_changed_question_seals_the_test_set_again():
    frame = made_tables.values(40)
    app = pasted(frame.assign(tax=frame.price / 7).to_csv(sep="\t", index=False))
    assert "Predict “price” from 2 columns" in words(app)
    assert "on the test set" not in words(app)
    assert "on the test set" in words(worked(control(app.button, "Open the test set").click().run()))

    worked(app.checkbox[0].check().run())
    assert "Predict “price” from 3 columns" in words(app)
    assert "on the test set" not in words(app)
    assert "opened the test set 2 times" in words(worked(control(app.button, "Open it again").click().run()))
    for view, shows in [("Worst mistakes", "largest errors"), ("What matters", "“tax”"), ("Map", "these two")]:
        assert shows in words(worked(app.pills(key="lab_view").set_value(view).run()))
    assert "8 rows, sealed" in words(worked(control(app.selectbox, "Column to predict").select("area").run()))


def test_each_sheet_of_a_workbook_has_its_own_seal():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        made_tables.values(40).to_excel(book, sheet_name="North", index=False)
        made_tables.values(30).to_excel(book, sheet_name="South", index=False)
    app = run_screen("lab")
    app.session_state.lab_state.offer(state.Source("prices.xlsx", file.getvalue()))
    worked(control(worked(app.run()).button, "Open the test set").click().run())
    assert "6 rows, sealed" in words(worked(control(app.selectbox, "Sheet").select("South").run()))
    assert "You have seen the test set" in words(worked(control(app.selectbox, "Sheet").select("North").run()))


def test_an_example_is_worked_out_once_and_choices_seals_and_uploads_stay_private():
    first, second = (worked(control(run_screen("lab").button, "**Penguins").click().run()) for _ in range(2))
    mine, theirs = first.session_state.lab_state, second.session_state.lab_state
    assert all(mine.jobs[name] is theirs.jobs[name] for name in ("table", "study", *state.FIRST_SIGHT))
    public, before = dict(state._public_jobs), words(second)

    assert "on the test set" in words(worked(control(first.button, "Open the test set").click().run()))
    assert "Predict “sex”" in words(worked(control(first.selectbox, "Column to predict").select("sex").run()))
    assert [name for name, job in mine.jobs.items() if job in public.values()] == ["table"]
    same_cells = pasted(EXAMPLES[0].data().decode()).session_state.lab_state
    assert not any(job in public.values() for job in same_cells.jobs.values())
    assert state._public_jobs == public
    assert words(second.run()) == before


def test_a_table_that_was_let_go_for_room_comes_back_the_same():
    app = pasted(made_tables.mixed(120).to_csv(index=False))
    lab, before = app.session_state.lab_state, words(app)
    gone = [weakref.ref(lab.upload), weakref.ref(lab.study)]
    state.QUEUE.budget.make_room(state.QUEUE.budget.total)
    assert [each() for each in gone] == [None, None]
    assert words(app.run()) == before


def test_the_likeliest_labels_are_one_press_away():
    app = pasted(made_tables.values(40).to_csv(index=False))
    likely = control(app.pills, "What should be predicted?")
    assert (likely.value, len(likely.options)) == ("price", 3)
    assert "Predict “town”" in words(worked(likely.set_value("town").run()))
    worked(control(app.selectbox, "Column to predict").select("area").run())
    assert control(app.pills, "What should be predicted?").value == "area"
    assert "last rows of the table" in words(worked(control(app.selectbox, "Test on").select_index(1).run()))


def test_the_learner_says_whether_predictions_are_for_new_patients():
    app = pasted(made_tables.visits(people=20, each=6).to_csv(index=False))
    assert "only on patients that they have not met" in words(app)
    assert "New patients against known ones" in words(app)
    worked(control(app.radio, "Will you predict for new patients").set_value("These same ones").run())
    assert "only on patients that they have not met" not in words(app)
    assert "New patients against known ones" in words(app)
    worked(control(app.selectbox, "Column that says who").set_value("").run())
    assert "against known ones" not in words(app)


def test_an_ambiguous_table_asks_and_a_web_page_is_refused():
    app = pasted("day,label\n01/02/2024,a\n03/04/2024,b\n")
    worked(control(app.selectbox, "Which is it?").select_index(2).run())
    assert "2024-01-02" in figures(app)[0].text()
    assert "a web page, not a table" in words(pasted("<!doctype html><html><body>Sign in</body></html>"))


def test_the_example_shows_only_listed_messages(monkeypatch):
    few = messages()[:150] + tuple(message for message in messages()[150:] if message.may_be_shown)[:5]
    monkeypatch.setattr("core.datasets.sms.messages", lambda: few)
    app = worked(control(run_screen("lab").button, "**Text messages**").click().run())
    shown = words(worked(app.pills(key="lab_view").set_value("Worst mistakes").run()))
    assert any(message.text[:40] in shown for message in few if message.may_be_shown)
    assert "(not shown)" in shown
    assert not [each.line for each in few if not each.may_be_shown and len(each.text) > 30 and each.text[:30] in shown]


def upload(page, name, frame):
    file = {"name": name, "mimeType": "text/csv", "buffer": frame.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(file)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return io.BytesIO(started.value.path().read_bytes())


def test_from_an_upload_to_predictions_and_a_script(open_page, tmp_path):
    marked_up = "**a.b[0]** <i>$x$</i> :red[y]"
    frame = made_tables.mixed(120).rename(columns={"followers": marked_up})
    page = open_page("lab")
    upload(page, "posts.csv", frame)
    expect(page.get_by_text("120 rows × 7 columns")).to_be_visible(timeout=PATIENCE)
    expect(page.locator(".chip", has_text=marked_up)).to_be_visible(timeout=PATIENCE)
    page.locator(".st-key-chart_card_board [aria-label^=Logistic]").click(timeout=PATIENCE)
    expect(page.get_by_text("Look inside: Logistic regression")).to_be_visible()
    settle(page)

    outcomes, handle = page.locator(".st-key-lab_part_5"), page.get_by_role("slider", name="Cut-off")
    before = outcomes.locator(".confusion").inner_text()
    handle.scroll_into_view_if_needed()
    hold(page, handle)
    page.mouse.move(*spot(outcomes.locator(".plot-area"), 0.2, 0.5))
    expect(outcomes.locator(".confusion")).not_to_have_text(before, use_inner_text=True)
    page.mouse.up()
    expect(page.get_by_text("Your choice: Logistic regression with a cut-off of 0.20")).to_be_visible()
    page.get_by_role("button", name="Open the test set").press("Enter")
    expect(page.get_by_role("heading", name="Test it")).to_be_focused(timeout=PATIENCE)
    tested = page.locator(".st-key-lab_part_6 .headline").inner_text(timeout=PATIENCE)

    go_to(page, "voting")
    go_to(page, "lab")
    expect(page.locator(".st-key-lab_part_6 .headline")).to_have_text(tested)
    expect(open_page("lab").get_by_text("No table to hand?")).to_be_visible()

    page.get_by_role("textbox", name="post", exact=True).fill("you idiot")
    expect(page.get_by_text("Predicted harassment: “yes”")).to_be_visible()
    page.get_by_role("textbox", name=marked_up).fill("lots")
    expect(page.get_by_text(f"“{marked_up}” should hold a number")).to_be_visible()

    zipfile.ZipFile(download(page, "Download the script")).extractall(tmp_path)
    printed = subprocess.run([sys.executable, tmp_path / "train.py"], capture_output=True, text=True, check=True)
    validation, test = (line.split(": ")[1] for line in printed.stdout.splitlines())
    assert tested.startswith(test)
    expect(page.locator(".st-key-lab_part_6")).to_contain_text(validation.split("(")[1].rstrip(")"))

    page.get_by_text("Predict a file").click()
    upload(page, "new.csv", frame.head(9).drop(columns="harassment").assign(device="=1+1").iloc[:, ::-1])
    predictions = pd.read_csv(download(page, "Download the predictions"))
    assert list(predictions.device) == ["'=1+1"] * 9
    assert set(predictions["predicted harassment"]) <= {"yes", "no"}


def test_a_table_is_freed_when_the_lab_is_cleared():
    left, freed = state.LabState(state.Source("mine.csv", b"a,b")), threading.Event()
    weakref.finalize(left.source, freed.set)
    left.clear()
    assert freed.is_set()


def test_a_table_stays_until_another_has_been_read():
    def paste(cells):
        app.text_area[0].set_value(cells)
        return words(worked(control(app.button, "Use these cells").click().run()))

    app = pasted(made_tables.values(40).to_csv(index=False))
    study = app.session_state.lab_state.study
    worked(control(app.button, "Use another table").click().run())
    assert "a web page, not a table" in paste("<html><body>Sign in</body></html>")
    assert "40 rows ×" in paste("day,label\n01/02/2024,a\n03/04/2024,b\n")
    assert app.session_state.lab_state.study is study
    shown = words(worked(control(app.selectbox, "Which is it?").select_index(2).run()))
    assert "2024-01-02" in shown
    assert "40 rows ×" not in shown


def test_a_tab_is_told_when_its_table_has_gone_and_why_a_file_is_too_large(open_page, tmp_path):
    page = open_page("lab")
    gone = page.get_by_text("Your table has gone")
    expect(page.get_by_text("An Excel file counts once unpacked")).to_be_visible()
    expect(gone).to_have_count(0)
    upload(page, "mine.csv", made_tables.values(30))
    expect(page.get_by_role("button", name="Open the test set")).to_be_visible(timeout=PATIENCE)
    settle(page)
    page.get_by_role("button", name="Use another table").click()
    expect(page.get_by_role("button", name="Forget this table now")).to_be_visible()
    settle(page)  # a file chosen while the page is being redrawn would go to an uploader that is about to be replaced
    with (large := tmp_path / "large.csv").open("wb") as file:
        file.truncate(60 * 2**20)
    page.locator("input[type=file]").set_input_files(large)
    assert page.get_by_role("alert").filter(has_text="or smaller").bounding_box()["width"] > 100
    expect(page.get_by_text("30 rows ×")).to_be_visible()
    page.reload()
    expect(gone).to_be_visible(timeout=PATIENCE)


def test_a_table_that_does_not_fit_in_memory_is_refused_and_not_kept(monkeypatch):
    budget = Budget(1000)
    monkeypatch.setattr(state.QUEUE, "budget", budget)
    app = pasted("a,b\n1,2\n")
    assert "MB of memory" in words(app)
    assert budget.held == 0
