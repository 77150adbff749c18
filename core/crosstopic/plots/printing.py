"""Making a chart ready for print: on white, with a title and the settings that made it."""

from typing import TYPE_CHECKING

from plotly.graph_objects import Figure

from crosstopic.plots.figures import EDGE, FONT_SIZE, TITLE_HEIGHT
from crosstopic.plots.text import lines_of, pixel_width, safe

if TYPE_CHECKING:
    from crosstopic.evaluation.record import Record

_CAPTION_FONT_SIZE = FONT_SIZE - 1
_CAPTION_LINE_HEIGHT = 14.3  # Plotly's line height is 1.3 times the font size
_MOST_LINES = 6  # of one setting, such as a long list of words to ignore
_BACKGROUND_COLOUR = "#FFFFFF"
_CAPTION_COLOUR = "#5B626B"


def captioned(chart: Figure, title: str, record: "Record | None", width: int, note: str = "") -> Figure:
    """Return the chart with a title, and a caption that is wrapped to fit `width` pixels."""
    letters = int((width - 2 * EDGE) / pixel_width("x", _CAPTION_FONT_SIZE))
    lines = [
        *_phrases_in_lines(record.phrases() if record else [], letters),
        *lines_of(note.strip(), letters, _MOST_LINES),
    ]
    room = round(TITLE_HEIGHT + EDGE + len(lines) * _CAPTION_LINE_HEIGHT)
    small_print = {
        "text": "<br>".join(map(safe, lines)),
        "font": {"size": _CAPTION_FONT_SIZE, "color": _CAPTION_COLOUR},
    }
    at_the_top = {"x": 0, "y": 1, "yanchor": "top", "pad": {"l": EDGE, "t": 2 * EDGE}}
    return (
        chart.update_layout(
            title={"text": f"<b>{safe(title)}</b>", "font_size": 14, "subtitle": small_print, **at_the_top},
            height=chart.layout.height + room,
            margin_t=chart.layout.margin.t + room,
            # Set explicitly, because a page's theme overrides the colours of the template.
            paper_bgcolor=_BACKGROUND_COLOUR,
            plot_bgcolor=_BACKGROUND_COLOUR,
            font=chart.layout.template.layout.font,
        )
        .update_xaxes(title_font_size=FONT_SIZE)
        .update_yaxes(title_font_size=FONT_SIZE)
    )


def _phrases_in_lines(phrases: list[str], letters: int) -> list[str]:
    """Return the phrases joined into lines, which break between phrases where possible."""
    lines: list[str] = []
    for phrase in phrases:
        if lines and len(lines_of(joined := f"{lines[-1]} · {phrase}", letters, 2)) == 1:
            lines[-1] = joined
        else:
            lines += lines_of(phrase, letters, _MOST_LINES)
    return lines
