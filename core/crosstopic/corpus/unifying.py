"""Bringing the texts into the languages that a method needs, or saying why that cannot be done."""

from collections import Counter

from crosstopic.corpus.corpus import Corpus
from crosstopic.errors import TranslationNeeded
from crosstopic.languages import NOT_LATIN, UNDETERMINED, language_name
from crosstopic.translation.registry import translators_on_offer

# Up to these shares of the texts are strays in a one-language input. Texts in another script share no
# words at all with the rest, so fewer of them already make a cluster of their own.
_STRAYS, _STRAYS_IN_OTHER_SCRIPT = 0.1, 0.03
_ENOUGH_FOR_ONE_STRAY = 5  # texts; a single stray cannot make a topic of its language


def require_one_language(corpus: Corpus, method: str) -> list[str]:
    """Refuse to let a method on terms cluster by language. Returns a notice if there are a few strays."""
    foreign = Counter(
        code
        for code, failed in zip(corpus.versions.term_languages, corpus.failed, strict=True)
        if code not in (corpus.pivot, UNDETERMINED) and not failed
    )
    other_script = sum(count for code, count in foreign.items() if {code, corpus.pivot} & NOT_LATIN)
    allowed = max(_STRAYS * len(corpus), 1 if len(corpus) >= _ENOUGH_FOR_ONE_STRAY else 0)
    if foreign.total() > allowed or other_script > _STRAYS_IN_OTHER_SCRIPT * len(corpus):
        names = ", ".join(language_name(code) for code in [corpus.pivot, *dict(foreign.most_common(5))])
        raise TranslationNeeded(
            f"The texts are in several languages ({names}), and {method} compares words, so it would cluster "
            "by language.",
            f"{ways_to_translate(corpus.reader)} The method semantic needs no translation.",
        )
    names = ", ".join(map(language_name, sorted(foreign)))
    return [f"Clustered without translation: {foreign.total()} of the texts, in {names}."] if foreign else []


def ways_to_translate(language: str) -> str:
    return (
        f"Choose a `translator`: {translators_on_offer()}. Translations can also come with the texts, in columns "
        f"such as snippet_{language}."
    )


def further_languages(corpus: Corpus) -> list[str]:
    """The languages of a mixed input, other than the one it is clustered in."""
    counts = Counter(corpus.languages)
    common = [code for code in sorted(counts) if counts[code] > _STRAYS_IN_OTHER_SCRIPT * len(corpus)]
    common = [code for code in common if code != UNDETERMINED]
    return [code for code in common if code != corpus.pivot] if len(common) > 1 else []


def enriching_languages(corpus: Corpus, asked: list[str] | None) -> list[str]:
    """Those that were asked for, or else every further language that nearly all the texts can be had in."""
    further = (code for code in sorted(corpus.available) if code not in (corpus.pivot, UNDETERMINED))
    return [code for code in further if is_available(corpus, code)] if asked is None else asked


def is_available(corpus: Corpus, language: str) -> bool:
    return corpus.available[language] + int(corpus.failed.sum()) >= (1 - _STRAYS) * len(corpus)


def require_available(corpus: Corpus, languages: list[str]) -> None:
    for code in languages:
        if not is_available(corpus, code):
            raise TranslationNeeded(
                f"Only {corpus.available[code]} of the {len(corpus)} texts can be had in {language_name(code)}.",
                ways_to_translate(code),
            )
