"""Lists of stored items, and the confirmations before they are deleted or replaced."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any

import streamlit as st

from crosstopic.formatting import counted
from crosstopic.saving import drafts
from crosstopic.storage.caches import cached, empty_caches
from crosstopic.storage.examples import WHAT_STAYS, removal_notice
from crosstopic.storage.shelves import Entry, Shelf, result_sets
from crosstopic_dashboard.components import confirming, text
from crosstopic_dashboard.components.actions import guarded
from crosstopic_dashboard.state import Outcome, Question, current


def listing(shelf: Shelf[Any], entries: Sequence[Entry]) -> str | None:
    """Draw the entries, and return the name of the one whose Open button was clicked."""
    verb, opened = "Discard" if shelf is drafts else "Delete", None
    for entry in entries:
        key = f"{shelf.noun} {entry.name}"
        query = f"for “{entry.query}”" if entry.query else ""
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key=f"entry {key}"):
            with st.container(gap=None):
                text.heading(shelf.title(entry.name))
                text.faint(
                    " · ".join(
                        filter(
                            None, ["Draft" * (shelf is drafts), counted(entry.rows, "row"), query, _time(entry)]
                        )
                    )
                )
            # If another tab has deleted the entry, its button is not drawn again, so the callback reports that.
            check = guarded(partial(shelf.entry, entry.name))
            if st.button("Open", key=f"open {key}", size="medium", on_click=check):
                opened = entry.name
            confirming.button(
                verb, f"delete {key}", partial(_deleting, shelf, entry.name), type="tertiary", size="medium"
            )
    return opened


def replacing(shelf: Shelf[Any], names: Sequence[str], save: Callable[[], Outcome]) -> Question:
    revisions = {name: shelf.revision(name) for name in names}

    def replace() -> Outcome:
        for name, revision in revisions.items():
            shelf.require_unchanged(name, revision)
        return save()

    described = " ".join(_described(shelf, name) for name in names)
    return Question(
        "Replace what is stored?", f"{described} What is replaced cannot be brought back.", "Replace", replace
    )


def emptying_caches() -> Question:
    return Question(
        "Empty the caches?",
        f"They hold {cached()}, which are made or fetched again when needed. Everything that you saved stays.",
        "Empty them",
        lambda: Outcome(f"Emptied the caches of {empty_caches()}."),
    )


def _deleting(shelf: Shelf[Any], name: str) -> Question:
    verb, done = ("Discard", "Discarded") if shelf is drafts else ("Delete", "Deleted")
    state, revision = current(), shelf.revision(name)

    def delete() -> Outcome:
        shelf.require_unchanged(name, revision)
        later = shelf.delete(name)
        # The open analysis may be one of those that changed. Reload it, or its next edit would store the texts
        # again.
        if state.step and (copy := state.step.work.copy) and copy.name in later and not copy.is_intact():
            state.resume(copy.shelf, copy.name)
        return Outcome(f"{done} the {shelf.noun} “{shelf.title(name)}”. {removal_notice(later)}".strip())

    detail = f"{_described(shelf, name)} It cannot be brought back. {WHAT_STAYS * (shelf is not result_sets)}"
    return Question(f"{verb} this {shelf.noun}?", detail, f"{verb} for good", delete)


def _described(shelf: Shelf[Any], name: str) -> str:
    entry = shelf.entry(name)
    holds = counted(entry.rows, "row") + (f" for the query “{entry.query}”" if entry.query else "")
    topics = "" if shelf is result_sets else ", with their topics and your edits"
    return f"The {shelf.noun} “{shelf.title(name)}” of {_time(entry)} holds {holds}{topics}."


def _time(entry: Entry) -> str:
    saved = datetime.fromisoformat(entry.saved)
    return f"{saved.day} {saved:%b %Y, %H:%M} UTC"
