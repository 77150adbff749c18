"""What a reader should know of how their rows became the texts that were compared."""

from crosstopic.corpus.clutter.markers import KINDS
from crosstopic.corpus.corpus import Corpus
from crosstopic.documents import Collection
from crosstopic.phrasing import shortened
from crosstopic.text.lengths import MOST_CHARACTERS
from crosstopic.text.points import point_spans

HOW_TO_SPLIT = "Set `split` to give each point its own."
_EXAMPLES, _EXAMPLE_LENGTH = 3, 40
_SEVERAL, _MANY = range(3, 13), 0.3  # points in a text, and the share of such texts
_FEWEST_TEXTS, _SAMPLE = 20, 100


def corpus_notices(collection: Collection, corpus: Corpus) -> list[str]:
    notices = []
    if folded := int(corpus.copies.sum()) - len(corpus):
        rows = "1 row repeats" if folded == 1 else f"{folded:,} rows repeat"
        nearly = ", or nearly" if len(corpus) < len(collection.distinct) else ""
        notices.append(f"{rows} another{nearly}. Copies follow their original, and count in every size.")
    if corpus.left_out:
        examples = list(map(_named, list(corpus.left_out)[:_EXAMPLES]))
        more = f" and {rest:,} more" if (rest := len(corpus.left_out) - len(examples)) else ""
        notices.append(f"Left out as clutter: {', '.join(examples)}{more}. `keep_clutter` compares it too.")
    if long := sum(max(len(d.title), len(d.snippet)) > MOST_CHARACTERS for d in collection.documents):
        notices.append(f"Read only up to {MOST_CHARACTERS:,} characters: {long:,} of the rows.")
    if not collection.is_split and not corpus.queries and (share := _share_with_several_points(corpus)) >= _MANY:
        notices.append(
            f"About {share:.0%} of the texts are long enough to make several points, but each has one topic here. "
            + HOW_TO_SPLIT
        )
    return notices


def _share_with_several_points(corpus: Corpus) -> float:
    """As reviews and answers do. A text with an address, or one as long as an article, keeps to its subject."""
    texts = range(0, len(corpus), max(1, len(corpus) // _SAMPLE))
    points = [
        0 if (document := corpus.documents[n]).url else len(point_spans(document.snippet, corpus.languages[n]))
        for n in texts
        if len(corpus) >= _FEWEST_TEXTS
    ]
    return round(sum(count in _SEVERAL for count in points) / len(texts), 1)


def _named(clutter: str) -> str:
    return clutter if clutter in KINDS else f"“{shortened(clutter, _EXAMPLE_LENGTH)}”"
