"""Showing users' text as text. Streamlit reads Markdown nearly everywhere, and would fetch its images."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal

import streamlit as st

from crosstopic.display.messages import all_options, worded
from crosstopic.errors import CrosstopicError
from crosstopic.evaluation.settings import ExperimentSettings
from crosstopic.study.design import StudyDesign

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_ARTICLE_OF_SETTING = re.compile(r"(?i)\b(?:the|your) (?=`\w+`)")  # a label is a name, and takes none
_MORE_SETTINGS = (StudyDesign, ExperimentSettings)
# Labels of controls that the pages make by hand, and not from a settings class.
GOLD = "Gold column"
DATE_ORDER = "Date order"


def in_controls(message: object) -> str:
    """Return the message with each setting replaced by the label of its control."""
    labels = {name: option.label for name, option in all_options(_MORE_SETTINGS).items() if option.is_for_anyone}
    labels |= {"gold": GOLD, "day_first": DATE_ORDER}
    message = _ARTICLE_OF_SETTING.sub("", str(message))
    return worded(message, {name: f"“{label}”" for name, label in labels.items()}, _MORE_SETTINGS)


def literal(text: str) -> str:
    """Return the text with Markdown escaped, for a widget's label, which is always read as Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def error(problem: object) -> None:
    st.html(f'<div class="ct-box ct-error" role="alert">{escape(in_controls(problem))}</div>')


@contextmanager
def errors_shown() -> Iterator[None]:
    """Show a CrosstopicError in place of the rest of the block, and let the page continue."""
    try:
        yield
    except CrosstopicError as problem:
        error(problem)


def notices(messages: Iterable[str]) -> None:
    if lines := "<br>".join(escape(in_controls(message)) for message in messages):
        st.html(f'<div class="ct-box" role="status">{lines}</div>')


def plain(message: str) -> None:
    st.html(f'<div class="ct-plain">{escape(message)}</div>')


def faint(message: str, width: Literal["stretch", "content"] = "stretch") -> None:
    st.html(f'<div class="ct-faint">{escape(message)}</div>', width=width)


def nothing(message: str) -> None:
    """Show a message in place of an empty list."""
    st.html(f'<div class="ct-faint ct-nothing">{escape(message)}</div>')


def heading(title: str) -> None:
    st.html(f'<h3 class="ct-title">{escape(title)}</h3>')


def table(columns: Mapping[str, Sequence[str]]) -> None:
    """Show a table whose cells wrap. The cells of a Streamlit data frame do not."""
    head = "".join(f"<th>{escape(name)}</th>" for name in columns)
    rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in zip(*columns.values(), strict=True))
    st.html(
        f'<div class="ct-table"><table><tr>{head}</tr>{"".join(f"<tr>{row}</tr>" for row in rows)}</table></div>'
    )
