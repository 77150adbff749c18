import pytest

from crosstopic.data.documents import Passage
from crosstopic.text.condensing import condensed


@pytest.mark.parametrize(
    ("title", "snippet", "encoded"),
    [
        (
            "Jaguar - Wikipedia",
            "The jaguar is a cat. ... The cat (Panthera) ...",
            "Jaguar Wikipedia The is a cat Panthera",
        ),
        ("Node.js, C++ or .NET?", "… don't choose", "Node.js C++ or .NET? don't choose"),
        ("Not cheap", "... and not good", "Not cheap and not good"),
    ],
)
def test_a_search_result_loses_punctuation_and_repeated_words_but_no_negation(title, snippet, encoded):
    assert condensed(Passage(title, snippet), "en") == encoded


@pytest.mark.parametrize(
    "passage",
    [
        Passage("", "Well... the room was fine, the food was cold."),
        Passage("A mixed stay", "The room was fine, the food was cold."),
        Passage("A long story...", "It went on, and on. " * 30),
    ],
)
def test_a_person_s_own_sentences_are_encoded_whole(passage):
    assert condensed(passage, "en") == passage.text
