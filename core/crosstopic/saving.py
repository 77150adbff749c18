"""Converting a result to and from its stored JSON. docs/storage.md describes the fields."""

from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import asdict, astuple, replace
from typing import Any

from crosstopic.analysis.analysis import LazyFeatures
from crosstopic.data.baseline import Baseline, EarlierAnswer, EarlierTopic
from crosstopic.data.classifier import Answer, CheckedShare, Classifier, Sample, Topic
from crosstopic.data.clusters import OTHER, Cluster, KeyPoint, TopicModel, Weighted
from crosstopic.data.documents import Collection
from crosstopic.result import Result
from crosstopic.settings.clustering import Settings
from crosstopic.settings.columns import ColumnSettings
from crosstopic.settings.themes import own_themes
from crosstopic.storage.formats import set_from_json, set_to_json
from crosstopic.storage.shelves import Drafts, Shelf


def result_to_json(result: Result) -> dict[str, Any]:
    collection = result.collection
    return {
        "set": set_to_json(collection.as_set()),
        "languages": collection.languages,
        "distinct": collection.distinct,
        "position": collection.position,
        "is_split_by_settings": collection.split_by is not None,
        "untranslated": sorted(collection.untranslated),
        "settings": result.settings.as_json(),
        "clusters": [asdict(cluster) for cluster in result.clusters],
        "topics": vars(result.topics) if result.topics else None,
        "notices": result.notices,
        "confidence": result.confidence,
        "clutter": result.clutter,
        "recurring": result.recurring,
        "highest_id": result.highest_id,
        "baseline": asdict(result.baseline) if result.baseline else None,
        "questions": vars(result.questions),
        "vectors": _vectors_as_text(result),
        "classifier": _classifier_to_json(result.classifier) if result.classifier else None,
        "answers": [astuple(answer) for answer in result.answers],
        "checked": [[id, vars(share)] for id, share in result.checked.items()],
        "first_topics": list(result.first_topics.items()),
        "shaped": sorted(result.shaped),
    }


def result_from_json(content: Mapping[str, Any], name: str = "") -> Result:
    rows = set_from_json(content["set"])
    collection = Collection(
        list(rows),
        content["languages"],
        content["distinct"],
        content["position"],
        rows.query,
        rows.query_translations,
        tuple(rows.notices),
        frozenset(content["untranslated"]),
        rows.reading,
        wordings=rows.wordings,
    )
    stored = {"keep_clutter": True} | content["settings"]  # version 1 compared the texts as given
    stored |= {name: tuple(value) for name, value in stored.items() if isinstance(value, list)}
    settings = Settings(**stored | {"themes": own_themes(stored.get("themes", ()))})
    if content.get("is_split_by_settings", settings.split):
        collection = replace(collection, split_by=settings.clutter_choices)
    if vectors := content.get("vectors"):
        settings = replace(
            settings, options={**settings.options, "vectors": _vectors_from_text(vectors, len(rows))}
        )
    if topics := content["topics"]:
        words = {language: list(map(_weighted, lists)) for language, lists in topics["words"].items()}
        topics = TopicModel(**topics | {"words": words})
    return Result(
        collection,
        settings,
        list(map(_cluster, content["clusters"])),
        topics,
        tuple(content["notices"]),
        content.get("confidence"),
        content.get("highest_id", OTHER),
        content.get("clutter", {}),
        recurring=content.get("recurring", {}),
        baseline=_baseline(content["baseline"]) if content.get("baseline") else None,
        questions=ColumnSettings().changed(content.get("questions", {})),
        classifier=_classifier(content["classifier"]) if content.get("classifier") else None,
        answers=tuple(
            Answer(row, tuple(ids), model, is_check, tuple(unasked))
            for row, ids, model, is_check, unasked in content.get("answers", ())
        ),
        checked={id: CheckedShare(**share) for id, share in content.get("checked", ())},
        first_topics=dict(content.get("first_topics", ())),
        shaped=frozenset(content.get("shaped", ())),
        prepared=LazyFeatures(sample=_sample(content["sample"]) if content.get("sample") else None),
    )


def _with_sample(result: Result) -> dict[str, Any]:
    """Return the JSON with the sample that `assign` learns from, if the texts are prepared already."""
    from crosstopic.analysis.sampling import sample_of

    if not (result.prepared.is_ready or result.prepared.stored_sample):
        return result_to_json(result)
    sample = sample_of(result)
    vectors = b64encode(sample.packed_vectors).decode()
    return result_to_json(result) | {"sample": {"rows": sample.rows, "texts": sample.wordings, "vectors": vectors}}


def _sample(fields: dict[str, Any]) -> Sample:
    return Sample(fields["rows"], fields["texts"], b64decode(fields["vectors"]))


def _classifier_to_json(classifier: Classifier) -> dict[str, Any]:
    return {"topics": list(map(vars, classifier.topics)), "guess": b64encode(classifier.packed_guess).decode()}


def _classifier(fields: dict[str, Any]) -> Classifier:
    return Classifier(tuple(Topic(**topic) for topic in fields["topics"]), b64decode(fields["guess"]))


def _vectors_as_text(result: Result) -> str | None:
    """Return the user's own vectors in Base64, or None.

    They are stored because later edits need the same vectors.
    """
    if (vectors := result.settings.options.get("vectors")) is None:
        return None
    from crosstopic.features.embeddings import own_vectors

    return b64encode(own_vectors(vectors, len(result.documents)).astype("<f4").tobytes()).decode()


def _vectors_from_text(text: str, rows: int) -> Any:
    import numpy as np

    return np.frombuffer(b64decode(text), "<f4").reshape(rows, -1)


def _cluster(fields: dict[str, Any]) -> Cluster:
    keywords = {language: _weighted(words) for language, words in fields["keywords_by_language"].items()}
    children = list(map(_cluster, fields["children"]))
    points = [KeyPoint(**point) for point in fields.get("key_points", ())]
    return replace(Cluster(**fields), keywords_by_language=keywords, children=children, key_points=points)


def _baseline(fields: dict[str, Any]) -> Baseline:
    answers = [EarlierAnswer(**answer) for answer in fields.get("answers", ())]
    return replace(Baseline(**fields), topics=[EarlierTopic(**t) for t in fields["topics"]], answers=answers)


def _weighted(pairs: list[list[Any]]) -> Weighted:
    return [(word, weight) for word, weight in pairs]


analyses = Shelf("analyses", "analysis", _with_sample, result_from_json)
# A draft is written after every edit, so it goes without the sample.
drafts = Drafts("drafts", "draft", result_to_json, result_from_json)
