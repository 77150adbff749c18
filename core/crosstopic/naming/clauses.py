"""The clauses of a topic's texts that may be quoted, as key points or as its name."""

import re
from collections.abc import Iterator
from itertools import compress, islice

from crosstopic.naming.candidates import Candidate, as_heading, candidate
from crosstopic.naming.topic_texts import TopicTexts
from crosstopic.text.points import point_spans
from crosstopic.text.wording import wording_of

_TEXTS_READ = (3, 25)  # the most typical third of a topic, within these limits
_MAX_CHARACTERS_READ = 400  # of each
_NEARLY_ALL = 0.8  # of a text's characters
_MIN_OVERLAP = 0.5  # with a second row, for a smaller part of a text
_MAX_WORDS = 14
_IDEAL_WORDS = 5
_MAX_CHARACTERS = 90
_SEPARATOR = re.compile(r"[|｜•]|\s[-–—/>»:]+\s|_(?=[^a-z\d_])")  # as before a site's name
_PAUSE = re.compile(r"[,:](?:\s|$)|[，：(（)）]")
_START = re.compile(r"^[\W_]*(?<![.#@$€£])(?:(?:but|and|or|aber|und) )?", re.IGNORECASE)
_END = re.compile(r"(?:[-\s.,;:!。！，„«»*\u200d\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]|(?<=\?)\?)+$")
_UNQUOTABLE = re.compile(
    r"\.\.|…|#\d|&\w+;|[<>{}\[\]=`\\\"“”]"  # cut off, or code, or third of a quotation
    r"|@|://|www\.|\d{5}|(?:\d[ ./-]?){7}|\b(?:Mrs?|Ms|Miss|Dr|Herrn?|Frau|Mme|Sra?)\b"  # personal details
)


def clause_candidates(topic: TopicTexts, language: str) -> Iterator[Candidate]:
    """Yield clauses in the language that are short and rich in the topic's typical words.

    Words that earlier clauses had count half, so that later ones make other points (as in SumBasic, Nenkova and
    Vanderwende 2005).
    """
    found = {clause.stems: clause for clause in reversed(list(_clauses(topic, language))) if clause.stems}
    if not found:
        return
    has_echo = (topic.overlap(list(found))[0] >= _MIN_OVERLAP) @ topic.copies >= min(2, len(topic.members))
    for clause in list(compress(found.values(), ~has_echo)):
        if len(clause.label) <= _NEARLY_ALL * len(topic.features.corpus.documents[clause.source].text):
            del found[clause.stems]
    weights = {stem: topic.salience.item(stem) ** 0.5 for stems in found for stem in stems}
    while found:
        best = max(
            reversed(found),
            key=lambda s: sum(map(weights.__getitem__, s)) / (_IDEAL_WORDS + found[s].wording.words),
        )
        yield found.pop(best)
        weights |= {stem: weights[stem] / 2 for stem in best}


def _clauses(topic: TopicTexts, language: str) -> Iterator[Candidate]:
    corpus = topic.features.corpus

    def is_personal(stem: str) -> bool:
        """Return whether only one text has the name, or one row of the topic the number."""
        number = topic.numbers.get(stem)
        return number is not None and 1 in (topic.frequencies[number], stem[0].isdigit() and topic.rows[number])

    passages = (
        (text, document.passage if corpus.languages[text] == language else document.translations[language])
        for text in topic.texts.tolist()
        for document in [corpus.documents[text]]
        if corpus.languages[text] == language or language in document.translations.keys() - document.doubts.keys()
    )
    for text, passage in islice(passages, min(max(len(topic.texts) // 3, _TEXTS_READ[0]), _TEXTS_READ[1])):
        is_page = bool(corpus.documents[text].link and passage.title)  # only its title is quoted, which is public
        for piece in _pieces(_SEPARATOR.split(passage.title)[0] if is_page else passage.text, language):
            wording = wording_of(piece, language)
            # Inside a text, capitals alone are a name or a dateline, as "Athens (Reuters)" is.
            is_inside = language != "de" and bool(passage.title) and piece not in passage.title
            is_name = is_inside and wording.capitalised == wording.stems
            is_private = not is_page and any(map(is_personal, wording.capitalised))
            if 1 < wording.words <= _MAX_WORDS and not is_name and not is_private:
                yield candidate(as_heading(piece, language), "key point", language, topic, text)


def _pieces(text: str, language: str) -> Iterator[str]:
    """Yield each sentence, and its parts between commas and dashes. No part is taken from its negation."""
    for start, end in point_spans(text[:_MAX_CHARACTERS_READ], language):
        sentence = " ".join(text[start:end].split())
        parts = dict.fromkeys(
            part for whole in _SEPARATOR.split(sentence) for part in (whole, *_PAUSE.split(whole))
        )
        for part in parts:
            if len(part) <= _MAX_CHARACTERS and end < _MAX_CHARACTERS_READ and not _UNQUOTABLE.search(part):
                piece = _END.sub("", _START.sub("", part))
                is_whole = wording_of(piece, language).is_negated or not wording_of(sentence, language).is_negated
                if is_whole and piece.count("(") == piece.count(")"):
                    yield piece
