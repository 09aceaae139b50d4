"""A learner without a browser. Two cores cannot run thirty Chromiums, so this speaks Streamlit's protocol itself."""

import json
import time
from contextlib import contextmanager
from urllib.parse import urljoin

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from tests.support.screens import Painted

PATIENCE = 120  # seconds


@contextmanager
def learner(url, holds_parts=True):
    """Like a browser, one that `holds_parts` is not sent them again, so its figures cannot be read."""
    with connect(
        f"{url.replace('http', 'ws')}/_stcore/stream", max_size=None, proxy=None, open_timeout=PATIENCE
    ) as link:
        yield Learner(url, link, holds_parts)


class Learner:
    def __init__(self, url, link, holds_parts):
        self.url, self.link, self.holds_parts = url, link, holds_parts
        self.errors, self.arrivals, self.stamp, self.timers = [], [], 0, {}

    def open(self, slug, query=""):
        """Go to a screen. Like the other actions, returns the milliseconds until the server has finished."""
        self.slug, self.query, self.widgets, self.elements, self.page_hash = slug, query, {}, {}, ""
        return self.rerun()

    def found(self, kind):
        """(element, the id of its fragment) for each element of a kind, such as "radio"."""
        return [(getattr(one, kind), fragment) for one, fragment in self.elements.values() if one.HasField(kind)]

    def figures(self, only=None):
        """The figures by their keys, as the browser would paint them."""
        return {key: Painted(one.json) for key, (one, _) in self._figures().items() if only in (None, key)}

    def stops(self):
        """The stops of each setting in the screen's own figure. An answer leaves them out if they are unchanged."""
        if sent := json.loads(self._figures()[self.slug][0].json)[2][1][1]:
            self.known_stops = json.loads(sent)
        return self.known_stops

    def change(self, private=(), **values):
        return self._gesture(self.slug, shared=values, private=dict(private))

    def press(self, words, figure="tutor", place=0):
        """Press a button that carries an intent, found by its words."""
        return self._gesture(figure, press=self.figures(figure)[figure].presses(words)[place])

    def _figures(self):
        found = self.found("bidi_component")
        return {one.id.split("-", 2)[2]: (one, fragment) for one, fragment in found if one.component_name == "figure"}

    def _gesture(self, key, **gesture):
        figure, fragment = self._figures()[key]
        self.stamp += 1
        held = [part[0] for part in json.loads(figure.json)[2]] if self.holds_parts and key == self.slug else []
        edit = {"gestures": [{"stamp": self.stamp, "shared": {}, "private": {}} | gesture], "held": held}
        return self.rerun(WidgetState(id=figure.id, json_value=json.dumps({"edit": edit})), fragment)

    def click(self, words):
        """Press one of Streamlit's own buttons."""
        button, fragment = next(found for found in self.found("button") if words in found[0].label)
        lap = self.rerun(WidgetState(id=button.id, trigger_value=True), fragment)
        del self.widgets[button.id]
        return lap

    def follow(self, patience):
        """Wait for the next fragment that reruns on a timer, and rerun it."""
        fragment = min(self.timers, key=self.timers.get)
        due, interval = self.timers[fragment]
        time.sleep(min(patience, max(0, due - time.monotonic())))
        self.timers[fragment] = time.monotonic() + interval, interval
        return self.rerun(fragment=fragment)

    def upload(self, name, content):
        uploader, fragment = self.found("file_uploader")[0]
        self._send(BackMsg(file_urls_request={"request_id": "1", "file_names": [name], "session_id": self.session}))
        (urls,) = self._until("file_urls_response").file_urls
        with requests.Session() as web:
            web.trust_env = False
            token = web.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            address = urljoin(self.url, urls.upload_url)
            web.put(address, files={"file": (name, content)}, headers={"X-Xsrftoken": token}).raise_for_status()
        info = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        return self.rerun(
            WidgetState(id=uploader.id, file_uploader_state_value={"uploaded_file_info": [info]}), fragment
        )

    def rerun(self, widget=None, fragment=""):
        if widget:
            self.widgets[widget.id] = widget
        state = {"page_name": self.slug, "query_string": self.query, "fragment_id": fragment}
        state["page_script_hash"] = self.page_hash  # without it, a fragment's `st.rerun` goes to the home page
        start = time.perf_counter()
        self._send(BackMsg(rerun_script=state | {"widget_states": {"widgets": self.widgets.values()}}))
        while self._until("script_finished") == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        return 1000 * (time.perf_counter() - start)

    def page(self):
        """Everything on the screen, as bytes to search."""
        return b"".join(element.SerializeToString() for element, _ in self.elements.values())

    def _send(self, message):
        self.link.send(message.SerializeToString())

    def _until(self, wanted):
        timers = {}
        while True:
            message = ForwardMsg.FromString(self.link.recv(PATIENCE))
            kind = message.WhichOneof("type")
            if kind == "script_finished" and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                self.timers = timers  # a run of the whole page replaces them
            if kind == wanted:
                return getattr(message, kind)
            if kind == "new_session":
                self.session = message.new_session.initialize.session_id
                timers = {}
            elif kind == "navigation":
                self.page_hash = message.navigation.page_script_hash
            elif kind == "auto_rerun":
                timer = message.auto_rerun
                timers[timer.fragment_id] = time.monotonic() + timer.interval, timer.interval
            elif kind == "page_info_changed":
                self.query = message.page_info_changed.query_string
            elif kind == "delta" and message.delta.HasField("new_element"):
                element = message.delta.new_element
                self.elements[tuple(message.metadata.delta_path)] = element, message.delta.fragment_id
                if element.HasField("exception"):
                    self.errors.append(f"{self.slug}?{self.query}: {element.exception.message}")
