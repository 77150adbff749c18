"""The built-in themes, and the user's own."""

import re
from pathlib import Path

import numpy as np
import pytest

import crosstopic
from crosstopic import CrosstopicError
from crosstopic.models.encoding import embed
from crosstopic.naming.theme_index import built_in_texts, built_in_themes
from crosstopic.naming.theme_vectors import packaged_vectors
from crosstopic.settings.themes import own_themes
from support.data import TEXTS, groups
from support.naming import KAPUTT, SHIPPING, SPORT, named, wording
from support.servers import libre


@pytest.mark.parametrize(
    ("reader", "pattern"),
    [("en", "(?i)delivery"), ("fr", "(?i)livraison"), ("ja", "配[送達]")],
)
def test_a_theme_is_in_the_readers_language_though_no_text_is(reader, pattern):
    assert re.search(pattern, named(SHIPPING, KAPUTT, language=reader)[0].label)


def test_a_translator_gives_names_in_a_language_that_the_themes_lack(serve, monkeypatch):
    server = serve(libre(lambda text, _: "Leverans" if "elivery" in text else "".join(reversed(text))))
    monkeypatch.setenv("CROSSTOPIC_TRANSLATOR_URL", server.url)
    assert "elivery" in " ".join(wording(crosstopic.cluster(SHIPPING, k=1, language="sv").clusters[0]))
    [topic] = crosstopic.cluster(SHIPPING, k=1, language="sv", translator="libretranslate").clusters
    assert topic.label == "Leverans"


def test_own_themes_name_the_topics_that_they_are_true_of_and_are_stored():
    themes = {"Hot drinks": "coffee, espresso, tea, barista", "Knitting": "wool, needles, yarn"}
    result = crosstopic.cluster(TEXTS, themes=themes)
    assert result.find(result.assignments[0]).label == "Hot drinks"
    assert "Knitting" not in [name for cluster in result.clusters for name in wording(cluster)]
    assert groups(result) == groups(crosstopic.cluster(TEXTS))
    crosstopic.analyses.save(result, "mine")
    reopened = crosstopic.analyses.load("mine")
    assert (reopened.settings, reopened.clusters) == (result.settings, result.clusters)


def test_an_own_theme_goes_before_a_built_in_one_that_means_the_same():
    themes = {"Contests": "sports news, match, championship, players, race"}
    assert named(SPORT, TEXTS[:5], themes=themes, query="news")[0].label == "Contests"


def test_a_method_without_an_encoder_says_that_it_cannot_use_themes():
    assert "`themes` were not used" in crosstopic.cluster(TEXTS, method="fast", themes=["Drinks"]).notices[-1]


def test_themes_are_read_from_names_or_a_file(tmp_path):
    assert [theme.name for theme in own_themes("Price,  Late parcels ")] == ["Price", "Late parcels"]
    (tmp_path / "mine.tsv").write_text("name\tcue\tstance\tde\n# later\nSlow\tlag\t-\tLangsam\n", encoding="utf-8")
    [theme] = own_themes(tmp_path / "mine.tsv")
    assert (theme.name, theme.cue, theme.stance, theme.name_in("de")) == ("Slow", "lag", -1, "Langsam")


@pytest.mark.parametrize("themes", ["missing.tsv", [""], [{"name": "Slow", "stance": "bad"}], 7, ["x" * 201]])
def test_bad_themes_are_refused(themes):
    with pytest.raises(CrosstopicError, match="`themes`"):
        crosstopic.cluster(TEXTS, themes=themes)


def test_every_built_in_theme_has_a_cue_a_known_parent_and_its_own_name_in_each_language():
    themes = built_in_themes()
    assert (
        Path(crosstopic.__file__)
        .with_name("naming")
        .joinpath("themes.tsv")
        .read_text("utf-8")
        .startswith("# Model-written")
    )
    assert all(theme.cue for theme in themes)
    assert {theme.parent for theme in themes} <= {"", *(theme.name for theme in themes)}
    for language in ["en", "de", "es", "fr", "it", "pt", "nl", "ru", "tr", "ar", "hi", "ja", "ko", "zh"]:
        names = [theme.name_in(language).casefold() for theme in themes]
        assert all(names)
        assert sorted(name for name in set(names) if names.count(name) > 1) == []


def test_the_packaged_vectors_are_the_encoders_for_every_built_in_text(encoder):
    texts = list(built_in_texts())
    packaged = packaged_vectors(texts, encoder)
    assert packaged is not None, "Run python -m crosstopic.naming.theme_index"
    stored, fresh = packaged[::40], embed(texts[::40], encoder).astype(float)
    stored, fresh = stored - stored.mean(axis=0), fresh - fresh.mean(axis=0)
    assert (
        (stored * fresh).sum(axis=1) / np.linalg.norm(stored, axis=1) / np.linalg.norm(fresh, axis=1)
    ).min() > 0.9


def test_a_theme_needs_one_of_its_words_in_the_texts():
    trains = [f"The train to {town} was an hour late again" for town in ("the coast", "town", "work", "school")]
    assert not re.search("(?i)air|baggage", " ".join(wording(named(trains, TEXTS[:5])[0])))
