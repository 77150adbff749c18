"""Bringing the texts into the languages that a method needs, or saying why that cannot be done."""

from collections import Counter

from crosstopic.corpus.corpus import Corpus
from crosstopic.errors import TranslationNeeded
from crosstopic.languages import NOT_LATIN, UNDETERMINED, language_name
from crosstopic.translation.registry import translators_on_offer

# An input counts as one language up to these shares of foreign texts. Texts in another script share no
# words at all with the rest, so fewer of them already make a cluster of their own.
_MAX_FOREIGN_SHARE = 0.1
_MAX_OTHER_SCRIPT_SHARE = 0.03
_MIN_TEXTS_TO_ALLOW_ONE_FOREIGN = 5  # a single foreign text cannot make a topic of its language


def require_one_language(corpus: Corpus, method: str) -> list[str]:
    """Return a notice if a few texts are in other languages, and raise `TranslationNeeded` if many are.

    A word-based method would otherwise cluster by language.
    """
    foreign = Counter(
        code
        for code, failed in zip(corpus.versions.term_languages, corpus.failed, strict=True)
        if code not in (corpus.pivot, UNDETERMINED) and not failed
    )
    other_script = sum(count for code, count in foreign.items() if {code, corpus.pivot} & NOT_LATIN)
    allowed = max(_MAX_FOREIGN_SHARE * len(corpus), 1 if len(corpus) >= _MIN_TEXTS_TO_ALLOW_ONE_FOREIGN else 0)
    if foreign.total() > allowed or other_script > _MAX_OTHER_SCRIPT_SHARE * len(corpus):
        names = ", ".join(language_name(code) for code in [corpus.pivot, *dict(foreign.most_common(5))])
        raise TranslationNeeded(
            f"The texts are in several languages ({names}), and {method} compares words, so it would cluster "
            "by language.",
            f"{ways_to_translate(corpus.reader)} The method semantic needs no translation.",
        )
    names = ", ".join(map(language_name, sorted(foreign)))
    return [f"Clustered without translation: {foreign.total()} of the texts, in {names}."] if foreign else []


def ways_to_translate(language: str) -> str:
    """Return advice for the user on how to get translations into this language."""
    return (
        f"Choose a `translator`: {translators_on_offer()}. Translations can also come with the texts, in columns "
        f"such as snippet_{language}."
    )


def further_languages(corpus: Corpus) -> list[str]:
    """Return the languages of a mixed input, other than the one it is clustered in."""
    counts = Counter(corpus.languages)
    common = [code for code in sorted(counts) if counts[code] > _MAX_OTHER_SCRIPT_SHARE * len(corpus)]
    common = [code for code in common if code != UNDETERMINED]
    return [code for code in common if code != corpus.pivot] if len(common) > 1 else []


def enriching_languages(corpus: Corpus, asked: list[str] | None) -> list[str]:
    """Return the languages asked for, or else all but the pivot in which nearly all texts are available."""
    further = (code for code in sorted(corpus.available) if code not in (corpus.pivot, UNDETERMINED))
    return [code for code in further if is_available(corpus, code)] if asked is None else asked


def is_available(corpus: Corpus, language: str) -> bool:
    """Return whether nearly all texts are available in the language, apart from failed translations."""
    return corpus.available[language] + int(corpus.failed.sum()) >= (1 - _MAX_FOREIGN_SHARE) * len(corpus)


def require_available(corpus: Corpus, languages: list[str]) -> None:
    """Raise `TranslationNeeded` if too few texts are available in one of these languages."""
    for code in languages:
        if not is_available(corpus, code):
            raise TranslationNeeded(
                f"Only {corpus.available[code]} of the {len(corpus)} texts can be had in {language_name(code)}.",
                ways_to_translate(code),
            )
