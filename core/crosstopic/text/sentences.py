"""Cutting a text at the ends of its sentences."""

import textwrap

from icu4py.breakers import SentenceBreaker


def sentences(text: str, most_characters: int) -> list[str]:
    """A sentence that is too long is cut between words."""
    return [
        piece for sentence in SentenceBreaker(text, "en") for piece in textwrap.wrap(sentence, most_characters)
    ]


def pieces(text: str, most_characters: int) -> list[str]:
    """The text whole if it fits, or else in as few runs of sentences as fit."""
    if len(text) <= most_characters:
        return [text]
    runs: list[str] = []
    for sentence in sentences(text, most_characters):
        if runs and len(runs[-1]) + len(sentence) < most_characters:
            runs[-1] += f" {sentence}"
        else:
            runs.append(sentence)
    return runs
