"""What an analysis keeps of its classifier: the topics, the first guess, the answers and the checked shares."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from crosstopic.data.arrays import Floats


@dataclass(frozen=True)
class Topic:
    """A topic that a text can be given. Unlike a cluster, it also exists while no text has it."""

    id: int
    label: str
    is_category: bool = False  # a text that fits a category is not also given a topic that was found
    named_by: str = "user"


@dataclass(frozen=True)
class Answer:
    """All the topics of one document, as a person or a chat model gave them."""

    row: int
    topics: tuple[int, ...]  # ids, the main one first
    model: str = ""  # the chat model that answered; empty for a person
    is_check: bool = False  # the row was drawn at random
    unasked: tuple[int, ...] = ()  # ids of topics that were added later, so that it says nothing about them


@dataclass(frozen=True)
class CheckedShare:
    """A topic's share of the input rows as a random check shows it. The intervals are of 95%."""

    share: float
    low: float
    high: float
    checked: int  # the sampled rows that the classifier had put in the topic
    precision: float | None  # the share of those that were right
    precision_low: float | None
    precision_high: float | None


@dataclass(frozen=True)
class Classifier:
    """The topics, and each document's probability of each before any answer. The answers correct that guess."""

    topics: tuple[Topic, ...]
    packed_guess: bytes = field(repr=False)  # (documents, topics), as 16-bit floats

    @classmethod
    def of(cls, topics: "list[Topic]", guess: "Floats") -> "Classifier":
        return cls(tuple(topics), guess.astype("<f2").tobytes())

    def guess(self, documents: int) -> "Floats":
        """Return the (documents, topics) matrix of probabilities."""
        import numpy as np

        return np.frombuffer(self.packed_guess, "<f2").reshape(documents, len(self.topics)).astype(np.float32)

    @property
    def columns(self) -> dict[int, int]:
        """Return each topic's column, by id."""
        return {topic.id: column for column, topic in enumerate(self.topics)}


@dataclass(frozen=True)
class Sample:
    """Some of an analysis's texts as they were compared. A classifier for later texts learns from them."""

    rows: list[int]
    wordings: list[str] = field(repr=False)
    packed_vectors: bytes = field(repr=False)  # (rows, width), as 16-bit floats; empty without embeddings
