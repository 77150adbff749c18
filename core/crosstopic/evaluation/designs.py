"""The experiments of Tang et al., each as a list of settings."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

WORDNET = "+wordnet"
WIKIPEDIA = "+wikipedia"
WORD_BY_WORD = " word by word"


@dataclass(frozen=True)
class Setting:
    """One configuration that an experiment runs.

    A view is a language code, which may be followed by the suffixes WORDNET, WIKIPEDIA or WORD_BY_WORD.
    """

    name: str
    views: tuple[str, ...]
    integration: Literal["nmf", "concatenation"] = "nmf"
    dimensions: int | None = None
    gamma: float | None = None
    share: float = 1.0  # of the texts
    series: str = ""  # settings of one series lie on one curve, at `x`
    x: float | None = None


@dataclass(frozen=True)
class Design:
    question: str
    about: str  # what it runs
    # Takes the first language, the other languages, the number of texts, and the default number of dimensions.
    settings: Callable[[str, list[str], int, int], list[Setting]]
    needs_translations: bool = True
    is_tuning: bool = False
    has_a_best: bool = True  # whether its settings compete on the same texts


def _dimensions(first: str, others: list[str], texts: int, default: int) -> list[Setting]:
    sizes = sorted({default, *(size for size in (5, 10, 20, 40, 60, 80, 100, 150) if size <= max(5, texts // 3))})
    return [
        Setting(f"{size} dimensions", (first, *others), dimensions=size, series="dimensions", x=size)
        for size in sizes
    ]


def _gamma(first: str, others: list[str], texts: int, default: int) -> list[Setting]:
    return [
        Setting(f"gamma {g:g}", (first, *others), gamma=g, series="gamma", x=g)
        for g in (0.01, 0.1, 0.3, 1, 3, 10, 100)
    ]


def _languages(first: str, others: list[str], texts: int, default: int) -> list[Setting]:
    groups = [(first, *group) for size in range(len(others) + 1) for group in combinations(others, size)]
    return [*(_plain(code) for code in (first, *others)), *(_joint(*group) for group in groups)]


def _knowledge(first: str, others: list[str], texts: int, default: int) -> list[Setting]:
    outside = [_plain(first + suffix) for suffix in (WORDNET, WIKIPEDIA, WORDNET + WIKIPEDIA)]
    return [_plain(first), _joint(first), *(_joint(first, code) for code in others), *outside]


def _controls(first: str, others: list[str], texts: int, default: int) -> list[Setting]:
    settings = [_plain(first), _joint(first), Setting(f"NMF {first}+{first} (dummy translator)", (first, first))]
    for code in others:
        settings += [_joint(first, code), Setting(f"concatenated {first}+{code}", (first, code), "concatenation")]
        settings.append(_joint(first, code + WORD_BY_WORD))
    return settings


def _scaling(first: str, others: list[str], texts: int, default: int) -> list[Setting]:
    languages = (first, *others)
    return [
        *(
            Setting(f"{share:.0%} of the texts", languages, share=share, series="texts", x=round(share * texts))
            for share in (0.2, 0.4, 0.6, 0.8, 1)
        ),
        *(
            Setting("+".join(languages[:count]), languages[:count], series="languages", x=count)
            for count in range(1, len(languages) + 1)
        ),
    ]


def _plain(view: str) -> Setting:
    return Setting(f"plain {view}", (view,), "concatenation")


def _joint(*views: str) -> Setting:
    return Setting(f"NMF {'+'.join(views)}", views)


DESIGNS = {
    "languages": Design(
        "Which languages help, and do more help more?",
        "Each language on its own (plain), then every combination with the first, factorised together (NMF).",
        _languages,
    ),
    "controls": Design(
        "Is the gain from the translation, or from the factorisation?",
        "A real translation beside a copy of the texts (the dummy translator), beside the two languages merely "
        "joined (concatenated), and beside a translation word by word.",
        _controls,
    ),
    "knowledge": Design(
        "Does a translation help more than WordNet or Wikipedia?",
        "The texts with a translation, beside the texts with WordNet's synonyms or Wikipedia's titles added.",
        _knowledge,
        needs_translations=False,
    ),
    "dimensions": Design(
        "How many latent dimensions are best?",
        "The factorisation with ever more dimensions, among them the default (k), and the number that "
        "cross-validation chooses.",
        _dimensions,
        needs_translations=False,
        is_tuning=True,
    ),
    "gamma": Design(
        "How closely should the languages be made to agree?",
        "Gamma weighs the languages' agreement. It runs from 0.01 to 100, and cross-validation chooses one.",
        _gamma,
        is_tuning=True,
    ),
    "scaling": Design(
        "How does time grow with texts and with languages?",
        "The factorisation on ever more of the texts in all the languages, and then in ever more languages.",
        _scaling,
        needs_translations=False,
        has_a_best=False,
    ),
}
