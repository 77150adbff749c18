"""Charts of all the topics of a result: the treemap and the map."""

from collections.abc import Collection, Sequence
from math import dist
from statistics import median
from typing import Any

from plotly import graph_objects as go

from crosstopic import insights
from crosstopic.data.clusters import Cluster
from crosstopic.data.colours import colour_of, ink_on
from crosstopic.plots.figures import EDGE, USUAL_WIDTH, figure, require_result
from crosstopic.plots.placing import Named, Plane, padded_range, place_names
from crosstopic.plots.text import safe, wrapped
from crosstopic.result import Result

_LEAST_HEIGHT = 420
_MOST_HEIGHT = 760
_HEIGHT_FOR_A_TOPIC = 14
_MANY_POINTS = 300
_NAME_POSITION_RINGS = 12  # rings of candidate positions for a name, around its topic
_MANY_TILES = 25  # with more, the smallest names are too small to read

Points = Sequence[tuple[int, float, float]]


def treemap(result: Result, *, rows: Collection[int] | None = None) -> go.Figure:
    """Draw a tile for each topic, sub-topic and Other, as large as its share of the rows, or of the `rows`."""
    require_result(result)
    paths = list(result.walk())
    tiles, colours = [path[-1] for path in paths], [colour_of(path[0].id) for path in paths]
    counted = None if rows is None else set(rows)
    sizes = [result.membership.size_of(tile.id, counted) for tile in tiles]
    total = result.size if counted is None else result.count(counted)
    trace = go.Treemap(
        ids=[str(tile.id) for tile in tiles],
        parents=[str(path[-2].id) if len(path) > 1 else "" for path in paths],
        labels=[safe(tile.label, 60) if tile.children else wrapped(tile.label, 14) for tile in tiles],
        values=_areas(paths, sizes),
        customdata=sizes,
        hovertext=[_about(tile, size, total) for tile, size in zip(tiles, sizes, strict=True)],
        branchvalues="total",
        marker={"colors": colours, "cornerradius": 4, "pad": {"t": 22, "l": 2, "r": 2, "b": 2}},
        textfont={"color": list(map(ink_on, colours)), "size": 14},
        texttemplate="<b>%{label}</b><br>%{customdata:,}",
        hovertemplate="%{hovertext}<extra></extra>",
        pathbar={"visible": False},
        root={"color": "rgba(0,0,0,0)"},
        sort=False,  # so that Other comes last
    )
    note = "Point at a small tile to read its name." if len(tiles) > _MANY_TILES else ""
    return figure([trace], _height_for(len(tiles)), note=note, below=0)


def topic_map(
    result: Result,
    topic: int | None = None,
    *,
    rows: Collection[int] | None = None,
    points: Points | None = None,
    width: int = USUAL_WIDTH,
    height: int | None = None,
) -> go.Figure:
    """Draw the texts as dots, similar ones close together.

    The `topic` with that id stands out, with its sub-topics.

    With `rows`, only those stand out. `points` is `insights.map_points(result)`, if you have it. Names are spaced
    for a plot of `width` by `height` pixels.
    """
    require_result(result)
    chosen = None if topic is None else result.find(topic)
    points = insights.map_points(result) if points is None else points
    drawn, xs, ys = zip(*points, strict=True)
    ids = [result.assignments[row] for row in drawn]
    titles = [(path[-1], wrapped(" › ".join(part.label for part in path), 50)) for path in result.walk()]
    paths = {row: title for cluster, title in titles for row in cluster.members}
    bright = set(chosen.members if chosen else drawn).intersection(
        drawn if rows is None else result.once_each(rows)
    )
    trace = go.Scatter(
        x=xs,
        y=ys,
        mode="markers",
        customdata=list(map(str, ids)),
        text=[f"<b>{paths[row]}</b><br>{wrapped(result.documents[row].text, 50)}" for row in drawn],
        hoverinfo="text",
        marker={
            "color": list(map(colour_of, ids)),
            "size": 10 if len(drawn) < _MANY_POINTS else 6,
            "opacity": [0.8 if row in bright else 0.2 for row in drawn],
        },
    )
    plane = Plane(
        padded_range(xs), padded_range(ys), width - 2 * EDGE, height or _height_for(len(result.clusters))
    )
    names, unnamed = map_names(result, chosen, points, plane)
    return figure(
        [trace],
        plane.height,
        note=map_note(result, len(drawn), len(names), len(names) + unnamed),
        below=0,
        xaxis={"visible": False, "range": plane.x_range},
        yaxis={"visible": False, "range": plane.y_range},
        annotations=names,
    )


def _areas(paths: Sequence[tuple[Cluster, ...]], sizes: Sequence[int]) -> list[float]:
    """Return each tile's area.

    A row can be in several sub-topics, so these are scaled down to fit in their topic.
    """
    size = {path[-1].id: own for path, own in zip(paths, sizes, strict=True)}
    area: dict[int, float] = dict(size)
    for *_, topic in paths:
        if (together := sum(size[child.id] for child in topic.children)) > area[topic.id]:
            area |= {child.id: size[child.id] * area[topic.id] / together for child in topic.children}
    return list(area.values())


def _about(topic: Cluster, own: int, rows: int) -> str:
    size = f"{own:,} of {rows:,} texts ({own / (rows or 1):.1%})"
    return f"<b>{wrapped(topic.label, 50)}</b><br>{size}<br>{wrapped(', '.join(topic.keywords[:5]), 50)}"


def _height_for(topics: int) -> int:
    return min(max(_LEAST_HEIGHT, _HEIGHT_FOR_A_TOPIC * topics), _MOST_HEIGHT)


def map_names(result: Result, chosen: Cluster | None, points: Points, plane: Plane) -> tuple[list[Any], int]:
    """Return the annotations, and how many topics have none. Names move only if the chosen topic needs room."""
    topics = result.clusters
    dots = tuple(Named("", x, y) for _, x, y in points) if len(points) < _MANY_POINTS else ()
    names = place_names(_name_anchors(result, topics, points), plane, 0, _NAME_POSITION_RINGS, dots)
    if (
        chosen
        and chosen is not result.other
        and (chosen.children or all(n["name"] != chosen.label for n in names))
    ):
        topics = [*(chosen.children or [chosen]), *(cluster for cluster in topics if cluster is not chosen)]
        names = place_names(_name_anchors(result, topics, points), plane, 0, _NAME_POSITION_RINGS, dots)
    # A name is drawn over the lines that lead to others.
    return sorted(names, key=lambda name: not name["showarrow"]), len(topics) - len(names)


def _name_anchors(result: Result, topics: list[Cluster], points: Points) -> tuple[Named, ...]:
    """Return each topic's most central dot, for its name.

    The mean position could lie among another topic's dots.
    """
    places = {row: (x, y) for row, x, y in points}
    anchors = []
    for topic in topics:
        if own := [places[row] for row in topic.members if row in places]:
            centre = list(map(median, zip(*own, strict=True)))
            x, y = min(own, key=lambda place: dist(place, centre))
            anchors.append(Named(topic.label, x, y, colour_of(result.assignments[topic.members[0]])))
    return tuple(anchors)


def map_note(result: Result, drawn: int, named: int, topics: int) -> str:
    is_split = result.collection.is_split
    notes = ["Each dot is one point of a text."] * is_split + ["Similar texts lie close together (t-SNE)."]
    if result.other.members:
        notes.append("Other is grey.")
    if drawn < (texts := len(result.collection.distinct)):
        notes.append(f"{drawn:,} of {texts:,} different {'points' if is_split else 'texts'} are drawn.")
    if named < topics:
        notes.append(f"There is room to name {named} of {topics} topics; point at a text for its topic.")
    return " ".join(notes)
