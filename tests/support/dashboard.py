"""The real dashboard in a process of its own, and a real browser to use it."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)


class Dashboard:
    def __init__(self):
        self.start(0)

    def start(self, port):
        command = [sys.executable, "-m", "crosstopic", "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.address, self.url, self.port = re.search(
            r"((http://127.0.0.1:(\d+))\S+)", self.process.stdout.readline()
        ).groups()

    def kill(self):
        self.process.kill()
        self.process.communicate()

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


def settle(page):
    page.wait_for_timeout(250)
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=isinstance(name, str)).filter(visible=True).first.click()
    settle(page)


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


def upload(page, name, data):
    content = data.encode() if isinstance(data, str) else data
    page.locator("input[type=file]").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    )
    settle(page)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name, exact=True).click()
    return started.value.path()


def topics(page):
    """The entries of the topic list, after "All texts"."""
    return page.locator('[class*="st-key-topic_"]:not(.st-key-topic_None) button')


def texts(page):
    return page.locator(".ct-text")
