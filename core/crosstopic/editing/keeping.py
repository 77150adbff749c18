"""Keeping the user's edits when the same rows are clustered again, such as into fewer or more topics."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from crosstopic.analysis.classifying import classified, topics_of
from crosstopic.data.arrays import Ints, Mask
from crosstopic.data.classifier import Answer
from crosstopic.data.clusters import OTHER, Cluster
from crosstopic.editing.reclassifying import described, draft_of, followed
from crosstopic.errors import CrosstopicError
from crosstopic.formatting import counted, listed
from crosstopic.result import Result

_SAME_SHARE = 0.8  # a name is still true of a topic if it was given to this share of the topic's texts
_MAX_NAMES_IN_NOTICE = 4


def has_same_rows(first: Result, second: Result) -> bool:
    return [document.text for document in first.documents] == [document.text for document in second.documents]


def keep_edits(edited: Result, fresh: Result) -> Result:
    """Return `fresh`, another clustering of the same rows, with the edits of `edited`. Notices say what is lost.

    - A topic that the user merged, split or gathered stays as it is.
    - A moved text goes with the topic that it was moved to.
    - A name goes to the topic with the same texts, or else to its largest part. A named topic that is now only a
      part of a larger one becomes a sub-topic of that.
    - An answer of a review holds, unless its topic is now divided.
    """
    if not has_same_rows(edited, fresh):
        raise CrosstopicError("Edits can only be kept in a clustering of the same rows.")
    if not edited.answers and not any(_is_users(edited, c) or c.named_by == "chat" for *_, c in edited.walk()):
        return fresh
    keeper = _Keeper(edited, fresh)
    keeper.keep_shaped_topics()
    if not (edited.classifier or fresh.classifier):  # a classifier places the answered rows itself
        keeper.keep_moves()
    keeper.keep_names()
    keeper.remove_lone_subtopics()
    kept = replace(followed(fresh, keeper.draft.finish()), shaped=frozenset(keeper.shaped))
    kept, notices = _with_answers(edited, kept)
    return replace(kept, notices=(*keeper.notices(), *notices, *kept.notices))


class _Keeper:
    """A draft of the fresh topics, to which the edits are applied one kind after another."""

    def __init__(self, edited: Result, fresh: Result) -> None:
        self.edited, self.draft = edited, draft_of(fresh)
        self.old_top = np.array(edited.assignments)[self.draft.features.corpus.rows]  # by text
        self.may_add_topics = not fresh.classifier  # with categories, the classifier decides the top level
        self.copied: set[int] = set()  # old ids
        self.shaped: set[int] = set()  # new ids
        self.named = {id for id, new in self.draft.names.items() if new and new.named_by == "user"}  # new ids
        self.unchanged: list[str] = []
        self.divided: list[str] = []
        self.lost: list[str] = []

    def keep_shaped_topics(self) -> None:
        for topic in self.edited.clusters:
            if topic.id in self.edited.shaped and not self._is_category(topic):
                self._keep_whole(topic)

    def keep_moves(self) -> None:
        rows = [answer.row for answer in _answers_with_text(self.edited, self.draft.result)]
        moved = np.unique(self.draft.features.corpus.position[rows])
        for id in set(self.old_top[moved].tolist()) - self.copied:
            texts, top = moved[self.old_top[moved] == id], self._tops()
            others = np.setdiff1d(np.flatnonzero(self.old_top == id), moved)
            if id == OTHER:
                self.draft.leaf[texts] = OTHER
            elif homes := self._parts(id) or _majority(top[others]):
                texts = texts[~np.isin(top[texts], homes)]
                numbered = np.select([top == home for home in homes], list(range(len(homes))), OTHER)
                self.draft.leaf[texts] = np.array(homes)[self.draft.features.space.nearest(numbered)[0][texts]]
            else:
                self._keep_whole(self.edited.find(id))

    def keep_names(self) -> None:
        for *above, old in self.edited.walk():
            is_users = _is_users(self.edited, old)
            if old.id in self.copied or self._is_category(old) or not (is_users or old.named_by == "chat"):
                continue
            texts = self.draft.texts_of(old)
            if (same := self._same_topic(texts)) is not None:
                self._name(same, old)
            elif not is_users:
                continue
            elif not above and (parts := [id for id in self._parts(old.id, _SAME_SHARE) if id not in self.named]):
                self._name(parts[0], replace(old, summary=""))
                self.divided.append(old.label)
            elif homes := _majority((top := self._tops())[texts]):
                self.draft.leaf[texts[top[texts] == homes[0]]] = id = self.draft.add(homes[0])
                self._name(id, old)
            else:
                self._keep_whole(old)

    def remove_lone_subtopics(self) -> None:
        """Remove each sub-topic that the edits have left with all the texts of its topic."""
        sizes = self._sizes(self.draft.leaf != OTHER)
        for id, parent in self.draft.parents.items():
            if parent is not None and id not in self.named and sizes[id] == sizes[parent]:
                self.draft.leaf[self.draft.leaf == id] = parent

    def notices(self) -> Iterator[str]:
        if self.unchanged:
            yield f"Kept as you made it: {_quoted(self.unchanged)}. The new settings apply to the other texts."
        if self.divided:
            yield f"The new settings divide {_quoted(self.divided)}. Your name went to the largest part."
        if self.lost:
            yield f"Your edits of {_quoted(self.lost)} could not be kept beside the categories."

    def _keep_whole(self, topic: Cluster) -> None:
        """Copy the topic to the top level, with its sub-topics."""
        if not self.may_add_topics:
            self.lost.append(topic.label)
            return
        texts, top = self.draft.texts_of(topic), self._tops()
        for id in set(top[texts].tolist()) - {OTHER}:
            rest = np.setdiff1d(own := np.flatnonzero(top == id), texts)
            if len(rest) < _SAME_SHARE * len(own) and id not in self.named:
                self.draft.names[id] = None
            if (self.old_top[rest] == OTHER).all():  # outliers are no topic without the texts that they joined
                self.draft.leaf[rest] = OTHER
        self._copy(topic, None)
        self.unchanged.append(topic.label)

    def _copy(self, topic: Cluster, parent: int | None) -> None:
        self.draft.leaf[self.draft.texts_of(topic)] = id = self.draft.add(parent)
        self._name(id, topic)
        self.copied.add(topic.id)
        for child in topic.children:
            self._copy(child, id)

    def _name(self, id: int, old: Cluster) -> None:
        names = self.draft.names
        names |= {
            other: None for other, new in names.items() if new and new.label.casefold() == old.label.casefold()
        }
        names[id] = old
        self.named.add(id)
        if old.id in self.edited.shaped:
            self.shaped.add(id)

    def _same_topic(self, texts: Ints) -> int | None:
        """Return the new topic or sub-topic with about these texts, if there is one that has no name of hers."""
        # Outliers that a level has placed do not make it another topic.
        sizes, shared = (self._sizes(leaves) for leaves in (self.old_top != OTHER, texts))
        for id, count in shared.most_common():
            if count >= _SAME_SHARE * max(len(texts), sizes[id]) and id not in self.named:
                return id
        return None

    def _sizes(self, texts: Ints | Mask) -> Counter[int]:
        """Return how many of the texts each topic and sub-topic has. A topic comes before its sub-topics."""
        sizes: Counter[int] = Counter()
        for leaf, count in Counter(self.draft.leaf[texts].tolist()).items():
            sizes.update(dict.fromkeys(reversed(self.draft.ancestry(leaf)), count))
        return sizes

    def _tops(self) -> Ints:
        """Return each text's present topic on the top level."""
        leaves, places = np.unique(self.draft.leaf, return_inverse=True)
        return np.array([(self.draft.ancestry(leaf) or [OTHER])[-1] for leaf in leaves.tolist()])[places]

    def _parts(self, old_id: int, share: float = 0.5) -> list[int]:
        return _parts(old_id, self.old_top, self._tops(), share)

    def _is_category(self, topic: Cluster) -> bool:
        """Return whether the topic was or is now a category. Those are up to the settings."""
        topics = (*topics_of(self.edited), *topics_of(self.draft.result))
        return any(other.is_category and other.label == topic.label for other in topics)


def _with_answers(edited: Result, new: Result) -> tuple[Result, list[str]]:
    """Return the result with the old answers in terms of its topics, and notices about those that are lost."""
    old = _answers_with_text(edited, new)
    if not (old and (edited.classifier or new.classifier)):  # they only record moves, which were made again
        tops = ((answer.row, new.assignments[answer.row]) for answer in old)
        return replace(new, answers=tuple(Answer(row, (top,) * (top != OTHER)) for row, top in tops)), []
    heirs = _heirs(edited, new)
    answers = []
    for answer in old:
        given = tuple(dict.fromkeys(heirs[id] for id in answer.topics if id in heirs))
        asked = {heir for id, heir in heirs.items() if id not in answer.unasked}
        unasked = tuple(topic.id for topic in topics_of(new) if topic.id not in {*asked, *given})
        answers.append(replace(answer, topics=given, unasked=unasked))
    taught = described(classified(replace(new, answers=tuple(answers))))
    rows = {answer.row for answer in old if not heirs.keys() >= set(answer.topics)}
    labels = [t.label for t in topics_of(edited) if t.id not in heirs and any(t.id in a.topics for a in old)]
    notice = (
        f"Your answers on {_quoted(labels)}, for {counted(len(rows), 'text')}, do not apply to the new topics."
    )
    return taught, [notice] * bool(rows)


def _answers_with_text(edited: Result, new: Result) -> list[Answer]:
    position = new.features().corpus.position
    return [answer for answer in edited.answers if position[answer.row] >= 0]


def _heirs(edited: Result, new: Result) -> dict[int, int]:
    """Return for each old topic the new one that holds it. One that is divided has none."""
    old_top, new_top = np.array(edited.assignments), np.array(new.assignments)
    categories = {topic.label: topic.id for topic in topics_of(new) if topic.is_category}
    new_top[np.isin(new_top, list(categories.values()))] = OTHER  # she was not asked about a new category
    heirs = {}
    for topic in topics_of(edited):
        if topic.label in categories:
            heirs[topic.id] = categories[topic.label]
        elif len(_parts(topic.id, old_top, new_top)) < 2 and (homes := _majority(new_top[old_top == topic.id])):
            heirs[topic.id] = homes[0]
    return heirs


def _parts(old_id: int, old_top: Ints, new_top: Ints, share: float = 0.5) -> list[int]:
    """Return the new topics that have more than this share of their texts from the old one, the largest first."""
    sizes, shared = Counter(new_top[old_top != OTHER].tolist()), Counter(new_top[old_top == old_id].tolist())
    return [id for id, count in shared.most_common() if id != OTHER and count > share * sizes[id]]


def _majority(tops: Ints) -> list[int]:
    """Return a list with the topic that has more than half of these texts, or an empty one."""
    return [id for id, count in Counter(tops.tolist()).most_common(1) if id != OTHER and 2 * count > len(tops)]


def _is_users(result: Result, topic: Cluster) -> bool:
    return topic.named_by == "user" or topic.id in result.shaped


def _quoted(labels: list[str]) -> str:
    return listed([f"“{label}”" for label in labels], _MAX_NAMES_IN_NOTICE, "other topic")
