"""A short outline of a result for display, with counts of what is left out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from rich.cells import cell_len

from crosstopic.analysis.analysis import Analysis
from crosstopic.answers.by_period import has_comparable_sizes
from crosstopic.answers.vouching import corrected, share_of
from crosstopic.data.clusters import Cluster, KeyPoint
from crosstopic.data.colours import colour_of
from crosstopic.data.documents import Passage
from crosstopic.display.context import InContext, translations_in_context
from crosstopic.display.ranks import best_first, engine_ranks
from crosstopic.formatting import shortened
from crosstopic.languages import UNDETERMINED, language_name
from crosstopic.settings.categories import name_of

CATEGORY = "own category"
DOUBTFUL = "doubtful name"
_FEWEST_QUOTE_CANDIDATES = 3  # quotes come from this many typical texts, or a large topic's top quarter
_PUNCTUATION = " .!。！"
_CONTEXT_LENGTH = 70  # letters on each side of a quoted point
_SHORTEST_GOOD_QUOTE = 40  # letters. "Good app" may be the most typical text, but a longer one says more.


@dataclass(frozen=True)
class Limits:
    """The defaults keep a notebook's cell small, whatever the size of the input."""

    open_topics: int = 12  # the others are collapsed, with one text each
    topics: int = 60
    subtopics: int = 6  # of each topic
    keywords: int = 6
    texts: int = 3
    enough_letters: int = 200  # no more texts of a topic are quoted after this many letters
    letters: int = 160  # of any text, name or notice
    languages: int = 4
    notices: int = 8
    findings: int = 6  # the others are collapsed
    has_ids: bool = True  # show topic ids, which a programmer needs


@dataclass(frozen=True)
class Quote:
    row: int
    text: str
    language: str
    translation: str  # into the reader's language, if there is one
    copies: int
    doubt: str  # why the translation may be wrong
    before: str = ""  # if it is a point: the text around it
    after: str = ""
    around_translation: tuple[str, str] = ("", "")  # the same, translated


@dataclass(frozen=True)
class Topic:
    cluster: Cluster
    colour: str
    size: int  # input rows
    share: float  # of all input rows; the checked share, if there is one
    quotes: list[Quote]  # from among the most typical; of a search, the best ranked

    @property
    def further_points(self) -> list[KeyPoint]:
        """The key points, without one that is the topic's name."""
        return [point for point in self.cluster.key_points if not is_name(point, self.cluster)]


@dataclass(frozen=True)
class Outline:
    result: Analysis
    limits: Limits
    languages: list[str]  # by name, the commonest first
    topics: list[Topic]
    other: Topic | None
    left_out: list[Cluster]  # the topics beyond the limit
    ranks: list[int] | None  # by document, if they are search results

    @property
    def largest_share(self) -> float:
        return max(topic.share for topic in (*self.topics, self.other) if topic)

    def size_of(self, clusters: Iterable[Cluster]) -> int:
        """Return how many input rows have any of the clusters."""
        return len(self.result.membership.rows_of(*(cluster.id for cluster in clusters)))


def marks(result: Analysis, cluster: Cluster) -> list[str]:
    """Return the tags to show beside a topic's name. The tag for a generated name is not among them."""
    is_category = cluster.named_by == "user" and cluster.label in map(name_of, result.settings.categories)
    return ["new"] * result.is_new(cluster) + [CATEGORY] * is_category + [DOUBTFUL] * cluster.is_doubtful


def is_name(point: KeyPoint, cluster: Cluster) -> bool:
    """Return whether the key point says no more than the cluster's label."""
    return point.text.casefold().strip(_PUNCTUATION) in cluster.label.casefold()


def earlier_share(result: Analysis, cluster: Cluster) -> float | None:
    """Return the topic's share in the earlier period, or None if it is not comparable, as for a new topic."""
    if not result.baseline or result.is_new(cluster) or (size := result.earlier_size(cluster)) is None:
        return None
    return corrected(result, cluster.id, size / result.baseline.size) if has_comparable_sizes(result) else None


def outline(result: Analysis, limits: Limits) -> Outline:
    ranks, contexts = engine_ranks(result), translations_in_context(result.collection, result.settings.language)
    topics = [
        _topic(
            result, cluster, limits if place < limits.open_topics else replace(limits, texts=1), ranks, contexts
        )
        for place, cluster in enumerate(result.clusters[: limits.topics])
    ]
    other = _topic(result, result.other, limits, ranks, contexts) if result.other.members else None
    languages = [
        language_name(code) for code, _ in Counter(result.languages).most_common() if code != UNDETERMINED
    ]
    return Outline(result, limits, languages, topics, other, result.clusters[limits.topics :], ranks)


def _topic(
    result: Analysis, cluster: Cluster, limits: Limits, ranks: Sequence[int] | None, contexts: dict[int, InContext]
) -> Topic:
    quotes, letters = [], 0
    texts = list(
        result.once_each(best_first(result, cluster.members, ranks) if ranks else cluster.members).items()
    )
    if not ranks:
        typical = max(_FEWEST_QUOTE_CANDIDATES, len(texts) // 4)
        texts[:typical] = sorted(texts[:typical], key=lambda text: _quote_rank(result, text[0]), reverse=True)
    for row, copies in texts:
        if (quote := _quote(result, row, copies, contexts.get(row))).text:
            quotes.append(quote)
            letters += len(quote.before + quote.text[: limits.letters] + quote.after) + len(
                quote.translation[: limits.letters]
            )
        if len(quotes) == limits.texts or letters >= limits.enough_letters:
            break
    size = result.size_of(cluster)
    return Topic(cluster, colour_of(cluster.id), size, share_of(result, cluster.id), quotes)


def _quote_rank(result: Analysis, row: int) -> tuple[bool, bool]:
    """Return a sort key: whether the text is long enough, and whether it is available in the reader's language."""
    reader = result.settings.language
    is_readable = result.languages[row] == reader or bool(result.collection.translation(row, reader))
    return cell_len(result.documents[row].text[:_SHORTEST_GOOD_QUOTE]) >= _SHORTEST_GOOD_QUOTE, is_readable


def _quote(result: Analysis, row: int, copies: int, context: InContext | None) -> Quote:
    translation = result.collection.translation(row, result.settings.language)
    point = result.documents[row].point
    before, _, after = point.in_context if point else ("", "", "")
    return Quote(
        row,
        _on_one_line(result.documents[row].passage),
        result.languages[row],
        _on_one_line(translation) if translation else "",
        copies,
        result.collection.doubt(row, result.settings.language),
        *_cut_context(before, after),
        _cut_context(context.whole[: context.start], context.whole[context.end :]) if context else ("", ""),
    )


def _cut_context(before: str, after: str) -> tuple[str, str]:
    if len(before) > _CONTEXT_LENGTH:
        before = f"{shortened(before[::-1], _CONTEXT_LENGTH)[::-1]} "
    if len(after) > _CONTEXT_LENGTH:
        after = after[:1] * after[0].isspace() + shortened(after, _CONTEXT_LENGTH)
    return before, after


def _on_one_line(passage: Passage) -> str:
    """Return the title and the snippet, or only the snippet if it begins with the title."""
    title, snippet = passage
    is_repeated = snippet.casefold().startswith(title.casefold().rstrip(". …"))
    return snippet if snippet and is_repeated else " – ".join(filter(None, passage))
