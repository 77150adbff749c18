"""The map of the texts, as values for an SVG. Its names are placed as on the page's map."""

from collections import defaultdict
from typing import Any, NamedTuple

from crosstopic.data.clusters import Cluster
from crosstopic.errors import CrosstopicError
from crosstopic.insights import map_points
from crosstopic.plots.overview import map_names, map_note
from crosstopic.plots.placing import Named, Plane, name_lines, padded_range
from crosstopic.result import Result

_WIDTH = 800
_HEIGHT = 500
_MOST_NAMES = 30
_FEWEST_TEXTS = 20  # with fewer, the positions mean little

Place = tuple[int, int]  # in pixels from the top left corner


class Name(NamedTuple):
    lines: list[str]
    at: Place
    points_to: Place | None
    colour: str
    size: int


class Map(NamedTuple):
    width: int
    height: int
    dots: list[tuple[Cluster, list[Place]]]
    names: list[Name]
    note: str


def text_map(result: Result) -> Map | None:
    if len(result.collection.distinct) < _FEWEST_TEXTS:
        return None
    try:
        points = map_points(result)
    except CrosstopicError:  # a loaded analysis without its vectors still gets the rest of its report
        return None
    _, xs, ys = zip(*points, strict=True)
    plane = Plane(padded_range(xs), padded_range(ys), _WIDTH, _HEIGHT)
    places = defaultdict(list)
    for row, x, y in points:
        places[result.assignments[row]].append(_place(plane, x, y))
    placed, unplaced = map_names(result, None, points, plane)
    largest = {topic.label for topic in result.clusters[:_MOST_NAMES]}
    names = [annotation for annotation in placed if annotation["name"] in largest]
    return Map(
        _WIDTH,
        _HEIGHT,
        [(topic, places[topic.id]) for topic in reversed(result.groups)],  # Other lies below the rest
        [_name(plane, annotation) for annotation in names],
        map_note(result, len(points), len(names), len(placed) + unplaced),
    )


def _place(plane: Plane, x: float, y: float) -> Place:
    box = plane.box(Named("", x, y), 0)
    return round(box.x), round(plane.height - box.y)


def _name(plane: Plane, annotation: dict[str, Any]) -> Name:
    x, y = anchor = _place(plane, annotation["x"], annotation["y"])
    has_line = annotation["showarrow"]
    right, down = (
        (annotation["ax"], annotation["ay"]) if has_line else (annotation["xshift"], -annotation["yshift"])
    )
    return Name(
        name_lines(annotation["name"]),
        (round(x + right), round(y + down)),
        anchor if has_line else None,
        annotation["bordercolor"],
        annotation["font"]["size"],
    )
