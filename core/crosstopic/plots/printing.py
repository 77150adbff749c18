"""A chart that stands on its own: on white, with a title and the settings that made it."""

from typing import TYPE_CHECKING

from plotly.graph_objects import Figure

from crosstopic.plots.figures import EDGE, FONT_SIZE, TITLE_HEIGHT
from crosstopic.plots.text import lines_of, pixel_width, safe

if TYPE_CHECKING:
    from crosstopic.evaluation.record import Record

_SMALL_PRINT, _SMALL_LINE = FONT_SIZE - 1, 14.3  # Plotly sets lines 1.3 times the font's size apart
_MOST_LINES = 6  # of one setting, such as a long list of words to ignore
_PAPER, _MUTED = "#FFFFFF", "#5B626B"


def captioned(chart: Figure, title: str, record: "Record | None", width: int, note: str = "") -> Figure:
    """The small print is broken into lines that fit `width` pixels."""
    letters = int((width - 2 * EDGE) / pixel_width("x", _SMALL_PRINT))
    lines = [*_packed(record.phrases() if record else [], letters), *lines_of(note.strip(), letters, _MOST_LINES)]
    room = round(TITLE_HEIGHT + EDGE + len(lines) * _SMALL_LINE)
    small_print = {"text": "<br>".join(map(safe, lines)), "font": {"size": _SMALL_PRINT, "color": _MUTED}}
    at_the_top = {"x": 0, "y": 1, "yanchor": "top", "pad": {"l": EDGE, "t": 2 * EDGE}}
    return (
        chart.update_layout(
            title={"text": f"<b>{safe(title)}</b>", "font_size": 14, "subtitle": small_print, **at_the_top},
            height=chart.layout.height + room,
            margin_t=chart.layout.margin.t + room,
            # Said outright, since a page would put its own colours over the template's.
            paper_bgcolor=_PAPER,
            plot_bgcolor=_PAPER,
            font=chart.layout.template.layout.font,
        )
        .update_xaxes(title_font_size=FONT_SIZE)
        .update_yaxes(title_font_size=FONT_SIZE)
    )


def _packed(phrases: list[str], letters: int) -> list[str]:
    """Lines break between phrases where they can."""
    lines: list[str] = []
    for phrase in phrases:
        if lines and len(lines_of(joined := f"{lines[-1]} · {phrase}", letters, 2)) == 1:
            lines[-1] = joined
        else:
            lines += lines_of(phrase, letters, _MOST_LINES)
    return lines
