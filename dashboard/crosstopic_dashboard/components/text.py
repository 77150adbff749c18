"""Showing users' text as text. Streamlit reads Markdown nearly everywhere, and would fetch its images."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from html import escape
from typing import Literal

import streamlit as st

from crosstopic.errors import CrosstopicError
from crosstopic.settings.messages import all_options, worded

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# The controls for arguments of single functions, which no group of options declares.
GOLD, DATE_ORDER = "Gold column", "Dates such as 01/02"


def in_controls(message: object) -> str:
    """The message, with each setting that it names called as its control is."""
    labels = {name: option.label for name, option in all_options().items() if option.is_for_anyone}
    labels |= {"gold": GOLD, "day_first": DATE_ORDER}
    return worded(message, {name: f"“{label}”" for name, label in labels.items()})


def literal(text: str) -> str:
    """For a widget's label, which takes nothing but Markdown."""
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def error(problem: object) -> None:
    st.html(f'<div class="ct-box ct-error" role="alert">{escape(in_controls(problem))}</div>')


@contextmanager
def errors_shown() -> Iterator[None]:
    """A complaint ends the block and is shown in its place. The rest of the page goes on."""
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
    """In the place of a list that is empty."""
    st.html(f'<div class="ct-faint ct-nothing">{escape(message)}</div>')


def heading(title: str) -> None:
    st.html(f'<h3 class="ct-title">{escape(title)}</h3>')


def table(columns: Mapping[str, Sequence[str]]) -> None:
    """For cells that should wrap, which a data frame's do not."""
    head = "".join(f"<th>{escape(name)}</th>" for name in columns)
    rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in zip(*columns.values(), strict=True))
    st.html(
        f'<div class="ct-table"><table><tr>{head}</tr>{"".join(f"<tr>{row}</tr>" for row in rows)}</table></div>'
    )
