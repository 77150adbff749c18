"""Choosing among a text's cuts by the user's settings, and making them."""

from collections.abc import Iterable, Mapping, Sequence

from crosstopic.corpus.clutter.pieces import SEPARATORS, blanked, key_of
from crosstopic.corpus.masking import phrase_finder
from crosstopic.data.documents import Cut, Passage
from crosstopic.languages import LETTER
from crosstopic.settings.clustering import Settings
from crosstopic.text.lengths import size

_LONGEST_NAME_WITH_QUERY = 30  # bytes


class Cleaner:
    """The cuts that were found, less what the user keeps, and with what the user ignores."""

    def __init__(self, found: Mapping[Passage, list[Cut]], settings: Settings) -> None:
        self._found = {} if settings.keep_clutter else found
        self._kept = set(map(key_of, settings.keep))
        self._query = settings.query.casefold()
        self._find_ignored = phrase_finder(settings.ignore) if settings.ignore else None

    def cuts(self, passage: Passage) -> list[Cut]:
        cuts = self._found.get(passage, [])
        if self._kept or self._query:
            cuts = [cut._replace(is_removed=False) if any(map(self._keeps, cut.names)) else cut for cut in cuts]
        if self._find_ignored:
            ignored = self._find_ignored(with_gaps(passage.text, cuts))
            cuts = [*cuts, *(Cut(start, end, (phrase,)) for start, end, phrase in ignored)]
        return cuts

    def _keeps(self, name: str) -> bool:
        """A short name with the query in it, such as "Jaguar Cars", is one of the query's meanings."""
        key = key_of(name)
        has_query = bool(self._query) and self._query in key and size(key) < _LONGEST_NAME_WITH_QUERY
        return has_query or key in self._kept


def with_gaps(text: str, cuts: Iterable[Cut]) -> str:
    """The text with spaces where something is removed."""
    return blanked(text, (cut.span for cut in cuts if cut.is_removed))


def leaving_words(text: str, cuts: list[Cut], spans: Iterable[tuple[int, int]]) -> list[Cut]:
    """The cuts, without those in a span that they would empty. A text that is nothing but clutter stays whole."""
    rest = with_gaps(text, cuts)
    emptied = [span for span in spans if not LETTER.search(rest, *span)]
    if not emptied:
        return cuts
    mask = blanked("x" * len(text), emptied)
    return [cut for cut in cuts if " " not in mask[cut.start : cut.end]]


def without_clutter(passage: Passage, cuts: Sequence[Cut]) -> Passage:
    text = passage.text
    if (rest := with_gaps(text, cuts)) == text or not LETTER.search(rest):
        return passage
    title_end = len(passage.title.lstrip())
    return Passage(tidied(rest[:title_end]), tidied(rest[title_end:]))


def tidied(text: str) -> str:
    """Without the gaps, the empty lines and the dashes that led to something removed."""
    lines = (" ".join(line.split()).rstrip(f" {SEPARATORS}") for line in text.split("\n"))
    return "\n".join(filter(None, lines))
