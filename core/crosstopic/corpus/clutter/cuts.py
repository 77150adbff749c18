"""Where each text of a collection holds clutter."""

from collections.abc import Iterable, Iterator

from crosstopic.corpus.clutter.judging import find_boilerplate
from crosstopic.corpus.clutter.markers import SIGNATURES, SITE_NAMES, cut_of, marked_cuts
from crosstopic.corpus.clutter.pieces import (
    Piece,
    blanked,
    follows_separator,
    is_name,
    lines_of,
    pieces_of,
    spelling_of,
)
from crosstopic.corpus.clutter.recurring import Keys, Recurring, find_recurring
from crosstopic.data.documents import Cut, Passage
from crosstopic.languages import LETTER
from crosstopic.text.lengths import MOST_CHARACTERS

_MOST_TEXTS = 4000  # an even sample of so many shows all clutter that is common enough to form a topic


def find_clutter(passages: Iterable[Passage]) -> dict[Passage, list[Cut]]:
    """Return the cuts of those passages that have any. Copies count once, and the order does not matter."""
    passages = sorted(set(passages) - {Passage("", "")})
    texts = [passage.text[:MOST_CHARACTERS] for passage in passages]
    marked = marked_cuts(texts)
    texts = [blanked(text, (cut.span for cut in cuts)) for text, cuts in zip(texts, marked, strict=True)]
    sample = texts[:: len(texts) // _MOST_TEXTS + 1]
    recurring, split = find_recurring(sample)
    boilerplate = find_boilerplate(sample, split, recurring)
    removed = {keys[-1] for keys in boilerplate}
    has_site_names = _end_in_site_names(sample, split, removed)
    found = {}
    for number, (text, cuts) in enumerate(zip(texts, marked, strict=True)):
        if recurring.group_of_key:
            pieces = split[number] if len(sample) == len(texts) else pieces_of(text, recurring.affixes)
            cuts += _recurring_cuts(text, pieces, recurring, boilerplate)
            ending = _title_ending(text, pieces) if has_site_names else None
            if ending and ending.key not in removed and is_name(text[ending.start : ending.end]):
                cuts.append(cut_of(text, ending.start, ending.end, SITE_NAMES))
        if cuts := [*cuts, *_signature(text, cuts)]:
            found[passages[number]] = cuts
    return found


def _recurring_cuts(text: str, pieces: list[Piece], recurring: Recurring, boilerplate: set[Keys]) -> Iterator[Cut]:
    for run in recurring.runs_in(pieces):
        yield Cut(run.start, run.end, (spelling_of(text[run.start : run.end]),), run.keys in boilerplate)


def _end_in_site_names(texts: list[str], split: list[list[Piece]], removed: set[str]) -> bool:
    """Return whether most titles have an ending that is often boilerplate.

    If so, the rare endings are site names too.
    """
    endings = [ending.key for ending in map(_title_ending, texts, split) if ending] if removed else []
    return 4 * len(endings) > 3 * len(texts) and 4 * sum(key in removed for key in endings) > len(endings)


def _title_ending(text: str, pieces: list[Piece]) -> Piece | None:
    """Return the first line's last piece, if a dash or a bar stands before it."""
    last = sum(piece.line == 0 for piece in pieces) - 1
    return pieces[last] if last > 0 and follows_separator(text, pieces, last) else None


def _signature(text: str, cuts: list[Cut]) -> Iterator[Cut]:
    """Yield cuts for the lines of names and numbers under "--" or a removed "Kind regards," after a message."""
    closings = {cut.start for cut in cuts if cut.is_removed and cut.names[0].endswith(",")}
    if not closings and "\n--" not in text:
        return
    rest = blanked(text, (cut.span for cut in cuts if cut.is_removed))
    has_message = is_below_closing = False
    for start, line in lines_of(text):
        own = rest[start : start + len(line)]
        if line.strip() == "--" or (start in closings and own.isspace()):
            is_below_closing = has_message
        elif is_below_closing and is_name(own):
            if not own.isspace():
                yield Cut(start, start + len(line), (SIGNATURES, spelling_of(own)))
        else:
            has_message, is_below_closing = has_message or bool(LETTER.search(own)), False
