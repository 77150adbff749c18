"""Escaping and wrapping users' text for charts.

Plotly would render some HTML tags, and TeX between dollar signs.
"""

import html
import textwrap
from functools import lru_cache

from rich.cells import cell_len, set_cell_size

_LETTER_WIDTH = 0.58  # times the font size; a little above the mean, so that widths are not underestimated


def safe(text: object, longest: int = 200) -> str:
    """Return the text escaped and on one line, cut with an ellipsis to the width of `longest` Latin letters."""
    return _escaped(cut_to_width(str(text), longest))


@lru_cache(maxsize=2048)  # the map wraps the same texts again whenever another topic is chosen
def wrapped(text: str, width: int, lines: int = 4) -> str:
    return "<br>".join(map(_escaped, lines_of(text, width, lines)))


def cut_to_width(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text if cell_len(text) <= longest else f"{set_cell_size(text, longest - 1).rstrip()}…"


def lines_of(text: str, width: int, most: int) -> list[str]:
    """Return the text wrapped into at `most` lines.

    `width` counts Latin letters; a Chinese character counts as two.
    """
    text = cut_to_width(text, width * (most + 1))
    lines = textwrap.wrap(text, max(1, width * len(text) // max(1, cell_len(text), len(text))))
    return lines if len(lines) <= most else [*lines[: most - 1], cut_to_width(" ".join(lines[most - 1 :]), width)]


def pixel_width(line: str, font_size: float) -> float:
    return cell_len(line) * font_size * _LETTER_WIDTH


def _escaped(text: str) -> str:
    return html.escape(text, quote=False).replace("$", "&#36;")
