"""The real dashboard in a process of its own, and a real browser to use it."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

PATIENCE = 60  # seconds; only a failing test waits this long
expect.set_options(timeout=PATIENCE * 1000)


class Dashboard:
    def __init__(self, *flags, program=(sys.executable, "-m", "crosstopic")):
        self.command = [*program, "--no-browser", *flags]
        self.start(0)

    def start(self, port):
        command = [*self.command, "--port", str(port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address, self.url, self.port = re.search(
            r"((http://127.0.0.1:(\d+))\S+)", self.process.stdout.readline()
        ).groups()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        self.kill()
        self.start(self.port)


def find_chromium():
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        # No name but loopback's resolves, so neither a page nor the browser itself can call out.
        browser = playwright.chromium.launch(
            executable_path=path, args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )
        yield browser
        browser.close()


class Runs:
    """Follows a page's WebSocket, to know whether the server has answered all that the page has sent."""

    def __init__(self, page):
        self.asked, self.state, self._asked_for_a_fragment = 0, "asked", False
        self.session, self.measured = None, 0
        page.on("websocket", self._follow)

    def _follow(self, socket):
        socket.on("framesent", self._sent)
        socket.on("framereceived", self._received)

    def _sent(self, frame):
        """A fragment's timer and a pane's measurement ask too, but get no answer once their fragment has gone."""
        message = BackMsg.FromString(frame)
        rerun = message.rerun_script
        is_size = rerun.fragment_id and any('"size"' in w.json_trigger_value for w in rerun.widget_states.widgets)
        if is_size:
            self.measured += 1
        elif message.HasField("rerun_script") and not rerun.is_auto_rerun:
            self.asked, self.state = self.asked + 1, "asked"
            self._asked_for_a_fragment = bool(rerun.fragment_id)

    def _received(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):
            self.session = message.new_session.initialize.session_id
            if self._asked_for_a_fragment or not message.metadata.run.fragment_ids:
                self.state = "running"
        elif message.HasField("script_finished") and self.state == "running":
            self.state = "asked" if message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN else "done"


def open_page(context, address):
    page = context.new_page()
    page.set_default_timeout(PATIENCE * 1000)
    page.runs = Runs(page)
    page.goto(address)
    settle(page)
    return page


def listening(page, events):
    """Waits for the script that handles "keys" or "touches", which loads a moment after the page is drawn."""
    page.locator(f'[data-listens-to="{events}"]').wait_for(state="attached")
    return page


def reload(page):
    page.runs.state = "asked"
    page.reload()
    settle(page)


def reconnected(page, session):
    """Waits until the page, untouched, has been drawn by a session that took the place of this one."""
    wait_until(page, lambda: page.runs.session != session)
    settle(page)


def wait_until(page, condition):
    """The page draws a frame or two before each look, and so sends what a click has queued."""
    deadline = time.monotonic() + PATIENCE
    while True:
        page.evaluate(
            "new Promise(done => requestAnimationFrame(() => setTimeout(requestAnimationFrame, 0, done)))"
        )
        if condition():
            return
        assert time.monotonic() < deadline, f"The page did not get there; its last run is {page.runs.state}."


def settle(page):
    at_rest = page.locator('[data-test-script-state="notRunning"]')
    aside = page.locator(".st-key-progress-map")
    wait_until(page, lambda: at_rest.count() and not aside.count() and page.runs.state == "done")
    assert not (shown := page.get_by_test_id("stException").all_inner_texts()), shown


def control(within, name, role="button"):
    found = within.get_by_role(role, name=name, exact=isinstance(name, str)).filter(visible=True)
    return found.and_(within.locator(':not([aria-haspopup="listbox"])')).first  # a list's arrow is called Open


def press(page, name, role="button"):
    control(page, name, role).click()
    settle(page)


def press_twice(page, button, pause=0):
    """A double click. With a pause, in milliseconds, the page may have changed under the second half."""
    button.dblclick(delay=pause)
    settle(page)


def unfold(page, title):
    page.locator("summary").filter(has_text=title).click()
    settle(page)


def outcome(page):
    """The message that says what an action did."""
    return page.locator(".st-key-outcome")


def open_topic(page, topic):
    """`topic` is its place in the list, or a part of its name."""
    (topics(page).nth(topic) if isinstance(topic, int) else topics(page).filter(has_text=topic).first).click()
    settle(page)


def edit(page, tool):
    press(page, re.compile("Edit$"))
    press(page, tool, "menuitem")


def rename_first_topic(page, name):
    open_topic(page, 0)
    edit(page, "Rename")
    fill(page, "New name", name)
    press(page, "Rename")
    expect(topics(page).first).to_contain_text(name)


def start_anew(page):
    press(page, re.compile("New$"))


def undo(page):
    press(page, re.compile("Undo$"))


def close_panel(page):
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)


def set_method(page, name):
    press(page, re.compile("Method:"))
    press(page, re.compile(rf"\({name}\)"))


def set_setting(page, label, text):
    press(page, "Settings")
    fill(page, label, text)
    close_panel(page)


def set_k(page, k):
    set_setting(page, "Clusters (k)", str(k))


def fill(page, label, text):
    field = page.get_by_label(label, exact=True).and_(page.locator("input, textarea"))
    field.fill(text)
    field.blur()
    settle(page)


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def use_searxng(page, url):
    press(page, "Source and languages")
    page.get_by_text("SearXNG", exact=True).click()
    settle(page)
    fill(page, "Search server's address", url)
    page.keyboard.press("Escape")


def upload(page, name, data):
    content = data.encode() if isinstance(data, str) else data
    asked = page.runs.asked
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    wait_until(page, lambda: page.runs.asked > asked)
    settle(page)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).click()
    return started.value.path()


def export(page, name):
    press(page, "Export")
    path = download(page, name)
    close_panel(page)
    return path


def topics(page):
    """The entries of the topic list, after "All topics"."""
    return page.locator("nav .ct-topic")


def texts(page):
    return page.locator(".ct-text")
