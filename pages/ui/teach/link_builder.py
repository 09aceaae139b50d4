"""Make a link to a step, for a class or a projector, with its QR code."""

from functools import partial
from html import escape
from urllib.parse import urlsplit

from core.course.lessons import steps
from core.course.links import FIGURE, GUIDED, NotAStep, StepLink, pasted
from pages.ui.figure import Node, caption, div, el, figure, menu, pills, text_box
from pages.ui.runtime.settings import free_text, one_of, store
from pages.ui.shell.links import copy_button
from pages.ui.teach.parts import home, outward

WAYS = {
    GUIDED: (
        "Guided, for learners",
        "Opens at the first beat with nothing given away, even for someone who has finished the step. "
        "The link’s settings wait until the takeaway.",
    ),
    FIGURE: (
        "Figure alone, to project",
        "The figure with all its controls and none of the words. It records nothing in the viewer’s progress.",
    ),
}
LOCAL = ("localhost", "127.0.0.1", "::1")
LONGEST_CODED = 1000  # bytes; a denser code cannot be scanned across a room


def link_builder() -> None:
    slug, way = one_of("step", steps(), next(iter(steps()))), one_of("way", WAYS, GUIDED)
    text = free_text("teach_pasted", in_url=False)
    own = bool(text.value.strip())
    try:
        made = _made(pasted(text.value, home()) if own else StepLink(home(), steps()[slug.value]), way.value)
    except NotAStep as why:
        made = div("link-trouble", str(why), role="status")
    choices = div(
        "stack",
        div("overruled" * own, menu(slug, "Step", _numbered, press=partial(_forget_pasted))),
        text_box(text, "Or paste a link, to keep its settings", placeholder="From “Copy link” under any step"),
        pills(way, "Kind of link", lambda name: WAYS[name][0]),
        el("p", WAYS[way.value][1]),
    )
    figure(div("link-builder", choices, made), key="teach_link")


def _numbered(slug: str) -> str:
    return f"{steps()[slug].chapter.number} · {steps()[slug].title}"


def _forget_pasted() -> None:
    store({"teach_pasted": ""}, in_url=False)


def _made(link: StepLink, way: str) -> Node:
    address = link.address(way)
    frame = f'<iframe src="{escape(link.address(way, embed="true"))}" title="{escape(link.step.title)}" '
    frame += 'width="100%" height="780" style="border: 0"></iframe>'
    local = "This address works only on this computer. For a class, paste a link from a copy that they can reach."
    return div(
        "stack link-made",
        el("h2", link.step.title),
        _qr_code(address),
        el("output", address, css="link-text"),
        div("controls", copy_button("Link", "primary", link=address), outward(address, "Open it", css="button")),
        div("link-trouble", local) if urlsplit(address).hostname in LOCAL else None,
        el("details", el("summary", "Embed it in a page"), el("code", frame, css="link-text"))
        if way == FIGURE
        else None,
    )


def _qr_code(address: str) -> Node:
    import segno

    if len(address.encode()) > LONGEST_CODED:
        return caption("This link is too long for a QR code that a class could scan. Copy it instead.")
    picture = segno.make_qr(address).png_data_uri(scale=16)
    image = el("img", src=picture, alt="QR code of the link", css="qr-code")
    return el("a", image, caption("Save the code, for a slide"), href=picture, download="first-classifier-link.png")
