"""What is registered or declared once is there in the library, on the command line and on the pages."""

import json
import subprocess
import sys
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import numpy as np
import pytest
import typer
from streamlit.testing.v1 import AppTest
from typer.testing import CliRunner

import crosstopic
from crosstopic import CrosstopicError, TranslationNeeded
from crosstopic.cli.arguments import flags_of
from crosstopic.cli.commands import app
from crosstopic.cli.flags import with_groups
from crosstopic.methods import METHODS, Method
from crosstopic.settings.clustering import Settings
from crosstopic.settings.declaration import declared, option, parsed
from crosstopic.settings.reading import Reading
from crosstopic.sources import Access, SearchSettings
from support.data import TEXTS, untranslated
from support.extras import EXTRAS, GLOSSARY

MIXED = [*TEXTS, *GLOSSARY]


@pytest.fixture
def extras(monkeypatch):
    for registry, entry in EXTRAS:
        monkeypatch.setitem(registry, entry.name, entry)


def cli_with_extras(*arguments, **how):
    script = "from support.extras import register_all; register_all(); from crosstopic.cli import main; main()"
    command = [sys.executable, "-c", script, *arguments]
    done = subprocess.run(command, cwd=Path(__file__).parent, capture_output=True, encoding="utf-8", **how)
    assert done.returncode == 0, done.stderr
    return done.stdout


def explore():
    return AppTest.from_file(str(files("crosstopic_dashboard") / "app.py"), default_timeout=60).run()


def labelled(widgets, label):
    [widget] = [widget for widget in widgets if widget.label == label]
    return widget


def paste(page, texts):
    if page.session_state["state"].input:
        labelled(page.button, "New").click().run()
    labelled(page.text_area, "Paste texts, one a line").set_value("\n".join(texts))
    labelled(page.button, "Use these texts").click().run()


def shown(page):
    assert not page.exception
    return page.session_state["state"].step.result


def test_what_is_registered_is_in_the_library(extras, tmp_path):
    assert len(crosstopic.search("lander", "shelf", ["en"], index="Books")) == 5
    result = crosstopic.cluster(MIXED, method="deal", options={"piles": 4}, translator="glossary")
    assert result.documents[-1].translations["en"].snippet == "Roasted coffee beans taste strong"
    crosstopic.export(result, path=tmp_path / "topics.md")
    assert (tmp_path / "topics.md").read_text() == "- 4 texts\n" * 4


def test_what_is_registered_is_on_the_command_line():
    offers = " ".join(cli_with_extras("search", "--help").split())
    assert all(entry.name in offers for _, entry in EXTRAS)
    assert "For elasticsearch or shelf." in offers
    how = "--method", "deal", "-O", "piles=4", "--translator", "glossary", "--format", "outline"
    assert cli_with_extras("cluster", "-", *how, input="\n".join(MIXED)) == "- 4 texts\n" * 4
    found = cli_with_extras("search", "lander", "--source", "shelf", "--index", "Books", "--format", "json")
    assert [document["title"] for document in json.loads(found)["documents"]] == ["Books"] * 5


def test_what_is_registered_is_on_the_pages(extras):
    page = explore()
    assert "The bookshelf" in labelled(page.radio, "Source").options
    labelled(page.radio, "Source").set_value("shelf").run()
    labelled(page.text_input, "Index").set_value("Books").run()
    labelled(page.text_input, "Query").set_value("lander")
    labelled(page.button, "Search").click().run()
    assert [document.title for document in shown(page).documents] == ["Books"] * 5

    paste(page, MIXED)
    page.button("method-deal").click().run()
    labelled(page.radio, "Translate privately").set_value("glossary").run()
    labelled(page.button, "Translate").click().run()
    labelled(page.number_input, "Piles to deal into").set_value(4).run()
    assert [cluster.size for cluster in shown(page).clusters] == [4] * 4
    assert "outline" in [button.proto.label for button in page.get("download_button")]


def test_a_registered_method_gets_vectors_and_no_language_rule_if_it_needs_meaning(monkeypatch):
    def nearest_to_the_first(features, task, options):
        seen.append(vectors := np.asarray(features.meaning.vectors))
        return vectors @ vectors[0] > np.median(vectors @ vectors[0])

    seen = []
    monkeypatch.setitem(METHODS, "mine", Method("mine", "", nearest_to_the_first, needs="meaning", finds_k=True))
    result = crosstopic.cluster(untranslated(), method="mine")
    assert seen[0].shape[1] > 100
    assert all({result.languages[row] for row in c.members} == {"en", "zh"} for c in result.clusters)
    own = np.random.default_rng(0).normal(size=(len(TEXTS), 6))
    crosstopic.cluster(TEXTS, method="mine", options={"vectors": own})
    assert seen[1].shape == (len(TEXTS), 6)

    monkeypatch.setitem(METHODS, "mine", Method("mine", "", nearest_to_the_first, needs="terms"))
    with pytest.raises(TranslationNeeded):
        crosstopic.cluster(untranslated(), method="mine")


@pytest.mark.parametrize("returned", [None, [0, 1], [0.5] * 15, ["a"] * 15])
def test_a_method_that_breaks_the_contract_is_named(monkeypatch, returned):
    monkeypatch.setitem(METHODS, "mine", Method("mine", "", lambda *_: returned))
    with pytest.raises(CrosstopicError, match="The method mine returned no valid partition"):
        crosstopic.cluster(TEXTS, method="mine")


@pytest.mark.parametrize(
    ("command", "groups", "without"),
    [
        ("cluster", (Reading, Settings), ()),
        ("search", (Reading, Settings, SearchSettings, Access), ("query", "documents")),
        ("compare", (Reading, Settings), ("method",)),
        ("experiment", (Reading, Settings), ("method", "categories")),
        ("study create", (Reading, Settings), ("query", "method", "split", "categories")),
        ("sets add", (Reading,), ()),
        ("sets search", (Reading, SearchSettings, Access), ("query_in", "documents")),
        ("analyses assign", (Reading,), ()),
    ],
)
def test_a_command_has_a_flag_for_each_declared_choice(command, groups, without):
    words = CliRunner().invoke(app, [*command.split(), "--help"]).output.replace(",", " ").split()
    assert {f"--{name.replace('_', '-')}" for name in declared(*groups, without=without)} <= set(words)


def test_explore_has_a_control_for_each_setting(tmp_path):
    page = explore()
    paste(page, TEXTS)
    kinds = ("text_input", "text_area", "number_input", "slider", "selectbox", "toggle", "pills")
    labels = {widget.label for kind in kinds for widget in getattr(page, kind)}
    assert {
        option.label for option in declared(Settings, without=["method"]).values() if option.in_dashboard
    } <= labels
    assert all(page.button(f"method-{name}") for name in METHODS)
    labelled(page.text_area, "Words and phrases to ignore").set_value("Mars Express\n\nWimbledon").run()
    assert shown(page).settings.ignore == ("Mars Express", "Wimbledon")
    assert not any("Wimbledon" in cluster.label for cluster in shown(page).clusters)

    (path := tmp_path / "themes.txt").write_text("Secret")
    labelled(page.text_area, "Your own themes").set_value(str(path)).run()
    assert [theme.name for theme in shown(page).settings.themes] == [str(path)]
    labelled(page.text_area, "Your own themes").set_value("Coffee, tea\n\nTennis").run()
    assert [theme.name for theme in shown(page).settings.themes] == ["Coffee, tea", "Tennis"]

    paste(page, [f"{text}. Sent from my iPhone" for text in TEXTS])
    assert shown(page).clutter == {"Sent from my iPhone": 15}
    labelled(page.toggle, "Keep clutter").set_value(True).run()
    assert not shown(page).clutter


@dataclass(frozen=True)
class Kinds:
    fewest: int | None = option(None, "Fewest", bounds=(1, 99))
    share: float | None = option(None, "Share")
    names: list[str] | None = option(None, "Names")
    tidy: bool = option(True, "Tidy")
    style: str = option("plain", "Style", choices=("plain", "bold"))
    glossary: str | None = option(None, "Glossary", kind="path")


CHOSEN = {"fewest": 3, "share": 0.5, "names": ("Price", "Late, or lost"), "tidy": False, "style": "bold"}


def test_each_kind_of_option_gets_its_flag():
    seen, command = [], typer.Typer()

    @command.command()
    @with_groups
    def run(given: Annotated[dict, flags_of(Kinds)]):
        seen.append(parsed(Kinds, given))

    flags = "--fewest 3 --share .5 --no-tidy --style bold --glossary g.txt --names Price --names"
    CliRunner().invoke(command, [])
    CliRunner().invoke(command, [*flags.split(), "Late, or lost"])
    assert seen == [Kinds(), Kinds(**CHOSEN, glossary="g.txt")]
    assert parsed(Kinds, {"glossary": Path("g.txt")}).glossary == "g.txt"


@pytest.mark.parametrize("in_form", [True, False])
def test_each_kind_of_option_but_a_path_gets_its_control(in_form):
    def script(options, in_form):
        import streamlit as st

        from crosstopic_dashboard.components import fields

        kept = st.session_state.setdefault("kept", {})
        for name, declaration in fields.offered(options).items():
            if in_form:
                kept[name] = fields.field(declaration)
            else:
                fields.bound(name, declaration, kept.get(name), lambda new, name=name: kept.update({name: new}))

    page = AppTest.from_function(script, args=(declared(Kinds), in_form), default_timeout=60).run()
    assert parsed(Kinds, page.session_state["kept"]) == Kinds()
    assert not page.text_input
    labelled(page.number_input, "Fewest").set_value(3).run()
    labelled(page.number_input, "Share").set_value(0.5).run()
    page.text_area[0].set_value("Price\nLate, or lost").run()
    page.toggle[0].set_value(False).run()
    page.selectbox[0].set_value("bold").run()
    assert not page.exception
    assert parsed(Kinds, page.session_state["kept"]) == Kinds(**CHOSEN)
