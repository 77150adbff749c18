"""What a reader should know of how their rows became the texts that were compared."""

from collections import Counter
from collections.abc import Mapping

from crosstopic.corpus.clutter.markers import KINDS
from crosstopic.corpus.corpus import Corpus
from crosstopic.corpus.non_answers import non_answers_in
from crosstopic.data.documents import Collection
from crosstopic.formatting import counted, shortened
from crosstopic.text.lengths import MOST_CHARACTERS
from crosstopic.text.points import point_spans

HOW_TO_SPLIT = "Set `split` to give each point its own."
_EXAMPLES = 3
_EXAMPLE_LENGTH = 40
_SEVERAL_POINTS = range(3, 13)
_MIN_SHARE_WITH_SEVERAL_POINTS = 0.3
_FEWEST_TEXTS = 20
_SAMPLE_SIZE = 100


def corpus_notices(collection: Collection, corpus: Corpus) -> list[str]:
    """Return notices about duplicates, clutter, truncated texts, and texts that could be split into points."""
    notices = []
    if repeats := int(corpus.copies.sum()) - len(corpus):
        rows = "1 row repeats" if repeats == 1 else f"{repeats:,} rows repeat"
        nearly = ", or nearly" if len(corpus) < len(collection.distinct) else ""
        notices.append(f"{rows} another{nearly}. Copies follow their original, and count in every size.")
    notices += clutter_notices(collection, corpus.clutter.left_out())
    if long := sum(max(len(d.title), len(d.snippet)) > MOST_CHARACTERS for d in collection.documents):
        notices.append(f"Read only up to {MOST_CHARACTERS:,} characters: {long:,} of the rows.")
    if (
        not collection.is_split
        and not corpus.queries
        and (share := _share_with_several_points(corpus)) >= _MIN_SHARE_WITH_SEVERAL_POINTS
    ):
        notices.append(
            f"About {share:.0%} of the texts are long enough to make several points, but each has one topic here. "
            + HOW_TO_SPLIT
        )
    return notices


def clutter_notices(collection: Collection, left_out: Mapping[str, int]) -> list[str]:
    """Return notices about the non-answers that were set aside and the clutter that was removed."""
    notices, non_answers = [], Counter(non_answers_in(collection).values())
    if non_answers:
        example = max(sorted(non_answers), key=non_answers.__getitem__)
        notices.append(
            f"Set aside in Other as no answer: {counted(non_answers.total(), 'row')}, such as “{example}”. "
            "`keep` brings a wording back."
        )
    if names := [name for name in left_out if name not in non_answers]:
        examples = ", ".join(map(_named, names[:_EXAMPLES]))
        more = f" and {len(names) - _EXAMPLES:,} more" if len(names) > _EXAMPLES else ""
        notices.append(f"Left out as clutter: {examples}{more}. `keep` brings a passage back.")
    return notices


def _share_with_several_points(corpus: Corpus) -> float:
    """Return the share of sampled texts that make several points, as reviews do.

    A text with a URL, or one as long as an article, is taken to have one subject.
    """
    texts = range(0, len(corpus), max(1, len(corpus) // _SAMPLE_SIZE))
    points = [
        0 if (document := corpus.documents[n]).url else len(point_spans(document.snippet, corpus.languages[n]))
        for n in texts
        if len(corpus) >= _FEWEST_TEXTS
    ]
    return round(sum(count in _SEVERAL_POINTS for count in points) / len(texts), 1)


def _named(clutter: str) -> str:
    return clutter if clutter in KINDS else f"“{shortened(clutter, _EXAMPLE_LENGTH)}”"
