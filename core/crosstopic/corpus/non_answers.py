"""Cells that say only that there was no answer. They are set aside like empty ones.

"Nothing", "none", "no" and "don't know" are answers, and are not here.
"""

import re
from collections.abc import Sequence

from crosstopic.data.documents import Collection, Document
from crosstopic.settings.clustering import Settings
from crosstopic.text.chinese import simplified

_LONGEST = 40  # characters
_NOT_A_LETTER = re.compile(r"[\W_]+")
_PHRASES = """
    n/a, null, nan, left blank, not applicable, does not apply, no answer, no answer given,
    not answered, unanswered, did not answer, didn't answer, did not respond, no response, no response given,
    no comment, no comments, no comment given, no further comment, no further comments, not stated, not specified,
    not provided, skipped, question skipped, declined to answer, refused to answer, prefer not to say,
    prefer not to answer,
    k.A., keine Angabe, keine Angaben, keine Antwort, kein Kommentar, nicht beantwortet, nicht zutreffend,
    entfällt,
    sans réponse, pas de réponse, non répondu, sans objet, non applicable, non renseigné, sans commentaire,
    sans commentaires, pas de commentaire, aucun commentaire, NSPP,
    NS/NC, n/c, no contesta, no responde, no respondió, sin respuesta, no aplica, sin comentarios, sin comentario,
    nessuna risposta, non risponde, non applicabile, nessun commento,
    sem resposta, não respondeu, não se aplica, sem comentários,
    n.v.t., niet van toepassing, geen antwoord, geen commentaar, geen opmerkingen,
    inget svar, ingen kommentar, brak odpowiedzi, nie dotyczy, bez komentarza, cevap yok, yorum yok,
    нет ответа, без ответа, без комментариев, не применимо,
    未回答, 未填写, 未作答, 不适用, 无回答, 无可奉告, 該当なし, 回答なし, 未記入, ノーコメント, 무응답, 해당 없음,
    لا تعليق, لا ينطبق
"""


def _key(text: str) -> str:
    return _NOT_A_LETTER.sub("", simplified(text).casefold())


_KEYS = frozenset(map(_key, _PHRASES.split(",")))


def find_non_answers(documents: Sequence[Document], settings: Settings) -> set[int]:
    """Return the rows to set aside. If there is nothing else, or the user keeps them, they are clustered."""
    if settings.keep_clutter:
        return set()
    keys = _KEYS - set(map(_key, settings.keep))
    rows = {row for row, document in enumerate(documents) if _key_of_row(document) in keys}
    has_more = any(row not in rows and any(map(str.isalpha, d.text)) for row, d in enumerate(documents))
    return rows if has_more else set()


def non_answers_in(collection: Collection) -> dict[int, str]:
    """Return the rows that were set aside, each with its text."""
    unplaced = ((row, collection.documents[row]) for row, place in enumerate(collection.position) if place < 0)
    return {row: " ".join(document.text.split()) for row, document in unplaced if _key_of_row(document) in _KEYS}


def _key_of_row(document: Document) -> str:
    whole = document.whole
    return _key(whole.text) if len(whole.title) + len(whole.snippet) <= _LONGEST and not whole.counts else ""
