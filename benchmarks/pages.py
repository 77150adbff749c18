"""From an action in Chromium until its outcome is on the page."""

import time
from statistics import median

from tests.support.dashboard import Dashboard, chromium, find_chromium, topics

from benchmarks.common import forget_vectors

# Timed inside the page, frame by frame, because Playwright's own waiting polls too coarsely.
_UNTIL = """([act, isDone]) => new Promise(resolve => {
    const all = selector => [...document.querySelectorAll(selector)];
    const topics = () => all('nav .ct-topic'), start = performance.now();
    eval(act);
    const check = () => eval(isDone) ? resolve((performance.now() - start) / 1000) : requestAnimationFrame(check);
    requestAnimationFrame(() => setTimeout(check));  // not before a frame has been painted
})"""
_ENTER = """document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", bubbles: true}))"""


def time_pages(file):
    dashboard = Dashboard()
    try:
        with chromium(find_chromium()) as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 800})
            page.set_default_timeout(600_000)
            yield from _actions(page, dashboard.address, file)
    finally:
        dashboard.kill()


def _actions(page, address, file):
    def until(act, is_done):
        page.locator('[data-test-script-state="notRunning"]').wait_for()
        page.wait_for_timeout(700)
        return page.evaluate(_UNTIL, [act, is_done])

    def open_page(name, shows):
        act = f"all('a').find(link => link.innerText.trim() == {name!r}).click()"
        return until(act, f"document.body.innerText.includes({shows!r})")

    def click_topic(number):
        """Until its name and its own texts are both there."""
        entry = topics(page).nth(number)
        label, first = entry.locator("bdi").inner_text(), page.locator(".ct-text").first.text_content()
        is_done = f"all('.ct-heading')[0].textContent == {label!r} && all('.ct-text')[0].textContent != {first!r}"
        return until(f"topics()[{number}].click()", is_done)

    def click_for_the_map(number):
        dots = "all('.js-plotly-plot')[0]?.data?.[0].marker.opacity.join()"
        return until(f"window.dots = {dots}; topics()[{number}].click()", f"({dots} ?? dots) != dots")

    def set_k(k):
        page.get_by_label("Clusters (k)", exact=True).fill(str(k))
        return until(_ENTER, f"all('.st-key-status')[0].textContent.includes(' {k} topics')")

    start = time.perf_counter()
    page.goto(address)
    page.locator("input[type=file]").wait_for(state="attached")
    yield "open the dashboard", time.perf_counter() - start
    page.wait_for_timeout(3000)  # a person picks a file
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
    for name, shows in (
        ("Compare", "Gold column"),
        ("Experiments", "Final step"),
        ("Studies", "minutes"),
        ("Saved", "Topics with your edits"),
    ):
        yield f"open {name}", open_page(name, shows)
