import json
import random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_mutual_info_score, adjusted_rand_score

import crosstopic
from crosstopic import CrosstopicError, TranslationNeeded
from crosstopic.methods import METHODS, Method
from crosstopic.methods.contract import Task
from crosstopic.methods.validation import run_validated
from crosstopic.progress import silent
from crosstopic.reading.samples import sample
from crosstopic.settings.clustering import Settings
from support.data import TEXTS, TRUE_GROUPS, groups, rows_of, run_cli, untranslated

UNRELATED = [
    "The bakery opens at six",
    "Quantum tunnelling in semiconductors",
    "My knee hurts after jogging",
    "Parliament votes on the fishing quota",
    "How to tune a ukulele",
    "Volcano erupts in Iceland",
    "Mortgage rates fall again",
    "Knitting patterns for beginners",
    "The goalkeeper was sent off",
    "Installing printer drivers on Linux",
    "Penguins huddle through the winter",
    "A biography of Napoleon",
]


@pytest.mark.parametrize("method", METHODS)
class TestEveryMethod:
    def test_finds_three_plain_topics(self, method):
        assert groups(crosstopic.cluster(TEXTS, method=method, k=3)) == TRUE_GROUPS

    @pytest.mark.parametrize("k", [1, 2, 9, 15])
    def test_returns_exactly_k_clusters_with_distinct_labels(self, method, k):
        result = crosstopic.cluster(TEXTS, method=method, k=k)
        assert len({cluster.label.casefold() for cluster in result.clusters}) == len(result.clusters) == k
        assert [c.size for c in result.clusters] == sorted((c.size for c in result.clusters), reverse=True)

    def test_gives_the_same_clusters_and_labels_in_any_row_order(self, method):
        rows = [row | {"id": str(number)} for number, row in enumerate(rows_of("apple"))]

        def outcome(rows):
            result = crosstopic.cluster(rows, method=method, seed=3)
            return [(c.label, c.keywords, {rows[row]["id"] for row in c.members}) for c in result.clusters]

        assert outcome(random.Random(1).sample(rows, len(rows))) == outcome(rows)

    def test_keeps_the_contract(self, method):
        """It gets what it needs, leaves that as it is, and draws on no randomness but its seed."""
        described = METHODS[method]
        features = crosstopic.collect(TEXTS).features(Settings(method=method))
        assert (features.meaning is not None) == (described.needs == "meaning")

        def state():
            vectors = features.meaning.vectors.tolist() if features.meaning else None
            return vectors, [view.counts.toarray().tolist() for view in features.views.values()]

        def run(global_seed):
            np.random.seed(global_seed)
            random.seed(global_seed)
            task = Task(4, 7, precomputed=described.run_precompute(features, 7, silent))
            return run_validated(described, features, task, {}).assignments.tolist()

        before, first = state(), run(1)
        assert (run(2), state()) == (first, before)
        assert len(first) == len(TEXTS)

    @pytest.mark.parametrize(
        "texts",
        [
            TEXTS[:1],
            TEXTS[:2],
            TEXTS[4:7],
            TEXTS[3:8],
            TEXTS[:1] * 9,
            UNRELATED,
            ["", "🎉", *TEXTS[:3]],
            ["a b", "b a"],
        ],
    )
    def test_loses_no_row_of_a_tiny_or_odd_input(self, method, texts):
        try:
            result = crosstopic.cluster(texts, method=method)
        except CrosstopicError as error:
            assert "nothing to compare" in str(error)  # noqa: PT017
        else:
            assert sorted(row for group in result.groups for row in group.members) == list(range(len(texts)))
            assert all(cluster.label.strip() for cluster in result.clusters)


@pytest.mark.parametrize("name", ["jaguar", "apple", "mercury"])
def test_semantic_finds_topics_and_not_languages_without_translations(name):
    rows = rows_of(name)
    result = crosstopic.cluster(untranslated(name))
    assert result.languages.count("zh") == 40
    assert adjusted_rand_score([row["topic"] for row in rows], result.assignments) > 0.55
    assert adjusted_mutual_info_score([row["language"] for row in rows], result.assignments) < 0.1


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_the_number_of_clusters_is_found(method):
    assert groups(crosstopic.cluster(TEXTS, method=method)) == TRUE_GROUPS


def test_a_new_process_gives_the_same_result(jaguar):
    printed = json.loads(run_cli("cluster", "sample:jaguar", "--format", "json").stdout)
    assert [row["cluster"] for row in printed["documents"]] == jaguar.assignments
    assert [cluster["label"] for cluster in printed["clusters"]] == [cluster.label for cluster in jaguar.clusters]


def test_identical_texts_are_one_cluster_and_rows_without_words_go_to_other():
    result = crosstopic.cluster(["Fresh coffee", "", "fresh  COFFEE", "🎉🎉", None, "Fresh coffee"])
    assert result.assignments == [0, -1, 0, -1, -1, 0]
    assert list(result.once_each(result.clusters[0].members).values()) == [3]


def test_unrelated_lines_are_not_forced_into_topics():
    assert crosstopic.cluster(UNRELATED).other.size > len(UNRELATED) / 2
    assert groups(crosstopic.cluster([*TEXTS[:2], *TEXTS[5:7], UNRELATED[3]])) == {
        frozenset({0, 1}),
        frozenset({2, 3}),
    }


def test_off_topic_rows_go_to_other():
    rows = untranslated("apple")
    result = crosstopic.cluster(rows + [{"snippet": text} for text in UNRELATED[1:10]], query="apple")
    assert result.assignments[80:].count(-1) >= 6
    assert result.assignments[:80].count(-1) <= 12


def test_a_topic_in_a_language_with_a_twentieth_of_the_rows_keeps_its_cluster():
    routers = [row for row in untranslated("mercury") if "router" in row["topic"].lower()]
    result = crosstopic.cluster([row["snippet"] for row in [*routers, *rows_of("microblog")[:114]]])
    assert result.languages.count("zh") == len(routers) == 6
    assert max((len(group & set(range(6))) / len(group | set(range(6)))) for group in groups(result)) >= 2 / 3


def test_granularity_goes_from_coarse_to_fine(jaguar):
    counts = [
        len(crosstopic.cluster(jaguar.collection, options={"granularity": g}).clusters) for g in (-2, -1, 0, 1, 2)
    ]
    assert counts == sorted(set(counts))


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_a_large_input_follows_its_landmarks(method, monkeypatch):
    monkeypatch.setattr("crosstopic.methods.communities.landmarks.LANDMARKS", 200)
    chance, words = random.Random(0), [" ".join(TEXTS[start : start + 5]).split() for start in (0, 5, 10)]
    result = crosstopic.cluster([" ".join(chance.sample(words[n % 3], 9)) for n in range(600)], method=method, k=3)
    assert adjusted_rand_score([n % 3 for n in range(600)], result.assignments) > 0.95


def test_own_vectors_decide_the_clusters(tmp_path):
    vectors = np.eye(4)[[n % 2 for n in range(12)]] + np.random.default_rng(0).normal(0, 0.02, (12, 4))
    np.save(tmp_path / "own.npy", vectors)
    for given_as in (vectors, str(tmp_path / "own.npy")):
        result = crosstopic.cluster(UNRELATED, options={"vectors": given_as})
        assert groups(result) == {frozenset(range(0, 12, 2)), frozenset(range(1, 12, 2))}


def test_a_method_on_terms_asks_for_a_translator_instead_of_clustering_by_language():
    with pytest.raises(TranslationNeeded, match=r"google.*libretranslate.*chat.*local"):
        crosstopic.cluster(untranslated(), method="cltm")


def test_one_language_needs_no_translator_whichever_it_is():
    result = crosstopic.cluster(untranslated()[40:], method="rb")
    assert len(result.clusters) == 5
    assert not any("translat" in notice for notice in result.notices)


def test_a_frame_keeps_its_own_columns_beside_ours():
    frame = pd.DataFrame({"Text": [*TEXTS, None], "label": list("abcdefghijklmnop"), "stars": range(16)})
    result = crosstopic.cluster(frame, method="fast").to_frame()
    assert list(result.columns) == ["Text", "input_label", "stars", "language", "cluster", "label", "confidence"]
    assert result["input_label"].tolist() == list("abcdefghijklmnop")
    assert result.iloc[-1][["cluster", "label"]].tolist() == [-1, "Other"]


@pytest.mark.parametrize(
    ("documents", "settings", "message"),
    [
        ([], {}, "no texts"),
        (["", "🎉"], {}, "No row holds any words"),
        ("results.csv", {}, "crosstopic.read"),
        (TEXTS, {"k": 16}, "only 15"),
        (TEXTS, {"k": 0}, "whole number"),
        (TEXTS, {"k": 2.5}, "whole number"),
        (TEXTS, {"seed": -1}, "seed"),
        (TEXTS, {"method": "magic"}, "semantic, fast"),
        (TEXTS, {"language": "elvish"}, "not a language"),
        (TEXTS, {"translator": "babelfish"}, "libretranslate"),
        (TEXTS, {"options": {"depth": 1}}, "granularity"),
        (TEXTS, {"options": {"granularity": "much"}}, "from -3 to 3"),
        (TEXTS, {"options": {"vectors": [[1.0]]}}, "15 rows"),
        (TEXTS, {"options": {"provider": "Abacus"}}, "CPUExecutionProvider"),
        (TEXTS, {"method": "nmf", "options": {"gamma": "fr=2"}}, "not enriched"),
    ],
)
def test_a_mistake_names_its_cause(documents, settings, message):
    with pytest.raises(CrosstopicError, match=message):
        crosstopic.cluster(documents, **settings)


def test_a_quadratic_method_refuses_a_large_input_before_it_starts(monkeypatch):
    monkeypatch.setitem(METHODS, "agglo", Method("agglo", "", pytest.fail, most_texts=10))
    with pytest.raises(CrosstopicError, match=r"at most 10.*fast"):
        crosstopic.cluster(TEXTS, method="agglo")


def test_progress_reports_each_stage_and_can_cancel():
    stages = []
    crosstopic.cluster(
        sample("mercury"), progress=lambda stage, done, total: stages.append((stage, done <= total))
    )
    assert len(set(stages)) >= 4
    assert all(in_range for _, in_range in stages)
    with pytest.raises(ZeroDivisionError):
        crosstopic.cluster(TEXTS, progress=lambda *_: 1 / 0)


@given(
    st.lists(st.text(max_size=30) | st.sampled_from(TEXTS), max_size=25),
    st.sampled_from(["semantic", "fast", "graph"]),
)
def test_any_texts_beside_real_ones_give_a_result_with_every_row(texts, method):
    rows = [crosstopic.Document(snippet=text, language="en") for text in [*texts, *TEXTS[5:7]]]
    result = crosstopic.cluster(rows, method=method)
    assert sorted(row for group in result.groups for row in group.members) == list(range(len(rows)))
