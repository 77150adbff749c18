"""Lists of texts."""

from collections.abc import Iterable, Mapping
from html import escape

import streamlit as st

from crosstopic.documents import Document
from crosstopic.languages import language_name
from crosstopic.result import Result
from crosstopic_dashboard.components.text import dot

PAGE = 20
_LONGEST = 2000  # characters shown of one text; exports have all of it


def show_documents(documents: Iterable[Document]) -> None:
    st.html("".join(_card(document, "", []) for document in documents))


def show_rows(result: Result, copies: Mapping[int, int], with_topic: bool) -> None:
    labels, cards = {cluster.id: cluster.label for cluster in result.groups}, []
    for row, count in copies.items():
        id = result.assignments[row]
        facts = [dot(id) + escape(labels[id])] if with_topic else []
        facts.append(escape(language_name(result.languages[row])))
        facts += [f"{count} copies"] * (count > 1) + ["could not be translated"] * (
            row in result.collection.untranslated
        )
        translation = result.collection.translation(row, result.settings.language)
        cards.append(_card(result.documents[row], " — ".join(filter(None, translation or ())), facts))
    st.html("".join(cards) or '<div class="ct-faint">No text matches.</div>')


def short(document: Document) -> str:
    return " ".join(document.text.split())[:90] or "(no text)"


def _card(document: Document, translation: str, facts: list[str]) -> str:
    def linked(words: str) -> str:
        anchor = f'<a href="{escape(document.link)}" target="_blank" rel="noopener noreferrer">{escape(words)}</a>'
        return anchor if document.link and words else escape(words)

    address = [linked(document.url[:90])] if document.url else []
    return (
        f'<div class="ct-text"><div dir="auto"><b>{linked(document.title[:_LONGEST])}</b></div>'
        f'<div dir="auto">{escape(document.snippet[:_LONGEST]) if document.text else "(no text)"}</div>'
        + (f'<div class="ct-translation" dir="auto">{escape(translation[:_LONGEST])}</div>' if translation else "")
        + f'<div class="ct-faint">{" · ".join([*facts, *address])}</div></div>'
    )
