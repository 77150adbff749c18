"""The embeddings and the hierarchy of the general themes, which can name a topic in the reader's language."""

from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from crosstopic.data.arrays import Floats
from crosstopic.features.space import unit
from crosstopic.models.encoding import Encoder, embed, load_encoder
from crosstopic.naming.stance import StanceReader, learn_stances, stance_examples
from crosstopic.naming.theme_vectors import packaged_vectors, write_vectors
from crosstopic.progress import Progress
from crosstopic.settings.themes import Theme, parse_themes

_STAGE = "Reading the themes"
_EVERY_NTH_NAME = 12  # gives some dozens of names, enough for a steady mean


@dataclass(frozen=True, eq=False)
class ThemeIndex:
    """The themes with their vectors. A theme's number is its index in `themes`."""

    themes: list[Theme]
    own: set[int]  # the numbers of the user's themes
    families: NDArray[np.bool_]  # (themes, themes): whether the second is the first, or below it
    vectors: Floats  # (themes, width), centred, of unit length
    usual_name: Floats  # the mean embedding of short names, which is subtracted to centre a name
    stance: StanceReader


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
    stances, cues = built_in_texts(), [text for theme in own for text in theme.descriptions]
    if (known := packaged_vectors(list(stances), encoder)) is None:
        known = embed(list(stances), encoder, progress).astype(np.float32)
    encoded = dict(zip([*cues, *stances], [*embed(cues, encoder, progress), *known], strict=True))
    usual_list = np.mean([encoded[theme.descriptions[0]] for theme in built_in], axis=0)
    usual_name = np.mean([encoded[theme.name] for theme in built_in[::_EVERY_NTH_NAME]], axis=0)

    def centred(text: str) -> Floats:
        return encoded[text] - (usual_list if "," in text else usual_name)

    vectors, families = unit(np.array([sum(map(centred, t.descriptions)) for t in themes])), _families(themes)
    # With the mean of those below it, a parent is nearest where a topic is spread over several of its children.
    below = (families @ vectors - vectors) / (families.sum(axis=1, keepdims=True, dtype=np.float32) - 1).clip(1)
    given = set(own)
    return ThemeIndex(
        themes,
        own={number for number, theme in enumerate(themes) if theme in given},
        families=families,
        vectors=unit(vectors + below),
        usual_name=usual_name,
        stance=learn_stances(stances, encoded),
    )


def _families(themes: list[Theme]) -> NDArray[np.bool_]:
    number = {theme.name.casefold(): n for n, theme in enumerate(themes)}
    families = np.zeros((len(themes), len(themes)), bool)
    for theme in range(len(themes)):
        above: int | None = theme
        while above is not None and not families[above, theme]:
            families[above, theme], above = True, number.get(themes[above].parent.casefold())
    return families


if __name__ == "__main__":
    write_vectors(list(built_in_texts()), load_encoder())
