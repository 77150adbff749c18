"""The wheel with no extras, in a new environment, on a machine that has no model yet."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.dashboard import Dashboard, control, fill, press, set_method, settle, topics
from support.data import as_csv, require, untranslated

ROOT = Path(__file__).parents[2]
LONG = 900_000  # milliseconds, for 800 MB of models and their conversion

pytestmark = pytest.mark.heavy


@pytest.fixture
def dashboard(own_cache, tmp_path, monkeypatch):
    uv = require(shutil.which(os.environ.get("UV", "uv")), "uv")
    for name in ("PYTHONPATH", "VIRTUAL_ENV", "HF_HUB_CACHE", "HF_HUB_OFFLINE", "CROSSTOPIC_MODEL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
    monkeypatch.chdir(tmp_path)
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    subprocess.run([uv, "venv", "--quiet", "--python", sys.executable], check=True)
    subprocess.run([uv, "pip", "install", "--quiet", *tmp_path.glob("*.whl")], check=True)
    assert not [*tmp_path.glob(".venv/**/site-packages/torch")]
    yield (dashboard := Dashboard(program=[next(tmp_path.glob(".venv/*/crosstopic*"))]))
    dashboard.kill()
    shutil.rmtree(tmp_path)


def test_untranslated_english_and_chinese_reach_cltms_plots(page):
    page.locator("input[type=file]").set_input_files(
        {"name": "jaguar.csv", "mimeType": "text/csv", "buffer": as_csv(untranslated()).encode()}
    )
    expect(topics(page).first).to_be_visible(timeout=LONG)
    settle(page)
    set_method(page, "cltm")
    control(page, "Translate").click()
    expect(page.get_by_text("Downloading the translation model (712 MB, once)")).to_be_visible()
    expect(page.get_by_text("texts in 5 topics")).to_be_visible(timeout=LONG)
    settle(page)
    fill(page, "Filter", "美洲豹")
    expect(page.locator(".ct-translation")).to_contain_text([re.compile(r"\b(the|of|in)\b", re.IGNORECASE)] * 3)
    press(page, "Topic model", "tab")
    expect(page.locator(".gtitle")).to_have_text(["Word scores", "Doc scores"])
