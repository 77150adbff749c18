"""General themes that can name a topic in the reader's language, as an encoder sees them."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files

import numpy as np

from crosstopic.data.arrays import Floats, Ints
from crosstopic.features.space import unit
from crosstopic.models.encoding import Encoder, load_encoder
from crosstopic.naming.stance import StanceReader, learn_stances, stance_examples
from crosstopic.naming.theme_vectors import vectors_of, write_vectors
from crosstopic.progress import Progress
from crosstopic.settings.themes import Theme, parse_themes

_STAGE = "Reading the themes"
_EXAMPLE = 0.6  # a text that equals an example is as near to its theme as a text ever comes to a cue
_EVERY_NTH_NAME = 12  # gives some dozens of names, enough for a steady mean


@dataclass(frozen=True, eq=False)
class ThemeIndex:
    """Themes are known by their place in `themes`."""

    themes: list[Theme]
    own: set[int]  # the user's
    ancestors: list[list[int]]  # the parent first
    vectors: Floats  # (themes, width), centred, of unit length
    examples: Floats  # likewise, of the few themes that have any
    owners: list[int]  # by example: its theme
    usual_name: Floats  # what the encoder makes of any short name
    stance: StanceReader

    def cosines(self, vectors: Floats) -> Floats:
        """(themes, vectors). What is very near to one of a theme's examples is near to the theme."""
        found = self.vectors @ vectors.T
        np.maximum.at(found, self.owners, _EXAMPLE * (self.examples @ vectors.T))
        return found

    @cached_property
    def families(self) -> list[list[int]]:
        """By theme: itself and all below it."""
        families = [[theme] for theme in range(len(self.themes))]
        for theme, line in enumerate(self.ancestors):
            for ancestor in line:
                families[ancestor].append(theme)
        return families

    def with_those_below(self, by_theme: Floats) -> Floats:
        """Each theme's value, added to those of all above it."""
        return np.add.reduceat(by_theme[self._members], self._starts)

    @cached_property
    def _members(self) -> Ints:
        return np.concatenate(self.families)

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum([0, *map(len, self.families[:-1])])

    def siblings(self, theme: int) -> list[int]:
        """All with the same parent, itself included."""
        if not (line := self.ancestors[theme]):
            return [theme]
        return [other for other in self.families[line[0]] if self.ancestors[other] == line]

    def relatives(self, theme: int) -> list[int]:
        """Itself, and all above and below it."""
        return [*self.ancestors[theme], *self.families[theme]]


@cache
def built_in_themes() -> list[Theme]:
    return parse_themes(files(__package__).joinpath("themes.tsv").read_text(encoding="utf-8"))


def built_in_texts() -> dict[str, int]:
    """All that is encoded for the index, with the stance of each."""
    themes = built_in_themes()
    named = [*themes[::_EVERY_NTH_NAME], *(theme for theme in themes if theme.stance)]
    described = {text: theme.stance for theme in themes for text in theme.descriptions}
    return {theme.name: theme.stance for theme in named} | described | stance_examples()


def index_themes(encoder: Encoder, own: tuple[Theme, ...], progress: Progress) -> ThemeIndex:
    """Made once in a process."""
    if not (made := _place_for(encoder.name, own)):
        made.append(_index(encoder, own, lambda _, done, total: progress(_STAGE, done, total)))
    return made[0]


@lru_cache(maxsize=4)
def _place_for(encoder: str, own: tuple[Theme, ...]) -> list[ThemeIndex]:
    return []


def _index(encoder: Encoder, own: tuple[Theme, ...], progress: Progress) -> ThemeIndex:
    """One of the user's own themes replaces a built-in one of the same name."""
    built_in = built_in_themes()
    themes = list({theme.name.casefold(): theme for theme in (*built_in, *own)}.values())
    stances = built_in_texts()
    texts = list(dict.fromkeys([*stances, *(text for theme in own for text in theme.descriptions)]))
    encoded = vectors_of(texts, encoder, progress)
    usual_list = np.mean([encoded[theme.descriptions[0]] for theme in built_in], axis=0)
    usual_name = np.mean([encoded[theme.name] for theme in built_in[::_EVERY_NTH_NAME]], axis=0)

    def centred(text: str) -> Floats:
        return encoded[text] - (usual_list if "," in text else usual_name)

    vectors, ancestors = unit(np.array([sum(map(centred, t.descriptions)) for t in themes])), _ancestors(themes)
    given = set(own)
    return ThemeIndex(
        themes,
        own={number for number, theme in enumerate(themes) if theme in given},
        ancestors=ancestors,
        vectors=_with_descendants(vectors, ancestors),
        examples=unit(
            np.array([centred(text) for theme in themes for text in theme.descriptions[1:]]).reshape(
                -1, len(usual_name)
            )
        ),
        owners=[number for number, theme in enumerate(themes) for _ in theme.descriptions[1:]],
        usual_name=usual_name,
        stance=learn_stances(stances, encoded),
    )


def _ancestors(themes: list[Theme]) -> list[list[int]]:
    number = {theme.name.casefold(): n for n, theme in enumerate(themes)}
    found = []
    for n in range(len(themes)):
        line = [n]
        while (parent := number.get(themes[line[-1]].parent.casefold())) is not None and parent not in line:
            line.append(parent)
        found.append(line[1:])
    return found


def _with_descendants(vectors: Floats, ancestors: list[list[int]]) -> Floats:
    """A parent is half its own cue and half the themes below it, so it wins where texts divide among those."""
    below, counts = np.zeros_like(vectors), np.zeros(len(vectors), np.float32)
    for theme, line in enumerate(ancestors):
        below[line] += vectors[theme]
        counts[line] += 1
    return unit(vectors + below / counts.clip(1)[:, None])


if __name__ == "__main__":
    write_vectors(list(built_in_texts()), load_encoder())
