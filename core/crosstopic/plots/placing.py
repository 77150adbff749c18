"""Placing names beside the points of a scatter plot, so that no two overlap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from crosstopic.data.colours import GREY
from crosstopic.plots.figures import FONT_SIZE, INK, LINE_HEIGHT
from crosstopic.plots.text import lines_of, pixel_width, wrapped

_NAME_WIDTH = 20
_NAME_LINES = 2
_MANY_NAMES = 30  # with more, the small font is used
_SMALL_FONT = 10
_NEAR_RINGS = 3  # how far a name may move to avoid covering a dot
_DOT_SIZE = 4
_GAP = 3  # pixels around a name
_DIRECTIONS = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))
_RING_SPACING = 16  # pixels from one ring of candidate positions to the next
_MOST_COVERED_SHARE = 0.35  # of the plot: more names would hide the points that they name
_PADDING = 0.08  # of an axis, at each end


class Named(NamedTuple):
    name: str
    x: float
    y: float
    colour: str = ""  # of a frame around the name


class _Box(NamedTuple):
    """A rectangle in pixels. `x` and `y` are its centre, measured from the lower left corner of the plot."""

    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "_Box") -> bool:
        across = 2 * abs(self.x - other.x) < self.width + other.width
        return across and 2 * abs(self.y - other.y) < self.height + other.height


@dataclass(frozen=True)
class Plane:
    """A plot's ranges, and its size in pixels."""

    x_range: tuple[float, float]
    y_range: tuple[float, float]
    width: float
    height: float

    def box(self, point: Named, size: float) -> _Box:
        (left, right), (low, high) = self.x_range, self.y_range
        x, y = (point.x - left) / (right - left), (point.y - low) / (high - low)
        return _Box(x * self.width, y * self.height, size, size)

    def holds(self, box: _Box) -> bool:
        across = box.width / 2 <= box.x <= self.width - box.width / 2
        return across and box.height / 2 <= box.y <= self.height - box.height / 2


def padded_range(values: Sequence[float], least_padding: float = 0) -> tuple[float, float]:
    padding = max(_PADDING * (max(values) - min(values)), least_padding) or 1
    return min(values) - padding, max(values) + padding


@lru_cache(maxsize=8)  # a page draws its map again at every click
def place_names(
    points: tuple[Named, ...], plane: Plane, mark_size: float, rings: int, dots: tuple[Named, ...] = ()
) -> list[dict[str, Any]]:
    """Return annotations for the names that fit. Earlier points have priority.

    No name covers a mark of `mark_size` pixels. A name beyond the first of the `rings` gets a line to its point.
    Names also avoid `dots`, if that is possible within a few rings.
    """
    marks = [plane.box(point, mark_size) for point in points]
    taken, annotations = list(marks) if mark_size else [], []
    spots = [plane.box(dot, _DOT_SIZE) for dot in dots]
    font_size = FONT_SIZE if len(points) <= _MANY_NAMES else _SMALL_FONT
    for point, mark in zip(points, marks, strict=True):
        if sum(box.width * box.height for box in taken) > _MOST_COVERED_SHARE * plane.width * plane.height:
            break
        near = _candidate_boxes(point.name, mark, _NEAR_RINGS, font_size) if dots else ()
        clear = ((ring, box) for ring, box in near if not any(map(box.overlaps, spots)))
        for ring, box in chain(clear, _candidate_boxes(point.name, mark, rings, font_size)):
            if plane.holds(box) and not any(map(box.overlaps, taken)):
                taken.append(box)
                annotations.append(_annotation(point, box.x - mark.x, box.y - mark.y, ring > 0, font_size))
                break
    return annotations


def name_lines(name: str) -> list[str]:
    return lines_of(name, _NAME_WIDTH, _NAME_LINES) or [""]


def _candidate_boxes(name: str, mark: _Box, rings: int, font_size: int) -> Iterator[tuple[int, _Box]]:
    lines = name_lines(name)
    width = max(pixel_width(line, font_size) for line in lines) + 2 * _GAP
    height = len(lines) * LINE_HEIGHT * font_size / FONT_SIZE + 2 * _GAP
    if not mark.width:
        yield 0, _Box(mark.x, mark.y, width, height)
    for ring in range(rings):
        reach = mark.width / 2 + 1 + ring * _RING_SPACING
        for right, up in _DIRECTIONS:
            x, y = mark.x + right * (width / 2 + reach), mark.y + up * (height / 2 + reach)
            yield ring, _Box(x, y, width, height)


def _annotation(point: Named, right: float, up: float, with_line: bool, font_size: int) -> dict[str, Any]:
    line = {"ax": right, "ay": -up, "arrowhead": 0, "arrowwidth": 1, "arrowcolor": point.colour or GREY}
    return {
        "x": point.x,
        "y": point.y,
        "text": wrapped(point.name, _NAME_WIDTH, _NAME_LINES),
        "font": {"size": font_size, "color": INK},
        "bgcolor": "rgba(255,255,255,0.8)",  # readable over any points, on light and dark pages
        "bordercolor": point.colour or None,
        "name": point.name,
        "xanchor": "center",
        "yanchor": "middle",
        "showarrow": with_line,
        **(line if with_line else {"xshift": right, "yshift": up}),
    }
