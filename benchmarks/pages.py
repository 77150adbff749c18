"""From an action in Chromium until its outcome is on the page."""

import time
from contextlib import contextmanager
from functools import partial
from statistics import median

from tests.support import dashboard as support
from tests.support.dashboard import (
    Dashboard,
    choose,
    chromium,
    close_panel,
    download,
    fill,
    find_chromium,
    open_page,
    press,
    settle,
    undo,
    upload,
)

from benchmarks.common import CATEGORIES, forget_vectors, seconds

# Timed inside the page, frame by frame, because Playwright's own waiting polls too coarsely.
_UNTIL = """([act, isDone]) => new Promise((resolve, reject) => {
    setTimeout(reject, 300_000, `Never came true: ${isDone}`);
    const all = selector => [...document.querySelectorAll(selector)];
    const topics = () => all('nav .ct-topic:not(.ct-sub)'), start = performance.now();
    eval(act);
    const check = () => eval(isDone) ? resolve((performance.now() - start) / 1000) : requestAnimationFrame(check);
    requestAnimationFrame(() => setTimeout(check));  // not before a frame has been painted
})"""
_ENTER = """document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}))"""


@contextmanager
def dashboard_page():
    support.PATIENCE = 150  # seconds
    dashboard = Dashboard()
    try:
        with chromium(find_chromium()) as browser:
            page = open_page(browser.new_context(viewport={"width": 1280, "height": 800}), dashboard.address)
            page.wait_for_timeout(3000)  # a person looks around
            yield page
    finally:
        dashboard.kill()


def pressing(page, name, role="button"):
    """Until the page is at rest again. This holds Playwright's own time, of about a tenth of a second."""
    return seconds(partial(press, page, name, role))


def time_pages(file, later):
    with dashboard_page() as page:
        yield from _exploring(page, file)
        yield from _asking(page, later)
        yield from _other_pages(page)


def _until(page, act, is_done):
    page.locator('[data-test-script-state="notRunning"]').wait_for()
    page.wait_for_timeout(700)
    return page.evaluate(_UNTIL, [act, is_done])


def _exploring(page, file):
    until = partial(_until, page)

    def click_topic(number):
        """Until its name and its own texts are both there."""
        entry = page.locator("nav .ct-topic:not(.ct-sub)").nth(number)
        label, first = entry.locator("bdi").inner_text(), page.locator(".ct-text").first.text_content()
        is_done = f"all('.ct-heading')[0].textContent == {label!r} && all('.ct-text')[0].textContent != {first!r}"
        return until(f"topics()[{number}].click()", is_done)

    def click_for_the_map(number):
        dots = "all('.js-plotly-plot')[0]?.data?.[0].marker.opacity.join()"
        return until(f"window.dots = {dots}; topics()[{number}].click()", f"({dots} ?? dots) != dots")

    def set_k(k):
        page.get_by_label("Clusters (k)", exact=True).fill(str(k))
        return until(_ENTER, f"all('.st-key-status')[0].textContent.includes(' {k} topics')")

    forget_vectors()
    page.locator("input[type=file]").set_input_files(file)
    # A large file waits for a click on the button that starts the run, which is the page's only primary one.
    go_on = """all('.st-key-card [kind=primary]:not([data-clicked])').map(b => b.dataset.clicked = b.click())"""
    yield "upload to topics", page.evaluate(_UNTIL, ["", f"({go_on}, topics().length)"])
    yield "from then to the map", page.evaluate(_UNTIL, ["", "all('.scatterlayer .point').length"])
    yield "click a topic", median(map(click_topic, (0, 1, 2, 0, 1, 2, 0, 1, 2)))
    yield "click a topic, until the map follows", median(map(click_for_the_map, (0, 1, 2, 0, 1)))
    page.get_by_role("button", name="Settings").click()
    yield "change k", median(map(set_k, (15, 6, 12, 9, 4)))
    page.keyboard.press("Escape")


def _asking(page, later):
    settle(page)
    yield "open the findings", pressing(page, "Findings", "tab")
    press(page, "Choose columns")
    choose(page, "Date column", "No column")
    yield "findings by other columns", pressing(page, "Use these columns")
    press(page, "Export")
    yield "download the report", seconds(partial(download, page, "Download the report"))
    close_panel(page)
    press(page, "Save")
    fill(page, "Name", f"timed at {time.time()}")
    yield "save", pressing(page, "Save the analysis")
    press(page, "Categories")
    fill(page, "My own categories", "\n".join(CATEGORIES))
    yield "own categories", pressing(page, "Sort the texts")
    yield from _reviewing(open_page(page.context, page.url.replace("/?", "/review?")))
    undo(page)
    press(page, "Compare with newer texts")
    upload(page, later.name, later.read_bytes())
    yield "assign 100 new rows", pressing(page, "Assign 100 texts")


def _reviewing(page):
    """In a tab of its own, so that the answers do not change what is timed after them."""
    desk = "all('.ct-desk')[0].dataset"
    answer = f"window.row = {desk}.row; {_ENTER}"
    page.locator(".ct-desk[data-row]").wait_for()
    yield "answer, until the next text", median(_until(page, answer, f"{desk}.row != row") for _ in range(5))
    page.locator('.ct-desk[data-waiting="0"]').wait_for()
    yield (
        "answer, until it is stored and counted",
        median(_until(page, answer, f"{desk}.waiting == 0") for _ in range(5)),
    )
    page.close()


def _other_pages(page):
    for name, shows in (
        ("Compare", "Gold column"),
        ("Experiments", "Final step"),
        ("Studies", "minutes"),
        ("Saved", "Topics with your edits"),
    ):
        act = f"all('a').find(link => link.innerText.trim() == {name!r}).click()"
        yield f"open {name}", _until(page, act, f"document.body.innerText.includes({shows!r})")
