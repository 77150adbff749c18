"""What makes a topic: copies, least sizes, small groups beside large ones, one-offs and a given k."""

import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

import crosstopic
from crosstopic import CrosstopicError
from crosstopic.methods import METHODS
from crosstopic.methods.reshaping import average_linkage
from support.data import TEXTS, TRUE_GROUPS, groups, rows_of, untranslated
from support.large import large_input

PARCELS = [
    f"{opening} {parcel} {trouble}"
    for opening, parcel, trouble in product(
        ["My", "Our", "The"],
        ["parcel", "package", "order", "shipment"],
        ["has not arrived", "is late again", "is still on its way", "was never delivered", "is a week overdue"],
    )
]
NAMESAKES = [
    "Falcon Dental: check-ups, crowns and whitening for the whole family",
    "Falcon Roofing repairs slates and gutters",
    "Falcon Capital manages pension funds",
    "Falcon Bakery: rye loaves and wedding cakes",
    "Falcon Yarns sells merino wool by the skein",
    "Falcon Legal advises on wills and probate",
    "Falcon Swim School teaches toddlers to float",
]
BIRDS = [
    "The peregrine falcon dives on pigeons at great speed",
    "A falcon nests on cliffs and lays three or four eggs",
    "Falcon chicks leave the nest after six weeks",
    "The falcon is a bird of prey with pointed wings",
    "How a falcon hunts small birds in flight",
    "Birdwatchers count breeding pairs of the falcon",
    "A falcon has sharp talons and a hooked beak",
]
ROCKETS = [
    "Falcon 9 rocket launches satellites into orbit",
    "The Falcon rocket's booster lands on a ship at sea",
    "SpaceX delays the Falcon launch because of wind",
    "Falcon Heavy lifts a probe towards Jupiter",
    "A Falcon rocket carries astronauts to the space station",
    "The second stage of the Falcon rocket reaches orbit",
]


@pytest.mark.parametrize("k", [None, 4])
@pytest.mark.parametrize("method", METHODS)
def test_the_commonest_answer_is_the_largest_topic(method, k):
    result = crosstopic.cluster([*TEXTS, *["Nobody answers"] * 30], method=method, k=k)
    assert set(range(15, 45)) <= set(result.clusters[0].members)


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_a_repeated_answer_draws_no_unrelated_text_into_its_topic(method):
    result = crosstopic.cluster([*TEXTS, *["Nobody answers"] * 30], method=method)
    assert groups(result) == {*TRUE_GROUPS, frozenset(range(15, 45))}
    assert result.clusters[0].label.casefold() != "other"


def test_repeated_answers_that_mean_the_same_are_one_topic():
    result = crosstopic.cluster([*TEXTS, *["Too expensive"] * 9, *["It costs too much"] * 6])
    assert groups(result) == {*TRUE_GROUPS, frozenset(range(15, 30))}


def test_a_repeated_answer_is_found_among_more_texts_than_are_sampled(monkeypatch):
    monkeypatch.setattr("crosstopic.methods.communities.landmarks.LANDMARKS", 25)
    for seed in range(3):
        result = crosstopic.cluster([*["Lovely violin solo"] * 70, *PARCELS], seed=seed)
        assert frozenset(range(70)) in groups(result)


def test_a_sampled_text_that_stands_for_many_is_not_taken_for_a_repeated_one(monkeypatch):
    monkeypatch.setattr("crosstopic.methods.communities.landmarks.LANDMARKS", 200)
    chance = random.Random(0)
    words = ["".join(chance.choices("bdfgklmnprt", k=7)) for _ in range(3030)]
    texts = [
        " ".join([*chance.sample(words[row % 3 * 10 :][:10], 3), *chance.sample(words[30:], 9)])
        for row in range(3000)
    ]
    result = crosstopic.cluster([crosstopic.Document(text, language="en") for text in texts], method="fast")
    assert adjusted_rand_score([row % 3 for row in range(3000)], result.assignments) > 0.8


def test_two_copies_of_a_stray_line_are_no_topic():
    assert crosstopic.cluster([*TEXTS, *["Volcano erupts in Iceland"] * 2]).assignments[15:] == [-1, -1]


def test_small_unrelated_groups_beside_a_large_one_stay_apart():
    assert groups(crosstopic.cluster([*TEXTS, *PARCELS], keep_clutter=True)) >= TRUE_GROUPS


def test_a_given_k_keeps_the_large_topic_whole_and_the_small_ones_apart():
    result = crosstopic.cluster([*TEXTS, *PARCELS], k=4, keep_clutter=True)
    assert groups(result) == {*TRUE_GROUPS, frozenset(range(15, 75))}


def test_a_name_that_half_the_texts_hold_forms_no_topic():
    rows = [row for row in rows_of("microblog") if row["language"] == "en"]
    named = [number % 2 for number in range(len(rows))]
    texts = [
        row["snippet"].replace(" ", " Zephyra Kwikbox " if has else " ", 1)
        for row, has in zip(rows, named, strict=True)
    ]
    gold, plain = [row["topic"] for row in rows], crosstopic.cluster([row["snippet"] for row in rows]).assignments
    found = crosstopic.cluster(texts).assignments
    assert adjusted_rand_score(named, found) < 0.03
    assert adjusted_rand_score(gold, found) > 0.85 * adjusted_rand_score(gold, plain)


def test_a_pair_is_found_among_three_texts():
    texts = ["Water the tomato plants daily", "A judge adjourned the fraud trial", "Tomato plants need full sun"]
    assert crosstopic.cluster(texts).assignments == [0, -1, 0]


def test_a_large_loose_meaning_in_two_languages_is_seldom_cut_up():
    def share_together(seed):
        rows = random.Random(seed).sample(untranslated("mercury"), 70)
        ids = np.array(crosstopic.cluster(rows).assignments)[["planet" in row["topic"] for row in rows]]
        return np.bincount(ids[ids >= 0]).max() / len(ids)

    assert sum(share_together(seed) > 0.8 for seed in range(10)) > 5


def test_a_few_namesakes_with_one_page_each_go_to_other():
    rows = [*BIRDS, *ROCKETS, *NAMESAKES]
    result = crosstopic.cluster(rows, query="falcon")
    birds, rockets = (Counter(result.assignments[rows]).most_common(1)[0] for rows in (slice(7), slice(7, 13)))
    assert len({birds[0], rockets[0], -1}) == 3
    assert result.assignments[-len(NAMESAKES) :].count(-1) > len(NAMESAKES) / 2


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_the_least_size_can_be_set(method):
    rows = [*TEXTS[:10], *TEXTS[10:13]]
    assert len(crosstopic.cluster(rows, method=method).clusters) == 3
    result = crosstopic.cluster(rows, method=method, options={"min_size": 4})
    assert (groups(result), result.other.members) == (TRUE_GROUPS - {frozenset(range(10, 15))}, [10, 11, 12])
    with pytest.raises(CrosstopicError, match="min_size"):
        crosstopic.cluster(rows, method=method, options={"min_size": 1})


@pytest.mark.parametrize("granularity", [0, 2])
def test_no_topic_is_under_the_least_size(granularity):
    result = crosstopic.cluster(rows_of("microblog"), options={"min_size": 12, "granularity": granularity})
    assert min(cluster.size for cluster in result.clusters) >= 12


def test_a_pair_is_a_topic_among_few_rows_and_a_crumb_among_many():
    pair = ["Volcano erupts in Iceland", "Lava flows from the Icelandic volcano"]
    assert frozenset({0, 1}) in groups(crosstopic.cluster([*pair, *TEXTS]))
    assert crosstopic.cluster([*pair, *TEXTS * 100]).assignments[:2] == [-1, -1]


@given(st.integers(0, 1000), st.integers(1, 19))
def test_merging_many_pairs_at_once_is_upgma(seed, k):
    points = np.random.default_rng(seed).normal(size=(20, 3))
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    expected = cut_tree(linkage(squareform(distances), "average"), k).ravel()
    assert adjusted_rand_score(expected, average_linkage(-distances, np.ones(20, int), fewest=k)) == 1


def test_languages_that_each_have_a_subject_of_their_own_keep_it():
    texts, subjects = large_input()
    english = [text for text, subject in zip(texts, subjects, strict=True) if subject == "birds"][:30]
    german = [
        f"{who} {parcel} {trouble}"
        for who, parcel, trouble in product(
            ["Mein", "Unser", "Das"],
            ["Paket", "Päckchen"],
            ["kam nie an", "ist wieder verspätet", "ist noch unterwegs", "ging verloren", "liegt noch im Depot"],
        )
    ]
    found = groups(crosstopic.cluster([*english, *german]))
    assert found
    assert all(max(group) < 30 or min(group) >= 30 for group in found)


@pytest.mark.parametrize(("word", "every"), [("Kwikbox", 7), ("subscription", 4)])
def test_a_word_that_texts_of_every_subject_hold_draws_none_together(word, every):
    texts, subjects = (np.array(column[:360], object) for column in large_input())
    holders = np.flatnonzero(np.arange(360) // 6 % every == 0)
    texts[holders] = [f"{word} {text}" for text in texts[holders]]
    features = crosstopic.cluster(list(texts)).features()
    space = features.space.take(features.corpus.position)
    alike, unrelated = space.meaning @ space.meaning.T, subjects[:, None] != subjects
    among_holders = alike[np.ix_(holders, holders)][unrelated[np.ix_(holders, holders)]]
    assert among_holders.mean() == pytest.approx(alike[unrelated].mean(), abs=0.04)


def test_a_lone_text_in_a_third_language_keeps_its_meaning():
    stray = {
        "title": "Le jaguar chasse dans la forêt",
        "snippet": "Ce grand félin nage et grimpe.",
        "language": "fr",
    }
    rows = untranslated("jaguar")
    ids = crosstopic.cluster([*rows, stray], query="jaguar").assignments
    animal = Counter(id for id, row in zip(ids, rows, strict=False) if row["topic"] == "jaguar the animal")
    assert ids[-1] == animal.most_common(1)[0][0]
