"""What the panes of a result are looking at."""

import secrets
from dataclasses import dataclass, field

from crosstopic.result import Result

PAGE = 20  # texts


def new_key() -> str:
    return secrets.token_hex(4)


@dataclass(frozen=True, eq=False)
class Part:
    """Rows that were chosen in a chart."""

    label: str
    rows: frozenset[int]
    chart: str = ""  # in which they were chosen, and which therefore stays whole


@dataclass
class Focus:
    topic: int | None = None  # None is the overview
    part: Part | None = None
    words: str = ""  # of the filter
    keyword: str = ""  # the last that was clicked in its chart
    by_meaning: bool = False
    ticked: set[int] = field(default_factory=set)  # rows, to be moved
    shown: int = PAGE
    why: int | None = None  # the row whose place is explained
    tool: str = ""  # of the Edit menu
    key: str = field(default_factory=new_key)  # a new one makes the filter's box start afresh

    def choose(self, topic: int | None) -> None:
        self.topic, self.shown, self.why, self.tool = topic, PAGE, None, ""

    def narrow(self, part: Part | None = None, words: str = "") -> None:
        self.part, self.words, self.ticked, self.shown, self.key = part, words, set(), PAGE, new_key()
        self.by_meaning = False

    def follow(self, before: Result, after: Result) -> None:
        """After an edit. A new topic is opened, unless it is a sub-topic of the one that is open."""
        old = {path[-1].id for path in before.walk()}
        made = [path for path in after.walk() if path[-1].id not in old and path[-1] is not after.other]
        if self.ticked:
            self.narrow()
        self.choose(made[0][-1].id if made and self.topic not in [c.id for c in made[0]] else self.topic)
