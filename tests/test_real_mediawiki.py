"""The source `wikipedia` against Debian's MediaWiki, as it is installed, with SQLite and no search extension."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import httpx
import pytest

import crosstopic
from crosstopic.sources import Access, make_source
from crosstopic.sources.searching import fetch
from support.data import require
from support.programs import free_port, running

MEDIAWIKI = Path("/usr/share/mediawiki")
PAGES = {
    **{f"Orchard {number}": f"A quince grows here, in row {number}." for number in range(7)},
    "Jam & jelly": "Boil the quince with sugar.",
    "Mercury": "A small planet. [[de:Merkur#Planet]] [[fr:Mercure (planète)]]",
    "蘋果公司": "一家科技公司。[[en:Apple Inc.]]",
}


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """A Chinese wiki, so that it converts between the scripts."""
    php = require(MEDIAWIKI.is_dir() and shutil.which("php"), "MediaWiki")
    folder, address = tmp_path_factory.mktemp("wiki"), f"127.0.0.1:{free_port()}"
    settings = {"MW_CONFIG_FILE": str(folder / "LocalSettings.php")}

    def maintain(script, *arguments, env=None):
        subprocess.run([php, MEDIAWIKI / "maintenance" / script, *arguments], env=env, check=True)

    maintain(
        "install.php",
        *("--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", f"--server=http://{address}"),
        *("--scriptpath=", "--lang=zh", "--pass=only-for-this-test", "Test", "Admin"),
    )
    with (folder / "LocalSettings.php").open("a") as file:
        file.write(f"$wgPingback = false; $wgCacheDirectory = '{folder}/cache';\n")
    with closing(sqlite3.connect(folder / "my_wiki.sqlite")) as db, db:
        db.executemany("INSERT INTO interwiki VALUES (?, '/$1', '', '', 0, 0)", [["en"], ["de"], ["fr"]])
    for title, text in PAGES.items():
        (folder / f"{title}.txt").write_text(text, encoding="utf-8")
    maintain("importTextFiles.php", *folder.glob("*.txt"), env=os.environ | settings | {"LC_ALL": "C.UTF-8"})
    maintain("rebuildtextindex.php", env=os.environ | settings)
    with running([php, "-S", address, "-t", MEDIAWIKI], url := f"http://{address}/api.php", settings):
        yield url


def test_a_word_is_found_in_the_articles_texts_and_their_addresses_open(api):
    found = crosstopic.search("quince", languages=["en"], url=api)
    assert {document.title for document in found} == {title for title in PAGES if "quince" in PAGES[title]}
    jam = next(document for document in found if document.title == "Jam & jelly")
    assert jam.snippet == "Boil the quince with sugar."
    assert "Boil the quince" in httpx.get(jam.url, follow_redirects=True, timeout=60).text


def test_later_pages_have_addresses_like_the_first(api, monkeypatch):
    monkeypatch.setattr("crosstopic.sources.wikipedia._MAX_PAGE_SIZE", 3)
    found, error = fetch(make_source("wikipedia", Access(api)), "quince", "en", 20)
    assert (len(found), error) == (8, None)
    assert len({document.url.rpartition(document.title[:3])[0] for document in found}) == 1


def test_language_links_lose_their_fragments_and_qualifiers(api):
    found = crosstopic.search("Mercury", languages=["en", "de", "fr"], url=api)
    assert found.query_translations == {"en": "Mercury", "de": "Merkur", "fr": "Mercure"}


def test_a_simplified_query_finds_the_links_of_a_traditional_title(api):
    assert crosstopic.search("苹果公司", languages=["zh", "en"], url=api).query_translations["en"] == "Apple Inc."
