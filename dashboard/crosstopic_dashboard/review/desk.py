"""The desk: one text, its topics to tick, and the counts. desk.js runs it in the browser."""

from functools import cache
from importlib.resources import files
from itertools import takewhile
from typing import Any

import streamlit as st

from crosstopic import review
from crosstopic.display.rendering import render
from crosstopic.result import Result
from crosstopic.settings.categories import name_of
from crosstopic_dashboard.explore.translations import Translations, surroundings
from crosstopic_dashboard.focus import new_key
from crosstopic_dashboard.review.sitting import CHECK, Sitting, labels_of, own_answer

_KEY = "desk"
_ANSWERS_TO_UNDO = 20  # sent ahead, so that an undone text shows at once


def show(sitting: Sitting, result: Result, rows: list[int], translated: Translations) -> None:
    """Draw the desk, with these rows to answer."""

    def receive() -> None:
        if message := st.session_state.get(_KEY, {}).get("sent"):
            sitting.receive(message)

    def card(row: int, ticked: list[str]) -> dict[str, Any]:
        return {
            "row": row,
            "ticked": ticked,
            "html": _html(
                "card.html",
                result=result,
                row=row,
                around=surroundings(result.documents[row]),
                translation=translated[row],
            ),
        }

    is_check, topics = sitting.mode == CHECK, review.topics(result)
    latest = takewhile(
        lambda answer: not answer.model and answer.is_check == is_check,
        reversed(result.answers[-_ANSWERS_TO_UNDO:]),
    )
    data = {
        "frame": _html("desk.html"),
        "texts": sitting.fingerprint,
        "mode": sitting.mode,
        "stored": sitting.done,
        "run": new_key(),  # the browser ignores data that has not changed
        "choices": [{"label": topic.label, "hint": _hint(result, topic.id, topic.label)} for topic in topics],
        "cards": [card(row, _ticked(result, row, is_check)) for row in rows],
        "answered": [card(one.row, labels_of(result, one)) for one in latest][::-1],
        "counts": _html(
            "counts.html", result=result, topics=topics, status=review.status(result), is_check=is_check
        ),
        "finished": _html("finished.html", is_check=is_check, skipped=len(sitting.skipped)),
    }
    component = st.components.v2.component("crosstopic_desk", js=_script(), isolate_styles=False)
    component(key=_KEY, data=data, on_sent_change=receive)


def _ticked(result: Result, row: int, is_check: bool) -> list[str]:
    """Return the labels that are ticked at first. A check shows no guess, or it would tend to confirm it."""
    if is_check:  # a row comes again if a category was added after its answer
        return labels_of(result, own) if (own := own_answer(result, row)) else []
    return [topic.label for topic in review.likely(result, row) if topic.is_ticked]


def _hint(result: Result, id: int, label: str) -> str:
    """Return a category's description, or else the topic's keywords."""
    cues = (line.removeprefix(label).strip(" |") for line in result.settings.categories if name_of(line) == label)
    return next(cues, "") or next((", ".join(topic.keywords) for topic in result.clusters if topic.id == id), "")


def _html(template: str, **values: Any) -> str:
    return render(template, __package__, **values)


@cache
def _script() -> str:
    return (files(__package__) / "desk.js").read_text("utf-8")
