"""Which recurring passages are boilerplate.

Recurring proves nothing: a footer recurs, and so does a complaint that many people make. A footer that stays
is easy to see and dismiss, while a complaint that is removed is never seen. So a passage is removed only if its
place and its wording both speak for that. The wording is weak evidence, so the passages that share a place in a
template, such as the headings of a form, are judged by their mean.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from statistics import fmean

from icu4py.breakers import WordBreaker

from crosstopic.corpus.clutter.boilerplate import boilerplate_probability
from crosstopic.corpus.clutter.pieces import Piece, blanked, follows_separator, is_name, spelling_of
from crosstopic.corpus.clutter.recurring import Keys, Recurring, Run
from crosstopic.text.lengths import size


class Place(Enum):
    EVERY_TEXT = auto()
    HEADING = auto()  # of a form
    SITE_NAME = auto()  # capitalised words after a title's last dash or bar
    FOOTER = auto()  # the set-off end of the text, where nearly every text has one
    SET_OFF = auto()  # a later line of its own, an ending after a dash, or a tag
    PROSE = auto()


# The least probability of boilerplate. In a template, it is that of all the passages in the place.
TEMPLATE_THRESHOLDS = {Place.EVERY_TEXT: 0.3, Place.HEADING: 0.3, Place.SITE_NAME: 0.3, Place.FOOTER: 0.5}
THRESHOLDS = {Place.SET_OFF: 0.75, Place.PROSE: 0.9}
SURELY_CONTENT = 0.4  # under this probability a long passage stays, in a template too

_NEARLY_ALL = 0.9
FEWEST_HEADINGS = 3  # one label before a text may be its subject; several make a form
_LONG = 40  # bytes: people do not write eight words alike by chance
FEW_WORDS = 16  # bytes: less is no text of its own, and no boilerplate within a line
OWN_WORD = 3  # a short passage needs a word that is in it so many times as often as elsewhere


@dataclass
class _Passage:
    spelling: str
    texts: int = 0  # that hold it
    with_own_text: int = 0  # that say something else too
    places: Counter[Place] = field(default_factory=Counter)


def find_boilerplate(texts: Sequence[str], split: Sequence[list[Piece]], recurring: Recurring) -> set[Keys]:
    """Return the keys of the recurring passages whose position and wording show that they are boilerplate."""
    runs = [list(recurring.runs_in(pieces)) for pieces in split]
    in_place: dict[Place, dict[Keys, _Passage]] = defaultdict(dict)
    for keys, passage in _passages(texts, split, runs).items():
        if 2 * passage.with_own_text > passage.texts:
            is_everywhere = passage.texts >= _NEARLY_ALL * len(texts)
            in_place[Place.EVERY_TEXT if is_everywhere else passage.places.most_common(1)[0][0]][keys] = passage

    @cache
    def rests() -> list[str]:
        spans = (((run.start, run.end) for run in own) for own in runs)
        return [blanked(text, own).casefold() for text, own in zip(texts, spans, strict=True)]

    words_of = cache(_words)

    @cache
    def texts_with(word: str) -> int:
        return sum(word in rest and word in words_of(rest) for rest in rests())  # splitting is the slow part

    def is_subject(passage: _Passage) -> bool:
        """Return whether the passage's words are also common in the rest of the texts, as a subject's are."""
        elsewhere = min(map(texts_with, _words(passage.spelling)), default=0)
        return OWN_WORD * elsewhere > passage.texts

    return {
        keys
        for place, passages in in_place.items()
        for keys, passage in _likely(place, passages)
        if place == Place.HEADING or size(passage.spelling) >= _LONG or not is_subject(passage)
    }


def _likely(place: Place, passages: dict[Keys, _Passage]) -> Iterator[tuple[Keys, _Passage]]:
    """Yield the passages in this place whose wording is enough like boilerplate."""
    probabilities = [boilerplate_probability(passage.spelling) for passage in passages.values()]
    mean = fmean(probabilities, [passage.texts for passage in passages.values()])
    for (keys, passage), probability in zip(passages.items(), probabilities, strict=True):
        length = size(passage.spelling)
        if place in TEMPLATE_THRESHOLDS and mean >= TEMPLATE_THRESHOLDS[place]:
            is_likely = probability >= SURELY_CONTENT or length < _LONG
        else:
            threshold = THRESHOLDS.get(place, THRESHOLDS[Place.SET_OFF])
            is_sentence = length >= FEW_WORDS and not passage.spelling[0].islower()
            is_likely = probability >= threshold and (place != Place.PROSE or is_sentence)
        if is_likely:
            yield keys, passage


def _passages(texts: Sequence[str], split: Sequence[list[Piece]], runs: list[list[Run]]) -> dict[Keys, _Passage]:
    footers = [_footer(*entry) for entry in zip(texts, split, runs, strict=True)]
    has_footers = sum(footer is not None for footer in footers) >= _NEARLY_ALL * len(texts)
    passages: dict[Keys, _Passage] = {}
    for text, pieces, own_runs, footer in zip(texts, split, runs, footers, strict=True):
        if not own_runs:
            continue
        headings = {run for run in own_runs if _is_heading(text, pieces, run)}
        sizes: Counter[int] = Counter()
        for run in own_runs:
            sizes[run.group] += size(spelling_of(text[run.start : run.end]))
        whole = sum(size(spelling_of(text[piece.start : piece.end])) for piece in pieces)
        for keys, run in {run.keys: run for run in own_runs}.items():
            place = _place(text, pieces, run)
            if run in headings and len(headings) >= FEWEST_HEADINGS:
                place = Place.HEADING
            elif has_footers and run.group == footer and place == Place.SET_OFF:
                place = Place.FOOTER
            passage = passages.setdefault(keys, _Passage(spelling_of(text[run.start : run.end])))
            passage.texts += 1
            passage.with_own_text += whole - sizes[run.group] >= FEW_WORDS
            passage.places[place] += 1
    return passages


def _place(text: str, pieces: list[Piece], run: Run) -> Place:
    first, ends_line = pieces[run.first], run.last + 1 == len(pieces) or _opens_line(pieces, run.last + 1)
    if ends_line and follows_separator(text, pieces, run.first):
        return Place.SITE_NAME if first.line == 0 and is_name(text[first.start : first.end]) else Place.SET_OFF
    is_later_line = first.line > 0 and ends_line and _opens_line(pieces, run.first)
    is_tag = text[run.start : run.end].lstrip().startswith(("#", "[", "(", "【", "（"))
    return Place.SET_OFF if is_later_line or is_tag else Place.PROSE


def _footer(text: str, pieces: list[Piece], runs: list[Run]) -> int | None:
    """Return the group of the passage that ends the text, if that is set off."""
    is_footer = runs and runs[-1].last + 1 == len(pieces) and _place(text, pieces, runs[-1]) != Place.PROSE
    return runs[-1].group if is_footer else None


def _is_heading(text: str, pieces: list[Piece], run: Run) -> bool:
    spelling = spelling_of(text[run.start : run.end])
    return _opens_line(pieces, run.first) and (spelling.endswith((":", "：")) or spelling.startswith(("#", "**")))


def _opens_line(pieces: list[Piece], index: int) -> bool:
    return index == 0 or pieces[index - 1].line < pieces[index].line


def _words(text: str) -> set[str]:
    return {
        word for word in WordBreaker(text.casefold().encode(errors="replace").decode(), "en") if word.isalpha()
    }
