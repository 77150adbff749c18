"""Charts of the topic models behind `cltm`, `lda` and `nmf`."""

import itertools
import math
from typing import Any, NamedTuple

import numpy as np
from plotly import graph_objects as go

from crosstopic.data.clusters import OTHER, TopicModel
from crosstopic.data.colours import GREY, colour_of
from crosstopic.errors import CrosstopicError
from crosstopic.languages import language_name, require_language
from crosstopic.plots.figures import FONT, ROW_HEIGHT, USUAL_WIDTH, count_axis, figure, require_result, row_axis
from crosstopic.plots.text import safe
from crosstopic.plots.words import MOST_PANELS, Panel, word_panels
from crosstopic.result import Result

_MOST_DOCUMENTS = 400  # about one to a pixel
_WORDS_IN_A_PANEL = 8
_WORDS_IN_A_CELL = 5
_LEAST_HEIGHT = 320
_MANY_ROWS = 20  # with more, the rows are slim
_SLIM_ROW_HEIGHT = 16
_STRIP_HEIGHT = 10
_BORDER = {"color": "white", "width": 1.5}
_WORD_SCORES = {
    "cltm": "its probability there, times the log of that over its geometric mean in all topics",
    "lda": "its probability there",
    "nmf": "its weight in the factor",
}
_DOC_SCORES = {
    "cltm": "the sum of its words' scores",
    "beta": "the sum of its words' probabilities",
    "lda": "the topic's share of it",
    "nmf": "its weight on the factor, with each column scaled to length 1",
}


class _Topic(NamedTuple):
    number: int  # in the model
    name: str
    colour: str


def word_scores(
    result: Result, language: str | None = None, *, most: int = MOST_PANELS, width: int = USUAL_WIDTH
) -> go.Figure:
    """Draw the top words of each of the model's first `most` topics. `nmf` has them in each language."""
    model = _model(result, "word scores")
    code = require_language(language) if language else next(iter(model.words))
    if code not in model.words:
        raise CrosstopicError(f"The model has no words in {code}. Its languages are: {', '.join(model.words)}.")
    panels = [
        Panel(topic.name, model.words[code][topic.number][:_WORDS_IN_A_PANEL], topic.colour)
        for topic in _topics(result, model)
    ]
    title = f"Word scores in {language_name(code)}" if len(model.words) > 1 else "Word scores"
    note = "Each panel is a topic of the model. The longer a word's bar, the more the word stands for that topic."
    if meaning := _WORD_SCORES.get(result.settings.method):
        note += f" A word's score is {meaning}."
    return word_panels(panels, "topics", most, title, scale=True, width=width, note=note)


def doc_scores(result: Result) -> go.Figure:
    """Draw each text's score in each of the model's topics. The texts are sorted by cluster, with Other last."""
    model, distinct = _model(result, "doc scores"), result.collection.distinct
    place = {group.id: number for number, group in enumerate(result.groups)}
    order = sorted(range(len(distinct)), key=lambda text: place[result.assignments[distinct[text]]])
    order = order[:: math.ceil(len(order) / _MOST_DOCUMENTS)]
    topics = _topics(result, model)
    trace = go.Heatmap(
        z=[[model.scores[text][topic.number] for text in order] for topic in topics],
        x=list(range(len(order))),
        colorscale="Viridis",
        colorbar={"title": "score", "thickness": 12, "lenmode": "pixels", "len": 240, "y": 1, "yanchor": "top"},
        hovertemplate="%{x}<br>%{y}: %{z:.3f}<extra></extra>",
    )
    rows, is_slim = row_axis([topic.name for topic in topics]), len(topics) > _MANY_ROWS
    if is_slim:
        rows["ticktext"] = [safe(topic.name, 28) for topic in topics]
    # A hover box shows an axis's tick text, so each text is stored once and not once for each topic.
    texts = [safe(result.documents[distinct[text]].text, 70) for text in order]
    columns = {"tickvals": trace.x, "ticktext": texts, "showticklabels": False, "ticks": "", "showgrid": False}
    rows["ticktext"] = [
        f'{name} <span style="color:{topic.colour}">■</span>'
        for name, topic in zip(rows["ticktext"], topics, strict=True)
    ]
    note = (
        "Each column is a text, and each row a topic of the model. The brighter a cell, the more the text is "
        "about that topic. The strip on top has the colour of the text's cluster."
    )
    is_beta = result.settings.options.get("doc_score") == "beta"
    if meaning := _DOC_SCORES.get("beta" if is_beta else result.settings.method):
        note += f" A text's score is {meaning}."
    if len(order) < len(distinct):
        note += f" {len(order):,} of {len(distinct):,} different texts are drawn."
    return figure(
        [trace],
        max(_LEAST_HEIGHT, len(topics) * (_SLIM_ROW_HEIGHT if is_slim else ROW_HEIGHT)),
        title="Doc scores",
        note=note,
        above=_STRIP_HEIGHT,
        below=28,
        shapes=_cluster_marks([result.assignments[distinct[text]] for text in order]),
        xaxis=columns | {"title": "texts, sorted by cluster", "zeroline": False},
        # A saved image does not have the page's font, and a wider fallback font would push the names off the edge.
        yaxis=rows | {"ticks": "", "tickfont": {"family": FONT}},
    )


def convergence(result: Result) -> go.Figure:
    """Draw the objective of `nmf` after each pass of its solver."""
    require_result(result)
    if not (objective := result.topics.objective if result.topics else []):
        method = result.settings.method
        raise CrosstopicError(f"This result of {method} has no record of convergence. The method nmf keeps one.")
    trace = go.Scatter(x=list(range(1, len(objective) + 1)), y=objective, name="", line_color=colour_of(0))
    passes = count_axis("pass of the solver", len(objective))
    note = (
        "The objective is the squared error that the solver lowers. "
        "Where the curve is flat, further passes change little."
    )
    return figure([trace], 180, title="Convergence", note=note, xaxis=passes, yaxis_title="objective")


def terms_side_by_side(result: Result) -> dict[str, list[str]]:
    """Return the columns of a table: each of the model's topics, and its top terms in every language."""
    model = _model(result, "terms")
    topics = _topics(result, model)
    return {"topic": [topic.name for topic in topics]} | {
        language_name(code): [
            ", ".join(word for word, _ in words[topic.number][:_WORDS_IN_A_CELL]) for topic in topics
        ]
        for code, words in model.words.items()
    }


def _cluster_marks(ids: list[int]) -> list[dict[str, Any]]:
    """Return a coloured strip above each run of columns of one cluster, and a line between two runs."""
    shapes: list[dict[str, Any]] = []
    on_top = {"yref": "paper", "ysizemode": "pixel", "yanchor": 1, "y0": 2, "y1": _STRIP_HEIGHT}
    right = -0.5
    for id, run in itertools.groupby(ids):
        left, right = right, right + len(list(run))
        if shapes:
            shapes.append(
                {"type": "line", "x0": left, "x1": left, "y0": 0, "y1": 1, "yref": "paper", "line": _BORDER}
            )
        shapes.append(
            {"type": "rect", "x0": left, "x1": right, "fillcolor": colour_of(id), "line_width": 0, **on_top}
        )
    return shapes


def _model(result: Result, wanted: str) -> TopicModel:
    require_result(result)
    if not result.topics:
        raise CrosstopicError(
            f"This result of {result.settings.method} has no topic model, and so no {wanted}. "
            "A fresh result of cltm, lda or nmf has one."
        )
    return result.topics


def _topics(result: Result, model: TopicModel) -> list[_Topic]:
    """Return the model's topics in the clusters' order.

    A topic that is not itself a cluster is grey, or is named after the cluster in which it scores highest.
    """
    scores = np.array(model.scores)
    ids = np.array([result.assignments[row] for row in result.collection.distinct])
    groups = [group for group in result.groups if group.id in ids]
    strongest = np.array([scores[ids == group.id].mean(axis=0) for group in groups]).argmax(axis=0)
    place = {group.id: number for number, group in enumerate(groups) if model.are_clusters}
    topics = []
    for number in sorted(range(scores.shape[1]), key=lambda n: (place.get(n, strongest[n]), n not in place)):
        if number in place:
            topics.append(_Topic(number, groups[place[number]].label, colour_of(number)))
        elif (near := groups[strongest[number]]).id == OTHER or model.are_clusters:
            topics.append(_Topic(number, f"Factor {number + 1}, of no cluster", GREY))
        else:
            topics.append(_Topic(number, f"{near.label} (factor {number + 1})", colour_of(near.id)))
    return sorted(topics, key=lambda topic: topic.colour == GREY)
