"""Splits a text into sentences."""

import textwrap

from icu4py.breakers import SentenceBreaker


def sentences(text: str, most_characters: int) -> list[str]:
    """Return the text's sentences. One that is longer than `most_characters` is split between words."""
    return [
        piece for sentence in SentenceBreaker(text, "en") for piece in textwrap.wrap(sentence, most_characters)
    ]


def pieces(text: str, most_characters: int) -> list[str]:
    """Return the text in pieces of at most `most_characters`, each with as many sentences as fit."""
    if len(text) <= most_characters:
        return [text]
    runs: list[str] = []
    for sentence in sentences(text, most_characters):
        if runs and len(runs[-1]) + len(sentence) < most_characters:
            runs[-1] += f" {sentence}"
        else:
            runs.append(sentence)
    return runs
