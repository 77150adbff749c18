"""Labels that begin with "Mixed", for a topic that no single name fits."""

import numpy as np

from crosstopic.naming.candidates import Candidate
from crosstopic.naming.theme_index import ThemeIndex

_MAX_PARTS = 3
_MIN_LISTED_SHARE = 0.15  # of the texts: a listed name must fit this share, beyond those that earlier names fit
# The merit that a theme needs to be listed depends on the topic's number of texts.
_MANY_TEXTS = 20
_MIN_MERIT_MANY_TEXTS = -2.5
_MIN_MERIT_FEW_TEXTS = -1.0
_MIN_PHRASE_MERIT = -4.0
_MIXED = {
    "en": ("Mixed", "Mixed subjects"),
    "de": ("Gemischt", "Gemischte Themen"),
    "es": ("Varios", "Temas varios"),
    "fr": ("Divers", "Sujets divers"),
    "it": ("Vari", "Argomenti vari"),
    "pt": ("Diversos", "Assuntos diversos"),
    "nl": ("Gemengd", "Gemengde onderwerpen"),
    "ru": ("Разное", "Разные темы"),
    "tr": ("Karışık", "Karışık konular"),
    "ar": ("متنوع", "موضوعات متنوعة"),
    "hi": ("मिश्रित", "मिश्रित विषय"),
    "ja": ("混在", "さまざまな話題"),
    "ko": ("혼합", "여러 주제"),
    "zh": ("混合", "混合主题"),
}


def mixed_labels(candidates: list[Candidate], index: ThemeIndex | None, reader: str) -> list[str]:
    """Return labels such as "Mixed: A, B", the best first. The later ones serve if another topic has the first."""
    heading, alone = _MIXED.get(reader, _MIXED["en"])
    listed = [c for c in candidates if c.fit >= _MIN_LISTED_SHARE]
    listed.sort(key=lambda candidate: not candidate.stems)  # the texts' own words first
    sure = _parts([c for c in listed if (c.is_readable or not index) and _has_enough_merit(c)], index)

    def label(parts: list[Candidate]) -> str:
        names = ", ".join(part.bare or part.label for part in parts)
        return f"{heading}: {names}{'…' * (len(parts) == 1)}" if parts else alone

    return [label(sure), label(_parts([c for c in listed if c.stems], index)), alone]


def _has_enough_merit(part: Candidate) -> bool:
    """Return whether the name has enough merit to be listed.

    The threshold is higher for a theme: a phrase does occur in the texts, but a theme can be near by chance.
    """
    if part.stems or not part.verdict:
        return part.merit >= _MIN_PHRASE_MERIT
    return part.merit >= (
        _MIN_MERIT_MANY_TEXTS if len(part.verdict.true_of) >= _MANY_TEXTS else _MIN_MERIT_FEW_TEXTS
    )


def _parts(candidates: list[Candidate], index: ThemeIndex | None) -> list[Candidate]:
    parts: list[Candidate] = []
    for candidate in [candidate for candidate in candidates if candidate.is_readable] or candidates:
        if len(parts) < _MAX_PARTS and _adds_to(parts, candidate, index):
            parts.append(candidate)
    return parts


def _adds_to(parts: list[Candidate], candidate: Candidate, index: ThemeIndex | None) -> bool:
    for part in parts:
        if candidate.stems & part.stems or candidate.label.casefold() in part.label.casefold():
            return False
        if index and part.theme is not None and candidate.theme in index.relatives(part.theme):
            return False
    covered = [part.verdict.true_of for part in parts if part.verdict]
    if not covered or not candidate.verdict:
        return True
    return bool((candidate.verdict.true_of - np.max(covered, axis=0)).clip(0).mean() >= _MIN_LISTED_SHARE)
