"""The user's selection in the panes of a result: the topic, the filter and the ticked texts."""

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
    chart: str = ""  # the chart in which they were chosen, which they do not filter


@dataclass
class Focus:
    topic: int | None = None  # None is the overview
    point: int | None = None  # the place of the topic's key point whose texts are shown
    part: Part | None = None
    words: str = ""  # the filter's text
    keyword: str = ""  # the last one clicked in the chart of keywords
    by_meaning: bool = False
    ticked: set[int] = field(default_factory=set)  # rows, to be moved
    shown: int = PAGE
    why: int | None = None  # the row whose topic is being explained
    tool: str = ""  # the open tool of the Edit menu
    key: str = field(default_factory=new_key)  # a new key resets the filter's box

    def choose(self, topic: int | None, point: int | None = None) -> None:
        if topic != self.topic:  # or texts that are out of sight would be moved
            self.ticked = set()
        self.topic, self.point, self.shown, self.why, self.tool = topic, point, PAGE, None, ""

    def narrow(self, part: Part | None = None, words: str = "") -> None:
        self.part, self.words, self.ticked, self.shown, self.key = part, words, set(), PAGE, new_key()
        self.by_meaning, self.point = False, None

    def follow(self, before: Result, after: Result) -> None:
        """Update the selection after an edit. A new topic is opened, unless it is a sub-topic of the open one."""
        old = {path[-1].id for path in before.walk()}
        made = [path for path in after.walk() if path[-1].id not in old and path[-1] is not after.other]
        if self.ticked:
            self.narrow()
        self.choose(made[0][-1].id if made and self.topic not in [c.id for c in made[0]] else self.topic)
