"""Taking the clutter out of a passage."""

from collections.abc import Iterable

from crosstopic.corpus.clutter.markers import SITE_NAMES, without_markers
from crosstopic.corpus.clutter.pieces import HASHTAG, Piece, joined, pieces_of, set_off_ending
from crosstopic.documents import Clutter, Passage, Uncluttered
from crosstopic.languages import LETTER
from crosstopic.text.lengths import MOST_CHARACTERS, size

_A_SHORT_LINE = 50  # bytes: a name, an address or a site
_MOST_LINES_OF_A_SIGNATURE = 10


def uncluttered(passages: Iterable[Passage], clutter: Clutter) -> dict[int, Uncluttered]:
    """By number, those passages that hold any clutter."""
    every = (without_clutter(as_far_as_read(passage), clutter) for passage in passages)
    return {number: found for number, found in enumerate(every) if found.left_out}


def as_far_as_read(passage: Passage) -> Passage:
    return Passage(passage.title[:MOST_CHARACTERS], passage.snippet[:MOST_CHARACTERS])


def without_clutter(passage: Passage, clutter: Clutter) -> Uncluttered:
    """A passage that is nothing but clutter stays as it is."""
    left_out: dict[str, None] = {}
    title = passage.title and _cleaned(passage.title, clutter, clutter.site_names, left_out)
    snippet = _cleaned(passage.snippet, clutter, clutter.site_names and not passage.title, left_out)
    if left_out and LETTER.search(title + snippet):
        return Uncluttered(Passage(title, snippet), tuple(left_out))
    return Uncluttered(passage, ())


def _cleaned(text: str, clutter: Clutter, ends_in_site: bool, left_out: dict[str, None]) -> str:
    text, markers = without_markers(text)
    left_out |= dict.fromkeys(markers)
    if clutter.hashtags and "#" in text:
        tags = [tag.casefold() for tag in HASHTAG.findall(text) if tag.casefold() in clutter.hashtags]
        text = HASHTAG.sub(lambda tag: "" if tag[0].casefold() in tags else tag[0], text).strip()
        left_out |= dict.fromkeys(tags)
    if clutter.phrases:
        pieces = pieces_of(text)
        left_out |= {clutter.phrases[piece.key]: None for piece in pieces if piece.key in clutter.phrases}
        last = set_off_ending(pieces) if ends_in_site else None
        if last and last.key not in clutter.phrases and size(last.text) < _A_SHORT_LINE:
            left_out[SITE_NAMES] = None
            pieces.pop()
        text = joined([piece for piece in _unsigned(pieces, clutter) if piece.key not in clutter.phrases])
    for affix in clutter.affixes:
        if text.startswith(affix) or text.endswith(affix):
            text, left_out[affix] = text.removeprefix(affix).removesuffix(affix).strip(), None
    return text


def _unsigned(pieces: list[Piece], clutter: Clutter) -> list[Piece]:
    """Without the short lines under a recurring "Kind regards,": the writer's own name, role and telephone."""
    if not any(piece.key in clutter.phrases for piece in pieces):
        return pieces
    said = [place for place, piece in enumerate(pieces) if piece.key and piece.key not in clutter.phrases]
    for place in range(max(len(pieces) - _MOST_LINES_OF_A_SIGNATURE, said[0] if said else 0), len(pieces)):
        if pieces[place].key in clutter.phrases and pieces[place].spelling.endswith(","):
            below = [pieces[later].spelling for later in said if later > place]
            if all(size(line) < _A_SHORT_LINE and not line.endswith(("?", "!")) for line in below):
                return pieces[:place]
    return pieces
