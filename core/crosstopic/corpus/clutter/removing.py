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
        """Return the passage's cuts, with the user's `keep` and `ignore` settings applied."""
        cuts = self._found.get(passage, [])
        if self._kept or self._query:
            cuts = [cut._replace(is_removed=False) if any(map(self._keeps, cut.names)) else cut for cut in cuts]
        if self._find_ignored:
            ignored = self._find_ignored(with_gaps(passage.text, cuts))
            cuts = [*cuts, *(Cut(start, end, (phrase,)) for start, end, phrase in ignored)]
        return cuts

    def _keeps(self, name: str) -> bool:
        """Return whether the user keeps this name, or it is short and holds the query, as "Jaguar Cars" may."""
        key = key_of(name)
        has_query = bool(self._query) and self._query in key and size(key) < _LONGEST_NAME_WITH_QUERY
        return has_query or key in self._kept


def with_gaps(text: str, cuts: Iterable[Cut]) -> str:
    """Return the text with spaces where something is removed."""
    return blanked(text, (cut.span for cut in cuts if cut.is_removed))


def leaving_words(text: str, cuts: list[Cut], spans: Iterable[tuple[int, int]]) -> list[Cut]:
    """Return the cuts, except those in a span that they would empty. A text of only clutter stays whole."""
    rest = with_gaps(text, cuts)
    emptied = [span for span in spans if not LETTER.search(rest, *span)]
    if not emptied:
        return cuts
    mask = blanked("x" * len(text), emptied)
    return [cut for cut in cuts if " " not in mask[cut.start : cut.end]]


def without_clutter(passage: Passage, cuts: Sequence[Cut]) -> Passage:
    """Return the passage without its removed cuts, or unchanged if no letter would be left."""
    text = passage.text
    if (rest := with_gaps(text, cuts)) == text or not LETTER.search(rest):
        return passage
    title_end = len(passage.title.lstrip())
    return Passage(tidied(rest[:title_end]), tidied(rest[title_end:]))


def tidied(text: str) -> str:
    """Return the text without extra spaces, empty lines, and separators at the ends of lines."""
    lines = (" ".join(line.split()).rstrip(f" {SEPARATORS}") for line in text.split("\n"))
    return "\n".join(filter(None, lines))
