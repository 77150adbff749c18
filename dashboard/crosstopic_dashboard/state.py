"""What one browser tab is working on."""

from collections.abc import Callable
from copy import copy as shallow_copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import streamlit as st

from crosstopic.analysis.workbench import Workbench
from crosstopic.data.documents import Collection, ResultSet
from crosstopic.errors import CrosstopicError
from crosstopic.pipeline import collect
from crosstopic.progress import Progress
from crosstopic.reading.samples import sample
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings
from crosstopic.settings.columns import ColumnSettings
from crosstopic.settings.reading import NO_COLUMN
from crosstopic.storage.shelves import Shelf
from crosstopic_dashboard.autosave import Copy, Work
from crosstopic_dashboard.focus import Focus, new_key
from crosstopic_dashboard.view import Columns, View
from crosstopic_samples import GOLD_COLUMN, NEXT_PERIOD

T = TypeVar("T")
_UNDO_STEPS = 50
_SAMPLE_SETTINGS: dict[str, dict[str, Any]] = {"reviews": {"split": True, "categories": ("Delivery", "Price")}}
_PANE_SIZES = {
    False: (468, 665),
    True: (1232, 665),
}  # the chart pane in a window of 1280 by 800, assumed until it is measured


@dataclass(eq=False)
class Input:
    documents: ResultSet
    prepared: Workbench | None = None
    is_search: bool = False
    broader: list["Step"] = field(default_factory=list)  # the history of the input whose topic this searches for
    key: str = field(default_factory=new_key)  # for widgets that must reset with each input
    needs_confirming: bool = False  # a long run waits until the user has seen how the file was read
    columns: Columns | None = None  # cached from the last result
    period: str | None = None  # of the chart of trends
    next_sample: str = ""  # the sample of the next period, if there is one
    wants_next_sample: bool = False
    questions: ColumnSettings = field(default_factory=ColumnSettings)  # the columns chosen for its first result
    shows_translations: bool = False
    # For display only: the request, and the collection with the translations so far.
    translated: tuple[object, Collection] | None = None

    @property
    def name(self) -> str:
        return self.documents.name or "Pasted texts"

    @property
    def size(self) -> int:
        """The number of input rows.

        A reopened analysis may have more documents, if rows were split into points.
        """
        return len(self.prepared.collection.first_documents if self.prepared else self.documents)

    def workbench(self, progress: Progress) -> Workbench:
        self.prepared = self.prepared or collect(self.documents, progress)
        return self.prepared


@dataclass(frozen=True, eq=False)
class Step:
    input: Input
    result: Result
    work: Work
    is_edited: bool = False
    # After a change of settings: the result as the user last edited it. Each new clustering takes its edits from
    # that one, so what one level cannot keep comes back at another.
    origin: Result | None = None
    version: str = field(default_factory=new_key)

    @cached_property
    def view(self) -> View:
        known, result = self.input.columns, self.result
        if not known or known.collection is not result.collection or known.questions != result.questions:
            known = self.input.columns = Columns.of(result)
        return View(result, known)

    def keep(self) -> None:
        self.work.follow(self.result, self.input.documents.name, self.is_edited)


@dataclass(frozen=True)
class Outcome:
    """The message about a finished action."""

    message: str
    link: str = ""  # to copy
    failed: bool = False
    widget: str = ""  # the widget whose new value was refused, if any


@dataclass(frozen=True, eq=False)
class Question:
    """An action that waits for the user's confirmation."""

    title: str  # Markdown, so never the user's text
    detail: str
    answer: str  # the label of the button that agrees
    action: Callable[[], Outcome]
    key: str = field(default_factory=new_key)


@dataclass
class State:
    """A browser tab's state, which must survive a reload. Streamlit's session holds only the widgets' values."""

    key: str = field(default_factory=new_key)  # in the page's address; a new one for each input
    input: Input | None = None
    uploads: dict[str, Any] = field(default_factory=dict)  # by slot
    forms: dict[str, Any] = field(default_factory=dict)  # of Compare and Experiments, by slot
    uploaded: ResultSet | None = None  # the last upload, which stays searchable
    wanted: Settings | None = None  # what to cluster the input with next
    history: list[Step] = field(default_factory=list)
    focus: Focus = field(default_factory=Focus)
    wants_new: bool = False  # the start page was asked for
    view: str = ""  # the open chart
    is_wide: bool = False  # the chart has the whole width
    pane_sizes: dict[bool, tuple[int, int]] = field(default_factory=_PANE_SIZES.copy)  # by `is_wide`
    chart_key: str = field(default_factory=new_key)
    jobs: dict[str, Any] = field(default_factory=dict)  # by slot
    consents: dict[str, Any] = field(default_factory=dict)  # by slot
    search: dict[str, Any] | None = None  # a search that has been asked for
    broader: list[Step] = field(default_factory=list)  # the history to go back to from that search
    editing: Callable[[Progress], Result] | None = None  # an edit that has been asked for
    page: str = ""
    question: Question | None = None
    outcome: Outcome | None = None
    saves: int = 0  # how often the Save form was sent

    @property
    def step(self) -> Step | None:
        return self.history[-1] if self.history and self.history[-1].input is self.input else None

    @property
    def settings(self) -> Settings:
        return self.wanted or (self.history[-1].result.settings if self.history else Settings())

    @property
    def has_work(self) -> bool:
        return bool(self.input or self.uploads)

    @property
    def is_starting(self) -> bool:
        return not self.input or self.wants_new or bool(self.search)

    @property
    def can_undo(self) -> bool:
        """Whether there is an earlier step of this input. Edits of an earlier input are kept as a draft."""
        return len(self.history) > 1 and self.history[-2].input is self.input

    def fail(self, error: object, widget: str = "") -> None:
        self.outcome = Outcome(str(error), failed=True, widget=widget)

    def clear_error(self, widget: str = "") -> None:
        """Remove the error message.

        A widget's error is removed only by that widget's next value, because the click that leaves a box often
        starts another action.
        """
        if self.outcome and self.outcome.failed and self.outcome.widget in ("", widget):
            self.outcome = None

    def start_anew(self) -> None:
        self.wants_new, self.outcome = True, None

    def go_back(self) -> None:
        self.wants_new, self.search = False, None

    def open(self, documents: ResultSet, is_search: bool = False) -> None:
        """Open a new input. It keeps the reader's language and the method; the other settings are reset."""
        self.wanted = Settings(documents.query, self.settings.method, language=self.settings.language)
        broader, self.broader = self.broader if is_search else [], []
        self.input, self.key = Input(documents, is_search=is_search, broader=broader), new_key()
        self.search = self.editing = self.outcome = None
        self.focus, self.wants_new, self.is_wide, self.view = Focus(), False, False, ""
        del self.history[:-1]  # keep the last result, to go back to if this input fails

    def widen(self) -> None:
        """Go back from the search for one topic to the result that the topic is from."""
        if self.input and self.input.broader:
            self.history = list(self.input.broader)
            self.input, self.key, self.focus = self.history[-1].input, new_key(), Focus()
            self.wanted = self.outcome = self.editing = None

    def open_sample(self, name: str) -> None:
        self.open(sample(name))
        assert self.input
        self.input.next_sample = NEXT_PERIOD.get(name, "")
        # a finding that topics match the gold labels says nothing
        if GOLD_COLUMN in self.input.documents[0].columns:
            self.input.questions = ColumnSettings(group_columns=(NO_COLUMN,))
        self.change(**_SAMPLE_SETTINGS.get(name, {}))

    def take_over(self, other: "State") -> None:
        """Continue the work of another tab, or of this one before a reload.

        The other may still be open, so its state is copied.
        """
        works = {step.work: replace(step.work) for step in other.history}
        vars(self).update(vars(_copied(other)))
        self.history = [replace(step, work=works[step.work]) for step in other.history]
        self.focus = _copied(other.focus)
        self.uploads = {slot: _copied(upload) for slot, upload in other.uploads.items()}
        self.forms = {slot: _copied(form) for slot, form in other.forms.items()}
        self.question = None
        self.go_back()

    def change(self, **settings: Any) -> None:
        self.wanted = replace(self.settings, **settings)

    def show(self, result: Result, work: Work, is_edited: bool = False, origin: Result | None = None) -> Step:
        assert self.input
        self.history = [*self.history[-_UNDO_STEPS:], Step(self.input, result, work, is_edited, origin)]
        self.wanted = None
        if self.outcome and not self.outcome.widget:
            self.outcome = None
        if not is_edited:
            self.focus = Focus()
        return self.history[-1]

    def edit(self, result: Result) -> None:
        """Show an edited result, and store it at once.

        A new clustering is not stored, since that would overwrite the saved edits.
        """
        work = self.history[-1].work
        name = work.name
        self.focus.follow(self.history[-1].result, result)
        self.show(result, work, is_edited=True).keep()
        if name != work.name:
            raise CrosstopicError(
                f"{name!r} was deleted or changed elsewhere, so this edit is kept as a draft. Save it again."
            )

    def undo(self) -> None:
        if not self.wanted and self.can_undo:
            self.history.pop()
        last = self.history[-1]
        topic = self.focus.topic if last.input is self.input else None
        self.focus = Focus(topic)
        self.input, self.wanted, self.outcome = last.input, None, None
        last.keep()

    def reopen(self, result: Result, name: str, copy: Copy | None = None) -> None:
        """Show a result that was made elsewhere."""
        documents = result.collection.as_set()
        documents.name = name
        self.open(documents)
        assert self.input
        self.input.prepared = Workbench(result.collection)
        self.show(result, Work(copy), is_edited=copy is not None)

    def resume(self, shelf: Shelf[Result], name: str) -> None:
        """Open a saved analysis or a draft."""
        copy = Copy.read(shelf, name)
        self.reopen(copy.result, shelf.title(copy.name), copy)


def _copied(value: T) -> T:
    """Return a shallow copy of a dataclass, with its dictionaries and sets copied too."""
    twin = shallow_copy(value)
    vars(twin).update({name: part.copy() for name, part in vars(value).items() if type(part) in (dict, set)})
    return twin


def current() -> State:
    state: State = st.session_state.setdefault("state", State())
    return state
