"""Adding categories to a result that exists."""

from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.analysis.classifying import by_document, classifier_of
from crosstopic.categories.from_names import guess_from_names
from crosstopic.data.classifier import Classifier, Topic
from crosstopic.editing.edits import rename
from crosstopic.errors import CrosstopicError
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.settings.categories import name_of, own_categories


def with_category(result: Result, category: Any, progress: Progress) -> Result:
    """Return the result with further categories in its settings and classifier, but not yet applied.

    A found topic of the same name becomes the category, and keeps its id, its texts and its answers.
    """
    if not (added := own_categories(category)):
        raise CrosstopicError("Give the new category a name.")
    result, names = replace(result, classifier=classifier_of(result)), list(map(name_of, added))
    lines = own_categories([*(line for line in result.settings.categories if name_of(line) not in names), *added])
    for name in names:
        result = _with_topic(result, name)
    classifier, encoded = classifier_of(result), result.prepared.encoded(result, progress)
    fresh = by_document(guess_from_names(encoded, lines, result.text_assignments(), progress), result)
    guess, place = classifier.guess(len(result.documents)), {name_of(line): n for n, line in enumerate(lines)}
    # Where a new category fits best, the others keep only what their names earn beside it.
    is_taken = fresh.argmax(axis=1) >= len(lines) - len(added)
    for column, topic in enumerate(classifier.topics):
        if topic.label in names:
            guess[:, column] = np.maximum(guess[:, column], fresh[:, place[topic.label]])
        elif topic.label in place:
            guess[is_taken, column] = np.minimum(guess[is_taken, column], fresh[is_taken, place[topic.label]])
    settings = replace(result.settings, categories=lines)
    return replace(result, settings=settings, classifier=Classifier.of(list(classifier.topics), guess))


def _with_topic(result: Result, name: str) -> Result:
    """Return the result with a category of this name in its classifier. The earlier answers say nothing of it."""
    classifier = classifier_of(result)
    same = next((topic for topic in classifier.topics if topic.label.casefold() == name.casefold()), None)
    if same and not same.is_category:
        result = rename(result, same.id, name) if result.membership.size_of(same.id) else result
        topics = (Topic(same.id, name, is_category=True) if t is same else t for t in classifier.topics)
        return replace(result, classifier=replace(classifier, topics=tuple(topics)))
    if same or any(path[-1].label.casefold() == name.casefold() for path in result.walk()):
        raise CrosstopicError(f"A topic is called {name!r} already. Choose another name.")
    id, guess = result.next_id, np.pad(classifier.guess(len(result.documents)), [(0, 0), (0, 1)])
    if baseline := result.baseline:
        baseline = replace(
            baseline, answers=[replace(old, unasked=[*old.unasked, id]) for old in baseline.answers]
        )
    return replace(
        result,
        classifier=Classifier.of([*classifier.topics, Topic(id, name, is_category=True)], guess),
        answers=tuple(replace(answer, unasked=(*answer.unasked, id)) for answer in result.answers),
        highest_id=id,
        baseline=baseline,
    )
