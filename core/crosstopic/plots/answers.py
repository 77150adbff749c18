"""Charts of each topic's effect on the mean rating, and of changes since the earlier period."""

from plotly import graph_objects as go

from crosstopic.answers.by_period import changes_of
from crosstopic.data.colours import LIGHT_GREY, colour_of
from crosstopic.display.digest import Digest, digest
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, per_cent
from crosstopic.plots.figures import ROW_HEIGHT, figure, require_result, row_axis
from crosstopic.plots.text import safe
from crosstopic.result import Result

_NOT_SIGNIFICANT_OPACITY = 0.35
_LABEL_MARGIN = 0.25  # of the scale, for the figures at the ends of the bars
_BARS = {"orientation": "h", "textposition": "outside", "cliponaxis": False, "hoverinfo": "text"}


def rating_pull(result: Result, *, known: Digest | None = None) -> go.Figure:
    """Draw how far each topic's texts move the mean rating. `known` is the result's digest, if you have it."""
    require_result(result)
    known = known or digest(result)
    if not (pulls := known.pulls) or not (rating := known.columns.rating.read):
        note = known.columns.rating.note
        raise CrosstopicError(
            note.text
            if note and note.is_question
            else "There are no ratings to compare topics by. Choose a column with `rating_column`."
        )
    low, high = min(0, *(one.pull for one in pulls)), max(0, *(one.pull for one in pulls))
    room = _LABEL_MARGIN * (high - low) or 1
    trace = go.Bar(
        x=[one.pull for one in pulls],
        y=list(range(len(pulls))),
        text=[one.signed for one in pulls],
        meta={"topics": [one.topic.id for one in pulls]},
        marker={
            "color": [colour_of(one.topic.id) for one in pulls],
            "opacity": [1 if one.is_finding else _NOT_SIGNIFICANT_OPACITY for one in pulls],
            "line_width": 0,
        },
        hovertext=[
            f"<b>{safe(one.topic.label)}</b><br>{counted(one.rated, 'text')}, rated {one.mean:.1f} on average"
            for one in pulls
        ],
        **_BARS,
    )
    return figure(
        [trace],
        ROW_HEIGHT * len(pulls),
        title=known.pulls_title,
        note=f"The mean of “{rating.title}” ({rating.scale}) is {known.mean:.2f}. A bar shows how far a topic's "
        "texts move it. Faint bars may be chance.",
        below=4,
        bargap=0.35,
        xaxis={"range": [low - room, high + room], "showticklabels": False, "showgrid": False, "zeroline": True},
        yaxis=row_axis([one.topic.label for one in pulls]),
    )


def changes(result: Result) -> go.Figure:
    """Draw each topic's share of the texts beside its share in the earlier period, for a result of `assign`."""
    require_result(result)
    entries = sorted(changes_of(result), key=lambda change: not change.is_new)
    now, before = [c.share for c in entries], [c.earlier_share or 0 for c in entries]
    earlier = [
        "new" if change.is_new else "" if change.earlier_size is None else f"was {per_cent(share)}"
        for change, share in zip(entries, before, strict=True)
    ]
    said = [", ".join(filter(None, [per_cent(share), was])) for share, was in zip(now, earlier, strict=True)]
    shared = _BARS | {
        "y": list(range(len(entries))),
        "meta": {"topics": [change.id if change.size else None for change in entries]},
        "hovertext": [f"<b>{safe(c.label)}</b><br>{words}" for c, words in zip(entries, said, strict=True)],
    }
    colours = [colour_of(change.id) for change in entries]
    traces = [
        go.Bar(x=now, text=said, width=0.45, offset=-0.36, marker={"color": colours, "line_width": 0}, **shared),
        go.Bar(x=before, width=0.2, offset=0.14, marker={"color": LIGHT_GREY, "line_width": 0}, **shared),
    ]
    return figure(
        traces,
        ROW_HEIGHT * len(entries),
        title="Compared with the earlier period",
        note="Shares of the texts: now in colour, before in grey.",
        below=4,
        barmode="overlay",
        xaxis={"range": [0, max(*before, (1 + 2 * _LABEL_MARGIN) * max(now)) or 1], "visible": False},
        yaxis=row_axis([change.label for change in entries]),
    )
