"""The code under In Python."""

from playwright.sync_api import expect

from core.course.lessons import steps
from core.course.python import snippet
from pages.ui.shell.listing import listing
from tests.support.browser import show_everything


def pieces(code):
    return listing(code)[2][0][2][0][2]


def test_colouring_changes_no_snippet():
    for slug in steps():
        code = snippet(slug).code.strip()
        assert "".join(piece if isinstance(piece, str) else piece[2][0] for piece in pieces(code)) == code


def test_a_hash_or_keyword_inside_a_string_is_part_of_the_string():
    found = pieces('if é1:\n  x = "# in", 2.5  # or')
    coloured = [(piece[1]["class"], piece[2][0]) for piece in found if not isinstance(piece, str)]
    assert coloured == [("keyword", "if"), ("string", '"# in"'), ("numeral", "2.5"), ("comment", "# or")]


def test_the_code_can_be_copied_with_or_without_a_clipboard(open_page):
    page, code = open_page("voting", permissions=["clipboard-read", "clipboard-write"]), snippet("voting").code.strip()
    show_everything(page).get_by_text("In Python").click()
    page.get_by_role("button", name="Copy code").click()
    expect(page.get_by_text("Code copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == code
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    page.get_by_role("button", name="Copy code").click()
    assert page.evaluate("getSelection().toString()") == code
