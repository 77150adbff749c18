import io
import json
import math

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import crosstopic
from crosstopic import plots
from crosstopic.evaluation import knowledge
from crosstopic.evaluation.measures import measure_columns, printed_rows, starred, verdict
from crosstopic.evaluation.metrics import agreement, language_mixing, similarities
from crosstopic.features.space import Space
from crosstopic.features.terms import terms_from_counts
from crosstopic.methods import DING
from crosstopic.progress import silent
from crosstopic.reading.samples import sample
from support.data import THREE_TOPICS, require, rows_of, sample_translator, untranslated
from support.servers import libre

LABELLED = [{"text": text, "topic": topic} for topic, texts in THREE_TOPICS.items() for text in texts]


def test_measures_match_an_example_worked_by_hand():
    # Clusters {a, a, a, b} and {b, b}; the last row has no gold label.
    measures = agreement(np.array([0, 0, 0, 0, 1, 1, 1]), np.array([0, 0, 0, 1, 1, 1, -1]))
    entropy = 4 / 6 * -(0.75 * math.log2(0.75) + 0.25 * math.log2(0.25))
    # Pairs: 4 together in both, 7 in the clusters, 6 in the classes, 15 in all; 7 * 6 / 15 are expected.
    ari = (4 - 2.8) / (6.5 - 2.8)
    assert measures == pytest.approx(
        {"acc": 5 / 6, "purity": 5 / 6, "entropy": entropy, "nmi": 1 - entropy, "ari": ari}
    )


def test_acc_matches_one_to_one_and_other_earns_nothing():
    assert agreement(np.array([0, 1, 2, 2]), np.array([0, 0, 1, 1]))["acc"] == 0.75
    assert agreement(np.array([-1, -1, 0, 0]), np.array([0, 0, 1, 1]))["acc"] == 0.5


def test_isim_and_esim_are_mean_cosines_inside_and_outside():
    space = Space.of_words(sparse.csr_array(np.array([[1, 0], [0.6, 0.8], [0, 1], [0, 1]], np.float32)))
    inside, outside = similarities(space, np.array([0, 0, 1, 1]))
    assert inside == pytest.approx([0.6, 1])
    assert outside == pytest.approx([0.4, 0.4])


def test_language_mixing_is_zero_for_clusters_that_are_languages():
    languages = ["en", "en", "zh", "zh"]
    assert language_mixing(np.array([0, 0, 1, 1]), languages) == pytest.approx(0)
    assert language_mixing(np.array([0, 1, 0, 1]), languages) == 1


def test_compare_runs_the_default_and_dings_seven_in_one_space():
    comparison = crosstopic.compare(sample("jaguar"), gold="topic")
    table = comparison.to_frame().set_index("method")
    assert list(table.index) == ["semantic", *DING]
    assert comparison.space == "tf-idf cosine of the words in English"
    assert (table["isim"] > table["esim"]).all()
    assert table["ari"].idxmax() == "semantic"


def test_equal_partitions_get_equal_measures_whatever_made_them():
    first, second = crosstopic.compare(LABELLED, "semantic,rb", gold="Topic", k=3, options={"trials": 5}).measures
    assert first["acc"] == second["acc"] == 1
    assert (first["isim"], first["esim"]) == (second["isim"], second["esim"])


def test_a_matrix_is_compared_against_the_classes_beside_it(tmp_path):
    lines = [f"{1 + 3 * (row % 2)} {1 + row} {2 + 3 * (row % 2)} 2" for row in range(8)]
    (tmp_path / "m.mat").write_text("\n".join(["8 6 16", *lines]))
    (tmp_path / "m.mat.rclass").write_text("even\nodd\n" * 4)
    [row] = crosstopic.compare(crosstopic.read(tmp_path / "m.mat"), ["direct"], k=2).measures
    assert (row["entropy"], row["purity"]) == (0, 1)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("dimensions", {"5 dimensions", "40 dimensions", "cross-validated"}),
        ("gamma", {"gamma 0.01", "gamma 100", "cross-validated"}),
        ("languages", {"plain en", "plain fr", "NMF en", "NMF en+de", "NMF en+de+fr"}),
        ("controls", {"NMF en+en (dummy translator)", "concatenated en+fr"}),
        ("scaling", {"20% of the texts", "en+de+fr"}),
    ],
)
def test_each_experiment_runs_on_the_sample_with_semantic_as_its_reference(name, settings):
    outcome = crosstopic.experiment(name, sample("microblog"), "topic", runs=2)
    rows = {row["setting"]: row for row in outcome.rows}
    assert outcome.k == 7
    assert all(1 / 7 < rows[setting]["acc"] <= 1 and rows[setting]["acc_sd"] >= 0 for setting in settings)
    assert rows["semantic"]["acc"] > 0.8


def test_an_experiment_scores_what_the_method_itself_gives():
    rows = crosstopic.experiment("languages", sample("microblog"), "topic", runs=1, options={"enrich": "fr"}).rows
    [measures] = crosstopic.compare(sample("microblog"), ["nmf"], "topic", k=7, options={"enrich": "fr"}).measures
    assert next(row["acc"] for row in rows if row["setting"] == "NMF en+fr") == measures["acc"]


def test_wikipedia_is_asked_only_when_allowed(serve):
    wiki = serve(lambda request: {"query": {"search": [{"title": "Some article", "snippet": "text"}]}})
    for allowed, note in ((False, "not run: Wikipedia was not asked"), (wiki.url, "")):
        rows = crosstopic.experiment(
            "knowledge", LABELLED, "topic", runs=1, options={"final": "lda"}, wikipedia=allowed
        ).rows
        row = next(row for row in rows if row["setting"] == "plain en+wikipedia")
        assert row["note"] == note
        assert (row["acc"] is None) == (not wiki.requests) == (not allowed)
    assert " OR " in wiki.requests[0].query["srsearch"]


def test_texts_share_requests_to_wikipedia_and_each_gets_the_articles_with_its_own_words(serve):
    def articles(request):
        words = request.query["srsearch"].split(" OR ")
        return {"query": {"search": [{"title": f"On{word[-3:]}", "snippet": f"About {word}"} for word in words]}}

    wiki = serve(articles)
    terms = terms_from_counts([*({f"word{n:03}": 1} for n in range(100)), {}])
    assert knowledge.concepts(terms, "en", wiki.url, silent) == [*(f"On{n:03}" for n in range(100)), ""]
    assert len(wiki.requests) == 4  # a query of 300 characters holds 27 such words
    assert all(len(request.query["srsearch"]) <= 300 for request in wiki.requests)


def test_word_by_word_translation_sends_single_words(serve):
    server = serve(libre(lambda text, target: text[::-1]))
    translator = crosstopic.make_translator("libretranslate", server.url)
    documents = rows_of("microblog", "snippet", "snippet_fr", "topic")
    rows = crosstopic.experiment("controls", documents, "topic", runs=1, translator=translator).rows
    assert next(row["acc"] for row in rows if row["setting"] == "NMF en+fr word by word") > 1 / 7
    assert all(" " not in text for request in server.requests for text in request.body["q"])


def test_wordnet_gives_the_synonyms_of_the_commonest_sense():
    folder = require(knowledge.wordnet_folder(None), "WordNet")
    cars, nonsense = knowledge.synonyms(terms_from_counts([{"cars": 1}, {"xyzzy": 1}]), folder)
    assert cars.split() == ["auto", "automobile", "machine", "motorcar"]
    assert nonsense == ""


def test_a_methods_clusters_do_not_depend_on_what_it_is_compared_with(serve):
    translator = crosstopic.make_translator("libretranslate", serve(sample_translator()).url)
    alone = crosstopic.compare(untranslated(), ["semantic"]).results["semantic"]
    beside = crosstopic.compare(untranslated(), ["cltm", "semantic", "nmf"], translator=translator)
    assert beside.results["semantic"].clusters == alone.clusters


def test_nmf_is_enriched_with_the_translations_that_came_with_the_texts():
    assert list(crosstopic.compare(sample("microblog"), "nmf").results["nmf"].topics.words) == ["en", "de", "fr"]


def test_an_experiment_without_a_further_language_asks_for_one_and_not_for_a_translator():
    with pytest.raises(crosstopic.CrosstopicError, match="a language besides English") as raised:
        crosstopic.experiment("languages", LABELLED, "topic")
    assert raised.value.settings == ("enrich",)
    assert not isinstance(raised.value, crosstopic.TranslationNeeded)


def test_the_best_of_each_column_is_marked_and_values_that_print_alike_are_level():
    rows = [
        {"clusters": 3, "acc": 0.70001, "entropy": 0.2, "nmi": 0.5, "language_mixing": None},
        {"clusters": 4, "acc": 0.7, "entropy": 0.1, "nmi": 0.5, "language_mixing": None},
        {"clusters": 5, "acc": 0.6, "entropy": 0.3, "nmi": 0.5, "language_mixing": None},
        {"clusters": 6, "acc": 0.9, "entropy": None, "nmi": 0.9, "language_mixing": None},  # for reference only
    ]
    assert printed_rows(measure_columns(rows, 1, rivals=range(3)), starred) == [
        {"Clusters": "3", "ACC %": "70.0*", "NMI": "0.500", "Entropy": "0.200"},
        {"Clusters": "4", "ACC %": "70.0*", "NMI": "0.500", "Entropy": "0.100*"},
        {"Clusters": "5", "ACC %": "60.0", "NMI": "0.500", "Entropy": "0.300"},
        {"Clusters": "6", "ACC %": "90.0", "NMI": "0.900", "Entropy": ""},
    ]


def test_the_verdict_names_those_that_are_too_close_to_tell_from_the_best():
    rows = [{"acc": acc, "acc_sd": 0.05} for acc in (0.76, 0.8, 0.7, 0.99)]
    said = verdict(["a", "b", "c", ""], rows, measure_columns(rows, 5, range(3)))
    assert said == "Best by ACC: b, with 80.0%. Within one standard deviation of that: a."


def test_every_download_and_plot_records_the_settings():
    posts, how = (
        sample("microblog"),
        {"k": 4, "seed": 11, "runs": 2, "ignore": ["$5 <b>"], "options": {"gamma": 3}},
    )
    comparison = crosstopic.compare(posts, "nmf,rb", "topic", **how)
    outcome = crosstopic.experiment("controls", posts, "topic", **how)
    files = [comparison.export("csv"), comparison.export("clusters"), outcome.export("csv")]
    recorded = [json.loads(pd.read_csv(io.BytesIO(file))["crosstopic_settings"][0]) for file in files]
    for settings in (*recorded, *(json.loads(made.export("json"))["settings"] for made in (comparison, outcome))):
        wanted = {"input": "microblog", "gold": "topic", "k": 4, "seed": 11, "runs": 2, "ignore": ["$5 <b>"]}
        assert settings.items() >= wanted.items()
        assert settings["options"]["gamma"] == 3
    assert (recorded[0]["methods"], recorded[2]["options"]["enrich"]) == (["nmf", "rb"], ["de", "fr"])
    for chart in (plots.scores(comparison), plots.similarities(comparison), plots.experiment(outcome)):
        caption = chart.layout.title.subtitle.text
        assert all(part in caption for part in ("microblog", "“topic”", "k = 4", "11 to 12", "&#36;5 &lt;b&gt;"))
    assert plots.scores(comparison).data[0].x == tuple(100 * comparison.to_frame()["acc"])


def test_a_method_that_makes_no_cluster_has_no_similarities_and_is_not_the_best_by_them():
    comparison = crosstopic.compare(["red wine", "a fast car", "quantum physics"], "semantic,fast,agglo")
    nothing = comparison.summary()[0]
    assert (nothing["Clusters"], nothing["ISim"], nothing["ESim"]) == ("0", "", "")
    assert plots.scores(comparison, "esim").layout.yaxis2.ticktext[0] == ""
