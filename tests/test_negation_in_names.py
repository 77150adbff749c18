"""No name says the opposite of its texts. All inputs are model-written."""

import re

import pytest

from crosstopic.text.negation import denies_trouble
from support.data import TEXTS
from support.naming import BROKEN, KAPUTT, LATE, WORKING, named, wording


@pytest.mark.parametrize("method", ["semantic", "fast"])
@pytest.mark.parametrize("texts", [BROKEN, KAPUTT])
def test_a_negation_is_never_dropped(texts, method):
    other = TEXTS[:5] if texts is BROKEN else LATE
    about_working = [
        name for name in wording(named(texts, other, method=method)[0]) if re.search("(?i)work|funktion", name)
    ]
    assert about_working
    assert all(re.search("(?i)not|n't|never|nicht", name) for name in about_working)


def test_an_opinion_names_only_the_texts_that_share_it():
    broken, working, _ = named(BROKEN, WORKING, TEXTS[:5])
    assert re.search("not work|problems", broken.label)
    assert not re.search("not|problem", working.label)
    divided, _ = named(BROKEN + WORKING, TEXTS[:5])
    assert not re.search("(?i)not|problem|well|praise|works", divided.label)


def test_the_absence_of_trouble_is_not_named_as_trouble():
    relieved = [
        "No crashes so far",
        "Never had a single problem",
        "Keine Abstürze, keine Fehler",
        "No bugs at all",
    ]
    topic, _ = named(relieved, TEXTS[:5])
    assert not re.search("(?i)^(technical )?(problem|crash|bug|error)", topic.label)


@pytest.mark.parametrize(
    "text", ["No major issues", "Ohne Probleme", "Aucun souci", "没有任何问题", "問題ありません"]
)
def test_a_denial_of_trouble_is_recognised(text):
    assert denies_trouble(text)


@pytest.mark.parametrize("text", ["No fix for the problem", "No bugs, but it crashes", "Nur Probleme", "No login"])
def test_a_complaint_is_no_denial_of_trouble(text):
    assert not denies_trouble(text)


def test_praise_that_uses_a_word_of_complaint_is_named_in_its_own_words():
    praise = ["Can't fault it", "I cannot fault it", "Could not fault the service", "Can't fault the service"]
    assert re.search("(?i)(not|n't) fault", named(praise, TEXTS[:5])[0].label)
