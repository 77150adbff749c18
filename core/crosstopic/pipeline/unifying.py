"""Bringing the texts into the languages that a method needs, or saying why that cannot be done."""

from collections import Counter

from crosstopic.errors import TranslationNeeded
from crosstopic.languages import NOT_LATIN, UNDETERMINED, language_name
from crosstopic.pipeline.workspace import Workspace

# Up to these shares of the texts are strays in a one-language input. Texts in another script share no
# words at all with the rest, so fewer of them already make a cluster of their own.
_STRAYS, _STRAYS_IN_OTHER_SCRIPT = 0.1, 0.03
_WAYS_OUT = (
    "Choose a translator with --translator (translator= in Python): google, or the private libretranslate, "
    "chat or local. Or supply translations in columns such as snippet_{code}"
)


def require_one_language(workspace: Workspace, method: str) -> list[str]:
    """Refuse to let a method on terms cluster by language. Returns a notice if there are a few strays."""
    foreign = Counter(
        code
        for code, failed in zip(workspace.term_languages, workspace.failed, strict=True)
        if code not in (workspace.pivot, UNDETERMINED) and not failed
    )
    other_script = sum(count for code, count in foreign.items() if {code, workspace.pivot} & NOT_LATIN)
    if foreign.total() > _STRAYS * len(workspace) or other_script > _STRAYS_IN_OTHER_SCRIPT * len(workspace):
        names = ", ".join(language_name(code) for code in [workspace.pivot, *dict(foreign.most_common(5))])
        raise TranslationNeeded(
            f"The texts are in several languages ({names}), and {method} compares words, so it would cluster "
            f"by language. {_WAYS_OUT.format(code=workspace.reader)}, or use the method semantic."
        )
    names = ", ".join(map(language_name, sorted(foreign)))
    return [f"Clustered without translation: {foreign.total()} of the texts, in {names}."] if foreign else []


def further_languages(workspace: Workspace) -> list[str]:
    """The languages of a mixed input, other than the one it is clustered in."""
    counts = Counter(workspace.languages)
    common = [code for code in sorted(counts) if counts[code] > _STRAYS_IN_OTHER_SCRIPT * len(workspace)]
    common = [code for code in common if code != UNDETERMINED]
    return [code for code in common if code != workspace.pivot] if len(common) > 1 else []


def is_available(workspace: Workspace, language: str) -> bool:
    return workspace.available[language] + sum(workspace.failed) >= (1 - _STRAYS) * len(workspace)


def require_available(workspace: Workspace, languages: list[str]) -> None:
    for code in languages:
        if not is_available(workspace, code):
            raise TranslationNeeded(
                f"Only {workspace.available[code]} of the {len(workspace)} texts can be had in "
                f"{language_name(code)}. {_WAYS_OUT.format(code=code)}."
            )
