"""A real server and a real Chromium, for the browser tests and the benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from core.course.lessons import chapters, steps

ROOT = Path(__file__).parents[2]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
NO_CHROMIUM = "No Chromium found: put chromium or google-chrome on PATH, or set CHROMIUM to the browser's path."


def find_chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def listening(process, port):
    """Wait for a process to open its port. False if it ends first, or never does."""
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        time.sleep(0.01)
    return False


class Server:
    """`streamlit run` on loopback. `start` and `stop` may be called again, to restart it on the same port."""

    def __init__(self, script=ROOT / "app.py", options=(), command=None, cwd=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = command or [sys.executable, "-m", "streamlit", "run", script, "--server.address", "127.0.0.1"]
        self.command = [*command, "--server.port", str(self.port), "--server.headless", "true", *options]
        self.command += ["--logger.level", "warning"]
        self.cwd = cwd or Path(script).parent

    def start(self):
        self.process = subprocess.Popen(self.command, cwd=self.cwd, stdout=subprocess.DEVNULL)
        if listening(self.process, self.port):
            return self
        self.stop()
        raise RuntimeError(f"The server did not start: {self.command}")

    def stop(self, *_):
        self.process.kill()
        self.process.wait()

    __enter__, __exit__ = start, stop


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    if not find_chromium():
        raise SystemExit(NO_CHROMIUM)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


def settle(page):
    """Wait until Python has answered every edit and the page has stopped running."""
    page.wait_for_function(
        """() => document.querySelector('[data-test-script-state="notRunning"] h1')
            && !document.querySelector('[data-waiting], [data-testid="stSkeleton"], .figure-body:empty')
            && [...document.querySelectorAll('.stBidiComponent')].every(one => one.offsetHeight || !one.offsetWidth)""",
        timeout=60_000,
    )


def visit(page, url):
    page.goto(url)
    settle(page)
    return page


def spot(area, across, up):
    """The pixel at a position, from 0 to 1, on a plot."""
    box = area.bounding_box()
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


def hold(page, handle):
    """Press the mouse on a handle, and keep it down."""
    page.mouse.move(*spot(handle, 0.5, 0.5))
    page.mouse.down()


def unfold(page, *numbers):
    """Open these chapters in the sidebar, or all of them. Returns the contents."""
    for number in numbers or range(1, len(chapters()) + 1):
        fold = page.locator(f".st-key-contents_{number} details")
        fold.evaluate("fold => fold.open || fold.querySelector('summary').click()")
        fold.locator("a").last.wait_for(state="attached")
        settle(page)
    return page.locator(".st-key-contents")


def go_to(page, slug):
    """Follow the sidebar's link to a screen."""
    before = page.title()
    if slug in steps() or slug == "recap":
        unfold(page, steps()[slug].chapter.number if slug in steps() else 1)
    page.locator(".st-key-contents a").evaluate_all(
        "(links, slug) => links.find(link => link.pathname.endsWith(`/${slug}`)).click()", slug
    )
    page.wait_for_function("before => document.title !== before", arg=before)
    settle(page)


def press(page, name, exact=False):
    page.get_by_role("button", name=name, exact=exact).click()
    settle(page)


def the_map(page):
    return page.get_by_label("Map of emails")


def spoke_rows(page):
    return page.locator(".spoke").evaluate_all("spokes => spokes.map(spoke => +spoke.dataset.row)")


def painted_spam(page):
    """[up, across]: where the canvas is rose."""
    red = page.locator(".regions canvas").evaluate(
        "canvas => canvas.getContext('2d').getImageData(0, 0, 257, 257).data.reduce("
        "(all, byte, index) => index % 4 ? all : all + +(byte > 128), '')"
    )
    return (np.array(list(red)) == "1").reshape(257, 257)[::-1]


def show_everything(page):
    """Open all of a step's beats and controls, unless they are open already."""
    if (button := page.get_by_role("button", name="Show everything")).count():
        button.dispatch_event("click")
        page.locator(".closing").wait_for()
        settle(page)
    return page


def way_on(page):
    """Press Show me, Continue or Skip the guess."""
    page.locator(".beat-actions button").click()
    settle(page)


def walk_to(page, beat):
    """Go on until the current beat is the one with this id."""
    while not page.locator(".beat.now").get_attribute("data-news").startswith(f"{beat} "):
        way_on(page)
    return page


def swipe(page, start, end, moves=8):
    """A real finger: down at one pixel, along a straight line, and up at another."""
    session = page.context.new_cdp_session(page)
    for move in range(moves + 1):
        x, y = (first + (last - first) * move / moves for first, last in zip(start, end, strict=True))
        kind = "touchMove" if move else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        page.wait_for_timeout(20)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)
