"""The words of one short text, such as a name or a clause. `words.py` splits many texts at once."""

from functools import lru_cache
from typing import NamedTuple

from icu4py.breakers import WordBreaker

from crosstopic.text.lexicon import Kind, analyse, negation_of


class Wording(NamedTuple):
    stems: tuple[str, ...] = ()  # of its content words and numbers
    capitalised: tuple[str, ...] = ()  # those of them that begin with a capital or a digit
    words: int = 0  # stop words included
    is_negated: bool = False
    ends_with_stop_word: bool = False


@lru_cache(maxsize=1 << 12)
def wording_of(text: str, language: str) -> Wording:
    segments = WordBreaker(text.encode(errors="replace").decode(), "en")
    words = [(word, *analyse(word, language)) for word in segments if word[0].isalnum()]
    content = [(word, stem) for word, kind, stem in words if kind >= Kind.NUMBER]
    return Wording(
        tuple(stem for _, stem in content),
        tuple(stem for word, stem in content if word[0].isupper() or word[0].isdigit()),
        len(words),
        any(negation_of(word, language) for word, kind, _ in words if kind == Kind.STOP),
        bool(words) and words[-1][1] < Kind.NUMBER,
    )
