"""The tree of topics: nested cuts, a query's meanings with their aspects, and a subject that all texts share."""

from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

import crosstopic
import crosstopic_samples
from crosstopic import editing
from crosstopic.features.space import Space, unit
from crosstopic.methods.communities.tree import cut, subtopics
from support.data import TEXTS, TRUE_GROUPS, groups, rows_of, untranslated

REASONS = {
    "pressure": ["stop bullying over clothes", "end teasing about brands", "keep poor pupils from being mocked"],
    "cost": ["cost parents too much money", "are expensive to buy", "strain the family budget"],
    "comfort": ["are itchy and uncomfortable", "feel hot and stiff in summer", "have scratchy, tight collars"],
}
OPINIONS = [
    (f"{opening} school uniforms {claim}", reason)
    for reason, claims in REASONS.items()
    for claim, opening in product(claims, ["I think", "Clearly", "In my view", "We know that"])
]


def nests(finer, coarser):
    """Whether each finer cluster lies within one coarser cluster. Other (-1) may grow."""
    pairs = {(fine, coarse) for fine, coarse in zip(finer, coarser, strict=True) if fine >= 0}
    return len(pairs) == len({fine for fine, _ in pairs}) and all(coarse >= 0 for _, coarse in pairs)


def random_topics(seed):
    """Texts around some centres, in topics that follow those only in part, with a tenth in Other."""
    chance = np.random.default_rng(seed)
    texts, centres = chance.integers(2, 40), chance.normal(size=(6, 8))
    near = chance.integers(6, size=texts)
    vectors = unit(centres[near] + chance.normal(scale=chance.choice([0, 0.3, 2]), size=(texts, 8)))
    words = sparse.csr_array((chance.random((texts, 5)) < 0.2).astype(np.float32) / 3)
    topics = np.where(chance.random(texts) < 0.1, -1, near % chance.integers(1, 6))
    numbers = np.searchsorted(np.union1d(topics, [-1]), topics) - 1
    return numbers, Space(vectors.astype(np.float32), words)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 10_000))
def test_every_cut_has_k_clusters_and_nests_in_the_one_before(seed):
    topics, space = random_topics(seed)
    counts = sorted({*range(1, min(len(space), 9)), len(space) // 2, len(space)})
    cuts = [cut(topics, k, space) for k in counts]
    assert [sorted(set(clusters.tolist())) for clusters in cuts] == [list(range(k)) for k in counts]
    assert all(nests(finer, coarser) for coarser, finer in pairwise(cuts))


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.integers(0, 10_000))
def test_sub_topics_and_cuts_never_cross(seed):
    topics, space = random_topics(seed)
    if len(texts := np.flatnonzero(topics == 0)) < 2:
        return
    parts = subtopics(space.take(texts))
    for k in range(1, min(len(space), 12)):
        clusters = cut(topics, k, space)[texts]
        for part, cluster in set(zip(parts, clusters, strict=True)):
            assert (clusters[parts == part] == cluster).all() or (parts[clusters == cluster] == part).all()


@pytest.mark.parametrize(
    ("sample", "method"), [("jaguar", "semantic"), ("microblog", "semantic"), ("apple", "fast")]
)
def test_more_never_merges_two_topics(sample, method):
    bench = crosstopic.collect(crosstopic.read(crosstopic_samples.path(sample)))
    levels = [crosstopic.cluster(bench, method=method, options={"granularity": g}) for g in (-2, -1, 0, 1, 3)]
    assert all(nests(finer.assignments, coarser.assignments) for coarser, finer in pairwise(levels))
    assert len(levels[0].clusters) < len(levels[2].clusters) < len(levels[-1].clusters)
    assert nests(levels[2].assignments, crosstopic.cluster(bench, method=method, k=2).assignments)


def test_a_texts_vector_is_the_same_under_every_query():
    first, second = (crosstopic.cluster(TEXTS, query=query).features() for query in ("coffee", "Mars"))
    assert np.array_equal(first.meaning.vectors, second.meaning.vectors)


@pytest.mark.parametrize("query", ["jaguar", ""])
def test_each_large_meaning_is_one_topic_in_both_languages(query):
    rows = [row | {"query": query} for row in untranslated("jaguar")]
    ids = np.array(crosstopic.cluster(rows).assignments)
    homes = []
    for meaning in ("Jaguar cars", "jaguar the animal", "Jacksonville"):
        own = ids[[row["topic"].startswith(meaning) for row in rows]]
        [(home, count)] = Counter(own.tolist()).most_common(1)
        assert count > 0.75 * len(own)
        homes.append(home)
    assert len({*homes, -1}) == 4


def test_a_meaning_is_whole_where_one_language_has_no_other():
    rows = [row for row in untranslated("jaguar") if row["title"].isascii() or row["topic"] == "Jaguar cars"]
    ids = np.array(crosstopic.cluster(rows).assignments)[[row["topic"] == "Jaguar cars" for row in rows]]
    assert np.bincount(ids + 1)[1:].max() > 0.75 * len(ids)


def test_a_meaning_has_its_aspects_beneath_it_and_opening_it_gives_the_same():
    result = crosstopic.cluster(untranslated("apple"))
    topic = result.clusters[0]
    aspects = [set(child.members) for child in topic.children]
    assert len(aspects) >= 2
    assert sum(map(len, aspects)) == len(set.union(*aspects) & set(topic.members))
    opened = editing.open_subtopics(result, topic.id).find(topic.id)
    assert all(aspect in [set(child.members) for child in opened.children] for aspect in aspects)


def test_opinions_on_one_question_are_grouped_by_their_reasons():
    result = crosstopic.cluster([text for text, _ in OPINIONS], keep_clutter=True)
    assert {word.casefold() for word in result.features().subject} == {"school", "uniforms"}
    assert nests(result.assignments, [list(REASONS).index(reason) for _, reason in OPINIONS])
    assert result.other.size == 0


def test_the_words_of_the_largest_topic_are_no_subject_of_all():
    result = crosstopic.cluster([*TEXTS, *(text for text, _ in OPINIONS)], keep_clutter=True)
    assert result.features().subject == []
    assert groups(result) >= TRUE_GROUPS


def test_one_posts_retweets_are_no_topic():
    post = "Lovely violin solo tonight"
    retweets = [f"RT @fan{number}: {post}" for number in range(12)]
    assert groups(crosstopic.cluster([*TEXTS, *[post] * 13])) == {*TRUE_GROUPS, frozenset(range(15, 28))}
    assert frozenset(range(15, 28)) not in groups(crosstopic.cluster([*TEXTS, post, *retweets]))


def test_small_groups_in_a_rare_language_are_not_joined_by_it():
    french = [
        *(f"Le boulanger {does} le pain et les croissants" for does in ("cuit", "vend", "pétrit", "prépare")),
        *(f"Le pilote {does} son avion à l'aéroport" for does in ("pose", "gare", "inspecte", "attend")),
    ]
    english = [row["snippet"] for row in rows_of("microblog") if row["language"] == "en"]
    found = groups(crosstopic.cluster([*french, *english], keep_clutter=True))
    assert found >= {frozenset(range(4)), frozenset(range(4, 8))}


def test_a_move_between_two_aspects_is_kept_through_fewer():
    bench = crosstopic.collect(untranslated("apple"))
    result = crosstopic.cluster(bench)
    first, second, *_ = result.clusters[0].children
    edited = editing.move(result, first.members[:1], second.id)
    kept = editing.keep_edits(edited, crosstopic.cluster(bench, options={"granularity": -1}))
    assert set(edited.find(second.id).members) in [set(path[-1].members) for path in kept.walk()]
