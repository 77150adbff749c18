"""Adding a category to a result that exists."""

from dataclasses import replace
from typing import Any

import numpy as np

from crosstopic.analysis.classifying import by_document, classifier_of
from crosstopic.categories.from_names import guess_from_names
from crosstopic.data.classifier import Classifier, Topic
from crosstopic.errors import CrosstopicError
from crosstopic.progress import Progress
from crosstopic.result import Result
from crosstopic.settings.categories import name_of, own_categories


def with_category(result: Result, category: Any, progress: Progress) -> Result:
    """Return the result with further categories in its settings and classifier, but not yet applied."""
    classifier, added = classifier_of(result), own_categories(category)
    names = list(map(name_of, added))
    taken = {topic.label.casefold() for topic in classifier.topics}
    taken |= {path[-1].label.casefold() for path in result.walk()}
    if not added:
        raise CrosstopicError("Give the new category a name.")
    if repeated := [name for name in names if name.casefold() in taken]:
        raise CrosstopicError(f"A topic is called {repeated[0]!r} already. Choose another name.")
    lines = own_categories([*(line for line in result.settings.categories if name_of(line) not in names), *added])
    topics = [Topic(result.next_id + number, name, is_category=True) for number, name in enumerate(names)]

    encoded = result.prepared.encoded(result, progress)
    fresh = by_document(guess_from_names(encoded, lines, result.text_assignments(), progress), result)
    guess = classifier.guess(len(result.documents))
    # Where a new category fits best, the others keep only what their names earn beside it.
    is_taken = fresh.argmax(axis=1) >= len(lines) - len(added)
    place = {name_of(line): number for number, line in enumerate(lines)}
    for column, topic in enumerate(classifier.topics):
        if topic.label in place:
            guess[is_taken, column] = np.minimum(guess[is_taken, column], fresh[is_taken, place[topic.label]])
    ids = [topic.id for topic in topics]
    earlier = result.baseline.answers if result.baseline else []
    earlier = [replace(answer, unasked=[*answer.unasked, *ids]) for answer in earlier]
    return replace(
        result,
        settings=replace(result.settings, categories=lines),
        classifier=Classifier.of([*classifier.topics, *topics], np.hstack([guess, fresh[:, -len(added) :]])),
        answers=tuple(replace(answer, unasked=(*answer.unasked, *ids)) for answer in result.answers),
        highest_id=ids[-1],
        baseline=result.baseline and replace(result.baseline, answers=earlier),
    )
