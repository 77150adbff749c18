"""One row of evidence for each candidate name. `scoring.py` weighs it, so nothing is decided here."""

from collections.abc import Sequence

import numpy as np

from crosstopic.data.arrays import Floats
from crosstopic.features.space import unit
from crosstopic.naming.candidates import Candidate
from crosstopic.naming.scoring import Evidence
from crosstopic.naming.topic_meanings import TopicMeaning
from crosstopic.naming.topic_texts import TopicTexts

_MIN_DISAGREEMENT = 0.03  # the negative product of two sentiments, from which they are opposed


def word_evidence(topic: TopicTexts, names: Sequence[Candidate]) -> Evidence:
    """Return what the words of the names and of the texts show. It needs no encoder."""
    corpus, shares = topic.features.corpus, topic.copies / topic.copies.sum()
    overlap, negated = topic.overlap([name.stems for name in names])
    rows, with_any, with_all = [], (overlap > 0) @ shares, np.isclose(overlap, 1) @ shares
    for name in names:
        wording, content = name.wording, set(name.wording.stems) - topic.stems.subject
        rarest = min(map(topic.rows.item, name.stems), default=0) * (len(name.stems) >= len(content))
        shows_capitals = name.language != "de" and name.theme is None
        rows.append(
            {
                "root of share with rarest word": min(rarest / max(topic.rows_in[name.language], 1), 1) ** 0.5,
                "salience": sum(map(topic.salience.item, name.stems)) ** 0.5,
                "stands alone": name.whole,
                "log words": np.log(max(wording.words, 1)),
                "log content words": np.log1p(len(content)),
                "log letters a word": np.log(len(name.label) / max(wording.words, 1)),
                "has the subject": len(content) < len(set(wording.stems)),
                "capitals": len(wording.capitalised[1:]) / max(len(wording.stems) - 1, 1) * shows_capitals,
                "opens with stop word": wording.opens_with_stop_word,
            }
        )
    return {key: np.array([row[key] for row in rows], float) for key in rows[0]} | {
        "share with any word": with_any,
        "overlap": overlap @ shares,
        "all words short of half": (0.5 - with_all).clip(0),
        "all words given any": (with_all + 0.02) / (with_any + 0.02),
        "opposed": (negated > 0) @ shares * [not name.wording.is_negated for name in names],
        "best salience": topic.salience.max(initial=0) ** 0.5,
        "log texts": np.log(len(topic.texts)),
        "is search": bool(corpus.queries),
    }


def meaning_evidence(
    meaning: TopicMeaning, names: Sequence[Candidate], encoded: Floats, rivals: Floats
) -> Evidence:
    """Return what the embeddings show. `rivals` are the other topics' centroids. A theme has its own vector."""
    index, themes = meaning.index, [name.theme or 0 for name in names]
    is_theme = np.array([name.theme is not None for name in names])
    vectors = np.where(is_theme[:, None], index.vectors[themes], unit(encoded - index.usual_name))
    cosines, breadth = vectors @ meaning.vectors.T, np.log(index.families[themes].sum(axis=1)) * is_theme
    stated = [index.themes[theme].stance / 2 for theme in themes]  # `stance` gives about a half for an opinion
    stances = np.where(is_theme, stated, index.stance([name.label for name in names], encoded))
    agreement = np.outer(stances, meaning.stances)
    return {
        "cosine": (cosines / meaning.reference).clip(0, 1).mean(axis=1),
        "contrast": vectors @ meaning.contrast,
        "votes": meaning.votes[themes] ** 0.5 * is_theme,
        "breadth": breadth,
        "breadth by cohesion": breadth * meaning.cohesion,
        "stance agrees": agreement.clip(0).mean(axis=1),
        "opposed": (agreement < -_MIN_DISAGREEMENT).mean(axis=1),
        "cohesion": meaning.cohesion,
        "cosine of best theme": (index.vectors @ meaning.centroid).max(),
        "likeness to rival": (rivals @ meaning.centroid).max(initial=0),
    }
