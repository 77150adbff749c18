import numpy as np
import pytest

import crosstopic
from crosstopic import CrosstopicError, TopicClusterer, editing
from crosstopic.reading.samples import sample
from support.data import TEXTS  # five each on coffee, space probes and tennis


def labels_of(result):
    return [result.find(id).label for id in result.assignments]


@pytest.mark.parametrize("method", ["semantic", "fast"])
def test_texts_that_fit_get_the_name_as_given_and_the_rest_is_discovered(method):
    result = crosstopic.cluster(TEXTS, method=method, categories=["hot DRINKS: coffee, tea", "Mortgages"])
    assert labels_of(result)[:5] == ["hot DRINKS: coffee, tea"] * 5
    assert sorted(sorted(topic.members) for topic in result.clusters) == np.arange(15).reshape(3, 5).tolist()
    assert any(notice.startswith("No text fits “Mortgages”.") for notice in result.notices)


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (["网球"], "网球"),
        ({"B7": "tennis tournaments"}, "B7"),
        ({"B7": ["She served an ace at match point", "A grand slam final on grass"]}, "B7"),
        ("B7 | tennis tournaments\n\n", "B7"),
    ],
)
def test_a_category_may_be_in_another_language_or_known_by_a_description_or_examples(given, name):
    labels = labels_of(crosstopic.cluster(TEXTS, categories=given))
    assert [label == name for label in labels] == [False] * 10 + [True] * 5


def test_k_counts_the_categories_and_with_no_room_for_more_every_text_gets_one():
    assert set(labels_of(crosstopic.cluster(TEXTS, categories=["Coffee", "Tennis"], k=2))) == {"Coffee", "Tennis"}
    assert [topic.size for topic in crosstopic.cluster(TEXTS, categories=["Coffee"], k=2).clusters] == [10, 5]


def test_reviews_in_five_languages_are_sorted_whatever_their_order():
    reviews = sample("reviews")
    labels = labels_of(crosstopic.cluster(reviews, categories=["Delivery", "Login"]))
    label_of = dict(zip((review.text for review in reviews), labels, strict=True))
    assert label_of["快递晚了十天才到。"] == label_of["Mon colis n'est jamais arrivé."] == "Delivery"
    assert label_of["No puedo iniciar sesión en la aplicación."] == "Login"
    assert label_of["Viel zu teuer für 250 Gramm."] not in ("Delivery", "Login")
    assert labels_of(crosstopic.cluster(reviews[::-1], categories=["Delivery", "Login"]))[::-1] == labels


def test_categories_survive_saving_and_edits_and_wait_for_their_texts():
    result = crosstopic.cluster(TEXTS[:10], categories={"Mine": "coffee", "Tennis": ""})
    saved = crosstopic.analyses.load(crosstopic.analyses.save(result, "a"))
    assert saved.settings == result.settings
    assert labels_of(editing.exclude_word(saved, "mine"))[0] == "Mine"
    assert labels_of(crosstopic.assign(saved, [*TEXTS[10:12], "Espresso beans"])) == ["Tennis", "Tennis", "Mine"]


def test_the_estimator_takes_categories():
    model = TopicClusterer(categories=["Sport"]).fit(TEXTS)
    assert model.result_.find(model.predict(["Who won the Wimbledon tennis final?"])[0]).label == "Sport"


def test_one_text_and_own_vectors_can_be_sorted():
    assert labels_of(crosstopic.cluster(TEXTS[:1], categories=["Tennis", "Coffee"])) == ["Coffee"]
    vectors = np.repeat(np.eye(3), 5, axis=0)
    assert labels_of(crosstopic.cluster(TEXTS, categories=["Sport"], options={"vectors": vectors}))[14] == "Sport"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (["Price", "price | too high"], "Two of the `categories`"),
        (["| late parcels"], "needs a name"),
        (["other"], "goes there anyway"),
        ({"In|Out": ""}, "cannot hold a bar"),
        (5, "`categories` cannot be 5"),
    ],
)
def test_categories_that_cannot_serve_are_refused(given, message):
    with pytest.raises(CrosstopicError, match=message):
        crosstopic.cluster(TEXTS, categories=given)


def test_a_text_that_says_a_categorys_own_words_is_in_it_beside_its_other_topics():
    texts = [*TEXTS, "Tickets for the Wimbledon tennis final sell out, so I stay at home with coffee"]
    labels = crosstopic.answers.source_rows(crosstopic.cluster(texts, categories=["Coffee", "Tennis"]))["labels"]
    assert sorted(labels.iloc[-1]) == ["Coffee", "Tennis"]


def test_opposite_categories_each_get_their_own_texts():
    endings = ["with the way my complaint was handled", "with how my complaint was dealt with", "with the reply"]
    texts = [*TEXTS, *(f"{opening} {ending}" for opening in ("Satisfied", "Not satisfied") for ending in endings)]
    labels = labels_of(crosstopic.cluster(texts, categories=["Satisfied", "Not satisfied"]))
    assert labels[15:] == ["Satisfied"] * 3 + ["Not satisfied"] * 3


def test_a_k_that_the_categories_leave_no_room_for_is_pointed_out():
    result = crosstopic.cluster(TEXTS, categories=["Coffee", "Tennis", "Mars"], k=5)
    assert "Your `categories` gave 3 topics, and not the 5 of `k`." in result.notices
