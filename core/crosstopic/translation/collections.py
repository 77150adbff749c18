"""Adds translations to the documents of a collection."""

from collections.abc import Sequence
from dataclasses import replace

from crosstopic.data.documents import Collection, Passage
from crosstopic.errors import LanguageRefused, ServiceError
from crosstopic.languages import language_name
from crosstopic.progress import Progress
from crosstopic.translation import Translator
from crosstopic.translation.contract import SmallModel, refusal_of

HOW_TO_RETRY = "Run again to retry only those."
_MAX_UNTRANSLATED_SHARE = 0.1  # this share of the texts may stay untranslated, in Other
_SUGGESTED_LANGUAGE = "fr"  # as in Tang's paper


def lacking(
    collection: Collection, languages: list[str], rows: Sequence[int] | None = None
) -> list[tuple[int, str]]:
    """Return the (row, language) pairs that still need a translation. `rows` defaults to the distinct texts."""
    return [
        (row, target)
        for row in (collection.distinct if rows is None else rows)
        for target in languages
        if target != collection.languages[row]
        and target not in collection.documents[row].translations
        and not collection.documents[row].counts
    ]


def translate_collection(
    collection: Collection,
    languages: list[str],
    translator: Translator,
    progress: Progress,
    rows: Sequence[int] | None = None,
) -> Collection:
    """Return the collection with translations into `languages`, and with the rows that failed marked.

    No request is sent for a text that is already in a language, or already has a translation into it.
    """
    from crosstopic.translation.batches import Request, doubts_about, translate_all

    rows = collection.distinct if rows is None else rows
    missing = {
        (row, target): [
            Request(text, collection.languages[row], target) for text in collection.documents[row].passage
        ]
        for row, target in lacking(collection, languages, rows)
    }
    if not missing:
        return collection
    found, error = translate_all((request for pair in missing.values() for request in pair), translator, progress)
    doubts = doubts_about(found, translator, progress)
    documents, failed = list(collection.documents), set()
    for (row, target), requests in missing.items():
        if all(request in found for request in requests):
            passage = Passage(*(found[request] for request in requests))
            documents[row] = replace(documents[row], translations={**documents[row].translations, target: passage})
            if reason := next(filter(None, map(doubts.get, requests)), ""):
                documents[row] = replace(documents[row], doubts={**documents[row].doubts, target: reason})
        else:
            failed.add(row)
    # With this many failures the clusters would follow the languages, so stop.
    foreign = sum(languages != [collection.languages[row]] for row in rows)
    if error and 2 * len(failed) > foreign and len(failed) > _MAX_UNTRANSLATED_SHARE * len(rows):
        message = f"Could not translate {len(failed)} of the texts. {error}"
        if isinstance(error, LanguageRefused):
            raise LanguageRefused(message)
        raise ServiceError(f"{message} What was translated is kept, so a new run resumes.", error.status)
    retried = {collection.position[row] for row, _ in missing}
    still_failed = {collection.position[row] for row in failed}
    still_failed |= {collection.position[row] for row in collection.untranslated} - retried
    untranslated = frozenset(row for row, place in enumerate(collection.position) if place in still_failed)
    return replace(collection, documents=documents, untranslated=untranslated)


def require_target_languages(collection: Collection, further: list[str], translator: Translator | None) -> None:
    """Raise LanguageRefused if the translator refuses a `further` language that many texts need.

    This is checked first, so that no time is spent on the other languages.
    """
    if not isinstance(translator, SmallModel):
        return
    gaps = {code: len(lacking(collection, [code])) for code in further if translator.refusal("en", code)}
    if refused := [
        code for code, rows in gaps.items() if rows > _MAX_UNTRANSLATED_SHARE * len(collection.distinct)
    ]:
        raise LanguageRefused(
            "This method needs every text in further languages, and the built-in translator does not write "
            f"{' or '.join(map(language_name, refused))} well enough. Set `enrich` to another, such as "
            f"{_SUGGESTED_LANGUAGE}. Or choose a better `translator`.",
            _SUGGESTED_LANGUAGE,
        )


def translation_notices(
    collection: Collection, reader: str, translator: Translator | None, fate: str
) -> list[str]:
    """Return notices about failed and doubtful translations. `fate` says what happened to the failed rows."""
    notices = []
    if failed := collection.untranslated:
        refusal = refusal_of(translator, ((collection.languages[row], reader) for row in sorted(failed)))
        advice = refusal or HOW_TO_RETRY
        notices.append(f"Could not be translated: {len(failed)} of the rows.{fate} {advice}")
    if isinstance(translator, SmallModel) and any(document.translations for document in collection.documents):
        doubtful = sum(bool(collection.doubt(row, reader)) for row in range(len(collection)))
        notices.append(
            "The built-in translator is rough, and may get names and facts wrong. "
            f"Marked as doubtful: {doubtful} of the rows."
        )
    return notices
