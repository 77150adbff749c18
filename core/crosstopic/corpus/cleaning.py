"""A collection's distinct texts as they are compared, and the list of all that was left out of them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from crosstopic.corpus.clutter.cuts import find_clutter
from crosstopic.corpus.clutter.pieces import blanked, lines_of, spelling_of
from crosstopic.corpus.clutter.recurring import FEWEST_TEXTS
from crosstopic.corpus.clutter.removing import Cleaner, leaving_words, tidied, with_gaps, without_clutter
from crosstopic.corpus.non_answers import non_answers_in
from crosstopic.data.documents import Collection, Cut, Document, Passage
from crosstopic.languages import LETTER
from crosstopic.settings.clustering import Settings
from crosstopic.text.lengths import MOST_CHARACTERS

_MOST_RECURRING = 30  # passages that stay, and are offered to the user to dismiss


@dataclass(frozen=True, eq=False)
class ClutterList:
    """By row: what was left out of it, and the passages that recur in other rows but stayed."""

    source_rows: list[int]
    removed: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    stayed: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    def left_out(self) -> dict[str, int]:
        """Return each removed passage with its number of input rows, the commonest first."""
        return dict(self._counted(self.removed))

    def recurring(self) -> dict[str, int]:
        """Return the commonest passages that recur but were not removed, each with its number of input rows."""
        commonest = self._counted(self.stayed)[:_MOST_RECURRING]
        return {name: rows for name, rows in commonest if rows >= FEWEST_TEXTS}

    def add(self, rows: list[int], text: str, cuts: list[Cut]) -> None:
        """Record, for each of these rows, which cuts of the text were removed and which stayed."""
        rest = with_gaps(text, cuts)
        removed = [name for cut in cuts if cut.is_removed for name in cut.names]
        stayed = [
            cut.names[0]
            for cut in cuts
            if not cut.is_removed and cut.span != (0, len(text)) and LETTER.search(rest, *cut.span)
        ]
        for row in rows:
            self.removed[row] += removed
            self.stayed[row] += stayed

    def _counted(self, names_of_row: Mapping[int, list[str]]) -> list[tuple[str, int]]:
        sources = defaultdict(set)
        for row, names in names_of_row.items():
            for name in names:
                sources[name].add(self.source_rows[row])
        return sorted(((name, len(rows)) for name, rows in sources.items()), key=lambda item: (-item[1], item[0]))


def cleaned(collection: Collection, settings: Settings) -> tuple[list[Document], ClutterList]:
    """Return one document for each distinct text, without its clutter, and the list of that clutter."""
    documents = [collection.documents[row] for row in collection.distinct]
    listed = ClutterList(collection.source_rows)
    if collection.is_matrix:
        return documents, listed
    cleaner = Cleaner({} if settings.keep_clutter else clutter_of(collection), settings)
    copies = _rows_of_texts(collection)
    if collection.is_split:
        points = dict(_cleaned_points(collection, cleaner, listed))
        passages = [points[row] for row in collection.distinct]
    else:
        passages = [_cleaned(d.passage, rows, cleaner, listed) for d, rows in zip(documents, copies, strict=True)]
    for row, spelling in non_answers_in(collection).items():
        listed.removed[row].append(spelling)

    translators = {
        code: Cleaner(find_clutter(d.translations[code] for d in documents if code in d.translations), settings)
        for code in {code for document in documents for code in document.translations}
    }
    for text, (document, own, rows) in enumerate(zip(documents, passages, copies, strict=True)):
        translations = {
            code: _cleaned(passage, rows, translators[code], listed)
            for code, passage in document.translations.items()
        }
        if own != document.passage or translations != document.translations:
            documents[text] = replace(document, title=own.title, snippet=own.snippet, translations=translations)
    return documents, listed


def clutter_of(collection: Collection) -> Mapping[Passage, list[Cut]]:
    """Return the cuts of the whole rows. For a stored collection they are found again, as they are not saved."""
    if collection.clutter is None:
        return find_clutter(document.whole.passage for document in collection.documents)
    return collection.clutter


def copies_of(position: list[int]) -> list[int]:
    """Return the number of rows of each distinct text."""
    counts = Counter(position)
    return [counts[text] for text in range(max(counts) + 1)]


def _rows_of_texts(collection: Collection) -> list[list[int]]:
    rows: list[list[int]] = [[] for _ in collection.distinct]
    for row, text in enumerate(collection.position):
        if text >= 0:
            rows[text].append(row)
    return rows


def _cleaned(passage: Passage, rows: list[int], cleaner: Cleaner, listed: ClutterList) -> Passage:
    if cuts := cleaner.cuts(passage):
        text = passage.text
        cuts = leaving_words(text, cuts, [(0, len(text))])
        listed.add(rows, text, cuts)
        passage = without_clutter(passage, cuts)
    return truncated(passage)


def truncated(passage: Passage) -> Passage:
    """Return as much of the passage as is read."""
    return Passage(passage.title[:MOST_CHARACTERS], passage.snippet[:MOST_CHARACTERS])


def _cleaned_points(
    collection: Collection, cleaner: Cleaner, listed: ClutterList
) -> Iterator[tuple[int, Passage]]:
    """Yield each row with its cleaned point. Clutter is found in the whole text, where its position shows."""
    rows_of_source = defaultdict(list)
    for row, source_row in enumerate(collection.source_rows):
        rows_of_source[source_row].append(row)
    for rows in rows_of_source.values():
        source = collection.documents[rows[0]].whole.passage
        text = source.text
        points = [collection.documents[row].point for row in rows]
        spans = [(point.start, point.end) if point else (0, len(text)) for point in points]
        cuts = leaving_words(text, cleaner.cuts(source), spans)
        rest = with_gaps(text, cuts)
        in_no_point = [
            Cut(start, start + len(line), (spelling_of(line),))
            for start, line in lines_of(blanked(rest, spans))
            if LETTER.search(line)
        ]
        listed.add(rows[-1:], text, [*cuts, *in_no_point])
        for row, (start, end) in zip(rows, spans, strict=True):
            point = rest[start:end]
            yield row, Passage("", (point if point == text[start:end] else tidied(point))[:MOST_CHARACTERS])
