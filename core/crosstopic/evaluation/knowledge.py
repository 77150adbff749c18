"""The outside knowledge that Tang et al. compare translations with: WordNet's synonyms and Wikipedia's titles."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from crosstopic.data.documents import Document
from crosstopic.errors import CrosstopicError
from crosstopic.features.terms import Terms
from crosstopic.progress import Progress
from crosstopic.sources import Access, make_source
from crosstopic.sources.searching import LONGEST_QUERY, fetch
from crosstopic.text.lexicon import analyse

_DEBIAN_WORDNET = Path("/usr/share/wordnet")
_QUERY_WORDS_PER_TEXT = 6
_LONGEST_WORD = 40
_ARTICLES_PER_TEXT = 30
_TITLES_KEPT_PER_TEXT = 5


def wordnet_folder(named: str) -> Path | None:
    folder = Path(named or os.environ.get("WNSEARCHDIR") or _DEBIAN_WORDNET)
    if (folder / "index.noun").is_file() and (folder / "data.noun").is_file():
        return folder
    if named:
        raise CrosstopicError(
            f"{folder} has no WordNet files (index.noun and data.noun). Choose another `wordnet`."
        )
    return None


def synonyms(terms: Terms, folder: Path) -> list[str]:
    """Return for each text the synonyms of its nouns, each in the noun's most frequent sense."""
    data = (folder / "data.noun").read_bytes()
    first_sense = {}
    for line in (folder / "index.noun").read_text("latin-1").splitlines():
        if not line.startswith(" ") and len(parts := line.split()) > 3:  # the licence is indented
            first_sense[parts[0]] = int(parts[-int(parts[2])])

    def names(word: str) -> str:
        forms = word, word.removesuffix("s"), word.removesuffix("es"), analyse(word, "en")[1]
        if not (lemma := next((form for form in forms if form in first_sense), None)):
            return ""
        entry = data[first_sense[lemma] : data.index(b"\n", first_sense[lemma])].decode("latin-1").split()
        return " ".join(
            name.replace("_", " ") for name in entry[4 : 4 + 2 * int(entry[3], 16) : 2] if name.lower() != lemma
        )

    found = {term: names(terms.name(term).lower()) for term in np.unique(terms.counts.indices).tolist()}
    return [
        " ".join(found[term] for term in row.tolist())
        for row in np.split(terms.counts.indices, terms.counts.indptr[1:-1])
    ]


def concepts(terms: Terms, language: str, url: str, progress: Progress) -> list[str]:
    """Return for each text the titles of the articles that its top tf-idf words find. Those words are sent.

    Wikipedia allows few requests, so several texts share one, and each takes the articles that contain its words.
    """
    source, words = make_source("wikipedia", Access(url)), _top_words(terms)
    found: list[str] = []
    for batch in _batches(words):
        articles, error = fetch(source, _query(batch), language, _ARTICLES_PER_TEXT * len(batch))
        if error:
            raise error
        found += [_best_titles(own, articles) for own in batch]
        progress("Asking Wikipedia", len(found), len(words))
    return found or [""] * len(words)


def _top_words(terms: Terms) -> list[list[str]]:
    weights = terms.tf_idf()
    rows = (np.split(values, weights.indptr[1:-1]) for values in (weights.indices, weights.data))
    return [
        [
            terms.name(int(term))[:_LONGEST_WORD]
            for term in columns[np.argsort(-values, kind="stable")[:_QUERY_WORDS_PER_TEXT]]
        ]
        for columns, values in zip(*rows, strict=True)
    ]


def _batches(words: list[list[str]]) -> list[list[list[str]]]:
    """Return the texts in consecutive batches whose words fit in one query."""
    batches: list[list[list[str]]] = [[]]
    for own in words:
        if len(_query([*batches[-1], own])) > LONGEST_QUERY:
            batches.append([])
        batches[-1].append(own)
    return [batch for batch in batches if any(batch)]


def _query(batch: list[list[str]]) -> str:
    return " OR ".join(dict.fromkeys(word for own in batch for word in own))


def _best_titles(words: list[str], articles: Sequence[Document]) -> str:
    shown = Counter({a.title: sum(word.casefold() in a.text.casefold() for word in words) for a in articles})
    return " ".join(title for title, count in shown.most_common(_TITLES_KEPT_PER_TEXT) if count)
