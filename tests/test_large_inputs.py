"""Of a large input, only a sample and the doubtful texts are encoded."""

import random

import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_limits

import crosstopic
from crosstopic import editing, insights
from crosstopic.features import estimates, large_inputs
from crosstopic.models.encoding import embed
from crosstopic.models.granite import Granite
from crosstopic.progress import silent
from support.data import THREE_TOPICS, rows_of
from support.large import SUBJECTS, large_input

TEXTS, TRUTH = large_input()
STRANGERS = [
    f"{animal}在{place}里睡觉"
    for animal in "猫狗虎熊狼鹿马羊"
    for place in ("树林", "山洞", "草地", "院子", "笼子")
]


@pytest.fixture(scope="module")
def run(encoder):
    """The result, and the texts that the encoder was given for it."""
    seen, encode = [], Granite.encode
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("crosstopic.models.encoding.known_vectors", lambda keys: {})
        patch.setattr(Granite, "encode", lambda self, texts: seen.extend(texts) or encode(self, texts))
        return crosstopic.cluster(TEXTS + STRANGERS), seen


@pytest.fixture
def small_limits(monkeypatch):
    """So that a few hundred texts count as large."""
    for name, value in {"LARGE": 100, "HELD_BACK": 30, "_FIRST_TAUGHT": 20}.items():
        monkeypatch.setattr(large_inputs, name, value)


def test_plain_topics_are_found_with_most_texts_not_encoded(run):
    result, seen = run
    assert adjusted_rand_score(TRUTH, result.assignments[: len(TEXTS)]) > 0.98
    assert len(seen) < len(TEXTS) / 3
    assert any("were read in full" in notice for notice in result.notices)


@pytest.mark.parametrize("k", [None, 6])
def test_fast_clusters_more_texts_than_it_has_landmarks(k):
    assert adjusted_rand_score(TRUTH, crosstopic.cluster(TEXTS, method="fast", k=k).assignments) > 0.98


def test_a_tiny_topic_in_another_language_joins_no_large_one(run):
    ids = run[0].assignments
    assert not set(ids[len(TEXTS) :]) & set(ids[: len(TEXTS)]) - {-1}


def test_neither_row_order_nor_the_cache_nor_the_threads_change_the_result(run):
    rows = TEXTS + STRANGERS
    order = random.Random(0).sample(range(len(rows)), len(rows))
    with threadpool_limits(1):
        again = crosstopic.cluster([rows[row] for row in order])
    assert np.array_equal(again.features().meaning.vectors, run[0].features().meaning.vectors)
    assert again.assignments == [run[0].assignments[row] for row in order]


def test_new_texts_are_assigned_by_a_sample_of_the_old(run, monkeypatch):
    seen, encode = [], Granite.encode
    monkeypatch.setattr(Granite, "encode", lambda self, texts: seen.extend(texts) or encode(self, texts))
    birds, bread = (run[0].assignments[TRUTH.index(subject)] for subject in ("birds", "bread"))
    moved = [row for row, subject in enumerate(TRUTH) if subject == "bread"][:8]
    edited = editing.move(run[0], moved, birds)
    rows = [
        "owl heron duck nest beak",
        "rye loaf crust dough oven",
        *(TEXTS[row] for row in moved),
        *THREE_TOPICS["tennis"],
    ]
    later = crosstopic.assign(edited, rows)
    assert later.assignments[:10] == [birds, bread, *[birds] * 8]
    assert not {*later.assignments[10:]} & {topic.id for topic in edited.clusters}
    assert later.earlier_size(later.find(birds)) == edited.find(birds).size
    assert len(seen) < len(TEXTS) / 3


def test_search_by_meaning_gives_true_cosines(run, encoder):
    found = insights.search_by_meaning(run[0], "Geige und Trompete", most=5)
    vectors = embed(["Geige und Trompete", *(TEXTS[row] for row, _ in found)], encoder).astype(np.float32)
    assert [cosine for _, cosine in found] == pytest.approx(vectors[1:] @ vectors[0], abs=1e-3)
    assert {TRUTH[row] for row, _ in found} == {"music"}


def test_subtopics_divide_a_topic_by_its_words(run):
    result = run[0]
    topic = result.assignments[TRUTH.index("birds")]
    parts = editing.open_subtopics(result, topic).find(topic).children
    assert len(parts) > 1
    commonest = [
        max(sum(word in TEXTS[row] for row in p.members) for word in SUBJECTS["birds"].split()) for p in parts
    ]
    assert sum(commonest) > 0.45 * sum(part.size for part in parts)  # by chance it would be under a third


def test_the_map_keeps_the_subjects_apart(run):
    rows, *axes = zip(*(point for point in insights.map_points(run[0]) if point[0] < len(TEXTS)), strict=True)
    points, subjects = np.transpose(axes), np.array(TRUTH)[list(rows)]
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(axis=1)[:, 1]
    assert (subjects[nearest] == subjects).mean() > 0.95


@pytest.mark.usefixtures("small_limits")
def test_a_sample_that_is_too_small_fails_its_check_and_all_is_encoded():
    posts = [row["snippet"] for row in rows_of("microblog")]
    result, whole = crosstopic.cluster(posts), crosstopic.cluster(posts, options={"encode_all": True})
    assert len(posts) > large_inputs.LARGE
    assert (result.assignments, result.notices) == (whole.assignments, whole.notices)


@pytest.mark.usefixtures("small_limits")
@pytest.mark.parametrize("asked", [{}, {"categories": ["Birds"]}])
def test_only_the_option_encodes_everything(asked, monkeypatch, encoder):
    monkeypatch.setattr(large_inputs, "_TOLERATED", 100)  # or the check might decide it
    texts = TEXTS[:200]

    def is_exact(result):
        meaning = result.features().meaning
        return np.array_equal(meaning.vectors, embed(meaning.texts, encoder))

    assert not is_exact(crosstopic.cluster(texts, **asked))
    assert is_exact(crosstopic.cluster(texts, options={"encode_all": True}, **asked))


def test_the_regression_is_ridge(monkeypatch):
    monkeypatch.setattr(estimates, "_ITERATIONS", 30)
    chance = np.random.default_rng(0)
    counts = sparse.random_array((60, 30), density=0.2, rng=chance, dtype=np.float32).tocsr()
    vectors, targets = (
        chance.normal(size=(30, 4)).astype(np.float32),
        chance.normal(size=(40, 3)).astype(np.float32),
    )
    found = estimates.regress(estimates.Tokens(counts, vectors), np.arange(40), targets)(counts)
    columns, mean = np.hstack([counts.toarray(), counts @ vectors]), targets.mean(axis=0)
    expected = Ridge(0.25, fit_intercept=False).fit(columns[:40], targets - mean).predict(columns) + mean
    assert found == pytest.approx(expected, abs=1e-3)


def test_a_long_text_is_estimated_by_its_whole_length(encoder):
    counts = estimates.count_tokens(["oak " * 500 + "violin", "a violin"], encoder, silent).counts
    assert (counts @ counts.T)[0, 1] > 0
