import re
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from crosstopic.storage.caches import set_preference
from support.dashboard import (
    PATIENCE,
    fill,
    open_topic,
    press,
    set_method,
    start_anew,
    texts,
    use_searxng,
)
from support.data import require, rows_of, sample_translator
from support.programs import free_port, running


@pytest.fixture
def searx(tmp_path):
    """Debian's searx, with an SQLite table as its only engine."""
    program = require(shutil.which("searx-run"), "searx")
    with closing(sqlite3.connect(tmp_path / "pages.db")) as db, db:
        db.execute("CREATE TABLE pages (title, content, url)")
        db.executemany("INSERT INTO pages VALUES (:title, :snippet, :url)", rows_of("apple"))
    port = free_port()
    example = Path("/usr/share/doc/searx/examples/settings.yml").read_text()
    (tmp_path / "settings.yml").write_text(
        example[: example.index("\nengines:")].replace("8888", str(port)).replace("ultrasecretkey", "for-a-test")
        + f"""
engines:
  - name: pages
    engine: sqlite
    shortcut: p
    categories: general
    database: {tmp_path / "pages.db"}
    result_template: default.html
    query_str: SELECT title, url, content FROM pages WHERE title || content LIKE '%' || :query || '%'
{example[example.index(chr(10) + "locales:") :]}"""
    )
    url = f"http://127.0.0.1:{port}"
    with running([program], url, {"SEARX_SETTINGS_PATH": str(tmp_path / "settings.yml")}):
        yield url


def test_a_typed_query_gives_clusters_over_two_languages_from_a_real_searx(page, searx):
    use_searxng(page, searx)
    expect(page.get_by_text(f"The query goes to {searx.removeprefix('http://')}.")).to_be_visible()
    fill(page, "Query", "apple")
    press(page, "Search")
    expect(page.get_by_text("no translation into Chinese")).to_be_visible()
    fill(page, "Query in Chinese", "苹果")
    press(page, "Search again")
    expect(page.get_by_text("no translation into Chinese")).to_have_count(0)
    for place in range(3):
        open_topic(page, place)
        expect(page.locator(".ct-about").filter(has_text="English")).to_contain_text("Chinese")


def test_the_results_are_on_screen_while_clustering_runs_and_it_can_be_cancelled(page, serve):
    released, translate = threading.Event(), sample_translator()
    translator = serve(lambda request: (released.wait(PATIENCE), translate(request))[1])
    results = [{"title": row["title"], "content": row["snippet"], "url": row["url"]} for row in rows_of("jaguar")]
    source = serve(
        lambda request: {"results": results[:40] if request.query["language"] == "en" else results[40:]}
    )
    set_preference("translator", {"name": "libretranslate", "url": translator.url})
    press(page, "apple")
    set_method(page, "cltm")
    start_anew(page)
    use_searxng(page, source.url)
    fill(page, "Query", "jaguar")
    page.get_by_role("button", name="Search", exact=True).click()
    page.get_by_role("button", name="Translate as last time: sends the text").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    expect(page.get_by_text(re.compile(r"Translating · 0 of \d+"))).to_be_visible()
    expect(texts(page).first).to_contain_text(results[0]["title"])
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("Cancelled")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    released.set()
    expect(page.get_by_text(re.compile(r"78 texts in \d+ topics"))).to_be_visible()
