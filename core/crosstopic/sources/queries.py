"""Finds the query's wording in each language that is searched."""

from collections.abc import Mapping

from crosstopic.errors import LanguageRefused, ServiceError
from crosstopic.languages import NOT_LATIN, UNDETERMINED, language_name
from crosstopic.progress import Progress
from crosstopic.sources.contract import Source
from crosstopic.text.detection import detect_languages
from crosstopic.translation import Translator


def typed_language(query: str, languages: list[str]) -> str:
    """Return the language in which the query was typed.

    Detection is unreliable on one or two ASCII words. Then English is assumed, unless `languages` lacks it and has
    another language in the same kind of script (Latin or not).
    """
    [detected] = detect_languages([query], [""])
    same_script = [code for code in languages if (code in NOT_LATIN) == (detected in NOT_LATIN)]
    is_clear = detected in NOT_LATIN or not query.isascii() or len(query.split()) > 2
    if is_clear and detected != UNDETERMINED:
        return detected
    return "en" if "en" in same_script or not same_script else same_script[0]


def translate_query(
    query: str,
    languages: list[str],
    given: Mapping[str, str],
    source: Source,
    translator: Translator | None,
    progress: Progress,
) -> tuple[dict[str, str], list[str], str]:
    """Return the query by language, notices, and the message of a failure that a retry may fix (or "").

    The user's own wording has priority. Then comes the translator's or, without a translator, Wikipedia's language
    links. A language with none of these is left out.
    """
    typed = typed_language(query, languages)
    found, problem = {typed: query}, None
    notices, failure = [], ""
    if missing := [code for code in languages if code != typed and code not in given]:
        if translator:
            from crosstopic.translation.batches import Request, doubts_about, translate_all

            requests = [Request(query, typed, code) for code in missing]
            translations, problem = translate_all(requests, translator, progress)
            notices += [
                f"The query's translation into {language_name(request.target)} is doubtful: {reason}."
                for request, reason in doubts_about(translations, translator, progress).items()
            ]
            found |= {request.target: text for request, text in translations.items()}
        elif hasattr(source, "equivalents"):
            try:
                found = source.equivalents(query, typed) | found
            except ServiceError as error:
                problem = error
    found |= given
    if (untranslated := [language_name(code) for code in languages if not found.get(code)]) and source.identity:
        notice = f"The query has no translation into {', '.join(untranslated)}, so it was searched as typed."
        notices.append(f"{notice} {problem}" if problem else notice)
        if problem and not isinstance(problem, LanguageRefused):
            failure = f"The query could not be translated. {problem}"
    return {code: found[code] for code in languages if found.get(code)}, notices, failure
