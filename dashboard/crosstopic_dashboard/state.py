"""What one browser tab is working on."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from crosstopic.documents import Collection, ResultSet
from crosstopic.pipeline import collect
from crosstopic.progress import Progress
from crosstopic.result import Result, Settings
from crosstopic.storage.shelves import analyses

_UNDO_STEPS = 50


@dataclass(eq=False)
class Input:
    documents: ResultSet
    collections: dict[bool, Collection] = field(default_factory=dict)  # as it came, and after translation

    def collection(self, translated: bool, progress: Progress) -> Collection:
        if not self.collections:
            self.collections[False] = collect(self.documents, progress)
        return self.collections.get(translated, self.collections[False])


@dataclass(frozen=True, eq=False)
class Step:
    input: Input
    result: Result
    saved_as: str = ""
    # Streamlit hashes only parts of a large download, so each version of a result needs its own file name.
    version: str = field(default_factory=lambda: secrets.token_hex(3))


@dataclass
class State:
    input: Input | None = None
    wanted: Settings | None = None  # what to cluster the input with next
    history: list[Step] = field(default_factory=list)
    selected: int | None = None  # None shows all texts
    search: dict[str, Any] | None = None  # a search that has been asked for
    editing: Callable[[Progress], Result] | None = None  # an edit that has been asked for
    messages: list[str] = field(default_factory=list)  # from callbacks, to show once

    @property
    def step(self) -> Step | None:
        return self.history[-1] if self.history and self.history[-1].input is self.input else None

    @property
    def settings(self) -> Settings:
        return self.wanted or (self.history[-1].result.settings if self.history else Settings())

    def open(self, documents: ResultSet) -> None:
        """A new input keeps the reader's language and the method, but not what suited the old texts."""
        self.wanted = Settings(documents.query, self.settings.method, language=self.settings.language)
        self.input, self.selected, self.search, self.editing = Input(documents), None, None, None
        del self.history[:-1]

    def change(self, **settings: Any) -> None:
        self.wanted = replace(self.settings, **settings)

    def show(self, result: Result, saved_as: str = "") -> None:
        assert self.input
        self.history = [*self.history[-_UNDO_STEPS:], Step(self.input, result, saved_as)]
        self.wanted = None

    def edit(self, result: Result) -> None:
        """An edit of a saved analysis is saved at once. Clustering anew is not, or it would wipe the edits."""
        name = self.history[-1].saved_as
        if name:
            analyses.save(result, name, replace=True)
        self.show(result, name)

    def undo(self) -> None:
        if not self.wanted:
            undone = self.history.pop()
            if undone.saved_as and undone.saved_as == self.history[-1].saved_as:
                analyses.save(self.history[-1].result, undone.saved_as, replace=True)
        self.input, self.wanted = self.history[-1].input, None

    def save(self, name: str) -> None:
        step = self.history[-1]
        name = analyses.save(step.result, name, replace=name == step.saved_as)
        self.history[-1] = replace(step, saved_as=name)

    def detach(self, name: str) -> None:
        """Stop saving edits and undos under this name."""
        self.history = [replace(step, saved_as="") if step.saved_as == name else step for step in self.history]

    def reopen(self, result: Result, name: str, saved: bool = True) -> None:
        documents = result.collection.as_set()
        documents.name = name
        self.open(documents)
        self.detach(name)
        assert self.input
        self.input.collections[False] = result.collection
        self.show(result, name if saved else "")


def current() -> State:
    state: State = st.session_state.setdefault("state", State())
    return state
