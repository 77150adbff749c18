"""The words that tell checked figures from estimates, the same on every page and in every export."""

from typing import NamedTuple

from crosstopic.analysis.analysis import Analysis
from crosstopic.formatting import counted, listed, per_cent
from crosstopic.settings.categories import name_of


class Vouched(NamedTuple):
    """What a check says of one topic."""

    share: str  # "14%"
    interval: str  # "9% to 20%"
    right: str  # the share of the program's choices that were right, or "" if the sample had none of them
    right_interval: str
    sampled: int  # how many of the topic's texts were checked

    @property
    def rightness(self) -> str:
        """A sentence on how right the program was by itself. The texts that a person answered are right anyway."""
        if not self.right:
            return "The check included no text that the program had put in this topic."
        sampled = counted(self.sampled, "checked text")
        return (
            f"Of {sampled} that the program had put in this topic, {self.right} belonged ({self.right_interval})."
        )


def vouched(result: Analysis, topic: int) -> Vouched | None:
    """Return the checked figures of the topic with this id, or None if its share is only an estimate."""
    if not (found := result.checked.get(topic)):
        return None
    right = "", ""
    if found.precision is not None and found.precision_low is not None and found.precision_high is not None:
        right = per_cent(found.precision), _interval(found.precision_low, found.precision_high)
    return Vouched(per_cent(found.share), _interval(found.low, found.high), *right, found.checked)


def share_of(result: Analysis, topic: int) -> float:
    """Return the share to quote for the topic with this id: the checked one, or else that of its rows."""
    found = result.checked.get(topic)
    return found.share if found else result.membership.size_of(topic) / result.size


def corrected(result: Analysis, topic: int, share: float) -> float:
    """Return the topic's share of a group or period, scaled as the check scaled its share of all rows.

    This is the ratio estimator. A check has too few texts to correct each group by itself.
    """
    size = result.membership.size_of(topic) if topic in result.checked else 0
    return float(min(1, share * result.checked[topic].share * result.size / size) if size else share)


def answered_by(result: Analysis) -> list[str]:
    """Return for each document who gave its topics: "person", "person (check)", "model: NAME", or "".

    An answer holds for the copies of its text too.
    """
    position = result.collection.position
    names = {
        position[answer.row]: f"model: {answer.model}" if answer.model else "person"
        for answer in sorted(result.answers, key=lambda answer: not answer.model)
        if position[answer.row] >= 0
    }
    checked = {answer.row for answer in result.answers if answer.is_check}
    return [names.get(place, "") + " (check)" * (row in checked) for row, place in enumerate(position)]


def assurance(result: Analysis) -> str:
    """Return a sentence or two on how far the shares can be trusted, and on who taught the topics."""
    checked = {answer.row for answer in result.answers if answer.is_check}
    by_person = {answer.row for answer in result.answers if not answer.model}
    by_model = {answer.row for answer in result.answers} - by_person
    checks, teachers = result.count(checked), []
    if taught := by_person - checked:
        teachers.append(f"{counted(len(taught), 'further answer' if checked else 'answer')} by a person")
    if by_model:
        teachers.append(counted(len(by_model), "model-labelled answer"))
    learnt = f" The sorting learnt from {listed(teachers)}." if teachers else ""
    if not result.checked:
        reason = f"only {counted(checks, 'text')} had a random check" if checks else "nobody has checked them"
        return f"The shares are estimates: a program sorted the texts, and {reason}.{learnt}"
    rest = " The others are estimates." if any(topic.id not in result.checked for topic in result.clusters) else ""
    return (
        f"A person checked {counted(checks, 'text')}, drawn at random. A share with a range is corrected by that "
        f"check, and the range is its 95% interval.{rest}{learnt}"
    )


def news(before: Analysis, after: Analysis) -> str:
    """Return a sentence on the answers and the categories that `after` has gained or lost."""
    known = set(before.answers)
    added = [answer for answer in after.answers if answer not in known]
    is_by_model = all(answer.model for answer in added)
    noun = "model-labelled answer" if is_by_model else "answer"
    said = f"Took {counted(len(added), noun)}." if added else "There was no new answer."
    if (removed := len(before.answers) - len(after.answers)) > 0:
        said = f"Took back {counted(removed, 'answer')}."
    if is_by_model and added[1:] and len({answer.topics for answer in added}) == 1:
        said += " The model gave every text the same answer, so it may be too small for this."
    if not added and removed <= 0 and (dropped := len(before.clusters) - len(after.clusters)) > 0:
        said = f"Left out {counted(dropped, 'topic')}. Their texts are in Other, unless they have a category."
    old = set(map(name_of, before.settings.categories))
    names = [f"“{name}”" for name in map(name_of, after.settings.categories) if name not in old]
    return f"{said} New categories: {listed(names, 12)}." if names else said


def _interval(low: float, high: float) -> str:
    return f"{per_cent(low)} to {per_cent(high)}"
