"""An experiment tries the method's default, and its record names only what it used."""

import crosstopic
from crosstopic import plots
from crosstopic.methods.nmf import latent
from support.data import TEXTS

ROWS = [
    {"snippet": text, "snippet_de": text.upper(), "snippet_fr": text[::-1], "topic": str(number % 3)}
    for number, text in enumerate(TEXTS)
]


def test_dimensions_tries_the_default_and_records_no_fixed_number():
    outcome = crosstopic.experiment("dimensions", ROWS, "topic", runs=1, options={"dimensions": 4})
    assert [row["x"] for row in outcome.rows if row["series"]][:2] == [3, 5]  # three classes, so k is 3
    assert "dimensions" not in str(outcome.record)


def test_scaling_by_texts_uses_each_language_that_its_plots_name(monkeypatch):
    languages, fit = [], latent.fit
    monkeypatch.setattr(latent, "fit", lambda views, *rest: languages.append(len(views)) or fit(views, *rest))
    outcome = crosstopic.experiment("scaling", ROWS, "topic", runs=1)
    assert "German and French" in str(outcome.record)
    assert languages == [3, 3, 3, 3, 3, 1, 2, 3]
    caption = plots.experiment(outcome, "seconds", "languages", width=2000).layout.title.subtitle.text
    assert "en, en+de, en+de+fr" in caption
