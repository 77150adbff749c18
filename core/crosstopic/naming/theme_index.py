"""The embeddings and the hierarchy of the general themes, which can name a topic in the reader's language."""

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
_EXAMPLE_FACTOR = 0.6  # scales the cosine with an example to the range that cosines with a theme's cue have
_EVERY_NTH_NAME = 12  # gives some dozens of names, enough for a steady mean


@dataclass(frozen=True, eq=False)
class ThemeIndex:
    """The themes with their vectors. A theme's number is its index in `themes`."""

    themes: list[Theme]
    own: set[int]  # the numbers of the user's themes
    ancestors: list[list[int]]  # the parent first
    vectors: Floats  # (themes, width), centred, of unit length
    examples: Floats  # the same for the examples, which few themes have
    owners: list[int]  # by example: its theme
    usual_name: Floats  # the mean embedding of short names, which is subtracted to centre a name
    stance: StanceReader

    def cosines(self, vectors: Floats) -> Floats:
        """Return cosines of shape (themes, vectors). A close match with one of a theme's examples counts too."""
        found = self.vectors @ vectors.T
        np.maximum.at(found, self.owners, _EXAMPLE_FACTOR * (self.examples @ vectors.T))
        return found

    @cached_property
    def families(self) -> list[list[int]]:
        """For each theme: itself and all its descendants."""
        families = [[theme] for theme in range(len(self.themes))]
        for theme, line in enumerate(self.ancestors):
            for ancestor in line:
                families[ancestor].append(theme)
        return families

    def with_those_below(self, by_theme: Floats) -> Floats:
        """Return, for each theme, the sum of its own value and those of its descendants."""
        return np.add.reduceat(by_theme[self._members], self._starts)

    @cached_property
    def _members(self) -> Ints:
        return np.concatenate(self.families)

    @cached_property
    def _starts(self) -> Ints:
        return np.cumsum([0, *map(len, self.families[:-1])])

    def siblings(self, theme: int) -> list[int]:
        """Return the themes with the same parent, this one included."""
        if not (line := self.ancestors[theme]):
            return [theme]
        return [other for other in self.families[line[0]] if self.ancestors[other] == line]

    def relatives(self, theme: int) -> list[int]:
        """Return the theme with its ancestors and descendants."""
        return [*self.ancestors[theme], *self.families[theme]]


@cache
def built_in_themes() -> list[Theme]:
    return parse_themes(files(__package__).joinpath("themes.tsv").read_text(encoding="utf-8"))


def built_in_texts() -> dict[str, int]:
    """Return every built-in text that the index embeds, with its sentiment."""
    themes = built_in_themes()
    named = [*themes[::_EVERY_NTH_NAME], *(theme for theme in themes if theme.stance)]
    described = {text: theme.stance for theme in themes for text in theme.descriptions}
    return {theme.name: theme.stance for theme in named} | described | stance_examples()


def index_themes(encoder: Encoder, own: tuple[Theme, ...], progress: Progress) -> ThemeIndex:
    """Return the index of the built-in themes and the user's `own`. It is cached in the process."""
    if not (made := _cache_slot(encoder.name, own)):
        made.append(_index(encoder, own, lambda _, done, total: progress(_STAGE, done, total)))
    return made[0]


@lru_cache(maxsize=4)
def _cache_slot(encoder: str, own: tuple[Theme, ...]) -> list[ThemeIndex]:
    return []


def _index(encoder: Encoder, own: tuple[Theme, ...], progress: Progress) -> ThemeIndex:
    """Return a new index. One of the user's own themes replaces a built-in one of the same name."""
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
    """Return each theme's vector averaged with the mean of its descendants' vectors.

    A parent then wins where a topic's texts are spread over several of its children.
    """
    below, counts = np.zeros_like(vectors), np.zeros(len(vectors), np.float32)
    for theme, line in enumerate(ancestors):
        below[line] += vectors[theme]
        counts[line] += 1
    return unit(vectors + below / counts.clip(1)[:, None])


if __name__ == "__main__":
    write_vectors(list(built_in_texts()), load_encoder())
