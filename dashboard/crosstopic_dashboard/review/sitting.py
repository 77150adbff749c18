"""What a browser tab is reviewing, and how the user's actions change the result."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from crosstopic import review
from crosstopic.data.classifier import Answer
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic_dashboard.state import Input, State

TEACH, CHECK = "teach", "check"
_SLOT = "review"
_ROWS_AHEAD = 12  # the browser shows these at once, while earlier answers are still being learnt
_ROWS_KEPT_AHEAD = 3

Action = Mapping[str, Any]  # as desk.js sends it
# Learns answers from elsewhere. A chat model gives a result after each round, and the others give one.
Request = Callable[[Result, Progress], Iterable[Result]]


@dataclass(eq=False)
class Sitting:
    source: Input
    size: int  # its number of documents, which splitting changes
    mode: str
    fingerprint: str  # of the texts. The browser keeps unsent answers under it, so it must outlast a restart.
    shown: int | None = None  # the row in view
    ahead: tuple[int, ...] = ()  # the rows to teach that the browser was last sent
    skipped: set[int] = field(default_factory=set)
    waiting: tuple[Action, ...] = ()
    done: tuple[str, ...] = ()  # the ids of the last message's actions, which the browser may send again
    request: Request | None = None
    requests: int = 0  # how many were made
    basis: Result | None = None  # the result that the request started from
    learnt: Result | None = None  # the request's latest result

    def switch(self, mode: str | None) -> None:
        self.mode, self.shown = mode or self.mode, None

    def receive(self, message: Mapping[str, Any]) -> None:
        self.waiting = tuple(message["actions"])
        self.shown = message["shown"] if message["mode"] == self.mode else None

    def requesting(self, request: Callable[[], Request]) -> Callable[[], None]:
        """Return a button's callback, which makes the request only once however often it is clicked."""
        turn = self.requests

        def callback() -> None:
            if self.requests == turn:
                self.request, self.requests = request(), turn + 1

        return callback

    def next_rows(self, result: Result) -> list[int]:
        if self.mode == CHECK:
            return review.rows_to_check(result, _ROWS_AHEAD)
        # The nearest rows keep their turn, so that their translations are ready in time.
        settled = self.skipped | {answer.row for answer in result.answers if not answer.model}
        kept = [row for row in dict.fromkeys([self.shown, *self.ahead]) if row is not None and row not in settled]
        fresh = review.rows_to_teach(result, _ROWS_AHEAD, skip=self.skipped)
        self.ahead = tuple(dict.fromkeys([*kept[:_ROWS_KEPT_AHEAD], *fresh]))
        return list(self.ahead)


def sitting_of(state: State) -> Sitting:
    """Return the tab's sitting. A new one goes on in the mode of the last answer."""
    assert state.step
    sitting: Sitting | None = state.forms.get(_SLOT)
    if not sitting or sitting.source is not state.input or sitting.size != len(state.step.result.documents):
        result = state.step.result
        texts = "\0".join(document.text for document in result.documents).encode(errors="replace")
        mode = CHECK if result.answers and result.answers[-1].is_check else TEACH
        sitting = Sitting(state.step.input, len(result.documents), mode, sha256(texts).hexdigest()[:16])
        state.forms[_SLOT] = sitting
    return sitting


def own_answer(result: Result, row: int) -> Answer | None:
    """Return a person's latest answer for the row."""
    return next((answer for answer in reversed(result.answers) if answer.row == row and not answer.model), None)


def labels_of(result: Result, answer: Answer) -> list[str]:
    labels = {topic.id: topic.label for topic in review.topics(result)}
    return [labels[id] for id in answer.topics]


def after(result: Result, action: Action) -> Result:
    """Return the result after one action. Doing it twice changes nothing more, so it may be sent again."""
    if action["kind"] == "answer":
        own = own_answer(result, action["row"])
        if own and not own.unasked and labels_of(result, own) == action["labels"]:
            return result
        learn = review.check if action["mode"] == CHECK else review.teach
        return learn(result, {action["row"]: action["labels"]}, describe=False)
    if action["kind"] == "undo" and result.answers and result.answers[-1].row == action["row"]:
        return review.undo(result, describe=False)
    if action["kind"] == "add" and all(topic.label != action["label"] for topic in review.topics(result)):
        return review.add_category(result, action["line"])
    return result
